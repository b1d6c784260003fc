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

/// Some viewers: a bit for each seat, and one for a spectator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewers(pub(crate) u16);

impl Viewers {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((2 << MAX_SEATS) - 1);

    /// A seat, or with `None` a spectator.
    #[inline]
    pub fn only(viewer: Option<Seat>) -> Self {
        Self(1 << viewer.map_or(MAX_SEATS, Seat::index))
    }

    #[inline]
    pub fn contains(self, viewer: Option<Seat>) -> bool {
        self.0 & Self::only(viewer).0 != 0
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Those of them who have a seat.
    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        crate::board::bits::ones(u64::from(self.0 as u8)).map(|index| Seat(index as u8))
    }
}

impl std::ops::BitOr for Viewers {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Seat> for Viewers {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, |viewers, seat| viewers | Self::only(Some(seat)))
    }
}
