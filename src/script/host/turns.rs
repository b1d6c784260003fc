//! Seats, variables, the turn, and the end of the game.

use super::Inline::{Again, Header, ReadVariable, Table, WriteVariable};
use super::args::Slot;
use super::{Call, Machine};
use crate::board::Cell;
use crate::ruleset::Seat;
use crate::state::{Ending, Model, Outcome, PLY, Request, Score, Seats, TURN, Text};

fn win(c: &mut Call<'_>, seats: Seats, reason: Text, points: Option<f64>) -> Result<(), String> {
    c.state.finish(Outcome {
        ending: Ending::Won(c.model.with_allies(|seat| seats.contains(seat))),
        reason,
        score: points.map(Score::new).transpose()?,
    });
    Ok(())
}

fn lose(c: &mut Call<'_>, loser: Seat, reason: Text, points: Option<f64>) -> Result<(), String> {
    win(c, c.model.rivals_of(c.state, loser), reason, points)
}

fn only_me(c: &Call<'_>) -> Seats {
    Seats::from_iter([c.me])
}

fn has_move(c: &mut Call<'_>, seat: Seat) -> Result<bool, String> {
    let Machine { lookahead, trail, fuel, .. } = &mut *c.machine;
    let lookahead = lookahead.as_mut().ok_or("`has_move` runs `moves`, so `moves` cannot call it")?;
    lookahead.has_move(c.state, seat, trail, fuel)
}

fn next_to_move(c: &Call<'_>) -> Seat {
    let (mover, request) = (c.state.turn(), Request { again: c.machine.again, successor: c.machine.successor });
    if c.machine.trail.mid_move { c.model.turns.successor(c.state, mover, request) } else { mover }
}

fn repetitions(c: &mut Call<'_>, seats: Seats) -> Result<i64, String> {
    c.machine.trail.consulted += 1;
    let key = c.model.position_key_with(c.state, Seat::FIRST);
    let earlier = c.machine.trail.before(c.state.ply());
    let times = |seat: Seat| earlier.iter().filter(|&&it| it == Model::key_for(key, seat)).count();
    let (count, cost) = (seats.iter().map(times).sum::<usize>(), earlier.len() / 16);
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
    Read "repetitions"(c) -> i64 { repetitions(c, Seats::from_iter([next_to_move(c)]))? }
    /// The same, with any of some seats to move: `repetitions(SEATS)` counts the position whoever's turn it was.
    Read "repetitions"(c, seats: Seats) -> i64 { repetitions(c, seats)? }
    /// Whether a seat would have a legal move, if it were their turn in the position as it stands. In `legal`, that is the position after the move on trial.
    Read "has_move"(c, seat: Seat) -> bool { has_move(c, seat)? }
    /// Gives the mover another move, in the same turn.
    Write [Again] "again"(c) -> () { c.machine.again = true }
    /// The seat that moves after this one.
    Pure [Table] "next"(c, seat: Seat) -> Option<Seat> { Some(c.model.turns.next(seat)) }
    /// A seat's number, from 1.
    Pure [Table] "number"(_, seat: Seat) -> i64 { seat.number() as i64 }
    Pure "$convert"(_, seat: Seat) -> Seats { Seats::from_iter([seat]) }

    /// Ends the game with a win for me, for a seat, or for a list of seats, with their teams. The first result stands.
    End "win"(c, reason: Text) -> () { win(c, only_me(c), reason, None)? }
    End "win"(c, seats: Seats, reason: Text) -> () { win(c, seats, reason, None)? }
    /// The same with a score: how much it was won by. Each winner gains that, and each loser loses it.
    End "win"(c, reason: Text, score: i64) -> () { win(c, only_me(c), reason, Some(score as f64))? }
    End "win"(c, reason: Text, score: f64) -> () { win(c, only_me(c), reason, Some(score))? }
    End "win"(c, seats: Seats, reason: Text, score: i64) -> () { win(c, seats, reason, Some(score as f64))? }
    End "win"(c, seats: Seats, reason: Text, score: f64) -> () { win(c, seats, reason, Some(score))? }
    /// Ends the game with a win for every side in play but mine, or but a seat's, perhaps with a score.
    End "lose"(c, reason: Text) -> () { lose(c, c.me, reason, None)? }
    End "lose"(c, seat: Seat, reason: Text) -> () { lose(c, seat, reason, None)? }
    End "lose"(c, reason: Text, score: i64) -> () { lose(c, c.me, reason, Some(score as f64))? }
    End "lose"(c, reason: Text, score: f64) -> () { lose(c, c.me, reason, Some(score))? }
    End "lose"(c, seat: Seat, reason: Text, score: i64) -> () { lose(c, seat, reason, Some(score as f64))? }
    End "lose"(c, seat: Seat, reason: Text, score: f64) -> () { lose(c, seat, reason, Some(score))? }
    /// Ends the game in a draw.
    End "draw"(c, reason: Text) -> () { c.state.finish(Outcome::new(Ending::Drawn, reason)) }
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
