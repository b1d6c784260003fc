//! The letters of the files and the numbers of the ranks.

use emath::{Pos2, Vec2, pos2};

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
    let places = if go_by_the_cells(grid) { by_the_cells(board, grid) } else { on_the_frame(board, grid) };
    let label = |place: Place| {
        let (text, centre) = match place {
            Place::File(column, centre) => (file_name(column * tile), centre),
            Place::Rank(row, centre) => ((row * tile + 1).to_string(), centre),
        };
        Label { text, centre, size, color, tag: None }
    };
    places.into_iter().map(label).collect()
}

pub(super) fn go_by_the_cells(grid: &Grid) -> bool {
    grid.is_hex() && grid.cell >= 20.0 && !grid.can_zoom()
}

/// In a notch of the board, two lines may begin at one place. The later name then goes beyond the other end of its line.
fn by_the_cells(board: &Board, grid: &Grid) -> Vec<Place> {
    /// The least distance between two names.
    const APART: f32 = 19.0;
    let (columns, rows) = (board.geometry().columns, board.geometry().rows);
    let beyond = |end: Pos2, inner: Pos2, gap: f32| end + (end - inner).normalized() * (0.5 * grid.cell + gap);
    let (mut places, mut taken) = (Vec::new(), Vec::<Pos2>::new());
    let mut claim = |spots: [Pos2; 2]| {
        let is_free =
            |spot: &Pos2| grid.cell_at(board, *spot).is_none() && taken.iter().all(|it| it.distance(*spot) >= APART);
        let free = spots.into_iter().find(is_free)?;
        taken.push(free);
        Some(free)
    };
    for row in 0..rows {
        let present: Vec<f32> = (0..columns).filter(|&it| board.cell(it, row).is_some()).map(|it| it as f32).collect();
        let (Some(&first), Some(&last)) = (present.first(), present.last()) else { continue };
        let spot = |end: f32, inwards: f32| beyond(grid.at(end, row), grid.at(end + inwards, row), 16.0);
        places.extend(claim([spot(first, 1.0), spot(last, -1.0)]).map(|spot| Place::Rank(row, spot)));
    }
    for column in 0..columns {
        let present: Vec<u32> = (0..rows).filter(|&row| board.cell(column, row).is_some()).collect();
        let (Some(&first), Some(&last)) = (present.first(), present.last()) else { continue };
        // Two ranks on, so that a file that zigzags counts as upright.
        let upwards = grid.at(column as f32, first + 2) - grid.at(column as f32, first);
        let spot = |row: u32, inwards: Vec2| {
            let end = grid.at(column as f32, row);
            beyond(end, end + inwards, 13.0 + 0.06 * grid.cell)
        };
        places.extend(claim([spot(first, upwards), spot(last, -upwards)]).map(|spot| Place::File(column, spot)));
    }
    places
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
        let step = every(if board.geometry().columns > 26 { 28.0 } else { 13.0 });
        for column in columns.clone().filter(|column| column % step == 0) {
            let x = grid.at(column as f32, *row).x;
            if window.x_range().contains(x) {
                places.push(Place::File(column, pos2(x, window.bottom() + FRAME / 2.0)));
            }
        }
    }
    places
}
