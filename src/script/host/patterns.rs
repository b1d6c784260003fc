//! The patterns that the TOML names.

use super::Call;
use super::args::Set;
use crate::board::{Cell, bits};
use crate::ruleset::suggestion;
use crate::state::Text;

fn stamp(c: &mut Call<'_>, name: Text, centre: Cell, turns: i64) -> Result<(), String> {
    let (name, patterns, board) = (c.model.texts.get(name), &c.model.rules.patterns, c.board());
    let Some((_, pattern)) = patterns.iter().find(|(own, _)| own.text == name) else {
        let help =
            suggestion(name, patterns.iter().map(|(own, _)| &own.text)).map_or(String::new(), |it| format!("; {it}"));
        return Err(format!("`[patterns]` has no `{name}`{help}"));
    };
    if centre.index() >= board.geometry().faces() {
        return Err("a pattern can lie only on squares or hexes".to_owned());
    }
    c.charge(pattern.live.len() as i64)?;
    let mut pattern = std::borrow::Cow::Borrowed(pattern);
    for _ in 0..turns.rem_euclid(4) {
        pattern = std::borrow::Cow::Owned(pattern.turned());
    }
    c.out.fill(0);
    pattern.around(board, board.geometry().coordinates(centre)).flatten().for_each(|cell| bits::insert(c.out, cell));
    Ok(())
}

host_functions! {
    /// The live cells of one of the `[patterns]`, with its middle on a cell, perhaps after some quarter turns clockwise. Those off the board are lost.
    Pure "pattern"(c, name: Text, centre: Cell) -> Set { stamp(c, name, centre, 0)? }
    Pure "pattern"(c, name: Text, centre: Cell, turns: i64) -> Set { stamp(c, name, centre, turns)? }
}
