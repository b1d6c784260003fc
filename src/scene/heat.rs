//! A board with a figure for each cell, shown as a shade.

use emath::{Pos2, Rect, Vec2};

use super::color::mix;
use super::{Grid, Scene, Zoom, coordinates};
use crate::board::{Board, Cell};
use crate::ruleset::Color;

const SIDE: f32 = 280.0;
/// What a cell with no heat looks like, and the coordinates, on a white page.
const COLD: Color = Color([0xe9, 0xec, 0xf1, 255]);
const INK: Color = Color([0x59, 0x62, 0x73, 255]);

pub struct Heat {
    pub cell: Cell,
    /// From 0 to 1.
    pub share: f32,
    pub note: String,
}

/// Each cell of `board` stands for `tile` files and ranks of the game's own.
pub fn heat_map(board: &Board, tile: u32, color: Color, heats: Vec<Heat>) -> Scene {
    let grid = Grid::new(board, Rect::from_min_size(Pos2::ZERO, Vec2::splat(SIDE)), Zoom::default());
    let mut scene = Scene::empty(board, grid);
    for Heat { cell, share, note } in heats {
        scene.notes.insert(scene.quads.len(), note);
        let shade = mix(COLD, color, share);
        scene.add(scene.cell_sprite(), grid.outline(cell).shrink(0.03 * grid.cell), shade);
    }
    scene.coordinates = coordinates::labels(board, &grid, tile, INK);
    scene
}
