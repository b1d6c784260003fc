//! The `[tracks]` table: cells in an order.

use super::declarations::Declarations;
use super::parts::{Route, Track};
use super::regions;
use crate::board::{Board, Cell};
use crate::ruleset::Diagnostic;
use crate::ruleset::keys::schema::{Text, TrackKeys, TrackValue};

const MAX_LENGTH: usize = 10_000;

pub(super) fn read(rules: &Declarations, name: &Text, keys: &TrackKeys) -> Result<Track, Diagnostic> {
    let sources = &rules.sources;
    let (mut shared, mut own, mut is_loop) = (None, vec![None; rules.players.len()], false);
    for (key, value) in keys {
        let error = |message: String| sources.error(value.span(), message);
        match (key.get_ref().as_str(), value.get_ref()) {
            ("loop", TrackValue::Flag(flag)) => is_loop = *flag,
            ("loop", _) => return Err(error("`loop` is true or false".to_owned())),
            (_, TrackValue::Flag(_)) => {
                return Err(error("expected cells in quotes, as in \"a1-h1, h2-a2\"".to_owned()));
            }
            ("cells", TrackValue::Cells(text)) => shared = Some(cells(&rules.board, text).map_err(error)?),
            (player, TrackValue::Cells(text)) => {
                let seat = regions::seat(sources, &rules.players, player, key.span())?;
                own[seat.index()] = Some(cells(&rules.board, text).map_err(error)?);
            }
        }
    }
    let route = |seat: crate::ruleset::Seat| {
        let cells = own[seat.index()].as_ref().or(shared.as_ref()).ok_or_else(|| {
            let error = sources.error(name.span(), format!("this track has no cells for {}", rules.player(seat).name));
            error.help("give them under that name, or under `cells` for everyone")
        })?;
        Ok(Route::new(cells.clone(), is_loop))
    };
    Ok(Track { name: name.into(), routes: rules.seats().map(route).collect::<Result<_, Diagnostic>>()? })
}

fn cells(board: &Board, text: &str) -> Result<Vec<Cell>, String> {
    let (mut cells, mut seen): (Vec<Cell>, _) = (Vec::new(), board.no_cells());
    for word in text.split(|it: char| it.is_whitespace() || it == ',').filter(|word| !word.is_empty()) {
        for (place, cell) in stretch(board, word)?.into_iter().enumerate() {
            // A stretch may begin at the corner where the one before it ended.
            if place == 0 && word.contains('-') && cells.last() == Some(&cell) {
                continue;
            } else if seen.contains(cell) {
                return Err(format!("this track comes to {} twice; for a ring, write `loop = true`", board.name(cell)));
            } else if cells.len() == MAX_LENGTH {
                return Err(format!("a track can have at most {MAX_LENGTH} cells"));
            }
            seen.extend([cell]);
            cells.push(cell);
        }
    }
    if cells.is_empty() { Err("this track has no cells".to_owned()) } else { Ok(cells) }
}

/// One cell, or those from one to another: along a straight line, or on a graph in the order that they are declared.
fn stretch(board: &Board, word: &str) -> Result<Vec<Cell>, String> {
    let cell =
        |name: &str| board.parse(name).ok_or_else(|| format!("this track leaves the board: there is no cell `{name}`"));
    let Some((first, last)) = word.split_once('-') else { return Ok(vec![cell(word)?]) };
    let (first, last) = (cell(first)?, cell(last)?);
    if board.graph().is_some() || first == last {
        let rising = (first.min(last).0..=first.max(last).0).map(Cell);
        return Ok(if first < last { rising.collect() } else { rising.rev().collect() });
    }
    let off = || format!("this track leaves the board: no straight line of cells leads along `{word}`");
    let direction = board.direction(first, last).0.ok_or_else(off)?;
    Ok(std::iter::successors(Some(first), |&cell| board.step(cell, direction).filter(|_| cell != last)).collect())
}
