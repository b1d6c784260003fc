//! Who moves next. The runner, the host functions, the compiled playout and the search all ask here.

use super::State;
use crate::ruleset::{MAX_SEATS, Ruleset, Seat};

/// The seats that move, in a circle.
#[derive(Clone, Debug)]
pub struct TurnOrder {
    movers: Vec<Seat>,
    next: [Seat; MAX_SEATS],
}

impl TurnOrder {
    pub(super) fn new(rules: &Ruleset) -> Self {
        let movers: Vec<Seat> = rules.moving_seats().collect();
        let first = movers.first().copied().unwrap_or(Seat::FIRST);
        let next = std::array::from_fn(|index| movers.iter().copied().find(|it| it.index() > index).unwrap_or(first));
        Self { movers, next }
    }

    /// The seats that take turns; there is at least one.
    pub fn movers(&self) -> &[Seat] {
        &self.movers
    }

    pub fn first(&self) -> Seat {
        self.next[MAX_SEATS - 1]
    }

    /// The seat that moves after this one.
    #[inline]
    pub fn next(&self, seat: Seat) -> Seat {
        self.next[seat.index()]
    }

    /// The seat that moves before this one.
    pub fn previous(&self, seat: Seat) -> Seat {
        self.movers.iter().copied().find(|&mover| self.next(mover) == seat).unwrap_or(seat)
    }

    /// The seat whose turn it is after a move, in which the script may have called `again`.
    #[inline]
    pub fn after_move(&self, mover: Seat, again: bool) -> Seat {
        if again { mover } else { self.next(mover) }
    }

    /// Gives the turn away, for a seat that has no move or no time left.
    pub(crate) fn pass(&self, state: &mut State) {
        state.set_turn(self.next(state.turn()));
    }
}
