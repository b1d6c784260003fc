//! Patterns for the easel: the game's own, and any that is imported or exported as RLE.

use std::path::Path;

use egui::{RichText, TextEdit, Ui};

use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{choice, muted};
use crate::ruleset::{Pattern, Ruleset, decode};

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Stamps {
    /// With none, the brush paints one cell.
    pub pattern: Option<Pattern>,
    /// The place of the game's pattern that it is, before any turning.
    chosen: Option<usize>,
    text: String,
    fault: Option<String>,
}

/// From RLE, or from the path of a file of it.
fn import(text: &str) -> Result<Pattern, String> {
    let path = Path::new(text.trim());
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rle")) || text.trim().contains('\n') {
        return Pattern::read(text).map_err(|fault| fault.to_string());
    }
    let explain = |cause: String| format!("{}: {cause}", path.display());
    let file = path.metadata().map_err(|error| explain(error.to_string()))?;
    if !file.is_file() || file.len() > MAX_FILE_BYTES {
        return Err(explain(format!("this is not a file of up to {} MB", MAX_FILE_BYTES >> 20)));
    }
    let bytes = std::fs::read(path).map_err(|error| explain(error.to_string()))?;
    Pattern::read(&decode(&bytes).text).map_err(|fault| explain(fault.to_string()))
}

impl Stamps {
    /// `painted` gives the pattern to export.
    pub fn show(&mut self, ui: &mut Ui, rules: &Ruleset, env: &Env, painted: impl FnOnce() -> Pattern) {
        let label = ui.label(muted(env.words.say("stamp"), &env.theme));
        ui.horizontal_wrapped(|ui| {
            if choice(ui, self.pattern.is_none(), env.words.say("stamp-one-cell")).clicked() {
                (self.pattern, self.chosen) = (None, None);
            }
            for (place, (name, pattern)) in rules.patterns.iter().enumerate() {
                if choice(ui, self.chosen == Some(place), env.words.of(rules).label(&name.text)).clicked() {
                    (self.pattern, self.chosen) = (Some(pattern.clone()), Some(place));
                }
            }
            if self.pattern.is_some() && ui.button(env.words.say("stamp-turn")).clicked() {
                self.pattern = self.pattern.as_ref().map(Pattern::turned);
            }
        });
        let field = TextEdit::multiline(&mut self.text).hint_text(env.words.say("stamp-hint")).desired_rows(2);
        egui::ScrollArea::vertical()
            .id_salt("pattern")
            .max_height(90.0)
            .show(ui, |ui| ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id));
        ui.horizontal_wrapped(|ui| {
            if ui.button(env.words.say("stamp-import")).clicked() {
                match import(&self.text) {
                    Ok(pattern) => (self.pattern, self.chosen, self.fault) = (Some(pattern), None, None),
                    Err(cause) => self.fault = Some(cause),
                }
            }
            if ui.button(env.words.say("stamp-export")).clicked() {
                (self.text, self.fault) = (painted().to_string(), None);
                ui.ctx().copy_text(self.text.clone());
            }
        });
        if let Some(fault) = &self.fault {
            ui.label(RichText::new(fault).color(ink(env.theme.warning())));
        }
    }
}
