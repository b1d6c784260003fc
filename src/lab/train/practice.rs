//! Self-play on several threads. Whichever thread finds the learner free teaches it what all have played since.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::learner::{BATCH, Learner};
use super::samples::Samples;
use super::selfplay::{Habits, Player};
use crate::game::Game;
use crate::lab::add_up;
use crate::network::{Card, Network};
use crate::ruleset::Diagnostic;
use crate::state::Chance;

/// The players get new weights after this many batches.
const FRESHNESS: usize = 24;

pub(super) struct School {
    pub learner: Learner,
    pub samples: Samples,
    /// How many batches it has studied, or has let go because the players were too far ahead.
    batches: usize,
}

pub(super) struct Practice<'a> {
    game: &'a Game,
    card: Card,
    pub habits: Habits,
    school: Mutex<School>,
    /// Samples that the learner has yet to see.
    inbox: Mutex<Samples>,
    network: Mutex<Arc<Network>>,
    pub games: AtomicU64,
    moves: AtomicU64,
}

fn network_of(learner: &Learner, card: &Card) -> Arc<Network> {
    let (layout, weights) = (learner.layout.clone(), learner.weights());
    Arc::new(Network { card: card.clone(), layout, weights, place: String::new() })
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Practice<'a> {
    pub fn new(game: &'a Game, card: Card, habits: Habits, learner: Learner) -> Self {
        let (words, network) = (learner.layout.words(), network_of(&learner, &card));
        Self {
            game,
            card,
            habits,
            school: Mutex::new(School { learner, samples: Samples::new(words), batches: 0 }),
            inbox: Mutex::new(Samples::new(words)),
            network: Mutex::new(network),
            games: AtomicU64::new(0),
            moves: AtomicU64::new(0),
        }
    }

    pub fn school(&self) -> std::sync::MutexGuard<'_, School> {
        locked(&self.school)
    }

    /// Goes on with a learner that has other inputs.
    pub fn replace(&mut self, learner: Learner) {
        let (games, moves) = (std::mem::take(&mut self.games), std::mem::take(&mut self.moves));
        *self = Self { games, moves, ..Self::new(self.game, self.card.clone(), self.habits, learner) };
    }

    /// The moves of a game so far, on average.
    pub fn usual_length(&self) -> f64 {
        let [moves, games] = [&self.moves, &self.games].map(|count| count.load(Ordering::Relaxed));
        moves as f64 / games.max(1) as f64 + self.habits.opening as f64 / 2.0
    }

    pub fn network(&self) -> Arc<Network> {
        network_of(&self.school().learner, &self.card)
    }

    /// Plays and learns for as long as `rate` gives a rate to learn at.
    pub fn run(&self, threads: usize, seed: u64, rate: impl Fn() -> Option<f32> + Sync) -> Result<(), Diagnostic> {
        let work = |thread: u64| {
            let first = Arc::clone(&locked(&self.network));
            let mut player = Player::new(self.game, &first, self.habits, Chance::derive(seed, thread));
            while rate().is_some() {
                let network = Arc::clone(&locked(&self.network));
                let moves = player.play(&network, || rate().is_some())?;
                self.games.fetch_add(1, Ordering::Relaxed);
                self.moves.fetch_add(moves as u64, Ordering::Relaxed);
                locked(&self.inbox).absorb(&mut player.samples);
                if let Ok(mut school) = self.school.try_lock() {
                    self.teach(&mut school, &rate);
                }
            }
            Ok(())
        };
        add_up(threads, 0..threads as u64, work, |(), ()| ())
    }

    fn teach(&self, school: &mut School, rate: impl Fn() -> Option<f32>) {
        school.samples.absorb(&mut locked(&self.inbox));
        let due = school.samples.total * self.habits.recipe.reuse / BATCH;
        if due < school.batches + FRESHNESS {
            return;
        }
        for _ in 0..(due - school.batches).min(8 * FRESHNESS) {
            let Some(rate) = rate() else { break };
            school.learner.study(&school.samples, rate);
        }
        school.batches = due;
        *locked(&self.network) = network_of(&school.learner, &self.card);
    }
}
