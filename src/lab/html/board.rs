//! A heat map in the shape of the game's own board.

use minijinja::{Value, context};

use crate::board::{Board, Cell, Geometry, file_name};
use crate::lab::report::HeatMap;
use crate::ruleset::Color;
use crate::scene::{Heat, Scene, heat_map, svg};

pub(super) fn picture(board: &Board, map: &HeatMap, color: Color) -> Value {
    let scene = if board.is_grid() { of_tiles(board, map, color) } else { of_places(board, map, color) };
    context! { title => map.title.clone(), most => map.most, figure => Value::from_safe_string(svg::figure(&map.title, &scene)) }
}

fn heat(map: &HeatMap, cell: Cell, name: &str, mean: Option<f64>) -> Heat {
    let mean = mean.unwrap_or_default();
    Heat { cell, share: (mean / map.most.max(1e-12)) as f32, note: format!("{name}: {mean:.2}") }
}

fn of_places(board: &Board, map: &HeatMap, color: Color) -> Scene {
    let means = board.cells().cells().zip(&map.cells).zip(map.rows.iter().flatten());
    heat_map(board, 1, color, means.map(|((cell, name), &mean)| heat(map, cell, name, mean)).collect())
}

fn of_tiles(board: &Board, map: &HeatMap, color: Color) -> Scene {
    let (rows, columns) = (map.rows.len() as u32, map.rows.first().map_or(0, Vec::len) as u32);
    let value = |column: u32, row: u32| map.rows[(rows - 1 - row) as usize][column as usize];
    let geometry = Geometry { columns, rows, wrap: false, ..*board.geometry() };
    let tiles = Board::new(geometry, geometry.select(|column, row| value(column, row).is_some()));
    let heats = tiles.cells().cells().map(|cell| {
        let (column, row) = geometry.coordinates(cell);
        heat(map, cell, &format!("{}{}", file_name(column * map.tile), row * map.tile + 1), value(column, row))
    });
    heat_map(&tiles, map.tile, color, heats.collect())
}
