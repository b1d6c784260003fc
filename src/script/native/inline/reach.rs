//! Lines and rays of sets that live in registers.

use cranelift_codegen::ir::InstBuilder;

use super::Site;
use crate::board::{Cell, Direction, Directions, bits};
use crate::script::host::Inline;
use crate::script::native::emitter::Emitter;
use crate::script::native::unit::Table;
use crate::script::native::words::Word::{self, Computed, Known};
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

    /// For `NOWHERE` and then each cell, its ray over an empty board.
    fn whole_rays(&mut self, direction: Direction) -> Table {
        let board = self.board();
        if let Some(&table) = self.unit.rays.get(&direction) {
            return table;
        }
        let mut words = vec![0; board.words() * (1 + board.geometry().area())];
        for from in board.cells().cells() {
            let row = &mut words[board.words() * (1 + from.index())..][..board.words()];
            let onwards = |&cell: &Cell| board.step(cell, direction);
            std::iter::successors(onwards(&from), onwards).for_each(|cell| bits::insert(row, cell));
        }
        let address = self.unit.keep(words).data.expose_provenance();
        *self.unit.rays.entry(direction).or_insert(Table { address, stride: board.words(), fallible: false })
    }

    /// One cell's ray is its whole ray, cut off after the nearest cell that is not open.
    fn ray(&mut self, cell: Word, direction: Direction, ascends: bool, open: &[Word]) -> Words {
        let (table, row) = (self.whole_rays(direction), self.wrapping_add(cell, Known(1)));
        let mut ray = self.table_entry(table, row, 1 + self.board().geometry().area());
        let mut stopped = Known(0);
        for place in 0..ray.len() {
            let index = if ascends { place } else { ray.len() - 1 - place };
            let stops = self.without(ray[index], open[index]);
            let reached = if ascends {
                let below = self.wrapping_add(stops, Known(-1));
                self.xor(stops, below)
            } else {
                let stops = self.or(stops, Known(1));
                let stops = self.register(stops);
                let above = Computed(self.builder.ins().clz(stops));
                let highest = self.xor(above, Known(63));
                self.shift_left(Known(-1), highest)
            };
            let kept = self.and(ray[index], reached);
            ray[index] = self.select(stopped, Known(0), kept);
            stopped = self.or(stopped, stops);
        }
        ray
    }

    /// Each round doubles how far the rays reach, where a step always adds the same to a cell's number.
    pub(super) fn rays(&mut self, site: &Site<'_>) -> Option<Val> {
        let (board, set, open) = (self.board(), site.args[0].words()?, site.args[2].words()?);
        let directions = Directions(site.words[1].known()? as u8);
        let (geometry, mut seen) = (board.geometry(), self.no_cells()?);
        let lone = self.lone_cell.as_ref().filter(|(cell, words)| cell.known().is_none() && words[..] == *set);
        if let Some(cell) = lone.map(|&(cell, _)| cell).filter(|_| !geometry.wrap && geometry.extra == 0) {
            self.spend(directions.iter().count())?;
            for direction in directions.iter() {
                let Some(stride) = board.strides(direction).first() else { continue };
                let ray = self.ray(cell, direction, stride.delta > 0, open);
                seen = self.zip(&seen, &ray, Self::or);
            }
            return Some(Val::Words(seen));
        }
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
