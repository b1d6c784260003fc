//! A set of cells that owns its words.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use smallvec::{SmallVec, smallvec};

use super::{Cell, bits};

const INLINE_WORDS: usize = 4;
const MAX_SPARE: usize = 12;

thread_local! {
    /// The memory of large sets that have been dropped, so that a warm game allocates none.
    static SPARE: RefCell<Vec<Vec<u64>>> = const { RefCell::new(Vec::new()) };
}

/// A set of cells of one board. It dereferences to the words that [`bits`] works on.
#[derive(Debug, PartialEq, Eq)]
pub struct CellSet(SmallVec<[u64; INLINE_WORDS]>);

impl Clone for CellSet {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }
}

impl Drop for CellSet {
    #[inline]
    fn drop(&mut self) {
        if self.0.spilled() {
            let words = std::mem::take(&mut self.0).into_vec();
            let _ = SPARE.try_with(|spare| {
                Some(spare.borrow_mut()).filter(|it| it.len() < MAX_SPARE).map(|mut it| it.push(words))
            });
        }
    }
}

impl CellSet {
    #[inline]
    pub(super) fn empty(words: usize) -> Self {
        if words <= INLINE_WORDS {
            return Self(smallvec![0; words]);
        }
        let mut memory = SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten().unwrap_or_default();
        memory.clear();
        memory.resize(words, 0);
        Self(SmallVec::from_vec(memory))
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
        let mut set = Self::empty(words.len());
        set.copy_from_slice(words);
        set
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
