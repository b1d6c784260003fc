//! `tune`: a search of the options for the setting that is nearest to some targets.
//!
//! Each round keeps the better third or so of the settings, adds the best one's neighbours, and doubles
//! their games. All settings play the same seeds. The winner was picked partly for its luck, so it is measured
//! again on fresh seeds, and only those figures are its result.

mod casualties;
mod space;
mod target;

use std::collections::BTreeMap;
use std::time::Instant;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

pub use space::Axis;
pub use target::Aim;

use super::report::{Strength, Warning};
use super::results::Results;
use super::stats::{Sum, ratio};
use super::{Crew, Failure, Header, LabError, Subject};
use crate::ruleset::{OptionValue, Setting};
use crate::search::Stop;
use crate::state::Chance;
use crate::state::checksum;
use space::{Point, Space};
use target::Target;

const ROUNDS: u32 = 5;
/// A setting that lasts all the rounds plays this many batches.
const BATCHES: u64 = 1 << (ROUNDS - 1);

/// Against the clock, a setting plays at most so many games in a round.
const MAX_SINGLE_GAMES: u64 = 20_000;

/// One setting that was tried.
#[derive(Clone, Debug, Serialize)]
pub struct Trial {
    pub options: IndexMap<String, OptionValue>,
    pub games: u64,
    pub targets: Vec<Aim>,
}

/// What a search found.
#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    pub name: String,
    pub seed: u64,
    /// The winner, on fresh seeds.
    pub best: Option<Trial>,
    pub met: bool,
    /// The first of `strengths`.
    pub confirmation: Option<Strength>,
    /// The winner's fresh games, at each strength.
    pub strengths: Vec<Strength>,
    /// Each piece or card that the winner has made useless.
    pub warnings: Vec<Warning>,
    /// In the order of their values.
    pub sweep: Vec<Trial>,
    /// Why the game refused a setting, for each that it did.
    pub refusals: Vec<String>,
    /// Games that a fault stopped. A setting that met one cannot win.
    pub errors: u64,
    pub error: Option<Failure>,
}

impl Trial {
    pub fn settings(&self) -> Vec<Setting> {
        self.options.iter().map(|(name, value)| Setting { name: name.clone(), value: value.clone() }).collect()
    }
}

/// The terms of a search.
pub struct Tuning {
    /// The same game, for each strength that it is to suit.
    bases: Vec<Subject>,
    space: Space,
    targets: Vec<Target>,
    /// Of one batch.
    games: u64,
    pub seed: u64,
}

/// One setting, at each strength.
struct Candidate {
    subjects: Vec<Subject>,
    results: Vec<Results>,
    batches: u64,
}

impl Candidate {
    fn new(subjects: Vec<Subject>, batches: u64) -> Self {
        Self { results: vec![Results::default(); subjects.len()], subjects, batches }
    }

    fn faults(&self) -> u64 {
        self.results.iter().fold(0, |sum, results| results.faults.count.saturating_add(sum))
    }

    /// At the strength that has had fewest.
    fn games(&self) -> u64 {
        self.results.iter().map(Results::games).min().unwrap_or(0)
    }
}

impl Tuning {
    /// The last settings standing play about `games` each at each strength, and the winner as many again.
    pub fn new(
        bases: Vec<Subject>,
        axes: &[Axis],
        targets: &[String],
        games: u64,
        seed: u64,
    ) -> Result<Self, LabError> {
        let rules =
            bases.first().ok_or_else(|| LabError::Refused("there is no strength to tune for".to_owned()))?.game.rules();
        let (space, targets) = (Space::new(axes, rules)?, Target::all(targets, rules)?);
        Ok(Self { bases, space, targets, games: games.div_ceil(BATCHES), seed })
    }

    /// For its run file. A batch is kept under its setting, so other ranges, targets and further strengths can use it too.
    pub fn header(&self) -> Header {
        let plan = json!({ "game": self.bases[0].stored(&[]), "games": self.games });
        Header::new("tune", &self.bases[0].game.rules().id, self.seed, plan)
    }

    fn load(&self, point: &Point) -> Result<Candidate, String> {
        let own = self.space.settings(point);
        let load = || {
            let first = self.bases[0].varied(&own, None)?;
            let others = self.bases[1..].iter().map(|base| first.played_by(&base.agent_names()));
            [Ok(first.clone())].into_iter().chain(others).collect::<Result<Vec<Subject>, LabError>>()
        };
        let subjects = load().map_err(|fault| {
            let cause = fault.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned();
            format!("{}: {cause}", own.iter().map(Setting::to_string).collect::<Vec<_>>().join(" "))
        })?;
        Ok(Candidate::new(subjects, 0))
    }

    fn miss(&self, candidate: &Candidate) -> f64 {
        let at_one = |results: &Results| {
            self.targets.iter().map(|it| it.miss(results)).sum::<f64>()
                + ratio(results.cut_off, results.games()).powi(2)
        };
        // Where time has run short, a setting must not win by the luck of a few games.
        let doubt = 0.25 * self.targets.len() as f64 / candidate.games() as f64;
        candidate.results.iter().map(|results| at_one(results) + doubt).sum()
    }

    /// Has each candidate play on until it has done so many batches. Against the clock, each game is a batch of its
    /// own, so that all of them have had some games when the time is up.
    fn play(
        &self,
        crew: &mut Crew,
        candidates: Vec<(&Point, &mut Candidate)>,
        until: u64,
        mut tick: impl FnMut(f64) + Send,
    ) -> Result<(), LabError> {
        let (size, mark) = if crew.deadline.is_some() { (1, " singly") } else { (self.games, "") };
        let (mut subjects, mut results, mut keys) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for (point, candidate) in candidates {
            let settings: Vec<String> = self.space.settings(point).iter().map(Setting::to_string).collect();
            let first = std::mem::replace(&mut candidate.batches, until) * self.games / size;
            let batches = first..(until * self.games / size).min(first + MAX_SINGLE_GAMES);
            for (place, (subject, counted)) in candidate.subjects.iter().zip(&mut candidate.results).enumerate() {
                let strength = if place == 0 { String::new() } else { subject.players() };
                let stage = checksum(format!("{settings:?}{strength}{mark}").as_bytes());
                keys.extend(batches.clone().map(|batch| (stage, batch)));
                subjects.insert(stage, subject);
                results.insert(stage, counted);
            }
        }
        keys.sort_by_key(|&(_, batch)| batch);
        let job = |(stage, batch): (u64, u64), stop: &Stop| {
            let mut part = Results::default();
            for index in batch * size..(batch + 1) * size {
                part.add(Results::of(&subjects[&stage].play(Chance::derive(self.seed, index), stop, |_, _| {})));
            }
            part
        };
        crew.complete(&keys, job, |(stage, _), part| {
            results.entry(stage).and_modify(|it| it.add(part));
            tick(1.0 / keys.len() as f64);
        })
    }

    fn trial(&self, point: &Point, candidate: &Candidate) -> Trial {
        let mut targets = Vec::new();
        for (subject, results) in candidate.subjects.iter().zip(&candidate.results) {
            let strength = if self.bases.len() > 1 { format!(" at {}", subject.players()) } else { String::new() };
            let aims = self.targets.iter().map(|target| target.aim(results));
            targets.extend(aims.map(|aim| Aim { measure: format!("{}{strength}", aim.measure), ..aim }));
        }
        let options = self.space.settings(point).into_iter().map(|it| (it.name, it.value)).collect();
        Trial { options, games: candidate.games(), targets }
    }

    /// `watch` gets how far it has come, and how far there is to go.
    pub fn run(&self, crew: &mut Crew, mut watch: impl FnMut((u64, u64)) + Send) -> Result<Tuned, LabError> {
        let (mut tried, mut refused, mut rounds_done) = (BTreeMap::<Point, Candidate>::new(), BTreeMap::new(), 0.0);
        let mut tick = |share: f64| {
            rounds_done += share;
            watch(((1000.0 * rounds_done) as u64, 1000 * u64::from(ROUNDS + 1)));
        };
        // The rounds, the winner's fresh games and the look at its pieces share the time equally.
        let end = crew.deadline;
        let deadline = |phases_left: u32| {
            end.map(|end| Instant::now() + end.saturating_duration_since(Instant::now()) / phases_left)
        };
        let mut alive = self.space.first(&mut Chance::new(self.seed));
        for round in 0..ROUNDS {
            alive.sort();
            alive.dedup();
            for point in &alive {
                if !tried.contains_key(point) && !refused.contains_key(point) {
                    match self.load(point) {
                        Ok(candidate) => drop(tried.insert(point.clone(), candidate)),
                        Err(cause) => drop(refused.insert(point.clone(), cause)),
                    }
                }
            }
            crew.deadline = deadline(ROUNDS + 2 - round);
            self.play(crew, tried.iter_mut().filter(|it| alive.contains(it.0)).collect(), 1 << round, &mut tick)?;
            alive.retain(|it| tried.get(it).is_some_and(|it| it.faults() == 0));
            alive.sort_by(|a, b| self.miss(&tried[a]).total_cmp(&self.miss(&tried[b])));
            alive.truncate((alive.len() * 2 / 5).max(3));
            let neighbours = alive.first().filter(|_| round + 1 < ROUNDS).map(|it| self.space.around(it, round));
            alive.extend(neighbours.unwrap_or_default());
        }
        let sweep = tried.iter().filter(|it| it.1.games() > 0).map(|it| self.trial(it.0, it.1)).collect();
        let mut winner = alive.first().map(|it| (it, Candidate::new(tried[it].subjects.clone(), BATCHES)));
        crew.deadline = deadline(2);
        self.play(crew, winner.iter_mut().map(|it| (it.0, &mut it.1)).collect(), 2 * BATCHES, &mut tick)?;

        let all = || winner.iter().map(|it| &it.1).chain(tried.values());
        let each = |it: &'_ Candidate| it.subjects.iter().cloned().zip(it.results.clone()).collect::<Vec<_>>();
        let finished = winner.as_ref().filter(|(_, candidate)| candidate.games() > 0);
        let best = finished.map(|(point, candidate)| self.trial(point, candidate));
        let strength =
            |(subject, results): (Subject, Results)| Strength::new(subject.game.rules(), subject.players(), &results);
        let strengths: Vec<Strength> = finished.into_iter().flat_map(|it| each(&it.1)).map(strength).collect();
        let warnings = match finished {
            Some((_, tuned)) => casualties::find(
                [&self.bases[0], &tuned.subjects[0]],
                self.games * BATCHES,
                self.seed,
                crew.threads,
                end,
            )?,
            None => Vec::new(),
        };
        Ok(Tuned {
            name: self.bases[0].game.rules().name.clone(),
            seed: self.seed,
            met: best.as_ref().is_some_and(|it| it.targets.iter().all(|it| it.met)),
            best,
            confirmation: strengths.first().cloned(),
            strengths,
            warnings,
            sweep,
            refusals: refused.into_values().collect(),
            errors: all().fold(0, |sum, it| it.faults().saturating_add(sum)),
            error: all()
                .flat_map(each)
                .find_map(|(subject, results)| Some(subject.failure(results.faults.shortest.as_ref()?))),
        })
    }
}
