//! The settings.

use egui::{Context, Slider, Ui};

use crate::app::env::Env;
use crate::app::faults::notice;
use crate::app::go::Go;
use crate::app::style::FONT_LICENCE;
use crate::app::widgets::{choice, confirm, focus_first, page, row, scroll, switch};
use crate::store::Settings;
use crate::words::{LANGUAGES, Words};

const SCALES: [u32; 5] = [75, 100, 125, 150, 200];

#[derive(Default)]
pub struct Preferences {
    asks_reset: bool,
    shows_licence: bool,
}

impl Preferences {
    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        let ((words, theme), mut settings) = (env.look(), env.settings.clone());
        self.shows_licence = self.shows_licence && !notice(context, &words, &words.say("font-licence"), FONT_LICENCE);
        let question = ["ask-reset", "ask-reset-text", "reset"].map(|it| words.say(it));
        if let Some(sure) = self.asks_reset.then(|| confirm(context, &words, &theme, question)).flatten() {
            (self.asks_reset, settings) =
                (false, if sure { Settings { names: settings.names, ..Settings::default() } } else { settings });
        }
        let back = page(context, &words, &words.say("settings"), 700.0, |ui| {
            scroll(ui, "settings", |ui| {
                ui.spacing_mut().item_spacing.y = 14.0;
                ui.spacing_mut().slider_width = 220.0;
                controls(ui, &mut settings, &words);
                ui.separator();
                ui.horizontal(|ui| {
                    self.asks_reset |= ui.button(words.say("reset")).clicked();
                    self.shows_licence |= ui.button(words.say("font-licence")).clicked();
                });
            });
        });
        if settings != env.settings {
            env.settings = settings;
            env.keep_settings();
        }
        back.then_some(Go::Menu)
    }
}

fn controls(ui: &mut Ui, settings: &mut Settings, words: &Words) {
    row(ui, &words.say("language"), |ui, _| {
        for (code, name, _) in LANGUAGES {
            let button = choice(ui, settings.language == code, name.to_owned());
            if settings.language == code {
                focus_first(&button);
            } else if button.clicked() {
                code.clone_into(&mut settings.language);
            }
        }
    });
    let sounds = [
        ("sound", &mut settings.sound, &mut settings.sound_volume),
        ("music", &mut settings.music, &mut settings.music_volume),
    ];
    for (name, is_on, volume) in sounds {
        row(ui, &words.say(name), |ui, label| {
            switch(ui, is_on, &words.say(name));
            ui.add_enabled(*is_on, Slider::new(volume, Settings::VOLUMES).step_by(5.0).suffix("%")).labelled_by(label);
        });
    }
    row(ui, &words.say("animations"), |ui, _| switch(ui, &mut settings.animations, &words.say("animations")));
    row(ui, &words.say("full-screen"), |ui, _| {
        switch(ui, &mut settings.full_screen, &words.say("full-screen"));
        ui.weak("F11");
    });
    row(ui, &words.say("scale"), |ui, _| {
        for scale in SCALES {
            settings.scale =
                if choice(ui, settings.scale == scale, format!("{scale}%")).clicked() { scale } else { settings.scale };
        }
    });
    row(ui, &words.say("frame-cap"), |ui, label| {
        ui.add(Slider::new(&mut settings.frame_cap, Settings::FRAME_CAPS)).labelled_by(label)
    });
}
