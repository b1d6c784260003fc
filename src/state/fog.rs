//! Fog: the cells that each seat sees now, and the pieces as it last saw them.

use std::ops::Range;

use super::layout::FogWords;
use super::{Model, Piece, Sheet, State};
use crate::board::{CellSet, bits};
use crate::ruleset::Seat;

impl FogWords {
    fn of_seat(&self, seat: Seat) -> Range<usize> {
        let start = self.first + seat.index() * self.words_a_seat();
        start..start + self.words_a_seat()
    }

    fn sight(&self, seat: Seat) -> Range<usize> {
        self.of_seat(seat).start..self.of_seat(seat).start + self.set_words
    }

    /// Where a seat remembers the set at an offset.
    fn memory(&self, seat: Seat, set: usize) -> Option<Range<usize>> {
        let start = self.sight(seat).end + self.set_words * self.sets.iter().position(|&own| own == set)?;
        Some(start..start + self.set_words)
    }
}

impl Model {
    pub(crate) fn fogged_sheets(&self) -> impl Iterator<Item = &Sheet> {
        let is_fogged = |sheet: &&Sheet| self.rules.fog.as_ref().is_some_and(|fog| fog.layers.contains(&sheet.layer));
        self.layout.sheets.iter().filter(is_fogged)
    }

    /// The cells that a seat sees. With no fog, it is all of them.
    pub fn sight<'a>(&'a self, state: &'a State, seat: Seat) -> &'a [u64] {
        self.layout.fog.as_ref().map_or(self.board().cells(), |fog| &state.words[fog.sight(seat)])
    }

    /// The cells that fog hides from a viewer. A spectator sees none.
    pub fn unseen(&self, state: &State, viewer: Option<Seat>) -> CellSet {
        let mut cells = if self.layout.fog.is_some() { self.board().cells().clone() } else { self.board().no_cells() };
        viewer.into_iter().for_each(|seat| bits::subtract(&mut cells, self.sight(state, seat)));
        cells
    }

    pub(crate) fn set_sight(&self, state: &mut State, seat: Seat, cells: &[u64]) {
        self.layout.fog.iter().for_each(|fog| state.words[fog.sight(seat)].copy_from_slice(cells));
    }

    /// Once each seat has been given its own sight: it also sees its own pieces and all that its team sees, and remembers that.
    pub(crate) fn share_sight(&self, state: &mut State) {
        let Some(fog) = &self.layout.fog else { return };
        let words = &mut state.words;
        for seat in self.rules.seats() {
            for owned in self.fogged_sheets().filter_map(|sheet| sheet.owner_set(Some(seat))) {
                fog.sight(seat).zip(owned..).for_each(|(sight, own)| words[sight] |= words[own]);
            }
        }
        for seat in self.rules.seats() {
            for ally in self.rules.allies(seat).filter(|&ally| ally != seat) {
                fog.sight(seat).zip(fog.sight(ally)).for_each(|(sight, other)| words[sight] |= words[other]);
            }
            let sight = fog.sight(seat);
            for (&set, memory) in fog.sets.iter().zip((sight.end..).step_by(fog.set_words)) {
                for word in 0..fog.set_words {
                    let seen = words[sight.start + word];
                    words[memory + word] = words[memory + word] & !seen | words[set + word] & seen;
                }
            }
        }
    }

    /// Everyone remembers the pieces as they stand, which is right for those that the TOML places.
    pub(super) fn publish_pieces(&self, state: &mut State) {
        let Some(fog) = &self.layout.fog else { return };
        for seat in self.rules.seats() {
            for (&set, memory) in fog.sets.iter().zip((fog.sight(seat).end..).step_by(fog.set_words)) {
                state.words.copy_within(set..set + fog.set_words, memory);
            }
        }
    }

    /// Leaves each seat knowing only the cells that it sees now.
    pub(super) fn forget_pieces(&self, state: &mut State) {
        for (fog, seat) in self.layout.fog.iter().flat_map(|fog| self.rules.seats().map(move |seat| (fog, seat))) {
            state.words[fog.sight(seat).end..fog.of_seat(seat).end].fill(0);
        }
        self.share_sight(state);
    }

    /// The cells where a seat last saw such a piece.
    pub(crate) fn remembered(&self, state: &State, seat: Seat, piece: Piece) -> CellSet {
        let mut cells = self.board().cells().clone();
        for set in self.sheet_of(piece).sets_of(piece) {
            match self.layout.fog.as_ref().and_then(|fog| fog.memory(seat, set)) {
                Some(memory) => bits::intersect(&mut cells, &state.words[memory]),
                None => cells.fill(0),
            }
        }
        cells
    }

    /// Gives a seat the sight and the memory that it has in another state.
    pub(crate) fn restore_sight(&self, state: &mut State, from: &State, seat: Seat) {
        self.layout
            .fog
            .iter()
            .for_each(|fog| state.words[fog.of_seat(seat)].copy_from_slice(&from.words[fog.of_seat(seat)]));
    }

    pub(super) fn conceal_in_fog(&self, state: &mut State, viewer: Option<Seat>) {
        let Some(fog) = &self.layout.fog else { return };
        let unseen = self.unseen(state, viewer);
        self.fogged_sheets().for_each(|sheet| sheet.remove_all(state, &unseen));
        for seat in self.rules.seats().filter(|&seat| Some(seat) != viewer) {
            state.words[fog.of_seat(seat)].fill(0);
        }
    }
}
