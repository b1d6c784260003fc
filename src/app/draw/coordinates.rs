//! The letters of the files and the numbers of the ranks.

use egui::{Pos2, pos2};

use super::layout::FRAME;
use super::scene::{Label, Scene};
use crate::board::file_name;

impl Scene<'_> {
    /// As many as fit: along the frame, or for a small hex board beside the first cell of each line.
    pub fn coordinates(&self) -> Vec<Label> {
        let size = if self.model.board().geometry().rows < 100 && self.grid.cell > 8.0 { 12.0 } else { 9.0 };
        let places = if self.grid.is_hex() && self.grid.cell >= 20.0 && !self.grid.can_zoom() {
            self.by_the_cells()
        } else {
            self.on_the_frame()
        };
        places
            .into_iter()
            .map(|(text, centre)| Label { text, centre, size, color: self.theme.coordinate, tag: None })
            .collect()
    }

    fn by_the_cells(&self) -> Vec<(String, Pos2)> {
        let (grid, board) = (&self.grid, self.model.board());
        let (columns, rows) = (board.geometry().columns, board.geometry().rows);
        let beyond =
            |first: Pos2, second: Pos2, gap: f32| first + (first - second).normalized() * (0.5 * grid.cell + gap);
        let ranks = (0..rows).filter_map(|row| {
            let column = (0..columns).find(|&it| board.cell(it, row).is_some())? as f32;
            Some(((row + 1).to_string(), beyond(grid.at(column, row), grid.at(column + 1.0, row), 11.0)))
        });
        let files = (0..columns).filter_map(|column| {
            let row = (0..rows).find(|&it| board.cell(column, it).is_some())?;
            // Two ranks on, so that a file that zigzags counts as upright.
            Some((
                file_name(column),
                beyond(grid.at(column as f32, row), grid.at(column as f32, row + 2), 10.0 + 0.06 * grid.cell),
            ))
        });
        ranks.chain(files).collect()
    }

    fn on_the_frame(&self) -> Vec<(String, Pos2)> {
        let (grid, window) = (&self.grid, self.grid.window);
        let every =
            |room: f32| [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&it| it as f32 * grid.cell >= room).unwrap_or(200);
        let rows: Vec<_> = grid.rows_in(window).filter(|it| window.y_range().contains(grid.at(0.0, it.0).y)).collect();
        let ranks = rows.iter().filter(|it| (it.0 + 1) % every(16.0) == 0);
        let mut places: Vec<_> =
            ranks.map(|it| ((it.0 + 1).to_string(), pos2(window.left() - FRAME / 2.0, grid.at(0.0, it.0).y))).collect();
        if let Some((row, columns)) = if grid.is_flipped() { rows.last() } else { rows.first() } {
            let room = if self.model.board().geometry().columns > 26 { 24.0 } else { 13.0 };
            let files = columns
                .clone()
                .filter(|column| column % every(room) == 0)
                .map(|column| (column, grid.at(column as f32, *row).x));
            let inside = files.filter(|it| window.x_range().contains(it.1));
            places.extend(inside.map(|(column, x)| (file_name(column), pos2(x, window.bottom() + FRAME / 2.0))));
        }
        places
    }
}
