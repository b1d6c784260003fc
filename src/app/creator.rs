//! The question that begins a new game or a variant.

use egui::{Context, Key};

use super::env::Env;
use super::go::Go;
use super::widgets::{dialog, focus_first, muted, pressed, primary, text_field, warning};
use crate::lab::scaffold::{Basis, write_game};
use crate::ruleset::same_word;
use crate::store::file_stem;

pub struct Creator {
    basis: Basis,
    name: String,
    refusal: Option<String>,
}

impl Creator {
    pub fn new(basis: Basis) -> Self {
        Self { basis, name: String::new(), refusal: None }
    }

    /// Shows the question, if it is open. It leads to the files that it has written.
    pub fn ask(slot: &mut Option<Self>, context: &Context, env: &mut Env) -> Option<Go> {
        let (creator, (words, theme)) = (slot.as_mut()?, env.look());
        let [title, help] = match creator.basis {
            Basis::Starter => ["new-game", "new-game-text"],
            Basis::VariantOf(_) | Basis::CopyOf(_) => ["new-variant", "new-variant-text"],
        };
        let answer = dialog(context, &words.say(title), 420.0, |ui| {
            ui.label(muted(words.say(help), &theme));
            let label = ui.label(words.say("name"));
            let field = ui.add(text_field(&mut creator.name, f32::INFINITY)).labelled_by(label.id);
            let is_entered = pressed(context, Key::Enter);
            focus_first(&field);
            creator.refusal.iter().for_each(|refusal| drop(ui.label(warning(refusal, &theme))));
            let is_named = creator.name.chars().any(char::is_alphanumeric);
            let buttons = ui.horizontal(|ui| {
                let creates = ui.add_enabled(is_named, primary(words.say("create"), &theme)).clicked();
                let cancels = ui.button(words.say("cancel")).clicked();
                (creates || cancels || (is_entered && is_named)).then_some(!cancels)
            });
            buttons.inner
        });
        match answer.unwrap_or(Some(false))?.then(|| creator.create(env)) {
            Some(Ok(id)) => {
                *slot = None;
                return Some(Go::Edit(id));
            }
            Some(Err(refusal)) => creator.refusal = Some(refusal),
            None => *slot = None,
        }
        None
    }

    /// Returns the new game's id.
    fn create(&self, env: &mut Env) -> Result<String, String> {
        let id = file_stem(&self.name);
        if env.catalog.ids().iter().any(|other| same_word(other, &id)) {
            return Err(env.words.fill("name-taken", [("name", id.into())]));
        }
        let written = write_game(&env.catalog, &env.store.rules_folder(), &id, &self.basis);
        written.map_err(|fault| crate::ruleset::without_source(&format!("{fault:#}")))?;
        env.library.mark_stale();
        Ok(id)
    }
}
