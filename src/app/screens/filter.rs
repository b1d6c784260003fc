//! Narrowing the library down: by words, by the number of players, and by the kind of game.

use egui::Ui;

use crate::app::env::Env;
use crate::app::library::Sample;
use crate::app::widgets::{choice, name_button, pressed_with_command, text_field};
use crate::words::Words;

/// The last stands for any more too.
const PLAYERS: [usize; 3] = [1, 2, 3];

#[derive(Default)]
pub struct Filter {
    search: String,
    players: Option<usize>,
    /// As it is shown.
    kind: Option<String>,
}

/// What the TOML calls a game, and what the engine can tell of any.
fn kinds(sample: &Sample, words: &Words) -> Vec<String> {
    let (rules, traits) = (sample.game.rules(), sample.game.traits());
    let own = (!rules.kind.is_empty()).then(|| words.of(rules).label(&rules.kind));
    let found = [(traits.has_chance(), "with-chance"), (traits.secrets, "with-secrets")];
    own.into_iter().chain(found.into_iter().filter(|&(has, _)| has).map(|(_, name)| words.say(name))).collect()
}

/// In lower case and without accents, so that `sah` finds `Șah`.
fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

impl Filter {
    /// Whether a game or one of its variants fits. One that has not loaded is known only by its id.
    pub fn admits(&self, family: &[String], env: &Env) -> bool {
        let wanted = folded(&self.search);
        family.iter().any(|id| {
            let sample = env.library.sample(id);
            let text = || {
                let words = sample.map(|sample| env.words.of(sample.game.rules()));
                folded(&words.map_or(id.clone(), |words| format!("{id} {} {}", words.name(), words.about())))
            };
            let seats = |wanted: usize| {
                sample.is_some_and(|sample| {
                    let movers = sample.game.traits().movers;
                    (movers.min(PLAYERS.len())..=movers + sample.game.rules().absent.len()).contains(&wanted)
                })
            };
            let is_of = |kind: &String| sample.is_some_and(|sample| kinds(sample, &env.words).contains(kind));
            self.players.is_none_or(seats)
                && self.kind.as_ref().is_none_or(is_of)
                && wanted.split_whitespace().all(|word| text().contains(word))
        })
    }

    /// A second press on a filter takes it off.
    pub fn show(&mut self, ui: &mut Ui, env: &Env) {
        let samples = env.library.families.iter().flatten().filter_map(|id| env.library.sample(id));
        let mut all_kinds: Vec<String> = samples.flat_map(|sample| kinds(sample, &env.words)).collect();
        all_kinds.sort();
        all_kinds.dedup();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(5.0, 5.0);
            ui.spacing_mut().interact_size.y = 26.0;
            let (title, small) = (env.words.say("search-games"), |text: String| egui::RichText::new(text).size(13.0));
            let field = ui.add(text_field(&mut self.search, 150.0).hint_text(&title).char_limit(100));
            name_button(&field, &title);
            if pressed_with_command(ui.ctx(), egui::Key::F) {
                field.request_focus();
            }
            for count in PLAYERS {
                let is_chosen = self.players == Some(count);
                if choice(ui, is_chosen, small(env.words.fill("for-players", [("count", count.into())]))).clicked() {
                    self.players = (!is_chosen).then_some(count);
                }
            }
            ui.add_space(10.0);
            for kind in all_kinds {
                let is_chosen = self.kind.as_ref() == Some(&kind);
                if choice(ui, is_chosen, small(kind.clone())).clicked() {
                    self.kind = (!is_chosen).then_some(kind);
                }
            }
        });
    }
}
