//! The desktop window: a game picker, and one screen that plays any ruleset.
//!
//! egui lays out each frame and draws the panels and all text. The boards are built as a
//! [`scene::Scene`] of sprites, which macroquad draws underneath. Layout, hit-testing, input and
//! the flow of a game are plain functions and types that need no display.

mod atlas;
mod board_view;
mod glue;
mod layout;
mod marks;
mod picker;
mod play;
mod renderer;
mod scene;
mod selection;
mod sidebar;
mod table;
mod theme;
mod window;

pub use atlas::faults as media_faults;
pub use layout::cell_on_screen;
pub use table::Opening;
pub use window::{NoWindow, WINDOW_SIZE, open};

use crate::game::Match;
use crate::ruleset::Catalog;
use crate::script::Tier;

/// What the window tells whoever opened it.
pub trait Listener {
    /// A line of the record: a game's name, a move, a result, or something that a script printed.
    fn line(&mut self, text: &str);
    /// The window is closing on this game.
    fn closing(&mut self, contest: &Match);
}

/// How the window starts.
pub struct Launch {
    pub catalog: Catalog,
    pub tier: Tier,
    /// The seed of the first game that is picked.
    pub seed: u64,
    /// A game to open at once, instead of the picker.
    pub opening: Option<Opening>,
    pub listener: Box<dyn Listener>,
}
