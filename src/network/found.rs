//! Finding a game's networks: one that it ships, and those that `train` has kept in the data folder.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{EXTENSION, Fingerprint, MAX_BYTES, Network};
use crate::ruleset::{Catalog, Ruleset};
use crate::state::Model;

/// How much of its rules an earlier network's game must share, to be worth starting from.
const LEAST_LIKENESS: f64 = 0.5;

/// Two networks are kept for each ruleset, so that a poor run of training costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Latest,
    Adopted,
}

/// The folder of networks in a data folder.
fn shelf(data: &Path) -> PathBuf {
    data.join("networks")
}

impl Role {
    pub fn path(self, data: &Path, rules: &Fingerprint) -> PathBuf {
        let mark = if self == Self::Adopted { ".adopted" } else { "" };
        shelf(data).join(format!("{:016x}{mark}.{EXTENSION}", rules.whole))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Networks {
    /// What the agent `trained` plays with.
    pub latest: Option<Arc<Network>>,
    /// What `hard` and `expert` play with.
    pub adopted: Option<Arc<Network>>,
    /// A sentence on each file that was passed over.
    pub warnings: Vec<String>,
}

/// A file's name for messages, and its bytes or why it cannot be read.
type File = (String, Result<Vec<u8>, String>);

fn read(path: &Path) -> File {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    (path.display().to_string(), read.map(|_| bytes).map_err(|error| error.to_string()))
}

fn parse((name, bytes): &File) -> Result<Network, String> {
    Network::from_bytes(bytes.as_ref().map_err(|cause| format!("cannot be read ({cause})"))?, name)
}

impl Networks {
    pub fn find(catalog: &Catalog, model: &Model) -> Self {
        let (mut found, rules) = (Self::default(), Fingerprint::of(&model.rules));
        let paths = [Role::Adopted, Role::Latest].map(|role| catalog.data().map(|data| role.path(data, &rules)));
        let kept: Vec<File> = paths.iter().flatten().filter(|path| path.is_file()).map(|path| read(path)).collect();
        let shipped = catalog.companions(&model.rules, EXTENSION, MAX_BYTES).pop().flatten();
        // Other options are the user's own choice, and need no word. Nor do edited rules that have been trained since.
        let is_meant = |file: &File| {
            let Ok(Network { card, .. }) = parse(file) else { return true };
            let its = &card.fingerprint;
            let is_another_game = card.game != model.rules.name && its.likeness(&rules) < LEAST_LIKENESS;
            its.whole == rules.whole || ((its.options == rules.options || is_another_game) && kept.is_empty())
        };
        for file in shipped.filter(is_meant).iter().chain(&kept) {
            found.take(file, &rules, model);
        }
        found
    }

    fn take(&mut self, file: &File, rules: &Fingerprint, model: &Model) {
        match parse(file) {
            Ok(network) if network.is_for(rules, model) => {
                self.add(Arc::new(network));
            }
            other => {
                let fault = other.err().unwrap_or_else(|| "was trained for other rules".to_owned());
                self.warnings
                    .push(format!("the network {} {fault}, and is ignored; `rulesmith train` makes a new one", file.0));
            }
        }
    }

    /// The same, but for the levels, which play as if untrained.
    #[must_use]
    pub fn unadopted(&self) -> Self {
        Self { adopted: None, ..self.clone() }
    }

    /// Takes one that is newer than those that it has.
    pub fn add(&mut self, network: Arc<Network>) {
        if network.card.is_adopted {
            self.adopted = Some(Arc::clone(&network));
        }
        self.latest = Some(network);
    }

    /// The network of the rules most like these: one that was kept, or one that the game or a game it extends ships.
    pub fn nearest(catalog: &Catalog, rules: &Ruleset) -> Option<Network> {
        let kept = catalog.data().and_then(|data| fs::read_dir(shelf(data)).ok()).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = kept.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
        paths.sort();
        let shipped = catalog.companions(rules, EXTENSION, MAX_BYTES).into_iter().flatten();
        let files = shipped.chain(paths.iter().map(|path| read(path)));
        let fingerprint = Fingerprint::of(rules);
        let likeness = |network: &Network| network.card.fingerprint.likeness(&fingerprint);
        let networks = files.filter_map(|file| parse(&file).ok()).filter(|it| likeness(it) >= LEAST_LIKENESS);
        networks.max_by(|a, b| likeness(a).total_cmp(&likeness(b)).then(a.card.games.cmp(&b.card.games)))
    }
}
