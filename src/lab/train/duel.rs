//! A match of one agent against another, for any number of players, that ends when its time does.

use std::time::Instant;

use crate::game::{Contest, Game};
use crate::lab::playing::Lineup;
use crate::lab::{LabError, add_up};
use crate::ruleset::Seat;
use crate::search::learned::{WHOLE, result_values};
use crate::search::{Blueprint, Stop};
use crate::state::{Chance, Outcome};

/// How a challenger did. A round is one game from each seat, with the same opening and the same chance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    pub games: u64,
    rounds: f64,
    sum: f64,
    squares: f64,
}

impl Record {
    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            rounds: self.rounds + other.rounds,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    /// The challenger's share of the wins, with a draw shared by all.
    pub fn score(self) -> Option<f64> {
        (self.games > 0).then(|| self.sum / self.rounds)
    }

    /// Whether its lead over an even share is more than luck would give one time in ten.
    pub fn is_clear_win(self, even: f64) -> bool {
        // Counting in one round won and one lost keeps a few lucky rounds from passing.
        let (rounds, mean) = (self.rounds + 2.0, (self.sum + 2.0 * even) / (self.rounds + 2.0));
        let variance = (self.squares + 2.0 * even) / rounds - mean * mean;
        mean - 1.28 * (variance / rounds).sqrt() > even
    }
}

/// The score of an agent that is as good as its rivals.
pub(super) fn even_share(game: &Game) -> f64 {
    1.0 / game.traits().movers.max(2) as f64
}

pub(super) struct Duel<'a> {
    pub game: &'a Game,
    pub challenger: &'a Blueprint,
    pub rival: &'a Blueprint,
    pub opening: u64,
    pub seed: u64,
}

impl Duel<'_> {
    /// Begins no round after `deadline`, and leaves out those that are not over by `cutoff`.
    pub fn play(
        &self,
        rounds: u64,
        threads: usize,
        [deadline, cutoff]: [Instant; 2],
        stop: &Stop,
    ) -> Result<Record, LabError> {
        let numbers = (0..rounds).take_while(|_| Instant::now() < deadline && !stop.is_raised());
        add_up(threads, numbers, |round| self.round(Chance::derive(self.seed, round), cutoff, stop), Record::plus)
    }

    fn round(&self, seed: u64, cutoff: Instant, stop: &Stop) -> Result<Record, LabError> {
        let movers = self.game.model().turns.movers();
        let games = movers.len().max(2);
        let mut score = 0.0;
        for place in 0..games {
            let agents = (0..movers.len()).map(|it| if it == place { self.challenger } else { self.rival }).collect();
            let Some(outcome) = self.game_of(agents, seed, cutoff, stop)? else { return Ok(Record::default()) };
            let points = |seat: &Seat| 0.5 + 0.5 * f64::from(result_values(outcome)[seat.index()] / WHOLE);
            let all: f64 = movers.iter().map(points).sum();
            score += match movers {
                // A lone player's rival plays the same game next.
                [only] => {
                    if place == 0 {
                        points(only)
                    } else {
                        1.0 - points(only)
                    }
                }
                _ if all == 0.0 => even_share(self.game),
                _ => points(&movers[place]) / all,
            };
        }
        let score = score / games as f64;
        Ok(Record { games: games as u64, rounds: 1.0, sum: score, squares: score * score })
    }

    fn game_of(
        &self,
        agents: Vec<&Blueprint>,
        seed: u64,
        cutoff: Instant,
        stop: &Stop,
    ) -> Result<Option<Outcome>, LabError> {
        let refused = |error: crate::game::PlayError| LabError::Refused(error.to_string());
        let (mut contest, halt) = (Contest::new(self.game, seed).map_err(refused)?, Stop::default());
        let watch = |_: &Contest, _| {
            if stop.is_raised() || Instant::now() > cutoff {
                halt.raise();
            }
        };
        Lineup { agents, opening: self.opening, seed }
            .play(&mut contest, &halt, watch)
            .map_err(|it| refused(it.error))?;
        Ok(contest.state().outcome())
    }
}
