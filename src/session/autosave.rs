//! Where a session is kept on disk, and how fresh that is.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::store::Save;

/// How often a game that runs by itself is saved.
const SAVE_EVERY: Duration = Duration::from_secs(3);

pub(super) struct Autosave {
    /// It gets one when something has been played.
    pub path: Option<PathBuf>,
    /// Another file to keep it in, which a person named.
    pub record: Option<PathBuf>,
    /// The game as it was before edited rules cut it short, until that has been written, and the file for it.
    pub uncut: Option<Save>,
    pub uncut_path: Option<PathBuf>,
    /// The version of the session that was last saved, and when.
    version: u64,
    time: Instant,
}

impl Autosave {
    pub fn new(path: Option<PathBuf>, record: Option<PathBuf>) -> Self {
        Self { path, record, uncut: None, uncut_path: None, version: 0, time: Instant::now() }
    }

    pub fn is_due(&self, version: u64, is_running: bool) -> bool {
        self.version != version && (!is_running || self.time.elapsed() > SAVE_EVERY)
    }

    /// Notes that a version is being saved. Returns whether it is a new one.
    pub fn catch_up(&mut self, version: u64) -> bool {
        self.time = Instant::now();
        std::mem::replace(&mut self.version, version) != version
    }
}
