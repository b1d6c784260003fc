//! One page on which a game is set up: who plays, the clock, and folded away, the options.

use egui::{Align, Context, Frame, Key, Layout, RichText, Ui, vec2};

use super::options::Options;
use super::seating::Seating;
use super::timing::Timing;
use crate::app::env::Env;
use crate::app::faults::{FaultText, plain_sentence};
use crate::app::go::Go;
use crate::app::library::Sample;
use crate::app::train_button::train_button;
use crate::app::widgets::{choice, muted, name_button, page, pressed, primary, row, scroll, split, warning};
use crate::game::{Game, Start, Teller};
use crate::ruleset::{Diagnostics, Ruleset};
use crate::scene::Diagram;
use crate::script::Tier;
use crate::search::Blueprint;
use crate::session::{Player, Task, Terms};

const FOLDED_HEIGHT: f32 = 590.0;

pub struct Setup {
    id: String,
    /// With its own values of the options.
    game: Result<Game, Diagnostics>,
    seating: Seating,
    timing: Timing,
    options: Options,
    shows_more: bool,
    /// The game under the chosen options, and the next one if they have changed.
    preview: Option<Result<Sample, Diagnostics>>,
    loading: Option<Task<Result<Sample, Diagnostics>>>,
    is_stale: bool,
    /// Start has been pressed, and waits to learn whether the options are good.
    is_starting: bool,
}

/// A person in the first seat and the usual opponent in the others, unless the game does not load.
pub fn usual_terms(id: &str, env: &mut Env) -> Option<Terms> {
    let game = Game::load(&env.catalog, id, &[], env.tier).ok()?;
    let agents = Blueprint::usual_players(&game).ok()?;
    let players = agents.into_iter().map(Player::of).collect();
    Some(Terms::new(game, Vec::new(), Start::default(), env.next_seed(), players))
}

impl Setup {
    pub fn new(id: String, env: &Env) -> Self {
        Self {
            game: Game::load(&env.catalog, &id, &[], Tier::Interpreted),
            seating: Seating::new(env),
            timing: Timing::default(),
            options: Options::default(),
            shows_more: false,
            preview: env.library.get(&id).cloned(),
            loading: None,
            is_stale: env.library.get(&id).is_none(),
            is_starting: false,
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

    fn is_settled(&self) -> bool {
        self.loading.is_none() && !self.is_stale
    }

    /// Why the game cannot start as it is set up.
    fn obstacle(&self, game: &Game, env: &Env) -> Option<String> {
        match &self.preview {
            _ if self.timing.clocks().is_none() || !self.options.is_valid(game.rules()) => {
                Some(env.words.say("mend-options"))
            }
            Some(Err(faults)) if self.is_settled() => {
                let sentence = plain_sentence(&faults.0[0]);
                Some(Teller::new(game.model(), &env.words.language).translate(&sentence).unwrap_or(sentence))
            }
            _ => None,
        }
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        self.follow_options(env);
        let (words, theme) = env.look();
        let game = match &self.game {
            Ok(game) => game.clone(),
            Err(faults) => return self.show_faults(context, &faults.to_string(), env),
        };
        let (obstacle, mut next) = (self.obstacle(&game, env), None);
        let back = page(context, &words, &words.of(game.rules()).name(), 1080.0, |ui| {
            // Start stays near the choices.
            let room = ui.available_rect_before_wrap();
            let height = if self.shows_more { room.height() } else { room.height().min(FOLDED_HEIGHT) };
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room.with_max_y(room.top() + height)));
            let [mut left, mut right] =
                split(ui, (0.3 * ui.available_width()).min(ui.available_height() - 170.0).max(150.0));
            let foot = egui::TopBottomPanel::bottom("start").frame(Frame::NONE).show_separator_line(false);
            foot.show_inside(&mut right, |ui| {
                ui.add_space(8.0);
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width() - 8.0, 52.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        let start =
                            primary(format!("{} (Enter)", words.say("start")), &theme).min_size(vec2(160.0, 40.0));
                        self.is_starting |= ui.add_enabled(obstacle.is_none(), start).clicked();
                        if let Some(obstacle) = &obstacle {
                            let sentence = egui::Label::new(warning(obstacle, &theme)).wrap();
                            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(sentence));
                        }
                    },
                );
            });
            scroll(&mut right, "choices", |ui| self.show_choices(ui, &game, env));
            next = scroll(&mut left, "preview", |ui| self.show_preview(ui, game.rules(), env));
        });
        self.is_starting = (self.is_starting || pressed(context, Key::Enter)) && self.obstacle(&game, env).is_none();
        if self.is_starting && self.is_settled() {
            self.is_starting = false;
            return self.begin(env).map_err(|fault| env.notice("fault-open", fault)).ok();
        }
        next.or(back.then_some(Go::Games))
    }

    fn show_faults(&self, context: &Context, faults: &str, env: &Env) -> Option<Go> {
        let (fault, mut edits) = (FaultText::new(faults, &self.id), false);
        let back = page(context, &env.words, &env.words.say("fault-open"), 1000.0, |ui| {
            ui.horizontal(|ui| {
                edits = ui.button(env.words.say("mend-in-workshop")).clicked();
                fault.details_button(ui, &env.words);
            });
            scroll(ui, "faults", |ui| fault.show(ui));
        });
        edits.then(|| Go::Edit(self.id.clone())).or(back.then_some(Go::Games))
    }

    fn show_choices(&mut self, ui: &mut Ui, game: &Game, env: &mut Env) {
        let (words, has_clocks) = (env.look().0, game.rules().look.real_time.is_none());
        let other_variant = self.choose_variant(ui, env);
        self.seating.show(ui, game, env);
        if has_clocks {
            self.timing.show_presets(ui, env);
        }
        ui.horizontal(|ui| {
            let fold = ui.button(format!("{} {}", if self.shows_more { "▾" } else { "▸" }, words.say("more-options")));
            name_button(&fold, &words.say("more-options"));
            self.shows_more ^= fold.clicked();
            if !self.options.settings.is_empty() && ui.button(words.say("reset")).clicked() {
                (self.options, self.is_stale) = (Options::default(), true);
            }
        });
        if self.shows_more {
            self.is_stale |= self.options.show(ui, game.rules(), env);
            if has_clocks {
                self.timing.show_fields(ui, env);
            }
        }
        // Other options need a network of their own.
        if let Some(Ok(Sample { game, .. })) = &self.preview
            && self.seating.has_computer(game)
        {
            ui.separator();
            train_button(ui, game, env);
        }
        if let Some(id) = other_variant {
            let (seating, timing) = (self.seating.clone(), std::mem::take(&mut self.timing));
            *self = Self { seating, timing, shows_more: self.shows_more, ..Self::new(id, env) };
        }
    }

    fn choose_variant(&self, ui: &mut Ui, env: &Env) -> Option<String> {
        let family = env.library.families.iter().find(|family| family.len() > 1 && family.contains(&self.id))?;
        let name = |id: &String| {
            if *id == family[0] { env.words.say("standard") } else { env.library.short_name(id, &env.words) }
        };
        row(ui, &env.words.say("variant"), |ui, _| {
            family.iter().filter(|id| choice(ui, **id == self.id, name(id)).clicked()).last().cloned()
        })
    }

    fn show_preview(&self, ui: &mut Ui, rules: &Ruleset, env: &mut Env) -> Option<Go> {
        let (words, theme) = env.look();
        let sample = self.preview.as_ref().and_then(|preview| preview.as_ref().ok()).or(env.library.sample(&self.id));
        let width = ui.available_width();
        let height = sample.map_or(width, |sample| Diagram::height(sample.game.model(), width).min(width));
        let (_, room) = ui.allocate_space(vec2(width, height));
        if let Some(sample) = sample {
            Diagram::new(sample.game.model(), &sample.state).show(ui, room, &theme, &mut env.canvas);
        }
        ui.label(RichText::new(words.of(rules).about()).size(14.0));
        ui.label(muted(words.of(rules).credit(), &theme).size(12.0));
        ui.button(words.say("how-to-play")).clicked().then(|| Go::Learn(Some(self.id.clone())))
    }

    fn begin(&self, env: &mut Env) -> Result<Go, Box<dyn std::error::Error>> {
        let game = Game::load(&env.catalog, &self.id, &self.options.settings, env.tier)?;
        let players = self.seating.players(&game)?;
        for (place, person) in players.iter().filter(|it| it.is_at_screen()).enumerate() {
            // A plain name is not kept, so that it follows the language.
            if person.name != env.person_name(place) {
                env.settings.names.resize(env.settings.names.len().max(place + 1), String::new());
                env.settings.names[place].clone_from(&person.name);
                env.keep_settings();
            }
        }
        let clocks = self.timing.clocks().filter(|_| game.rules().look.real_time.is_none()).unwrap_or_default();
        let terms = Terms::new(game, self.options.settings.clone(), Start::default(), env.next_seed(), players);
        Ok(Go::Play(Box::new(Terms { clocks, ..terms.unguessable() })))
    }
}
