//! Choosing a theme, and making one. The whole window is the preview.

use std::rc::Rc;

use egui::{Context, RichText, Ui, Vec2};

use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::style::{bold, ink};
use crate::app::widgets::{
    choice, focus_first, list_entry, muted, name_button, page, primary, row, scroll, split, text_field,
};
use crate::game::Runner;
use crate::ruleset::Color;
use crate::scene::Diagram;
use crate::scene::{GameColors, Theme};
use crate::words::Words;

pub struct Themes {
    draft: Theme,
    /// What is typed for each colour, which may not be one yet.
    typed: Vec<String>,
    /// The names that have translations.
    shipped: Vec<String>,
    /// The name of the person's own theme that the draft began as.
    edited_from: Option<String>,
}

/// Each colour, with the name of its message and a seat's number.
fn colors(theme: &mut Theme) -> Vec<(&'static str, usize, &mut Color)> {
    let named = [
        ("color-background", &mut theme.background),
        ("color-panel", &mut theme.panel),
        ("color-control", &mut theme.control),
        ("color-text", &mut theme.text),
        ("color-muted", &mut theme.muted),
        ("color-accent", &mut theme.accent),
        ("color-frame", &mut theme.frame),
        ("color-coordinate", &mut theme.coordinate),
        ("color-cell", &mut theme.cell),
        ("color-dark-cell", &mut theme.dark_cell),
        ("color-last-move", &mut theme.last_move),
        ("color-selected", &mut theme.selected),
        ("color-legal", &mut theme.legal),
        ("color-illegal", &mut theme.illegal),
        ("color-neutral", &mut theme.neutral),
    ];
    let seats = (1..).zip(&mut theme.seats).map(|(number, color)| ("color-seat", number, color));
    named.into_iter().map(|(name, color)| (name, 0, color)).chain(seats).collect()
}

impl Themes {
    pub fn new(env: &Env) -> Self {
        let mut draft = Theme::clone(&env.theme);
        let shipped: Vec<String> = Theme::shipped().into_iter().map(|it| it.name).collect();
        let edited_from = Some(draft.name.clone()).filter(|name| !shipped.contains(name));
        if edited_from.is_none() {
            draft.name = env.words.say("my-theme");
        }
        Self {
            typed: colors(&mut draft).into_iter().map(|it| String::from(*it.2)).collect(),
            draft,
            shipped,
            edited_from,
        }
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        let (words, before) = (env.look().0, self.draft.clone());
        let back = page(context, &words, &words.say("themes"), 1000.0, |ui| {
            let [mut left, mut right] = split(ui, (0.36 * ui.available_width()).max(190.0));
            scroll(&mut left, "themes", |ui| {
                for name in env.themes.iter().map(|it| it.name.clone()).collect::<Vec<_>>() {
                    let is_shipped = self.shipped.contains(&name);
                    let entry = list_entry(
                        ui,
                        name == env.settings.theme,
                        if is_shipped { words.term(&name) } else { name.clone() },
                    );
                    if name == env.settings.theme {
                        focus_first(&entry);
                    }
                    if entry.clicked() {
                        env.settings.theme = name;
                        env.keep_settings();
                        *self = Self::new(env);
                    }
                }
                ui.add_space(12.0);
                preview(ui, env);
            });
            scroll(&mut right, "editor", |ui| self.edit(ui, env));
        });
        if self.draft != before {
            env.theme = Rc::new(self.draft.clone());
        }
        back.then_some(Go::Menu)
    }

    fn edit(&mut self, ui: &mut Ui, env: &mut Env) {
        let (words, theme) = env.look();
        ui.label(RichText::new(words.say("own-theme")).font(bold(18.0)));
        row(ui, &words.say("name"), |ui, label| {
            ui.add(text_field(&mut self.draft.name, 130.0)).labelled_by(label);
            if ui.add_enabled(!self.draft.name.trim().is_empty(), primary(words.say("save"), &theme)).clicked() {
                self.save(env);
            }
        });
        row(ui, &words.say("game-colors"), |ui, _| {
            for (mode, name) in [
                (GameColors::All, "game-colors-all"),
                (GameColors::Pieces, "game-colors-pieces"),
                (GameColors::None, "game-colors-none"),
            ] {
                self.draft.game_colors = if choice(ui, self.draft.game_colors == mode, words.say(name)).clicked() {
                    mode
                } else {
                    self.draft.game_colors
                };
            }
        });
        for ((name, number, color), typed) in colors(&mut self.draft).into_iter().zip(&mut self.typed) {
            row(ui, &words.fill(name, [("number", number.into())]), |ui, label| {
                if swatch(ui, color, &words.fill(name, [("number", number.into())]), &words) {
                    *typed = String::from(*color);
                }
                ui.add(text_field(typed, 90.0).font(egui::TextStyle::Monospace)).labelled_by(label);
                match typed.trim().parse() {
                    Ok(parsed) => *color = parsed,
                    Err(_) => drop(ui.label(muted("#rrggbb", &theme).color(ink(theme.warning())))),
                }
            });
        }
    }

    fn save(&mut self, env: &mut Env) {
        match env.store.keep_theme(&self.draft, self.edited_from.as_deref()) {
            Ok(name) => {
                self.draft.name.clone_from(&name);
                self.edited_from = Some(name);
                env.settings.theme.clone_from(&self.draft.name);
                env.read_themes();
                env.keep_settings();
                env.toast(env.words.fill("saved-as", [("title", self.draft.name.as_str().into())]));
            }
            Err(fault) => env.notice("fault-write", fault),
        }
    }
}

/// A button in a colour, which opens a slider for each of its parts. Returns whether it has changed.
fn swatch(ui: &mut Ui, color: &mut Color, name: &str, words: &Words) -> bool {
    let before = *color;
    let edge = ui.visuals().text_color().gamma_multiply(0.5);
    let button = egui::Button::new("").fill(ink(before)).stroke((1.0, edge)).min_size([44.0, 28.0].into());
    let menu = egui::menu::menu_custom_button(ui, button, |ui| {
        egui::Grid::new("parts").spacing([12.0, 8.0]).show(ui, |ui| {
            for (part, title) in color.0.iter_mut().zip(["part-red", "part-green", "part-blue", "part-opacity"]) {
                let label = ui.label(words.say(title));
                ui.add(egui::Slider::new(part, 0..=u8::MAX)).labelled_by(label.id);
                ui.end_row();
            }
        });
    });
    name_button(&menu.response, &words.fill("pick-color", [("name", name.into())]));
    *color != before
}

/// A game that leaves its colours to the theme, with one of its moves marked.
fn preview(ui: &mut Ui, env: &mut Env) {
    let samples = env.library.families.iter().filter_map(|it| env.library.sample(&it[0]));
    let plain =
        samples.filter(|it| it.game.rules().look.checkered && it.game.rules().look.colors.iter().all(Option::is_none));
    if let Some(sample) = plain.max_by_key(|it| it.game.rules().kinds.len()) {
        let (_, room) = ui.allocate_space(Vec2::splat(ui.available_width()));
        let moves = ui.data_mut(|it| {
            let first = || {
                Runner::new(&sample.game)
                    .random_move(&mut sample.state.clone(), &mut crate::state::Chance::new(1))
                    .ok()
                    .flatten()
            };
            *it.get_temp_mut_or_insert_with(egui::Id::new(sample.game.model().serial), first)
        });
        Diagram { moves: moves.as_slice(), ..Diagram::new(sample.game.model(), &sample.state) }.show(
            ui,
            room,
            &env.theme,
            &mut env.canvas,
        );
    }
}
