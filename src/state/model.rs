//! Everything needed to read and write the states and moves of one game.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Field, Layout, Seats, State, TURN, Texts, TurnOrder};
use crate::board::{Board, CellMap};
use crate::ruleset::{Diagnostic, Ruleset, Seat};

/// A script function that is offered as a move.
#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    /// How many parameters the function has.
    pub arity: usize,
    /// Other players see only that a move was made.
    pub secret: bool,
    /// Its move is sealed until every player has chosen.
    pub simultaneous: bool,
    /// Its moves are never put to `legal`.
    pub always_legal: bool,
    /// Its moves cover several cells, which a script function can tell.
    pub has_footprint: bool,
    /// The reserve that its piece comes from, by its index.
    pub reserve: Option<usize>,
}

/// A ruleset, with the layout of its states and the words of its scripts.
#[derive(Debug)]
pub struct Model {
    pub rules: Ruleset,
    pub texts: Texts,
    pub actions: Vec<Action>,
    pub(crate) layout: Layout,
    /// All that a position holds, but for the turn, the ply and the result.
    pub(crate) fields: Vec<Field>,
    pub turns: TurnOrder,
    /// The start before any shuffle or `setup`, once it has been needed.
    pub(super) declared: OnceLock<State>,
    /// With the swap rule: how the board is turned when the seats are exchanged, once that has been found.
    pub(crate) exchange: OnceLock<CellMap>,
    /// The cards that each value of a stat stands for.
    pub(crate) families: Vec<(super::Text, super::CardSet)>,
    /// Tells it from every other model of this process. It is never 0.
    pub(crate) serial: u64,
}

impl Model {
    pub fn new(rules: Ruleset, texts: Texts, actions: Vec<Action>) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        let layout = Layout::new(&rules);
        Self {
            fields: Field::all(&rules, &layout),
            turns: TurnOrder::new(&rules, &layout),
            declared: OnceLock::new(),
            exchange: OnceLock::new(),
            families: super::CardSet::families(&rules, &texts),
            layout,
            rules,
            texts,
            actions,
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
        }
    }

    pub fn board(&self) -> &Board {
        &self.rules.board
    }

    /// Fails unless a state was made by this very model.
    pub(crate) fn must_own(&self, state: &State) -> Result<(), Diagnostic> {
        if state.serial == self.serial { Ok(()) } else { Err(Diagnostic::new("this state belongs to another game")) }
    }

    /// An empty board, with the variables at their starting values.
    pub(crate) fn blank_state(&self) -> State {
        let mut state = State { words: vec![0; self.layout.len], serial: self.serial, is_unwatched: false };
        state.set_turn(self.turns.first());
        for field in &self.fields {
            field.clear(&mut state);
        }
        state
    }

    /// Some seats with their teammates.
    pub(crate) fn with_allies(&self, seats: impl Fn(Seat) -> bool) -> Seats {
        self.rules.seats().filter(|&seat| self.rules.allies(seat).any(&seats)).collect()
    }

    /// Who wins when a seat loses: each other side that is still in play.
    pub(crate) fn rivals_of(&self, state: &State, loser: Seat) -> Seats {
        self.with_allies(|seat| !self.rules.are_allies(seat, loser) && self.turns.is_in_play(state, seat))
    }

    /// The field that holds a variable.
    pub(crate) fn variable(&self, index: usize) -> &Field {
        &self.fields[self.layout.sheets.len() + index]
    }

    /// Equal for positions that count as repetitions: it leaves out the ply and the counters.
    pub fn position_key(&self, state: &State) -> u64 {
        self.position_key_with(state, state.turn())
    }

    /// The key that the position would have with another seat to move.
    #[inline]
    pub(crate) fn position_key_with(&self, state: &State, turn: Seat) -> u64 {
        Self::key_for(state.hash(TURN + 1, self.layout.counters_start), turn)
    }

    /// From a position's key with the first seat to move, its key with another.
    #[inline]
    pub(crate) fn key_for(first: u64, turn: Seat) -> u64 {
        first ^ turn.index() as u64
    }

    /// Equal for positions with the same future: it adds the counters. A search adds the ply itself.
    #[inline]
    pub fn search_key(&self, state: &State) -> u64 {
        state.hash(TURN, self.layout.memory_start)
    }
}
