//! Drawing one piece.

use emath::{Pos2, Rect, Vec2, vec2};

use super::color::{BLACK, WHITE, contrast, mix, with_alpha};
use super::sketch::PART_SHARE;
use super::{Quad, Sketch, Sprite};
use crate::board::{Cell, Sort};
use crate::ruleset::Seat;
use crate::state::{Model, Piece, State};

/// Cells smaller than this have no room for a letter or a number.
pub(super) const SMALLEST_LABELLED: f32 = 22.0;

/// A piece as it looks: in its usual picture, or in one of its guises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub piece: Piece,
    guise: Option<usize>,
}

impl From<Piece> for Figure {
    fn from(piece: Piece) -> Self {
        Self { piece, guise: None }
    }
}

impl Figure {
    pub fn at(model: &Model, state: &State, piece: Piece, cell: Cell) -> Self {
        let art = &model.rules.look.art[piece.kind.index()];
        let value = art.chosen_by.map(|attribute| model.attribute(state, piece, cell, attribute));
        Self { piece, guise: value.and_then(|value| art.guises.iter().rposition(|guise| guise.from <= value)) }
    }

    pub(super) fn sprite(self) -> Sprite {
        self.guise.map_or(Sprite::Piece(self.piece), |guise| Sprite::Guise(self.piece, guise))
    }
}

impl Sketch<'_> {
    /// A piece on its cell. With no art, one on an edge is a bar along it, and one on a corner of squares fills the joint.
    pub fn add_standing(&mut self, figure: Figure, cell: Cell, share: f32, alpha: u8) {
        let (sort, centre, angle) = (self.model.board().sort(cell), self.grid.centre(cell), self.grid.angle(cell));
        let has_art = !self.model.rules.look.art[figure.piece.kind.index()].pictures.is_empty();
        match (sort, self.shape_of(cell)) {
            (Sort::Face, _) => self.add_piece(figure, centre, share, alpha),
            (Sort::Edge, _) if has_art => {
                let rect = Rect::from_center_size(centre, Vec2::splat(share * self.grid.outline(cell).width()));
                self.quads.push(Quad { sprite: figure.sprite(), rect, angle, color: with_alpha(WHITE, alpha) });
            }
            (_, (Sprite::Block, rect)) if !has_art => {
                self.add_bar(figure.piece, rect.expand2(vec2(0.5, 0.0)), angle, alpha)
            }
            _ => self.add_piece(figure, centre, share * PART_SHARE, alpha),
        }
    }

    /// The way that a player faces on the screen, in radians clockwise from the top.
    fn bearing(&self, seat: Seat) -> f32 {
        const ON_HEXES: [f32; 8] = [0.0, 30.0, 90.0, 150.0, 180.0, 210.0, 270.0, 330.0];
        let eighths = self.model.rules.player(seat).forward.index();
        self.grid.turn() + if self.grid.is_hex() { ON_HEXES[eighths] } else { 45.0 * eighths as f32 }.to_radians()
    }

    pub(super) fn add_bar(&mut self, piece: Piece, rect: Rect, angle: f32, alpha: u8) {
        let color = with_alpha(self.theme.piece_color(&self.model.rules, piece), alpha);
        self.quads.push(Quad { sprite: Sprite::Block, rect, angle, color });
    }

    /// A piece anywhere, at a share of its usual size, and as solid as `alpha` says.
    pub fn add_piece(&mut self, figure: Figure, centre: Pos2, share: f32, alpha: u8) {
        let (rules, piece) = (&self.model.rules, figure.piece);
        let size = share * self.grid.cell * if self.grid.is_hex() { 0.86 } else { 1.0 };
        let (art, color) = (&rules.look.art[piece.kind.index()], self.theme.piece_color(rules, piece));
        let facing = piece.owner.filter(|_| art.faces_owner).map(|seat| self.bearing(seat));
        let rect = Rect::from_center_size(centre, Vec2::splat(size));
        self.quads.push(Quad {
            sprite: figure.sprite(),
            rect,
            angle: facing.unwrap_or(0.0),
            color: with_alpha(WHITE, alpha),
        });
        // Art that is each player's own, or not in its owner's colour, needs no mark.
        let is_shared = art.pictures.len() < rules.players.len() || figure.guise.is_some();
        let is_small = size < SMALLEST_LABELLED;
        // Light against dark is plain at any size.
        let first = self.theme.piece_color(rules, Piece { owner: Some(Seat::FIRST), ..piece });
        let is_plain = rules.players.len() == 2 && contrast(first) != contrast(color);
        let is_marked =
            |&seat: &Seat| (is_small && seat != Seat::FIRST && !is_plain) || self.theme.needs_mark(rules, seat);
        let Some(seat) = piece.owner.filter(|_| is_shared && art.color.is_none() && facing.is_none()).filter(is_marked)
        else {
            return;
        };
        let corner =
            vec2(if art.number.is_some() { -0.29 } else { 0.29 }, if art.bar.is_some() { -0.29 } else { 0.29 });
        let spot = if is_small { centre } else { centre + corner * size };
        let square = |share: f32| Rect::from_center_size(spot, Vec2::splat(share * size));
        if !is_small {
            self.scene.add(Sprite::Disc, square(0.22), with_alpha(mix(color, BLACK, 0.2), alpha));
        }
        let mark = square(if is_small { 0.4 } else { 0.14 });
        self.scene.add(Sprite::Mark(seat), mark, with_alpha(contrast(color), alpha));
    }
}
