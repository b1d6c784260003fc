//! The order in which a study's stages are played, and how its time is shared among them.
//!
//! The *survey* and the *probes* are known from the start, so shards can share them. *Follow-ups* depend on all that
//! has been counted so far, and come in rounds.

use std::time::Instant;

use super::counts::{Counts, Fixture, Part, Stage};
use super::study::{Scope, Study};
use crate::lab::crew::Batches;
use crate::lab::journal::Key;
use crate::lab::{Crew, LabError, Share};
use crate::search::Stop;
use crate::state::Chance;

/// What each phase gets of the time that is left.
const SURVEY_SHARE: f64 = 0.4;
const PROBES_SHARE: f64 = 0.5;
const FOLLOW_UP_SHARES: [f64; 4] = [0.45, 0.8, 1.0, 1.0];

/// The stages advance together, so a phase that ends early has some of each.
fn keys(stages: &[Stage<'_>]) -> Vec<Key> {
    let mut keys = Vec::new();
    for stage in stages {
        let count = Batches(stage.games).count();
        let progress = |batch: u64| if stage.is_urgent { 0 } else { ((2 * batch + 1) << 20) / count };
        keys.extend((0..count).map(|batch| (progress(batch), (stage.number, batch))));
    }
    keys.sort_by_key(|(progress, _)| *progress);
    keys.into_iter().map(|(_, key)| key).collect()
}

/// A study that is being played.
struct Run<'a, W> {
    study: &'a Study,
    crew: &'a mut Crew,
    end: Option<Instant>,
    counts: Counts,
    watch: W,
}

impl<W: FnMut(&Counts) + Send> Run<'_, W> {
    fn play(&mut self, stages: &[Stage<'_>], share_of_time: f64) -> Result<(), LabError> {
        let (keys, now) = (self.crew.own(keys(stages)), Instant::now());
        let is_late = self.counts.progress.1 > 0 && self.end.is_some_and(|end| now >= end);
        self.counts.progress.1 += keys.len() as u64;
        stages.iter().for_each(|stage| self.counts.open(stage));
        self.crew.deadline = self.end.map(|end| now + end.saturating_duration_since(now).mul_f64(share_of_time));
        let seed = self.study.seed;
        let job = |(number, batch): Key, stop: &Stop| {
            let mut part = Part::default();
            for stage in stages.iter().filter(|stage| stage.number == number).take(1) {
                for index in Batches(stage.games).games(batch).take_while(|_| !stop.is_raised()) {
                    (stage.play)(Fixture { index, stage_seed: Chance::derive(seed, number), stop }, &mut part);
                }
            }
            part
        };
        let share = self.crew.share;
        self.crew.share = if is_late { Share::Played } else { share };
        let played = self.crew.complete(&keys, job, |key, part| {
            self.counts.absorb(key, part);
            (self.watch)(&self.counts);
        });
        self.crew.share = share;
        played
    }
}

impl Study {
    /// Plays the study, or the crew's share of it. `watch` is called after each batch.
    pub fn run(&self, crew: &mut Crew, watch: impl FnMut(&Counts) + Send) -> Result<Counts, LabError> {
        let mut run = Run { study: self, end: crew.deadline, crew, counts: Counts::default(), watch };
        let mut survey = self.ladder_stages();
        let mut probes: Vec<Stage<'_>> = self.training_stage().into_iter().chain(self.ban_stages()).collect();
        if let Some(cast) = &self.cast {
            survey.extend(self.panel_stages(cast));
            probes.extend(self.glances(cast).map(|stage| Stage { is_urgent: true, ..stage }));
            probes.extend(self.seating_stages());
        }
        run.play(&survey, if self.scope == Scope::Quick { 1.0 } else { SURVEY_SHARE })?;
        run.play(&probes, PROBES_SHARE)?;

        let has_all = |counts: &Counts| counts.progress.0 == counts.progress.1;
        match run.crew.share {
            Share::Shard(_) => return Ok(run.counts),
            // Whoever has all the shards plays what follows from them.
            Share::Played if has_all(&run.counts) => run.crew.share = Share::All,
            Share::Played | Share::All => {}
        }
        for share_of_time in FOLLOW_UP_SHARES {
            let mut stages = self.ban_follow_ups(&run.counts);
            if let Some(cast) = &self.cast {
                stages.extend(self.panel_follow_ups(cast, &run.counts));
                stages.extend(self.exploit_follow_ups(cast, &run.counts));
                stages.extend(self.remedy_follow_ups(&run.counts));
            }
            run.play(&stages, share_of_time)?;
        }
        run.counts.is_complete = has_all(&run.counts);
        Ok(run.counts)
    }
}
