//! What guests bring to the panel beside the boards: their questions, and their notes.

use egui::{CollapsingHeader, Frame, Label, RichText, Sense, Ui};

use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::primary;
use crate::session::{Command, Session};

pub fn show_poll(ui: &mut Ui, session: &mut Session, env: &Env) {
    let Some(poll) = session.poll() else { return };
    let text = env.words.of(session.game().rules()).poll(session.seating(), poll);
    Frame::NONE.stroke((1.5, ink(env.theme.accent))).corner_radius(8).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(text);
        if session.allows(&Command::Answer(true)) {
            ui.horizontal(|ui| {
                let agrees = ui.add(primary(env.words.say("accept-draw"), &env.theme)).clicked();
                if ui.button(env.words.say("decline")).clicked() || agrees {
                    session.obey(Command::Answer(agrees));
                }
            });
        }
    });
}

/// Returns the move of one that was clicked. A note may speak of its writer's secrets, so in a game that has any it
/// waits for the end.
pub fn show_notes(ui: &mut Ui, session: &Session, env: &Env) -> Option<usize> {
    let may_tell = session.turn().is_none() || !session.game().traits().secrets;
    if session.notes().is_empty() || !may_tell {
        return None;
    }
    let title = env.words.fill("notes", [("count", session.notes().len().into())]);
    let list = CollapsingHeader::new(title).id_salt("notes").default_open(true).show_unindented(ui, |ui| {
        let mut clicked = None;
        for note in session.notes() {
            let color =
                if note.number == session.snapshot().shown_events() { env.theme.accent } else { env.theme.text };
            let text = RichText::new(format!("{}. {}: {}", note.number, note.author(), note.text))
                .size(13.0)
                .color(ink(color));
            if ui
                .add(Label::new(text).wrap().sense(Sense::click()))
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
            {
                clicked = Some(note.number);
            }
        }
        clicked
    });
    list.body_returned.flatten()
}
