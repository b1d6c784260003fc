//! Who moves next. The runner, the host functions, the compiled playout and the search all ask here.

use super::{Layout, State};
use crate::ruleset::{MAX_SEATS, Ruleset, Seat};

/// What a script has asked of the turn, in the move that is being played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub again: bool,
    pub successor: Option<Seat>,
}

/// The seats that move, in a circle.
#[derive(Clone, Debug)]
pub struct TurnOrder {
    movers: Vec<Seat>,
    next: [Seat; MAX_SEATS],
    /// Where the state has a flag for each seat that is out, if any can be.
    out: Option<usize>,
    seats: usize,
}

impl TurnOrder {
    pub(super) fn new(rules: &Ruleset, layout: &Layout) -> Self {
        let movers: Vec<Seat> = rules.moving_seats().collect();
        let first = movers.first().copied().unwrap_or(Seat::FIRST);
        let next = std::array::from_fn(|index| movers.iter().copied().find(|it| it.index() > index).unwrap_or(first));
        Self { movers, next, out: layout.out, seats: rules.players.len() }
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

    #[inline]
    pub fn is_in_play(&self, state: &State, seat: Seat) -> bool {
        self.out.is_none_or(|first| state.words[first + seat.index()] == 0)
    }

    #[inline]
    pub fn is_anyone_out(&self, state: &State) -> bool {
        self.out.is_some_and(|first| state.words[first..first + self.seats].iter().any(|&flag| flag != 0))
    }

    pub(crate) fn eliminate(&self, state: &mut State, seat: Seat) {
        self.out.into_iter().for_each(|first| state.words[first + seat.index()] = 1);
    }

    /// This seat, or if it is out the next that is not.
    #[inline]
    pub fn in_play_from(&self, state: &State, seat: Seat) -> Seat {
        if self.is_in_play(state, seat) {
            return seat;
        }
        let mut round = std::iter::successors(Some(seat), |&seat| Some(self.next(seat))).take(self.movers.len());
        round.find(|&seat| self.is_in_play(state, seat)).unwrap_or(seat)
    }

    /// As [`TurnOrder::after_move`], in a game where a script can also name the next seat, or put one out.
    #[inline]
    pub fn successor(&self, state: &State, mover: Seat, request: Request) -> Seat {
        self.in_play_from(state, request.successor.unwrap_or(self.after_move(mover, request.again)))
    }

    /// Gives the turn away, for a seat that has no move or no time left.
    pub(crate) fn pass(&self, state: &mut State) {
        state.set_turn(self.successor(state, state.turn(), Request::default()));
    }
}
