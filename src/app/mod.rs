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

use std::path::PathBuf;

use crate::game::Match;
use crate::ruleset::{Catalog, Seat};
use crate::script::Tier;
use crate::store::Store;

/// What the window tells whoever opened it.
pub trait Listener {
    /// A line of the record: a game's name, a move, a result, or that the rules were reloaded.
    fn line(&mut self, text: &str);

    /// A fault, or something that a script printed.
    fn note(&mut self, text: &str);

    /// The window is closing on this game, in which these seats are people's.
    fn closing(&mut self, contest: &Match, people: &[Seat]);
}

/// How the app starts.
pub struct Launch {
    pub catalog: Catalog,
    pub store: Store,
    pub tier: Tier,
    /// Rulesmith's binary, which is run again to draw and decode the rulesets' files.
    pub program: PathBuf,
    /// The seed of the first game that is picked.
    pub seed: u64,
    /// A game to open at once, instead of the menu.
    pub opening: Option<Opening>,
    pub listener: Box<dyn Listener>,
}
