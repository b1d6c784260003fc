//! Lines and rays of sets that live in registers.

use super::Site;
use crate::board::{Direction, Directions};
use crate::script::host::Inline;
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{Val, Words, known_words};

/// The longest line, and the greatest distance, that is written out step by step.
pub(super) const MAX_LINE: i64 = 8;
pub(super) const MAX_DISTANCE: i64 = 2;

impl Emitter<'_, '_> {
    /// Counts the steps towards the budget for inlining, and says whether there is room for them.
    pub(super) fn spend(&mut self, steps: usize) -> Option<()> {
        let nodes = steps * self.board().words();
        self.can_afford(nodes).then(|| self.emitted += nodes)
    }

    fn runs(&mut self, set: &[Word], direction: Direction, length: i64) -> Words {
        if self.board().geometry().overlaps(direction, length.max(0) as u64) {
            return set.iter().map(|_| Known(0)).collect();
        }
        (1..length).fold(Words::from_slice(set), |starts, _| {
            let before = self.step(&starts, Directions::from_iter([direction.opposite()]));
            self.zip(&before, set, Self::and)
        })
    }

    pub(super) fn line_starts(&mut self, site: &Site<'_>) -> Option<Val> {
        let (set, direction) = (site.args[0].words()?, Direction::from_index(site.words[1].known()? as usize));
        let length = site.words[2].known().filter(|&it| it <= MAX_LINE)?;
        self.spend(length.max(0) as usize)?;
        Some(Val::Words(self.runs(set, direction, length)))
    }

    pub(super) fn has_line(&mut self, site: &Site<'_>) -> Option<Val> {
        let (set, length) = (site.args[0].words()?, site.words[1].known().filter(|&it| it <= MAX_LINE)?);
        self.spend(4 * length.max(0) as usize)?;
        let starts: Words =
            self.board().geometry().directions().axes().iter().flat_map(|axis| self.runs(set, axis, length)).collect();
        let is_empty = self.measure(Inline::IsEmpty, &starts);
        Some(self.xor(is_empty, Known(1)).into())
    }

    pub(super) fn within(&mut self, site: &Site<'_>) -> Option<Val> {
        let (set, distance) =
            (site.args[0].words()?, site.words[1].known().filter(|it| (0..=MAX_DISTANCE).contains(it))?);
        self.spend(8 * distance as usize)?;
        Some(Val::Words((0..distance).fold(Words::from_slice(set), |set, _| {
            let around = self.step(&set, Directions::ALL);
            self.zip(&set, &around, Self::or)
        })))
    }

    /// Each round doubles how far the rays reach, where a step always adds the same to a cell's number.
    pub(super) fn rays(&mut self, site: &Site<'_>) -> Option<Val> {
        let (board, set, open) = (self.board(), site.args[0].words()?, site.args[2].words()?);
        let directions = Directions(site.words[1].known()? as u8);
        let (geometry, mut seen) = (board.geometry(), self.no_cells()?);
        if geometry.wrap || directions.iter().any(|it| board.strides(it).len() > 1) {
            return None;
        }
        // A grid has more corners in a line than faces.
        let longest = i64::from(geometry.columns.max(geometry.rows) + 2 * u32::from(geometry.extra > 0));
        self.spend(directions.iter().count() * (1 + longest.ilog2() as usize))?;
        for stride in directions.iter().flat_map(|it| board.strides(it)) {
            let targets = known_words(&stride.targets);
            let (mut passed, mut clear, mut reach) = (Words::from_slice(set), self.zip(open, &targets, Self::and), 1);
            // The last step is taken below, so the rounds must cover two fewer than the longest line.
            while reach <= longest - 2 {
                let [arrived, behind] = [&passed, &clear].map(|it| self.slide(it, reach * stride.delta));
                let arrived = self.zip(&arrived, &clear, Self::and);
                (passed, clear, reach) =
                    (self.zip(&passed, &arrived, Self::or), self.zip(&clear, &behind, Self::and), 2 * reach);
            }
            let moved = self.slide(&passed, stride.delta);
            let moved = self.zip(&moved, &targets, Self::and);
            seen = self.zip(&seen, &moved, Self::or);
        }
        Some(Val::Words(seen))
    }
}
