//! Setting a game's panels side by side, or one above the other. All lengths are in points.

use emath::{Rect, Vec2, vec2};

use super::placement::Placement;
use crate::ruleset::{Drawn, Ruleset};

/// The frame round a board, which holds its coordinates.
pub const FRAME: f32 = 26.0;
/// The room above a panel for its title.
pub const TITLE: f32 = 28.0;
/// The room at each side for reserves, and below for dice.
pub(super) const SHELF: f32 = 66.0;
pub(super) const DICE_ROOM: f32 = 58.0;
/// The share of the height that cards take, below a board.
const CARD_STRIP: f32 = 0.23;
const GAP: f32 = 10.0;
const LARGEST_CELL: f32 = 132.0;

/// The places of a game's panels.
#[derive(Clone, Debug)]
pub struct Arrangement {
    /// Where each board's cells go, inside its frame.
    pub boards: Vec<Rect>,
    /// Where the cards go, if any are drawn.
    pub cards: Option<Rect>,
}

impl Arrangement {
    /// Sets the panels in a row or a column, whichever makes them larger.
    pub fn new(rules: &Ruleset, area: Rect) -> Self {
        if !rules.has_board {
            let cloth = area
                .shrink(FRAME)
                .with_max_y(area.bottom() - FRAME - if rules.look.dice.is_some() { DICE_ROOM } else { 0.0 });
            return Self { boards: vec![cloth; rules.look.panels.len()], cards: Some(cloth.shrink(GAP)) };
        }
        let has_cards = rules.look.card_zones.iter().any(|&drawn| drawn != Drawn::Hidden);
        let cards = has_cards.then(|| area.with_min_y(area.bottom() - CARD_STRIP * area.height()));
        let area = area.with_max_y(cards.map_or(area.bottom(), |strip| strip.top() - GAP));
        let area = area.shrink2(vec2(if rules.reserves.is_empty() { 0.0 } else { SHELF }, 0.0));
        let area = area.with_max_y(area.bottom() - if rules.look.dice.is_some() { DICE_ROOM } else { 0.0 });
        let (count, extent) = (rules.look.panels.len(), Placement::new(&rules.board).bounds.size());
        let title = if rules.look.panels.iter().any(|it| !it.title.is_empty()) { TITLE } else { 0.0 };
        let trim = Vec2::splat(2.0 * FRAME) + vec2(0.0, title);
        let cell_for = |axis: usize| {
            let mut room = area.size();
            room[axis] = (room[axis] - GAP * (count - 1) as f32) / count as f32;
            ((room - trim) / extent).min_elem().clamp(0.01, LARGEST_CELL)
        };
        let axis = usize::from(cell_for(1) > cell_for(0));
        let size = extent * whole_if_large(cell_for(axis));
        let mut step = Vec2::ZERO;
        step[axis] = size[axis] + trim[axis] + GAP;
        let first = area.center() + vec2(0.0, title / 2.0) - step * (count - 1) as f32 / 2.0 - size / 2.0;
        let boards: Vec<Rect> =
            (0..count).map(|it| Rect::from_min_size((first + step * it as f32).round(), size)).collect();
        Self { boards, cards }
    }

    /// The box round the cells of all the boards.
    pub fn whole(&self) -> Rect {
        self.boards.iter().copied().fold(Rect::NOTHING, Rect::union)
    }
}

/// Cells of a whole number of points have even grid lines.
fn whole_if_large(cell: f32) -> f32 {
    if cell >= 8.0 { cell.floor() } else { cell }
}
