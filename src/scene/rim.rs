//! The outline of a frame that follows the shape of a hex board.

use std::f32::consts::TAU;

use emath::{Pos2, Vec2};

use super::{Scene, coordinates};
use crate::board::Shape;

/// How many ways the outline is measured in. Those that the sides of a hex board face are among them.
const BEARINGS: u16 = 72;

impl Scene {
    /// The corners of a frame this wide, clockwise, unless that is just a rectangle round the window.
    pub fn rim(&self, width: f32) -> Option<Vec<Pos2>> {
        let grid = &self.grid;
        let needs_straight_sides = !self.coordinates.is_empty() && !coordinates::go_by_the_cells(grid);
        if grid.placement.geometry.shape != Shape::HexRhombus
            || grid.is_zoomed()
            || self.raster.is_some()
            || needs_straight_sides
        {
            return None;
        }
        let centres: Vec<Pos2> = self.cells.cells().map(|cell| grid.centre(cell)).collect();
        let (radius, step) = (0.54 * grid.cell + width, TAU / f32::from(BEARINGS));
        let mut corners: Vec<Pos2> = Vec::new();
        for bearing in (0..BEARINGS).map(|index| f32::from(index) * step) {
            // The cell that lies farthest out between this bearing and the next carries that arc of the outline.
            let reach = |centre: &&Pos2| centre.to_vec2().dot(Vec2::angled(bearing + step / 2.0));
            let farthest = centres.iter().max_by(|one, other| reach(one).total_cmp(&reach(other)))?;
            for corner in [bearing, bearing + step].map(|angle| *farthest + Vec2::angled(angle) * radius) {
                let is_new = |known: Option<&Pos2>| known.is_none_or(|known| known.distance(corner) > 0.1);
                if is_new(corners.last()) && is_new(corners.first()) {
                    corners.push(corner);
                }
            }
        }
        Some(corners)
    }
}
