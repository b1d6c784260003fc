//! The letters of the files and the numbers of the ranks.

use emath::{Pos2, pos2};

use super::{FRAME, Grid, Label};
use crate::board::{Board, file_name};
use crate::ruleset::Color;

/// A file or a rank, counted from 0, and where its name goes.
enum Place {
    File(u32, Pos2),
    Rank(u32, Pos2),
}

/// As many as fit: along the frame, or for a small hex board beside the first cell of each line.
/// Each cell of `board` stands for `tile` files and ranks.
pub(super) fn labels(board: &Board, grid: &Grid, tile: u32, color: Color) -> Vec<Label> {
    let size = if board.geometry().rows * tile < 100 && grid.cell > 8.0 { 12.0 } else { 9.0 };
    let is_small_hex = grid.is_hex() && grid.cell >= 20.0 && !grid.can_zoom();
    let places = if is_small_hex { by_the_cells(board, grid) } else { on_the_frame(board, grid) };
    let label = |place: Place| {
        let (text, centre) = match place {
            Place::File(column, centre) => (file_name(column * tile), centre),
            Place::Rank(row, centre) => ((row * tile + 1).to_string(), centre),
        };
        Label { text, centre, size, color, tag: None }
    };
    places.into_iter().map(label).collect()
}

fn by_the_cells(board: &Board, grid: &Grid) -> Vec<Place> {
    let (columns, rows) = (board.geometry().columns, board.geometry().rows);
    let beyond = |first: Pos2, second: Pos2, gap: f32| first + (first - second).normalized() * (0.5 * grid.cell + gap);
    let ranks = (0..rows).filter_map(|row| {
        let column = (0..columns).find(|&column| board.cell(column, row).is_some())? as f32;
        Some(Place::Rank(row, beyond(grid.at(column, row), grid.at(column + 1.0, row), 11.0)))
    });
    let files = (0..columns).filter_map(|column| {
        let row = (0..rows).find(|&row| board.cell(column, row).is_some())?;
        // Two ranks on, so that a file that zigzags counts as upright.
        let (first, later) = (grid.at(column as f32, row), grid.at(column as f32, row + 2));
        Some(Place::File(column, beyond(first, later, 10.0 + 0.06 * grid.cell)))
    });
    ranks.chain(files).collect()
}

fn on_the_frame(board: &Board, grid: &Grid) -> Vec<Place> {
    let window = grid.window;
    let every =
        |room: f32| [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&step| step as f32 * grid.cell >= room).unwrap_or(200);
    let height_of = |row: u32| grid.at(0.0, row).y;
    let rows: Vec<_> = grid.rows_in(window).filter(|(row, _)| window.y_range().contains(height_of(*row))).collect();
    let mut places = Vec::new();
    for &(row, _) in rows.iter().filter(|(row, _)| (row + 1) % every(16.0) == 0) {
        places.push(Place::Rank(row, pos2(window.left() - FRAME / 2.0, height_of(row))));
    }
    let lowest = if grid.is_flipped() { rows.last() } else { rows.first() };
    if let Some((row, columns)) = lowest {
        let step = every(if board.geometry().columns > 26 { 24.0 } else { 13.0 });
        for column in columns.clone().filter(|column| column % step == 0) {
            let x = grid.at(column as f32, *row).x;
            if window.x_range().contains(x) {
                places.push(Place::File(column, pos2(x, window.bottom() + FRAME / 2.0)));
            }
        }
    }
    places
}
