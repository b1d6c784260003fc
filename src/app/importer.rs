//! Adding the game of a pack that is dropped on the window.

use std::path::{Path, PathBuf};

use egui::Context;

use super::env::Env;
use super::widgets::{dialog, focus_first, primary};
use crate::game::Game;
use crate::ruleset::{PACK_EXTENSION, is_pack};
use crate::script::Tier;
use crate::store::{file_stem, write_whole};

/// A pack that loads, and is on its way into the user's games.
pub struct Import {
    bytes: Vec<u8>,
    name: String,
    id: String,
}

#[derive(Clone, Copy)]
enum Answer {
    Replace,
    KeepBoth,
    Cancel,
}

fn place_of(id: &str, env: &Env) -> PathBuf {
    env.store.rules_folder().join(format!("{id}.{PACK_EXTENSION}"))
}

fn is_taken(id: &str, env: &Env) -> bool {
    place_of(id, env).exists() || env.catalog.ids().iter().any(|other| other.eq_ignore_ascii_case(id))
}

impl Import {
    /// Adds the game, unless it has another's name. It is then returned, to be asked about.
    pub fn begin(path: &Path, env: &mut Env) -> Option<Self> {
        if !is_pack(path) {
            env.toast(env.words.say("not-a-pack"));
            return None;
        }
        let game = Game::load(&env.catalog, &path.to_string_lossy(), &[], Tier::Interpreted);
        let game = game.map_err(|faults| env.notice("fault-open", faults)).ok()?;
        let bytes = std::fs::read(path).map_err(|cause| env.notice("fault-open", cause)).ok()?;
        let import = Self {
            bytes,
            name: env.words.of(game.rules()).name(),
            id: file_stem(&path.file_stem()?.to_string_lossy()),
        };
        if is_taken(&import.id, env) {
            return Some(import);
        }
        import.add_as(&import.id, env);
        None
    }

    fn add_as(&self, id: &str, env: &mut Env) {
        match write_whole(&place_of(id, env), &self.bytes) {
            Ok(()) => env.toast(env.words.fill("pack-added", [("name", self.name.as_str().into())])),
            Err(fault) => env.notice("fault-write", fault),
        }
        env.library.mark_stale();
    }

    /// Returns whether it has been answered. Only an earlier pack can be replaced, and never a game's own files.
    pub fn ask(&self, context: &Context, env: &mut Env) -> bool {
        let (words, theme) = env.look();
        let answer = dialog(context, &words.fill("name-taken", [("name", self.id.as_str().into())]), 460.0, |ui| {
            let buttons = ui.horizontal(|ui| {
                let both = ui.add(primary(words.say("pack-keep-both"), &theme));
                focus_first(&both);
                let replaces = place_of(&self.id, env).exists() && ui.button(words.say("pack-replace")).clicked();
                let cancels = ui.button(words.say("cancel")).clicked();
                let pressed =
                    [(both.clicked(), Answer::KeepBoth), (replaces, Answer::Replace), (cancels, Answer::Cancel)];
                pressed.into_iter().find(|(is_pressed, _)| *is_pressed).map(|(_, answer)| answer)
            });
            buttons.inner
        });
        match answer.unwrap_or(Some(Answer::Cancel)) {
            Some(Answer::Replace) => self.add_as(&self.id, env),
            Some(Answer::KeepBoth) => {
                let free = (2..u32::MAX).map(|number| format!("{}-{number}", self.id)).find(|id| !is_taken(id, env));
                self.add_as(&free.unwrap_or_default(), env);
            }
            Some(Answer::Cancel) => {}
            None => return false,
        }
        true
    }
}
