//! `compare`: two subjects on the same seeds, and which of their differences are real.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::crew::Batches;
use super::results::{Choices, Fault, Faults, Results, score};
use super::stats::{Estimate, FALSE_ALARMS, Moments, Sum, real_among};
use super::subject::Stored;
use super::{Crew, Failure, Header, LabError, MAX_GAMES, Subject};
use crate::script::Tier;
use crate::search::Stop;
use crate::state::{Chance, Score};

/// A game's figures are kept in these parts of one, so that they add up exactly.
const UNIT: u64 = 10_000;

#[derive(Default, Serialize, Deserialize)]
struct Part {
    /// By measure: the first subject's figures, the second's, and their differences.
    measures: BTreeMap<usize, [Moments; 3]>,
    faults: [Faults; 2],
}

/// What one game gives for a measure.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Figure {
    YesOrNo,
    /// From 0 to 1.
    Share,
    Amount,
}

impl Figure {
    /// The mean of the pairs' differences, with the interval that suits such figures.
    fn change(self, differences: Moments) -> Estimate {
        let bound = match self {
            Self::YesOrNo => return differences.change_of_rate(UNIT),
            Self::Share => 1.0,
            Self::Amount => f64::INFINITY,
        };
        let Estimate { value, low, high } = differences.mean_of_few();
        let [value, low, high] = [value, low, high].map(|it| (it / UNIT as f64).clamp(-bound, bound));
        Estimate { value, low, high }
    }
}

struct Measure {
    id: String,
    name: String,
    figure: Figure,
}

/// One measure of both subjects.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// `wins.1` for the first seat, `draws`, `cut_off`, `length`, `choices`, `forced` or `points.1`.
    pub id: String,
    pub measure: String,
    /// Whether the figures are shares of one.
    pub is_rate: bool,
    pub a: f64,
    pub b: f64,
    /// The second's figure less the first's.
    pub change: Estimate,
    /// That as people read it, with a rate in points.
    pub change_text: String,
    /// How often noise alone would give so large a change.
    pub p_value: f64,
    pub real: bool,
    /// That, in words.
    pub verdict: &'static str,
}

/// What a comparison found.
#[derive(Clone, Debug, Serialize)]
pub struct Contrast {
    pub names: [String; 2],
    pub agents: [String; 2],
    /// The ids of those that played each game.
    pub networks: [Vec<String>; 2],
    /// The pairs of games in which both came to an end.
    pub games: u64,
    /// False for a shard, for a merge that lacks one, and for a run that its time ended.
    pub complete: bool,
    pub seed: u64,
    /// If the subjects play alike, the most often that any difference is called real.
    pub false_alarm_rate: f64,
    pub differences: Vec<Difference>,
    pub errors: u64,
    pub error: Option<Failure>,
}

/// Each measure of two games and its difference, where a figure that one of them lacks is 0.
fn paired(first: &[i64], second: &[i64]) -> BTreeMap<usize, [Moments; 3]> {
    let pair = |measure: usize| {
        let [a, b] = [first, second].map(|figures| figures.get(measure).copied().unwrap_or(0));
        (measure, [a, b, b - a].map(Moments::of))
    };
    (0..first.len().max(second.len())).map(pair).collect()
}

/// The terms of a comparison.
pub struct Comparison {
    pub subjects: [Subject; 2],
    pub games: u64,
    pub seed: u64,
}

impl Comparison {
    /// For its run file.
    pub fn header(&self) -> Header {
        let [first, second] = &self.subjects;
        let plan = json!({ "first game": first.stored(&[]), "second game": second.stored(&[]), "games": self.games });
        let mut header = Header::new("compare", &first.game.rules().id, self.seed, plan);
        header.second_game = Some(second.game.rules().id.clone());
        header
    }

    /// The comparison that a run file is of. It reads the rules from there too.
    pub fn of_run(header: &Header, tier: Tier) -> Result<Self, LabError> {
        let subject = |key: &str, id: &str| {
            Stored::deserialize(&header.plan[key]).map_err(|_| header.unreadable())?.load(id, tier)
        };
        let games = header.plan["games"].as_u64().filter(|&it| it <= MAX_GAMES).ok_or_else(|| header.unreadable())?;
        // The first release kept no id for the second game.
        let second_name = header.plan["second game"]["rules"]["name"].as_str();
        let second = header.second_game.as_deref().or(second_name).unwrap_or(&header.game);
        let subjects = [subject("first game", &header.game)?, subject("second game", second)?];
        Ok(Self { subjects, games, seed: header.seed })
    }

    /// Seats are matched by number.
    fn measures(&self) -> Vec<Measure> {
        let [first, second] = self.subjects.each_ref().map(|it| &it.game.rules().players);
        let wins = (1..).zip(first.iter().zip(second)).map(|(seat, (a, b))| {
            let other = if a.name.text == b.name.text { String::new() } else { format!(" / {}", b.name) };
            Measure { id: format!("wins.{seat}"), name: format!("Wins: {}{other}", a.name), figure: Figure::YesOrNo }
        });
        let rest = [
            ("draws", "Draws", Figure::YesOrNo),
            ("cut_off", "Cut off", Figure::YesOrNo),
            ("length", "Length", Figure::Amount),
            ("choices", "Choices a turn", Figure::Amount),
            ("forced", "Forced moves", Figure::Share),
        ];
        let scores = (1..).zip(first.iter().zip(second)).map(|(seat, (player, _))| Measure {
            id: format!("points.{seat}"),
            name: format!("Score: {}", player.name),
            figure: Figure::Amount,
        });
        let rest = rest.map(|(id, name, figure)| Measure { id: id.to_owned(), name: name.to_owned(), figure });
        wins.chain(rest).chain(scores).collect()
    }

    /// One game's figures, in the order of the measures. A result with no score lacks the last ones.
    fn play(&self, subject: &Subject, seed: u64, stop: &Stop) -> Result<Vec<i64>, Fault> {
        let mut choices = Choices::default();
        let contest = subject.play(seed, stop, |contest, _| {
            choices.add(Choices::of(contest));
        })?;
        let seats = self.subjects.iter().map(|it| it.game.rules().players.len()).min().unwrap_or(0);
        let scores = subject.game.rules().seats().take(seats).filter_map(|seat| score(&contest, seat));
        let scores: Vec<i64> = scores.map(|units| units * (UNIT as i64 / Score::UNIT)).collect();
        let (length, results) = (contest.events().len() as u64, Results::of(&Ok(contest)));
        let whole = results.wins.into_iter().take(seats).chain([results.draws, results.cut_off, length]);
        let shares = [choices.moves, choices.forced].map(|it| it.saturating_mul(UNIT) / choices.turns.max(1));
        Ok(whole.map(|it| it * UNIT).chain(shares).map(|it| it as i64).chain(scores).collect())
    }

    /// `watch` gets the batches that are done, and all that there are.
    pub fn run(&self, crew: &mut Crew, mut watch: impl FnMut((u64, u64)) + Send) -> Result<Contrast, LabError> {
        let (batches, mut total, mut done) = (Batches(self.games), Part::default(), 0);
        let job = |(_, batch), stop: &Stop| {
            let mut part = Part::default();
            for index in batches.games(batch) {
                match self.subjects.each_ref().map(|it| self.play(it, Chance::derive(self.seed, index), stop)) {
                    [Ok(a), Ok(b)] => part.measures.add(paired(&a, &b)),
                    pair => part.faults.add(pair.map(|it| it.err().map(Faults::from).unwrap_or_default())),
                }
            }
            part
        };
        let keys = crew.own((0..batches.count()).map(|batch| (0, batch)));
        crew.complete(&keys, job, |_, part: Part| {
            total.measures.add(part.measures);
            total.faults.add(part.faults);
            done += 1;
            watch((done, keys.len() as u64));
        })?;
        Ok(self.contrast(&total, done == batches.count()))
    }

    fn contrast(&self, total: &Part, complete: bool) -> Contrast {
        let games = total.measures.values().next().map_or(0, |it| it[0].count());
        let difference = |(measure, moments): (Measure, &[Moments; 3])| {
            let [a, b, changes] = moments.map(|it| it.padded(games));
            let (change, is_rate) = (measure.figure.change(changes), measure.figure != Figure::Amount);
            Difference {
                id: measure.id,
                measure: measure.name,
                is_rate,
                a: a.mean().value / UNIT as f64,
                b: b.mean().value / UNIT as f64,
                change,
                change_text: change.change(if is_rate { 100.0 } else { 1.0 }),
                p_value: changes.chance_of_mean(),
                real: false,
                verdict: if changes.is_all_zero() { "the same" } else { "could be noise" },
            }
        };
        let mut differences: Vec<Difference> =
            self.measures().into_iter().zip(total.measures.values()).map(difference).collect();
        let real = real_among(&differences.iter().map(|it| it.p_value).collect::<Vec<_>>());
        differences.iter_mut().zip(real).filter(|it| it.1).for_each(|(it, _)| (it.real, it.verdict) = (true, "real"));
        let name = |(own, other): (usize, usize)| {
            let (rules, others) = (self.subjects[own].game.rules(), self.subjects[other].game.rules());
            let differing =
                rules.settings().into_iter().filter(|it| rules.id == others.id && !others.settings().contains(it));
            [rules.id.clone()].into_iter().chain(differing.map(|it| it.to_string())).collect::<Vec<_>>().join(" ")
        };
        Contrast {
            names: [(0, 1), (1, 0)].map(name),
            agents: self.subjects.each_ref().map(Subject::players),
            networks: self.subjects.each_ref().map(|subject| subject.network_ids(&[])),
            games,
            complete,
            seed: self.seed,
            false_alarm_rate: FALSE_ALARMS,
            differences,
            errors: total.faults[0].count.saturating_add(total.faults[1].count),
            error: self
                .subjects
                .iter()
                .zip(&total.faults)
                .find_map(|(subject, faults)| Some(subject.failure(faults.shortest.as_ref()?))),
        }
    }
}
