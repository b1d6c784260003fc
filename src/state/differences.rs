//! How two positions differ.

use super::words::HEADER;
use super::{Model, State};
use crate::board::CellSet;
use crate::ruleset::Seat;

impl Model {
    /// The cells on which a piece has come, gone or changed.
    pub fn changed_cells(&self, before: &State, after: &State) -> CellSet {
        let mut changed = self.board().no_cells();
        for set in self.layout.sheets.iter().flat_map(|sheet| sheet.sets()) {
            for (word, bits) in (set..).zip(changed.iter_mut()) {
                *bits |= before.words[word] ^ after.words[word];
            }
        }
        changed
    }

    /// The indices of the words that differ, the turn and what the players remember aside.
    pub(crate) fn changed_words(&self, before: &State, after: &State) -> Vec<usize> {
        (HEADER..self.layout.memory_start).filter(|&word| before.words[word] != after.words[word]).collect()
    }

    /// Whether a word is part of a variable that all the players share.
    pub(crate) fn is_shared_variable(&self, word: usize) -> bool {
        let variables = (0..self.rules.variables.len()).map(|index| self.variable(index));
        variables.flat_map(|field| &field.shares).any(|share| share.owner.is_none() && share.words.contains(&word))
    }

    /// The cells of all a seat's pieces.
    pub fn cells_held(&self, state: &State, seat: Seat) -> CellSet {
        let mut held = self.board().no_cells();
        for kind in self.rules.all_kinds().filter(|&kind| !self.rules.kind(kind).neutral) {
            self.add_cells_of(state, self.piece(kind, seat), &mut held);
        }
        held
    }
}
