//! A heat map in the shape of the game's own board, in units of one cell.

use minijinja::{Value, context};

use crate::board::{Shape, file_name};
use crate::lab::report::HeatMap;

const HEX_PITCH: f64 = 0.866;
/// The most labels along a side.
const LABELS: usize = 13;

pub(super) fn picture(shape: Shape, map: &HeatMap) -> Value {
    let (rows, columns) = (map.rows.len(), map.rows.first().map_or(0, Vec::len));
    let centre = |column: usize, rank: usize| {
        let halves = match shape {
            Shape::Square => 0,
            Shape::HexRectangle => 1 - rank % 2,
            Shape::HexRhombus => rank,
        };
        let pitch = if shape == Shape::Square { 1.0 } else { HEX_PITCH };
        (column as f64 + halves as f64 / 2.0 + 0.5, (rows - 1 - rank) as f64 * pitch + 0.6)
    };
    let (file, rank) =
        (|column: usize| file_name(column as u32 * map.tile), |rank: usize| (rank as u32 * map.tile + 1).to_string());
    let mut cells = Vec::new();
    for (row, values) in map.rows.iter().rev().enumerate() {
        cells.extend(values.iter().enumerate().filter_map(|(column, value)| {
            let ((x, y), value) = (centre(column, row), (*value)?);
            Some(context! { x, y, value, share => value / map.most.max(1e-12), name => file(column) + rank(row).as_str() })
        }));
    }
    let width = centre(columns, 0).0.max(centre(columns, rows - 1).0) - 0.5;
    let (height, step) = (centre(0, 0).1 + 0.6, rows.max(columns).div_ceil(LABELS));
    let size = width.max(height) / 24.0;
    let files = (0..columns)
        .step_by(step)
        .map(|it| context! { x => centre(it, 0).0, y => height + 0.6 * size, text => file(it) });
    let ranks = (0..rows).step_by(step).map(|it| {
        let (x, y) = centre(0, it);
        context! { x => if shape == Shape::HexRhombus { x - 0.5 } else { 0.0 } - size, y, text => rank(it) }
    });
    context! {
        title => map.title.clone(), seat => map.seat, most => map.most, hex => shape != Shape::Square,
        width, height, size, cells, labels => files.chain(ranks).collect::<Vec<_>>(),
    }
}
