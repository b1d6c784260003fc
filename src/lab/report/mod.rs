//! `report`: self-play at several strengths, and what it says of a game.
//!
//! A run has stages: the subject's own games, which are watched closely; self-play on each rung of the
//! ladder; and each rung against the one below. A stage's batches give counts that add up in any order.

mod detail;
mod figures;
mod findings;
mod heat;
mod lead;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use figures::{Report, Sample, Strength};
pub use heat::HeatMap;

use super::crew::Batches;
use super::journal::Key;
use super::results::{Results, half_points};
use super::stats::Sum;
use super::subject::Stored;
use super::{Crew, Header, Journal, LabError, Shard, Subject};
use crate::script::Tier;
use crate::search::{Blueprint, Stop};
use crate::state::Chance;
use detail::{Detail, Watch};

const COMMAND: &str = "report";
/// Each further stage has a fifth as many games as the first, up to this many.
const MAX_SIDE_GAMES: u64 = 100;
const MAX_RUNGS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Main,
    /// This rung in every seat.
    Level(usize),
    /// This rung in one seat after another, and the rung below in the rest.
    Step(usize),
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Part {
    results: Results,
    /// Of the higher rung, in a step.
    half_points: u64,
    detail: Option<Detail>,
}

impl Sum for Part {
    fn add(&mut self, other: Self) {
        self.results.add(other.results);
        self.half_points.add(other.half_points);
        other.detail.into_iter().for_each(|it| self.detail.get_or_insert_default().add(it));
    }
}

/// What a study has counted so far.
#[derive(Default)]
pub struct Counts {
    stages: BTreeMap<u64, Part>,
    /// The batches that are done, and all that there are to do.
    pub progress: (u64, u64),
}

impl Counts {
    fn absorb(&mut self, key: Key, part: Part) {
        self.stages.entry(key.0).or_default().add(part);
        self.progress.0 += 1;
    }
}

#[derive(Serialize, Deserialize)]
struct Plan {
    #[serde(flatten)]
    subject: Stored,
    games: u64,
    ladder: Vec<String>,
}

/// The terms of a report.
pub struct Study {
    subject: Subject,
    games: u64,
    /// Weakest first.
    ladder: Vec<Blueprint>,
    pub seed: u64,
}

impl Study {
    /// `ladder` names agents from the weakest up, as [`rungs`](crate::search::rungs) does. It may be empty.
    pub fn new(subject: Subject, games: u64, ladder: &[String], seed: u64) -> Result<Self, LabError> {
        if ladder.len() > MAX_RUNGS {
            return Err(LabError::Refused(format!("a ladder can have at most {MAX_RUNGS} rungs")));
        }
        let ladder = ladder.iter().map(|it| Blueprint::new(&subject.game, it)).collect::<Result<_, _>>()?;
        Ok(Self { subject, games, ladder, seed })
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// For its run file.
    pub fn header(&self) -> Header {
        let ladder = self.ladder.iter().map(|it| it.name().to_owned()).collect();
        let plan = Plan { subject: self.subject.stored(&self.ladder), games: self.games, ladder };
        Header::new(COMMAND, &self.subject.game.rules().id, self.seed, serde_json::json!(plan))
    }

    fn stages(&self) -> Vec<Stage> {
        let levels = (0..self.ladder.len()).filter(|&it| self.ladder[it].name() != self.subject.players());
        let steps = (1..self.ladder.len()).filter(|_| self.subject.agents.len() > 1);
        [Stage::Main].into_iter().chain(levels.map(Stage::Level)).chain(steps.map(Stage::Step)).collect()
    }

    fn batches(&self, stage: Stage) -> Batches {
        let side = (self.games / 5).clamp(1, MAX_SIDE_GAMES).next_multiple_of(self.subject.agents.len() as u64);
        Batches(if stage == Stage::Main { self.games } else { side })
    }

    /// The stages advance together, so a run that ends early has some of each.
    fn keys(&self) -> Vec<Key> {
        let counts: Vec<u64> = self.stages().into_iter().map(|it| self.batches(it).count()).collect();
        let mut keys: Vec<Key> =
            (0..).zip(&counts).flat_map(|(stage, &count)| (0..count).map(move |it| (stage, it))).collect();
        keys.sort_by_key(|&(stage, batch)| (batch << 20) / counts[stage as usize]);
        keys
    }

    /// Plays the study, or one shard of it. `watch` is called after each batch.
    pub fn run(
        &self,
        crew: &mut Crew,
        shard: Option<Shard>,
        mut watch: impl FnMut(&Counts) + Send,
    ) -> Result<Counts, LabError> {
        let (mut keys, stages) = (self.keys(), self.stages());
        keys.retain(|key| shard.is_none_or(|it| (key.0 + key.1) % u64::from(it.of) + 1 == u64::from(it.number)));
        let mut counts = Counts { progress: (0, keys.len() as u64), ..Counts::default() };
        let job = |(number, batch): Key, stop: &Stop| {
            let (stage, mut part) = (stages[number as usize], Part::default());
            for index in self.batches(stage).games(batch).take_while(|_| !stop.is_raised()) {
                self.play(stage, Chance::derive(self.seed, number), index, stop, &mut part);
            }
            part
        };
        crew.complete(&keys, job, |key, part| {
            counts.absorb(key, part);
            watch(&counts);
        })?;
        Ok(counts)
    }

    fn play(&self, stage: Stage, seed: u64, index: u64, stop: &Stop, part: &mut Part) {
        let (subject, seats) = (&self.subject, self.subject.agents.len());
        let played = match stage {
            Stage::Main => {
                let mut watch = Watch::new(subject, index);
                let played = subject.play(Chance::derive(seed, index), stop, |contest, mv| watch.see(contest, mv));
                played.inspect(|contest| watch.finish(contest, stop, part.detail.get_or_insert_default()))
            }
            Stage::Level(rung) => {
                subject.play_with(vec![&self.ladder[rung]; seats], Chance::derive(seed, index), stop, |_, _| {})
            }
            Stage::Step(rung) => {
                let (round, place) = (index / seats as u64, (index % seats as u64) as usize);
                let agents = (0..seats).map(|it| &self.ladder[rung - usize::from(it != place)]).collect();
                let seat = subject.game.rules().moving_seats().nth(place);
                let played = subject.play_with(agents, Chance::derive(seed, round), stop, |_, _| {});
                played.inspect(|contest| part.half_points += seat.map_or(0, |seat| half_points(contest, seat)))
            }
        };
        part.results.add(Results::of(&played));
    }

    /// Adds up the run files of a study's shards. It reads the rules from them too.
    pub fn merge(paths: &[PathBuf], tier: Tier) -> Result<(Self, Counts), LabError> {
        let first = paths.first().ok_or_else(|| LabError::Refused("there is no run file to merge".to_owned()))?;
        let header = Header::read(first)?;
        let plan =
            Plan::deserialize(&header.plan).ok().filter(|it| header.command == COMMAND && it.games <= super::MAX_GAMES);
        let plan =
            plan.ok_or_else(|| LabError::Refused(format!("{} is not the run file of a report", first.display())))?;
        let study = Self::new(plan.subject.load(&header.game, tier)?, plan.games, &plan.ladder, header.seed)?;
        let (keys, mut sources) = (study.keys(), HashMap::new());
        let mut counts = Counts { progress: (0, keys.len() as u64), ..Counts::default() };
        for path in paths {
            let (other, mut journal) = Journal::read(path)?;
            if let Some(what) = header.difference(&other) {
                let (one, two) = (first.display(), path.display());
                return Err(LabError::Refused(format!(
                    "{one} and {two} are not shards of one run: they differ in their {what}"
                )));
            }
            for &key in &keys {
                let Some(part) = journal.take(key)? else { continue };
                if let Some(earlier) = sources.insert(key, path) {
                    let (one, two) = (earlier.display(), path.display());
                    return Err(LabError::Refused(format!(
                        "{one} and {two} hold the same games; give each shard once"
                    )));
                }
                counts.absorb(key, part);
            }
        }
        Ok((study, counts))
    }
}
