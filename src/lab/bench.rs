//! Timing uniformly random games.

use std::time::{Duration, Instant};

use super::add_up;
use crate::game::{Game, PlayError, Start};
use crate::state::Chance;

#[derive(Clone, Copy, Debug, Default)]
pub struct Speed {
    pub games: u64,
    pub moves: u64,
    pub elapsed: Duration,
}

impl Speed {
    pub fn games_per_second(&self) -> f64 {
        self.games as f64 / self.elapsed.as_secs_f64()
    }

    pub fn moves_per_second(&self) -> f64 {
        self.moves as f64 / self.elapsed.as_secs_f64()
    }

    pub fn mean_length(&self) -> f64 {
        self.moves as f64 / self.games as f64
    }
}

/// Plays random games to their real end until `time` is up. Each thread plays at least one.
pub fn bench(game: &Game, start: &Start, time: Duration, seed: u64, threads: usize) -> Result<Speed, PlayError> {
    let contest = start.begin(game, seed)?;
    let root = contest.state();
    let sets_up = start.is_set_up() && game.traits().random_start;
    let began = Instant::now();
    let play = |thread: u64| {
        let (mut runner, mut chance) = (contest.runner(), Chance::new(Chance::derive(seed, thread)));
        let (mut state, mut speed, mut next_look) = (root.clone(), Speed::default(), 0);
        while speed.games == 0 || speed.elapsed < time {
            if sets_up {
                state = runner.start(chance.draw())?;
            } else {
                state.clone_from(root);
                state.reseed(chance.draw());
            }
            runner.roll_out(&mut state, &mut chance, u64::MAX, |_, _| {})?;
            (speed.games, speed.moves) = (speed.games + 1, speed.moves + state.ply() - root.ply());
            // Reading the clock costs as much as a move, so quick games are timed in batches.
            if speed.games >= next_look {
                speed.elapsed = began.elapsed();
                next_look =
                    speed.games + 1 + (speed.games as f64 * 1e-4 / speed.elapsed.as_secs_f64().max(1e-3)) as u64;
            }
        }
        Ok(speed)
    };
    let add = |a: Speed, b: Speed| Speed {
        games: a.games + b.games,
        moves: a.moves + b.moves,
        elapsed: a.elapsed.max(b.elapsed),
    };
    add_up(threads, 0..threads as u64, play, add)
}
