//! A board with a figure for each cell, shown as a shade.

use emath::{Pos2, Rect, Vec2};

use super::color::mix;
use super::{Grid, Quad, Scene, Sprite, Zoom, coordinates};
use crate::board::{Board, Cell, Sort};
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
    let mut scene = Scene::empty(board, grid.clone());
    for pair in board.graph().iter().flat_map(|graph| &graph.lines).flat_map(|line| line.windows(2)) {
        let (from, to) = (grid.centre(pair[0]), grid.centre(pair[1]));
        let rect = Rect::from_center_size(from.lerp(to, 0.5), Vec2::new(from.distance(to), 1.0));
        scene.quads.push(Quad { sprite: Sprite::Block, rect, angle: (to - from).angle(), color: INK });
    }
    for Heat { cell, share, note } in heats {
        scene.notes.insert(scene.quads.len(), note);
        let shade = mix(COLD, color, share);
        let (outline, inset) = (grid.outline(cell), if board.mesh().is_some() { 0.15 } else { 0.03 });
        let (sprite, rect) = match board.sort(cell) {
            Sort::Edge => (Sprite::Block, outline.shrink2(Vec2::new(0.15, 0.03) * grid.cell)),
            Sort::Corner => (Sprite::Disc, outline.shrink(0.08 * grid.cell)),
            Sort::Face if board.graph().is_some() && (outline.aspect_ratio() - 1.0).abs() < 0.01 => {
                (Sprite::Disc, outline)
            }
            Sort::Face => (scene.cell_sprite(), outline.shrink(inset * grid.cell)),
        };
        scene.quads.push(Quad { sprite, rect, angle: grid.angle(cell), color: shade });
    }
    scene.coordinates = coordinates::labels(board, &grid, tile, INK);
    scene
}
