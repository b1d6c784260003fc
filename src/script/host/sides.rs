//! Teams, players who are out, the choice of who is next, and fog.

use super::Call;
use super::Inline::Table;
use super::args::Set;
use crate::ruleset::Seat;

pub const ELIMINATE: &str = "eliminate";
pub const GIVE_TURN: &str = "give_turn";
/// Stores what the fog's function has given. Only the compiler calls it.
pub const SEE: &str = "$see";

fn give_turn(c: &mut Call<'_>, seat: Seat) -> Result<(), String> {
    if c.model.rules.player(seat).passive {
        return Err(format!("{} is passive, and cannot be given the turn", c.model.rules.player(seat).name));
    }
    c.machine.successor = Some(seat);
    Ok(())
}

fn exchange_seats(c: &mut Call<'_>) -> Result<(), String> {
    let cells = c.model.exchange.get().ok_or("only a game with the swap rule can exchange its seats")?;
    c.charge(c.state.words.len() as i64)?;
    let mut image = c.model.mirrored(&c.model.aspects(), c.state, cells, |seat| c.model.turns.next(seat));
    image.set_turn(c.state.turn());
    // Native code holds the address of the words.
    c.state.words.copy_from_slice(&image.words);
    Ok(())
}

host_functions! {
    /// Whether two seats are one, or in one team.
    Pure [Table] "are_allies"(c, one: Option<Seat>, other: Option<Seat>) -> bool {
        one.zip(other).is_some_and(|(one, other)| c.model.rules.are_allies(one, other))
    }
    /// Makes a seat the next to move. In `setup`, it chooses who begins.
    Write "give_turn"(c, seat: Seat) -> () { give_turn(c, seat)? }
    /// Puts a seat out: it has no more turns. Once the move is over, a side that is left alone wins, and if none is left the game is drawn.
    Write "eliminate"(c, seat: Seat) -> () { c.model.turns.eliminate(c.state, seat) }
    /// Whether a seat has not been put out.
    Read "in_play"(c, seat: Seat) -> bool { c.model.turns.is_in_play(c.state, seat) }
    /// As `next`, but it passes over the seats that are out.
    Read "next_in_play"(c, seat: Seat) -> Option<Seat> { Some(c.model.turns.in_play_from(c.state, c.model.turns.next(seat))) }
    /// The cells that my side saw when this move began. With no fog, it is `BOARD`.
    Read "in_sight"(c) -> Set { c.out.copy_from_slice(c.model.sight(c.state, c.me)) }

    Read "can_exchange_seats"(c) -> bool { c.model.exchange.get().is_some() }
    Write "exchange_seats"(c) -> () { exchange_seats(c)? }
    Read "turn_goes_on"(c) -> bool { c.machine.again || c.machine.successor.is_some() }
    Write "$see"(c, cells: Set) -> () { c.model.set_sight(c.state, c.me, cells) }
}
