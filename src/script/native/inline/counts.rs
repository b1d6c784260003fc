//! Counting each cell's neighbours, and choosing cells by their counts.

use super::Site;
use crate::board::Directions;
use crate::board::counts::PLANES;
use crate::script::host::Bounds;
use crate::script::native::emitter::Emitter;
use crate::script::native::formula::Formula;
use crate::script::native::sweeps::{MIDDLING_WORDS, Use};
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{LargeSet, Lazy, Val, Words};

/// A bit for each count from 0 to 8 that a call asks for, if its bounds are constants.
pub(super) fn wanted(bounds: Bounds, site: &Site<'_>) -> Option<u16> {
    let (first, last) = (site.words[1].known()?, site.words.last()?.known()?);
    let range = match bounds {
        Bounds::Equal | Bounds::Both => first..=last,
        Bounds::Above => first..=8,
        Bounds::Below => 0..=last,
    };
    Some((0..=8).filter(|count| range.contains(count)).map(|count| 1 << count).sum())
}

impl Emitter<'_, '_> {
    /// For a set in registers.
    pub(super) fn count_neighbours(&mut self, site: &Site<'_>) -> Option<Val> {
        let (set, directions) = (site.args[0].words()?, site.directions()?);
        self.spend(16)?;
        let found: Vec<Words> =
            directions.iter().map(|it| self.step(set, Directions::from_iter([it.opposite()]))).collect();
        let mut planes: [Words; PLANES] = Default::default();
        for index in 0..set.len() {
            let digits = self.add_up(found.iter().map(|cells| cells[index]).collect());
            planes.iter_mut().zip(digits).for_each(|(plane, digit)| plane.push(digit));
        }
        Some(Val::Words(planes.into_iter().flatten().collect()))
    }

    /// For a large set. On a larger board still, the body's wider vectors make up for the cost of calling it.
    pub(super) fn count_large(&mut self, site: &Site<'_>, set: Lazy) -> Option<Val> {
        let (board, directions) = (self.board(), site.directions()?);
        (board.words() <= MIDDLING_WORDS && !board.geometry().wrap && directions.0 != 0).then_some(())?;
        let set = self.formula_of(set);
        let set = self.stored(&set);
        let found = directions.iter().map(|it| self.stepped(set.clone(), Directions::from_iter([it.opposite()])));
        let (found, address): (Vec<LargeSet>, Word) = (found.collect(), self.new_buffer());
        let counts = self.room_for_sets(address, PLANES);
        self.sweep_together(&found, Use::AnyOrder, |this, at, words| {
            for (plane, digit) in this.add_up(words.into()).into_iter().enumerate() {
                let digit = if digit == Known(0) { this.no_cells_at(at) } else { digit };
                this.write_stretch(counts.later(plane * board.words()), at, digit);
            }
        });
        Some(Val::Buffer { address, shared: false })
    }

    /// The binary digits of how many of up to eight words have each bit, by a tree of adders.
    fn add_up(&mut self, mut column: Words) -> [Word; PLANES] {
        [(); PLANES].map(|()| {
            let mut carries = Words::new();
            while column.len() > 1 {
                let taken: Words = column.drain(..column.len().min(3)).collect();
                let (first, second, third) = (taken[0], taken[1], taken.get(2).copied().unwrap_or(Known(0)));
                let (either, both) = (self.xor(first, second), self.and(first, second));
                let with_third = self.and(either, third);
                column.push(self.xor(either, third));
                carries.push(self.or(both, with_third));
            }
            std::mem::replace(&mut column, carries).pop().unwrap_or(Known(0))
        })
    }

    /// For counts in registers.
    pub(super) fn select_by_count(&mut self, bounds: Bounds, site: &Site<'_>) -> Option<Val> {
        let (wanted, counts, board) = (wanted(bounds, site)?, site.args[0].words()?, self.board());
        let mut selected = Words::new();
        for (index, &cells) in board.cells().iter().enumerate() {
            let planes = [0, 1, 2, 3].map(|plane| Formula::Stored(counts[plane * board.words() + index]));
            selected.push(self.one_word(&Formula::counted(&planes, wanted), Known(cells as i64)));
        }
        Some(Val::Words(selected))
    }

    fn one_word(&mut self, formula: &Formula<Word>, cells: Word) -> Word {
        match formula {
            Formula::Empty | Formula::Slid(..) => Known(0),
            Formula::Board => cells,
            Formula::Stored(word) => *word,
            Formula::Pair(logic, parts) => {
                let (first, second) = (self.one_word(&parts[0], cells), self.one_word(&parts[1], cells));
                self.apply(*logic, first, second)
            }
        }
    }
}
