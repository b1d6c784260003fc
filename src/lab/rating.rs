//! What a series between two agents says of their strengths.
//!
//! The unit is a round: the games that share an opening. Their results hang together, so taking
//! games one by one would misjudge the error.

use super::stats::Z;

/// The log-likelihood ratio at which a test stops, for a 5% chance of each wrong answer.
pub const SPRT_BOUND: f64 = 2.944_439;

/// The first agent's score in each round, from 0 to 1, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rounds {
    count: f64,
    sum: f64,
    squares: f64,
}

/// A difference in Elo, with its 95% interval. A score of all or nothing is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// A sequential test of whether the first agent is stronger by `high` Elo, or only by `low`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl Rounds {
    pub fn add(&mut self, score: f64) {
        *self = Self { count: self.count + 1.0, sum: self.sum + score, squares: self.squares + score * score };
    }

    /// The mean and the variance, as if there had been two more rounds won and two lost. Without them, a run of
    /// equal results would claim to have no error.
    fn padded(self) -> [f64; 3] {
        let count = self.count + 4.0;
        let mean = (self.sum + 2.0) / count;
        [count, mean, (self.squares + 2.0) / count - mean * mean]
    }

    pub fn elo(self) -> Option<Elo> {
        let ([count, mean, variance], score) = (self.padded(), self.sum / self.count);
        let error = Z * (variance / count).sqrt();
        (self.count > 0.0).then(|| Elo {
            value: elo_of(score),
            low: elo_of(score.min(mean - error)),
            high: elo_of(score.max(mean + error)),
        })
    }
}

impl Sprt {
    /// The log-likelihood ratio, by the normal approximation.
    pub fn ratio(self, rounds: Rounds) -> f64 {
        let ([count, mean, variance], [low, high]) =
            (rounds.padded(), [self.low, self.high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0))));
        count * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// Whether it is stronger by `high`, once that is decided.
    pub fn verdict(self, rounds: Rounds) -> Option<bool> {
        let ratio = self.ratio(rounds);
        (ratio.abs() >= SPRT_BOUND).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Chance;

    /// Two games, each won with the chance that a difference in Elo gives.
    fn round(elo: f64, chance: &mut Chance) -> f64 {
        let wins = 1e6 / (1.0 + 10_f64.powf(-elo / 400.0));
        (0..2).map(|_| f64::from((chance.below(1_000_000) as f64) < wins) / 2.0).sum()
    }

    #[test]
    fn the_interval_covers_the_truth_about_95_times_in_100() {
        let mut chance = Chance::new(1);
        for elo in [0.0, 100.0, 400.0] {
            let covers = |_: &u32| {
                let mut rounds = Rounds::default();
                (0..50).for_each(|_| rounds.add(round(elo, &mut chance)));
                rounds.elo().is_some_and(|it| (it.low..=it.high).contains(&elo))
            };
            let covered = (0..1000).filter(covers).count();
            assert!((925..=990).contains(&covered), "{elo}: {covered}");
        }
        let mut rounds = Rounds::default();
        [1.0, 0.5].into_iter().for_each(|it| rounds.add(it));
        assert_eq!(rounds.elo().unwrap().value.round(), 191.0);
    }

    #[test]
    fn the_test_errs_about_once_in_twenty_at_each_end() {
        let (test, mut chance) = (Sprt { low: 0.0, high: 40.0 }, Chance::new(2));
        for (elo, truth) in [(0.0, false), (40.0, true)] {
            let errs = |_: &u32| {
                let mut rounds = Rounds::default();
                while test.verdict(rounds).is_none() {
                    rounds.add(round(elo, &mut chance));
                }
                test.verdict(rounds) != Some(truth)
            };
            let wrong = (0..1000).filter(errs).count();
            assert!((20..=70).contains(&wrong), "{elo}: {wrong}");
        }
    }
}
