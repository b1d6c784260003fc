//! `tune`: a search of the options for the setting that is nearest to some targets.
//!
//! Each round keeps the better third or so of the settings, adds the best one's neighbours, and doubles
//! their games. All settings play the same seeds. The winner was picked partly for its luck, so it is measured
//! again on fresh seeds, and only those figures are its result.

mod space;
mod target;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::json;

pub use space::Axis;
pub use target::Aim;

use super::report::Strength;
use super::results::Results;
use super::stats::{Sum, ratio};
use super::{Crew, Failure, Header, LabError, Subject};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::ruleset::{OptionValue, Setting};
use crate::script::Tier;
use crate::search::Stop;
use crate::state::Chance;
use crate::state::checksum;
use space::{Point, Space};
use target::Target;

const ROUNDS: u32 = 5;
/// A setting that lasts all the rounds plays this many batches.
const BATCHES: u64 = 1 << (ROUNDS - 1);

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
    pub confirmation: Option<Strength>,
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
    base: Subject,
    space: Space,
    targets: Vec<Target>,
    /// Of one batch.
    games: u64,
    tier: Tier,
    pub seed: u64,
}

struct Candidate {
    subject: Subject,
    results: Results,
    batches: u64,
}

impl Tuning {
    /// The last settings standing play about `games` each, and the winner as many again.
    pub fn new(
        base: Subject,
        axes: &[Axis],
        targets: &[String],
        games: u64,
        tier: Tier,
        seed: u64,
    ) -> Result<Self, LabError> {
        let (space, targets) = (Space::new(axes, base.game.rules())?, Target::all(targets, base.game.rules())?);
        Ok(Self { base, space, targets, games: games.div_ceil(BATCHES), tier, seed })
    }

    /// For its run file. A batch is kept under its setting, so other ranges and targets can use it too.
    pub fn header(&self) -> Header {
        Header::new(
            "tune",
            &self.base.game.rules().id,
            self.seed,
            json!({ "game": self.base.stored(&[]), "games": self.games }),
        )
    }

    fn load(&self, point: &Point) -> Result<Candidate, String> {
        let (rules, own) = (self.base.game.rules(), self.space.settings(point));
        let load = || {
            let game = Game::new(
                Ruleset::from_bundle(&rules.bundle, &rules.id, &[rules.settings(), own.clone()].concat())?,
                self.tier,
            )?;
            Subject::new(game, self.base.start.clone(), &self.base.agent_names())
        };
        let subject = load().map_err(|fault: LabError| {
            let cause = fault.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned();
            format!("{}: {cause}", own.iter().map(Setting::to_string).collect::<Vec<_>>().join(" "))
        })?;
        Ok(Candidate {
            subject: Subject { opening: self.base.opening, ..subject },
            results: Results::default(),
            batches: 0,
        })
    }

    fn miss(&self, results: &Results) -> f64 {
        self.targets.iter().map(|it| it.miss(results)).sum::<f64>() + ratio(results.cut_off, results.games()).powi(2)
    }

    /// Has each candidate play on until it has done so many batches.
    fn play(
        &self,
        crew: &mut Crew,
        candidates: Vec<(&Point, &mut Candidate)>,
        until: u64,
        mut tick: impl FnMut(f64) + Send,
    ) -> Result<(), LabError> {
        let (mut subjects, mut results, mut keys) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for (point, candidate) in candidates {
            let stage = checksum(
                format!("{:?}", self.space.settings(point).iter().map(Setting::to_string).collect::<Vec<_>>())
                    .as_bytes(),
            );
            keys.extend((std::mem::replace(&mut candidate.batches, until)..until).map(|batch| (stage, batch)));
            subjects.insert(stage, &candidate.subject);
            results.insert(stage, &mut candidate.results);
        }
        let job = |(stage, batch): (u64, u64), stop: &Stop| {
            let mut part = Results::default();
            for index in batch * self.games..(batch + 1) * self.games {
                part.add(Results::of(&subjects[&stage].play(Chance::derive(self.seed, index), stop, |_, _| {})));
            }
            part
        };
        crew.complete(&keys, job, |(stage, _), part| {
            results.entry(stage).and_modify(|it| it.add(part));
            tick(1.0 / keys.len() as f64);
        })
    }

    fn trial(&self, point: &Point, results: &Results) -> Trial {
        Trial {
            options: self.space.settings(point).into_iter().map(|it| (it.name, it.value)).collect(),
            games: results.games(),
            targets: self.targets.iter().map(|it| it.aim(results)).collect(),
        }
    }

    /// `watch` gets how far it has come, and how far there is to go.
    pub fn run(&self, crew: &mut Crew, mut watch: impl FnMut((u64, u64)) + Send) -> Result<Tuned, LabError> {
        let (mut tried, mut refused, mut rounds_done) = (BTreeMap::<Point, Candidate>::new(), BTreeMap::new(), 0.0);
        let mut tick = |share: f64| {
            rounds_done += share;
            watch(((1000.0 * rounds_done) as u64, 1000 * u64::from(ROUNDS + 1)));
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
            self.play(crew, tried.iter_mut().filter(|it| alive.contains(it.0)).collect(), 1 << round, &mut tick)?;
            alive.retain(|it| tried.get(it).is_some_and(|it| it.results.faults.count == 0));
            alive.sort_by(|a, b| self.miss(&tried[a].results).total_cmp(&self.miss(&tried[b].results)));
            alive.truncate((alive.len() * 2 / 5).max(3));
            let neighbours = alive.first().filter(|_| round + 1 < ROUNDS).map(|it| self.space.around(it, round));
            alive.extend(neighbours.unwrap_or_default());
        }
        let sweep =
            tried.iter().filter(|it| it.1.results.games() > 0).map(|it| self.trial(it.0, &it.1.results)).collect();
        let mut winner = alive.first().map(|it| {
            (it, Candidate { subject: tried[it].subject.clone(), results: Results::default(), batches: BATCHES })
        });
        self.play(crew, winner.iter_mut().map(|it| (it.0, &mut it.1)).collect(), 2 * BATCHES, &mut tick)?;

        let all = || winner.iter().map(|it| &it.1).chain(tried.values());
        let best = winner.as_ref().map(|it| self.trial(it.0, &it.1.results));
        Ok(Tuned {
            name: self.base.game.rules().name.clone(),
            seed: self.seed,
            met: best.as_ref().is_some_and(|it| it.targets.iter().all(|it| it.met)),
            best,
            confirmation: winner
                .as_ref()
                .map(|(_, it)| Strength::new(it.subject.game.rules(), it.subject.players(), &it.results)),
            sweep,
            refusals: refused.into_values().collect(),
            errors: all().fold(0, |sum, it| it.results.faults.count.saturating_add(sum)),
            error: all().find_map(|it| Some(it.subject.failure(it.results.faults.shortest.as_ref()?))),
        })
    }
}
