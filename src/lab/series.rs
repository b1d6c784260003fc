//! A series of games between agents.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::{Rounds, Sprt, add_up};
use crate::game::{Game, Match, PlayError, Runner, Start};
use crate::ruleset::MAX_SEATS;
use crate::search::{Blueprint, Stop};
use crate::state::{Chance, Ending, State};

/// The most random moves that open a game, unless more are asked for. More can already lose a game.
const MAX_OPENING: u64 = 2;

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
            rounds: self.rounds,
        }
    }

    /// An agent's wins, and half the draws, as a share of all games.
    pub fn score(&self, agent: usize) -> f64 {
        (self.wins[agent] as f64 + self.draws as f64 / 2.0) / self.games as f64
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
    /// An opening that varies the games without deciding them: a sixteenth of a random game, and
    /// none where chance or secrets already do the varying.
    pub fn usual_opening(game: &Game) -> Result<u64, PlayError> {
        const SAMPLES: u64 = 16;
        let (facts, rules) = (game.program().facts(), game.rules());
        if facts.chance || facts.random_setup || rules.has_secrets() || rules.moving_seats().count() == 1 {
            return Ok(0);
        }
        let (mut runner, mut chance, mut plies) = (Runner::new(game), Chance::new(0), 0);
        for _ in 0..SAMPLES {
            let mut state = runner.start(0)?;
            while state.ply() < 32 * MAX_OPENING && runner.play_random(&mut state, &mut chance)?.is_some() {}
            plies += state.ply();
        }
        Ok(((plies / SAMPLES + 4) / 16).min(MAX_OPENING))
    }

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
        self.open(&mut contest, Chance::new(Chance::derive(round, 0)))?;
        let mut agent_of = [None; MAX_SEATS];
        let mut players = Vec::new();
        for (place, seat) in self.game.rules().moving_seats().enumerate() {
            let agent = (place + shift) % self.agents.len();
            agent_of[seat.index()] = Some(agent);
            players
                .push((seat, self.agents[agent].build(Chance::derive(round, (1 + shift * MAX_SEATS + place) as u64))));
        }
        while let Some((seat, agent)) = players.iter_mut().find(|it| Some(it.0) == contest.turn()) {
            let place = agent_of[seat.index()].unwrap_or(0);
            match agent.choose(&contest.view(Some(*seat)), &Stop::default()) {
                Ok(choice) => contest.play(choice.best)?,
                Err(fault) if self.agents[place].is_outside() => {
                    contest.resign(*seat)?;
                    let mut tally = tally(contest.state(), agent_of);
                    tally.forfeits[place] = 1;
                    return Ok((tally, Some(fault.message.clone())));
                }
                Err(fault) => return Err(fault.into()),
            }
        }
        Ok((tally(contest.state(), agent_of), None))
    }

    fn open(&self, contest: &mut Match, mut chance: Chance) -> Result<(), PlayError> {
        for _ in 0..self.opening {
            let moves = contest.legal_moves();
            match moves.get(chance.below(moves.len() as u64) as usize) {
                Some(&mv) => contest.play(mv)?,
                None => break,
            }
        }
        Ok(())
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
    tally
}
