//! Reserves, heaps and stacks. A cell is accepted wherever a zone is.

use super::Call;
use super::Inline::{AddTo, Discard, Same, Table, Tally};
use crate::board::Cell;
use crate::ruleset::{Kind, Seat};
use crate::state::{Piece, Wanted, Zone};

/// What a call costs that goes through a whole zone.
const STEPS: i64 = 8;

fn amount_of(amount: i64) -> Result<u32, String> {
    match amount {
        ..0 => Err(format!("an amount of pieces cannot be {amount}")),
        _ => Ok(u32::try_from(amount).unwrap_or(u32::MAX)),
    }
}

fn add(c: &mut Call<'_>, zone: Zone, kind: Kind, seat: Seat, amount: i64) -> Result<(), String> {
    c.charge(STEPS)?;
    c.model.add_to(c.state, zone, &[(c.model.piece(kind, seat), amount_of(amount)?)], false)
}

fn discard(c: &mut Call<'_>, zone: Zone, wanted: Wanted) -> Result<(), String> {
    c.charge(STEPS)?;
    c.model.take_from(c.state, zone, wanted, c.me).map(drop)
}

fn transfer(c: &mut Call<'_>, from: Zone, to: Zone, wanted: Wanted, under: bool) -> Result<(), String> {
    c.charge(2 * STEPS)?;
    if let (Zone::Cell(from), Zone::Cell(to), Wanted::Top(amount)) = (from, to, wanted)
        && c.model.move_between_heaps(c.state, from, to, amount)
    {
        return Ok(());
    }
    let taken = c.model.take_from(c.state, from, wanted, c.me)?;
    c.model.add_to(c.state, to, &taken, under)
}

fn count(c: &Call<'_>, zone: Zone, is_counted: impl Fn(Piece) -> bool) -> i64 {
    let contents = c.model.contents(c.state, zone, c.me);
    contents.iter().filter(|(piece, _)| is_counted(*piece)).map(|&(_, amount)| i64::from(amount)).sum()
}

fn piece_in(c: &Call<'_>, cell: Option<Cell>, level: i64) -> Option<Piece> {
    let pile = c.model.pile(c.state, cell?);
    let height: i64 = pile.iter().map(|&(_, amount)| i64::from(amount)).sum();
    let mut left = Some(if level < 0 { height + 1 + level } else { level }).filter(|&level| level > 0)?;
    let reaches = |(_, amount): &&(Piece, u32)| {
        left -= i64::from(*amount);
        left <= 0
    };
    pile.iter().find(reaches).map(|&(piece, _)| piece)
}

host_functions! {
    /// Adds a new piece of mine or of a seat's, or several, on top of what a zone holds.
    Write [AddTo] "add"(c, zone: Zone, piece: Kind) -> () { add(c, zone, piece, c.me, 1)? }
    Write [AddTo] "add"(c, zone: Zone, piece: Kind, amount: i64) -> () { add(c, zone, piece, c.me, amount)? }
    Write [AddTo] "add"(c, zone: Zone, piece: Kind, seat: Seat) -> () { add(c, zone, piece, seat, 1)? }
    Write [AddTo] "add"(c, zone: Zone, piece: Kind, seat: Seat, amount: i64) -> () { add(c, zone, piece, seat, amount)? }
    /// Takes out of the game a zone's top piece, so many from its top, or its uppermost piece of one kind.
    Write [Discard] "discard"(c, zone: Zone) -> () { discard(c, zone, Wanted::Top(1))? }
    Write [Discard] "discard"(c, zone: Zone, amount: i64) -> () { discard(c, zone, Wanted::Top(amount_of(amount)?))? }
    Write [Discard] "discard"(c, zone: Zone, piece: Kind) -> () { discard(c, zone, Wanted::One(piece))? }
    /// Takes pieces as `discard` does, and lays them on another zone in the same order. A piece becomes the player's whose reserve it enters.
    Write "transfer"(c, from: Zone, to: Zone) -> () { transfer(c, from, to, Wanted::Top(1), false)? }
    Write "transfer"(c, from: Zone, to: Zone, amount: i64) -> () { transfer(c, from, to, Wanted::Top(amount_of(amount)?), false)? }
    Write "transfer"(c, from: Zone, to: Zone, piece: Kind) -> () { transfer(c, from, to, Wanted::One(piece), false)? }
    /// The same, but they go to the bottom of the stack.
    Write "transfer_under"(c, from: Zone, to: Zone) -> () { transfer(c, from, to, Wanted::Top(1), true)? }
    Write "transfer_under"(c, from: Zone, to: Zone, amount: i64) -> () { transfer(c, from, to, Wanted::Top(amount_of(amount)?), true)? }
    /// How many pieces a reserve holds; how many of one kind, or of one seat's, a zone holds. For all those on a cell, write `ZONE[cell]`.
    Read [Tally] "count"(c, zone: Zone) -> i64 { count(c, zone, |_| true) }
    Read [Tally] "count"(c, zone: Zone, piece: Kind) -> i64 { count(c, zone, |it| it.kind == piece) }
    Read "count"(c, zone: Zone, seat: Seat) -> i64 { count(c, zone, |it| it.owner == Some(seat)) }
    /// Whether a reserve holds nothing.
    Read [Tally] "is_empty"(c, zone: Zone) -> bool { count(c, zone, |_| true) == 0 }
    /// The kind of piece at a level of a stack, or `NOTHING`. The bottom is 1, and the top is -1.
    Read "piece_in"(c, cell: Option<Cell>, level: i64) -> Option<Kind> { piece_in(c, cell, level).map(|it| it.kind) }
    /// The seat whose piece that is, or `NOBODY`.
    Read "owner_in"(c, cell: Option<Cell>, level: i64) -> Option<Seat> { piece_in(c, cell, level).and_then(|it| it.owner) }
    /// Another player's reserve. The bare name means mine.
    Pure [Table] "of"(c, zone: Zone, seat: Seat) -> Zone {
        match zone {
            Zone::Reserve(id) => Zone::Reserve(c.model.reserve_id(id.index, seat)).to_word(),
            Zone::Cell(_) => Err("a cell is the same for every player")?,
        }
    }
    Pure [Same] "$convert"(_, cell: Option<Cell>) -> Zone { Cell::to_word(cell) }
}
