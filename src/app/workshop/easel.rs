//! Painting a position, with the pointer or the keys.

use egui::{Key, PointerButton, Pos2, Sense, Ui};

use super::stamps::Stamps;
use crate::app::env::Env;
use crate::app::widgets::{ARROWS, Focus, choice, muted, pressed};
use crate::board::Cell;
use crate::game::{Game, Teller};
use crate::ruleset::{Pattern, Seat};
use crate::scene::{Arrangement, BLACK, CardMarks, CardTable, FRAME, Grid, Sketch, Slot, Sprite, Zoom, cursor, slots};
use crate::session::Session;
use crate::state::{PanelView, Piece, State, Wanted, Zone};

pub struct Easel {
    game: Game,
    /// The version of the session that it was copied from.
    version: u64,
    state: State,
    /// As it was copied.
    original: State,
    /// `None` rubs out.
    brush: Option<Piece>,
    stamps: Stamps,
    zoom: Zoom,
    /// Where the pointer last painted, so that a quick stroke leaves no gaps.
    stroke: Option<Pos2>,
    painted: Option<Cell>,
    cursor: Option<Cell>,
}

impl Easel {
    pub fn new(session: &mut Session) -> Self {
        let (game, mut state) = (session.game().clone(), session.lay_open());
        state.reopen();
        let brush = game.rules().all_kinds().next().map(|kind| game.model().piece(kind, state.turn()));
        let (version, original) = (session.version(), state.clone());
        Self {
            game,
            version,
            original,
            state,
            brush,
            stamps: Stamps::default(),
            zoom: Zoom::default(),
            stroke: None,
            painted: None,
            cursor: None,
        }
    }

    pub fn is_of(&self, session: &Session) -> bool {
        self.version == session.version()
    }

    pub fn is_painted(&self) -> bool {
        self.state != self.original
    }

    pub fn position(&self) -> String {
        self.game.model().position(&self.state)
    }

    pub fn show_tools(&mut self, ui: &mut Ui, env: &Env) {
        let (model, rules) = (self.game.model(), self.game.rules());
        let words = env.words.of(rules);
        let owners = rules.seats().map(Some).chain([None]);
        for owner in owners.filter(|owner| rules.kinds.iter().any(|it| it.neutral == owner.is_none())) {
            ui.label(muted(owner.map_or_else(|| env.words.say("neutral"), |it| words.seat(it)), &env.theme));
            ui.horizontal_wrapped(|ui| {
                for kind in rules.all_kinds().filter(|&it| rules.kind(it).neutral == owner.is_none()) {
                    let piece = Some(Piece { kind, owner });
                    if choice(ui, self.brush == piece, words.label(&rules.kind(kind).name.text)).clicked() {
                        self.brush = piece;
                    }
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            if choice(ui, self.brush.is_none(), env.words.say("eraser")).clicked() {
                self.brush = None;
            }
            if ui.button(env.words.say("clear-board")).clicked() {
                model.layout.sheets.iter().for_each(|sheet| sheet.remove_all(&mut self.state, model.board().cells()));
            }
        });
        if rules.has_board && rules.board.is_grid() {
            let pieces = |brush: Option<Piece>| {
                let mut cells = model.board().no_cells();
                model.layout.sheets[0].occupied(&self.state, &mut cells);
                brush.map_or(cells, |piece| model.cells_of(&self.state, piece))
            };
            self.stamps.show(ui, rules, env, || Pattern::of(model.board(), pieces(self.brush).cells()));
        }
        ui.label(muted(env.words.say("moves-next"), &env.theme));
        ui.horizontal_wrapped(|ui| {
            let picked =
                rules.moving_seats().filter(|&it| choice(ui, it == self.state.turn(), words.seat(it)).clicked()).last();
            picked.into_iter().for_each(|seat| self.state.set_turn(seat));
        });
        ui.label(muted(env.words.say("paint-help"), &env.theme));
    }

    /// The cells that the brush covers when it is on one.
    fn covered(&self, cell: Cell) -> Vec<Cell> {
        let board = self.game.model().board();
        match &self.stamps.pattern {
            Some(pattern) => pattern.around(board, board.geometry().coordinates(cell)).flatten().collect(),
            None => vec![cell],
        }
    }

    fn paint(&mut self, panel: &PanelView<'_>, cell: Cell, brush: Option<Piece>) {
        self.covered(cell).into_iter().for_each(|cell| self.paint_one(panel, cell, brush));
    }

    fn paint_one(&mut self, panel: &PanelView<'_>, cell: Cell, brush: Option<Piece>) {
        let model = self.game.model();
        match brush {
            // A piece that cannot join those on the cell takes their place.
            Some(piece)
                if model.piles_of(piece).is_some()
                    && model.add_to(&mut self.state, Zone::Cell(cell), &[(piece, 1)], false).is_ok() => {}
            Some(piece) => model.put(&mut self.state, cell, piece),
            None if model.rules.piles.is_some()
                && model.take_from(&mut self.state, Zone::Cell(cell), Wanted::Top(1), Seat::FIRST).is_ok() => {}
            None => panel.pieces().for_each(|piece| model.sheet_of(piece).remove(&mut self.state, cell)),
        }
    }

    /// A click on a reserve adds a piece, and one with the other button or the eraser takes one away. A full or an empty one stays so.
    fn stock(&mut self, ui: &Ui, index: usize, slot: &Slot) {
        let (model, zone) = (self.game.model(), Zone::Reserve(slot.reserve));
        let response = ui.interact(slot.rect, ui.id().with(("reserve", index)), Sense::CLICK);
        if response.secondary_clicked() || (response.clicked() && self.brush.is_none()) {
            let _ = model.take_from(&mut self.state, zone, Wanted::One(slot.kind), Seat::FIRST);
        } else if response.clicked() {
            let _ = model.add_to(&mut self.state, zone, &[(model.piece(slot.kind, Seat::FIRST), 1)], false);
        }
    }

    pub fn show_boards(&mut self, ui: &Ui, arrangement: &Arrangement, env: &mut Env) {
        let (game, theme) = (self.game.clone(), env.look().1);
        let (model, board) = (game.model(), game.model().board());
        let panels = model.panels(Seat::FIRST);
        let keyed = panels.iter().position(|panel| panel.pieces().any(|it| Some(it) == self.brush)).unwrap_or(0);
        let slots = slots(model, arrangement.whole(), Seat::FIRST);
        slots.iter().enumerate().for_each(|(index, slot)| self.stock(ui, index, slot));
        for (index, (panel, &room)) in panels.iter().zip(&arrangement.boards).enumerate() {
            let (grid, response) =
                (Grid::new(board, room, self.zoom), ui.interact(room, ui.id().with(("easel", index)), Sense::DRAG));
            let input = ui.input(|it| it.clone());
            if let Some(pointer) = response.hover_pos().filter(|_| grid.can_zoom()) {
                self.zoom.scale(&grid, 1.25_f32.powf(input.raw_scroll_delta.y / 40.0), pointer);
            }
            if response.dragged_by(PointerButton::Middle) {
                self.zoom.pan(&grid, response.drag_delta());
            }
            let is_down = |button| input.pointer.button_down(button) || input.pointer.button_pressed(button);
            let brush = is_down(PointerButton::Primary)
                .then_some(self.brush)
                .or(is_down(PointerButton::Secondary).then_some(None));
            match (brush, input.pointer.interact_pos().filter(|_| response.contains_pointer())) {
                (Some(brush), Some(to)) => {
                    let from = self.stroke.replace(to).unwrap_or(to);
                    let steps = (2.0 * from.distance(to) / grid.cell).clamp(1.0, 4000.0) as u16;
                    let cells = (0..=steps)
                        .filter_map(|it| grid.cell_at(board, from.lerp(to, f32::from(it) / f32::from(steps))));
                    // A heap gains or loses one piece each time that the stroke comes to it. A pattern is stamped once.
                    for cell in cells {
                        let last = self.painted.replace(cell);
                        if last.is_none() || (last != Some(cell) && self.stamps.pattern.is_none()) {
                            self.paint(panel, cell, brush);
                        }
                    }
                }
                (None, _) => (self.stroke, self.painted) = (None, None),
                _ => {}
            }
            if index == keyed {
                self.follow_keys(ui, panel, &grid);
            }
            let mut sketch = Sketch::in_room(model, &theme, room, Grid::new(board, room, self.zoom));
            sketch.add_pieces(&self.state, panel, &[]);
            let pointed = response
                .hover_pos()
                .filter(|_| self.stamps.pattern.is_some())
                .and_then(|point| grid.cell_at(board, point));
            pointed.into_iter().flat_map(|cell| self.covered(cell)).for_each(|cell| sketch.wash(cell, theme.legal));
            if let Some(cell) = self.cursor.filter(|_| index == keyed && Focus::of(ui.ctx()).by_keys) {
                sketch.add_on(cell, Sprite::Ring, (14.0 / grid.cell).max(1.0), BLACK);
            }
            if index == 0 {
                sketch.add_reserves(&self.state, &slots, None);
                sketch.add_dice(&self.state, arrangement.whole(), None);
                if let Some(table) = arrangement.cards.map(|room| CardTable::new(model, &self.state, room, Seat::FIRST))
                {
                    CardMarks::still(&table, &self.state, &Teller::new(model, &env.words.language)).add_to(&mut sketch);
                }
            }
            sketch.add_coordinates();
            env.canvas.show(ui.painter(), sketch, FRAME);
        }
    }

    fn follow_keys(&mut self, ui: &Ui, panel: &PanelView<'_>, grid: &Grid) {
        let board = self.game.model().board();
        if let Some((_, towards)) = ARROWS.into_iter().find(|it| pressed(ui.ctx(), it.0)) {
            self.cursor = self
                .cursor
                .map(|it| cursor::step(board, grid, it, towards))
                .or_else(|| cursor::start(board, grid, [].into_iter()));
        }
        for (key, brush) in [(Key::Enter, self.brush), (Key::Delete, None)] {
            if let Some(cell) = self.cursor.filter(|_| pressed(ui.ctx(), key)) {
                self.paint(panel, cell, brush);
            }
        }
    }
}
