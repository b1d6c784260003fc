//! A copy of all the files that a ruleset was read from, so that a save can outlive them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, GameFile};

/// One TOML file and what it brings with it, by their paths in its game's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub main: String,
    pub files: BTreeMap<String, String>,
}

/// Rules, art and translations. Sounds, tests and lessons do not affect a game, and are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    pub name: String,
    /// The base game first.
    pub(crate) parts: Vec<Part>,
}

impl Bundle {
    /// With one more variant on top, which has only this TOML.
    #[must_use]
    pub fn extended(mut self, toml: &str) -> Self {
        let main = "variant.toml".to_owned();
        self.parts.push(Part { files: BTreeMap::from([(main.clone(), toml.to_owned())]), main });
        self
    }

    /// Its TOML files, the base game's first, each in a folder that holds nothing else.
    pub(crate) fn files(&self) -> impl Iterator<Item = GameFile> {
        self.parts.iter().map(|part| GameFile::new(Folder::Memory(Arc::new(part.files.clone())), &part.main))
    }
}
