//! Where a whole game lies in some room: its boards, its reserves and its cards.

use emath::{Pos2, Rect, Vec2, vec2};

use super::arrangement::DICE_ROOM;
use super::placement::Placement;
use super::{Arrangement, CardTable, FRAME, Grid, Slot, TITLE, Zoom, slots};
use crate::board::CellSet;
use crate::ruleset::{Ruleset, Seat};
use crate::state::{Model, State};

/// Whether a seat's home, or else all its pieces at the start, lie in the upper half, so that its player would turn the board round.
pub fn starts_high(rules: &Ruleset, seat: Seat) -> bool {
    let placement = Placement::new(&rules.board);
    let starts = rules.kinds.iter().flat_map(|kind| &kind.start).filter(|(owner, _)| *owner == Some(seat));
    let home: Vec<&CellSet> = match rules.look.home {
        Some(region) => rules.regions[region].cells.get(seat.index()).into_iter().collect(),
        None => starts.map(|(_, cells)| cells).collect(),
    };
    let least_rise = if placement.graph.is_some() { 0.1 } else { 0.6 * placement.pitch() };
    let mut rises = home
        .into_iter()
        .flat_map(CellSet::cells)
        .map(|cell| placement.bounds.center().y - placement.site(cell).centre.y)
        .peekable();
    rises.peek().is_some() && rises.all(|rise| rise > least_rise)
}

/// The seat whose side of the table is at the bottom of the screen.
pub fn near_seat(rules: &Ruleset, side: Seat, is_flipped: bool) -> Seat {
    let has_sides = rules.seats().any(|seat| starts_high(rules, seat));
    rules.seats().find(|&seat| has_sides && starts_high(rules, seat) == is_flipped).unwrap_or(side)
}

pub struct Tableau {
    pub arrangement: Arrangement,
    /// One for each panel.
    pub grids: Vec<Grid>,
    pub slots: Vec<Slot>,
    side: Seat,
}

impl Tableau {
    /// What the boards get of a window at its usual size.
    pub const WINDOW: Vec2 = Vec2::new(952.0, 688.0);

    /// As it is seen from a seat's side of the table.
    pub fn new(model: &Model, room: Vec2, side: Seat, flipped: bool) -> Self {
        let (rules, area) = (&model.rules, Rect::from_min_size(Pos2::ZERO, room));
        let arrangement = Arrangement::new(rules, area);
        let grid =
            |&room: &Rect| Grid::new(model.board(), room, Zoom::default()).flipped(flipped && !rules.look.upright);
        let grids: Vec<Grid> = arrangement.boards.iter().map(grid).collect();
        let near = near_seat(rules, side, grids.iter().any(Grid::is_flipped));
        Self { slots: slots(model, arrangement.whole(), near), arrangement, grids, side }
    }

    /// A room for an upright phone, no taller than its boards can use.
    pub fn narrow_room(rules: &Ruleset) -> Vec2 {
        const WIDTH: f32 = 520.0;
        let board_width = |height: f32| {
            let area = Rect::from_min_size(Pos2::ZERO, vec2(WIDTH, height));
            Arrangement::new(rules, area).boards.first().map_or(0.0, Rect::width)
        };
        let heights = (34..=44_u8).map(|step| 20.0 * f32::from(step));
        let widest = heights.clone().map(board_width).fold(0.0, f32::max);
        vec2(WIDTH, heights.clone().find(|&height| board_width(height) >= widest).unwrap_or(WIDTH))
    }

    pub fn cards(&self, model: &Model, shown: &State) -> Option<CardTable> {
        self.arrangement.cards.map(|room| CardTable::new(model, shown, room, self.side))
    }

    /// All that any position can cover, so that a picture keeps its size through a game.
    pub fn extent(&self, rules: &Ruleset) -> Rect {
        let mut boards = self.arrangement.whole().expand(FRAME);
        boards.min.y -= if rules.look.panels.iter().any(|panel| !panel.title.is_empty()) { TITLE } else { 0.0 };
        boards.max.y += if rules.look.dice.is_some() { DICE_ROOM } else { 0.0 };
        self.slots.iter().map(|slot| slot.rect).chain(self.arrangement.cards).fold(boards, Rect::union).expand(2.0)
    }
}
