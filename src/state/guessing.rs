//! Imagining the pieces in the fog.
//!
//! Nobody is told how many there are. A rival who began with as many of a kind as the viewer is taken to have as many
//! still, and any other to have all that they began with. They stand where they were last seen, or near where they began.

use super::{Chance, Model, Piece, State};
use crate::board::{Cell, CellSet, bits};
use crate::ruleset::Seat;

/// A piece that is placed by guess goes to the nearest of so many cells, drawn at random.
const CANDIDATES: usize = 4;

struct Guess<'a> {
    model: &'a Model,
    viewer: Option<Seat>,
    /// A position that the game could have begun from.
    start: &'a State,
    chance: Chance,
}

impl Model {
    /// Adds pieces to a view's state, on the cells that its viewer does not see.
    pub(crate) fn imagine_pieces(&self, state: &mut State, viewer: Option<Seat>, start: &State) {
        let (unseen, mut occupied) = (self.unseen(state, viewer), self.board().no_cells());
        let mut guess = Guess { model: self, viewer, start, chance: Chance::new(state.seed()) };
        let is_known =
            |piece: &Piece| piece.owner.zip(viewer).is_some_and(|(owner, seat)| self.rules.are_allies(owner, seat));
        for sheet in self.fogged_sheets() {
            // The scarcer kinds first, since they tend to matter more.
            let mut pieces: Vec<(u64, Piece)> = self
                .pieces_on(sheet)
                .filter(|piece| !is_known(piece))
                .map(|piece| (guess.missing(state, piece), piece))
                .collect();
            pieces.sort_by_key(|&(missing, _)| missing);
            for (missing, piece) in pieces {
                let mut open = unseen.clone();
                sheet.occupied(state, &mut occupied);
                bits::subtract(&mut open, &occupied);
                guess.place(state, piece, missing as usize, &mut open);
            }
        }
        state.reseed(guess.chance.0);
    }
}

impl Guess<'_> {
    fn missing(&self, state: &State, piece: Piece) -> u64 {
        let count = |state: &State, piece: Piece| bits::count(&self.model.cells_of(state, piece));
        let at_first = count(self.start, piece);
        let own = self.viewer.filter(|_| piece.owner.is_some()).map(|seat| Piece { owner: Some(seat), ..piece });
        let is_out = piece.owner.is_some_and(|owner| !self.model.turns.is_in_play(state, owner));
        let expected = match own {
            _ if is_out => 0,
            Some(own) if count(self.start, own) == at_first => count(state, own).max(at_first.min(1)),
            _ => at_first,
        };
        expected.saturating_sub(count(state, piece))
    }

    fn place(&mut self, state: &mut State, piece: Piece, mut missing: usize, open: &mut CellSet) {
        let remembered = self.viewer.map(|seat| self.model.remembered(state, seat, piece));
        for known in remembered.into_iter().chain([self.model.cells_of(self.start, piece)]) {
            let mut cells: Vec<Cell> = known.cells().filter(|&cell| open.contains(cell)).collect();
            self.chance.shuffle(&mut cells);
            for cell in cells.into_iter().take(missing) {
                self.model.put(state, cell, piece);
                bits::remove(open, cell);
                missing -= 1;
            }
        }
        if missing == 0 {
            return;
        }
        let mut free: Vec<Cell> = open.cells().collect();
        let mut anchor = self.model.cells_of(self.start, piece).cells().next();
        for _ in 0..missing.min(free.len()) {
            let drawn = [(); CANDIDATES].map(|()| self.chance.below(free.len() as u64) as usize);
            let nearest = drawn
                .into_iter()
                .min_by_key(|&place| anchor.map(|anchor| self.model.board().geometry().distance(anchor, free[place])));
            let cell = free.swap_remove(nearest.unwrap_or(0));
            self.model.put(state, cell, piece);
            anchor.get_or_insert(cell);
        }
    }
}
