//! The game that is played in the workshop.

use std::time::Instant;

use egui::{Key, Ui};

use crate::app::env::Env;
use crate::app::play::BoardView;
use crate::app::widgets::keyed_button;
use crate::game::Game;
use crate::session::{Command, News, Session};

/// The game under the options as they were last good, with a person in every seat.
pub struct Bench {
    /// With its own values of the options.
    pub plain: Game,
    /// The session's game, with any network that has been trained since the session began.
    pub trained: Game,
    pub session: Session,
    pub boards: BoardView,
}

impl Bench {
    /// Does what is due, unless the game `is_held`. Returns a fault that it has met in the rules.
    pub fn advance(&mut self, is_held: bool, env: &mut Env) -> Option<String> {
        let session = &mut self.session;
        if is_held {
            session.hold(Instant::now());
        } else {
            session.advance(Instant::now());
        }
        // One designer plays every side, so the screen never changes hands.
        while session.awaited().is_some() {
            session.obey(Command::HandOver);
        }
        for news in session.take_news() {
            match news {
                News::Printed(line) => env.listener.note(&line),
                News::DisplayFault(fault) => env.notice("fault-display", fault),
                _ => {}
            }
        }
        env.lively |= session.is_running() && !is_held;
        session.take_fault().map(|fault| fault.to_string())
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, env: &Env) {
        let (Self { session, boards, .. }, words) = (self, &env.words);
        if ui.add_enabled_ui(session.allows(&Command::Undo), |ui| keyed_button(ui, words.say("undo"), Key::U)).inner {
            session.obey(Command::Undo);
        }
        if session.snapshot().tick.is_some() {
            let mut pace = session.pace();
            pace.paused ^= keyed_button(ui, words.say(if pace.paused { "run" } else { "pause" }), Key::Space);
            session.obey(Command::SetPace(pace));
        }
        let plain: Vec<_> = session.snapshot().legal.iter().copied().filter(|mv| mv.to().is_none()).take(500).collect();
        let mut buttons = |ui: &mut Ui| {
            plain.iter().copied().filter(|&mv| ui.button(boards.title_of(mv, session, env)).clicked()).last()
        };
        let chosen = if plain.len() <= 1 {
            buttons(ui)
        } else {
            let menu =
                ui.menu_button(words.say("other-moves"), |ui| egui::ScrollArea::vertical().show(ui, buttons).inner);
            menu.inner.flatten()
        };
        if let Some(mv) = chosen {
            session.obey(Command::Play(mv));
        }
        boards.rotate_button(ui, session.game().model(), env);
    }
}
