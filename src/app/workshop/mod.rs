//! The workshop: a game on the left, and on the right the means to change it, study it and keep the result.

mod analysis;
mod bench;
mod code_view;
mod document;
mod easel;
mod editor;
mod highlight;
mod stamps;
mod survey;
mod verdict;

use egui::{Align, Context, Frame, Key, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::creator::Creator;
use super::draw::layout::{FOOTER, HEADER, board_area, sidebar_width};
use super::env::Env;
use super::go::Go;
use super::play::{BoardView, header};
use super::screens::Options;
use super::style::{bold, ink};
use super::train_button::train_button;
use super::widgets::{
    Focus, choice, dialog, focus_first, keyed_button, muted, pressed, primary, scroll, text_field, warning,
};
use crate::game::{Game, Start};
use crate::lab::scaffold::Basis;
use crate::ruleset::{VariantFile, without_source};
use crate::scene::Arrangement;
use crate::script::Tier;
use crate::session::{Player, Session, Task, Terms};
use crate::store::{Save, file_stem, write_whole};
use analysis::Analysis;
use bench::Bench;
use easel::Easel;
use editor::Editor;
use survey::Survey;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Options,
    Paint,
    Search,
    Report,
    Files,
}

/// What to do with unsaved work.
enum Answer {
    Save,
    Drop,
    Stay,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Options, "options"),
    (Tab::Paint, "paint"),
    (Tab::Search, "search"),
    (Tab::Report, "report"),
    (Tab::Files, "files"),
];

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
    /// A game of the report that the person has asked to see.
    to_watch: Option<Save>,
    editor: Editor,
    creator: Option<Creator>,
    /// Where the person was going when they were asked about unsaved work.
    leaving: Option<Go>,
    name: String,
    /// The variant that was last kept, which is the only one that may be written over.
    kept: Option<std::path::PathBuf>,
}

impl Workshop {
    pub fn new(id: String, env: &Env) -> Self {
        Self {
            editor: Editor::new(&id, &env.catalog),
            creator: None,
            leaving: None,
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
            to_watch: None,
            name: String::new(),
            kept: None,
        }
    }

    #[must_use]
    pub fn at_files(self) -> Self {
        Self { tab: Tab::Files, ..self }
    }

    pub fn session(&self) -> Option<&Session> {
        self.bench.as_ref().map(|it| &it.session)
    }

    pub fn files_changed(&mut self, env: &Env) {
        self.editor.follow_disk(&env.catalog);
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
        let players =
            game.rules().moving_seats().map(|seat| Player::person(env.words.of(game.rules()).seat(seat))).collect();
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

    /// Where to go now. With unsaved work, that waits for the person's answer.
    pub fn leave_for(&mut self, next: Go) -> Option<Go> {
        if !self.editor.has_unsaved() {
            return Some(next);
        }
        self.leaving = Some(next);
        None
    }

    pub fn rescue_unsaved(&self, env: &mut Env) {
        self.editor.rescue_unsaved(env);
    }

    fn ask_about_unsaved(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        self.leaving.as_ref()?;
        let (words, theme) = env.look();
        let answer = dialog(context, &words.say("ask-unsaved"), 460.0, |ui| {
            ui.label(words.say("ask-unsaved-text"));
            let buttons = ui.horizontal(|ui| {
                let save = ui.add(primary(words.say("save"), &theme));
                focus_first(&save);
                let answers = [
                    (save, Answer::Save),
                    (ui.button(words.say("drop-changes")), Answer::Drop),
                    (ui.button(words.say("cancel")), Answer::Stay),
                ];
                answers.into_iter().find(|(button, _)| button.clicked()).map(|(_, answer)| answer)
            });
            buttons.inner
        });
        match answer.unwrap_or(Some(Answer::Stay))? {
            Answer::Save if self.editor.save_all(env) => {}
            Answer::Drop => self.editor.drop_changes(),
            Answer::Save | Answer::Stay => (self.leaving, self.tab) = (None, Tab::Files),
        }
        self.leaving.take()
    }

    /// A position that has been painted is the one that the other tabs are about.
    fn turn_to(&mut self, tab: Tab, env: &mut Env) {
        if let Some(easel) =
            self.easel.as_ref().filter(|easel| self.tab == Tab::Paint && tab != Tab::Paint && easel.is_painted())
        {
            return self.play_from(Some(easel.position()), tab, env);
        }
        self.tab = tab;
    }

    /// If the rules refuse the position, it stays on the easel, with their reason.
    fn play_from(&mut self, position: Option<String>, tab: Tab, env: &mut Env) {
        let earlier = std::mem::replace(&mut self.position, position);
        self.start_again(env);
        if self.fault.is_some() {
            self.position = earlier;
        } else {
            (self.tab, self.survey) = (tab, None);
        }
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        self.follow_options(env);
        if let Some(next) = self.ask_about_unsaved(context, env) {
            return Some(next);
        }
        let mut next = Creator::ask(&mut self.creator, context, env);
        match &mut self.bench {
            Some(bench) => {
                self.fault = bench.advance(matches!(self.tab, Tab::Paint | Tab::Files), env).or(self.fault.take())
            }
            // A game that does not load can only be mended.
            None if self.fault.is_some() => self.tab = Tab::Files,
            None => {}
        }
        let mut lets_go = || self.bench.as_mut().is_some_and(|bench| bench.boards.let_go());
        if pressed(context, Key::Escape) && !lets_go() && Focus::of(context).id.is_none() {
            next = Some(Go::Workshops);
        }
        let frame = Frame::NONE.fill(ink(env.theme.panel)).inner_margin(10);
        let side = egui::SidePanel::right("workshop").exact_width(sidebar_width(context.screen_rect().size()));
        let side = side.resizable(false).show_separator_line(false).frame(frame);
        if side.show(context, |ui| self.show_side(ui, env)).inner {
            next = Some(Go::Workshops);
        }
        let margin = if self.tab == Tab::Files { 10 } else { 0 };
        egui::CentralPanel::default().frame(Frame::NONE.inner_margin(margin)).show(context, |ui| match self.tab {
            Tab::Files => self.editor.show(ui, env),
            _ => self.show_game(ui, env),
        });
        if let Some(save) = self.to_watch.take() {
            let terms =
                Terms::of_save(&save, &env.catalog, env.tier).map_err(|faults| env.notice("fault-open", faults));
            next = terms.ok().map(|terms| Go::Watch(Box::new(Terms { replay: true, ..terms })));
        }
        self.leave_for(next?)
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
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(14.0));
            if pressed(ui.ctx(), Key::T) {
                self.turn_to(TABS[(self.tab as usize + 1) % TABS.len()].0, env);
            }
            for (tab, title) in TABS {
                if choice(ui, self.tab == tab, words.say(title)).on_hover_text(words.say("next-tab")).clicked() {
                    self.turn_to(tab, env);
                }
            }
        });
        egui::TopBottomPanel::bottom("keep").frame(Frame::NONE).show_inside(ui, |ui| {
            ui.add_space(8.0);
            if self.tab != Tab::Files {
                self.show_keeping(ui, env);
            } else if ui.add_enabled(self.bench.is_some(), egui::Button::new(words.say("new-variant"))).clicked() {
                self.creator = Some(Creator::new(Basis::VariantOf(self.id.clone())));
            }
        });
        scroll(ui, self.tab as usize, |ui| {
            ui.set_max_width(ui.available_width());
            if let Some(fault) = self.fault.as_ref().filter(|_| self.tab != Tab::Files) {
                ui.label(warning(without_source(fault), &theme));
            }
            self.show_tab(ui, env);
        });
        back.inner
    }

    fn show_keeping(&mut self, ui: &mut Ui, env: &mut Env) {
        let (words, theme) = env.look();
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
    }

    fn show_tab(&mut self, ui: &mut Ui, env: &mut Env) {
        if self.tab == Tab::Files {
            self.is_stale |= self.editor.show_tools(ui, env);
        }
        let (Some(Bench { plain, trained, session, .. }), (words, theme)) = (&mut self.bench, env.look()) else {
            return;
        };
        match self.tab {
            Tab::Options if plain.rules().settable().next().is_none() => {
                drop(ui.label(muted(words.say("no-options"), &theme)))
            }
            Tab::Options => self.is_stale |= self.options.show(ui, plain.rules(), env),
            Tab::Paint => self.easel.get_or_insert_with(|| Easel::new(session)).show_tools(ui, env),
            Tab::Files => {}
            Tab::Search => self.analysis.show(ui, trained, session, env),
            Tab::Report => {
                self.to_watch = Survey::show(&mut self.survey, ui, trained, session, env);
                ui.separator();
                train_button(ui, trained, env);
            }
        }
    }

    fn show_game(&mut self, ui: &mut Ui, env: &mut Env) {
        let (Some(bench), words) = (&mut self.bench, env.look().0) else { return };
        let area = board_area(ui.ctx().screen_rect().size());
        let arrangement = Arrangement::new(bench.session.game().rules(), area);
        let footer = Rect::from_min_size(area.left_bottom(), vec2(area.width(), FOOTER));
        let row = &mut ui.new_child(UiBuilder::new().max_rect(footer).layout(Layout::left_to_right(Align::Center)));
        row.spacing_mut().button_padding.x = 8.0;
        if let Some(easel) = self.easel.as_mut().filter(|_| self.tab == Tab::Paint) {
            easel.show_boards(ui, &arrangement, env);
            if row.add(primary(words.say("play-from-here"), &env.theme)).clicked() {
                let position = easel.position();
                self.play_from(Some(position), Tab::Search, env);
            } else if self.position.is_some() && row.button(words.say("usual-start")).clicked() {
                self.play_from(None, Tab::Search, env);
            }
            return;
        }
        bench.boards.advised = if self.tab == Tab::Search { self.analysis.moves(&bench.session) } else { Vec::new() };
        bench.boards.show(ui, &arrangement, &mut bench.session, env);
        header::show(ui, Rect::from_x_y_ranges(area.x_range(), 0.0..=HEADER), &bench.session, env);
        self.easel.take_if(|easel| !easel.is_of(&bench.session));
        let restarts = keyed_button(row, words.say("restart"), Key::R);
        bench.show_buttons(row, env);
        if restarts {
            self.start_again(env);
        }
    }

    /// Writes the options and the position as a game of the user's own, and returns its path.
    fn keep(&mut self, env: &mut Env) -> Result<String, String> {
        let rules = self.bench.as_ref().map(|it| it.plain.rules()).ok_or_else(String::new)?;
        let (id, name) = (file_stem(&self.name), self.name.trim());
        let path = env.store.rules_folder().join(format!("{id}.toml"));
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
