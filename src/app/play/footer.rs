//! Below the boards: what is going on, and the moves that only a button can make.

use egui::{Align, Key, Label, Layout, Rect, Ui, UiBuilder, vec2};

use super::{Play, name_of};
use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{keyed_button, pressed_digit};
use crate::ruleset::Color;
use crate::state::Deed;

/// The most moves with no cell that get a button each; more go into a menu.
const MAX_BUTTONS: usize = 4;

impl Play {
    /// `between` is the room between two panels, where the status goes if there is any.
    pub(super) fn show_footer(&mut self, ui: &mut Ui, rect: Rect, between: Option<Rect>, env: &Env) {
        let mut row = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        self.show_buttons(&mut row, env);
        let (table, theme, words) = (&self.table, &env.theme, &env.words);
        let (model, game_words) = (table.game().model(), words.of(table.game().rules()));
        let status = if table.displayed().turn().is_some() { game_words.text(&table.status) } else { String::new() };
        between.into_iter().for_each(|room| centred(ui, room.shrink2(vec2(8.0, 0.0)), &status, theme.text));
        let (text, color) = match (self.boards.refusal, table.hint) {
            (Some(refusal), _) => (refusal.text(model, words), theme.warning()),
            (_, Some(hint)) => {
                (words.fill("hint-is", [("move", game_words.deed(model, Deed::Move(hint)).into())]), theme.accent)
            }
            _ if table.contest().is_cycling() => (status, theme.accent),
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
        let (game, table) = (self.table.game().clone(), &mut self.table);
        let (model, rules, words) = (game.model(), game.rules(), &env.words);
        if table.is_reviewing() && table.contest().turn().is_some() && keyed_button(ui, words.say("play-on"), Key::End)
        {
            table.look_at(usize::MAX);
        }
        if let Some(next) = table.awaited()
            && keyed_button(ui, words.fill("hand-over", [("name", name_of(table, words, next).into())]), Key::Enter)
        {
            table.hand_over();
        }
        if table.person_to_move().is_none() {
            return;
        }
        let (legal, tick, game_words) = (table.contest().legal_moves(), table.contest().tick(), words.of(rules));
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
        random.into_iter().for_each(|(action, _)| table.play_at_random(action));
        chosen.into_iter().for_each(|mv| table.play(mv));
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
