//! A set of cells that owns its words.

use std::ops::{Deref, DerefMut};

use smallvec::{SmallVec, smallvec};

use super::{Cell, bits};

/// A set of cells of one board. It dereferences to the words that [`bits`] works on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet(SmallVec<[u64; 4]>);

impl CellSet {
    pub(super) fn empty(words: usize) -> Self {
        Self(smallvec![0; words])
    }

    pub fn contains(&self, cell: Cell) -> bool {
        bits::contains(self, cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        bits::cells(self)
    }
}

impl From<&[u64]> for CellSet {
    fn from(words: &[u64]) -> Self {
        Self(SmallVec::from_slice(words))
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| bits::insert(self, cell));
    }
}

impl Deref for CellSet {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for CellSet {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}
