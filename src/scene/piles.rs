//! Several pieces on one cell: strewn, in a row, or one upon another.

use emath::{Pos2, Rect, Vec2, vec2};

use super::color::{BLACK, WHITE, mix, with_alpha};
use super::{Label, Sketch, Sprite};
use crate::board::Cell;
use crate::ruleset::Drawn;
use crate::state::Piece;

/// More pieces than this on one cell are only counted.
const MAX_DRAWN: usize = 64;
/// The turn from each piece of a heap to the next, which spreads them evenly as in a sunflower.
const GOLDEN_ANGLE: f32 = 2.399_963;
const SMALLEST_COUNTED: f32 = 18.0;

impl Sketch<'_> {
    /// `pile` is runs of like pieces, from the bottom up.
    pub(super) fn add_pile(&mut self, cell: Cell, pile: &[(Piece, u32)], drawn: Drawn) {
        let amount: u32 = pile.iter().map(|&(_, amount)| amount).sum();
        let from_top = pile.iter().rev().flat_map(|&(piece, amount)| std::iter::repeat_n(piece, amount as usize));
        let mut pieces: Vec<Piece> = from_top.take(MAX_DRAWN).collect();
        pieces.reverse();
        let room = self.grid.outline(cell);
        let count_at = match drawn {
            Drawn::Heap => self.add_heap(room, &pieces),
            Drawn::Row => self.add_row(room, &pieces),
            Drawn::Stack | Drawn::Trick | Drawn::Hidden => self.add_stack(room, &pieces),
        };
        if let Some(centre) = count_at.filter(|_| self.grid.cell >= SMALLEST_COUNTED) {
            let (size, tag) = ((0.17 * self.grid.cell).clamp(9.0, 16.0), Some(with_alpha(mix(BLACK, WHITE, 0.1), 215)));
            self.labels.push(Label { text: amount.to_string(), centre, size, color: WHITE, tag });
        }
    }

    /// Each of these returns where the number of the pieces goes, if it is needed.
    fn add_heap(&mut self, room: Rect, pieces: &[Piece]) -> Option<Pos2> {
        let share = 0.27_f32.min(0.9 * (room.area() / pieces.len().max(1) as f32).sqrt() / self.grid.cell).max(0.16);
        let (size, count) = (share * self.grid.cell, pieces.len() as f32);
        // The heap takes the shape of its room, and grows until it fills that.
        let widest = (0.45 * room.size() - Vec2::splat(size / 2.0)).max(Vec2::ZERO);
        let fill = (0.6 * size * count.sqrt() / (widest.x * widest.y).sqrt().max(1.0)).min(1.0);
        for (place, &piece) in pieces.iter().enumerate() {
            let out = if pieces.len() == 1 { 0.0 } else { fill * ((place as f32 + 0.5) / count).sqrt() };
            let centre = room.center() + Vec2::angled(place as f32 * GOLDEN_ANGLE) * widest * out;
            self.add_piece(piece.into(), centre, share, 255);
        }
        (!pieces.is_empty()).then(|| room.center_bottom() - vec2(0.0, 0.06 * self.grid.cell))
    }

    fn add_row(&mut self, room: Rect, pieces: &[Piece]) -> Option<Pos2> {
        let (axis, width) = (usize::from(room.height() >= room.width()), room.size().min_elem().min(self.grid.cell));
        let mut along = Vec2::ZERO;
        along[axis] = if room.center()[axis] < self.grid.whole().center()[axis] { 1.0 } else { -1.0 };
        let (length, gaps) = (room.size()[axis] - width, pieces.len().saturating_sub(1).max(1) as f32);
        let (first, step) = (room.center() - along * length / 2.0, width.min(length / gaps));
        let mut centre = first;
        for (place, &piece) in pieces.iter().enumerate() {
            centre = first + along * step * place as f32;
            self.add_piece(piece.into(), centre, width / self.grid.cell, 255);
        }
        (pieces.len() > 1 && step < 0.95 * width).then_some(centre)
    }

    /// The buried pieces show as the rims of discs.
    fn add_stack(&mut self, room: Rect, pieces: &[Piece]) -> Option<Pos2> {
        let ((top, buried), size) = (pieces.split_last()?, self.grid.cell);
        let rise = (0.17 * size).min(0.4 * size / buried.len().max(1) as f32);
        let share = (0.92 - rise * buried.len() as f32 / size).clamp(0.58, 0.8);
        let bottom = room.center() + vec2(0.0, rise * buried.len() as f32 / 2.0);
        for (level, &piece) in buried.iter().enumerate() {
            let disc = Rect::from_center_size(bottom - vec2(0.0, rise * level as f32), Vec2::splat(0.9 * share * size));
            let color = self.theme.piece_color(&self.model.rules, piece);
            self.scene.add(Sprite::Disc, disc.expand(1.0), mix(color, super::contrast(color), 0.6));
            self.scene.add(Sprite::Disc, disc, color);
        }
        self.add_piece((*top).into(), bottom - vec2(0.0, rise * buried.len() as f32), share, 255);
        (buried.len() > 1).then(|| room.center() + vec2(0.36, 0.34) * size)
    }
}
