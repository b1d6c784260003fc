//! Noticing that files have changed.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor saves in several steps, so a change counts once the files have been still this long.
const QUIET: Duration = Duration::from_millis(25);
/// How often a folder that is not there is looked for.
const RETRY: Duration = Duration::from_millis(300);

/// A game may lie in a large folder, such as a home, of which only the top is watched.
const MAX_DEPTH: usize = 3;
const MAX_FOLDERS: usize = 1000;

/// Watches whole folders, so it sees a file that is replaced by renaming another.
pub struct Watcher {
    watcher: RecommendedWatcher,
    changes: Receiver<Instant>,
    /// Each with whether it is being watched, which it cannot be until it exists.
    folders: Vec<(PathBuf, bool)>,
    last_change: Option<Instant>,
    last_retry: Instant,
}

impl Watcher {
    pub fn new() -> Result<Self, String> {
        let (sender, changes) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading the files is an event too.
            if !event.is_ok_and(|it| it.kind.is_access()) {
                let _ = sender.send(Instant::now());
            }
        });
        let watcher = watcher.map_err(|error| format!("cannot watch for changes to files: {error}"))?;
        Ok(Self { watcher, changes, folders: Vec::new(), last_change: None, last_retry: Instant::now() })
    }

    /// Watches a folder and those just below it, from now or from when it is made.
    pub fn add(&mut self, folder: &Path) {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        if !self.folders.iter().any(|it| it.0 == folder) {
            let watched = watch(&mut self.watcher, &folder);
            self.folders.push((folder, watched));
        }
    }

    /// Whether something has changed since this last said so. It does not block.
    pub fn has_changed(&mut self) -> bool {
        let changed = self.changes.try_iter().last();
        if changed.is_some() || self.last_retry.elapsed() >= RETRY {
            self.last_retry = Instant::now();
            for (folder, watched) in &mut self.folders {
                if *watched != folder.is_dir() {
                    *watched = watch(&mut self.watcher, folder);
                    self.last_change = self.last_change.or(watched.then(Instant::now));
                }
            }
        }
        self.last_change = changed.or(self.last_change);
        let has_changed = self.last_change.take_if(|it| it.elapsed() >= QUIET).is_some();
        // The change may be a new folder.
        self.folders.iter().filter(|_| has_changed).for_each(|it| _ = watch(&mut self.watcher, &it.0));
        has_changed
    }

    /// Returns once something has changed.
    pub fn wait(&mut self) {
        while !self.has_changed() {
            std::thread::sleep(QUIET / 2);
        }
    }
}

/// Returns whether the folder itself could be watched.
fn watch(watcher: &mut RecommendedWatcher, top: &Path) -> bool {
    let (mut folders, mut next) = (vec![(top.to_owned(), 0)], 0);
    while let Some((folder, depth)) = folders.get(next).cloned() {
        if watcher.watch(&folder, RecursiveMode::NonRecursive).is_err() && next == 0 {
            return false;
        }
        let entries = (depth < MAX_DEPTH).then(|| std::fs::read_dir(&folder)).into_iter().flatten().flatten().flatten();
        let inner = entries
            .filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."))
            .map(|it| it.path())
            .filter(|it| it.is_dir());
        let room = MAX_FOLDERS - folders.len();
        folders.extend(inner.take(room).map(|it| (it, depth + 1)));
        next += 1;
    }
    true
}
