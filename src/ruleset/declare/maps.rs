//! A board or a layer drawn as text, one character a cell.

use std::collections::HashMap;
use std::ops::Range;

use crate::board::{Board, Cell, CellSet, bits};
use crate::ruleset::keys::schema::{Map, Text};
use crate::ruleset::{Declarations, Diagnostic, Kind, Seat, Sources};

const EMPTY: char = '.';
const HOLE: char = '#';

/// One line of a map, without its spaces.
pub(super) struct Row {
    pub signs: Vec<char>,
    span: Range<usize>,
}

/// The lines that are not blank, the lowest first.
pub(super) fn rows(sources: &Sources, map: &Text) -> Result<Vec<Row>, Diagnostic> {
    let (written, mut read, mut rows) = (sources.text_at(map.span()), 0, Vec::new());
    for line in map.get_ref().lines().map(str::trim).filter(|line| !line.is_empty()) {
        // A line that is written with escapes is not in the file as it stands, and is then blamed on the whole map.
        let start = written[read..].find(line).map(|start| read + start);
        read = start.map_or(read, |start| start + line.len());
        let span = start.map_or(map.span(), |start| map.span().start + start..map.span().start + read);
        rows.push(Row { signs: line.chars().filter(|sign| !sign.is_whitespace()).collect(), span });
    }
    rows.reverse();
    if rows.is_empty() { Err(sources.error(map.span(), "this map has no rows")) } else { Ok(rows) }
}

/// The length that most of the rows have, so that the blame for a ragged map falls on the odd one.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    rows.iter().for_each(|row| *counts.entry(row.signs.len()).or_default() += 1);
    rows.iter().map(|row| row.signs.len()).max_by_key(|width| counts[width]).unwrap_or(0)
}

/// Calls `visit` with each cell and its sign. A row has a sign for each column, or for each cell that is there.
fn each_sign(
    sources: &Sources,
    board: &Board,
    map: &Text,
    mut visit: impl FnMut(Cell, char) -> Result<(), String>,
) -> Result<(), Diagnostic> {
    let (rows, geometry) = (rows(sources, map)?, board.geometry());
    if board.graph().is_some() {
        return Err(sources.error(map.span(), "a graph has no rows for a map").help("give each piece a `start`"));
    } else if rows.len() != geometry.rows as usize {
        let message = format!("this map has {} rows, but the board has {}", rows.len(), geometry.rows);
        return Err(sources.error(map.span(), message));
    }
    for (index, Row { signs, span }) in rows.iter().enumerate().rev() {
        let mut cells: Vec<Option<Cell>> =
            (0..geometry.columns).map(|column| board.cell(column, index as u32)).collect();
        if signs.len() != cells.len() {
            cells.retain(Option::is_some);
        }
        let error = |message: String| sources.error(span.clone(), message);
        if signs.len() != cells.len() {
            return Err(error(format!("this row of the map has {} cells, but needs {}", signs.len(), cells.len())));
        }
        for (place, (cell, &sign)) in cells.into_iter().zip(signs).enumerate() {
            match cell {
                Some(cell) => visit(cell, sign).map_err(error)?,
                None if sign == EMPTY || sign == HOLE => {}
                None => {
                    return Err(error(format!(
                        "cell {} of this row is a hole, so `{sign}` cannot be there",
                        place + 1
                    )));
                }
            }
        }
    }
    Ok(())
}

pub(super) fn holes(sources: &Sources, board: &Board, map: &Text) -> Result<CellSet, Diagnostic> {
    let mut holes = board.no_cells();
    each_sign(sources, board, map, |cell, sign| {
        holes.extend((sign == HOLE).then_some(cell));
        Ok(())
    })?;
    Ok(holes)
}

type Owned = (Kind, Option<Seat>);

/// What each sign stands for on a layer: the pieces' own letters, and those of the legend. The piece of a player whom
/// `seats` leaves out is `None`.
fn meanings(
    rules: &Declarations,
    layer: usize,
    legend: &Map<Text>,
) -> Result<HashMap<char, Option<Owned>>, Diagnostic> {
    let mut meanings = HashMap::new();
    for kind in rules.all_kinds().filter(|&kind| rules.kind(kind).layer == layer) {
        for owner in rules.owners_of(kind) {
            meanings.extend(rules.symbol(kind, owner).parse::<char>().ok().map(|sign| (sign, Some((kind, owner)))));
        }
    }
    for (sign, meaning) in legend {
        let is_free = |sign: &char| !sign.is_whitespace() && ![EMPTY, HOLE].contains(sign);
        let Some(sign) = sign.get_ref().parse().ok().filter(is_free) else {
            return Err(rules
                .sources
                .error(sign.span(), "each key of `legend` is one character, other than `.` and `#`"));
        };
        let text = meaning.get_ref().trim();
        let (player, name) = text.rsplit_once(' ').unwrap_or(("", text));
        let kind = rules.all_kinds().find(|&kind| rules.kind(kind).name.text == name);
        let owner = rules.parse_seat(player.trim());
        if kind.is_some()
            && rules.absent.iter().any(|absent| absent.text.to_lowercase() == player.trim().to_lowercase())
        {
            meanings.insert(sign, None);
            continue;
        }
        let Some(kind) =
            kind.filter(|&kind| if rules.kind(kind).neutral { player.is_empty() } else { owner.is_some() })
        else {
            let help = format!(
                "name a player and a piece, as in \"{} stone\", or a neutral piece alone",
                rules.players[0].name
            );
            return Err(rules
                .sources
                .error(meaning.span(), format!("`{text}` is not one of this game's pieces"))
                .help(help));
        };
        meanings.extend((rules.kind(kind).layer == layer).then_some((sign, Some((kind, owner)))));
    }
    Ok(meanings)
}

/// Adds a map's pieces to those that start on a layer.
pub(super) fn place(rules: &mut Declarations, layer: usize, map: &Text, legend: &Map<Text>) -> Result<(), Diagnostic> {
    let (meanings, board) = (meanings(rules, layer, legend)?, &rules.board);
    let (mut taken, mut found) = (board.no_cells(), indexmap::IndexMap::new());
    for (_, cells) in rules.kinds.iter().filter(|kind| kind.layer == layer).flat_map(|kind| &kind.start) {
        bits::unite(&mut taken, cells);
    }
    each_sign(&rules.sources, board, map, |cell, sign| match meanings.get(&sign) {
        None if sign == EMPTY => Ok(()),
        None if sign == HOLE => {
            Err(format!("{} is not a hole; only the map under [board] makes holes", board.name(cell)))
        }
        None => {
            let mut known: Vec<String> = meanings.keys().map(char::to_string).collect();
            known.sort();
            Err(format!(
                "`{sign}` on {} is not a piece of this layer, whose pieces are {}",
                board.name(cell),
                known.join(" ")
            ))
        }
        Some(None) => Ok(()),
        Some(_) if taken.contains(cell) => Err(format!("two pieces start on {}", board.name(cell))),
        Some(&Some(piece)) => {
            found.entry(piece).or_insert_with(|| board.no_cells()).extend([cell]);
            Ok(())
        }
    })?;
    for ((kind, owner), cells) in found {
        rules.kinds[kind.index()].start.push((owner, cells));
    }
    Ok(())
}
