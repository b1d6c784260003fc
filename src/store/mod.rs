//! What is kept on disk: saves, settings, the leaderboard, themes, invitations and trained networks.
//!
//! All but the networks are TOML with a `format`. A file is written under a temporary name and then renamed, so a
//! failure leaves the old one whole. A file that cannot be read is reported and never overwritten.

mod file;
mod invitation;
mod leaderboard;
mod networks;
mod save;
mod settings;
mod shelf;
mod theme;

use std::path::{Path, PathBuf};

pub use file::{Kept, StoreError, file_stem, is_reserved_name, keep_earlier, write_beside, write_marked, write_whole};
pub use invitation::{Invitation, Reservation, Token};
pub use leaderboard::{Leaderboard, Score, Standing, Verdict};
pub use networks::write_network;
pub use save::{Clocks, GUEST, GameClock, Note, Participant, Save};
pub use settings::Settings;
pub use shelf::Shelved;

/// The user's data folder. It is made when something is first written.
#[derive(Clone, Debug)]
pub struct Store {
    home: PathBuf,
}

impl Store {
    pub fn at(home: impl Into<PathBuf>) -> Self {
        Self { home: home.into() }
    }

    /// [`data_folder`](crate::ruleset::data_folder), or `.rulesmith` here on a system that has none.
    pub fn standard() -> Self {
        Self::at(crate::ruleset::data_folder().unwrap_or_else(|| ".rulesmith".into()))
    }

    /// Where the lab leaves what it writes of a game, unless it is told otherwise.
    pub fn lab_folder(&self, game: &str) -> PathBuf {
        self.home.join("lab").join(file_stem(game))
    }

    /// Where the user's own games go.
    pub fn rules_folder(&self) -> PathBuf {
        self.home.join("rules")
    }

    pub fn home(&self) -> &Path {
        &self.home
    }
}
