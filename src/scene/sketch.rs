//! A scene that is being made: its cells, and the plain shapes that go on them.

use std::ops::{Deref, DerefMut};

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::color::{BLACK, mix, with_alpha};
use super::grid::SMALL_BOARD;
use super::{Grid, Quad, Raster, RasterPart, Scene, Sprite, Theme, edges};
use crate::board::{Cell, Sort, bits};
use crate::ruleset::{Color, Seat, Style};
use crate::state::{Model, Move};

/// Cells smaller than this are drawn as one pixel each of one picture.
const SMALLEST_SPRITE: f32 = 9.0;
/// The grooves of a board whose edges are cells, unless its look says otherwise.
const USUAL_GAP: f32 = 0.1;
/// How wide a piece on an edge or a corner is, against one on a face.
pub(super) const PART_SHARE: f32 = 0.5;

/// A scene that is being made.
pub struct Sketch<'a> {
    pub model: &'a Model,
    pub theme: &'a Theme,
    pub scene: Scene,
}

impl Deref for Sketch<'_> {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Sketch<'_> {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

impl<'a> Sketch<'a> {
    /// The frame, and for a board of tiny cells their raster.
    pub(super) fn framed(model: &'a Model, theme: &'a Theme, grid: Grid) -> Self {
        let frame = Some(theme.frame_color(&model.rules));
        let is_tiny = grid.cell < SMALLEST_SPRITE && model.board().geometry().area() > SMALL_BOARD;
        let mut sketch = Self { model, theme, scene: Scene { frame, ..Scene::empty(model.board(), grid) } };
        if is_tiny && model.board().is_grid() {
            sketch.raster = Some(sketch.blank_raster());
        } else {
            sketch.surround = edges::strips(&model.rules, theme, &sketch.grid);
        }
        sketch
    }

    pub(super) fn plain_color(&self) -> Color {
        self.theme.game_cell(&self.model.rules).unwrap_or(self.theme.cell)
    }

    pub(super) fn is_tinted(&self, cell: Cell) -> bool {
        let rules = &self.model.rules;
        rules.look.tint.is_some_and(|region| rules.regions[region].cells.iter().any(|part| part.contains(cell)))
    }

    pub(super) fn cell_color(&self, cell: Cell) -> Color {
        let rules = &self.model.rules;
        let (column, row) = rules.board.geometry().coordinates(cell);
        let dark = self.theme.game_cell(rules).map_or(self.theme.dark_cell, |it| mix(it, BLACK, 0.2));
        let color = if rules.look.checkered && (column + row) % 2 == 0 { dark } else { self.plain_color() };
        let region = rules.look.tint.map(|it| &rules.regions[it]);
        match region.and_then(|region| Some((region.per_player, region.cells.iter().position(|it| it.contains(cell))?)))
        {
            Some((true, seat)) => {
                mix(mix(color, BLACK, 0.1), self.theme.seat_color(rules, Seat::from_index(seat)), 0.22)
            }
            Some((false, _)) => mix(color, BLACK, 0.15),
            None => color,
        }
    }

    fn blank_raster(&self) -> Raster {
        let (board, look, grid) = (self.model.board(), &self.model.rules.look, &self.grid);
        let (columns, rows) = (board.geometry().columns, board.geometry().rows);
        let mut pixels = self.plain_color().0.repeat(board.geometry().area());
        if look.checkered || look.tint.is_some() || bits::count(board.cells()) as usize != board.geometry().area() {
            pixels.fill(0);
            board
                .cells()
                .cells()
                .for_each(|cell| pixels[4 * cell.index()..][..4].copy_from_slice(&self.cell_color(cell).0));
        }
        // Hex rows are set off from each other, so each is a part of its own.
        let height = if grid.is_hex() { 1 } else { rows };
        let part = |row: u32| {
            let half = vec2(0.0, grid.pitch() / 2.0);
            let screen =
                Rect::from_min_max(grid.at(-0.5, row + height - 1) - half, grid.at(columns as f32 - 0.5, row) + half);
            let pixels = Rect::from_min_size(pos2(0.0, row as f32), vec2(columns as f32, height as f32));
            RasterPart { pixels, place: screen }
        };
        Raster { columns, rows, pixels, parts: (0..rows).step_by(height as usize).map(part).collect() }
    }

    /// A sprite in the middle of a cell, `share` as wide as a piece there.
    pub fn add_on(&mut self, cell: Cell, sprite: Sprite, share: f32, color: Color) {
        self.scene.add(
            sprite,
            Rect::from_center_size(
                self.grid.centre(cell),
                Vec2::splat(
                    share * self.grid.cell * if self.model.board().sort(cell) == Sort::Face { 1.0 } else { PART_SHARE },
                ),
            ),
            color,
        );
    }

    /// Lays a colour over a cell, by as much as its alpha says.
    pub fn wash(&mut self, cell: Cell, color: Color) {
        match &mut self.scene.raster {
            Some(raster) => {
                let pixel = &mut raster.pixels[4 * cell.index()..][..4];
                let old = Color([pixel[0], pixel[1], pixel[2], 255]);
                let new = if color.0[3] == 255 {
                    color
                } else {
                    mix(old, with_alpha(color, 255), f32::from(color.0[3]) / 255.0)
                };
                pixel.copy_from_slice(&new.0);
            }
            None if self.scene.grid.window.intersects(self.scene.grid.outline(cell)) => {
                let (sprite, rect) = self.shape_of(cell);
                self.scene.quads.push(Quad { sprite, rect, angle: self.scene.grid.angle(cell), color });
            }
            None => {}
        }
    }

    /// The width of the grooves between cells, as a share of a cell's.
    pub(super) fn gap(&self) -> f32 {
        self.model.rules.look.gap.unwrap_or(if self.model.board().mesh().is_some() { USUAL_GAP } else { 0.0 })
    }

    /// What a cell covers, before it is turned. An edge or a corner fills its groove.
    pub(super) fn shape_of(&self, cell: Cell) -> (Sprite, Rect) {
        let (board, outline, gap) = (self.model.board(), self.grid.outline(cell), self.gap() * self.grid.cell);
        let (thickness, is_hex) = (gap.max(USUAL_GAP * self.grid.cell), self.grid.is_hex());
        let around = |size: Vec2| Rect::from_center_size(outline.center(), size);
        match board.sort(cell) {
            Sort::Edge => (Sprite::Block, around(vec2(outline.width() - if is_hex { 0.0 } else { gap }, thickness))),
            Sort::Corner if is_hex => (Sprite::Disc, outline),
            Sort::Corner => (Sprite::Block, around(Vec2::splat(thickness))),
            Sort::Face if board.graph().is_some() => {
                let is_round = outline.size().max_elem() < 1.2 * outline.size().min_elem();
                if is_round { (Sprite::Disc, outline.expand(0.06 * self.grid.cell)) } else { (Sprite::Block, outline) }
            }
            Sort::Face if self.model.rules.look.style == Style::Intersections => {
                (Sprite::Disc, around(Vec2::splat(1.14 * self.grid.cell)))
            }
            Sort::Face => {
                (self.cell_sprite(), outline.shrink((gap / 2.0).max(if is_hex { 0.03 * self.grid.cell } else { 0.0 })))
            }
        }
    }

    /// An arrow from one cell to another, or a ring round a lone one.
    pub fn add_move(&mut self, mv: Move, color: Color) {
        let (Some(to), size) = (mv.to(), self.grid.cell.max(SMALLEST_SPRITE)) else { return };
        let tip = self.grid.centre(to);
        let Some(tail) = mv.from().filter(|&it| it != to).map(|it| self.grid.centre(it)) else {
            return self.scene.add(Sprite::Ring, Rect::from_center_size(tip, Vec2::splat(0.94 * size)), color);
        };
        self.add_arrow(tail + (tip - tail).normalized() * 0.25 * size, tip, size, 0.0, color);
    }

    /// `size` is that of a cell which the arrow would suit. It is `bolder` by so much all round.
    pub(super) fn add_arrow(&mut self, tail: Pos2, tip: Pos2, size: f32, bolder: f32, color: Color) {
        let along = (tip - tail).normalized();
        let barbs = [along.rot90(), -along.rot90()].map(|aside| tip - (along * 0.26 + aside * 0.2) * size);
        for start in barbs.into_iter().chain([tail]) {
            let rect =
                Rect::from_center_size(start.lerp(tip, 0.5), vec2(start.distance(tip), 0.1 * size)).expand(bolder);
            self.quads.push(Quad { sprite: Sprite::Block, rect, angle: (tip - start).angle(), color });
        }
        self.scene.add(Sprite::Disc, Rect::from_center_size(tip, Vec2::splat(0.1 * size)).expand(bolder), color);
    }

    /// Draws outside the cells, where nothing is cut off.
    pub(super) fn outside(&mut self, draw: impl FnOnce(&mut Self)) {
        let (quads, labels) = (self.quads.len(), self.labels.len());
        draw(self);
        let scene = &mut self.scene;
        scene.outer.extend(scene.quads.drain(quads..));
        scene.outer_labels.extend(scene.labels.drain(labels..));
    }
}
