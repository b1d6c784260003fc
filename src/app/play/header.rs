//! Above the boards: whose turn it is, or the result. And the cover between two people's turns.

use egui::{Align, Align2, FontId, Key, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::app::env::Env;
use crate::app::style::{bold, ink};
use crate::app::widgets::{keyed_button, muted, paint_seat};
use crate::ruleset::Seat;
use crate::scene::mix;
use crate::session::Command;
use crate::session::Session;
use crate::state::{Ending, Outcome};
use crate::words::Words;

/// What to call whoever has a seat: a person's name, or else the side's.
pub fn name_of(session: &Session, words: &Words, seat: Seat) -> String {
    words.of(session.game().rules()).occupant(session.seating(), seat)
}

/// The result, addressed to the people at the screen, and its reason.
pub fn announcement(session: &Session, outcome: Outcome, words: &Words) -> (String, String) {
    let (game, seating) = (session.game(), session.seating());
    let (plain, reason) = words.of(game.rules()).outcome(game.model(), outcome, |seat| name_of(session, words, seat));
    let winners: Vec<Seat> = outcome.winners().iter().collect();
    let name = |seat: Seat| seating.player(seat).map(|player| player.name.clone()).unwrap_or_default();
    let result = match (outcome.ending, seating.lone_person(), &winners[..]) {
        (Ending::Won(_), Some(person), _) => {
            let is_named = name(person) != words.fill("player-number", [("number", 1.into())]);
            let message = if winners.contains(&person) { "you-win" } else { "you-lose" };
            words.fill(message, [("name", name(person).into()), ("named", u8::from(is_named).into())])
        }
        (_, None, &[winner])
            if seating.people().contains(&winner) && name(winner) != words.of(game.rules()).seat(winner) =>
        {
            words.fill("person-wins", [("name", name(winner).into())])
        }
        _ => plain,
    };
    (result, reason)
}

fn texts(session: &Session, env: &Env) -> (String, String, Option<Seat>) {
    let (state, words) = (session.snapshot().view.seen(), &env.words);
    if let Some(outcome) = state.outcome() {
        let (result, reason) = announcement(session, outcome, words);
        return (result, reason, None);
    }
    // The screen still shows the last player's secrets, so it must not call the next one over.
    if let Some(holder) = session.snapshot().view.viewer().filter(|_| session.awaited().is_some()) {
        return (
            words.fill("turn-over", [("name", name_of(session, words, holder).into())]),
            String::new(),
            Some(holder),
        );
    }
    let (at, all) = (session.snapshot().shown_events(), session.snapshot().record.len());
    let detail = match session.seating().agent(state.turn()) {
        _ if session.snapshot().is_review() => words.fill("reviewing", [("at", at.into()), ("all", all.into())]),
        _ if session.is_running() => String::new(),
        Some(_) if session.pace().paused => words.say("paused"),
        _ if session.is_thinking() => words.say("thinking"),
        None if session.seating().lone_person() == Some(state.turn()) && !session.pace().paused => {
            words.say("your-turn")
        }
        _ => String::new(),
    };
    let title = match session.snapshot().tick {
        Some(_) => words.say(if session.pace().paused { "paused" } else { "running" }),
        None => words.fill("to-move", [("name", name_of(session, words, state.turn()).into())]),
    };
    (title, detail, Some(state.turn()))
}

pub fn show(ui: &mut Ui, rect: Rect, session: &Session, env: &Env) {
    let ((title, detail, seat), theme, is_over) =
        (texts(session, env), &env.theme, session.snapshot().view.seen().is_over());
    let is_narrow = rect.width() < 520.0;
    let fitted = |text: String, font: FontId, color, width: f32| {
        let mut job = egui::text::LayoutJob::simple_singleline(text, font, ink(color));
        job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
        ui.painter().layout_job(job)
    };
    let title = fitted(title, bold(if is_narrow { 17.0 } else { 22.0 }), theme.text, rect.width() - 44.0);
    let detail_font = FontId::proportional(if is_narrow { 13.0 } else { 16.0 });
    let detail = fitted(
        detail,
        detail_font,
        if is_over { theme.text } else { theme.muted },
        rect.width() - 56.0 - title.size().x,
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
        paint_seat(ui, session.game().rules(), seat, theme, cursor + vec2(10.0, 0.0), 10.0);
        cursor.x += 30.0;
    }
    for text in [title, detail] {
        let place = Align2::LEFT_CENTER.anchor_size(cursor, text.size());
        ui.put(place, egui::Label::new(text));
        cursor.x = place.right() + 14.0;
    }
}

/// The screen between two people's turns, when each has secrets from the other.
pub fn cover(ui: &mut Ui, area: Rect, session: &mut Session, env: &Env) {
    let name = session.awaited().map(|seat| name_of(session, &env.words, seat)).unwrap_or_default();
    let middle = Rect::from_center_size(area.center(), vec2(area.width(), 160.0));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(middle).layout(Layout::top_down(Align::Center)));
    ui.label(RichText::new(env.words.fill("pass-screen", [("name", name.as_str().into())])).font(bold(26.0)));
    ui.label(muted(env.words.say("look-away"), &env.theme));
    ui.add_space(16.0);
    if keyed_button(&mut ui, env.words.fill("ready", [("name", name.into())]), Key::Enter) {
        session.obey(Command::HandOver);
    }
}
