//! The workshop: a game on the left, and on the right the means to change it, study it and keep the result.

mod analysis;
mod easel;
mod survey;

use std::time::Instant;

use egui::{Align, Context, Frame, Key, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::draw::layout::{FOOTER, HEADER, board_area, sidebar_width};
use super::env::Env;
use super::go::Go;
use super::play::{BoardView, header};
use super::screens::Options;
use super::style::{bold, ink};
use super::train_button::train_button;
use super::widgets::{choice, keyed_button, muted, page, pressed, primary, scroll, text_field};
use crate::game::{Game, Start};
use crate::ruleset::VariantFile;
use crate::scene::Arrangement;
use crate::script::Tier;
use crate::session::{Command, News, Player, Session, Task, Terms};
use crate::store::{file_stem, write_whole};
use analysis::Analysis;
use easel::Easel;
use survey::Survey;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Options,
    Paint,
    Search,
    Report,
}

const TABS: [(Tab, &str); 4] =
    [(Tab::Options, "step-options"), (Tab::Paint, "paint"), (Tab::Search, "search"), (Tab::Report, "report")];

/// The game under the options as they were last good, with a person in every seat.
struct Bench {
    /// With its own values of the options.
    plain: Game,
    /// The session's game, with any network that has been trained since the session began.
    trained: Game,
    session: Session,
    boards: BoardView,
}

pub struct Workshop {
    id: String,
    tab: Tab,
    options: Options,
    /// The position that was painted, if games start from one.
    position: Option<String>,
    bench: Option<Bench>,
    /// The plain game and the one under the options, while they load, and whether they must be loaded again.
    loading: Option<Task<Result<[Game; 2], String>>>,
    is_stale: bool,
    fault: Option<String>,
    easel: Option<Easel>,
    analysis: Analysis,
    survey: Option<Survey>,
    name: String,
    /// The variant that was last kept, which is the only one that may be written over.
    kept: Option<std::path::PathBuf>,
}

impl Workshop {
    pub fn new(id: String) -> Self {
        Self {
            id,
            tab: Tab::Options,
            options: Options::default(),
            position: None,
            bench: None,
            loading: None,
            is_stale: true,
            fault: None,
            easel: None,
            analysis: Analysis::default(),
            survey: None,
            name: String::new(),
            kept: None,
        }
    }

    pub fn session(&self) -> Option<&Session> {
        self.bench.as_ref().map(|it| &it.session)
    }

    /// The options or the files have changed.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    fn follow_options(&mut self, env: &mut Env) {
        if let Some(loaded) = self.loading.as_mut().and_then(Task::take) {
            self.loading = None;
            let bundle = |game: &Game| (game.rules().bundle.clone(), game.rules().settings());
            match loaded {
                Ok([_, game]) if self.session().is_some_and(|it| bundle(it.game()) == bundle(&game)) => {
                    self.fault = None;
                    if let Some(bench) = &mut self.bench {
                        bench.trained = game;
                    }
                }
                Ok([plain, game]) => {
                    // A position of another board means nothing here.
                    if self.position.take_if(|it| game.model().read_position(it).is_err()).is_some() {
                        env.toast(env.words.say("position-dropped"));
                    }
                    self.survey = None;
                    self.restart(plain, game, env);
                }
                Err(fault) => self.fault = Some(fault),
            }
        }
        if self.loading.is_none() && std::mem::take(&mut self.is_stale) {
            let (catalog, id, settings, tier) =
                (env.catalog.clone(), self.id.clone(), self.options.settings.clone(), env.tier);
            let load =
                move |settings: &[_], tier| Game::load(&catalog, &id, settings, tier).map_err(|it| it.to_string());
            self.loading = Task::new(move || Ok([load(&[], Tier::Interpreted)?, load(&settings, tier)?])).ok();
        }
        env.lively |= self.loading.is_some();
    }

    fn restart(&mut self, plain: Game, game: Game, env: &mut Env) {
        let players = game
            .rules()
            .moving_seats()
            .map(|seat| Player { agent: None, name: env.words.of(game.rules()).seat(seat) })
            .collect();
        let start = Start { position: self.position.clone(), moves: Vec::new() };
        match Session::new(Terms::new(game.clone(), self.options.settings.clone(), start, env.next_seed(), players)) {
            Ok(session) => {
                (self.fault, self.easel, self.analysis) = (None, None, Analysis::default());
                self.bench = Some(Bench { plain, trained: game, boards: BoardView::new(&session), session });
            }
            Err(fault) => self.fault = Some(fault.to_string()),
        }
    }

    fn start_again(&mut self, env: &mut Env) {
        if let Some((plain, game)) = self.bench.as_ref().map(|it| (it.plain.clone(), it.trained.clone())) {
            self.restart(plain, game, env);
        }
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        self.follow_options(env);
        let (words, theme) = env.look();
        let Some(Bench { session, boards, .. }) = &mut self.bench else {
            let text = RichText::new(self.fault.clone().unwrap_or_default()).monospace();
            return page(context, &words, &words.say("workshop"), 1000.0, |ui| {
                drop(scroll(ui, "faults", |ui| ui.label(text)))
            })
            .then_some(Go::Workshops);
        };
        if self.tab == Tab::Paint {
            session.hold(Instant::now())
        } else {
            session.advance(Instant::now())
        }
        // One designer plays every side, so the screen never changes hands.
        while session.awaited().is_some() {
            session.obey(Command::HandOver);
        }
        for news in session.take_news() {
            if let News::Printed(line) = news {
                env.listener.note(&line);
            }
        }
        if let Some(fault) = session.take_fault() {
            self.fault = Some(fault.to_string());
        }
        env.lively |= session.is_running() && self.tab != Tab::Paint;
        let mut leaves =
            pressed(context, Key::Escape) && !boards.let_go() && super::widgets::Focus::of(context).id.is_none();

        let frame = Frame::NONE.fill(ink(theme.panel)).inner_margin(10);
        let side = egui::SidePanel::right("workshop")
            .exact_width(sidebar_width(context.screen_rect().size()))
            .resizable(false);
        side.show_separator_line(false).frame(frame).show(context, |ui| leaves |= self.show_side(ui, env));
        egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.show_game(ui, env));
        leaves.then_some(Go::Workshops)
    }

    /// Returns whether the person wants to go back.
    fn show_side(&mut self, ui: &mut Ui, env: &mut Env) -> bool {
        let (words, theme) = env.look();
        ui.spacing_mut().button_padding.x = 6.0;
        let back = ui.horizontal(|ui| {
            let back = ui.button(format!("‹ {}", words.say("back"))).clicked();
            ui.add(Label::new(RichText::new(env.library.name(&self.id, &words)).font(bold(17.0))).truncate());
            back
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.style_mut().override_font_id =
                Some(egui::FontId::proportional(if ui.available_width() < 260.0 { 11.0 } else { 14.0 }));
            if pressed(ui.ctx(), Key::T) {
                self.tab = TABS[(self.tab as usize + 1) % TABS.len()].0;
            }
            for (tab, title) in TABS {
                if choice(ui, self.tab == tab, words.say(title)).on_hover_text(words.say("next-tab")).clicked() {
                    self.tab = tab;
                }
            }
        });
        egui::TopBottomPanel::bottom("keep").frame(Frame::NONE).show_inside(ui, |ui| {
            ui.add_space(8.0);
            let label = ui.label(muted(words.say("variant-name"), &theme));
            ui.horizontal(|ui| {
                ui.add(text_field(&mut self.name, ui.available_width() - 124.0).background_color(ink(theme.control)))
                    .labelled_by(label.id);
                let is_ready =
                    !self.name.trim().is_empty() && self.fault.is_none() && self.loading.is_none() && !self.is_stale;
                if ui.add_enabled(is_ready, primary(words.say("keep-variant"), &theme)).clicked() {
                    match self.keep(env) {
                        Ok(path) => env.toast(words.fill("variant-kept", [("path", path.into())])),
                        Err(fault) => env.notice("fault-write", fault),
                    }
                }
            });
        });
        scroll(ui, self.tab as usize, |ui| {
            ui.set_max_width(ui.available_width());
            if let Some(fault) = &self.fault {
                let gist = fault.lines().next().unwrap_or_default();
                ui.label(RichText::new(gist).size(13.0).color(ink(theme.warning())))
                    .on_hover_text(RichText::new(fault).monospace());
            }
            self.show_tab(ui, env);
        });
        back.inner
    }

    fn show_tab(&mut self, ui: &mut Ui, env: &mut Env) {
        let (Some(Bench { plain, trained, session, .. }), (words, theme)) = (&mut self.bench, env.look()) else {
            return;
        };
        match self.tab {
            Tab::Options if plain.rules().options.is_empty() => drop(ui.label(muted(words.say("no-options"), &theme))),
            Tab::Options => self.is_stale |= self.options.show(ui, plain.rules(), env),
            Tab::Paint => self.easel.get_or_insert_with(|| Easel::new(session)).show_tools(ui, env),
            Tab::Search => self.analysis.show(ui, trained, session, env),
            Tab::Report => {
                Survey::show(&mut self.survey, ui, trained, session, env);
                ui.separator();
                train_button(ui, trained, env);
            }
        }
    }

    fn show_game(&mut self, ui: &mut Ui, env: &mut Env) {
        let (Some(Bench { session, boards, .. }), words) = (&mut self.bench, env.look().0) else { return };
        let area = board_area(ui.ctx().screen_rect().size());
        let (arrangement, footer) = (
            Arrangement::new(session.game().rules(), area),
            Rect::from_min_size(area.left_bottom(), vec2(area.width(), FOOTER)),
        );
        let row = &mut ui.new_child(UiBuilder::new().max_rect(footer).layout(Layout::left_to_right(Align::Center)));
        row.spacing_mut().button_padding.x = 8.0;
        if let Some(easel) = self.easel.as_mut().filter(|_| self.tab == Tab::Paint) {
            easel.show_boards(ui, &arrangement, env);
            let position = if row.add(primary(words.say("play-from-here"), &env.theme)).clicked() {
                Some(easel.position())
            } else if self.position.is_some() && row.button(words.say("usual-start")).clicked() {
                None
            } else {
                return;
            };
            (self.position, self.tab, self.survey) = (position, Tab::Search, None);
            return self.start_again(env);
        }
        boards.advised = if self.tab == Tab::Search { self.analysis.moves(session) } else { Vec::new() };
        boards.show(ui, &arrangement, session, env);
        header::show(ui, Rect::from_x_y_ranges(area.x_range(), 0.0..=HEADER), session, env);
        self.easel.take_if(|it| !it.is_of(session));

        let restarts = keyed_button(row, words.say("restart"), Key::R);
        if row.add_enabled_ui(session.allows(&Command::Undo), |ui| keyed_button(ui, words.say("undo"), Key::U)).inner {
            session.obey(Command::Undo);
        }
        if session.snapshot().tick.is_some() {
            let mut pace = session.pace();
            pace.paused ^= keyed_button(row, words.say(if pace.paused { "run" } else { "pause" }), Key::Space);
            session.obey(Command::SetPace(pace));
        }
        let (game, legal) = (session.game().clone(), &session.snapshot().legal);
        let plain: Vec<_> = legal.iter().copied().filter(|it| it.to().is_none()).take(500).collect();
        let buttons = |ui: &mut Ui| {
            plain
                .iter()
                .copied()
                .filter(|&mv| ui.button(words.of(game.rules()).move_title(game.model(), mv)).clicked())
                .last()
        };
        let chosen = if plain.len() <= 1 {
            buttons(row)
        } else {
            row.menu_button(words.say("other-moves"), |ui| egui::ScrollArea::vertical().show(ui, buttons).inner)
                .inner
                .flatten()
        };
        if let Some(mv) = chosen {
            session.obey(Command::Play(mv));
        }
        if boards.can_rotate() && keyed_button(row, words.say("rotate"), Key::Z) {
            boards.rotate();
        }
        if restarts {
            self.start_again(env);
        }
    }

    /// Writes the options and the position as a game of the user's own, and returns its path.
    fn keep(&mut self, env: &mut Env) -> Result<String, String> {
        let rules = self.bench.as_ref().map(|it| it.plain.rules()).ok_or_else(String::new)?;
        let (id, name) = (file_stem(&self.name), self.name.trim());
        let path = env.store.home().join("rules").join(format!("{id}.toml"));
        if self.kept.as_ref() != Some(&path) && env.catalog.ids().iter().any(|it| crate::ruleset::same_word(it, &id)) {
            return Err(env.words.fill("name-taken", [("name", id.into())]));
        }
        let variant = VariantFile::new(&env.catalog, rules, &path).map_err(|it| it.to_string())?;
        let position =
            self.easel.as_ref().filter(|_| self.tab == Tab::Paint).map(Easel::position).or(self.position.clone());
        write_whole(&path, &variant.text(Some(name), position.as_deref(), &self.options.settings))
            .map_err(|it| it.to_string())?;
        env.library.mark_stale();
        Ok(self.kept.insert(path).display().to_string())
    }
}
