//! Making a scene from a position and the ruleset's look.

use std::ops::{Deref, DerefMut};

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::color::{BLACK, WHITE, contrast, mix, with_alpha};
use super::grid::SMALL_BOARD;
use super::{Grid, Label, Quad, Raster, RasterPart, Scene, Sprite, Symbol, Theme, coordinates};
use crate::board::{Cell, CellSet, Direction, bits};
use crate::ruleset::{Color, Seat};
use crate::state::{Model, Move, PanelView, Piece, State};

/// Cells smaller than this are drawn as one pixel each of one picture.
const SMALLEST_SPRITE: f32 = 9.0;
/// Cells smaller than this have no room for a letter or a number.
const SMALLEST_LABELLED: f32 = 22.0;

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
    /// The cells, with nothing on them yet.
    pub fn new(model: &'a Model, theme: &'a Theme, grid: Grid) -> Self {
        let mut sketch =
            Self { model, theme, scene: Scene { frame: Some(theme.frame), ..Scene::empty(model.board(), grid) } };
        if grid.cell < SMALLEST_SPRITE && model.board().geometry().area() > SMALL_BOARD {
            sketch.raster = Some(sketch.blank_raster());
            return sketch;
        }
        let line = if grid.is_hex() {
            0.06 * grid.cell
        } else if model.rules.look.checkered {
            0.0
        } else {
            1.0
        };
        if !grid.is_hex() && bits::count(model.board().cells()) as usize == model.board().geometry().area() {
            sketch.scene.add(Sprite::Block, grid.window, mix(sketch.plain_color(), BLACK, 0.22));
        }
        for cell in grid.cells_in(model.board(), grid.window) {
            let outline = grid.outline(cell);
            let rect = if grid.is_hex() {
                outline.shrink(line / 2.0)
            } else {
                Rect::from_min_max(outline.min.round(), (outline.max - Vec2::splat(line)).round())
            };
            sketch.scene.add(sketch.cell_sprite(), rect, sketch.cell_color(cell));
        }
        sketch
    }

    fn plain_color(&self) -> Color {
        self.theme.game_cell(&self.model.rules).unwrap_or(self.theme.cell)
    }

    fn cell_color(&self, cell: Cell) -> Color {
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

    /// A sprite in the middle of a cell, `share` as wide as the cell.
    pub fn add_on(&mut self, cell: Cell, sprite: Sprite, share: f32, color: Color) {
        self.scene.add(
            sprite,
            Rect::from_center_size(self.grid.centre(cell), Vec2::splat(share * self.grid.cell)),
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
                let inset = if self.grid.is_hex() { 0.03 * self.grid.cell } else { 0.0 };
                self.scene.add(self.cell_sprite(), self.grid.outline(cell).shrink(inset), color);
            }
            None => {}
        }
    }

    /// Adds the pieces of a panel, all but those that are `lifted` from their cells.
    pub fn add_pieces(&mut self, state: &State, panel: &PanelView<'_>, lifted: &[(Piece, Cell)]) {
        let (model, grid) = (self.model, self.grid);
        for piece in panel.pieces() {
            let cells = model.cells_of(state, piece);
            let (art, color) = (&model.rules.look.art[piece.kind.index()], self.theme.piece_color(&model.rules, piece));
            if self.raster.is_some() {
                // With no room for shapes, later kinds are told apart by being darker.
                let color =
                    mix(color, BLACK, if art.color.is_some() { 0.0 } else { 0.3 * (piece.kind.index() % 3) as f32 });
                cells.cells().for_each(|cell| self.wash(cell, color));
            } else if let Some(attribute) = art.joins {
                self.add_joined(state, piece, &cells, attribute);
            } else {
                for cell in grid
                    .cells_in(model.board(), grid.window)
                    .filter(|&it| cells.contains(it) && !lifted.contains(&(piece, it)))
                {
                    self.add_piece(piece, grid.centre(cell), 1.0, 255);
                    self.add_bar(state, piece, cell);
                }
            }
        }
    }

    /// Each piece's symbol, with the attribute that it shows as a bar.
    pub fn add_symbols(&mut self, state: &State, panel: &PanelView<'_>) {
        let model = self.model;
        for cell in model.board().cells().cells() {
            let Some(piece) = panel.top_piece(state, cell) else { continue };
            let mut text = model.piece_symbol(piece);
            if let Some(bar) = model.rules.look.art[piece.kind.index()].bar {
                text += &model.attribute(state, piece, cell, bar).to_string();
            }
            self.symbols.push(Symbol { cell, text });
        }
    }

    pub fn add_coordinates(&mut self) {
        self.coordinates = coordinates::labels(self.model.board(), &self.grid, 1, self.theme.coordinate);
    }

    /// A piece anywhere, at a share of its usual size, and as solid as `alpha` says.
    pub fn add_piece(&mut self, piece: Piece, centre: Pos2, share: f32, alpha: u8) {
        let (rules, size) = (&self.model.rules, share * self.grid.cell * if self.grid.is_hex() { 0.86 } else { 1.0 });
        self.scene.add(
            Sprite::Piece(piece),
            Rect::from_center_size(centre, Vec2::splat(size)),
            with_alpha(WHITE, alpha),
        );
        let (art, color) = (&rules.look.art[piece.kind.index()], self.theme.piece_color(rules, piece));
        // Art that is not the same for all, or not in its owner's colour, needs no mark.
        let is_plain = art.pictures.len() < 2 && art.color.is_none();
        let is_small = size < SMALLEST_LABELLED;
        let is_marked = |&seat: &Seat| (is_small && seat != Seat::FIRST) || self.theme.needs_mark(rules, seat);
        if let Some(seat) = piece.owner.filter(|_| is_plain).filter(is_marked) {
            let spot = if is_small {
                centre
            } else {
                centre + vec2(0.29, if art.bar.is_some() { -0.29 } else { 0.29 }) * size
            };
            let square = |share: f32| Rect::from_center_size(spot, Vec2::splat(share * size));
            if !is_small {
                self.scene.add(Sprite::Disc, square(0.22), with_alpha(mix(color, BLACK, 0.2), alpha));
            }
            self.scene.add(
                Sprite::Mark(seat),
                square(if is_small { 0.4 } else { 0.14 }),
                with_alpha(contrast(color), alpha),
            );
        }
    }

    /// An arrow from one cell to another, or a ring round a lone one.
    pub fn add_move(&mut self, mv: Move, color: Color) {
        let (Some(to), size) = (mv.to(), self.grid.cell.max(SMALLEST_SPRITE)) else { return };
        let tip = self.grid.centre(to);
        let Some(tail) = mv.from().filter(|&it| it != to).map(|it| self.grid.centre(it)) else {
            return self.scene.add(Sprite::Ring, Rect::from_center_size(tip, Vec2::splat(0.94 * size)), color);
        };
        let along = (tip - tail).normalized();
        let barbs = [along.rot90(), -along.rot90()].map(|aside| tip - (along * 0.26 + aside * 0.2) * size);
        for start in barbs.into_iter().chain([tail + along * 0.25 * size]) {
            let rect = Rect::from_center_size(start.lerp(tip, 0.5), vec2(start.distance(tip), 0.1 * size));
            self.quads.push(Quad { sprite: Sprite::Block, rect, angle: (tip - start).angle(), color });
        }
        self.scene.add(Sprite::Disc, Rect::from_center_size(tip, Vec2::splat(0.1 * size)), color);
    }

    /// An attribute as a bar, which is full at a new piece's value, and as a number.
    fn add_bar(&mut self, state: &State, piece: Piece, cell: Cell) {
        let (rules, size) = (&self.model.rules, self.grid.cell);
        let shown = rules.look.art[piece.kind.index()].bar;
        let Some(&(attribute, full)) = rules.kind(piece.kind).attributes.iter().find(|it| Some(it.0) == shown) else {
            return;
        };
        let value = self.model.attribute(state, piece, cell, attribute);
        let share = (value as f32 / full.max(1) as f32).clamp(0.0, 1.0);
        let track = Rect::from_center_size(self.grid.centre(cell) + vec2(0.0, 0.33 * size), vec2(0.52, 0.15) * size);
        let color = with_alpha(if share > 0.35 { self.theme.legal } else { self.theme.illegal }, 255);
        self.scene.add(Sprite::Block, track.expand(1.0), mix(BLACK, WHITE, 0.14));
        self.scene.add(
            Sprite::Block,
            track.with_max_x(track.left() + share * track.width()),
            mix(color, WHITE, if color == BLACK { 0.42 } else { 0.0 }),
        );
        if size >= 2.0 * SMALLEST_LABELLED {
            self.scene.labels.push(Label {
                text: value.to_string(),
                centre: track.center(),
                size: 0.135 * size,
                color: WHITE,
                tag: None,
            });
        }
    }

    /// Draws each straight run of cells that share a value as one long piece.
    fn add_joined(&mut self, state: &State, piece: Piece, cells: &CellSet, attribute: usize) {
        let (model, grid) = (self.model, self.grid);
        let (board, longest) = (model.board(), model.rules.look.art[piece.kind.index()].joined.len().min(8) as u32);
        let mut left = cells.clone();
        for start in cells.cells() {
            let value = model.attribute(state, piece, start, attribute);
            let joins = |&cell: &Cell| left.contains(cell) && model.attribute(state, piece, cell, attribute) == value;
            // Cells come lowest first, so a run always goes east or up, and stops at a wrapping edge.
            let run = |direction| -> Vec<Cell> {
                std::iter::successors(Some(start), |&cell| board.step(cell, direction).filter(|&next| next > cell))
                    .take_while(joins)
                    .collect()
            };
            let runs = [Direction::NW, Direction::NE, Direction::N, Direction::E].map(run);
            let Some(run) = runs.into_iter().max_by_key(Vec::len).filter(|run| !run.is_empty()) else {
                continue;
            };
            run.iter().for_each(|&cell| bits::remove(&mut left, cell));
            let (first, last) = (grid.centre(start), grid.centre(run[run.len() - 1]));
            let sprite =
                if longest == 0 { Sprite::Piece(piece) } else { Sprite::Joined(piece, longest.min(run.len() as u32)) };
            let rect = Rect::from_center_size(first.lerp(last, 0.5), vec2(first.distance(last) + grid.cell, grid.cell));
            self.quads.push(Quad { sprite, rect, angle: (last - first).angle(), color: WHITE });
        }
    }
}
