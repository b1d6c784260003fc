//! Above the boards: whose turn it is, or the result. And the cover between two people's turns.

use egui::{Align, Align2, FontId, Key, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::name_of;
use crate::app::env::Env;
use crate::app::style::{bold, ink, mix};
use crate::app::table::Table;
use crate::app::widgets::{keyed_button, muted, paint_seat};
use crate::ruleset::Seat;

fn texts(table: &Table, env: &Env) -> (String, String, Option<Seat>) {
    let (model, state, words) = (table.game().model(), table.displayed().state(), &env.words);
    if let Some(outcome) = state.outcome() {
        let (result, reason) = words.of(&model.rules).outcome(model, outcome, |seat| name_of(table, words, seat));
        return (result, reason, outcome.winners().iter().next());
    }
    let [at, all] = [table.displayed(), table.contest()].map(|it| it.events().len());
    let detail = match table.agent(state.turn()) {
        _ if table.is_reviewing() => words.fill("reviewing", [("at", at.into()), ("all", all.into())]),
        _ if table.is_running() => String::new(),
        Some(_) if table.pace.paused => words.say("paused"),
        _ if table.is_thinking() => words.say("thinking"),
        None if table.people().len() == 1 && !table.pace.paused => words.say("your-turn"),
        _ => String::new(),
    };
    let title = match table.displayed().tick() {
        Some(_) => words.say(if table.pace.paused { "paused" } else { "running" }),
        None => words.fill("to-move", [("name", name_of(table, words, state.turn()).into())]),
    };
    (title, detail, Some(state.turn()))
}

pub fn show(ui: &mut Ui, rect: Rect, table: &Table, env: &Env) {
    let ((title, detail, seat), theme, is_over) = (texts(table, env), &env.theme, table.displayed().state().is_over());
    let is_narrow = rect.width() < 600.0;
    let fitted = |text: String, font: FontId, color, width: f32| {
        let mut job = egui::text::LayoutJob::simple_singleline(text, font, ink(color));
        job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
        ui.painter().layout_job(job)
    };
    let title = fitted(title, bold(if is_narrow { 17.0 } else { 22.0 }), theme.text, rect.width() - 80.0);
    let detail_font = FontId::proportional(if is_narrow { 13.0 } else { 16.0 });
    let detail = fitted(
        detail,
        detail_font,
        if is_over { theme.text } else { theme.muted },
        rect.width() - 90.0 - title.size().x,
    );
    let width =
        seat.map_or(0.0, |_| 30.0) + title.size().x + if detail.is_empty() { 0.0 } else { 14.0 + detail.size().x };
    let mut cursor = rect.center() - vec2(width / 2.0, 0.0);
    if is_over {
        let banner = Rect::from_center_size(rect.center(), vec2(width + 40.0, 44.0));
        ui.painter().rect(
            banner,
            22.0,
            ink(mix(theme.panel, theme.accent, 0.25)),
            (2.0, ink(theme.accent)),
            egui::StrokeKind::Inside,
        );
    }
    if let Some(seat) = seat {
        paint_seat(ui, table.game().rules(), seat, theme, cursor + vec2(10.0, 0.0), 10.0);
        cursor.x += 30.0;
    }
    for text in [title, detail] {
        let place = Align2::LEFT_CENTER.anchor_size(cursor, text.size());
        ui.put(place, egui::Label::new(text));
        cursor.x = place.right() + 14.0;
    }
}

/// The screen between two people's turns, when each has secrets from the other.
pub fn cover(ui: &mut Ui, area: Rect, table: &mut Table, env: &Env) {
    let name = table.awaited().map(|seat| name_of(table, &env.words, seat)).unwrap_or_default();
    let middle = Rect::from_center_size(area.center(), vec2(area.width(), 160.0));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(middle).layout(Layout::top_down(Align::Center)));
    ui.label(RichText::new(env.words.fill("pass-screen", [("name", name.into())])).font(bold(26.0)));
    ui.label(muted(env.words.say("look-away"), &env.theme));
    ui.add_space(16.0);
    if keyed_button(&mut ui, env.words.say("ready"), Key::Enter) {
        table.hand_over();
    }
}
