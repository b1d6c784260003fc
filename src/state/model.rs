//! Everything needed to read and write the states and moves of one game.

use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexSet;

use super::{Layout, Piece, State, TURN};
use crate::board::Board;
use crate::ruleset::{Diagnostic, MAX_SEATS, Ruleset, Seat};

/// The most functions that a script can offer as moves.
pub const MAX_ACTIONS: usize = 64;

/// A string written in a ruleset, by its number. States and native code hold only the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub(crate) u32);

impl Text {
    pub const PLY_LIMIT: Self = Self(0);
    pub const NO_MOVES: Self = Self(1);
    pub const TIME: Self = Self(2);
    pub const RESIGNATION: Self = Self(3);
}

/// The engine's own reasons for ending a game, and every string of a ruleset.
#[derive(Clone, Debug)]
pub struct Texts(IndexSet<String>);

impl Default for Texts {
    fn default() -> Self {
        Self(["ply limit", "no moves", "time", "resignation"].map(str::to_owned).into())
    }
}

impl Texts {
    pub fn add(&mut self, text: &str) -> Text {
        self.find(text).unwrap_or_else(|| Text(self.0.insert_full(text.to_owned()).0 as u32))
    }

    pub fn find(&self, text: &str) -> Option<Text> {
        self.0.get_index_of(text).map(|index| Text(index as u32))
    }

    pub fn get(&self, text: Text) -> &str {
        self.0.get_index(text.0 as usize).map_or("", String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Text, &str)> {
        (0..).map(Text).zip(self.0.iter().map(String::as_str))
    }
}

/// A script function that is offered as a move.
#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    /// How many parameters the function has.
    pub arity: usize,
    /// Other players see only that a move was made.
    pub secret: bool,
    /// Its moves cover several cells, which a script function can tell.
    pub has_footprint: bool,
}

/// A ruleset, with the layout of its states and the words of its scripts.
#[derive(Debug)]
pub struct Model {
    pub rules: Ruleset,
    pub texts: Texts,
    pub actions: Vec<Action>,
    pub(crate) layout: Layout,
    next_seats: [Seat; MAX_SEATS],
    /// Tells it from every other model of this process. It is never 0.
    pub(crate) serial: u64,
}

impl Model {
    pub fn new(rules: Ruleset, texts: Texts, actions: Vec<Action>) -> Self {
        let next_seats = std::array::from_fn(|index| {
            let later = rules.moving_seats().find(|seat| seat.index() > index);
            later.or(rules.moving_seats().next()).unwrap_or(Seat::FIRST)
        });
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        Self {
            layout: Layout::new(&rules),
            rules,
            texts,
            actions,
            next_seats,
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

    /// The seat that moved before this one.
    pub fn previous_seat(&self, seat: Seat) -> Seat {
        self.rules.moving_seats().find(|&it| self.next_seat(it) == seat).unwrap_or(seat)
    }

    /// The seat that moves after this one.
    #[inline]
    pub fn next_seat(&self, seat: Seat) -> Seat {
        self.next_seats[seat.index()]
    }

    /// An empty board, with the variables at their starting values.
    pub(crate) fn blank_state(&self) -> State {
        let mut state = State { words: vec![0; self.layout.len], serial: self.serial };
        state.set_turn(self.rules.moving_seats().next().unwrap_or(Seat::FIRST));
        for (index, variable) in self.rules.variables.iter().enumerate() {
            self.variable_words(index).for_each(|(_, word)| state.words[word] = variable.start as u64);
        }
        state
    }

    /// The position that the TOML declares, before the script's `setup`.
    pub(crate) fn declared_state(&self) -> State {
        let mut state = self.blank_state();
        for kind in self.rules.all_kinds() {
            for (owner, cells) in &self.rules.kind(kind).start {
                self.put_all(&mut state, cells, Piece { kind, owner: *owner });
            }
        }
        state
    }

    /// The words of a variable, each with the seat that it belongs to.
    pub(crate) fn variable_words(&self, index: usize) -> impl Iterator<Item = (Option<Seat>, usize)> + use<> {
        let per_player = self.rules.variables[index].per_player;
        let copies = if per_player { self.rules.players.len() } else { 1 };
        let first = self.layout.variables[index];
        (0..copies).map(move |copy| (per_player.then(|| Seat::from_index(copy)), first + copy))
    }

    /// Equal for positions that count as repetitions: it leaves out the ply and the counters.
    pub fn position_key(&self, state: &State) -> u64 {
        self.position_key_with(state, state.turn())
    }

    /// The key that the position would have with another seat to move.
    #[inline]
    pub(crate) fn position_key_with(&self, state: &State, turn: Seat) -> u64 {
        state.hash(TURN + 1, self.layout.counters_start) ^ turn.index() as u64
    }

    /// Equal for positions with the same future: it adds the counters. A search adds the ply itself.
    #[inline]
    pub fn search_key(&self, state: &State) -> u64 {
        state.hash(TURN, state.words.len())
    }
}
