//! A series of games between agents.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::playing::{Halt, Lineup};
use super::{Rounds, Sprt, add_up};
use crate::game::{Game, PlayError, Start};
use crate::ruleset::{MAX_SEATS, Seat};
use crate::search::{Blueprint, Stop};
use crate::state::{Chance, Ending, Score, State};

/// The results of a series.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    /// By agent, in the order given.
    pub wins: [u64; MAX_SEATS],
    /// By seat, passive ones included.
    pub seat_wins: [u64; MAX_SEATS],
    pub draws: u64,
    pub cut_off: u64,
    pub plies: u64,
    /// By agent: the games that another program lost by failing.
    pub forfeits: [u64; MAX_SEATS],
    /// How many results had a score.
    pub scored: u64,
    /// By agent: what it won less what it lost, in thousandths of a point.
    points: [i128; MAX_SEATS],
    /// Of two agents, how the first did. A game that is cut off counts as a draw here.
    pub rounds: Rounds,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: std::array::from_fn(|it| self.wins[it] + other.wins[it]),
            seat_wins: std::array::from_fn(|it| self.seat_wins[it] + other.seat_wins[it]),
            draws: self.draws + other.draws,
            cut_off: self.cut_off + other.cut_off,
            plies: self.plies + other.plies,
            forfeits: std::array::from_fn(|it| self.forfeits[it] + other.forfeits[it]),
            scored: self.scored + other.scored,
            points: std::array::from_fn(|it| self.points[it] + other.points[it]),
            rounds: self.rounds,
        }
    }

    /// An agent's wins, and half the draws, as a share of all games.
    pub fn score(&self, agent: usize) -> f64 {
        (self.wins[agent] as f64 + self.draws as f64 / 2.0) / self.games as f64
    }

    /// The points that an agent gains in a game, if results have scores.
    pub fn mean_points(&self, agent: usize) -> Option<f64> {
        (self.scored > 0).then(|| self.points[agent] as f64 / Score::UNIT as f64 / self.games as f64)
    }

    pub fn mean_length(&self) -> f64 {
        self.plies as f64 / self.games as f64
    }
}

/// The terms of a series. Games come in rounds that share their chance and their opening, and in
/// a round each agent plays each seat once, so that luck cancels out.
pub struct Series<'a> {
    pub game: &'a Game,
    pub start: &'a Start,
    /// One for each seat that moves.
    pub agents: &'a [Blueprint],
    pub games: u64,
    /// How many random moves open each game.
    pub opening: u64,
    /// If false, the first agent always has the first seat, and so on.
    pub rotate: bool,
    pub seed: u64,
    /// A test that ends the series as soon as it is decided.
    pub sprt: Option<Sprt>,
}

/// Results are added up in the order of their games, whichever thread finishes first.
#[derive(Default)]
struct Ledger {
    total: Tally,
    /// The round that is being added up.
    round: Tally,
    waiting: BTreeMap<u64, Tally>,
}

impl Series<'_> {
    /// Plays all the games, and calls `played` after each, with the cause if it was forfeited. Without time limits,
    /// the result does not depend on the number of threads.
    pub fn run(&self, threads: usize, played: impl Fn(Option<&str>) + Sync) -> Result<Tally, PlayError> {
        let (ledger, is_decided) = (Mutex::new(Ledger::default()), AtomicBool::new(false));
        let play = |index: u64| {
            let (tally, forfeit) = self.play(index)?;
            played(forfeit.as_deref());
            let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
            ledger.waiting.insert(index, tally);
            is_decided.store(self.enter(&mut ledger), Ordering::Relaxed);
            Ok::<(), PlayError>(())
        };
        add_up(threads, (0..self.games).take_while(|_| !is_decided.load(Ordering::Relaxed)), play, |(), ()| ())?;
        Ok(ledger.into_inner().unwrap_or_else(PoisonError::into_inner).total)
    }

    /// Adds up the games that are next in order. Returns whether the test is decided.
    fn enter(&self, Ledger { total, round, waiting }: &mut Ledger) -> bool {
        while self.sprt.is_none_or(|test| test.verdict(total.rounds).is_none()) {
            let Some(tally) = waiting.remove(&total.games) else { return false };
            (*total, *round) = (total.plus(tally), round.plus(tally));
            if round.games == self.round_length() || total.games == self.games {
                let Tally { wins, games, .. } = std::mem::take(round);
                total.rounds.add(0.5 + (wins[0] as f64 - wins[1] as f64) / (2 * games) as f64);
            }
        }
        true
    }

    fn round_length(&self) -> u64 {
        if self.rotate { self.agents.len() as u64 } else { 1 }
    }

    fn play(&self, index: u64) -> Result<(Tally, Option<String>), PlayError> {
        let round_length = self.round_length();
        let (round, shift) = (Chance::derive(self.seed, index / round_length), (index % round_length) as usize);
        let mut contest = self.start.begin(self.game, round)?;
        let (mut agent_of, mut agents) = ([None; MAX_SEATS], Vec::new());
        for (place, seat) in self.game.rules().moving_seats().enumerate() {
            agent_of[seat.index()] = Some((place + shift) % self.agents.len());
            agents.push(&self.agents[(place + shift) % self.agents.len()]);
        }
        let lineup = Lineup { agents, opening: self.opening, seed: Chance::derive(round, 1 + shift as u64) };
        let Err(halt) = lineup.play(&mut contest, &Stop::default(), |_, _| {}) else {
            return Ok((tally(contest.state(), agent_of), None));
        };
        let seat = contest.state().turn();
        match (halt, agent_of[seat.index()]) {
            (Halt { error: PlayError::Script(fault), mv: None }, Some(agent)) if self.agents[agent].is_outside() => {
                contest.resign(seat)?;
                let mut tally = tally(contest.state(), agent_of);
                tally.forfeits[agent] = 1;
                Ok((tally, Some(fault.message.clone())))
            }
            (halt, _) => Err(halt.error),
        }
    }
}

fn tally(end: &State, agent_of: [Option<usize>; MAX_SEATS]) -> Tally {
    let mut tally = Tally { games: 1, plies: end.ply(), ..Tally::default() };
    match end.outcome().map_or(Ending::CutOff, |outcome| outcome.ending) {
        Ending::Drawn => tally.draws = 1,
        Ending::CutOff => tally.cut_off = 1,
        Ending::Won(winners) => winners.iter().for_each(|seat| {
            tally.seat_wins[seat.index()] = 1;
            agent_of[seat.index()].into_iter().for_each(|agent| tally.wins[agent] = 1);
        }),
    }
    for (seat, agent) in agent_of.into_iter().enumerate() {
        if let Some((agent, units)) = agent.zip(end.outcome().and_then(|it| it.score_of(Seat::from_index(seat)))) {
            (tally.scored, tally.points[agent]) = (1, units.into());
        }
    }
    tally
}
