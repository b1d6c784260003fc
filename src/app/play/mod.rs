//! The play screen: one screen for every ruleset.

mod board_view;
mod commands;
mod console;
pub mod cursor;
mod ending;
mod footer;
pub mod header;
mod hud;
mod marks;
mod motion;
mod selection;
mod sidebar;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Context, Frame, Key, Rect, vec2};

use super::draw::layout::{Arrangement, CONSOLE, FOOTER, HEADER, board_area};
use super::env::Env;
use super::screens::Go;
use super::table::{News, Opening, Reloaded, Table};
use super::task::Task;
use super::widgets::{self, Focus};
use super::words::Words;
use crate::game::PlayError;
use crate::media::{self, Helper};
use crate::ruleset::{Diagnostic, Diagnostics, Seat};
pub use board_view::BoardView;
use commands::Question;
use console::Console;
use ending::Ending;

/// How often a game that runs by itself is saved.
const SAVE_EVERY: Duration = Duration::from_secs(3);

pub struct Play {
    pub table: Table,
    boards: BoardView,
    console: Console,
    question: Option<Question>,
    /// The card over a finished game, until it is put away.
    ending: Option<Ending>,
    /// The version of the table that is on disk, and when it was put there.
    saved: (u64, Instant),
    /// What is wrong with the game's art and sounds, while that is being found out.
    media_faults: Option<Task<Vec<Diagnostic>>>,
}

/// What to call whoever has a seat: a person's name, or else the side's.
fn name_of(table: &Table, words: &Words, seat: Seat) -> String {
    let person = table.chair(seat).filter(|it| it.agent.is_none() && table.people().len() > 1);
    person.map_or_else(|| words.of(table.game().rules()).seat(seat), |it| it.name.clone())
}

impl Play {
    pub fn new(mut opening: Opening, env: &mut Env) -> Result<Self, PlayError> {
        let people = opening.players.iter_mut().filter(|it| it.agent.is_none());
        for (place, person) in people.enumerate().filter(|it| it.1.name.is_empty()) {
            person.name = env.person_name(place);
        }
        let table = Table::new(opening)?;
        if !table.opening.follows_files {
            env.toast(env.words.say("saved-rules"));
        }
        let (boards, saved) = (BoardView::new(&table), (table.version, Instant::now()));
        let mut play = Self {
            boards,
            table,
            console: Console::default(),
            question: None,
            ending: None,
            saved,
            media_faults: None,
        };
        play.check_media(env);
        if let Some(path) = play.table.opening.record.clone() {
            play.begin_record(path, env);
        }
        env.keeper.prune_autosaves();
        Ok(play)
    }

    /// The file may hold an earlier match. If no copy of that can be kept, it stays.
    fn begin_record(&mut self, path: PathBuf, env: &mut Env) {
        let save = self.table.save();
        match save.make_room(&path) {
            Ok(kept) => {
                kept.iter().for_each(|kept| env.listener.note(&kept.to_string()));
                env.keeper.save(path, save);
            }
            Err(fault) => {
                self.table.opening.record = None;
                env.report([fault]);
            }
        }
    }

    /// Bad art and sounds do not stop a game, and it does not wait to learn of them.
    fn check_media(&mut self, env: &Env) {
        let (game, mut helper) = (self.table.game().clone(), Helper::new(&env.program));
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
            self.table.advance(Instant::now());
        } else {
            self.table.hold(Instant::now());
        }
        self.hear_news(env);
        self.hear_of_media(env);
        let words = env.look().0;
        // What failed would only fail again, so nothing plays itself until the person acts.
        self.table.pace.paused |=
            self.table.fault.take_if(|it| widgets::notice(context, &words, &words.say("fault-rules"), it)).is_some();
        let mut next = self.ask(context, env).or_else(|| self.show_ending(context, env));
        if widgets::pressed(context, Key::Escape) && !self.boards.let_go() && Focus::of(context).id.is_none() {
            next = Some(Go::Menu);
        }
        let command = sidebar::show(context, &mut self.table, self.boards.can_flip, env)
            .or_else(|| commands::typed(context, &self.table));
        self.console.show(context, env);
        egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let area =
                board_area(context.screen_rect().size() - vec2(0.0, if self.console.is_open { CONSOLE } else { 0.0 }));
            if self.table.is_covered() {
                return header::cover(ui, area, &mut self.table, env);
            }
            let arrangement = Arrangement::new(self.table.game().rules(), area);
            self.boards.show(ui, &arrangement, &mut self.table, env);
            header::show(ui, Rect::from_x_y_ranges(area.x_range(), 0.0..=HEADER), &self.table, env);
            self.show_footer(
                ui,
                Rect::from_min_size(area.left_bottom(), vec2(area.width(), FOOTER)),
                arrangement.between,
                env,
            );
        });
        next = next.or_else(|| self.obey(command?, env));
        self.hear_news(env);
        env.lively |= self.table.is_running();
        if self.saved.0 != self.table.version && (!self.table.is_running() || self.saved.1.elapsed() > SAVE_EVERY) {
            self.save_now(env);
        }
        next
    }

    /// Writes the autosave, unless nothing has been played or it is only being watched.
    pub fn save_now(&mut self, env: &Env) {
        let is_changed = self.saved.0 != self.table.version;
        self.saved = (self.table.version, Instant::now());
        let is_begun = self.table.opening.autosave.is_some()
            || (self.table.version > 0 && !self.table.contest().events().is_empty());
        if is_begun && (is_changed || (self.table.contest().turn().is_some() && !self.table.opening.replay)) {
            let (save, opening) = (self.table.save(), &mut self.table.opening);
            let autosave = opening.autosave.get_or_insert_with(|| env.store.new_autosave_path()).clone();
            opening.record.iter().chain([&autosave]).for_each(|path| env.keeper.save(path.clone(), save.clone()));
        }
    }

    fn hear_news(&mut self, env: &mut Env) {
        for news in std::mem::take(&mut self.table.news) {
            match news {
                News::Line(line) => env.listener.line(&line),
                News::Printed(line) => {
                    env.listener.note(&line);
                    self.console.print(line);
                }
                News::Reloaded(reloaded) => self.reloaded(reloaded, env),
                News::Ended => {
                    self.ending = Some(Ending::new(&self.table));
                    Some(self.table.scores())
                        .into_iter()
                        .filter(|it| !it.is_empty())
                        .for_each(|it| env.keeper.add_scores(it));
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
            Reloaded::Cut(number, name, why) => {
                let line = format!("Reloaded the rules; move {number}, {name}, is no longer legal");
                self.console.print(format!("{line}. {why}"));
                (env.words.fill("reloaded-in-part", [("number", number.into()), ("move", name.into())]), line)
            }
        };
        self.boards.adopt(&self.table);
        self.ending = None;
        self.check_media(env);
        env.toast(toast);
        env.listener.line(&line);
    }
}
