//! Where a cell is drawn. Every painter and every hit test gets it from here.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use crate::board::{Board, Geometry, Shape};

/// A hex's height, and the distance between rows of hexes, for a width of 1.
const HEX_HEIGHT: f32 = 1.154_700_5;
pub(super) const HEX_PITCH: f32 = 0.866_025_4;

/// A board's geometry in cell widths, with y growing downwards.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub geometry: Geometry,
    pub bounds: Rect,
}

impl Placement {
    pub fn new(board: &Board) -> Self {
        let mut placement = Self { geometry: *board.geometry(), bounds: Rect::NOTHING };
        for row in 0..placement.geometry.rows {
            let mut columns = (0..placement.geometry.columns).filter(|&column| board.cell(column, row).is_some());
            for column in [columns.next(), columns.next_back()].into_iter().flatten() {
                placement.bounds = placement
                    .bounds
                    .union(Rect::from_center_size(placement.centre(column as f32, row), placement.cell_size()));
            }
        }
        placement
    }

    pub fn is_hex(&self) -> bool {
        self.geometry.shape != Shape::Square
    }

    pub fn cell_size(&self) -> Vec2 {
        vec2(1.0, if self.is_hex() { HEX_HEIGHT } else { 1.0 })
    }

    pub fn pitch(&self) -> f32 {
        if self.is_hex() { HEX_PITCH } else { 1.0 }
    }

    /// How many half cells a row is set off to the right.
    pub fn indent(&self, row: u32) -> u32 {
        match self.geometry.shape {
            Shape::Square => 0,
            Shape::HexRectangle => 1 - row % 2,
            Shape::HexRhombus => row,
        }
    }

    pub fn centre(&self, column: f32, row: u32) -> Pos2 {
        pos2(column + self.indent(row) as f32 / 2.0, -(row as f32) * self.pitch())
    }
}
