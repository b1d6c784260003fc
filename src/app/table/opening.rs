//! All that it takes to sit down to a game.

use std::path::PathBuf;

use crate::game::{Game, Start};
use crate::ruleset::{Catalog, Diagnostics, Setting};
use crate::script::Tier;
use crate::search::{Blueprint, HUMAN};
use crate::store::{Clocks, Participant, Save};

/// Who plays a seat that moves.
#[derive(Clone, Default)]
pub struct Player {
    /// `None` for a person.
    pub agent: Option<Blueprint>,
    /// A person's name, which may be empty.
    pub name: String,
}

impl Player {
    pub fn participant(&self) -> Participant {
        Participant { agent: self.agent.as_ref().map_or(HUMAN, Blueprint::name).to_owned(), name: self.name.clone() }
    }

    /// One for each seat of a game that moves. The usual player stands in for one who is missing or unknown.
    pub(super) fn all(game: &Game, known: &[Participant]) -> Vec<Self> {
        let player = |place: usize| {
            let agent = known.get(place).and_then(|it| Blueprint::player(game, &it.agent).ok());
            let agent = agent.or_else(|| Blueprint::player(game, Blueprint::usual(game, place)).ok());
            Self { agent: agent.flatten(), name: known.get(place).map(|it| it.name.clone()).unwrap_or_default() }
        };
        (0..game.rules().moving_seats().count()).map(player).collect()
    }
}

#[derive(Clone)]
pub struct Opening {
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

impl Opening {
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
