//! All that it takes to sit down to a game.

use std::path::PathBuf;

use super::Player;
use crate::game::{Game, Start};
use crate::ruleset::{Catalog, Diagnostics, Setting};
use crate::script::Tier;
use crate::store::{Clocks, Save};

#[derive(Clone)]
pub struct Terms {
    pub game: Game,
    /// The options that were set, which stay set when the rules are reloaded.
    pub settings: Vec<Setting>,
    /// Where this game begins, and so does a rematch.
    pub start: Start,
    /// What has been played since.
    pub played: Vec<String>,
    pub seed: u64,
    pub players: Vec<Player>,
    pub clocks: Clocks,
    pub match_id: String,
    /// Whether its result may go on the leaderboard.
    pub rated: bool,
    /// Whether its rules are the files' and follow them, and not a save's copy.
    pub follows_files: bool,
    /// The autosave to go on with.
    pub autosave: Option<PathBuf>,
    /// Another file to keep it in.
    pub record: Option<PathBuf>,
    /// It opens at its first position, to be watched.
    pub replay: bool,
}

impl Terms {
    pub fn new(game: Game, settings: Vec<Setting>, start: Start, seed: u64, players: Vec<Player>) -> Self {
        Self {
            rated: start.is_set_up(),
            game,
            settings,
            start,
            played: Vec::new(),
            seed,
            players,
            clocks: Clocks::default(),
            match_id: Save::new_match_id(),
            follows_files: true,
            autosave: None,
            record: None,
            replay: false,
        }
    }

    pub fn of_save(save: &Save, catalog: &Catalog, tier: Tier) -> Result<Self, Diagnostics> {
        let (game, follows_files) = save.open(catalog, tier)?;
        let (Start { position, moves }, players) = (save.start(), Player::all(&game, &save.players));
        Ok(Self {
            played: moves,
            clocks: save.clocks,
            match_id: save.match_id.clone(),
            rated: save.rated,
            follows_files,
            ..Self::new(game, save.settings(), Start { position, moves: Vec::new() }, save.seed, players)
        })
    }
}
