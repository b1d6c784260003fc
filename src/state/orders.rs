//! Sealed orders: simultaneous moves that have been chosen, and are not played until everyone has chosen.

use super::layout::ORDER_WORDS;
use super::{Model, Move, State};
use crate::ruleset::Seat;

const NONE: u64 = 0;
const HIDDEN: u64 = 1;
const KNOWN: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// In a view: another player has chosen.
    Hidden,
    Known(Move),
}

impl Model {
    #[inline]
    pub fn order(&self, state: &State, seat: Seat) -> Option<Order> {
        let words = &state.words[self.layout.orders? + ORDER_WORDS * seat.index()..];
        match words[0] {
            NONE => None,
            HIDDEN => Some(Order::Hidden),
            _ => Some(Order::Known(Move::from_words(words[1], words[2]))),
        }
    }

    pub(crate) fn set_order(&self, state: &mut State, seat: Seat, order: Option<Order>) {
        let Some(first) = self.layout.orders else { return };
        let words = match order {
            None => [NONE, 0, 0],
            Some(Order::Hidden) => [HIDDEN, 0, 0],
            Some(Order::Known(mv)) => [KNOWN, mv.head(), mv.cells()],
        };
        state.words[first + ORDER_WORDS * seat.index()..][..ORDER_WORDS].copy_from_slice(&words);
    }

    pub(super) fn conceal_orders(&self, state: &mut State, viewer: Option<Seat>) {
        for seat in self.rules.seats().filter(|&seat| Some(seat) != viewer) {
            if self.order(state, seat).is_some() {
                self.set_order(state, seat, Some(Order::Hidden));
            }
        }
    }

    /// Takes back the orders of this round, and gives the turn to the first seat that had sealed one.
    pub(crate) fn unseal(&self, state: &mut State) {
        let (mut seat, mut first) = (state.turn(), state.turn());
        for _ in self.turns.movers() {
            seat = self.turns.previous(seat);
            if self.order(state, seat).is_some() {
                self.set_order(state, seat, None);
                state.words[super::PLY] = state.ply().saturating_sub(1);
                first = seat;
            }
        }
        state.set_turn(first);
    }
}
