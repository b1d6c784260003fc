//! A copy of all the files that a ruleset was read from, so that a save can outlive them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, GameFile};
use super::inherit::Lineage;
use super::{Diagnostics, Ruleset, Setting, validate};

/// One TOML file and what it brings with it, by their paths in its game's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Part {
    pub main: String,
    pub files: BTreeMap<String, String>,
}

/// Rules, art and translations. Sounds, tests and lessons do not affect a game, and are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    pub name: String,
    /// The base game first.
    pub(super) parts: Vec<Part>,
}

impl Bundle {
    /// Loads the ruleset again, reading nothing else.
    pub fn load(&self, id: &str, settings: &[Setting]) -> Result<Ruleset, Diagnostics> {
        let files = self.parts.iter().map(|it| GameFile::new(Folder::Memory(Arc::new(it.files.clone())), &it.main));
        let rules = validate::draft(id.to_owned(), Lineage::of(files)?, settings)?.finish()?;
        Ok(Ruleset { name: self.name.clone(), bundle: self.clone(), ..rules })
    }
}
