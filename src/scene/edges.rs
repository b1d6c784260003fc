//! Coloured edges, which show whose side of the board is whose.

use emath::{Rect, Vec2, vec2};

use super::color::with_alpha;
use super::grid::SMALL_BOARD;
use super::{Grid, Quad, Sprite, Theme};
use crate::board::{Board, Cell, CellSet, Direction};
use crate::ruleset::{Ruleset, Seat};

/// Each side of a cell, with the way that it faces on the screen, in degrees clockwise from the right.
const SQUARE: &[(Direction, f32)] =
    &[(Direction::E, 0.0), (Direction::S, 90.0), (Direction::W, 180.0), (Direction::N, 270.0)];
const HEX: &[(Direction, f32)] = &[
    (Direction::E, 0.0),
    (Direction::SE, 60.0),
    (Direction::SW, 120.0),
    (Direction::W, 180.0),
    (Direction::NW, 240.0),
    (Direction::NE, 300.0),
];
/// How far an edge reaches out from the cells, at the most.
const WIDEST: f32 = 6.0;

/// Whether a side of a cell is on a region's stretch of the edge. At a corner, only the side that the region runs along is.
fn is_edge(board: &Board, region: &CellSet, sides: &[(Direction, f32)], cell: Cell, side: Direction) -> bool {
    let is_outer = |cell: Cell| board.step(cell, side).is_none();
    let neighbours = sides.iter().filter_map(|&(direction, _)| board.step(cell, direction));
    let fellows: Vec<Cell> = neighbours.filter(|&other| region.contains(other)).collect();
    is_outer(cell) && (fellows.is_empty() || fellows.into_iter().any(is_outer))
}

/// They go under the cells, which hide their inner halves.
pub(super) fn strips(rules: &Ruleset, theme: &Theme, grid: &Grid) -> Vec<Quad> {
    let is_whole =
        rules.board.graph().is_none() && !grid.is_zoomed() && rules.board.geometry().area() <= 16 * SMALL_BOARD;
    let Some(region) = rules.look.rim.filter(|_| is_whole).map(|index| &rules.regions[index]) else {
        return Vec::new();
    };
    let (sides, length) = if grid.is_hex() { (HEX, grid.cell / 3.0_f32.sqrt()) } else { (SQUARE, grid.cell) };
    let (width, mut quads) = (2.0 * (0.14 * grid.cell).min(WIDEST), Vec::new());
    for (index, cells) in region.cells.iter().enumerate() {
        let own = if region.per_player { theme.seat_color(rules, Seat::from_index(index)) } else { theme.accent };
        let color = with_alpha(own, 255);
        for cell in cells.cells() {
            for &(_, degrees) in sides.iter().filter(|&&(side, _)| is_edge(&rules.board, cells, sides, cell, side)) {
                let angle = (degrees + if grid.is_flipped() { 180.0 } else { 0.0 }).to_radians();
                let middle = grid.centre(cell) + Vec2::angled(angle) * grid.cell / 2.0;
                let rect = Rect::from_center_size(middle, vec2(width, length));
                quads.push(Quad { sprite: Sprite::Block, rect, angle, color });
                for end in [-0.5, 0.5].map(|along| middle + Vec2::angled(angle).rot90() * along * length) {
                    let rect = Rect::from_center_size(end, Vec2::splat(width));
                    quads.push(Quad { sprite: Sprite::Disc, rect, angle: 0.0, color });
                }
            }
        }
    }
    quads
}
