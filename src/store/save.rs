//! A save: one match, with a copy of the rules that it was played under.

use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Kept, StoreError, file};
use crate::game::{Contest, Game, Start};
use crate::ruleset::{Bundle, Catalog, Diagnostics, MAX_SEATS, OptionValue, Ruleset, Setting};
use crate::script::Tier;

/// Who plays a seat that moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    /// `human`, [`GUEST`], or an agent.
    pub agent: String,
    /// A person's own name, if they gave one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
}

/// What stands for a person who plays by link, where an agent's name could.
pub const GUEST: &str = "remote";

/// What a guest had to say of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// The move's, from 1. The set-up has 0.
    #[serde(rename = "move")]
    pub number: usize,
    /// Or `Spectator`.
    pub side: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub text: String,
}

impl Note {
    /// As in `Ana (Gauls)`.
    pub fn author(&self) -> String {
        if self.name.is_empty() { self.side.clone() } else { format!("{} ({})", self.name, self.side) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clocks {
    /// The time allowed for a turn, if there is a limit.
    pub limit_seconds: Option<u32>,
    pub turn_ms: u64,
    pub total_ms: u64,
    pub game: Option<GameClock>,
}

impl Clocks {
    /// With the same limits, and no time used.
    #[must_use]
    pub fn rewound(self) -> Self {
        let game = self.game.map(|clock| GameClock::new(clock.seconds, clock.increment_seconds));
        Self { limit_seconds: self.limit_seconds, game, ..Self::default() }
    }
}

/// Each player's time for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameClock {
    pub seconds: u32,
    /// What a player gains with each turn.
    pub increment_seconds: u32,
    /// By seat.
    pub left_ms: [u64; MAX_SEATS],
}

impl GameClock {
    pub fn new(seconds: u32, increment_seconds: u32) -> Self {
        Self { seconds, increment_seconds, left_ms: [1000 * u64::from(seconds); MAX_SEATS] }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// What a person called it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// The id or path that the game was opened by.
    pub game: String,
    /// Tells this match from all others.
    #[serde(rename = "match")]
    pub match_id: String,
    /// As text, because TOML's numbers have one bit too few.
    #[serde(with = "as_text")]
    pub seed: u64,
    pub position: Option<String>,
    /// Entries of [`Start::moves`], with spaces between them.
    pub(super) moves: String,
    /// In a save that reports a fault: the move that failed after `moves`, or [`Save::THINKING`].
    pub fails_at: Option<String>,
    pub over: bool,
    /// Whether its result may go on the leaderboard.
    pub rated: bool,
    #[serde(default)]
    pub clocks: Clocks,
    /// The options that were set. The others have the defaults in `rules`.
    #[serde(default)]
    pub(super) options: IndexMap<String, OptionValue>,
    pub players: Vec<Participant>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    pub rules: Bundle,
    /// Whether it is one of this user's autosaves, and so cannot be a stranger's.
    #[serde(skip)]
    pub(super) is_own: bool,
}

mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(|_| D::Error::custom("expected a whole number in quotes"))
    }
}

impl Save {
    /// What failed, if it was the agent in the seat to move.
    pub const THINKING: &str = "(thinking)";

    /// A match as it stands, unrated and with no time on its clocks.
    pub fn of(contest: &Contest, settings: &[Setting], players: Vec<Participant>) -> Self {
        let position = contest.origin().map(str::to_owned);
        let save =
            Self::new(contest.game().rules(), settings, contest.seed(), position, Self::moves_of(contest), players);
        Self { over: contest.state().is_over(), ..save }
    }

    pub(crate) fn moves_of(contest: &Contest) -> String {
        let runs = contest.events().chunk_by(|a, b| a == b).map(|run| match (contest.event_name(run[0]), run.len()) {
            (name, 1) => name,
            (name, times) => format!("{name} (x{times})"),
        });
        runs.collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn new(
        rules: &Ruleset,
        settings: &[Setting],
        seed: u64,
        position: Option<String>,
        moves: String,
        players: Vec<Participant>,
    ) -> Self {
        Self {
            title: String::new(),
            game: rules.id.clone(),
            match_id: Self::new_match_id(),
            seed,
            position,
            moves,
            fails_at: None,
            over: false,
            rated: false,
            clocks: Clocks::default(),
            options: settings.iter().map(|it| (it.name.clone(), it.value.clone())).collect(),
            players,
            notes: Vec::new(),
            rules: rules.bundle.clone(),
            is_own: false,
        }
    }

    /// Its file's text.
    pub(crate) fn text(&self) -> String {
        file::text(self).unwrap_or_default()
    }

    pub fn new_match_id() -> String {
        format!("{:016x}", rand::random::<u64>())
    }

    pub fn read(path: &Path) -> Result<Self, StoreError> {
        let save: Self = file::read(path)?;
        if save.length() > Start::MAX_MOVES {
            return Err(StoreError::Damaged {
                path: path.to_owned(),
                cause: format!("it has more than {} moves", Start::MAX_MOVES),
            });
        }
        Ok(save)
    }

    pub fn write(&self, path: &Path) -> Result<(), StoreError> {
        file::write(path, self)
    }

    /// Fails if writing a save there would destroy something else.
    pub fn may_replace(path: &Path) -> Result<(), StoreError> {
        let holds_something = path.metadata().is_ok_and(|it| it.len() > 0 || !it.is_file());
        if holds_something && Self::read(path).is_err() {
            return Err(StoreError::Write {
                path: path.to_owned(),
                cause: "something that is not a save is there already".to_owned(),
            });
        }
        Ok(())
    }

    /// Prepares to write this save to a file that a person named. If another match is there, a copy of it is kept.
    pub fn make_room(&self, path: &Path) -> Result<Option<Kept>, StoreError> {
        Self::may_replace(path)?;
        let holds_another = Self::read(path).is_ok_and(|earlier| earlier.match_id != self.match_id);
        holds_another.then(|| file::keep_earlier(path)).transpose()
    }

    pub fn settings(&self) -> Vec<Setting> {
        self.options.iter().map(|(name, value)| Setting { name: name.clone(), value: value.clone() }).collect()
    }

    /// How many moves it holds.
    pub fn length(&self) -> usize {
        Start::length(self.moves.split_whitespace())
    }

    pub fn start(&self) -> Start {
        Start { position: self.position.clone(), moves: self.moves.split_whitespace().map(str::to_owned).collect() }
    }

    /// The game that it was played under, and whether that is still the one in the catalog.
    pub fn open(&self, catalog: &Catalog, tier: Tier) -> Result<(Game, bool), Diagnostics> {
        let settings = self.settings();
        // A path in a stranger's save is never followed, and nor is it handed on to the autosave.
        let is_path = self.game.starts_with(['/', '.'])
            || self.game.contains([':', '\\'])
            || self.game.contains("..")
            || self.game.matches('/').count() > 1;
        let id = if is_path && !self.is_own { file::file_stem(&self.game) } else { self.game.clone() };
        let current = if self.is_own { catalog.load(&id, &settings).ok() } else { catalog.load_listed(&id, &settings) };
        match current.filter(|it| it.bundle == self.rules) {
            Some(current) => Ok((Game::new(current, tier)?.trained(catalog), true)),
            None => Ok((Game::new(Ruleset::from_bundle(&self.rules, &id, &settings)?, tier)?.trained(catalog), false)),
        }
    }
}
