//! Inputs that are worked out from the state, and so cost time. Each family of them is kept or dropped as one.

use crate::network::{End, Neighbour, Side, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Meters,
    BesideOwn,
    BesideRival,
    BesideNeutral,
    BesideEmpty,
    Offered {
        end: End,
        times: u8,
    },
    Reached,
    Distance,
    Gaps {
        missing: u8,
    },
    /// All that needs `moves` to be run for the next seat.
    NextOffers,
    Evaluation,
}

impl Family {
    /// The least likely to be of use first.
    pub const ALL: [Self; 15] = [
        Self::Meters,
        Self::Distance,
        Self::BesideOwn,
        Self::BesideRival,
        Self::BesideNeutral,
        Self::BesideEmpty,
        Self::Offered { end: End::To, times: 2 },
        Self::Offered { end: End::From, times: 1 },
        Self::Offered { end: End::From, times: 2 },
        Self::Offered { end: End::To, times: 1 },
        Self::Reached,
        Self::Gaps { missing: 2 },
        Self::Gaps { missing: 1 },
        Self::NextOffers,
        Self::Evaluation,
    ];

    pub fn holds(self, source: &Source) -> bool {
        match (self, source) {
            (
                Self::NextOffers,
                Source::Offered { side, .. } | Source::Mobility(side) | Source::Reached { side, .. },
            ) => *side != Side::OWN,
            _ => Self::of(source) == Some(self),
        }
    }

    fn of(source: &Source) -> Option<Self> {
        Some(match *source {
            Source::Meter(_) => Self::Meters,
            Source::Touching { side, neighbour: Neighbour::Side(other) } if side == other => Self::BesideOwn,
            Source::Touching { neighbour: Neighbour::Side(_), .. } => Self::BesideRival,
            Source::Touching { neighbour: Neighbour::Cells(_), .. } => Self::BesideNeutral,
            Source::Touching { neighbour: Neighbour::Empty, .. } => Self::BesideEmpty,
            Source::Offered { end, times, .. } => Self::Offered { end, times },
            Source::Reached { .. } => Self::Reached,
            Source::Distance { .. } => Self::Distance,
            Source::Gaps { missing, .. } => Self::Gaps { missing },
            Source::Evaluation => Self::Evaluation,
            _ => return None,
        })
    }
}
