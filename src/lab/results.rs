//! Who won some games, and how long they took.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stats::{Estimate, Moments, Sum};
use crate::game::Contest;
use crate::ruleset::{MAX_SEATS, Seat};
use crate::state::{Ending, Score};

/// A game that a fault in the script stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fault {
    pub seed: u64,
    pub agents: Vec<String>,
    pub message: String,
    /// Those that were played.
    pub moves: String,
    /// What failed after them, unless the game could not begin.
    pub step: Option<String>,
    /// How many played, if that was not the subject's own number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<usize>,
}

/// Games that met a fault, which are never results. The shortest stands for all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Faults {
    pub count: u64,
    pub shortest: Option<Box<Fault>>,
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self { count: 1, shortest: Some(Box::new(fault)) }
    }
}

impl Sum for Faults {
    fn add(&mut self, other: Self) {
        self.count.add(other.count);
        let both = self.shortest.take().into_iter().chain(other.shortest);
        self.shortest = both.min_by(|a, b| (a.moves.len(), a.seed, &a.agents).cmp(&(b.moves.len(), b.seed, &b.agents)));
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Results {
    pub wins: [u64; MAX_SEATS],
    pub draws: u64,
    pub cut_off: u64,
    pub length: Moments,
    /// By seat, over the games that had a score.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    scores: BTreeMap<usize, Moments>,
    pub faults: Faults,
}

impl Sum for Results {
    fn add(&mut self, other: Self) {
        self.wins.add(other.wins);
        self.draws.add(other.draws);
        self.cut_off.add(other.cut_off);
        self.length.add(other.length);
        self.scores.add(other.scores);
        self.faults.add(other.faults);
    }
}

/// How much choice some turns gave.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "[u64; 3]", into = "[u64; 3]")]
pub(super) struct Choices {
    pub turns: u64,
    /// The legal moves of them all.
    pub moves: u64,
    /// The turns that had only one.
    pub forced: u64,
}

impl From<[u64; 3]> for Choices {
    fn from([turns, moves, forced]: [u64; 3]) -> Self {
        Self { turns, moves, forced }
    }
}

impl From<Choices> for [u64; 3] {
    fn from(choices: Choices) -> Self {
        [choices.turns, choices.moves, choices.forced]
    }
}

impl Sum for Choices {
    fn add(&mut self, other: Self) {
        self.turns.add(other.turns);
        self.moves.add(other.moves);
        self.forced.add(other.forced);
    }
}

impl Choices {
    /// Of the turn that is about to be played.
    pub fn of(contest: &Contest) -> Self {
        let moves = contest.legal_moves().len() as u64;
        Self { turns: 1, moves, forced: u64::from(moves == 1) }
    }
}

pub(super) fn ending(contest: &Contest) -> Ending {
    contest.state().outcome().map_or(Ending::CutOff, |it| it.ending)
}

/// In thousandths of a point.
pub(super) fn score(contest: &Contest, seat: Seat) -> Option<i64> {
    contest.state().outcome()?.score_of(seat)
}

/// A seat's result in half points, where a game that was cut off counts as a draw.
pub(super) fn half_points(contest: &Contest, seat: Seat) -> u64 {
    match ending(contest) {
        Ending::Won(winners) => 2 * u64::from(winners.contains(seat)),
        Ending::Drawn | Ending::CutOff => 1,
    }
}

impl Results {
    pub fn of(played: &Result<Contest, Fault>) -> Self {
        let contest = match played {
            Ok(contest) => contest,
            Err(fault) => return Self { faults: fault.clone().into(), ..Self::default() },
        };
        let mut results = Self { length: Moments::of(contest.events().len() as i64), ..Self::default() };
        match ending(contest) {
            Ending::Won(winners) => winners.iter().for_each(|seat| results.wins[seat.index()] = 1),
            Ending::Drawn => results.draws = 1,
            Ending::CutOff => results.cut_off = 1,
        }
        for seat in contest.game().rules().seats() {
            results.scores.extend(score(contest, seat).map(|units| (seat.index(), Moments::of(units))));
        }
        results
    }

    /// A seat's mean score, if any game had one. A game that had none counts as 0.
    pub fn mean_points(&self, seat: usize) -> Option<Estimate> {
        Some(self.scores.get(&seat)?.padded(self.games()).mean().divided(Score::UNIT as f64))
    }

    /// The games that had no winner and no loser.
    pub fn undecided(&self) -> u64 {
        self.draws.saturating_add(self.cut_off)
    }

    /// A seat's wins and half the undecided games.
    pub fn score(&self, seat: Seat) -> Estimate {
        Estimate::rate(self.wins[seat.index()] as f64 + self.undecided() as f64 / 2.0, self.games())
    }

    pub fn games(&self) -> u64 {
        self.length.count()
    }

    /// A count as a share of the games.
    pub fn rate(&self, count: u64) -> Estimate {
        Estimate::rate(count as f64, self.games())
    }
}
