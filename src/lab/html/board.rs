//! A heat map in the shape of the game's own board.

use minijinja::{Value, context};

use crate::board::{Board, Geometry, Shape, file_name};
use crate::lab::report::HeatMap;
use crate::ruleset::Color;
use crate::scene::{Heat, heat_map, svg};

pub(super) fn picture(shape: Shape, map: &HeatMap, color: Color) -> Value {
    let (rows, columns) = (map.rows.len() as u32, map.rows.first().map_or(0, Vec::len) as u32);
    let value = |column: u32, row: u32| map.rows[(rows - 1 - row) as usize][column as usize];
    let geometry = Geometry { shape, columns, rows, wrap: false };
    let tiles = Board::new(geometry, geometry.select(|column, row| value(column, row).is_some()));
    let heats = tiles.cells().cells().map(|cell| {
        let (column, row) = geometry.coordinates(cell);
        let mean = value(column, row).unwrap_or_default();
        let note = format!("{}{}: {mean:.2}", file_name(column * map.tile), row * map.tile + 1);
        Heat { cell, share: (mean / map.most.max(1e-12)) as f32, note }
    });
    let figure = svg::figure(&map.title, &heat_map(&tiles, map.tile, color, heats.collect()));
    context! { title => map.title.clone(), most => map.most, figure => Value::from_safe_string(figure) }
}
