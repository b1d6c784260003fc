//! Below the boards: what is going on, and the moves that only a button can make.

use egui::{Align, Key, Label, Layout, Rect, Ui, UiBuilder, vec2};

use super::Play;
use super::header::name_of;
use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{keyed_button, pressed_digit};
use crate::app::words::Words;
use crate::ruleset::Color;
use crate::scene::Refusal;
use crate::session::Command;
use crate::state::{Deed, Model};

/// The most moves with no cell that get a button each; more go into a menu.
const MAX_BUTTONS: usize = 4;

impl Play {
    /// `between` is the room between two panels, where the status goes if there is any.
    pub(super) fn show_footer(&mut self, ui: &mut Ui, rect: Rect, between: Option<Rect>, env: &Env) {
        let mut row = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        self.show_buttons(&mut row, env);
        let (session, theme, words) = (&self.session, &env.theme, &env.words);
        let (model, game_words) = (session.game().model(), words.of(session.game().rules()));
        let status = if session.snapshot().shown_turn().is_some() {
            game_words.text(model, &session.snapshot().status)
        } else {
            String::new()
        };
        between.into_iter().for_each(|room| centred(ui, room.shrink2(vec2(8.0, 0.0)), &status, theme.text));
        let (text, color) = match (&self.boards.refusal, session.snapshot().hint) {
            (Some(refusal), _) => (refusal_text(refusal, model, words), theme.warning()),
            (_, Some(hint)) => {
                (words.fill("hint-is", [("move", game_words.deed(model, Deed::Move(hint)).into())]), theme.accent)
            }
            _ if session.snapshot().is_cycling => (status, theme.accent),
            _ if between.is_some() => (String::new(), theme.muted),
            _ => {
                let main = if status.is_empty() { self.boards.advice().map(|it| words.say(it)) } else { Some(status) };
                let zooming = (self.boards.can_zoom && rect.width() > 700.0).then(|| words.say("advice-zoom"));
                (main.into_iter().chain(zooming).collect::<Vec<_>>().join(" "), theme.muted)
            }
        };
        let buttons = rect.right() - row.cursor().right();
        let room = if rect.width() > 2.0 * buttons + 420.0 {
            rect.shrink2(vec2(buttons, 0.0))
        } else {
            rect.with_max_x(rect.right() - buttons)
        };
        centred(ui, room, &text, color);
    }

    /// From right to left. The digits press those that make moves.
    fn show_buttons(&mut self, ui: &mut Ui, env: &Env) {
        let (game, session) = (self.session.game().clone(), &mut self.session);
        let (model, rules, words) = (game.model(), game.rules(), &env.words);
        if session.snapshot().is_review()
            && session.turn().is_some()
            && keyed_button(ui, words.say("play-on"), Key::End)
        {
            session.obey(Command::LookAt(usize::MAX));
        }
        if let Some(next) = session.awaited()
            && keyed_button(ui, words.fill("hand-over", [("name", name_of(session, words, next).into())]), Key::Enter)
        {
            session.obey(Command::HandOver);
        }
        if session.person_to_move().is_none() {
            return;
        }
        let (legal, tick, game_words) = (&session.snapshot().legal, session.snapshot().tick, words.of(rules));
        let plain: Vec<_> =
            legal.iter().copied().filter(|&mv| mv.to().is_none() && Some(mv) != tick).take(500).collect();
        let labelled = rules.actions.iter().filter_map(|it| {
            Some((model.actions.iter().position(|action| action.name == it.name.text)?, it.random_button.as_ref()?))
        });
        let mut place = 0;
        let mut numbered = |ui: &mut Ui, text: String| {
            place += 1;
            ui.button(if place < 10 { format!("{text} ({place})") } else { text }).clicked()
                || pressed_digit(ui.ctx(), place - 1)
        };
        let random = labelled
            .filter(|it| legal.iter().any(|mv| mv.action() == it.0))
            .filter(|it| numbered(ui, game_words.label(it.1)))
            .last();
        let mut buttons =
            |ui: &mut Ui| plain.iter().copied().filter(|&mv| numbered(ui, game_words.move_title(model, mv))).last();
        let chosen = if plain.len() <= MAX_BUTTONS {
            buttons(ui)
        } else {
            ui.menu_button(words.say("other-moves"), |ui| egui::ScrollArea::vertical().show(ui, buttons).inner)
                .inner
                .flatten()
        };
        if let Some((action, _)) = random {
            session.obey(Command::PlayAtRandom { action });
        }
        if let Some(mv) = chosen {
            session.obey(Command::Play(mv));
        }
        if self.boards.can_rotate() && keyed_button(ui, words.say("rotate"), Key::Z) {
            self.boards.rotate();
        }
    }
}

/// A text in the middle of a rectangle, wrapped to its width.
fn centred(ui: &mut Ui, rect: Rect, text: &str, color: Color) {
    if rect.width() > 60.0 && !text.is_empty() {
        let font = egui::FontId::proportional(if rect.width() < 400.0 { 13.0 } else { 15.0 });
        let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, ink(color), rect.width());
        job.halign = Align::Center;
        let text = ui.painter().layout_job(job);
        ui.put(rect, Label::new(text));
    }
}

fn refusal_text(refusal: &Refusal, model: &Model, words: &Words) -> String {
    let name = |cell| model.board().name(cell).into();
    match *refusal {
        Refusal::Over => words.say("refusal-over"),
        Refusal::Reviewing => words.say("refusal-reviewing"),
        Refusal::NotYourTurn => words.say("refusal-not-your-turn"),
        Refusal::OtherBoard => words.say("refusal-other-board"),
        Refusal::Turn(cell) => words.fill("refusal-turn", [("cell", name(cell))]),
        Refusal::OutOfReach(from, to) => words.fill("refusal-out-of-reach", [("from", name(from)), ("to", name(to))]),
        Refusal::Closed(cell) => words.fill("refusal-closed", [("cell", name(cell))]),
        Refusal::Empty(cell) => words.fill("refusal-empty", [("cell", name(cell))]),
        Refusal::Theirs(cell) => words.fill("refusal-theirs", [("cell", name(cell))]),
        Refusal::Stuck(cell) => words.fill("refusal-stuck", [("cell", name(cell))]),
        Refusal::Forbidden => words.say("refusal-forbidden"),
        Refusal::Told(ref reason) => words.of(&model.rules).text(model, reason),
    }
}
