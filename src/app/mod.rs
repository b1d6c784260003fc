//! The desktop app.
//!
//! egui lays out each frame and draws the panels and all text. The boards are built as scenes of
//! sprites, which macroquad draws underneath. Only `window`, `glue` and `draw/renderer` need a
//! display: an [`App`] runs on any [`egui::Context`], which is how the tests drive it.

mod draw;
mod env;
mod glue;
mod keeper;
mod library;
mod play;
mod screens;
mod shell;
mod sound;
mod style;
mod table;
mod task;
mod widgets;
mod window;
mod words;
mod workshop;

pub use draw::layout::{CONSOLE, cell_on_screen};
pub use shell::App;
pub use table::{Opening, Player};
pub use window::{NoWindow, WINDOW_SIZE, open};

use crate::game::Match;
use crate::ruleset::{Catalog, Diagnostic, Ruleset};
use crate::script::Tier;
use crate::store::Store;

/// What the window tells whoever opened it.
pub trait Listener {
    /// A line of the record: a game's name, a move, a result, or that the rules were reloaded.
    fn line(&mut self, text: &str);

    /// A fault, or something that a script printed.
    fn note(&mut self, text: &str);

    /// The window is closing on this game.
    fn closing(&mut self, contest: &Match);
}

/// How the app starts.
pub struct Launch {
    pub catalog: Catalog,
    pub store: Store,
    pub tier: Tier,
    /// The seed of the first game that is picked.
    pub seed: u64,
    /// A game to open at once, instead of the menu.
    pub opening: Option<Opening>,
    pub listener: Box<dyn Listener>,
}

/// A ruleset's art that cannot be drawn, and its sounds that cannot be played.
pub fn media_faults(rules: &Ruleset) -> Vec<Diagnostic> {
    let sounds = rules.look.sounds.files().filter_map(|it| Some(rules.sources.error(it.span, sound::load(it).err()?)));
    draw::atlas::faults(rules).into_iter().chain(sounds).collect()
}
