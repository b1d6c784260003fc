//! Cells as the TOML writes them: `"a1 c1"`, `"a1-c3"`, `"first rank"`, `"last 2 files, border"`.

use std::ops::Range;

use crate::board::{Board, Cell, CellSet, bits, parse_coordinates};
use crate::ruleset::keys::schema::PerPlayer;
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::{Diagnostic, Player, Region, Seat, Sources, suggestion};

/// The most cells that all the regions and starting pieces may cover between them, counting repeats.
pub(crate) const MAX_CELLS_NAMED: u64 = 1 << 28;

pub(crate) fn error(sources: &Sources, span: Range<usize>, cause: String) -> Diagnostic {
    sources.error(span, cause).help(
        "write cells (`a1 c1`), rectangles (`a1-c3`), `rank 2`, `file c`, `first rank`, \
         `last 2 files`, `border` or `all`, with commas between them",
    )
}

/// The seat of a player's name.
pub(crate) fn seat(sources: &Sources, players: &[Player], name: &str, span: Range<usize>) -> Result<Seat, Diagnostic> {
    let found = players.iter().position(|player| player.name.text == name);
    found.map(Seat::from_index).ok_or_else(|| {
        let help = suggestion(name, players.iter().map(|player| &player.name.text));
        sources.error(span, format!("there is no player called `{name}`")).maybe_help(help)
    })
}

/// Reads cells for everyone or for each player. They may name one of the `known` regions.
pub(crate) fn region(
    sources: &Sources,
    board: &Board,
    players: &[Player],
    known: &[Region],
    cells: &Spanned<PerPlayer>,
) -> Result<Region, Diagnostic> {
    let named = |text: &str| known.iter().find(|region| region.name.text == text);
    let read = |text: &str| {
        parse(board, text).map_err(|cause| {
            let near = crate::ruleset::closest(text, known.iter().map(|it| &it.name.text));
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
    Ok(Region { name: crate::ruleset::Named::default(), cells, per_player })
}

pub(crate) const TOO_MANY_CELLS: &str = "this names more cells than a game may, with repeats counted";

/// What one word or phrase names.
enum Area {
    Border,
    /// Points, edges or corners, by their numbers.
    Numbered(Range<u32>),
    /// Columns and rows.
    Block(Range<u32>, Range<u32>),
}

/// How many cells it takes to read a text, with repeats counted. One that is wrong takes none.
pub(crate) fn extent(board: &Board, text: &str) -> u64 {
    let size = |area: &Area| match area {
        Area::Border => board.geometry().area(),
        Area::Numbered(numbers) => numbers.len(),
        Area::Block(columns, rows) => columns.len() * rows.len(),
    };
    areas(board, text).unwrap_or_default().iter().map(|it| size(it) as u64).sum()
}

pub(crate) fn parse(board: &Board, text: &str) -> Result<CellSet, String> {
    if extent(board, text) > MAX_CELLS_NAMED {
        return Err(TOO_MANY_CELLS.to_owned());
    }
    let mut set = board.no_cells();
    for area in areas(board, text)? {
        match area {
            Area::Border => bits::unite(&mut set, &board.border()),
            Area::Numbered(numbers) => set.extend(numbers.map(Cell)),
            Area::Block(columns, rows) => {
                rows.for_each(|row| set.extend(columns.clone().filter_map(|column| board.cell(column, row))));
            }
        }
    }
    Ok(set)
}

fn areas(board: &Board, text: &str) -> Result<Vec<Area>, String> {
    let (mut areas, columns, rows) = (Vec::new(), 0..board.geometry().columns, 0..board.geometry().rows);
    let through = |cell: String, what: &str| corner(board, &cell).map_err(|_| format!("the board has no such {what}"));
    for phrase in text.to_lowercase().split(',') {
        let words: Vec<&str> = phrase.split_whitespace().collect();
        match words[..] {
            ["all"] => {
                let extra = board.geometry().faces() as u32..board.geometry().area() as u32;
                areas.extend([Area::Block(columns.clone(), rows.clone()), Area::Numbered(extra)]);
            }
            _ if board.graph().is_some() => {
                words.iter().try_for_each(|word| points(board, word).map(|it| areas.push(it)))?
            }
            ["border"] => areas.push(Area::Border),
            [end @ ("first" | "last"), lines] => areas.push(edge(board, end, "1", lines)?),
            [end @ ("first" | "last"), count, lines] => areas.push(edge(board, end, count, lines)?),
            ["rank", rank] => {
                let (_, row) = through(format!("a{rank}"), "rank")?;
                areas.push(Area::Block(columns.clone(), row..row + 1));
            }
            ["file", file] => {
                let (column, _) = through(format!("{file}1"), "file")?;
                areas.push(Area::Block(column..column + 1, rows.clone()));
            }
            _ => words.iter().try_for_each(|word| rectangle(board, word).map(|it| areas.push(it)))?,
        }
    }
    Ok(areas)
}

fn edge(board: &Board, end: &str, count: &str, lines: &str) -> Result<Area, String> {
    let count: u32 = count.parse().map_err(|_| format!("`{count}` is not a number"))?;
    let (columns, rows) = (board.geometry().columns, board.geometry().rows);
    let part = |size: u32| if end == "first" { 0..count.min(size) } else { size.saturating_sub(count)..size };
    match lines {
        "rank" | "ranks" => Ok(Area::Block(0..columns, part(rows))),
        "file" | "files" => Ok(Area::Block(part(columns), 0..rows)),
        _ => Err(format!("expected `rank` or `file`, found `{lines}`")),
    }
}

/// One point, or all that are declared from one to another.
fn points(board: &Board, word: &str) -> Result<Area, String> {
    let point = |name: &str| board.parse(name).ok_or_else(|| format!("`{name}` is neither a point nor a region"));
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let (Cell(first), Cell(last)) = (point(first)?, point(last)?);
    Ok(Area::Numbered(first.min(last)..first.max(last) + 1))
}

fn rectangle(board: &Board, word: &str) -> Result<Area, String> {
    if let Some(Cell(part)) = board.parse(word).filter(|cell| cell.index() >= board.geometry().faces()) {
        return Ok(Area::Numbered(part..part + 1));
    }
    let (a, b) = word.split_once('-').unwrap_or((word, word));
    let (a, b) = (corner(board, a)?, corner(board, b)?);
    if a == b && board.cell(a.0, a.1).is_none() {
        return Err(format!("`{word}` is a hole in the board"));
    }
    Ok(Area::Block(a.0.min(b.0)..a.0.max(b.0) + 1, a.1.min(b.1)..a.1.max(b.1) + 1))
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
