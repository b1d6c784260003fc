//! The play screen: one screen for every ruleset.

mod board_view;
mod company;
mod console;
mod controls;
mod ending;
mod footer;
pub mod header;
mod hover;
mod hud;
mod invite;
mod log;
mod motion;
mod move_list;
mod navigation;
mod picker;
mod players;
mod questions;
mod review;
mod sidebar;

use std::time::Instant;

use egui::{Context, Frame, Key, Rect, Ui, vec2};

use super::draw::layout::{CONSOLE, FOOTER, HEADER, board_area};
use super::env::Env;
use super::faults::notice;
use super::go::Go;
use super::widgets::{self, Focus};
use crate::game::{PlayError, describe_outcome};
use crate::host::Host;
use crate::ruleset::{Diagnostic, Diagnostics};
use crate::scene::Arrangement;
use crate::scene::media::{self, Helper};
use crate::session::{News, Reloaded, Session, Task, Terms};
pub use board_view::BoardView;
use console::Console;
use controls::{Control, Question};
use ending::Ending;
use invite::Invite;
use log::Log;
use move_list::MoveList;
use review::ReviewPanel;

pub struct Play {
    pub session: Session,
    boards: BoardView,
    console: Console,
    log: Log,
    move_list: MoveList,
    question: Option<Question>,
    /// The card beside a finished game, until it is put away.
    ending: Option<Ending>,
    review: Option<ReviewPanel>,
    /// What is wrong with the game's art and sounds, while that is being found out.
    media_faults: Option<Task<Vec<Diagnostic>>>,
    /// It serves the game to guests and spectators, once someone has been invited.
    host: Option<Host>,
    invite: Option<Invite>,
    is_rematch_agreed: bool,
}

impl Play {
    pub fn new(mut terms: Terms, env: &mut Env) -> Result<Self, PlayError> {
        let people = terms.players.iter_mut().filter(|it| it.is_at_screen());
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
            review: None,
            move_list: MoveList::default(),
            media_faults: None,
            host: env.next_host.take(),
            invite: None,
            is_rematch_agreed: false,
        };
        if play.host.is_none() && play.session.seating().has_guests() && !play.session.is_replay() {
            play.open_invite(env);
        }
        play.check_media(env);
        match play.session.begin_record() {
            Ok(Some(kept)) => env.listener.note(&kept.to_string()),
            Ok(None) => {}
            Err(fault) => env.report([fault]),
        }
        env.keeper.prune_autosaves();
        Ok(play)
    }

    fn open_invite(&mut self, env: &mut Env) {
        if self.host.is_none() {
            self.host =
                invite::start_host(&mut self.session, env).map_err(|fault| env.notice("fault-host", fault)).ok();
        }
        self.invite = Some(Invite::default());
    }

    /// Attends to the guests, if there are any. Returns whether one was heard.
    pub fn serve(&mut self, env: &mut Env) -> bool {
        let Some(host) = &mut self.host else { return false };
        env.report(host.take_faults());
        host.serve(&mut self.session)
    }

    /// A game with guests does not wait while the rules or the settings are on the screen.
    pub fn go_on_unseen(&mut self, env: &mut Env) {
        if self.session.seating().has_guests() {
            self.session.advance(Instant::now());
            self.hear_news(env);
        }
        self.serve(env);
        self.keep(env);
    }

    fn keep(&mut self, env: &Env) {
        if self.session.is_autosave_due() {
            self.session.autosave(&env.store, &env.keeper);
        }
    }

    /// The guests come along.
    fn rematch(&mut self, env: &mut Env) -> Go {
        env.next_host = self.host.take();
        Go::Play(Box::new(self.session.rematch()))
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
        // A question stops the computer and the clocks, unless guests would have to wait for it.
        let is_asked = self.question.is_some() || self.invite.is_some() || !env.notices.is_empty();
        if !is_asked || (self.host.is_some() && self.session.seating().has_guests()) {
            self.session.advance(Instant::now());
        } else {
            self.session.hold(Instant::now());
        }
        self.hear_news(env);
        self.hear_of_media(env);
        let words = env.look().0;
        let acknowledge = |fault: &PlayError| notice(context, &words, &words.say("fault-rules"), &fault.to_string());
        if self.session.fault().is_some_and(acknowledge) {
            self.session.take_fault();
            self.host.iter().for_each(Host::tell_of_fault);
        }
        self.invite.take_if(|invite| {
            !self.host.as_mut().is_some_and(|host| invite.show(context, host, &mut self.session, env))
        });
        let mut next = self.ask(context, env);
        self.follow_ending(context, env);
        if widgets::pressed(context, Key::Escape) && !self.boards.let_go() && Focus::of(context).id.is_none() {
            next = Some(Go::Menu);
        }
        let beside = self.show_sidebar(context, env).or_else(|| controls::typed(context, &self.session));
        self.console.show(context, env);
        let table = egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.show_table(ui, env));
        let control = beside.or(table.inner);
        next = next.or_else(|| self.obey(control?, env));
        self.hear_news(env);
        env.lively |= self.session.is_running();
        self.serve(env);
        self.keep(env);
        if std::mem::take(&mut self.is_rematch_agreed) && next.is_none() {
            return Some(self.rematch(env));
        }
        next
    }

    /// The result appears once the last move has been seen, and goes when the person looks back or plays on.
    fn follow_ending(&mut self, context: &Context, env: &mut Env) {
        self.ending.take_if(|_| self.session.turn().is_some() || self.session.snapshot().is_review());
        self.review.take_if(|review| !review.is_of(&self.session));
        self.boards.better = self.review.as_ref().and_then(|review| review.better_move(&self.session));
        let Some(ending) = &mut self.ending else { return };
        if ending.has_appeared() || (self.boards.has_shown(&self.session) && !self.boards.motions.is_playing()) {
            ending.celebrate(context, env);
        } else {
            env.lively = true;
        }
    }

    /// The boards, with what stands above and below them.
    fn show_table(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Control> {
        let console = if self.console.is_open { CONSOLE } else { 0.0 };
        let area = board_area(ui.ctx().screen_rect().size() - vec2(0.0, console));
        let (control, middle) = navigation::show(ui, Rect::from_x_y_ranges(area.x_range(), 0.0..=HEADER), &env.words);
        if self.session.is_covered() {
            header::cover(ui, area, &mut self.session, env);
            return control;
        }
        let arrangement = Arrangement::new(self.session.game().rules(), area);
        self.boards.show(ui, &arrangement, &mut self.session, env);
        self.show_opening(ui, &arrangement, env);
        header::show(ui, middle, &self.session, env);
        self.show_footer(ui, Rect::from_min_size(area.left_bottom(), vec2(area.width(), FOOTER)), env).or(control)
    }

    fn hear_news(&mut self, env: &mut Env) {
        for news in self.session.take_news() {
            self.host.iter_mut().for_each(|host| host.hear(&news, &self.session));
            match news {
                News::Noted(author) => env.toast(env.words.fill("note-left", [("name", author.into())])),
                News::RematchAgreed => self.is_rematch_agreed = true,
                News::Moved { is_tick: true, .. } => {}
                News::Moved { line, .. } => env.listener.line(&line),
                News::WentBack(events) => env.listener.line(&format!("Back to move {events}")),
                News::WentOn(events) => env.listener.line(&format!("On to move {events}")),
                News::CannotRedo(name) => env.toast(env.words.fill("cannot-redo", [("move", name.into())])),
                News::Printed(line) | News::Forfeited(line) => {
                    env.listener.note(&line);
                    self.console.print(line);
                }
                News::DrawDeclined => env.toast(env.words.say("draw-declined")),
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
        let line = reloaded.line().unwrap_or_default();
        let toast = match reloaded {
            Reloaded::Same => return self.check_media(env),
            Reloaded::Broken(fault) => {
                self.media_faults = None;
                env.listener.note(&fault);
                env.listener.line(&line);
                return self.console.set_fault(Some(("fault-reload", fault)));
            }
            Reloaded::Whole => env.words.say("reloaded"),
            Reloaded::Cut { number, name, reason } => {
                self.console.print(format!("{line}. {reason}"));
                env.words.fill("reloaded-in-part", [("number", number.into()), ("move", name.into())])
            }
        };
        self.boards.adopt(&self.session);
        self.ending = None;
        self.check_media(env);
        env.toast(toast);
        env.listener.line(&line);
    }
}
