//! A series of games between agents.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::journal::Key;
use super::playing::{Halt, Lineup};
use super::{Crew, Header, LabError, MAX_GAMES, Rounds, Share, Sprt};
use crate::game::{Game, PlayError, Start};
use crate::ruleset::{MAX_SEATS, Seat};
use crate::search::{Blueprint, Stop};
use crate::state::{Chance, Ending, Score, State, checksum};

/// Up to so many games, each is a batch of its own, and a test can stop after any round.
const MAX_BATCHES: u64 = 200_000;

/// The results of a series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    #[serde(skip)]
    pub rounds: Rounds,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_add(other.games),
            wins: std::array::from_fn(|it| self.wins[it].saturating_add(other.wins[it])),
            seat_wins: std::array::from_fn(|it| self.seat_wins[it].saturating_add(other.seat_wins[it])),
            draws: self.draws.saturating_add(other.draws),
            cut_off: self.cut_off.saturating_add(other.cut_off),
            plies: self.plies.saturating_add(other.plies),
            forfeits: std::array::from_fn(|it| self.forfeits[it].saturating_add(other.forfeits[it])),
            scored: self.scored.saturating_add(other.scored),
            points: std::array::from_fn(|it| self.points[it].saturating_add(other.points[it])),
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

/// All that is needed to add a series up and to show it. A run file holds this, and no agent is ever made from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Billing {
    pub agents: Vec<String>,
    /// By agent.
    pub network_ids: Vec<Option<String>>,
    pub seats: Vec<String>,
    pub games: u64,
    pub opening: u64,
    rotate: bool,
    pub sprt: Option<Sprt>,
}

impl Billing {
    /// That of the series that a run file is of.
    pub fn of_run(header: &Header) -> Result<Self, LabError> {
        let is_sound = |billing: &Self| {
            let fits = |count: usize| (1..=MAX_SEATS).contains(&count);
            fits(billing.agents.len()) && fits(billing.seats.len()) && billing.games <= MAX_GAMES
        };
        Self::deserialize(&header.plan).ok().filter(is_sound).ok_or_else(|| header.unreadable())
    }

    /// Adds up the games in a crew's journal.
    pub fn tally(&self, crew: &mut Crew) -> Result<Tally, LabError> {
        crew.share = Share::Played;
        self.add_up(crew, |_, _| None)
    }

    /// `play` gives a game's tally by its number, or none if it has ended the run.
    fn add_up(&self, crew: &mut Crew, play: impl Fn(u64, &Stop) -> Option<Tally> + Sync) -> Result<Tally, LabError> {
        let size = self.games.div_ceil(MAX_BATCHES).max(1);
        // The games of a round stay together, so that a shard is a fair series by itself.
        let size = if self.games > MAX_BATCHES { size.next_multiple_of(self.round_length()) } else { size };
        let together = if size == 1 { self.round_length() } else { 1 };
        let own = crew.own((0..self.games.div_ceil(size * together)).map(|group| (0, group)));
        let batches = own.into_iter().flat_map(|(_, group)| group * together..(group + 1) * together);
        let keys: Vec<Key> = batches.filter(|batch| batch * size < self.games).map(|batch| (0, batch)).collect();
        let job = |(_, batch): Key, stop: &Stop| {
            (batch * size..self.games.min((batch + 1) * size))
                .map_while(|index| play(index, stop))
                .collect::<Vec<Tally>>()
        };
        let (mut ledger, stop) = (Ledger::default(), crew.stop.clone());
        crew.complete(&keys, job, |(_, batch), tallies| {
            ledger.waiting.extend((batch * size..).zip(tallies));
            if self.enter(&mut ledger, false) {
                stop.raise();
            }
        })?;
        self.enter(&mut ledger, true);
        Ok(ledger.total)
    }

    /// Adds up the games that are next in order, or with `skips` all that there are. Returns whether the test is decided.
    fn enter(&self, Ledger { total, round, waiting }: &mut Ledger, skips: bool) -> bool {
        while self.sprt.is_none_or(|test| test.verdict(total.rounds).is_none()) {
            let next = waiting.first_entry().filter(|entry| skips || *entry.key() == total.games);
            let Some((index, tally)) = next.map(|entry| entry.remove_entry()) else { return false };
            (*total, *round) = (total.plus(tally), round.plus(tally));
            if (index + 1) % self.round_length() == 0 || index + 1 == self.games {
                let Tally { wins, games, .. } = std::mem::take(round);
                total.rounds.add(0.5 + (wins[0] as f64 - wins[1] as f64) / (2.0 * games.max(1) as f64));
            }
        }
        true
    }

    fn round_length(&self) -> u64 {
        if self.rotate { self.agents.len() as u64 } else { 1 }
    }
}

impl Series<'_> {
    pub fn billing(&self) -> Billing {
        Billing {
            agents: self.agents.iter().map(|agent| agent.name().to_owned()).collect(),
            network_ids: self.agents.iter().map(|agent| agent.network().map(|network| network.id())).collect(),
            seats: self.game.rules().players.iter().map(|player| player.name.text.clone()).collect(),
            games: self.games,
            opening: self.opening,
            rotate: self.rotate,
            sprt: self.sprt,
        }
    }

    /// For its run file.
    pub fn header(&self) -> Header {
        let (rules, mut plan) = (self.game.rules(), json!(self.billing()));
        plan["rules"] = json!(checksum(json!(rules.bundle).to_string().as_bytes()));
        plan["options"] = json!(rules.settings().iter().map(ToString::to_string).collect::<Vec<_>>());
        plan["start"] = json!([self.start.position, self.start.moves]);
        Header::new("match", &rules.id, self.seed, plan)
    }

    /// Plays all the games, and calls `played` after each, with the cause if it was forfeited. Without time limits,
    /// the result does not depend on the number of threads.
    pub fn run(&self, threads: usize, played: impl Fn(Option<&str>) + Sync) -> Result<Tally, LabError> {
        self.run_with(&mut Crew { threads, ..Crew::default() }, played)
    }

    /// The same for a crew's share of the games.
    pub fn run_with(&self, crew: &mut Crew, played: impl Fn(Option<&str>) + Sync) -> Result<Tally, LabError> {
        let (failure, whole_run) = (OnceLock::new(), crew.stop.clone());
        let tally = self.billing().add_up(crew, |index, stop| match self.play(index, stop) {
            Ok((tally, forfeit)) => (!stop.is_raised()).then(|| played(forfeit.as_deref())).map(|()| tally),
            Err(error) => {
                if !stop.is_raised() {
                    failure.get_or_init(|| error);
                }
                whole_run.raise();
                None
            }
        })?;
        match failure.into_inner() {
            Some(PlayError::Script(fault)) => Err(fault.into()),
            Some(refusal) => Err(LabError::Refused(refusal.to_string())),
            None => Ok(tally),
        }
    }

    fn play(&self, index: u64, stop: &Stop) -> Result<(Tally, Option<String>), PlayError> {
        let round_length = if self.rotate { self.agents.len() as u64 } else { 1 };
        let (round, shift) = (Chance::derive(self.seed, index / round_length), (index % round_length) as usize);
        let mut contest = self.start.begin(self.game, round)?;
        let (mut agent_of, mut agents) = ([None; MAX_SEATS], Vec::new());
        for (place, seat) in self.game.rules().moving_seats().enumerate() {
            agent_of[seat.index()] = Some((place + shift) % self.agents.len());
            agents.push(&self.agents[(place + shift) % self.agents.len()]);
        }
        let lineup = Lineup { agents, opening: self.opening, seed: Chance::derive(round, 1 + shift as u64) };
        let Err(halt) = lineup.play(&mut contest, stop, |_, _| {}) else {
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
