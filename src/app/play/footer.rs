//! Below the boards: what is going on, and the moves that only a button can make.

use egui::{Align, Key, Label, Layout, Rect, Ui, UiBuilder, vec2};

use super::Play;
use super::controls::{Control, OTHERS};
use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{keyed_button, pressed, pressed_digit, primary};
use crate::ruleset::Color;
use crate::scene::Arrangement;
use crate::session::Command;
use crate::state::{Deed, Move};
use crate::words::Words;

/// The most moves with no cell that get a button each; more go into a menu.
const MAX_BUTTONS: usize = 4;

impl Play {
    pub(super) fn show_footer(&mut self, ui: &mut Ui, rect: Rect, env: &Env) -> Option<Control> {
        let mut row = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        if rect.width() < 700.0 {
            row.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
            row.spacing_mut().button_padding.x = 6.0;
        }
        let control = self.show_afterwards(&mut row, env);
        self.show_buttons(&mut row, env);
        let (text, color) = self.footer_text(rect.width() > 700.0, env);
        let buttons = rect.right() - row.cursor().right();
        let room = if rect.width() > 2.0 * buttons + 420.0 {
            rect.shrink2(vec2(buttons, 0.0))
        } else {
            rect.with_max_x(rect.right() - buttons)
        };
        centred(ui, room, &text, color);
        control
    }

    /// The ruleset's own line, for the position on display.
    fn status(&self, words: &Words) -> String {
        let (model, snapshot) = (self.session.game().model(), self.session.snapshot());
        snapshot.shown_turn().map(|_| words.of(&model.rules).text(model, &snapshot.status)).unwrap_or_default()
    }

    fn footer_text(&self, is_wide: bool, env: &Env) -> (String, Color) {
        let (session, theme, words) = (&self.session, &env.theme, &env.words);
        let (model, snapshot, status) = (session.game().model(), session.snapshot(), self.status(words));
        if session.awaited().is_some() {
            return (words.say("hide-first"), theme.text);
        } else if let Some(refusal) = &self.boards.refusal {
            return (words.of(&model.rules).refusal(model, refusal), theme.warning());
        } else if let Some(hint) = snapshot.hint {
            let name = words.of(&model.rules).deed(model, Deed::Move(hint), snapshot.hint_label.as_deref());
            return (words.fill("hint-is", [("move", name.into())]), theme.accent);
        } else if snapshot.is_cycling {
            return (status, theme.accent);
        }
        let color = if status.is_empty() { theme.muted } else { theme.text };
        let main = if status.is_empty() { self.boards.advice(session, env) } else { Some(status) };
        let zooming = (self.boards.can_zoom && is_wide).then(|| words.say("advice-zoom"));
        (main.into_iter().chain(zooming).collect::<Vec<_>>().join(" "), color)
    }

    /// An empty board gives no clue of what to do, so until the person has moved, the ruleset's line is written on it.
    pub(super) fn show_opening(&self, ui: &Ui, arrangement: &Arrangement, env: &Env) {
        let (model, snapshot, theme) = (self.session.game().model(), self.session.snapshot(), &env.theme);
        let Some(person) =
            self.session.person_to_move().filter(|_| !snapshot.status.is_empty() && model.rules.has_board)
        else {
            return;
        };
        let is_empty = || model.rules.seats().all(|seat| model.piece_count(&snapshot.shown, seat) == 0);
        if snapshot.record.iter().any(|event| event.seat == person) || !is_empty() {
            return;
        }
        let board = arrangement.boards[self.boards.open_panel().unwrap_or(0)];
        let mut job = egui::text::LayoutJob::simple(
            self.status(&env.words),
            bold(20.0),
            ink(theme.text),
            (board.width() - 60.0).max(120.0),
        );
        job.halign = Align::Center;
        let text = ui.painter().layout_job(job);
        let plate = Rect::from_center_size(board.lerp_inside(vec2(0.5, 0.3)), text.size() + vec2(40.0, 28.0));
        // It makes way for the pointer, so that the cells under it can be chosen.
        let mut painter = ui.painter().clone();
        if ui.input(|input| input.pointer.hover_pos()).is_some_and(|pointer| plate.contains(pointer)) {
            painter.set_opacity(0.25);
        }
        painter.rect(plate, 12.0, ink(theme.panel), (2.0, ink(theme.accent)), egui::StrokeKind::Inside);
        painter.galley(plate.center() - vec2(0.0, text.size().y / 2.0), text, ink(theme.text));
    }

    /// The ways back to the result, and on to a review, once the card has been put away.
    fn show_afterwards(&self, ui: &mut Ui, env: &Env) -> Option<Control> {
        let is_offered = |control: Control| match control {
            Control::Result => true,
            Control::Review => self.review.is_none(),
            _ => false,
        };
        let offered = OTHERS.into_iter().filter(|&(control, ..)| is_offered(control) && self.ending.is_none());
        let possible = offered.filter(|(control, ..)| control.is_possible(&self.session));
        possible
            .filter(|&(_, name, key)| keyed_button(ui, env.words.say(name), key))
            .last()
            .map(|(control, ..)| control)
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
        let hide = primary(format!("{} (Enter)", words.say("hide-my-side")), &env.theme);
        if session.awaited().is_some() && (ui.add(hide).clicked() || pressed(ui.ctx(), Key::Enter)) {
            session.obey(Command::HandOver);
        }
        if session.person_to_move().is_none() {
            return;
        }
        let (legal, tick, game_words) = (&session.snapshot().legal, session.snapshot().tick, words.of(rules));
        let plain = legal.iter().copied().filter(|&mv| mv.to().is_none() && Some(mv) != tick).take(500);
        // A card is clicked. Its moves are in the menu too, for the keyboard.
        let (mut listed, mut plain): (Vec<Move>, Vec<Move>) = plain.partition(|&mv| model.card_of(mv).is_some());
        if plain.len() > MAX_BUTTONS {
            listed.splice(..0, plain.drain(..));
        }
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
        let mut buttons = |ui: &mut Ui, moves: &[Move]| {
            moves.iter().copied().filter(|&mv| numbered(ui, self.boards.title_of(mv, session, env))).last()
        };
        let mut chosen = buttons(ui, &plain);
        if !listed.is_empty() {
            let title = words.say(if listed.iter().all(|&mv| model.card_of(mv).is_some()) {
                "card-moves"
            } else {
                "other-moves"
            });
            let menu =
                ui.menu_button(title, |ui| egui::ScrollArea::vertical().show(ui, |ui| buttons(ui, &listed)).inner);
            chosen = chosen.or(menu.inner.flatten());
        }
        if let Some((action, _)) = random {
            session.obey(Command::PlayAtRandom { action });
        }
        if let Some(mv) = chosen {
            session.obey(Command::Play(mv));
        }
        self.boards.rotate_button(ui, model, env);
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
