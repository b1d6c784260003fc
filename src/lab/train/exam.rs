//! The test at the end of training: which search suits the network, and whether it beats the best agent so far.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::duel::{Duel, Record, even_share};
use crate::game::Game;
use crate::lab::LabError;
use crate::network::{Method, Network};
use crate::search::{Blueprint, Stop, methods};

/// How many games each match is paced for.
const GAMES: f64 = 100.0;
const MOVE_TIMES: [Duration; 2] = [Duration::from_micros(500), Duration::from_millis(100)];
/// The share of the time that goes to choosing a search.
const CHOOSING: f64 = 0.4;

/// How a network did against the best agent before it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Its share of the wins, with a draw shared by all.
    pub score: f64,
    /// What an agent would score that is just as good.
    pub even: f64,
    pub games: u64,
    /// What both had for a move.
    pub move_time: Duration,
    pub is_clear_win: bool,
}

pub(super) struct Exam<'a> {
    pub game: &'a Game,
    pub network: &'a Arc<Network>,
    /// The moves that a game usually has.
    pub length: f64,
    pub opening: u64,
    pub threads: usize,
    pub seed: u64,
    pub stop: &'a Stop,
}

impl Exam<'_> {
    fn move_time(&self, time: Duration) -> Duration {
        time.mul_f64(self.threads as f64 / GAMES / self.length.max(1.0)).clamp(MOVE_TIMES[0], MOVE_TIMES[1])
    }

    fn duel(&self, challenger: &Blueprint, rival: &Blueprint, time: Duration) -> Result<Record, LabError> {
        let (duel, now) =
            (Duel { game: self.game, challenger, rival, opening: self.opening, seed: self.seed }, Instant::now());
        duel.play(2 * GAMES as u64, self.threads, [now + time.mul_f64(0.95), now + time], self.stop)
    }

    fn agent(&self, method: Method, time: Duration) -> Result<Blueprint, LabError> {
        Ok(Blueprint::with_network(self.game, self.network, method, &format!("time={}", time.as_secs_f64()))?)
    }

    /// Whether its network clearly does better than another at equal time, in a match of so long.
    pub fn beats(&self, other: &Arc<Network>, time: Duration) -> Result<bool, LabError> {
        let (method, move_time) = (methods(self.game)[0], self.move_time(time));
        let rival = Exam { network: other, ..*self }.agent(method, move_time)?;
        let record = self.duel(&self.agent(method, move_time)?, &rival, time)?;
        Ok(record.is_clear_win(even_share(self.game)))
    }

    /// The mark is missing if no round could be finished.
    pub fn sit(&self, end: Instant) -> Result<(Method, Option<Mark>), LabError> {
        let left = || end.saturating_duration_since(Instant::now());
        let methods = methods(self.game);
        let (mut best, each) = (methods[0], left().mul_f64(CHOOSING / (methods.len().max(2) - 1) as f64));
        for &method in &methods[1..] {
            let time = self.move_time(each);
            let record = self.duel(&self.agent(method, time)?, &self.agent(best, time)?, each)?;
            if record.is_clear_win(even_share(self.game)) {
                best = method;
            }
        }
        let (move_time, even) = (self.move_time(left()), even_share(self.game));
        let rival = Blueprint::new(self.game, &format!("expert:time={},threads=1", move_time.as_secs_f64()))?;
        let record = self.duel(&self.agent(best, move_time)?, &rival, left())?;
        let mark =
            |score| Mark { score, even, games: record.games, move_time, is_clear_win: record.is_clear_win(even) };
        Ok((best, record.score().map(mark)))
    }
}
