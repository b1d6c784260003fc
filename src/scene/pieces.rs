//! Drawing the pieces of a position, with their numbers.

use std::f32::consts::TAU;

use emath::{Pos2, Rect, Vec2, vec2};

use super::color::{BLACK, WHITE, mix, with_alpha};
use super::figure::SMALLEST_LABELLED;
use super::{Figure, Label, Quad, Sketch, Sprite, Symbol};
use crate::board::{Cell, CellSet, Direction, bits};
use crate::ruleset::Readout;
use crate::state::{PanelView, Piece, State};

/// A prominent piece is drawn at least this large, on a disc that is larger still.
const LEAST_PROMINENT: f32 = 17.0;
/// Pieces that share a cell stand in a ring. These are their size and its radius, in cells.
const SHARING_SIZE: f32 = 0.6;
const SHARING_OFFSET: f32 = 0.24;

impl Sketch<'_> {
    /// Adds the pieces of a panel, all but those that are `lifted` from their cells.
    pub fn add_pieces(&mut self, state: &State, panel: &PanelView<'_>, lifted: &[(Piece, Cell)]) {
        let (model, grid) = (self.model, self.grid.clone());
        let mut beacons = Vec::new();
        for piece in panel.pieces() {
            let cells = model.cells_of(state, piece);
            let (art, color) = (&model.rules.look.art[piece.kind.index()], self.theme.piece_color(&model.rules, piece));
            if art.prominent && grid.cell < SMALLEST_LABELLED && art.joins.is_none() {
                let shown = cells.cells().filter(|&cell| grid.window.intersects(grid.outline(cell)));
                beacons.extend(shown.take(Self::MAX_BEACONS).map(|cell| (Figure::at(model, state, piece, cell), cell)));
            }
            if self.raster.is_some() {
                // With no room for shapes, later kinds are told apart by being darker.
                let darker = if art.color.is_some() { 0.0 } else { 0.3 * (piece.kind.index() % 3) as f32 };
                cells.cells().for_each(|cell| self.wash(cell, mix(color, BLACK, darker)));
                continue;
            }
            if let Some(attribute) = art.joins {
                self.add_joined(state, piece, &cells, attribute);
            }
            if let Some(drawn) = model.piles_of(piece).and(model.rules.look.piles) {
                for cell in grid.cells_in(model.board(), grid.window).filter(|&cell| cells.contains(cell)) {
                    let mut pile = model.pile(state, cell);
                    pile.iter_mut()
                        .rev()
                        .take(lifted.contains(&(piece, cell)).into())
                        .for_each(|(_, amount)| *amount -= 1);
                    self.add_pile(cell, &pile, drawn);
                }
                continue;
            }
            let is_standing = |&cell: &Cell| cells.contains(cell) && !lifted.contains(&(piece, cell));
            for cell in grid.cells_in(model.board(), grid.window).filter(is_standing) {
                if art.joins.is_none() {
                    let figure = Figure::at(model, state, piece, cell);
                    match self.place_among_rivals(state, panel, piece, cell) {
                        Some(centre) => self.add_piece(figure, centre, SHARING_SIZE, 255),
                        None => self.add_standing(figure, cell, 1.0, 255),
                    }
                }
                if art.overlay.is_some() {
                    self.add_on(cell, Sprite::Overlay(piece), 1.0, WHITE);
                }
                for readout in art.bar.into_iter().chain(art.number).filter(|_| art.joins.is_none()) {
                    self.add_readout(cell, model.attribute(state, piece, cell, readout.attribute), readout);
                }
            }
        }
        self.add_beacons(&beacons);
        self.add_dots();
    }

    /// Where a piece stands, if other players have pieces on that cell in their own copies of its layer.
    fn place_among_rivals(&self, state: &State, panel: &PanelView<'_>, piece: Piece, cell: Cell) -> Option<Pos2> {
        let rules = &self.model.rules;
        let layer = rules.kind(piece.kind).layer;
        if !rules.layers[layer].per_player {
            return None;
        }
        let mut sharers = panel.pieces_at(state, cell);
        sharers.retain(|other| rules.kind(other.kind).layer == layer);
        let place = sharers.iter().position(|&other| other == piece).filter(|_| sharers.len() > 1)?;
        let angle = TAU * (0.625 + place as f32 / sharers.len() as f32);
        Some(self.grid.centre(cell) + Vec2::angled(angle) * SHARING_OFFSET * self.grid.cell)
    }

    /// More than this of one piece would stand out no better than the rest.
    const MAX_BEACONS: usize = 64;

    /// Prominent pieces on small cells. Their discs come first, so that none covers a neighbour.
    fn add_beacons(&mut self, beacons: &[(Figure, Cell)]) {
        // In a small picture of the board, they are smaller too.
        let share = (LEAST_PROMINENT.min(self.grid.window.width() / 30.0) / self.grid.cell).max(1.0);
        self.largest_sprite =
            self.largest_sprite.max(if beacons.is_empty() { 0.0 } else { 1.5 * share * self.grid.cell });
        for &(figure, cell) in beacons {
            let own = self.theme.piece_color(&self.model.rules, figure.piece);
            self.add_on(cell, Sprite::Disc, 1.5 * share, mix(own, BLACK, 0.55));
            self.add_on(cell, Sprite::Disc, 1.3 * share, mix(with_alpha(self.theme.accent, 255), WHITE, 0.45));
        }
        for &(figure, cell) in beacons {
            self.add_on(cell, figure.sprite(), 0.95 * share, WHITE);
        }
    }

    /// Each piece's symbol, with the attribute that it shows.
    pub fn add_symbols(&mut self, state: &State, panel: &PanelView<'_>) {
        let model = self.model;
        for cell in model.board().cells().cells() {
            let Some(piece) = panel.top_piece(state, cell) else { continue };
            let mut text = model.piece_symbol(piece);
            if model.piles_of(piece).is_some() {
                let run = |&(piece, amount): &(Piece, u32)| {
                    model.piece_symbol(piece) + if amount > 1 { amount.to_string() } else { String::new() }.as_str()
                };
                text = model.pile(state, cell).iter().map(run).collect();
            } else if let Some(attribute) = model.watched(piece.kind) {
                text += &model.attribute(state, piece, cell, attribute).to_string();
            }
            self.symbols.push(Symbol { cell, text });
        }
    }

    /// An attribute as a number, on a bar or on a tag in the corner.
    fn add_readout(&mut self, cell: Cell, value: i32, Readout { full, .. }: Readout) {
        let (centre, size, text) = (self.grid.centre(cell), self.grid.cell, value.to_string());
        let dark = mix(BLACK, WHITE, 0.14);
        let Some(full) = full else {
            if size >= SMALLEST_LABELLED {
                let has_bar = |art: &crate::ruleset::Art| art.bar.is_some() && art.number.is_some();
                let height = if self.model.rules.look.art.iter().any(has_bar) { -0.27 } else { 0.27 };
                let centre = centre + vec2(0.25, height) * size;
                self.labels.push(Label { text, centre, size: (0.2 * size).max(9.0), color: WHITE, tag: Some(dark) });
            }
            return;
        };
        let share = (value as f32 / full.max(1) as f32).clamp(0.0, 1.0);
        let is_numbered = size >= 1.2 * SMALLEST_LABELLED;
        let least = if is_numbered { vec2(20.0, 9.0) } else { Vec2::ZERO };
        let track = Rect::from_center_size(centre + vec2(0.0, 0.33 * size), (vec2(0.52, 0.15) * size).max(least));
        let color = with_alpha(if share > 0.35 { self.theme.legal } else { self.theme.illegal }, 255);
        let filled = track.with_max_x(track.left() + share * track.width());
        self.scene.add(Sprite::Block, track.expand(1.0), dark);
        self.scene.add(Sprite::Block, filled, mix(color, WHITE, if color == BLACK { 0.42 } else { 0.0 }));
        if is_numbered {
            let size = (0.135 * size).max(9.0);
            self.labels.push(Label { text, centre: track.center(), size, color: WHITE, tag: None });
        }
    }

    /// Draws each straight run of cells that share a value as one long piece.
    fn add_joined(&mut self, state: &State, piece: Piece, cells: &CellSet, attribute: usize) {
        let (model, grid) = (self.model, self.grid.clone());
        let (board, longest) = (model.board(), model.rules.look.art[piece.kind.index()].longest_joined());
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
