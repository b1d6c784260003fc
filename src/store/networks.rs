//! Keeping what training has made.

use std::path::{Path, PathBuf};

use super::{Kept, Store, StoreError, file, keep_earlier, write_whole};
use crate::network::{Network, Role};

impl Store {
    /// Returns where the agent `trained` will find it. One that is adopted is also kept for the levels.
    pub fn keep_network(&self, network: &Network) -> Result<PathBuf, StoreError> {
        let (bytes, rules) = (network.to_bytes(), &network.card.fingerprint);
        if network.card.is_adopted {
            write_whole(&Role::Adopted.path(self.home(), rules), &bytes)?;
        }
        let path = Role::Latest.path(self.home(), rules);
        write_whole(&path, &bytes).map(|()| path)
    }
}

/// Writes a network for a game to ship. A copy is kept of any other kind of file that is there, and of an adopted
/// network that one which is not adopted replaces.
pub fn write_network(path: &Path, network: &Network) -> Result<Option<Kept>, StoreError> {
    let earlier = file::earlier_bytes(path)?;
    let is_better = Network::from_bytes(&earlier, "").is_ok_and(|it| it.card.is_adopted && !network.card.is_adopted);
    let is_unrelated = !earlier.is_empty() && !Network::is_one(&earlier);
    let kept = (is_better || is_unrelated).then(|| keep_earlier(path)).transpose()?;
    write_whole(path, &network.to_bytes()).map(|()| kept)
}
