//! The app as a whole: which screen is up, and what is done in every frame.

use std::rc::Rc;
use std::time::Instant;

use egui::{Context, Event, Key, output::OutputEvent};

use super::draw::layout::WINDOW_SIZE;
use super::env::Env;
use super::faults::notice;
use super::go::Go;
use super::importer::Import;
use super::play::Play;
use super::screen::Screen;
use super::sound::Effect;
use super::style::{ink, set_fonts};
use super::widgets::{self, Focus};
use super::workshop::Workshop;
use super::{Launch, screens};
use crate::ruleset::{Sounds, Watcher};
use crate::scene::Theme;
use crate::session::Session;

/// The scale is held down so that the window has at least this many points.
const SMALLEST_SCREEN: egui::Vec2 = egui::vec2(640.0, 400.0);

/// Everything but the window itself.
pub struct App {
    pub(super) env: Env,
    screen: Screen,
    /// The game that waits while its rules or the settings are up.
    waiting: Option<Box<Play>>,
    /// The workshop, while a game of its report is being watched.
    workshop: Option<Box<Workshop>>,
    watcher: Option<Watcher>,
    /// Packs that wait for the person to say what becomes of a game of the same name.
    imports: Vec<Import>,
    /// The theme that the context is styled with.
    applied: Option<Rc<Theme>>,
    quits: bool,
}

impl App {
    pub fn new(Launch { catalog, store, tier, program, seed, terms, host, listener }: Launch) -> Self {
        let mut env = Env::new(catalog, store, tier, program, seed, listener);
        env.next_host = host;
        let mut watcher = Watcher::new().map_err(|cause| env.listener.note(&cause)).ok();
        if let Some(watcher) = &mut watcher {
            env.catalog.folders().for_each(|folder| watcher.add(folder));
            env.store.theme_folders().iter().for_each(|folder| watcher.add(folder));
        }
        let screen = Screen::Menu(screens::Menu::new(&mut env));
        let mut app = Self {
            env,
            screen,
            waiting: None,
            workshop: None,
            watcher,
            imports: Vec::new(),
            applied: None,
            quits: false,
        };
        terms.into_iter().for_each(|terms| app.go(Go::Play(Box::new(terms))));
        app
    }

    /// Whether the person has asked to leave.
    pub fn quits(&self) -> bool {
        self.quits
    }

    /// Leaves, unless there is unsaved work to ask about first.
    pub fn ask_to_quit(&mut self) {
        self.quits |= match &mut self.screen {
            Screen::Workshop(workshop) => workshop.leave_for(Go::Quit).is_some(),
            _ => true,
        };
    }

    /// The game that is on the screen.
    pub fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Play(play) => Some(&play.session),
            Screen::Workshop(workshop) => workshop.session(),
            _ => None,
        }
    }

    /// A file has been dropped on the window.
    pub fn take_file(&mut self, path: &std::path::Path) {
        self.imports.extend(Import::begin(path, &mut self.env));
        self.env.lively = true;
    }

    /// Looks for changes that need no input. Returns whether the next frame should not wait.
    pub fn poll(&mut self) -> bool {
        if self.watcher.as_mut().is_some_and(Watcher::has_changed) {
            self.env.read_themes();
            self.files_changed();
        }
        if let Some(news) = self.env.coach.poll(&self.env.words) {
            self.env.toast(news);
            self.files_changed();
        }
        if let Some(play) = &mut self.waiting {
            play.go_on_unseen(&mut self.env);
        }
        let Screen::Play(play) = &mut self.screen else { return self.env.lively };
        play.serve(&mut self.env) || play.session.is_ready() || self.env.lively
    }

    fn files_changed(&mut self) {
        self.env.library.mark_stale();
        self.screen.files_changed(&mut self.env);
        if let Some(play) = &mut self.waiting {
            play.session.reload(&self.env.catalog, self.env.tier);
        }
    }

    /// Lays out one frame.
    pub fn frame(&mut self, context: &Context) {
        self.poll();
        self.env.canvas.clear(&self.env.words.language);
        self.env.lively = false;
        if !self.dress(context) {
            return;
        }
        if widgets::pressed_with_command(context, Key::Q) {
            self.ask_to_quit();
        }
        let faults = self.env.keeper.take_faults();
        self.env.report(faults);
        let words = Rc::clone(&self.env.words);
        self.env.notices.pop_front_if(|it| notice(context, &words, &words.say(it.title), &it.text));
        self.imports.pop_if(|import| import.ask(context, &mut self.env));
        let next = self.screen.show(context, &mut self.env);
        self.show_toast(context);
        self.make_sounds(context);
        if let Some(next) = next {
            context.memory_mut(|it| it.stop_text_input());
            self.go(next);
        }
        Focus::update(context, &self.env.theme);
    }

    /// Follows the theme and the scale. Returns false for the first frame, which has no fonts yet.
    fn dress(&mut self, context: &Context) -> bool {
        let is_first = self.applied.is_none();
        if is_first {
            set_fonts(context);
            context.options_mut(|it| it.zoom_with_keyboard = false);
            self.env.lively = true;
        }
        if self.applied.as_ref() != Some(&self.env.theme) {
            self.env.theme.apply(context);
            self.applied = Some(Rc::clone(&self.env.theme));
        }
        !is_first
    }

    /// How many times its usual size the interface is drawn, in a window of this many points at that size.
    /// It grows in eighths, since each size needs glyphs of its own.
    pub fn scale(&self, window: egui::Vec2) -> f32 {
        let times = |size: egui::Vec2| ((window / size).min_elem() * 8.0).floor() / 8.0;
        let grown = times(WINDOW_SIZE.into()).max(1.0);
        (grown * self.env.settings.scale as f32 / 100.0).min(times(SMALLEST_SCREEN).max(0.5))
    }

    fn show_toast(&self, context: &Context) {
        if let Some(text) = self.env.current_toast() {
            let area = egui::Area::new("toast".into())
                .anchor(egui::Align2::CENTER_TOP, [0.0, 56.0])
                .order(egui::Order::Tooltip);
            area.interactable(false).show(context, |ui| {
                egui::Frame::popup(ui.style()).inner_margin(12).stroke((1.5, ink(self.env.theme.accent))).show(
                    ui,
                    |ui| {
                        ui.set_max_width(0.7 * context.screen_rect().width());
                        ui.label(text);
                    },
                );
            });
        }
    }

    fn make_sounds(&mut self, context: &Context) {
        let usual = Sounds::default();
        let play = if let Screen::Play(play) = &self.screen { Some(play) } else { self.waiting.as_ref() };
        let sounds = play.map_or(&usual, |play| &play.session.game().rules().look.sounds);
        self.env.audio.update(&self.env.settings, sounds);
        let types =
            |event: &Event| matches!(event, Event::Text(_) | Event::Key { key: Key::Backspace, pressed: true, .. });
        if context.output(|it| it.events.iter().any(|it| matches!(it, OutputEvent::Clicked(_)))) {
            self.env.audio.play(Effect::Click);
        } else if Focus::of(context).is_text && context.input(|it| it.events.iter().any(types)) {
            self.env.audio.play(Effect::Type);
        }
    }

    fn go(&mut self, next: Go) {
        self.leave();
        let env = &mut self.env;
        env.lively = true;
        env.drop_toast();
        let waits = matches!(next, Go::RulesInPlay(_) | Go::SettingsInPlay);
        let is_watching = matches!(next, Go::Watch(_));
        let screen = match next {
            Go::Quit => return self.quits = true,
            Go::Menu if let Some(mut play) = self.waiting.take() => {
                play.session.hold(Instant::now());
                Screen::Play(play)
            }
            Go::Menu if let Some(workshop) = self.workshop.take() => Screen::Workshop(workshop),
            Go::RulesInPlay(id) => Screen::Learn(screens::Learn::in_play(id)),
            Go::Start(id) => {
                // The set-up screen says what is wrong.
                let next = screens::usual_terms(&id, env).map_or(Go::Setup(id), |terms| Go::Play(Box::new(terms)));
                return self.go(next);
            }
            Go::Menu => Screen::Menu(screens::Menu::new(env)),
            Go::Games => Screen::Games(screens::Games::to_play()),
            Go::Setup(id) => Screen::Setup(Box::new(screens::Setup::new(id, env))),
            Go::Workshops => Screen::Games(screens::Games::to_change()),
            Go::Workshop(id) => Screen::Workshop(Box::new(Workshop::new(id, env))),
            Go::Edit(id) => Screen::Workshop(Box::new(Workshop::new(id, env).at_files())),
            Go::Saves => Screen::Saves(screens::Saves::new(env)),
            Go::Learn(id) => Screen::Learn(screens::Learn::new(id)),
            Go::Leaderboard => Screen::Leaderboard(screens::Standings::new(env)),
            Go::Themes => Screen::Themes(Box::new(screens::Themes::new(env))),
            Go::Settings | Go::SettingsInPlay => Screen::Settings(screens::Preferences::default()),
            Go::Play(terms) | Go::Watch(terms) => match Play::new(*terms, env) {
                Ok(play) => {
                    let folders = play.session.game().rules().folders();
                    folders.for_each(|folder| self.watcher.iter_mut().for_each(|it| it.add(folder)));
                    Screen::Play(Box::new(play))
                }
                Err(fault) => return env.notice("fault-open", fault),
            },
        };
        match std::mem::replace(&mut self.screen, screen) {
            Screen::Play(play) if waits => self.waiting = Some(play),
            Screen::Play(_) => (self.waiting, self.workshop) = (None, None),
            Screen::Workshop(workshop) => self.workshop = Some(workshop).filter(|_| is_watching),
            _ => {}
        }
    }

    /// Puts away what the screen holds.
    fn leave(&mut self) {
        if let Screen::Play(play) = &mut self.screen {
            play.session.autosave(&self.env.store, &self.env.keeper);
        }
        self.env.follow_settings();
        self.env.keeper.flush();
    }

    /// Saves the game, and says what could not be written.
    pub fn close(&mut self) {
        if let Some(play) = self.waiting.take() {
            self.screen = Screen::Play(play);
        }
        if let Screen::Workshop(workshop) = &self.screen {
            workshop.rescue_unsaved(&mut self.env);
        }
        self.leave();
        self.env.coach.dismiss();
        let faults = self.env.keeper.take_faults();
        self.env.report(faults);
        if let Screen::Play(play) = &mut self.screen {
            let snapshot = play.session.parting_snapshot();
            self.env.listener.closing(play.session.game(), &snapshot);
        }
    }
}
