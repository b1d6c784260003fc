//! What a network looks at. Nothing here names a direction, so a symmetry of the board only moves the cells.

use serde::{Deserialize, Serialize};

use crate::ruleset::Seat;
use crate::state::Model;

/// A seat as a viewer counts it: the viewer, those who move after them in turn, and then those who never move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side(pub u8);

impl Side {
    pub const OWN: Self = Self(0);
    pub const NEXT: Self = Self(1);

    /// The seat of each side.
    pub fn seats(model: &Model, viewer: Seat) -> Vec<Seat> {
        let mut seats = model.turns.movers().to_vec();
        let place = seats.iter().position(|&seat| seat == viewer);
        seats.rotate_left(place.unwrap_or(0));
        seats.extend(model.rules.seats().filter(|seat| !model.turns.movers().contains(seat)));
        seats
    }
}

/// An aspect of the state, or a number of the HUD.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    From,
    To,
}

/// What a piece may stand beside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Neighbour {
    Empty,
    Side(Side),
    Cells(Label),
}

/// Files hold these by their place in the list, so a new one goes at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    // Each of these is a set of cells.
    Cells(Label),
    /// The cells where at least so many of a side's offers begin or end.
    Offered {
        side: Side,
        end: End,
        times: u8,
    },
    /// A side's pieces that stand beside something.
    Touching {
        side: Side,
        neighbour: Neighbour,
    },
    /// The empty cells of the lines that a side would fill with so many more pieces.
    Gaps {
        side: Side,
        length: u8,
        missing: u8,
    },
    /// A set for each step: the pieces whose attribute has reached it.
    Amounts(Label),

    // Each of the rest is a number, with a bit for each step that it has reached.
    Constant,
    Number(Label),
    Total(Label),
    /// How many moves a side is offered.
    Mobility(Side),
    Ply,
    /// The side that is to move.
    Turn,
    /// The script's own `evaluate`.
    Evaluation,
    Meter(Label),
    /// How many of some cells a side's offers end on, such as the pieces of one kind that it could take.
    Reached {
        side: Side,
        cells: Label,
    },
    /// How many moves round the neutral pieces would take one of a side's pieces into a region.
    Distance {
        side: Side,
        region: Label,
        gait: Gait,
    },
}

/// How pieces usually move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gait {
    /// The cells of one move, in a straight line.
    pub stride: u8,
    pub has_diagonals: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub source: Source,
    /// From the least up.
    pub steps: Vec<i32>,
}

impl Input {
    /// How many sets of cells it gives. With none, it is a number.
    pub fn sets(&self) -> usize {
        match self.source {
            Source::Cells(_) | Source::Offered { .. } | Source::Touching { .. } | Source::Gaps { .. } => 1,
            Source::Amounts(_) => self.steps.len(),
            _ => 0,
        }
    }
}
