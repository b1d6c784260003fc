//! The reserves, which are drawn at the two sides of the board.

use emath::{Rect, pos2, vec2};

use super::arrangement::{FRAME, SHELF};
use super::color::{BLACK, WHITE, mix, with_alpha};
use super::{Label, Sketch, Sprite};
use crate::ruleset::{Kind, Seat};
use crate::state::{Model, ReserveId, State};

const GAP: f32 = 8.0;
const LEAST_HEIGHT: f32 = 250.0;
/// A reserve of one kind shows this many of its pieces at the most.
const MAX_FANNED: u32 = 15;

/// The room for one kind of piece in a reserve.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub reserve: ReserveId,
    pub kind: Kind,
    pub rect: Rect,
    /// Whether it is at the right, where slots are filled from below.
    is_near: bool,
}

/// The reserves of the `near` seat are at the lower right of the `boards`, and the next seat's at the upper left.
pub fn slots(model: &Model, boards: Rect, near: Seat) -> Vec<Slot> {
    let (rules, mut sides) = (&model.rules, [Vec::new(), Vec::new()]);
    for (index, reserve) in rules.reserves.iter().enumerate() {
        for seat in rules.seats().take(rules.copies(reserve.per_player)) {
            let places_on = (seat.index() + rules.players.len() - near.index()) % rules.players.len();
            let side = if reserve.per_player { places_on % 2 } else { 1 };
            let is_alone = reserve.start.len() == 1;
            sides[side].extend(reserve.start.iter().map(|&(kind, _)| (ReserveId { index, seat }, kind, is_alone)));
        }
    }
    let (width, height) = (SHELF - GAP, (boards.height() + 2.0 * FRAME).max(LEAST_HEIGHT));
    let mut slots = Vec::new();
    for (held, is_near) in sides.into_iter().zip([true, false]) {
        // A reserve of one kind has room to show its pieces one by one.
        let length = |is_alone: bool| if is_alone { 5.0 * width } else { width };
        let shrink = (height / held.iter().map(|&(_, _, is_alone)| length(is_alone)).sum::<f32>()).min(1.0);
        let (x, way) =
            if is_near { (boards.right() + FRAME + GAP, -1.0) } else { (boards.left() - FRAME - SHELF, 1.0) };
        let mut y = boards.center().y - way * height / 2.0;
        for (reserve, kind, is_alone) in held {
            let end = y + way * shrink * length(is_alone);
            slots.push(Slot {
                reserve,
                kind,
                rect: Rect::from_two_pos(pos2(x, y), pos2(x + width, end)).shrink2(vec2(0.0, 1.0)),
                is_near,
            });
            y = end;
        }
    }
    slots
}

impl Sketch<'_> {
    /// `held` is the kind that the seat to move has picked up, with its reserve.
    pub fn add_reserves(&mut self, state: &State, slots: &[Slot], held: Option<(ReserveId, Kind)>) {
        for slot in slots {
            self.outside(|sketch| sketch.add_slot(state, slot, held == Some((slot.reserve, slot.kind))));
        }
    }

    fn add_slot(&mut self, state: &State, &Slot { reserve, kind, rect, is_near }: &Slot, is_held: bool) {
        let model = self.model;
        let amount = model.reserve_word(reserve, kind).map_or(0, |word| state.words[word] as u32);
        let owner = if model.rules.reserves[reserve.index].per_player { reserve.seat } else { state.turn() };
        let tray = mix(self.plain_color(), self.theme.frame_color(&model.rules), 0.45);
        self.scene.add(
            Sprite::Block,
            rect,
            if is_held { mix(tray, with_alpha(self.theme.selected, 255), 0.7) } else { tray },
        );
        let (piece, size, way) =
            (model.piece(kind, owner), 0.84 * rect.size().min_elem(), if is_near { -1.0 } else { 1.0 });
        let spare = (rect.height() - rect.width()).max(0.0);
        let shown = amount.min(if spare > 0.0 { MAX_FANNED } else { 1 });
        let is_wall = model.board().mesh().is_some() && self.goes_on_edges(reserve);
        let step = (spare / shown.saturating_sub(1).max(1) as f32).min(if is_wall { 0.45 } else { 0.62 } * size);
        let mut centre = rect.center() - vec2(0.0, way * (spare / 2.0 + step));
        for _ in 0..shown {
            centre.y += way * step;
            if is_wall {
                self.add_bar(piece, Rect::from_center_size(centre, vec2(size, 0.22 * size)), 0.0, 255);
            } else {
                self.add_piece(piece.into(), centre, size / self.grid.cell, 255);
            }
        }
        if amount > 1 {
            let (centre, tag) = (centre + vec2(0.34, 0.34) * size, Some(mix(BLACK, WHITE, 0.1)));
            self.labels.push(Label { text: amount.to_string(), centre, size: 12.0, color: WHITE, tag });
        }
    }

    /// Whether a reserve's pieces cover several cells of a board with edges, as walls do.
    fn goes_on_edges(&self, reserve: ReserveId) -> bool {
        self.model.actions.iter().any(|action| action.reserve == Some(reserve.index) && action.has_footprint)
    }
}
