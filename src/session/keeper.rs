//! Writing files on a thread of their own, so that a slow disk does not hold up a frame.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::store::{Save, Score, Settings, Store, StoreError};

enum Job {
    Save(PathBuf, Box<Save>),
    Scores(Vec<Score>),
    Settings(Settings),
    Prune,
    /// Answers when all before it is done.
    Flush(Sender<()>),
}

impl Job {
    fn is_replaced_by(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Save(path, _), Self::Save(same, _)) => path == same,
            (Self::Settings(_), Self::Settings(_)) => true,
            _ => false,
        }
    }

    fn run(&self, store: &Store) -> Result<(), StoreError> {
        match self {
            Self::Save(path, save) => save.write(path),
            Self::Scores(scores) => store.add_scores(scores),
            Self::Settings(settings) => store.keep_settings(settings),
            Self::Prune => store.prune_autosaves(),
            Self::Flush(done) => {
                let _ = done.send(());
                Ok(())
            }
        }
    }
}

/// Dropping it waits for what it has been given.
pub struct Keeper {
    store: Store,
    jobs: Sender<Job>,
    faults: (Sender<StoreError>, Receiver<StoreError>),
}

impl Keeper {
    pub fn new(store: Store) -> Self {
        let ((jobs, queue), faults) = (channel::<Job>(), channel());
        let (own_store, report) = (store.clone(), faults.0.clone());
        // If there is no thread, the queue is closed and each job is done where it is given.
        let _ = std::thread::Builder::new().spawn(move || {
            while let Ok(first) = queue.recv() {
                let batch: Vec<Job> = [first].into_iter().chain(queue.try_iter()).collect();
                let wanted = batch
                    .iter()
                    .enumerate()
                    .filter(|(place, job)| !batch[place + 1..].iter().any(|it| job.is_replaced_by(it)));
                wanted.filter_map(|it| it.1.run(&own_store).err()).for_each(|fault| drop(report.send(fault)));
            }
        });
        Self { store, jobs, faults }
    }

    fn give(&self, job: Job) {
        if let Some(fault) = self.jobs.send(job).err().and_then(|refused| refused.0.run(&self.store).err()) {
            let _ = self.faults.0.send(fault);
        }
    }

    pub fn save(&self, path: PathBuf, save: Save) {
        self.give(Job::Save(path, Box::new(save)));
    }

    pub fn add_scores(&self, scores: Vec<Score>) {
        self.give(Job::Scores(scores));
    }

    pub fn keep_settings(&self, settings: Settings) {
        self.give(Job::Settings(settings));
    }

    pub fn prune_autosaves(&self) {
        self.give(Job::Prune);
    }

    /// Returns once everything is on disk.
    pub fn flush(&self) {
        let (done, wait) = channel();
        self.give(Job::Flush(done));
        let _ = wait.recv();
    }

    pub fn take_faults(&self) -> Vec<StoreError> {
        self.faults.1.try_iter().collect()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.flush();
    }
}
