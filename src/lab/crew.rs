//! Playing the batches of a run on several threads, and keeping each as it is finished.

use std::ops::Range;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::journal::Key;
use super::{Journal, LabError, Shard, add_up};
use crate::search::Stop;

/// The most batches in one stage of a run.
const MAX_BATCHES: u64 = 2000;
const LEAST_GRACE: Duration = Duration::from_secs(2);

/// The means of a run. With agents that no clock limits, only `deadline` and `stop` affect its results.
#[derive(Default)]
pub struct Crew {
    pub threads: usize,
    /// No batch is begun after this. Those under way are finished, so that long games are not left
    /// out, unless they take two thirds as long again.
    pub deadline: Option<Instant>,
    /// Ends the run at once, and discards the batches that are under way.
    pub stop: Stop,
    pub journal: Journal,
    pub share: Share,
}

/// Which of a run's batches are to be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Share {
    #[default]
    All,
    Shard(Shard),
    /// None: only those in the journal count.
    Played,
}

/// How a stage's games are divided. It depends on their number alone.
#[derive(Clone, Copy)]
pub(super) struct Batches(pub u64);

impl Batches {
    fn size(self) -> u64 {
        self.0.div_ceil(MAX_BATCHES).max(1)
    }

    pub fn count(self) -> u64 {
        self.0.div_ceil(self.size())
    }

    pub fn games(self, batch: u64) -> Range<u64> {
        batch * self.size()..((batch + 1).saturating_mul(self.size())).min(self.0)
    }
}

impl Crew {
    /// The keys of its shard, or all of them.
    pub(super) fn own(&self, keys: impl IntoIterator<Item = Key>) -> Vec<Key> {
        let is_own = |&key: &Key| !matches!(self.share, Share::Shard(shard) if !shard.holds(key));
        keys.into_iter().filter(is_own).collect()
    }

    /// Gives `absorb` the part for each key: from the journal, or else from `job`.
    pub(super) fn complete<T: Serialize + DeserializeOwned + Send>(
        &mut self,
        keys: &[Key],
        job: impl Fn(Key, &Stop) -> T + Sync,
        mut absorb: impl FnMut(Key, T) + Send,
    ) -> Result<(), LabError> {
        let mut left = Vec::new();
        for &key in keys {
            match self.journal.take(key)? {
                Some(part) => absorb(key, part),
                None if self.share == Share::Played => {}
                None => left.push(key),
            }
        }
        // It ends the batches under way, and not the rest of a run that has several deadlines.
        let (stop, deadline, shared) = (&self.stop.child(), self.deadline, Mutex::new((&mut self.journal, absorb)));
        let goes_on = |&place: &u64| !stop.is_raised() && (place == 0 || deadline.is_none_or(|it| Instant::now() < it));
        let work = |place: u64| {
            let key = left[place as usize];
            let part = job(key, stop);
            if !stop.is_raised() {
                let (journal, absorb) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                journal.write(key, &part)?;
                absorb(key, part);
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let (_working, ended) = channel::<()>();
            if let Some(allowed) = deadline.map(|it| it.saturating_duration_since(Instant::now())) {
                let wait = allowed + (allowed * 2 / 3).max(LEAST_GRACE);
                let watch = move || (ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)).then(|| stop.raise());
                // Without its watch, a run is only late.
                drop(std::thread::Builder::new().spawn_scoped(scope, watch));
            }
            add_up(self.threads.min(left.len()), (0..left.len() as u64).take_while(goes_on), work, |(), ()| ())
        })
    }
}
