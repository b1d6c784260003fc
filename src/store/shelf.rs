//! The saves in the data folder: one autosave for each recent match, and those that people named.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Save, Store, StoreError, file};

/// How many autosaves are kept, of finished matches and of unfinished ones each.
const AUTOSAVES: usize = 20;

/// A save, and where and when it was written.
#[derive(Clone, Debug)]
pub struct Shelved {
    pub path: PathBuf,
    pub written: SystemTime,
    pub save: Save,
}

impl Store {
    /// Where a new autosave goes. Each has a file of its own, so two windows never share one.
    pub fn new_autosave_path(&self) -> PathBuf {
        self.home.join("autosaves").join(format!("{}.toml", Save::new_match_id()))
    }

    /// Writes a save under its title, beside any others of that title.
    pub fn keep_named(&self, save: &Save) -> Result<PathBuf, StoreError> {
        let path = file::new_path(&self.home.join("saves"), &save.title);
        save.write(&path).map(|()| path)
    }

    /// All the saves, newest first, and the faults of those that cannot be read.
    pub fn saves(&self) -> (Vec<Shelved>, Vec<StoreError>) {
        let (mut saves, faults) = shelved(["autosaves", "saves"].iter().flat_map(|it| file::list(&self.home.join(it))));
        saves.iter_mut().for_each(|it| it.save.is_own = self.is_autosave(&it.path));
        (saves, faults)
    }

    /// Reads one of this user's own, whose game may be named by a path.
    pub fn read_autosave(&self, path: &Path) -> Result<Save, StoreError> {
        Ok(Save { is_own: self.is_autosave(path), ..Save::read(path)? })
    }

    pub fn is_autosave(&self, path: &Path) -> bool {
        path.parent() == Some(&self.home.join("autosaves"))
    }

    pub fn delete_save(&self, path: &Path) -> Result<(), StoreError> {
        fs::remove_file(path).map_err(file::cannot_write(path))
    }

    /// Deletes the oldest autosaves. Those that cannot be read are kept, and so is an unfinished hosted game.
    pub fn prune_autosaves(&self) -> Result<(), StoreError> {
        let (mut all, hosted) =
            (shelved(file::list(&self.home.join("autosaves")).into_iter()).0, self.hosted_autosaves());
        all.retain(|it| it.save.over || !hosted.contains(&it.path));
        let old = [true, false]
            .into_iter()
            .flat_map(|over| all.iter().filter(move |it| it.save.over == over).skip(AUTOSAVES));
        old.into_iter().try_for_each(|it| self.delete_save(&it.path))
    }
}

fn shelved(paths: impl Iterator<Item = PathBuf>) -> (Vec<Shelved>, Vec<StoreError>) {
    let (mut saves, mut faults) = (Vec::new(), Vec::new());
    for path in paths {
        let written = path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
        match Save::read(&path) {
            Ok(save) => saves.push(Shelved { path, written, save }),
            Err(fault) => faults.push(fault),
        }
    }
    saves.sort_by_key(|it| std::cmp::Reverse(it.written));
    (saves, faults)
}
