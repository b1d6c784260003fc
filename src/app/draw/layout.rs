//! The parts of the play screen. All lengths are in points.

use egui::{Rect, Vec2, pos2};

use crate::board::Cell;
use crate::ruleset::{Card, Kind, Ruleset, Seat};
use crate::scene::{Arrangement, CardTable, Grid, Zoom, is_at_hand, slots};
use crate::state::{Model, State};

pub const WINDOW_SIZE: [f32; 2] = [1280.0, 800.0];
pub const HEADER: f32 = 60.0;
pub const FOOTER: f32 = 52.0;
/// What an open console takes from the height of the play screen.
pub const CONSOLE: f32 = 160.0;
const MARGIN: f32 = 14.0;
pub fn sidebar_width(window: Vec2) -> f32 {
    if window.x < 1000.0 { 250.0 } else { 300.0 }
}

/// The part of a window that the boards get.
pub fn board_area(window: Vec2) -> Rect {
    Rect::from_min_max(
        pos2(MARGIN, HEADER),
        pos2((window.x - sidebar_width(window) - MARGIN).max(200.0), (window.y - FOOTER).max(HEADER + 120.0)),
    )
}

/// The middle of the place where a seat's reserves hold a kind of piece, as the first seat sees it.
pub fn stock_on_screen(model: &Model, window: [f32; 2], seat: Seat, kind: Kind) -> Option<[f32; 2]> {
    let boards = Arrangement::new(&model.rules, board_area(window.into())).whole();
    let found = slots(model, boards, Seat::FIRST).into_iter().find(|it| it.reserve.seat == seat && it.kind == kind);
    found.map(|slot| slot.rect.center().into())
}

/// The middle of a cell of one of a game's panels, in a window of this size that is not zoomed.
pub fn cell_on_screen(rules: &Ruleset, window: [f32; 2], panel: usize, cell: Cell) -> Option<[f32; 2]> {
    let arrangement = Arrangement::new(rules, board_area(window.into()));
    let grid = Grid::new(&rules.board, *arrangement.boards.get(panel)?, Zoom::default());
    Some(grid.centre(cell).into())
}

/// A point on a card that the seat to move can click, as that seat sees the table.
pub fn card_on_screen(model: &Model, seen: &State, window: [f32; 2], card: Card) -> Option<[f32; 2]> {
    let room = Arrangement::new(&model.rules, board_area(window.into())).cards?;
    let table = CardTable::new(model, seen, room, seen.turn());
    let laid = table.cards.into_iter().find(|&laid| laid.card == Some(card) && is_at_hand(model, seen, laid))?;
    Some([laid.rect.left() + laid.exposed / 2.0, laid.rect.center().y])
}
