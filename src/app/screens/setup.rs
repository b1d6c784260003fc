//! From a game to its first move, in three steps: the mode, the players and the options.

use egui::{Align, Button, Context, Frame, Key, Layout, RichText, Ui, Vec2};

use super::options::Options;
use super::seating::{Mode, Seating};
use crate::app::draw::diagram::Diagram;
use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::library::Sample;
use crate::app::style::{bold, ink};
use crate::app::train_button::train_button;
use crate::app::widgets::{choice, muted, page, pressed, pressed_digit, primary, scroll, split};
use crate::game::{Game, Start};
use crate::ruleset::{Diagnostics, Ruleset};
use crate::script::Tier;
use crate::session::{Task, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Mode,
    Players,
    Options,
}

pub struct Setup {
    id: String,
    /// With its own values of the options.
    game: Result<Game, Diagnostics>,
    step: Step,
    /// This is the step's first frame.
    is_new: bool,
    seating: Seating,
    options: Options,
    /// The game under the chosen options, and the next one if they have changed.
    preview: Option<Result<Sample, Diagnostics>>,
    loading: Option<Task<Result<Sample, Diagnostics>>>,
    is_stale: bool,
}

impl Setup {
    pub fn new(id: String, env: &Env) -> Self {
        Self {
            game: Game::load(&env.catalog, &id, &[], Tier::Interpreted),
            step: Step::Mode,
            is_new: true,
            seating: Seating::new(env),
            options: Options::default(),
            preview: env.library.get(&id).cloned(),
            loading: None,
            is_stale: env.library.get(&id).is_none(),
            id,
        }
    }

    pub fn load(&mut self, env: &Env) {
        (self.game, self.is_stale) = (Game::load(&env.catalog, &self.id, &[], Tier::Interpreted), true);
    }

    fn follow_options(&mut self, env: &mut Env) {
        if let Some(preview) = self.loading.as_mut().and_then(Task::take) {
            (self.preview, self.loading) = (Some(preview), None);
        }
        if self.loading.is_none() && std::mem::take(&mut self.is_stale) {
            let (catalog, id, settings) = (env.catalog.clone(), self.id.clone(), self.options.settings.clone());
            self.loading = Task::new(move || Sample::load(&catalog, &id, &settings)).ok();
        }
        env.lively |= self.loading.is_some();
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        self.follow_options(env);
        let (words, theme) = env.look();
        let game = match &self.game {
            Ok(game) => game.clone(),
            Err(faults) => {
                let text = RichText::new(faults.to_string()).monospace();
                let content = |ui: &mut Ui| drop(scroll(ui, "faults", |ui| ui.label(text)));
                return page(context, &words, &words.say("fault-open"), 1000.0, content).then_some(Go::Games);
            }
        };
        let (rules, step, mut next) = (game.rules(), self.step, None);
        let is_last = step == Step::Options || (step == Step::Players && rules.options.is_empty());
        let mut goes_on = false;
        let back = page(context, &words, &words.of(rules).name(), 1040.0, |ui| {
            let room = ui.available_rect_before_wrap();
            let height = room.height().min(if step == Step::Options { 760.0 } else { 540.0 });
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room.with_max_y(room.top() + height)));
            let [mut left, mut right] =
                split(ui, (0.36 * ui.available_width()).min(ui.available_height() - 170.0).max(150.0));
            egui::TopBottomPanel::bottom("go on").frame(Frame::NONE).show_separator_line(false).show_inside(
                &mut right,
                |ui| {
                    ui.add_space(8.0);
                    let title = format!("{} (Enter)", words.say(if is_last { "start" } else { "next" }));
                    ui.allocate_ui_with_layout(
                        [ui.available_width() - 8.0, 40.0].into(),
                        Layout::right_to_left(Align::Center),
                        |ui| {
                            goes_on = ui.add(primary(title, &theme).min_size([150.0, 36.0].into())).clicked();
                            if step == Step::Options
                                && !self.options.settings.is_empty()
                                && ui.button(words.say("reset")).clicked()
                            {
                                (self.options, self.is_stale) = (Options::default(), true);
                            }
                        },
                    );
                },
            );
            right.label(
                RichText::new(words.say(["step-mode", "step-players", "step-options"][step as usize])).font(bold(18.0)),
            );
            scroll(&mut right, step as usize, |ui| match step {
                Step::Mode => goes_on |= self.choose_mode(ui, rules, env),
                Step::Players => {
                    self.seating.show(ui, &game, env, std::mem::take(&mut self.is_new));
                    self.show_training(ui, env);
                }
                Step::Options => {
                    self.is_stale |= self.options.show(ui, rules, env);
                    // Other options need a network of their own.
                    if !self.options.settings.is_empty() {
                        self.show_training(ui, env);
                    }
                }
            });
            next = scroll(&mut left, "preview", |ui| self.show_preview(ui, rules, env));
        });
        let is_valid = self.seating.limit().is_some() && self.options.is_valid(rules);
        if (goes_on || pressed(context, Key::Enter)) && (is_valid || step == Step::Mode) {
            if is_last {
                return self.begin(env).map_err(|fault| env.notice("fault-open", fault)).ok();
            }
            self.turn_to(context, if step == Step::Mode { Step::Players } else { Step::Options });
        } else if back && step == Step::Mode {
            return Some(Go::Games);
        } else if back {
            self.turn_to(context, if step == Step::Options { Step::Players } else { Step::Mode });
        }
        next
    }

    fn show_training(&self, ui: &mut Ui, env: &mut Env) {
        if let Some(Ok(Sample { game, .. })) = &self.preview
            && self.seating.has_computer(game)
        {
            ui.separator();
            train_button(ui, game, env);
        }
    }

    fn turn_to(&mut self, context: &Context, step: Step) {
        context.memory_mut(|it| it.stop_text_input());
        (self.step, self.is_new) = (step, true);
    }

    /// Returns whether a mode was picked.
    fn choose_mode(&mut self, ui: &mut Ui, rules: &Ruleset, env: &Env) -> bool {
        let (words, is_solo) = (&env.words, rules.moving_seats().count() == 1);
        let modes = [
            (Mode::People, "mode-people"),
            (Mode::Mixed, if is_solo { "mode-alone" } else { "mode-mixed" }),
            (Mode::Computers, if is_solo { "mode-watch" } else { "mode-computers" }),
        ];
        let mut picked = None;
        for (place, (mode, name)) in modes.into_iter().enumerate() {
            let is_shown = !(is_solo && mode == Mode::People);
            let button = Button::new(format!("{}.  {}", place + 1, words.say(name)))
                .selected(self.seating.mode == mode)
                .corner_radius(6);
            if (is_shown && ui.add(button.min_size([ui.available_width(), 46.0].into())).clicked())
                || pressed_digit(ui.ctx(), place)
            {
                picked = Some(mode);
            }
        }
        self.seating.mode = picked.unwrap_or(self.seating.mode);
        if let Some(family) = env.library.families.iter().find(|it| it.len() > 1 && it.contains(&self.id)) {
            ui.add_space(10.0);
            ui.label(RichText::new(words.say("variants")).font(bold(16.0)));
            let name =
                |id: &String| if *id == family[0] { words.say("standard") } else { env.library.short_name(id, words) };
            let other = ui.horizontal_wrapped(|ui| {
                family.iter().filter(|id| choice(ui, **id == self.id, name(id)).clicked()).last()
            });
            other.inner.into_iter().for_each(|id| *self = Self::new(id.clone(), env));
        }
        picked.is_some()
    }

    fn show_preview(&self, ui: &mut Ui, rules: &Ruleset, env: &mut Env) -> Option<Go> {
        let (words, theme) = env.look();
        let (_, room) = ui.allocate_space(Vec2::splat(ui.available_width()));
        match &self.preview {
            Some(Ok(sample)) => {
                Diagram::new(sample.game.model(), &sample.state).show(ui, room, &theme, &mut env.canvas)
            }
            Some(Err(faults)) => drop(
                ui.put(room, egui::Label::new(RichText::new(&faults.0[0].message).color(ink(theme.warning()))).wrap()),
            ),
            None => {}
        }
        ui.label(RichText::new(words.of(rules).about()).size(14.0));
        ui.label(muted(words.of(rules).credit(), &theme).size(12.0));
        ui.button(words.say("how-to-play")).clicked().then(|| Go::Learn(Some(self.id.clone())))
    }

    fn begin(&self, env: &mut Env) -> Result<Go, Box<dyn std::error::Error>> {
        let game = Game::load(&env.catalog, &self.id, &self.options.settings, env.tier)?;
        let players = self.seating.players(&game)?;
        for (place, person) in players.iter().filter(|it| it.agent.is_none()).enumerate() {
            // A plain name is not kept, so that it follows the language.
            if person.name != env.person_name(place) {
                env.settings.names.resize(env.settings.names.len().max(place + 1), String::new());
                env.settings.names[place].clone_from(&person.name);
                env.keep_settings();
            }
        }
        let mut terms = Terms::new(game, self.options.settings.clone(), Start::default(), env.next_seed(), players);
        terms.clocks.limit_seconds =
            self.seating.limit().flatten().filter(|_| terms.game.rules().look.real_time.is_none());
        Ok(Go::Play(Box::new(terms)))
    }
}
