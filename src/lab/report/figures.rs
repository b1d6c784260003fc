//! From counts to the figures of a report. Their names are the keys of its JSON.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::Serialize;

use super::counts::{Counts, MAIN};
use super::detail::Detail;
use super::exploits::Exploit;
use super::heat::HeatMap;
use super::ladder::Step;
use super::lead::{Lead, STEPS};
use super::panel::{Opinion, quarrel};
use super::records::RecordTable;
use super::remedies::Remedy;
use super::strength::{SeatRate, Strength};
use super::study::{LEAST_GAMES, Study};
use super::worth::Worth;
use crate::lab::Failure;
use crate::lab::results::Results;
use crate::lab::stats::{Estimate, Sum, ratio};
use crate::ruleset::{OptionValue, Ruleset};
use crate::store::Save;

const MAX_BINS: u64 = 40;
const MAX_FIRST_MOVES: usize = 40;

/// Something that is wrong with the game, or with the report.
#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    /// `error`, `edge`, `disagreement`, `weak_agent`, `overpowered`, `useless`, `undecided`, `seating`, or an exploit's kind.
    pub kind: &'static str,
    /// How much it matters, from 0 to 1.
    pub weight: f64,
    /// The side, agent or thing that it is about.
    pub subject: String,
    /// The rate or the score that it rests on.
    pub figure: Option<Estimate>,
    pub text: String,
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
    /// What the agents say of the balance, then the warnings, and then lesser notes.
    pub findings: Vec<String>,
    /// How many of those come before the warnings.
    #[serde(skip)]
    pub verdict_lines: usize,
    /// The weightiest first.
    pub warnings: Vec<Warning>,
    /// Whether they favour the same sides. It is missing unless two of them have played enough to tell.
    pub agents_agree: Option<bool>,
    /// The side that gains as skill grows, if one clearly does.
    pub skill_favours: Option<String>,
    pub panel: Vec<Opinion>,
    /// The simple agents against the best, and a newly trained one against plain search.
    pub challenges: Vec<Step>,
    pub exploits: Vec<Exploit>,
    pub tricks_tried: usize,
    /// Those that there was no time to clear or prove.
    pub tricks_unsettled: usize,
    pub worth: Vec<Worth>,
    pub records: Vec<RecordTable>,
    pub remedies: Vec<Remedy>,
    /// With each other number of players.
    pub seatings: Vec<Strength>,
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
        let (subject, own, no_detail) = (&self.subject, counts.numbered(MAIN), Detail::default());
        let (model, rules) = (subject.game.model(), subject.game.rules());
        let (results, detail) = (&own.results, own.detail.as_ref().unwrap_or(&no_detail));
        let (main, games) = (self.strength(subject.players(), results), results.games());
        let strengths =
            self.levels(counts).into_iter().map(|(agent, part)| self.strength(agent, &part.results)).collect();
        let (panel, faults) = (self.opinions(counts), counts.faults());
        let heard = panel.iter().filter(|opinion| opinion.strength.games >= LEAST_GAMES).count();
        let [tricks_tried, tricks_unsettled] = if self.cast.is_some() { self.tricks_tried(counts) } else { [0; 2] };
        let usage = |name: &str, counts: Option<&[u64]>| {
            let [present, used] = [0, 1].map(|place| ratio(counts.map_or(0, |it| it[place]), games));
            Usage { name: name.replace('_', " "), present, used }
        };
        let lengths = lengths(detail, games);
        Report {
            networks: subject.network_ids(&self.other_agents()),
            name: rules.name.clone(),
            findings: Vec::new(),
            verdict_lines: 0,
            warnings: Vec::new(),
            agents_agree: (heard > 1).then(|| quarrel(&panel).is_none()),
            skill_favours: None,
            panel,
            challenges: self.challenges(counts).into_iter().chain(self.pupil_step(counts)).collect(),
            exploits: self.exploits(counts),
            tricks_tried,
            tricks_unsettled,
            worth: self.worths(counts),
            records: own.tables.figures(games),
            remedies: self.remedies(counts),
            seatings: self.seating_figures(counts),
            agent: main.agent,
            games,
            complete: counts.is_complete,
            distinct: detail.distinct().min(games),
            seed: self.seed,
            opening: subject.opening,
            options: rules.settings().into_iter().map(|it| (it.name, it.value)).collect(),
            seats: main.seats,
            draw_rate: main.draws.value,
            cut_off_rate: main.cut_off.value,
            mean_length: main.length.value,
            strengths,
            ladder: self.steps(counts),
            endings: endings(detail, results),
            mean_choices: ratio(detail.choices.moves, detail.choices.turns),
            forced_rate: ratio(detail.choices.forced, detail.choices.turns),
            lead: Lead::of(&detail.traces.values().collect::<Vec<_>>(), self.sides.len()),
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
            error: faults.shortest.map(|it| self.subject_with(it.seats).failure(&it)),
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
