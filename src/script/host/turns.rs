//! Seats, variables, the turn, and the end of the game.

use super::Call;
use super::Inline::{Again, Header, ReadVariable, Table, WriteVariable};
use super::args::Slot;
use crate::board::Cell;
use crate::ruleset::Seat;
use crate::state::{Ending, Outcome, PLY, Seats, TURN, Text};

fn finish(c: &mut Call<'_>, ending: Ending, reason: Text) {
    c.state.finish(Outcome { ending, reason });
}

fn lose(c: &mut Call<'_>, loser: Seat, reason: Text) {
    let others = c.model.rules.seats().filter(|&seat| seat != loser);
    finish(c, Ending::Won(others.collect()), reason);
}

fn repetitions(c: &mut Call<'_>) -> Result<i64, String> {
    c.machine.trail.consulted += 1;
    let mover = c.state.turn();
    let turn = if c.machine.trail.mid_move { c.model.turns.after_move(mover, c.machine.again) } else { mover };
    let key = c.model.position_key_with(c.state, turn);
    let earlier = c.machine.trail.before(c.state.ply());
    let (count, cost) = (earlier.iter().filter(|&&it| it == key).count(), earlier.len() / 16);
    c.charge(cost as i64).map(|()| count as i64)
}

fn read<T>(c: &Call<'_>, slot: &Slot<T>, seat: Seat) -> i64 {
    c.state.words.get(slot.0 + seat.index()).map_or(0, |&word| word as i64)
}

fn write<T>(c: &mut Call<'_>, slot: &Slot<T>, seat: Seat, value: i64) {
    if let Some(word) = c.state.words.get_mut(slot.0 + seat.index()) {
        *word = value as u64;
    }
}

host_functions! {
    /// How many moves have been played. In an action and after it, that includes this one.
    Read [Header(PLY)] "ply"(c) -> i64 { c.state.ply() as i64 }
    /// The seat whose turn it is.
    Read [Header(TURN)] "turn"(c) -> Option<Seat> { Some(c.state.turn()) }
    /// Whether the game has ended.
    Read "is_over"(c) -> bool { c.state.is_over() }
    /// How many times the position has stood before, with the same seat to move. In an action and
    /// after it, that is the seat who moves next. Counters and the ply make no difference.
    Read "repetitions"(c) -> i64 { repetitions(c)? }
    /// Gives the mover another move, in the same turn.
    Write [Again] "again"(c) -> () { c.machine.again = true }
    /// The seat that moves after this one.
    Pure [Table] "next"(c, seat: Seat) -> Option<Seat> { Some(c.model.turns.next(seat)) }
    /// A seat's number, from 1.
    Pure [Table] "number"(_, seat: Seat) -> i64 { seat.number() as i64 }
    Pure "$convert"(_, seat: Seat) -> Seats { Seats::from_iter([seat]) }

    /// Ends the game with a win for me, for a seat, or for a list of seats. The first result stands.
    End "win"(c, reason: Text) -> () { finish(c, Ending::Won(Seats::from_iter([c.me])), reason) }
    End "win"(c, seats: Seats, reason: Text) -> () {
        let winners = c.model.rules.seats().filter(|&seat| seats.contains(seat));
        finish(c, Ending::Won(winners.collect()), reason);
    }
    /// Ends the game with a win for everyone but me, or but a seat.
    End "lose"(c, reason: Text) -> () { lose(c, c.me, reason) }
    End "lose"(c, seat: Seat, reason: Text) -> () { lose(c, seat, reason) }
    /// Ends the game in a draw.
    End "draw"(c, reason: Text) -> () { finish(c, Ending::Drawn, reason) }
    Read "$throw"(c, message: Text) -> () { Err(c.model.texts.get(message))? }

    Read [ReadVariable] "$read"(c, slot: Slot<i64>) -> i64 { read(c, &slot, Seat::FIRST) }
    Read [ReadVariable] "$read"(c, slot: Slot<bool>) -> bool { read(c, &slot, Seat::FIRST) != 0 }
    Read [ReadVariable] "$read"(c, slot: Slot<Cell>) -> Option<Cell> { Cell::from_word(read(c, &slot, Seat::FIRST)) }
    Read [ReadVariable] "index$get$"(c, slot: Slot<i64>, seat: Seat) -> i64 { read(c, &slot, seat) }
    Read [ReadVariable] "index$get$"(c, slot: Slot<bool>, seat: Seat) -> bool { read(c, &slot, seat) != 0 }
    Read [ReadVariable] "index$get$"(c, slot: Slot<Cell>, seat: Seat) -> Option<Cell> { Cell::from_word(read(c, &slot, seat)) }
    Write [WriteVariable] "$write"(c, slot: Slot<i64>, value: i64) -> () { write(c, &slot, Seat::FIRST, value) }
    Write [WriteVariable] "$write"(c, slot: Slot<bool>, value: bool) -> () { write(c, &slot, Seat::FIRST, value.into()) }
    Write [WriteVariable] "$write"(c, slot: Slot<Cell>, value: Option<Cell>) -> () { write(c, &slot, Seat::FIRST, Cell::to_word(value)) }
    Write [WriteVariable] "index$set$"(c, slot: Slot<i64>, seat: Seat, value: i64) -> () { write(c, &slot, seat, value) }
    Write [WriteVariable] "index$set$"(c, slot: Slot<bool>, seat: Seat, value: bool) -> () { write(c, &slot, seat, value.into()) }
    Write [WriteVariable] "index$set$"(c, slot: Slot<Cell>, seat: Seat, value: Option<Cell>) -> () { write(c, &slot, seat, Cell::to_word(value)) }
}
