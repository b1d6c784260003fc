//! The cell that the keyboard is on.

use emath::Vec2;

use super::Grid;
use crate::board::{Board, Cell};

/// The cell that an arrow key leads to, as the board lies on the screen. It leaps over holes.
pub fn step(board: &Board, grid: &Grid, from: Cell, towards: Vec2) -> Cell {
    if !board.is_grid() {
        return nearest_towards(board, grid, from, towards).unwrap_or(from);
    }
    let (geometry, sign) = (board.geometry(), if grid.is_flipped() { -1.0 } else { 1.0 });
    let (column, row) = geometry.coordinates(from);
    let (across, up) = ((sign * towards.x) as i32, (-sign * towards.y) as i32);
    let ahead = |steps: i32| Some((column.checked_add_signed(across * steps)?, row.checked_add_signed(up * steps)?));
    let mut line = (1..).map_while(ahead).take_while(|it| it.0 < geometry.columns && it.1 < geometry.rows);
    let in_line = line.clone().find_map(|(column, row)| board.cell(column, row));
    // Where the board narrows, the nearest cell of the next rank will do.
    let nearest = |(_, row): (u32, u32)| {
        (0..geometry.columns)
            .filter_map(|it| board.cell(it, row))
            .min_by_key(|&it| geometry.coordinates(it).0.abs_diff(column))
    };
    in_line.or_else(|| line.next().filter(|_| up != 0).and_then(nearest)).unwrap_or(from)
}

/// Of the cells that lie more or less that way, the nearest. One that is off to the side counts as further.
fn nearest_towards(board: &Board, grid: &Grid, from: Cell, towards: Vec2) -> Option<Cell> {
    let cost = |cell: Cell| {
        let offset = (grid.centre(cell) - grid.centre(from)) / grid.cell;
        let (ahead, aside) = (offset.dot(towards), offset.dot(towards.rot90()).abs());
        (ahead > 0.1).then_some((cell, ahead + 3.0 * aside))
    };
    board.cells().cells().filter_map(cost).min_by(|one, other| one.1.total_cmp(&other.1)).map(|(cell, _)| cell)
}

/// Where it first appears: on the cell nearest the middle of the screen's board, of `wanted` if there are any.
pub fn start(board: &Board, grid: &Grid, wanted: impl Iterator<Item = Cell>) -> Option<Cell> {
    let distance = |cell: &Cell| grid.centre(*cell).distance(grid.window.center()).round() as u32;
    wanted.min_by_key(distance).or_else(|| board.cells().cells().min_by_key(distance))
}
