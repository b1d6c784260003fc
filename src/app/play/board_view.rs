//! The boards of the play screen: drawing them, and turning the pointer and the keys into moves.

use std::collections::HashMap;

use egui::{Align2, Event, FontId, Key, PointerButton, Pos2, Rect, Sense, Ui};

use super::hover::Hover;
use super::motion::Motions;
use super::picker::Picker;
use crate::app::env::Env;
use crate::app::sound::Effect;
use crate::app::style::{bold, ink};
use crate::app::widgets::{ARROWS, Focus, keyed_button, pressed};
use crate::board::{Board, Cell};
use crate::game::Runner;
use crate::scene::{
    Arrangement, Click, FRAME, Grid, Marks, Offered, Pointer, Refusal, Selection, Sketch, Slot, Zoom, aim, cursor,
    near_seat, slots, starts_high, title_place,
};
use crate::session::{Command, Session};
use crate::state::{Deed, Model, Move};

/// How far the pointer must move with its button down to drag a piece.
const DRAG: f32 = 8.0;

pub struct BoardView {
    /// For previews, which never touch the game itself.
    runner: Runner,
    zoom: Zoom,
    selection: Selection,
    /// For each panel, as of a revision of the session.
    offered: Vec<Offered>,
    revision: Option<u64>,
    /// What the ruleset calls the moves that have had a button in this revision.
    labels: HashMap<Move, Option<String>>,
    /// Where the button went down on the piece that is held.
    grabbed: Option<Pos2>,
    choices: Option<Picker>,
    /// The panel and the cell that the keyboard is on, once it has been used.
    cursor: Option<(usize, Cell)>,
    hover: Hover,
    /// Where a move has just been made. A preview there would be a red one, over what the person has put down.
    played_on: Option<(usize, Cell)>,
    pub motions: Motions,
    /// Moves to point out, the best first, each with its score.
    pub advised: Vec<(Move, String)>,
    /// A move to point out as a hint would, in a review.
    pub better: Option<Move>,
    /// Why the last click did nothing.
    pub refusal: Option<Refusal>,
    pub flipped: bool,
    pub can_flip: bool,
    pub can_zoom: bool,
}

/// A click goes through a tooltip, which a quick hand can reach before it has gone.
fn is_uncovered(ui: &Ui, point: Pos2) -> bool {
    ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id() || layer.order == egui::Order::Tooltip)
}

impl BoardView {
    pub fn new(session: &Session) -> Self {
        let rules = session.game().rules();
        Self {
            runner: Runner::new(session.game()),
            zoom: Zoom::default(),
            selection: Selection::default(),
            offered: Vec::new(),
            revision: None,
            labels: HashMap::new(),
            grabbed: None,
            choices: None,
            cursor: None,
            hover: Hover::default(),
            played_on: None,
            motions: Motions::default(),
            advised: Vec::new(),
            better: None,
            refusal: None,
            // A lone person's pieces start at the bottom.
            flipped: session.seating().lone_person().is_some_and(|seat| starts_high(rules, seat)),
            can_flip: false,
            can_zoom: false,
        }
    }

    /// Starts afresh under new rules, seen from the same place.
    pub fn adopt(&mut self, session: &Session) {
        *self = Self { flipped: self.flipped, zoom: self.zoom, ..Self::new(session) };
    }

    fn catch_up(&mut self, session: &Session, env: &Env) {
        if self.revision.replace(session.revision()) == Some(session.revision()) {
            return;
        }
        self.motions.follow(session, env);
        self.labels.clear();
        let model = session.game().model();
        let legal = &session.snapshot().legal;
        self.offered =
            model.panels(session.snapshot().side()).iter().map(|panel| Offered::new(model, panel, legal)).collect();
        if let Some((panel, _)) = self.cursor.as_mut().filter(|it| self.offered[it.0].is_empty()) {
            *panel = self.offered.iter().position(|it| !it.is_empty()).unwrap_or(*panel);
        }
        // Real time goes on under the person's hand, and must not knock a piece out of it.
        if !session.is_running() {
            self.let_go();
            self.refusal = None;
            self.keep_hold(session);
        }
    }

    /// In a turn that only the piece which has just moved can go on with, that piece stays in the hand.
    fn keep_hold(&mut self, session: &Session) {
        let (snapshot, mover) = (session.snapshot(), session.person_to_move());
        let last = snapshot.view.events().last().filter(|event| Some(event.seat) == mover);
        let Some(Deed::Move(mv)) = last.map(|event| event.deed) else { return };
        let Some((cell, offered)) =
            mv.to().and_then(|cell| Some((cell, self.offered.iter().find(|it| it.is_only_from(cell))?)))
        else {
            return;
        };
        self.selection.from = Some(cell);
        Pointer { runner: &mut self.runner, view: &snapshot.view, offered, faults: &mut Vec::new() }
            .follow_on(&mut self.selection);
    }

    /// Whether the boards have been drawn as the session now stands.
    pub fn has_shown(&self, session: &Session) -> bool {
        self.revision == Some(session.revision())
    }

    /// What the button of a move with no cell says.
    pub fn title_of(&mut self, mv: Move, session: &Session, env: &Env) -> String {
        let (model, words) = (session.game().model(), env.words.of(session.game().rules()));
        let (runner, view) = (&mut self.runner, &session.snapshot().view);
        let label = self.labels.entry(mv).or_insert_with(|| runner.own_label(view, mv).ok().flatten());
        label.as_ref().map_or_else(|| words.move_title(model, mv), |label| words.text(model, label))
    }

    /// The first panel on which the person has a move.
    pub fn open_panel(&self) -> Option<usize> {
        self.offered.iter().position(|offered| !offered.is_empty())
    }

    /// If the previewed move can be turned, a button that does so and says how it is turned now.
    pub fn rotate_button(&mut self, ui: &mut Ui, model: &Model, env: &Env) {
        let turnable = self.offered.iter().find(|offered| offered.turnings.len() > 1);
        let Some(mv) = turnable.and_then(|offered| self.selection.turning(offered)) else { return };
        let way = env.words.of(&model.rules).parameter(model, mv).unwrap_or_default();
        if keyed_button(ui, env.words.fill("rotate-from", [("way", way.into())]), Key::Z) {
            self.offered.iter().for_each(|offered| self.selection.rotate(offered));
            self.refusal = None;
        }
    }

    /// Drops a move that has been begun. Returns whether there was one.
    pub fn let_go(&mut self) -> bool {
        self.choices.take().is_some() | self.selection.let_go()
    }

    /// The name of the message on what the person can do next, if they can do anything.
    pub fn advice(&self) -> Option<&'static str> {
        let any = |test: fn(&Offered) -> bool| self.offered.iter().any(test);
        match self.selection.from {
            Some(_) => Some("advice-target"),
            None if self.selection.stock.is_some() => Some("advice-target"),
            None if any(|it| it.sources.cells().next().is_some()) => Some("advice-piece"),
            None => any(|it| !it.is_empty()).then_some("advice-cell"),
        }
    }

    pub fn show(&mut self, ui: &Ui, arrangement: &Arrangement, session: &mut Session, env: &mut Env) {
        let (game, (words, theme)) = (session.game().clone(), env.look());
        let (model, board) = (game.model(), game.model().board());
        let flipped = self.flipped && !game.rules().look.upright;
        let grids = |zoom| {
            arrangement.boards.iter().map(|&room| Grid::new(board, room, zoom).flipped(flipped)).collect::<Vec<_>>()
        };
        self.catch_up(session, env);
        self.steer(ui, &grids(self.zoom));
        self.can_flip = grids(Zoom::default())[0].can_flip() && !game.rules().look.upright;
        self.ask_which(ui, session, env);
        self.follow_keys(ui, &grids(self.zoom), session, env);
        let grids = grids(self.zoom);
        let near = || near_seat(&model.rules, session.snapshot().side(), grids[0].is_flipped());
        let slots =
            if model.rules.reserves.is_empty() { Vec::new() } else { slots(model, arrangement.whole(), near()) };
        self.follow_pointer(ui, &grids, &slots, session, env);
        let pointer = ui.input(|input| input.pointer.hover_pos());
        let dragged = pointer.filter(|&now| self.grabbed.is_some_and(|start| start.distance(now) > DRAG));
        let cursor = self.cursor.filter(|_| Focus::of(ui.ctx()).by_keys && session.person_to_move().is_some());
        let pointed = pointer.and_then(|point| self.locate(ui, board, &grids, point));
        self.played_on.take_if(|place| Some(*place) != pointed);
        let pointed = pointed.filter(|_| self.played_on.is_none());
        let hovered = self.hover.follow(pointed, self.selection.from, &self.offered, &mut self.runner, session);
        if dragged.is_none() && self.choices.is_none() {
            self.hover.show(ui, &grids, session, env);
        }
        for (index, (panel, grid)) in model.panels(session.snapshot().side()).iter().zip(&grids).enumerate() {
            let here = |place: Option<(usize, Cell)>| place.filter(|it| it.0 == index).map(|it| it.1);
            let (offered, selection, animation) = (&self.offered[index], &self.selection, self.motions.on(index));
            let mut sketch = Sketch::new(model, &theme, grid.clone());
            if index == 0 {
                let shown = &session.snapshot().shown;
                sketch.add_reserves(shown, &slots, selection.held_stock(model, shown));
                sketch.add_dice(shown, arrangement.whole(), self.motions.tumbling());
            }
            Marks {
                view: &session.snapshot().view,
                shown: &session.snapshot().shown,
                marked: &session.snapshot().marked,
                links: &session.snapshot().links,
                hint: session.snapshot().hint.or(self.better),
                panel,
                offered,
                selection,
                hovered: here(hovered),
                dragged,
                cursor: here(cursor),
                advised: &self.advised,
                animation,
                aftermath: self.motions.aftermath(index),
            }
            .add_to(&mut sketch, &mut self.runner);
            sketch.add_coordinates();
            env.canvas.show(ui.painter(), sketch, FRAME);
            let (font, color) =
                if offered.is_empty() { (FontId::proportional(16.0), theme.muted) } else { (bold(16.0), theme.accent) };
            let is_player = session.snapshot().view.viewer().is_some();
            let title = words.of(game.rules()).panel(panel, session.snapshot().side(), is_player);
            let place = ui.painter().text(title_place(grid), Align2::CENTER_CENTER, &title, font, ink(color));
            let label = ui.interact(place, ui.id().with(("title", index)), Sense::hover());
            label.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &title));
        }
        env.lively |= self.motions.is_playing();
    }

    /// The panel and the cell that the pointer means, unless something covers them.
    fn locate(&self, ui: &Ui, board: &Board, grids: &[Grid], point: Pos2) -> Option<(usize, Cell)> {
        let mut panels = grids.iter().zip(&self.offered).enumerate().filter(|_| is_uncovered(ui, point));
        panels.find_map(|(panel, (grid, offered))| Some((panel, aim(board, grid, offered, &self.selection, point)?)))
    }

    fn follow_pointer(&mut self, ui: &Ui, grids: &[Grid], slots: &[Slot], session: &mut Session, env: &Env) {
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
    fn steer(&mut self, ui: &Ui, grids: &[Grid]) {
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
    fn follow_keys(&mut self, ui: &Ui, grids: &[Grid], session: &mut Session, env: &Env) {
        if session.snapshot().is_review() || session.turn().is_none() {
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

    fn click(&mut self, session: &mut Session, env: &Env, (panel, cell): (usize, Cell), point: Pos2) {
        let (offered, mut faults) = (&self.offered[panel], Vec::new());
        let click = match session.turn() {
            _ if session.snapshot().is_review() => Click::Refused(Refusal::Reviewing),
            None => Click::Refused(Refusal::Over),
            Some(_) if session.person_to_move().is_none() => Click::Refused(Refusal::NotYourTurn),
            Some(_) if offered.is_empty() => Click::Refused(Refusal::OtherBoard),
            Some(_) => {
                let view = &session.snapshot().view;
                Pointer { runner: &mut self.runner, view, offered, faults: &mut faults }
                    .click(&mut self.selection, cell)
            }
        };
        faults.into_iter().for_each(|fault| session.note_display_fault(fault));
        (self.refusal, self.choices) = (None, None);
        match click {
            Click::Play(mv) => {
                self.played_on = Some((panel, cell)).filter(|_| !self.offered[panel].turnings.is_empty());
                self.play(session, env, mv);
            }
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

    fn ask_which(&mut self, ui: &Ui, session: &mut Session, env: &mut Env) {
        let chosen = self.choices.as_ref().and_then(|picker| picker.show(ui, session, env));
        if let Some(mv) = chosen.filter(|mv| session.snapshot().legal.contains(mv)) {
            self.play(session, env, mv);
        }
    }
}
