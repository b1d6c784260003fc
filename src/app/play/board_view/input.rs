//! Turning the pointer and the keys into moves.

use egui::{Event, Key, PointerButton, Pos2, Rect, Sense, Ui};

use super::{BoardView, DRAG};
use crate::app::env::Env;
use crate::app::play::picker::Picker;
use crate::app::sound::Effect;
use crate::app::widgets::{ARROWS, Focus, pressed};
use crate::board::{Board, Cell};
use crate::scene::{Click, Grid, Pointer, Refusal, Slot, Zoom, aim, cursor};
use crate::session::{Command, Session};
use crate::state::Move;

/// A click goes through a tooltip, which a quick hand can reach before it has gone.
pub(super) fn is_uncovered(ui: &Ui, point: Pos2) -> bool {
    ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id() || layer.order == egui::Order::Tooltip)
}

impl BoardView {
    /// The panel and the cell that the pointer means, unless something covers them.
    pub(super) fn locate(&self, ui: &Ui, board: &Board, grids: &[Grid], point: Pos2) -> Option<(usize, Cell)> {
        let mut panels = grids
            .iter()
            .zip(&self.offered)
            .enumerate()
            .filter(|_| is_uncovered(ui, point) && self.runner.game().rules().has_board);
        panels.find_map(|(panel, (grid, offered))| Some((panel, aim(board, grid, offered, &self.selection, point)?)))
    }

    pub(super) fn follow_pointer(&mut self, ui: &Ui, grids: &[Grid], slots: &[Slot], session: &mut Session, env: &Env) {
        let game = session.game().clone();
        for event in ui.input(|input| input.events.clone()) {
            // A piece that is carried out of the window goes back.
            if matches!(event, Event::PointerMoved(pos) if !ui.ctx().screen_rect().contains(pos))
                && self.grabbed.take().is_some()
            {
                self.let_go();
            }
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else { continue };
            let dropped = self.grabbed.take().is_some_and(|start| !pressed && start.distance(pos) > DRAG);
            let place = self.locate(ui, game.model().board(), grids, pos);
            if let Some(place) = place.filter(|it| pressed || (dropped && Some(it.1) != self.selection.from)) {
                self.motions.was_dragged = dropped;
                self.click(session, env, place, pos);
                self.grabbed = Some(pos).filter(|_| pressed && self.selection.from == Some(place.1));
            } else if let Some(slot) =
                slots.iter().find(|slot| pressed && slot.rect.contains(pos) && is_uncovered(ui, pos))
            {
                self.pick_up(slot, session, env);
                self.grabbed = self.selection.stock.and(Some(pos));
            }
        }
    }

    /// Takes a piece of a reserve into the hand, or puts it back.
    fn pick_up(&mut self, slot: &Slot, session: &Session, env: &Env) {
        let (model, stock) = (session.game().model(), (slot.reserve.index, slot.kind));
        let is_own = session.person_to_move().is_some_and(|seat| model.reserve_id(stock.0, seat) == slot.reserve);
        let can_go = is_own && self.offered.iter().any(|offered| offered.drops(model, stock).next().is_some());
        let was_held = self.selection.stock == Some(stock);
        self.let_go();
        self.selection.stock = Some(stock).filter(|_| can_go && !was_held);
        self.refusal = (!can_go).then_some(Refusal::Shelved);
        env.audio.play(if can_go { Effect::Click } else { Effect::Refusal });
    }

    /// The wheel and `+` and `-` zoom, and the other buttons pan.
    pub(super) fn steer(&mut self, ui: &Ui, grids: &[Grid]) {
        self.can_zoom = grids[0].can_zoom();
        let whole = grids.iter().fold(Rect::NOTHING, |all, grid| all.union(grid.window));
        let response = ui.interact(whole, ui.id().with("boards"), Sense::DRAG);
        if !self.can_zoom {
            self.zoom = Zoom::default();
            return;
        }
        let (wheel, pointer) = (ui.input(|it| it.raw_scroll_delta.y), response.hover_pos());
        let presses = |key| f32::from(pressed(ui.ctx(), key));
        let grid = grids.iter().find(|grid| pointer.is_some_and(|it| grid.window.contains(it))).unwrap_or(&grids[0]);
        let notches =
            pointer.map_or(0.0, |_| wheel / 40.0) + presses(Key::Equals) + presses(Key::Plus) - presses(Key::Minus);
        let cursor = self.cursor.filter(|_| Focus::of(ui.ctx()).by_keys).map(|it| grid.centre(it.1));
        self.zoom.scale(grid, 1.25_f32.powf(notches), cursor.or(pointer).unwrap_or(grid.window.center()));
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.zoom.pan(grid, response.drag_delta());
        }
    }

    /// The arrows move the cursor, with Shift five cells at a time; P takes it to the next panel; Enter clicks.
    pub(super) fn follow_keys(&mut self, ui: &Ui, grids: &[Grid], session: &mut Session, env: &Env) {
        if session.snapshot().is_review() || session.turn().is_none() || !session.game().rules().has_board {
            return;
        }
        let (game, steps) = (session.game().clone(), if ui.input(|it| it.modifiers.shift) { 5 } else { 1 });
        let (board, arrow) = (game.model().board(), ARROWS.into_iter().find(|it| pressed(ui.ctx(), it.0)));
        let enters = session.awaited().is_none() && pressed(ui.ctx(), Key::Enter);
        match (self.cursor, arrow) {
            (None, _) if arrow.is_some() || enters => {
                let panel = self.offered.iter().position(|it| !it.is_empty()).unwrap_or(0);
                let open = self.offered[panel].sources.cells().chain(self.offered[panel].singles.cells());
                self.cursor = cursor::start(board, &grids[panel], open).map(|cell| (panel, cell));
            }
            (Some((panel, cell)), Some((_, towards))) => {
                let (grid, cell) =
                    (&grids[panel], (0..steps).fold(cell, |cell, _| cursor::step(board, &grids[panel], cell, towards)));
                self.zoom.pan(
                    grid,
                    grid.window.shrink(grid.cell.min(grid.window.size().min_elem() / 4.0)).clamp(grid.centre(cell))
                        - grid.centre(cell),
                );
                self.cursor = Some((panel, cell));
            }
            (Some((panel, cell)), None) if enters => self.click(session, env, (panel, cell), grids[panel].centre(cell)),
            (Some((panel, cell)), None) if pressed(ui.ctx(), Key::P) => {
                self.cursor = Some(((panel + 1) % grids.len(), cell))
            }
            _ => {}
        }
    }

    /// Why no click can make a move now, if none can.
    pub(super) fn why_idle(session: &Session) -> Option<Refusal> {
        match session.turn() {
            _ if session.snapshot().is_review() => Some(Refusal::Reviewing),
            None => Some(Refusal::Over),
            Some(_) => session.person_to_move().is_none().then_some(Refusal::NotYourTurn),
        }
    }

    fn click(&mut self, session: &mut Session, env: &Env, (panel, cell): (usize, Cell), point: Pos2) {
        let (offered, mut faults) = (&self.offered[panel], Vec::new());
        let click = match Self::why_idle(session) {
            Some(refusal) => Click::Refused(refusal),
            None if offered.is_empty() => Click::Refused(Refusal::OtherBoard),
            None => {
                let view = &session.snapshot().view;
                Pointer { runner: &mut self.runner, view, offered, faults: &mut faults }
                    .click(&mut self.selection, cell)
            }
        };
        faults.into_iter().for_each(|fault| session.note_display_fault(fault));
        if matches!(click, Click::Play(_)) {
            self.played_on = Some((panel, cell)).filter(|_| !self.offered[panel].turnings.is_empty());
        }
        self.answer(click, point, session, env);
    }

    pub(super) fn answer(&mut self, click: Click, point: Pos2, session: &mut Session, env: &Env) {
        (self.refusal, self.choices) = (None, None);
        match click {
            Click::Play(mv) => self.play(session, env, mv),
            Click::Chain(moves) => {
                for mv in moves {
                    if session.snapshot().legal.contains(&mv) {
                        self.play(session, env, mv);
                    }
                }
            }
            Click::Choose(moves) => self.choices = Some(Picker::new(point, moves, &mut self.runner, session)),
            Click::Selected => env.audio.play(Effect::Click),
            Click::Refused(reason) => {
                env.audio.play(Effect::Refusal);
                self.refusal = Some(reason);
            }
        }
    }

    fn play(&mut self, session: &mut Session, env: &Env, mv: Move) {
        session.obey(Command::Play(mv));
        self.let_go();
        self.catch_up(session, env);
    }

    pub(super) fn ask_which(&mut self, ui: &Ui, session: &mut Session, env: &mut Env) {
        let chosen = self.choices.as_ref().and_then(|picker| picker.show(ui, session, env));
        if let Some(mv) = chosen.filter(|mv| session.snapshot().legal.contains(mv)) {
            self.play(session, env, mv);
        }
    }
}
