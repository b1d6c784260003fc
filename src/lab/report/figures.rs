//! From counts to the figures of a report. Their names are the keys of its JSON.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::Serialize;

use super::detail::Detail;
use super::lead::{Lead, STEPS};
use super::{Counts, HeatMap, Part, Stage, Study};
use crate::lab::Failure;
use crate::lab::results::{Faults, Results};
use crate::lab::stats::{Estimate, Sum, ratio};
use crate::ruleset::{OptionValue, Ruleset};
use crate::store::Save;

const MAX_BINS: u64 = 40;
const MAX_FIRST_MOVES: usize = 40;

#[derive(Clone, Debug, Serialize)]
pub struct SeatRate {
    pub name: String,
    pub wins: u64,
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
    /// In a game whose results have scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_score: Option<Estimate>,
}

impl SeatRate {
    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.win_rate, low: self.low, high: self.high }
    }
}

/// Self-play by one agent, or one set of them. Rates are shares of all the games that came to an end.
#[derive(Clone, Debug, Serialize)]
pub struct Strength {
    pub agent: String,
    pub games: u64,
    pub seats: Vec<SeatRate>,
    pub draws: Estimate,
    pub cut_off: Estimate,
    pub length: Estimate,
}

impl Strength {
    pub(in crate::lab) fn new(rules: &Ruleset, agent: String, results: &Results) -> Self {
        let seats = rules.players.iter().zip(results.wins).enumerate().map(|(seat, (player, wins))| {
            let Estimate { value, low, high } = results.rate(wins);
            SeatRate {
                name: player.name.text.clone(),
                wins,
                win_rate: value,
                low,
                high,
                mean_score: results.mean_score(seat),
            }
        });
        Self {
            agent,
            games: results.games(),
            seats: seats.collect(),
            draws: results.rate(results.draws),
            cut_off: results.rate(results.cut_off),
            length: results.length.mean(),
        }
    }
}

/// A rung of the ladder against the one below.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub agent: String,
    pub against: String,
    pub games: u64,
    /// Wins and half the draws.
    pub score: Estimate,
    /// What it would score against its equals.
    pub even: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct EndingRate {
    pub result: String,
    pub reason: String,
    pub games: u64,
    pub rate: Estimate,
}

#[derive(Clone, Debug, Serialize)]
pub struct Lengths {
    /// The shortest, the 5th, 50th and 95th percentiles, and the longest.
    pub percentiles: [u64; 5],
    /// The games in each span of `bin` lengths, from the shortest.
    pub histogram: Vec<u64>,
    pub bin: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct FirstMove {
    #[serde(rename = "move")]
    pub name: String,
    pub games: u64,
    /// The mover's wins and half the draws.
    pub score: Estimate,
}

/// An action or a kind of piece.
#[derive(Clone, Debug, Serialize)]
pub struct Usage {
    pub name: String,
    /// The share of games that offered the action, or had such a piece.
    pub present: f64,
    /// The share in which it was played, or in which such a piece came, moved or went.
    pub used: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub label: String,
    /// From 1, if each seat has its own.
    pub seat: Option<usize>,
    /// The mean at even steps from the start of a game to its end.
    pub means: Vec<f64>,
}

/// One of the games, to be watched.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    /// `shortest`, `typical` or `longest`.
    pub name: &'static str,
    pub length: u64,
    #[serde(skip)]
    pub save: Save,
}

/// What a study found.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub name: String,
    pub findings: Vec<String>,
    pub agent: String,
    /// The ids of those that played.
    pub networks: Vec<String>,
    pub games: u64,
    /// False for a shard, for a merge that lacks one, and for a run that its time ended.
    pub complete: bool,
    pub distinct: u64,
    pub seed: u64,
    pub opening: u64,
    pub options: IndexMap<String, OptionValue>,
    pub seats: Vec<SeatRate>,
    pub draw_rate: f64,
    pub cut_off_rate: f64,
    pub mean_length: f64,
    /// The report's own games, and then each rung's.
    pub strengths: Vec<Strength>,
    pub ladder: Vec<Step>,
    pub endings: Vec<EndingRate>,
    pub lengths: Lengths,
    pub mean_choices: f64,
    pub forced_rate: f64,
    pub lead: Option<Lead>,
    /// The best by the low end of the interval first.
    pub first_moves: Vec<FirstMove>,
    pub actions: Vec<Usage>,
    pub pieces: Vec<Usage>,
    #[serde(rename = "hud")]
    pub counters: Vec<Curve>,
    pub heat: Vec<HeatMap>,
    pub samples: Vec<Sample>,
    /// Games of any stage that a fault stopped. They are in no other figure.
    pub errors: u64,
    pub error: Option<Failure>,
}

impl Study {
    /// A report that has no findings yet.
    pub(super) fn figures(&self, counts: &Counts) -> Report {
        let (subject, nothing, no_detail) = (&self.subject, Part::default(), Detail::default());
        let (model, rules) = (subject.game.model(), subject.game.rules());
        let stages: Vec<(Stage, &Part)> = (0..)
            .zip(self.stages())
            .map(|(number, stage)| (stage, counts.stages.get(&number).unwrap_or(&nothing)))
            .collect();
        let (results, detail) = (&stages[0].1.results, stages[0].1.detail.as_ref().unwrap_or(&no_detail));
        let (main, games) = (Strength::new(rules, subject.players(), results), results.games());
        let (mut strengths, mut ladder, mut faults) = (vec![main.clone()], Vec::new(), Faults::default());
        for &(stage, Part { results, half_points, .. }) in &stages {
            let name = |rung: usize| self.ladder[rung].name().to_owned();
            faults.add(results.faults.clone());
            match stage {
                Stage::Level(rung) if results.games() > 0 => strengths.push(Strength::new(rules, name(rung), results)),
                Stage::Step(rung) if results.games() > 0 => {
                    let undecided = ratio(results.draws.saturating_add(results.cut_off), results.games());
                    let wins =
                        rules.moving_seats().map(|it| ratio(results.wins[it.index()], results.games())).sum::<f64>();
                    ladder.push(Step {
                        agent: name(rung),
                        against: name(rung - 1),
                        games: results.games(),
                        score: Estimate::rate(*half_points as f64 / 2.0, results.games()),
                        even: wins / subject.agents.len() as f64 + undecided / 2.0,
                    });
                }
                _ => {}
            }
        }
        let usage = |name: &str, counts: Option<&[u64]>| {
            let [present, used] = [0, 1].map(|place| ratio(counts.map_or(0, |it| it[place]), games));
            Usage { name: name.replace('_', " "), present, used }
        };
        let lengths = lengths(detail, games);
        Report {
            networks: subject.network_ids(&self.ladder),
            name: rules.name.clone(),
            findings: Vec::new(),
            agent: main.agent,
            games,
            complete: counts.progress.0 == self.keys().len() as u64,
            distinct: detail.distinct().min(games),
            seed: self.seed,
            opening: subject.opening,
            options: rules.settings().into_iter().map(|it| (it.name, it.value)).collect(),
            seats: main.seats,
            draw_rate: main.draws.value,
            cut_off_rate: main.cut_off.value,
            mean_length: main.length.value,
            strengths,
            ladder,
            endings: endings(detail, results),
            mean_choices: ratio(detail.choices[1], detail.choices[0]),
            forced_rate: ratio(detail.choices[2], detail.choices[0]),
            lead: Lead::of(&detail.traces.values().collect::<Vec<_>>(), rules.players.len()),
            first_moves: first_moves(detail),
            actions: (0..)
                .zip(&model.actions)
                .map(|(index, it)| usage(&it.name, detail.actions.get(&index).map(|it| &it[..])))
                .collect(),
            pieces: (0..)
                .zip(&rules.kinds)
                .map(|(index, it)| usage(&it.name.text, detail.kinds.get(&index).map(|it| &it[..])))
                .collect(),
            counters: curves(rules, detail),
            heat: detail.heat.maps(model, games),
            samples: self.samples(detail, lengths.percentiles[2]),
            lengths,
            errors: faults.count,
            error: faults.shortest.map(|it| subject.failure(&it)),
        }
    }

    fn samples(&self, detail: &Detail, median: u64) -> Vec<Sample> {
        let [shortest, longest] = detail.extremes();
        let typical = detail.records.iter().min_by_key(|it| it.1.length.abs_diff(median)).map(|it| *it.0);
        let sample = |(name, index): (&'static str, Option<u64>)| {
            let record = detail.records.get(&index?)?;
            let save =
                self.subject.save(&format!("The {name} game"), record.seed, &record.moves, &self.subject.agent_names());
            Some(Sample { name, length: record.length, save })
        };
        [("shortest", shortest), ("typical", typical), ("longest", longest)].into_iter().filter_map(sample).collect()
    }
}

fn endings(detail: &Detail, results: &Results) -> Vec<EndingRate> {
    let all = detail.endings.iter().flat_map(|(result, reasons)| reasons.iter().map(move |it| (result, it.0, *it.1)));
    let rate = |(result, reason, games): (&String, &String, u64)| EndingRate {
        result: result.clone(),
        reason: reason.clone(),
        games,
        rate: results.rate(games),
    };
    let mut endings: Vec<EndingRate> = all.map(rate).collect();
    endings.sort_by_key(|it| Reverse(it.games));
    endings
}

fn lengths(detail: &Detail, games: u64) -> Lengths {
    let percentile = |share: f64| {
        let mut seen = 0.0;
        let is_reached = |it: &(&u64, &u64)| {
            seen += *it.1 as f64;
            seen >= share * games as f64
        };
        detail.lengths.iter().find(is_reached).map_or(0, |it| *it.0)
    };
    let percentiles = [0.0, 0.05, 0.5, 0.95, 1.0].map(percentile);
    let span = percentiles[4].saturating_sub(percentiles[0]);
    // Lengths often alternate by who wins, so bins of an odd width would look ragged.
    let bin = if span < MAX_BINS { 1 } else { (span / MAX_BINS + 1).next_multiple_of(2) };
    let mut histogram = vec![0_u64; (span / bin) as usize + 1];
    for (length, &count) in &detail.lengths {
        histogram
            .get_mut((length.saturating_sub(percentiles[0]) / bin) as usize)
            .into_iter()
            .for_each(|it| it.add(count));
    }
    Lengths { percentiles, histogram, bin }
}

fn first_moves(detail: &Detail) -> Vec<FirstMove> {
    let ranked = |(name, &[games, half_points]): (&String, &[u64; 2])| FirstMove {
        name: name.clone(),
        games,
        score: Estimate::rate(half_points as f64 / 2.0, games),
    };
    let mut moves: Vec<FirstMove> = detail.first_moves.iter().map(ranked).collect();
    moves.sort_by(|a, b| b.score.low.total_cmp(&a.score.low));
    moves.truncate(MAX_FIRST_MOVES);
    moves
}

fn curves(rules: &Ruleset, detail: &Detail) -> Vec<Curve> {
    let readings =
        rules.look.meters.iter().flat_map(|meter| meter.seats(rules).into_iter().map(move |seat| (meter, seat)));
    let curves = readings.enumerate().filter_map(|(place, (meter, seat))| {
        let steps = detail.meters.get(&place)?;
        let means = (0..=STEPS).map(|step| Some(steps.get(&step)?.mean().value)).collect::<Option<_>>()?;
        Some(Curve { label: meter.label.clone(), seat: seat.map(|it| it.number()), means })
    });
    curves.collect()
}
