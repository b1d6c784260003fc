//! The boards of the play screen: what is held and offered on them, and drawing them.

mod cards;
mod input;

use std::collections::HashMap;

use egui::{Align2, FontId, Key, Pos2, Sense, Ui};

use super::hover::Hover;
use super::motion::Motions;
use super::picker::Picker;
use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{Focus, keyed_button};
use crate::board::Cell;
use crate::game::{Change, Runner};
use crate::scene::{
    Arrangement, FRAME, Grid, Marks, Offered, Pointer, Refusal, Selection, Sketch, Zoom, near_seat, slots, starts_high,
    title_place,
};
use crate::session::Session;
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
    /// The move that was last previewed in this revision, with what it would do.
    foreseen: Option<(Move, Vec<Change>)>,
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
            foreseen: None,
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
        self.foreseen = None;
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

    /// Works out what the move on a panel's cell would do. A script that fails in a preview is left to fail in the move itself.
    fn foresee(&mut self, place: Option<(usize, Cell)>, session: &Session) {
        let model = session.game().model();
        let moves = place
            .filter(|_| model.rules.look.preview)
            .map(|(panel, cell)| self.offered[panel].between(self.selection.from, cell));
        let mv = moves.into_iter().flatten().find(|&mv| model.card_of(mv) == self.selection.card);
        if mv != self.foreseen.as_ref().map(|(known, _)| *known) {
            self.foreseen = mv.map(|mv| (mv, self.runner.preview(&session.snapshot().view, mv).unwrap_or_default()));
        }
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
        if keyed_button(ui, env.words.of(&model.rules).turning(model, mv), Key::Z) {
            self.offered.iter().for_each(|offered| self.selection.rotate(offered));
            self.refusal = None;
        }
    }

    /// Drops a move that has been begun. Returns whether there was one.
    pub fn let_go(&mut self) -> bool {
        self.choices.take().is_some() | self.selection.let_go()
    }

    /// What the person can do next, if they can do anything.
    pub fn advice(&self, session: &Session, env: &Env) -> Option<String> {
        let model = session.game().model();
        env.words.of(&model.rules).advice(model, &self.selection, &self.offered, &session.snapshot().legal)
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
        if let Some(room) = arrangement.cards {
            self.follow_card_clicks(ui, room, session, env);
        }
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
        self.foresee(cursor.or(hovered), session);
        for (index, (panel, grid)) in model.panels(session.snapshot().side()).iter().zip(&grids).enumerate() {
            let here = |place: Option<(usize, Cell)>| place.filter(|it| it.0 == index).map(|it| it.1);
            let (offered, selection, animation) = (&self.offered[index], &self.selection, self.motions.on(index));
            let mut sketch = Sketch::in_room(model, &theme, arrangement.boards[index], grid.clone());
            if index == 0 {
                let shown = &session.snapshot().shown;
                sketch.add_reserves(shown, &slots, selection.held_stock(model, shown));
                sketch.add_dice(shown, arrangement.whole(), self.motions.tumbling());
                if let Some(room) = arrangement.cards {
                    self.add_cards(ui, room, &mut sketch, session, env);
                }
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
                foreseen: self.foreseen.as_ref().map_or(&[], |(_, changes)| changes),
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
}
