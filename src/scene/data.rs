//! A scene: one board as plain data, which a painter needs no rules to draw.

use std::collections::BTreeMap;

use emath::{Pos2, Rect};

use super::{Grid, Sprite};
use crate::board::{Board, Cell, CellSet};
use crate::ruleset::Color;

/// What is drawn for one board, from the bottom up. All lengths are in points.
#[derive(Clone, Debug)]
pub struct Scene {
    pub grid: Grid,
    /// The cells that are there.
    pub cells: CellSet,
    /// The colour round the cells, if they have a frame.
    pub frame: Option<Color>,
    /// What lies on the frame, under the cells.
    pub surround: Vec<Quad>,
    /// In place of quads, where cells are tiny.
    pub raster: Option<Raster>,
    pub quads: Vec<Quad>,
    /// The size that sprites must be sharp at, which is that of a cell unless a piece is prominent.
    pub largest_sprite: f32,
    pub labels: Vec<Label>,
    /// What lies beside the board, or is carried over it. It is not cut off at the cells' edge.
    pub outer: Vec<Quad>,
    pub outer_labels: Vec<Label>,
    /// These lie on the frame, and so are not cut off at the cells' edge.
    pub coordinates: Vec<Label>,
    /// Above the frame.
    pub title: Option<Label>,
    /// What to say when the pointer is on a quad, by its index.
    pub notes: BTreeMap<usize, String>,
    /// The pieces once more, for a painter that has only letters.
    pub symbols: Vec<Symbol>,
}

impl Scene {
    pub(super) fn empty(board: &Board, grid: Grid) -> Self {
        Self {
            largest_sprite: grid.cell,
            grid,
            outer: Vec::new(),
            outer_labels: Vec::new(),
            cells: board.cells().clone(),
            frame: None,
            surround: Vec::new(),
            raster: None,
            quads: Vec::new(),
            labels: Vec::new(),
            coordinates: Vec::new(),
            title: None,
            notes: BTreeMap::new(),
            symbols: Vec::new(),
        }
    }

    /// The cell that a click on this point means.
    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        self.grid.cell_among(&self.cells, point)
    }

    pub fn add(&mut self, sprite: Sprite, rect: Rect, color: Color) {
        self.quads.push(Quad { sprite, rect, angle: 0.0, color });
    }

    pub(super) fn cell_sprite(&self) -> Sprite {
        if self.grid.is_hex() { Sprite::Hex } else { Sprite::Block }
    }
}

/// The uppermost piece on a cell, as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub cell: Cell,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub sprite: Sprite,
    /// Before it is turned about its middle.
    pub rect: Rect,
    /// Clockwise, in radians.
    pub angle: f32,
    pub color: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub centre: Pos2,
    pub size: f32,
    pub color: Color,
    /// The colour of a tag to set it on.
    pub tag: Option<Color>,
}

/// A board of tiny cells, one pixel each, with rank 1 first.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    pub columns: u32,
    pub rows: u32,
    pub pixels: Vec<u8>,
    pub parts: Vec<RasterPart>,
}

/// Some of a raster's pixels, and where they go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RasterPart {
    pub pixels: Rect,
    pub place: Rect,
}
