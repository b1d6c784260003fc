//! What the app is given when it starts.

use std::path::PathBuf;

use crate::game::Game;
use crate::host::Host;
use crate::ruleset::Catalog;
use crate::script::Tier;
use crate::session::{Snapshot, Terms};
use crate::store::Store;

/// What the window tells whoever opened it.
pub trait Listener {
    /// A line of the record: a game's name, a move, a result, or that the rules were reloaded.
    fn line(&mut self, text: &str);

    /// A fault, or something that a script printed.
    fn note(&mut self, text: &str);

    /// The window is closing on this game.
    fn closing(&mut self, game: &Game, snapshot: &Snapshot);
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
    pub terms: Option<Terms>,
    /// What serves that game, if it has been started already.
    pub host: Option<Host>,
    pub listener: Box<dyn Listener>,
}
