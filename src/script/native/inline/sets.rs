//! Sets of cells that live in registers.

use smallvec::smallvec;

use super::Site;
use crate::board::{Direction, Directions};
use crate::script::host::Inline;
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{Val, Words, known_words};
use crate::script::types::Plain;
use crate::script::types::REGISTER_WORDS;

/// The most steps of a `shift` that are written out.
pub(super) const MAX_STEPS: u64 = 8;

impl Emitter<'_, '_> {
    /// The empty set, if sets are small enough for registers.
    pub(super) fn no_cells(&self) -> Option<Words> {
        let words = self.board().words();
        (words <= REGISTER_WORDS).then(|| smallvec![Known(0); words])
    }

    pub(super) fn complement(&mut self, set: &[Word]) -> Option<Val> {
        Some(Val::Words(self.zip(&known_words(self.board().cells()), set, Self::without)))
    }

    /// `value` if `cell` lies in the set's `index`th word, and otherwise 0. `NOWHERE` lies in none.
    fn in_word(&mut self, cell: Word, index: i64, value: Word) -> Word {
        let offset = self.subtract(cell, Known(64 * index));
        let offset = self
            .combined_range(cell, Known(64 * index), i64::checked_sub)
            .map_or(offset, |it| self.bounded(offset, it));
        let elsewhere = self.outside(offset, Known(64));
        self.select(elsewhere, Known(0), value)
    }

    pub(super) fn contains(&mut self, set: &Val, cell: Word) -> Word {
        let word = if let Some(words) = set.words() {
            let words: Words = (0..).zip(words).map(|(index, &word)| self.in_word(cell, index, word)).collect();
            self.any(&words)
        } else {
            let len = Known(self.board().words() as i64);
            let index = self.shift_right(cell, Known(6));
            let nowhere = self.outside(index, len);
            let (index, words) = (self.select(nowhere, Known(0), index), self.spill(set, 0));
            let place = self.item_place(words, len, 1, index);
            let word = self.read_words(place, 1)[0];
            self.select(nowhere, Known(0), word)
        };
        let shifted = self.shift_right(word, cell);
        self.and(shifted, Known(1))
    }

    pub(super) fn singleton(&mut self, cell: Word) -> Option<Val> {
        let words = self.no_cells()?.len() as i64;
        let bit = self.shift_left(Known(1), cell);
        let set: Words = (0..words).map(|index| self.in_word(cell, index, bit)).collect();
        self.lone_cell = Some((cell, set.clone()));
        Some(Val::Words(set))
    }

    pub(super) fn measure(&mut self, inline: Inline, set: &[Word]) -> Word {
        match inline {
            Inline::Count => set.iter().fold(Known(0), |sum, &word| {
                let count = self.count_ones(word);
                self.add(sum, count)
            }),
            Inline::First => set.iter().enumerate().rev().fold(Known(-1), |later, (index, &word)| {
                let bit = self.trailing_zeros(word);
                let cell = self.add(bit, Known(64 * index as i64));
                self.select(word, cell, later)
            }),
            _ => {
                let any = self.any(set);
                self.equal(any, Known(0))
            }
        }
    }

    /// The cells one step from `set` in any of the directions.
    pub(super) fn step(&mut self, set: &[Word], directions: Directions) -> Words {
        let (board, mut out): (_, Words) = (self.board(), smallvec![Known(0); set.len()]);
        for stride in directions.iter().flat_map(|direction| board.strides(direction)) {
            let moved = self.slide(set, stride.delta);
            let kept = self.zip(&moved, &known_words(&stride.targets), Self::and);
            out = self.zip(&out, &kept, Self::or);
        }
        out
    }

    /// Adds `delta` to the place of every bit, whether or not a cell is there.
    pub(super) fn slide(&mut self, set: &[Word], delta: i64) -> Words {
        let (words, shift) = (delta.div_euclid(64), delta.rem_euclid(64));
        let word = |index: i64| set.get(index as usize).copied().unwrap_or(Known(0));
        let join = |index: i64| {
            let high = self.shift_left(word(index - words), Known(shift));
            let low = if shift == 0 { Known(0) } else { self.shift_right(word(index - words - 1), Known(64 - shift)) };
            self.or(high, low)
        };
        (0..set.len() as i64).map(join).collect()
    }

    pub(super) fn shift_set(&mut self, site: &Site<'_>) -> Option<Val> {
        let direction = Direction::from_index(site.words[1].known()? as usize);
        let steps = site.known_or(Plain::Int, 1).filter(|it| it.unsigned_abs() <= MAX_STEPS)?;
        let directions = Directions::from_iter([if steps < 0 { direction.opposite() } else { direction }]);
        let set = Words::from_slice(site.args[0].words()?);
        Some(Val::Words((0..steps.abs()).fold(set, |set, _| self.step(&set, directions))))
    }

    pub(super) fn neighbours(&mut self, site: &Site<'_>) -> Option<Val> {
        let directions = site.directions()?;
        Some(Val::Words(self.step(site.args[0].words()?, directions)))
    }
}
