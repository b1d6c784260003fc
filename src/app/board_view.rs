//! The boards of the play screen: drawing them, and turning the pointer into moves.

use egui::{Align2, Event, FontId, Key, PointerButton, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::layout::{Arrangement, FRAME, Grid, TITLE, Zoom};
use super::marks::Marks;
use super::renderer::{Renderer, write};
use super::scene::Scene;
use super::selection::{Click, Offered, Selection};
use super::table::Table;
use super::theme::{Theme, bold, ink};
use crate::board::Cell;
use crate::game::Runner;
use crate::ruleset::Seat;
use crate::state::Move;

/// How far the pointer must move with its button down to drag a piece.
const DRAG: f32 = 8.0;

pub struct BoardView {
    /// For previews, which never touch the game itself.
    runner: Runner,
    zoom: Zoom,
    selection: Selection,
    /// For each panel, as of a revision of the table.
    offered: Vec<Offered>,
    revision: Option<u64>,
    /// Where the button went down on the piece that is held.
    grabbed: Option<Pos2>,
    /// Moves that share their cells, and where to ask which is meant.
    choices: Option<(Pos2, Vec<Move>)>,
    /// Why the last click did nothing.
    pub refusal: Option<String>,
    pub can_zoom: bool,
}

fn side(table: &Table) -> Seat {
    table.view.viewer().unwrap_or(Seat::FIRST)
}

impl BoardView {
    pub fn new(table: &Table) -> Self {
        Self {
            runner: Runner::new(table.game()),
            zoom: Zoom::default(),
            selection: Selection::default(),
            offered: Vec::new(),
            revision: None,
            grabbed: None,
            choices: None,
            refusal: None,
            can_zoom: false,
        }
    }

    fn catch_up(&mut self, table: &Table) {
        if self.revision.replace(table.revision) == Some(table.revision) {
            return;
        }
        let model = table.game().model();
        let legal = if table.person_to_move().is_some() { table.contest().legal_moves() } else { &[] };
        self.offered = model.panels(side(table)).iter().map(|panel| Offered::new(model, panel, legal)).collect();
        // Real time goes on under the person's hand, and must not knock a piece out of it.
        if !table.is_running() {
            (self.selection.from, self.choices, self.refusal) = (None, None, None);
        }
    }

    pub fn can_rotate(&self) -> bool {
        self.offered.iter().any(|it| it.turnings.len() > 1)
    }

    pub fn rotate(&mut self) {
        self.offered.iter().for_each(|offered| self.selection.rotate(offered));
        self.refusal = None;
    }

    /// What the person can do next, if that needs saying.
    pub fn advice(&self) -> Option<&'static str> {
        let any = |test: fn(&Offered) -> bool| self.offered.iter().any(test);
        match self.selection.from {
            Some(_) => Some("Choose a marked cell."),
            None if any(|it| it.sources.cells().next().is_some()) => Some("Choose a highlighted piece."),
            None => any(|it| !it.is_empty()).then_some("Choose a cell."),
        }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        arrangement: &Arrangement,
        table: &mut Table,
        theme: &Theme,
        renderer: &mut Renderer,
    ) {
        let game = table.game().clone();
        let (model, board) = (game.model(), game.model().board());
        let grids = |zoom| arrangement.boards.iter().map(|&room| Grid::new(board, room, zoom)).collect::<Vec<_>>();
        self.catch_up(table);
        self.steer(ui, &grids(self.zoom));
        let grids = grids(self.zoom);
        let locate = |point: Pos2| {
            let uncovered = ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id());
            grids
                .iter()
                .enumerate()
                .find_map(|(panel, grid)| Some((panel, grid.cell_at(board, point)?)))
                .filter(|_| uncovered)
        };
        for event in ui.input(|input| input.events.clone()) {
            if let Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event {
                let dropped = self.grabbed.take().is_some_and(|start| !pressed && start.distance(pos) > DRAG);
                let place = locate(pos).filter(|it| pressed || (dropped && Some(it.1) != self.selection.from));
                place.into_iter().for_each(|(panel, cell)| self.click(table, panel, cell, pos, pressed));
            }
        }
        self.ask_which(ui, table);
        let pointer = ui.input(|input| input.pointer.hover_pos());
        let dragged = pointer.filter(|&now| self.grabbed.is_some_and(|start| start.distance(now) > DRAG));
        for (index, (panel, grid)) in model.panels(side(table)).iter().zip(&grids).enumerate() {
            let hovered = pointer.and_then(locate).filter(|it| it.0 == index).map(|it| it.1);
            let mut scene = Scene::new(model, theme, *grid);
            Marks { table, panel, offered: &self.offered[index], selection: &self.selection, hovered, dragged }
                .add_to(&mut scene, &mut self.runner);
            let coordinates = scene.coordinates();
            renderer.show(ui.painter(), scene, FRAME);
            coordinates.iter().for_each(|label| write(ui.painter(), label));
            let above = pos2(grid.window.center().x, grid.window.top() - FRAME - TITLE / 2.0);
            let active = !self.offered[index].is_empty();
            let (font, color) =
                if active { (bold(16.0), theme.accent) } else { (FontId::proportional(16.0), theme.muted) };
            ui.painter().text(above, Align2::CENTER_CENTER, &panel.title, font, ink(color));
        }
    }

    /// The wheel and `+` and `-` zoom; the other buttons and the arrow keys pan.
    fn steer(&mut self, ui: &Ui, grids: &[Grid]) {
        self.can_zoom = grids[0].can_zoom();
        let whole = grids.iter().fold(Rect::NOTHING, |all, grid| all.union(grid.window));
        let response = ui.interact(whole, ui.id().with("boards"), Sense::drag());
        if !self.can_zoom {
            self.zoom = Zoom::default();
            return;
        }
        let (wheel, pointer) = (ui.input(|it| it.raw_scroll_delta.y), response.hover_pos());
        let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
        let grid = grids.iter().find(|grid| pointer.is_some_and(|it| grid.window.contains(it))).unwrap_or(&grids[0]);
        let notches =
            pointer.map_or(0.0, |_| wheel / 40.0) + presses(Key::Equals) + presses(Key::Plus) - presses(Key::Minus);
        self.zoom.scale(grid, 1.25_f32.powf(notches), pointer.unwrap_or(grid.window.center()));
        let keys =
            vec2(presses(Key::ArrowLeft) - presses(Key::ArrowRight), presses(Key::ArrowUp) - presses(Key::ArrowDown));
        let dragging = response.dragged() && !response.dragged_by(PointerButton::Primary);
        self.zoom.pan(grid, 60.0 * keys + if dragging { response.drag_delta() } else { Vec2::ZERO });
    }

    fn click(&mut self, table: &mut Table, panel: usize, cell: Cell, point: Pos2, pressed: bool) {
        let (game, offered) = (table.game().clone(), &self.offered[panel]);
        let click = match table.contest().turn() {
            None => Click::Refused("the game is over".to_owned()),
            Some(seat) if table.person_to_move().is_none() => {
                Click::Refused(format!("it is the turn of {}", game.rules().player(seat).name))
            }
            Some(_) if offered.is_empty() => Click::Refused("no move can be made on this board now".to_owned()),
            Some(_) => self.selection.click(game.model(), table.view.seen(), offered, cell),
        };
        (self.refusal, self.choices) = (None, None);
        match click {
            Click::Play(mv) => self.play(table, mv),
            Click::Choose(moves) => self.choices = Some((point, moves)),
            Click::Selected => self.grabbed = Some(point).filter(|_| pressed && self.selection.from.is_some()),
            Click::Refused(reason) => self.refusal = Some(reason),
        }
    }

    fn play(&mut self, table: &mut Table, mv: Move) {
        table.play(mv);
        (self.selection.from, self.choices) = (None, None);
        self.catch_up(table);
    }

    fn ask_which(&mut self, ui: &Ui, table: &mut Table) {
        let Some((point, moves)) = &self.choices else {
            return;
        };
        let area =
            egui::Area::new("which move".into()).fixed_pos(*point + vec2(10.0, 10.0)).order(egui::Order::Foreground);
        let buttons = |ui: &mut Ui| {
            moves.iter().copied().filter(|&mv| ui.button(table.game().model().move_title(mv)).clicked()).last()
        };
        let chosen = area
            .show(ui.ctx(), |ui| {
                egui::Frame::popup(ui.style()).show(ui, |ui| egui::ScrollArea::vertical().show(ui, buttons).inner).inner
            })
            .inner;
        if let Some(mv) = chosen.filter(|mv| table.contest().legal_moves().contains(mv)) {
            self.play(table, mv);
        }
    }
}
