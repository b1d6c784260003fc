//! The `[board]` table.

use std::ops::Range;

use super::{maps, points, regions};
use crate::board::{Board, CellSet, Geometry, MAX_MESHED_FACES, MAX_SIDE, Shape, Sort, bits};
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::keys::schema::{BoardKeys, Number, ShapeKey};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::{Diagnostic, Sources};

pub(crate) fn board(lineage: &Lineage, table: &Spanned<BoardKeys>) -> Result<Board, Diagnostic> {
    let (sources, keys) = (&lineage.sources, table.get_ref());
    check_keys_suit_shape(lineage, keys)?;
    if keys.shape == ShapeKey::Graph {
        return points::board(sources, table);
    }
    let geometry = geometry(sources, table)?;
    let mut cells = outline(geometry, keys.shape);
    if let Some(holes) = &keys.holes {
        let found = regions::parse(&Board::new(geometry, cells.clone()), holes.get_ref());
        bits::subtract(&mut cells, &found.map_err(|it| regions::error(sources, holes.span(), it))?);
    }
    if let Some(map) = &keys.map {
        let holes = maps::holes(sources, &Board::new(geometry, cells.clone()), map)?;
        bits::subtract(&mut cells, &holes);
    }
    if let Some(cause) = keys.holes.as_ref().or(keys.map.as_ref()).filter(|_| bits::is_empty(&cells)) {
        return Err(sources.error(cause.span(), "these holes leave no cell"));
    }
    with_parts(sources, Board::new(geometry, cells), keys)
}

fn span_of<T>(key: &Option<Spanned<T>>) -> Option<Range<usize>> {
    key.as_ref().map(|key| key.span())
}

fn span_if_set(flag: &Option<Spanned<bool>>) -> Option<Range<usize>> {
    flag.as_ref().filter(|flag| *flag.get_ref()).map(|flag| flag.span())
}

fn check_keys_suit_shape(lineage: &Lineage, keys: &BoardKeys) -> Result<(), Diagnostic> {
    let (rectangle, side) = (vec![span_of(&keys.columns), span_of(&keys.rows)], vec![span_of(&keys.side)]);
    let graph = vec![
        keys.points.keys().last().map(|name| name.span()),
        keys.lines.first().map(|line| line.span()),
        span_of(&keys.canvas),
        span_of(&keys.piece_size),
    ];
    let grid =
        vec![span_of(&keys.holes), span_if_set(&keys.wrap), span_if_set(&keys.edges), span_if_set(&keys.corners)];
    let sizes = "a hexagon or a star takes `side`, and every other grid takes `columns` and `rows`";
    let (only_graph, only_grid) =
        ("this is only for `shape = \"graph\"`", "a graph has `points` and `lines` in place of this");
    let (used, unused) = match keys.shape {
        ShapeKey::Graph => (graph, [([rectangle, side].concat(), only_grid), (grid, only_grid)]),
        ShapeKey::Hexagon | ShapeKey::Star => (side, [(rectangle, sizes), (graph, only_graph)]),
        _ => (rectangle, [(side, sizes), (graph, only_graph)]),
    };
    // A variant that gives a new shape its sizes leaves its parent's behind.
    let generation = |span: &Range<usize>| lineage.writer_of(span.clone().into());
    let sized_in = used.iter().flatten().map(generation).max();
    for (spans, message) in unused {
        if let Some(span) = spans.into_iter().flatten().find(|span| sized_in.is_none_or(|it| generation(span) >= it)) {
            return Err(lineage.sources.error(span, message));
        }
    }
    Ok(())
}

fn geometry(sources: &Sources, table: &Spanned<BoardKeys>) -> Result<Geometry, Diagnostic> {
    let keys = table.get_ref();
    let size = |key: &str, value: Option<&Number>, most: u32| {
        let value = value.ok_or_else(|| sources.error(table.span(), format!("this board needs `{key}`")))?;
        let size = u32::try_from(*value.get_ref()).ok().filter(|it| (1..=most).contains(it));
        let range = || format!("`{key}` must be from 1 to {most}, not {}", value.get_ref());
        size.ok_or_else(|| sources.error(value.span(), range()))
    };
    let (columns, rows) = match keys.shape {
        ShapeKey::Hexagon => [2 * size("side", keys.side.as_ref(), MAX_SIDE / 2)? - 1; 2].into(),
        ShapeKey::Star => [4 * size("side", keys.side.as_ref(), MAX_SIDE / 4 - 1)? + 1; 2].into(),
        _ => {
            let mut mapped = [None, None];
            if let Some(map) = &keys.map {
                let rows = maps::rows(sources, map)?;
                mapped = [maps::usual_width(&rows), rows.len()].map(|size| Some(Spanned::new(map.span(), size as i64)));
            }
            let columns = size("columns", keys.columns.as_ref().or(mapped[0].as_ref()), MAX_SIDE)?;
            (columns, size("rows", keys.rows.as_ref().or(mapped[1].as_ref()), MAX_SIDE)?)
        }
    };
    let shape = match keys.shape {
        ShapeKey::Square => Shape::Square,
        ShapeKey::HexRectangle => Shape::HexRectangle,
        _ => Shape::HexRhombus,
    };
    let wrap = span_if_set(&keys.wrap);
    let refusal = match keys.shape {
        ShapeKey::Hexagon => Some("a hexagon cannot wrap"),
        ShapeKey::Star => Some("a star cannot wrap"),
        ShapeKey::HexRectangle if rows % 2 == 1 => Some("a hex rectangle can wrap only with an even number of rows"),
        _ => None,
    };
    match wrap.clone().zip(refusal) {
        Some((span, message)) => Err(sources.error(span, message)),
        None => Ok(Geometry { shape, columns, rows, wrap: wrap.is_some(), extra: 0 }),
    }
}

/// The cells that a shape keeps of its rhombus or rectangle.
fn outline(geometry: Geometry, shape: ShapeKey) -> CellSet {
    let middle = i64::from(geometry.columns / 2);
    geometry.select(|column, row| {
        // From the middle, a hex has three coordinates that add up to 0.
        let (across, up) = (i64::from(column) - middle, i64::from(row) - middle);
        let axes = [across, up, -across - up];
        match shape {
            ShapeKey::Hexagon => axes.iter().all(|length| length.abs() <= middle),
            // Two triangles, one of them upside down.
            ShapeKey::Star => [1, -1].iter().any(|way| axes.iter().all(|length| way * length <= middle / 2)),
            _ => true,
        }
    })
}

fn with_parts(sources: &Sources, board: Board, keys: &BoardKeys) -> Result<Board, Diagnostic> {
    let wanted = [(Sort::Edge, span_if_set(&keys.edges)), (Sort::Corner, span_if_set(&keys.corners))];
    let Some(span) = wanted.iter().find_map(|(_, span)| span.clone()) else { return Ok(board) };
    if board.geometry().wrap {
        return Err(sources.error(span, "on a board that wraps, edges and corners cannot be cells"));
    } else if board.geometry().faces() > MAX_MESHED_FACES {
        let message =
            format!("edges and corners can be cells only on a grid of up to {MAX_MESHED_FACES} squares or hexes");
        return Err(sources.error(span, message));
    }
    let sorts: Vec<Sort> = wanted.into_iter().filter_map(|(sort, span)| span.map(|_| sort)).collect();
    Ok(board.with_parts(&sorts))
}
