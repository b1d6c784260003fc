//! How a game ended.

use super::Text;
use crate::ruleset::{MAX_SEATS, Seat};

/// A set of seats, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(pub(crate) u8);

impl Seats {
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..MAX_SEATS).map(Seat::from_index).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.index()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// These seats won and the rest lost. It may be nobody, as when a lone player loses.
    Won(Seats),
    Drawn,
    /// The game reached its ply limit, which is not a result.
    CutOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    pub reason: Text,
}

impl Outcome {
    /// Where the reason lies in the state's word.
    pub(crate) const REASON_SHIFT: u32 = 16;

    pub fn winners(self) -> Seats {
        match self.ending {
            Ending::Won(seats) => seats,
            Ending::Drawn | Ending::CutOff => Seats::default(),
        }
    }

    /// Never 0, which stands for a game in progress.
    pub(crate) fn to_word(self) -> u64 {
        let ending = match self.ending {
            Ending::Won(seats) => 1 | u64::from(seats.0) << 8,
            Ending::Drawn => 2,
            Ending::CutOff => 3,
        };
        ending | u64::from(self.reason.0) << Self::REASON_SHIFT
    }

    #[inline]
    pub(super) fn from_word(word: u64) -> Option<Self> {
        let ending = match word as u8 {
            0 => return None,
            1 => Ending::Won(Seats((word >> 8) as u8)),
            2 => Ending::Drawn,
            _ => Ending::CutOff,
        };
        let reason = Text((word >> Self::REASON_SHIFT) as u32);
        Some(Self { ending, reason })
    }
}
