//! What the players of a game get to choose between, as some random games show it. It is the same on every run.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::Subject;
use crate::game::Runner;
use crate::ruleset::{Diagnostic, MAX_SEATS, Seat};
use crate::state::{Chance, Model, Move, State, Thing};

const GAMES: u64 = 40;
const LONGEST_GAME: u64 = 1000;
/// No game is begun once so many legal moves have been looked at.
const MAX_MOVES: u64 = 200_000;
/// An action with more values than this has too many to tell apart.
const MAX_VALUES: usize = 24;
/// How often an action with no cell is tried, and beside how many other moves, to see what it changes.
const TRIALS: u64 = 60;
const RIVALS: usize = 8;

/// How a thing was offered.
#[derive(Clone, Debug, Default)]
pub(super) struct Offering {
    /// By seat: the turns in which it could be used, and also left alone.
    pub choices: [u64; MAX_SEATS],
    /// In some turn, every legal move used it.
    pub is_ever_forced: bool,
    /// The shares of the legal moves that used it, added up over all turns.
    weight: f64,
    /// For an action with no cell: its trials, those that changed what not every move does, and those that changed
    /// more than the shared variables.
    trials: u64,
    changes: u64,
    real_changes: u64,
}

impl Offering {
    /// It only lets the turn go by.
    pub fn is_pass(&self) -> bool {
        self.trials > 0 && self.changes == 0
    }

    /// It changes nothing that any player has.
    pub fn is_bookkeeping(&self) -> bool {
        self.trials > 0 && self.real_changes == 0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Repertoire {
    /// Those that were ever a choice, in the order that they first were.
    pub things: IndexMap<Thing, Offering>,
    pub first_moves: IndexSet<String>,
    /// The seat that made them, in the first game.
    pub opener: Option<Seat>,
    /// By seat.
    pub turns: [u64; MAX_SEATS],
    /// Some move goes from cell to cell, or takes a piece off one cell and puts it on another.
    pub has_steps: bool,
    games: u64,
    moves: u64,
}

/// How many of some moves use each thing.
pub(super) fn count_things(model: &Model, state: &State, moves: &[Move]) -> IndexMap<Thing, usize> {
    let mut counts = IndexMap::new();
    for thing in moves.iter().flat_map(|&mv| model.things_of(state, mv)) {
        *counts.entry(thing).or_default() += 1;
    }
    counts
}

impl Repertoire {
    pub fn of(subject: &Subject) -> Self {
        let mut repertoire = Self::default();
        while repertoire.games < GAMES && repertoire.moves < MAX_MOVES {
            repertoire.games += 1;
            // A fault in the script is reported by the game that meets it.
            let Ok(contest) = subject.start.begin(&subject.game, repertoire.games) else { continue };
            let _fault = repertoire.watch_game(&mut contest.runner(), contest.state().clone());
        }
        let mut values = HashMap::<usize, usize>::new();
        for thing in repertoire.things.keys() {
            if let Thing::Value(action, _) = thing {
                *values.entry(*action).or_default() += 1;
            }
        }
        repertoire.things.retain(|thing, _| !matches!(thing, Thing::Value(action, _) if values[action] > MAX_VALUES));
        repertoire
    }

    pub fn turns_a_game(&self) -> u64 {
        self.turns.iter().sum::<u64>() / self.games.max(1)
    }

    /// How many legal moves a game has, over all its turns.
    pub fn moves_a_game(&self) -> u64 {
        self.moves / self.games.max(1)
    }

    /// The share of the legal moves that use a thing, in a usual turn of the seats that can use it.
    pub fn share_of_moves(&self, thing: Thing) -> f64 {
        let Some(offering) = self.things.get(&thing) else { return 0.0 };
        let turns = self.turns.iter().zip(offering.choices).filter(|it| it.1 > 0).map(|it| it.0).sum::<u64>();
        offering.weight / turns.max(1) as f64
    }

    fn watch_game(&mut self, runner: &mut Runner, mut state: State) -> Result<(), Diagnostic> {
        let (game, mut chance, mut moves) = (runner.game().clone(), Chance::new(self.games), Vec::new());
        for played in 0..LONGEST_GAME {
            runner.legal_moves(&mut state, &mut moves)?;
            if moves.is_empty() || self.moves > 2 * MAX_MOVES {
                break;
            } else if played == 0 && *self.opener.get_or_insert(state.turn()) == state.turn() {
                self.first_moves.extend(moves.iter().take(1000).map(|&mv| game.model().move_name(mv)));
            }
            chance.shuffle(&mut moves);
            self.watch_turn(runner, &state, &moves)?;
            let before = state.clone();
            runner.apply(&mut state, moves[0])?;
            let [left, held] = [&before, &state].map(|it| game.model().cells_held(it, before.turn()));
            self.has_steps |= left != held && left.cells().count() == held.cells().count();
        }
        Ok(())
    }

    fn watch_turn(&mut self, runner: &mut Runner, state: &State, moves: &[Move]) -> Result<(), Diagnostic> {
        let (game, seat) = (runner.game().clone(), state.turn().index());
        self.turns[seat] += 1;
        self.moves += moves.len() as u64;
        for (thing, count) in count_things(game.model(), state, moves) {
            let is_choice = count < moves.len();
            if is_choice || self.things.contains_key(&thing) {
                let offering = self.things.entry(thing).or_default();
                offering.choices[seat] += u64::from(is_choice);
                offering.is_ever_forced |= !is_choice;
                offering.weight += count as f64 / moves.len() as f64;
            }
        }
        for &mv in moves.iter().filter(|mv| mv.to().is_none() && !game.model().actions[mv.action()].simultaneous) {
            let others = moves.iter().filter(|other| other.action() != mv.action()).take(RIVALS);
            let offering = self.things.get_mut(&Thing::Action(mv.action()));
            let Some(offering) = offering.filter(|it| it.trials < TRIALS && others.clone().next().is_some()) else {
                continue;
            };
            let mut changed_by = |mv: Move| {
                let mut after = state.clone();
                runner.apply(&mut after, mv).map(|()| game.model().changed_words(state, &after))
            };
            let own = changed_by(mv)?;
            let theirs = others.map(|&other| changed_by(other)).collect::<Result<Vec<_>, _>>()?;
            let extra: Vec<&usize> = own.iter().filter(|word| !theirs.iter().all(|it| it.contains(word))).collect();
            // Where the others change no more than this one, they differ in how much, and none is a pass.
            let is_least = theirs.iter().any(|it| it.iter().any(|word| !own.contains(word)));
            offering.trials += u64::from(is_least || !own.is_empty());
            let telling = if is_least { extra } else { own.iter().collect() };
            offering.changes += u64::from(!telling.is_empty());
            offering.real_changes += u64::from(telling.iter().any(|&&word| !game.model().is_shared_variable(word)));
        }
        Ok(())
    }
}
