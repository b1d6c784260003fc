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
    pub score: Option<Score>,
}

/// How much a game was won by, in thousandths of a point, so that scores add up exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score(u64);

impl Score {
    pub const UNIT: i64 = 1000;
    const MOST: f64 = 1e9;

    pub fn new(points: f64) -> Result<Self, String> {
        if (0.0..=Self::MOST).contains(&points) {
            return Ok(Self((points * Self::UNIT as f64).round() as u64));
        }
        Err(format!("a score is how much the game was won by, from 0 to {}, and cannot be {points}", Self::MOST))
    }

    pub fn points(self) -> f64 {
        self.0 as f64 / Self::UNIT as f64
    }

    pub(super) fn to_word(score: Option<Self>) -> u64 {
        score.map_or(0, |score| score.0 + 1)
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.points().fmt(f)
    }
}

impl Outcome {
    /// Where the reason lies in the state's word.
    pub(crate) const REASON_SHIFT: u32 = 16;

    /// One with no score.
    pub fn new(ending: Ending, reason: Text) -> Self {
        Self { ending, reason, score: None }
    }

    pub fn winners(self) -> Seats {
        match self.ending {
            Ending::Won(seats) => seats,
            Ending::Drawn | Ending::CutOff => Seats::default(),
        }
    }

    /// A winner gains the score and a loser loses it. In thousandths of a point.
    pub fn score_of(self, seat: Seat) -> Option<i64> {
        let Score(units) = self.score?;
        Some(if self.winners().contains(seat) { units as i64 } else { -(units as i64) })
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
    pub(super) fn from_words(word: u64, score: u64) -> Option<Self> {
        let ending = match word as u8 {
            0 => return None,
            1 => Ending::Won(Seats((word >> 8) as u8)),
            2 => Ending::Drawn,
            _ => Ending::CutOff,
        };
        let reason = Text((word >> Self::REASON_SHIFT) as u32);
        Some(Self { ending, reason, score: score.checked_sub(1).map(Score) })
    }
}
