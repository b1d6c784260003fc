//! Going over a finished game in the background.

use std::sync::mpsc::{Receiver, channel};

use super::{Session, Task};
use crate::game::PlayError;
use crate::search::{Appraisal, Stop};

/// Dropping it stops the work.
pub struct Review {
    task: Task<Result<Appraisal, PlayError>>,
    reports: Receiver<f32>,
    done: f32,
    stop: Stop,
}

impl Drop for Review {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl Review {
    /// The share of the game that has been gone over.
    pub fn progress(&mut self) -> f32 {
        self.done = self.reports.try_iter().last().unwrap_or(self.done);
        self.done
    }

    pub fn result(&mut self) -> Option<&Result<Appraisal, PlayError>> {
        self.task.peek()
    }
}

impl Session {
    /// A game that goes on would be helped by one, and one in real time has its own chart.
    pub fn can_be_reviewed(&self) -> bool {
        let is_real_time = self.game().rules().look.real_time.is_some();
        self.turn().is_none() && !is_real_time && self.timeline.live.events().len() > 1
    }

    pub fn begin_review(&self) -> Option<Review> {
        let live = &self.timeline.live;
        let contest = self.can_be_reviewed().then(|| live.as_of(live.events().len()).ok())??;
        let ((sender, reports), stop) = (channel(), Stop::default());
        let own_stop = stop.clone();
        let task = Task::new(move || Appraisal::of(&contest, &own_stop, |done| sender.send(done).unwrap_or(())));
        Some(Review { task: task.ok()?, reports, done: 0.0, stop })
    }
}
