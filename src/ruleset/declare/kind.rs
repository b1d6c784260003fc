//! How a kind of piece is referred to.

/// A kind of piece, by its place among a ruleset's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u8);

impl Kind {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}
