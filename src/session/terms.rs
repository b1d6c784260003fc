//! All that it takes to sit down to a game.

use std::path::PathBuf;

use super::Player;
use crate::game::{Game, Start};
use crate::ruleset::{Catalog, Diagnostics, Setting};
use crate::script::Tier;
use crate::store::{Clocks, Note, Save};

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
    pub notes: Vec<Note>,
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
            notes: Vec::new(),
            match_id: Save::new_match_id(),
            follows_files: true,
            autosave: None,
            record: None,
            replay: false,
        }
    }

    /// A seed that is short enough to type could be found by trying them all, so a game with guests gets a long one.
    #[must_use]
    pub fn unguessable(self) -> Self {
        if self.players.iter().any(|player| player.is_guest) { Self { seed: rand::random(), ..self } } else { self }
    }

    pub fn of_save(save: &Save, catalog: &Catalog, tier: Tier) -> Result<Self, Diagnostics> {
        let (game, follows_files) = save.open(catalog, tier)?;
        let (Start { position, moves }, players) = (save.start(), Player::all(&game, &save.players));
        Ok(Self {
            played: moves,
            clocks: save.clocks,
            notes: save.notes.clone(),
            match_id: save.match_id.clone(),
            rated: save.rated,
            follows_files,
            ..Self::new(game, save.settings(), Start { position, moves: Vec::new() }, save.seed, players)
        })
    }
}
