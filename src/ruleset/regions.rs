//! Cells as the TOML writes them: `"a1 c1"`, `"a1-c3"`, `"first rank"`, `"last 2 files, border"`.

use std::ops::Range;

use super::spanned::Spanned;

use super::schema::PerPlayer;
use super::{Diagnostic, Player, Region, Seat, Sources, suggestion};
use crate::board::{Board, CellSet, bits, parse_coordinates};

pub(super) fn error(sources: &Sources, span: Range<usize>, cause: String) -> Diagnostic {
    sources.error(span, cause).help(
        "write cells (`a1 c1`), rectangles (`a1-c3`), `rank 2`, `file c`, `first rank`, \
         `last 2 files`, `border` or `all`, with commas between them",
    )
}

/// The seat of a player's name.
pub(super) fn seat(sources: &Sources, players: &[Player], name: &str, span: Range<usize>) -> Result<Seat, Diagnostic> {
    let found = players.iter().position(|player| player.name.text == name);
    found.map(Seat::from_index).ok_or_else(|| {
        let help = suggestion(name, players.iter().map(|player| &player.name.text));
        sources.error(span, format!("there is no player called `{name}`")).maybe_help(help)
    })
}

/// Reads cells for everyone or for each player. They may name one of the `known` regions.
pub(super) fn region(
    sources: &Sources,
    board: &Board,
    players: &[Player],
    known: &[Region],
    cells: &Spanned<PerPlayer>,
) -> Result<Region, Diagnostic> {
    let named = |text: &str| known.iter().find(|region| region.name.text == text);
    let read = |text: &str| {
        parse(board, text).map_err(|cause| {
            let near = super::closest(text, known.iter().map(|it| &it.name.text));
            error(sources, cells.span(), cause).maybe_help(near.map(|it| format!("did you mean `{it}`?")))
        })
    };
    let (cells, per_player) = match cells.get_ref() {
        PerPlayer::Shared(text) => match named(text) {
            Some(region) => (region.cells.clone(), region.per_player),
            None => (vec![read(text)?], false),
        },
        PerPlayer::ByPlayer(table) => {
            let mut sets = vec![board.no_cells(); players.len()];
            for (name, text) in table {
                let index = seat(sources, players, name, cells.span())?.index();
                sets[index] = match named(text) {
                    Some(region) => region.cells[if region.per_player { index } else { 0 }].clone(),
                    None => read(text)?,
                };
            }
            (sets, true)
        }
    };
    Ok(Region { name: super::Named::default(), cells, per_player })
}

pub(super) fn parse(board: &Board, text: &str) -> Result<CellSet, String> {
    let mut set = board.no_cells();
    for phrase in text.to_lowercase().split(',') {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        match words[..] {
            ["all"] => bits::unite(&mut set, board.cells()),
            ["border"] => bits::unite(&mut set, &board.border()),
            [end @ ("first" | "last"), lines] => bits::unite(&mut set, &edge(board, end, "1", lines)?),
            [end @ ("first" | "last"), count, lines] => bits::unite(&mut set, &edge(board, end, count, lines)?),
            ["rank", rank] => bits::unite(&mut set, &line(board, &format!("a{rank}"), true)?),
            ["file", file] => bits::unite(&mut set, &line(board, &format!("{file}1"), false)?),
            _ => words.iter().try_for_each(|word| add_rectangle(board, word, &mut set))?,
        }
    }
    Ok(set)
}

fn edge(board: &Board, end: &str, count: &str, lines: &str) -> Result<CellSet, String> {
    let count: u32 = count.parse().map_err(|_| format!("`{count}` is not a number"))?;
    let geometry = board.geometry();
    let (ranks, size) = match lines {
        "rank" | "ranks" => (true, geometry.rows),
        "file" | "files" => (false, geometry.columns),
        _ => return Err(format!("expected `rank` or `file`, found `{lines}`")),
    };
    let range = if end == "first" { 0..count } else { size.saturating_sub(count)..size };
    Ok(board.select(|column, row| range.contains(if ranks { &row } else { &column })))
}

/// The rank or the file through a cell.
fn line(board: &Board, cell: &str, rank: bool) -> Result<CellSet, String> {
    let what = if rank { "rank" } else { "file" };
    let (x, y) = corner(board, cell).map_err(|_| format!("the board has no such {what}"))?;
    Ok(board.select(|column, row| if rank { row == y } else { column == x }))
}

fn add_rectangle(board: &Board, word: &str, set: &mut CellSet) -> Result<(), String> {
    let (a, b) = word.split_once('-').unwrap_or((word, word));
    let (a, b) = (corner(board, a)?, corner(board, b)?);
    if a == b && board.cell(a.0, a.1).is_none() {
        return Err(format!("`{word}` is a hole in the board"));
    }
    for row in a.1.min(b.1)..=a.1.max(b.1) {
        set.extend((a.0.min(b.0)..=a.0.max(b.0)).filter_map(|column| board.cell(column, row)));
    }
    Ok(())
}

fn corner(board: &Board, name: &str) -> Result<(u32, u32), String> {
    let geometry = board.geometry();
    match parse_coordinates(name) {
        Some((column, row, "")) if geometry.cell(column, row).is_some() => Ok((column, row)),
        Some((_, _, "")) => {
            Err(format!("`{name}` is off the board, which has {} columns and {} rows", geometry.columns, geometry.rows))
        }
        _ => Err(format!("`{name}` is neither a cell nor a region")),
    }
}
