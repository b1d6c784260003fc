//! The board under the pieces: squares or hexes, lines and points, or a picture.

use emath::{Pos2, Rect, Vec2, vec2};

use super::color::{BLACK, WHITE, contrast, mix, with_alpha};
use super::{Grid, Label, Quad, Sketch, Sprite, Theme, coordinates};
use crate::board::{Cell, Directions, Graph, Sort};
use crate::ruleset::{Color, Drawn, Style};
use crate::state::Model;

/// Points smaller than this are not named.
const SMALLEST_NAMED: f32 = 26.0;

impl<'a> Sketch<'a> {
    /// The cells, with nothing on them yet.
    pub fn new(model: &'a Model, theme: &'a Theme, grid: Grid) -> Self {
        let mut sketch = Self::framed(model, theme, grid);
        if sketch.raster.is_none() {
            sketch.add_ground();
        }
        sketch
    }

    pub fn add_coordinates(&mut self) {
        let (board, color) = (self.model.board(), self.theme.coordinate_color(&self.model.rules));
        match board.graph() {
            Some(graph) => self.name_points(graph),
            None if !self.model.rules.has_board => {}
            None => self.coordinates = coordinates::labels(board, &self.grid, 1, color),
        }
    }

    fn add_ground(&mut self) {
        let (look, board, window) = (&self.model.rules.look, self.model.board(), self.grid.window);
        if look.background.is_some() {
            let whole = self.grid.whole();
            let (rect, angle) = (whole.shrink(self.grid.placement.margin() * self.grid.cell), self.grid.turn());
            self.quads.push(Quad { sprite: Sprite::Background, rect, angle, color: WHITE });
            match board.graph() {
                _ if look.style != Style::Intersections => {}
                Some(graph) => self.add_graph(graph),
                None => self.add_intersections(),
            }
        } else if let Some(graph) = board.graph() {
            self.scene.add(Sprite::Block, window, self.plain_color());
            self.add_graph(graph);
        } else {
            match look.style {
                Style::Cells => self.add_cells(),
                Style::Intersections => {
                    self.scene.add(Sprite::Block, window, self.plain_color());
                    self.add_intersections();
                }
                Style::Dots => self.scene.add(Sprite::Block, window, self.plain_color()),
            }
        }
        for cell in self.shown_faces().into_iter().filter(|_| look.cell_art.is_some()) {
            self.add_on(cell, Sprite::Ground, 1.0, WHITE);
        }
        for cell in
            look.dots.iter().flat_map(|&region| &self.model.rules.regions[region].cells).flat_map(|set| set.cells())
        {
            self.add_on(cell, Sprite::Disc, 0.2, self.ink());
        }
    }

    /// The squares, hexes or points that are in sight.
    fn shown_faces(&self) -> Vec<Cell> {
        let board = self.model.board();
        self.grid.cells_in(board, self.grid.window).filter(|&cell| board.sort(cell) == Sort::Face).collect()
    }

    /// The colour of what is ruled on the board.
    fn ink(&self) -> Color {
        mix(self.plain_color(), contrast(self.plain_color()), 0.78)
    }

    fn add_cells(&mut self) {
        let (look, board, grid) = (&self.model.rules.look, self.model.board(), self.grid.clone());
        let gap = self.gap() * grid.cell;
        let line = match grid.is_hex() {
            true => gap.max(0.06 * grid.cell),
            false if look.checkered || look.cell_art.is_some() => 0.0,
            false => 1.0,
        };
        if !grid.is_hex() && !board.has_holes() && gap == 0.0 {
            self.scene.add(Sprite::Block, grid.window, mix(self.plain_color(), BLACK, 0.22));
        }
        for cell in self.shown_faces() {
            let outline = grid.outline(cell);
            let rect = if grid.is_hex() || gap > 0.0 {
                outline.shrink(line.max(gap) / 2.0)
            } else {
                Rect::from_min_max(outline.min.round(), (outline.max - Vec2::splat(line)).round())
            };
            self.scene.add(self.cell_sprite(), rect, self.cell_color(cell));
        }
    }

    fn add_line(&mut self, from: Pos2, to: Pos2, width: f32, color: Color) {
        // A line that lies along the pixels is sharp only if it covers whole ones.
        let snap = |point: Pos2| (point - Vec2::splat(width / 2.0)).round() + Vec2::splat(width / 2.0);
        let (from, to) = (snap(from), snap(to));
        let rect = Rect::from_center_size(from.lerp(to, 0.5), vec2(from.distance(to) + width, width));
        if Rect::from_two_pos(from, to).expand(width).intersects(self.grid.window) {
            self.quads.push(Quad { sprite: Sprite::Block, rect, angle: (to - from).angle(), color });
        }
    }

    fn add_intersections(&mut self) {
        let (board, grid) = (self.model.board(), self.grid.clone());
        let sides = if grid.is_hex() { Directions::HEX } else { Directions::ORTHOGONAL };
        self.add_tint(Sprite::Disc, 0.8);
        for cell in
            grid.cells_in(board, grid.window.expand(grid.cell)).filter(|cell| cell.index() < board.geometry().faces())
        {
            let next = sides.axes().iter().filter_map(|direction| board.step(cell, direction));
            // A step over an edge that joins would be ruled right across the board.
            for next in next.filter(|&next| grid.centre(next).distance(grid.centre(cell)) < 1.1 * grid.cell) {
                self.add_line(grid.centre(cell), grid.centre(next), (0.025 * grid.cell).round().max(1.0), self.ink());
            }
        }
    }

    fn add_tint(&mut self, sprite: Sprite, share: f32) {
        for cell in self.shown_faces().into_iter().filter(|_| self.model.rules.look.tint.is_some()) {
            if self.is_tinted(cell) {
                self.add_on(cell, sprite, share, self.cell_color(cell));
            }
        }
    }

    fn add_graph(&mut self, graph: &Graph) {
        let (grid, ink) = (self.grid.clone(), self.ink());
        self.add_tint(Sprite::Disc, 1.0);
        for pair in graph.lines.iter().flat_map(|line| line.windows(2)) {
            self.add_line(grid.centre(pair[0]), grid.centre(pair[1]), (0.06 * grid.cell).round().max(1.0), ink);
        }
        let has_pits = self.model.rules.look.piles.is_some_and(|drawn| drawn != Drawn::Stack);
        for cell in self.shown_faces() {
            if has_pits || graph.points[cell.index()].size != [1.0; 2] {
                self.scene.add(self.shape_of(cell).0, grid.outline(cell), mix(self.cell_color(cell), BLACK, 0.25));
            } else {
                self.add_on(cell, Sprite::Disc, 0.3, ink);
            }
        }
    }

    /// Where lines are drawn between dots, the dots lie over their ends.
    pub(super) fn add_dots(&mut self) {
        let (grid, look) = (self.grid.clone(), &self.model.rules.look);
        if look.style != Style::Dots || look.background.is_some() || self.model.board().graph().is_some() {
            return;
        }
        let (corners, reach, first) =
            if grid.is_hex() { (6_u8, 3.0_f32.sqrt().recip(), 30.0) } else { (4, 0.5_f32.sqrt(), 45.0) };
        for cell in self.shown_faces() {
            for degrees in (0..corners).map(|corner| first + 360.0 * f32::from(corner) / f32::from(corners)) {
                let centre = grid.centre(cell) + Vec2::angled(degrees.to_radians()) * reach * grid.cell;
                self.scene.add(Sprite::Disc, Rect::from_center_size(centre, Vec2::splat(0.17 * grid.cell)), self.ink());
            }
        }
    }

    /// Each point's name, at its upper right. A picture is left as it is.
    fn name_points(&mut self, graph: &Graph) {
        if self.model.rules.look.background.is_some() || self.grid.cell < SMALLEST_NAMED {
            return;
        }
        for cell in self.shown_faces() {
            let (text, corner) = (graph.points[cell.index()].name.clone(), self.grid.outline(cell).right_top());
            let (centre, color) = (corner + vec2(-0.03, 0.03) * self.grid.cell, with_alpha(self.ink(), 190));
            self.coordinates.push(Label { text, centre, size: 10.0, color, tag: None });
        }
    }
}
