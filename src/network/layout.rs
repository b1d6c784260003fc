//! Where each input's bits are, and which row of weights each bit adds.

use serde::{Deserialize, Serialize};

use super::{Input, Source};
use crate::ruleset::{MAX_SEATS, Seat};

/// The most cells of a board that a network can be made for, holes included.
pub const MAX_CELLS: usize = 1024;
/// The most steps of one input.
pub const MAX_STEPS: usize = 32;
const MAX_ROWS: usize = 1 << 16;
/// `evaluate` counts for no more than this many times its usual size.
const MAX_EVALUATION: i64 = 8;

/// The words that a set of cells is given. There are only a few sizes, because code is compiled for each.
pub fn set_words(cells: usize) -> usize {
    [1, 2, 4, 6].into_iter().find(|words| cells <= 64 * words).unwrap_or(MAX_CELLS / 64)
}

/// How one seat sees the board. Seats for which the rules are alike share a table of weights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub table: usize,
    /// The cell of the table that each cell of the board counts as.
    pub cells: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub columns: usize,
    pub rows: usize,
    pub inputs: Vec<Input>,
    /// For each seat.
    pub frames: Vec<Frame>,
    /// The numbers of pieces at which the next phase of a game begins. Each phase weighs the hidden units its own way.
    pub phases: Vec<u32>,
    /// One for each side that moves, or a single one if what one of two players wins, the other loses.
    pub outputs: usize,
    /// The usual size of the script's `evaluate`, if that is an input.
    pub evaluation_unit: i32,
}

/// One set of cells, or one number.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    /// An index into the inputs.
    pub input: usize,
    /// Which of that input's sets it is, if it is one.
    pub set: Option<usize>,
    pub first_word: usize,
    pub words: usize,
    /// Within a table.
    pub first_row: usize,
    pub rows: usize,
}

impl Layout {
    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }

    pub fn has(&self, source: &Source) -> bool {
        self.inputs.iter().any(|input| input.source == *source)
    }

    pub fn bands(&self) -> Vec<Band> {
        let (mut bands, mut first_word, mut first_row) = (Vec::new(), 0, 0);
        for (index, input) in self.inputs.iter().enumerate() {
            let sets: Vec<Option<usize>> =
                if input.sets() == 0 { vec![None] } else { (0..input.sets()).map(Some).collect() };
            for set in sets {
                let (words, rows) =
                    if set.is_some() { (set_words(self.cells()), self.cells()) } else { (1, input.steps.len()) };
                bands.push(Band { input: index, set, first_word, words, first_row, rows });
                (first_word, first_row) = (first_word + words, first_row + rows);
            }
        }
        bands
    }

    /// The length of a position's bits.
    pub fn words(&self) -> usize {
        self.bands().iter().map(|band| band.words).sum()
    }

    pub fn table_rows(&self) -> usize {
        self.bands().iter().map(|band| band.rows).sum()
    }

    pub fn tables(&self) -> usize {
        self.frames.iter().map(|frame| frame.table + 1).max().unwrap_or(0)
    }

    pub fn all_rows(&self) -> usize {
        self.tables() * self.table_rows()
    }

    pub fn heads(&self) -> usize {
        self.tables() * (self.phases.len() + 1) * self.outputs
    }

    /// The head that gives a viewer's own value. Those of the other sides follow it.
    #[inline]
    pub fn first_head(&self, viewer: Seat, phase: usize) -> usize {
        (self.frames[viewer.index()].table * (self.phases.len() + 1) + phase) * self.outputs
    }

    /// A result of `evaluate`, in thousandths of its usual size.
    #[inline]
    pub fn in_thousandths(&self, evaluation: i64) -> i32 {
        let unit = i64::from(self.evaluation_unit);
        (1000 * evaluation.clamp(-MAX_EVALUATION * unit, MAX_EVALUATION * unit) / unit) as i32
    }

    /// The row for each bit that a viewer sees, if the board is also turned by a symmetry.
    pub fn rows_for(&self, viewer: Seat, turned: impl Fn(usize) -> usize) -> Vec<u16> {
        let frame = &self.frames[viewer.index()];
        let (table, mut rows) = (frame.table * self.table_rows(), vec![0; 64 * self.words()]);
        for band in self.bands() {
            for bit in 0..band.rows {
                let row = if band.set.is_some() { turned(frame.cells[bit].into()) } else { bit };
                rows[64 * band.first_word + bit] = (table + band.first_row + row) as u16;
            }
        }
        rows
    }

    /// Whether all its parts agree, which those of a file need not.
    pub fn is_sound(&self) -> bool {
        let cells = self.columns.saturating_mul(self.rows);
        let fits = |frame: &Frame| {
            frame.table < MAX_SEATS
                && frame.cells.len() == cells
                && frame.cells.iter().all(|&it| usize::from(it) < cells)
        };
        (1..=MAX_CELLS).contains(&cells)
            && (1..=MAX_SEATS).contains(&self.frames.len())
            && (1..=self.frames.len()).contains(&self.outputs)
            && self.frames.iter().all(fits)
            && self.phases.len() < MAX_STEPS
            && self.evaluation_unit > 0
            && self.inputs.len() < MAX_ROWS
            && self.inputs.iter().all(|input| input.steps.len() <= MAX_STEPS && input.steps.is_sorted())
            && (1..=MAX_ROWS).contains(&self.all_rows())
    }
}
