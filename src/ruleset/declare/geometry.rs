//! The `[board]` table.

use super::regions;
use crate::board::{Board, Geometry, MAX_SIDE, Shape, bits};
use crate::ruleset::Diagnostic;
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::{BoardKeys, Number, ShapeKey};
use crate::ruleset::keys::spanned::Spanned;

pub(crate) fn board(lineage: &Lineage, table: &Spanned<BoardKeys>) -> Result<Board, Diagnostic> {
    let (sources, keys) = (&lineage.sources, table.get_ref());
    let size = |key: &str, value: &Option<Number>, most: u32| {
        let missing = || sources.error(table.span(), format!("this board needs `{key}`"));
        let value = value.as_ref().ok_or_else(missing)?;
        let size = u32::try_from(*value.get_ref()).ok().filter(|it| (1..=most).contains(it));
        let range = || format!("`{key}` must be from 1 to {most}, not {}", value.get_ref());
        size.ok_or_else(|| sources.error(value.span(), range()))
    };
    let hexagon = keys.shape == ShapeKey::Hexagon;
    let (rectangle, side) = (vec![&keys.columns, &keys.rows], vec![&keys.side]);
    let (used, unused) = if hexagon { (side, rectangle) } else { (rectangle, side) };
    // A variant that gives a new shape its sizes leaves its parent's behind.
    let generation = |size: &Number| lineage.writer_of(size.span().into());
    let sized_in = used.into_iter().flatten().map(generation).max();
    if let Some(unused) = unused.into_iter().flatten().find(|size| sized_in.is_none_or(|it| generation(size) >= it)) {
        let message = "a hexagon takes `side`, and every other shape takes `columns` and `rows`";
        return Err(sources.error(unused.span(), message));
    }
    let (columns, rows) = if hexagon {
        let across = 2 * size("side", &keys.side, MAX_SIDE / 2)? - 1;
        (across, across)
    } else {
        (size("columns", &keys.columns, MAX_SIDE)?, size("rows", &keys.rows, MAX_SIDE)?)
    };
    let shape = match keys.shape {
        ShapeKey::Square => Shape::Square,
        ShapeKey::HexRectangle => Shape::HexRectangle,
        ShapeKey::HexRhombus | ShapeKey::Hexagon => Shape::HexRhombus,
    };
    let wrap = keys.wrap.as_ref().filter(|it| *it.get_ref());
    if let Some(wrap) = wrap {
        if hexagon {
            return Err(sources.error(wrap.span(), "a hexagon cannot wrap"));
        }
        if shape == Shape::HexRectangle && rows % 2 == 1 {
            let message = "a hex rectangle can wrap only with an even number of rows";
            return Err(sources.error(wrap.span(), message));
        }
    }
    let geometry = Geometry { shape, columns, rows, wrap: wrap.is_some() };
    // A hexagon is a rhombus without its two sharp corners.
    let middle = columns / 2..=3 * (columns / 2);
    let mut cells = geometry.select(|column, row| !hexagon || middle.contains(&(column + row)));
    if let Some(holes) = &keys.holes {
        let whole = Board::new(geometry, cells.clone());
        let found = regions::parse(&whole, holes.get_ref());
        bits::subtract(&mut cells, &found.map_err(|it| regions::error(sources, holes.span(), it))?);
        if bits::is_empty(&cells) {
            return Err(sources.error(holes.span(), "these holes leave no cell"));
        }
    }
    Ok(Board::new(geometry, cells))
}
