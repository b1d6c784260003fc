//! A player's place at the table.

use std::fmt;

/// The most players that a game can have.
pub const MAX_SEATS: usize = 8;

/// A player's place in the order of play. It displays as its number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(0);

    /// The seat with this index, counted from 0.
    pub fn from_index(index: usize) -> Self {
        Self((index % MAX_SEATS) as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
