//! The play screen: one screen for every ruleset.

mod board_view;
mod console;
mod controls;
mod ending;
mod footer;
pub mod header;
mod hover;
mod hud;
mod log;
mod motion;
mod questions;
mod sidebar;

use std::time::Instant;

use egui::{Context, Frame, Key, Rect, vec2};

use super::draw::layout::{CONSOLE, FOOTER, HEADER, board_area};
use super::env::Env;
use super::go::Go;
use super::widgets::{self, Focus};
use crate::game::{PlayError, describe_outcome};
use crate::ruleset::{Diagnostic, Diagnostics};
use crate::scene::Arrangement;
use crate::scene::media::{self, Helper};
use crate::session::{News, Reloaded, Session, Task, Terms};
pub use board_view::BoardView;
use console::Console;
use controls::Question;
use ending::Ending;
use log::Log;

pub struct Play {
    pub session: Session,
    boards: BoardView,
    console: Console,
    log: Log,
    question: Option<Question>,
    /// The card over a finished game, until it is put away.
    ending: Option<Ending>,
    /// What is wrong with the game's art and sounds, while that is being found out.
    media_faults: Option<Task<Vec<Diagnostic>>>,
}

impl Play {
    pub fn new(mut terms: Terms, env: &mut Env) -> Result<Self, PlayError> {
        let people = terms.players.iter_mut().filter(|it| it.agent.is_none());
        for (place, person) in people.enumerate().filter(|it| it.1.name.is_empty()) {
            person.name = env.person_name(place);
        }
        let (heading, follows_files) =
            (format!("{} (seed {})", terms.game.rules().name, terms.seed), terms.follows_files);
        let session = Session::new(terms)?;
        env.listener.line(&heading);
        if !follows_files {
            env.toast(env.words.say("saved-rules"));
        }
        let mut play = Self {
            boards: BoardView::new(&session),
            session,
            console: Console::default(),
            log: Log::default(),
            question: None,
            ending: None,
            media_faults: None,
        };
        play.check_media(env);
        match play.session.begin_record() {
            Ok(Some(kept)) => env.listener.note(&kept.to_string()),
            Ok(None) => {}
            Err(fault) => env.report([fault]),
        }
        env.keeper.prune_autosaves();
        Ok(play)
    }

    /// Bad art and sounds do not stop a game, and it does not wait to learn of them.
    fn check_media(&mut self, env: &Env) {
        let (game, mut helper) = (self.session.game().clone(), Helper::new(&env.program));
        self.media_faults = Task::new(move || media::inspect(&mut helper, game.rules()).faults).ok();
    }

    fn hear_of_media(&mut self, env: &mut Env) {
        let Some(faults) = self.media_faults.as_mut().and_then(Task::take) else { return };
        self.media_faults = None;
        let text = Diagnostics::check(faults).err().map(|it| it.to_string());
        text.iter().for_each(|text| env.listener.note(text));
        self.console.set_fault(text.map(|text| ("fault-media", text)));
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        // A question stops the computer and the clocks.
        if self.question.is_none() && env.notices.is_empty() {
            self.session.advance(Instant::now());
        } else {
            self.session.hold(Instant::now());
        }
        self.hear_news(env);
        self.hear_of_media(env);
        let words = env.look().0;
        let acknowledge =
            |fault: &PlayError| widgets::notice(context, &words, &words.say("fault-rules"), &fault.to_string());
        if self.session.fault().is_some_and(acknowledge) {
            self.session.take_fault();
        }
        let mut next = self.ask(context, env).or_else(|| self.show_ending(context, env));
        if widgets::pressed(context, Key::Escape) && !self.boards.let_go() && Focus::of(context).id.is_none() {
            next = Some(Go::Menu);
        }
        let control = sidebar::show(context, &mut self.session, &mut self.log, self.boards.can_flip, env)
            .or_else(|| controls::typed(context, &self.session));
        self.console.show(context, env);
        egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let area =
                board_area(context.screen_rect().size() - vec2(0.0, if self.console.is_open { CONSOLE } else { 0.0 }));
            if self.session.is_covered() {
                return header::cover(ui, area, &mut self.session, env);
            }
            let arrangement = Arrangement::new(self.session.game().rules(), area);
            self.boards.show(ui, &arrangement, &mut self.session, env);
            header::show(ui, Rect::from_x_y_ranges(area.x_range(), 0.0..=HEADER), &self.session, env);
            self.show_footer(
                ui,
                Rect::from_min_size(area.left_bottom(), vec2(area.width(), FOOTER)),
                arrangement.between,
                env,
            );
        });
        next = next.or_else(|| self.obey(control?, env));
        self.hear_news(env);
        env.lively |= self.session.is_running();
        if self.session.is_autosave_due() {
            self.session.autosave(&env.store, &env.keeper);
        }
        next
    }

    fn show_ending(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        self.ending.take_if(|_| self.session.turn().is_some() || self.session.snapshot().is_review());
        let ending = self.ending.as_mut().filter(|_| !self.boards.motions.is_playing() && self.question.is_none())?;
        if !ending.has_appeared() && !self.boards.has_shown(&self.session) {
            env.lively = true;
            return None;
        }
        let control = ending.show(context, &self.session, env)?;
        self.ending = None;
        self.carry_out(control?, env)
    }

    fn hear_news(&mut self, env: &mut Env) {
        for news in self.session.take_news() {
            match news {
                News::Moved { is_tick: true, .. } => {}
                News::Moved { line, .. } => env.listener.line(&line),
                News::WentBack(events) => env.listener.line(&format!("Back to move {events}")),
                News::WentOn(events) => env.listener.line(&format!("On to move {events}")),
                News::CannotRedo(name) => env.toast(env.words.fill("cannot-redo", [("move", name.into())])),
                News::Printed(line) | News::Forfeited(line) => {
                    env.listener.note(&line);
                    self.console.print(line);
                }
                News::DisplayFault(fault) => env.notice("fault-display", fault),
                News::Reloaded(reloaded) => self.reloaded(reloaded, env),
                News::Ended(outcome) => {
                    let (result, reason) = describe_outcome(self.session.game().model(), outcome);
                    env.listener.line(&format!("{result} ({reason})"));
                    self.ending = Some(Ending::new(&self.session));
                    let scores = self.session.scores();
                    if !scores.is_empty() {
                        env.keeper.add_scores(scores);
                    }
                }
            }
        }
    }

    fn reloaded(&mut self, reloaded: Reloaded, env: &mut Env) {
        if !matches!(reloaded, Reloaded::Broken(_)) {
            self.console.clear_fault("fault-reload");
        }
        let (toast, line) = match reloaded {
            Reloaded::Same => return self.check_media(env),
            Reloaded::Broken(fault) => {
                self.media_faults = None;
                env.listener.note(&fault);
                env.listener.line("The edited rules have a fault; playing on under the last good ones");
                return self.console.set_fault(Some(("fault-reload", fault)));
            }
            Reloaded::Whole => (env.words.say("reloaded"), "Reloaded the rules".to_owned()),
            Reloaded::Cut { number, name, reason } => {
                let line = format!("Reloaded the rules; move {number}, {name}, is no longer legal");
                self.console.print(format!("{line}. {reason}"));
                (env.words.fill("reloaded-in-part", [("number", number.into()), ("move", name.into())]), line)
            }
        };
        self.boards.adopt(&self.session);
        self.ending = None;
        self.check_media(env);
        env.toast(toast);
        env.listener.line(&line);
    }
}
