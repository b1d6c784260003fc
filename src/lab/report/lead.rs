//! Who was ahead as a game went on, and how its meters stood.
//!
//! A position is scored by `evaluate`, or else by the wins in some random games from it. Such a
//! score may favour a seat throughout, so it is read against the other games at the same stage: a
//! seat that wins 30% of games is ahead in the 30% of them where its margin is best.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::Runner;
use crate::lab::sides::Side;
use crate::lab::stats::{Estimate, Moments};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::Hook;
use crate::search::Stop;
use crate::state::{Chance, Move, Outcome, State};

/// The meters are read at this many even steps through a game, and the lead at every other one.
pub(super) const STEPS: u64 = 20;
const PLAYOUTS: usize = 32;
const HORIZON: u64 = 400;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Trace {
    /// By their places among the sides.
    winners: Vec<usize>,
    /// After each tenth of the game but the last, each side's score less the best of the others'.
    margins: Vec<Vec<i64>>,
}

type Meters = BTreeMap<usize, BTreeMap<u64, Moments>>;

pub(super) fn trace(
    mut runner: Runner,
    mut state: State,
    moves: &[(Seat, Move)],
    outcome: Outcome,
    stop: &Stop,
) -> Result<(Trace, Meters), Diagnostic> {
    let sides = Side::all(runner.game().rules());
    let winners = (0..sides.len()).filter(|&side| outcome.winners().contains(sides[side].captain));
    let mut trace = Trace { winners: winners.collect(), margins: Vec::new() };
    let (mut meters, mut played, first) = (Meters::new(), 0, state.turn());
    for step in (0..=STEPS).take_while(|_| !stop.is_raised()) {
        // Scores swing with the turn, so they are taken with the same seat to move, where one is near.
        let even = (moves.len() as u64 * step / STEPS) as usize;
        let due =
            (played..=even).rev().take(8).find(|&it| moves.get(it).is_none_or(|it| it.0 == first)).unwrap_or(even);
        for &(_, mv) in &moves[played..due] {
            runner.apply(&mut state, mv)?;
            runner.settle(&mut state)?;
        }
        played = due;
        for (place, reading) in runner.readings(&mut state, first)?.into_iter().enumerate() {
            meters.entry(place).or_default().insert(step, Moments::of(reading.value));
        }
        if step % 2 == 0 && (1..STEPS).contains(&step) && sides.len() > 1 {
            let by_seat = scores(&mut runner, &mut state, step)?;
            let of_side =
                |side: &Side| side.seats.iter().map(|seat| by_seat[seat.index()]).fold(0, i64::saturating_add);
            let scores: Vec<i64> = sides.iter().map(of_side).collect();
            let others =
                |seat: usize| scores.iter().enumerate().filter(|it| it.0 != seat).map(|it| *it.1).max().unwrap_or(0);
            trace.margins.push(scores.iter().enumerate().map(|(seat, it)| it.saturating_sub(others(seat))).collect());
        }
    }
    Ok((trace, meters))
}

fn scores(runner: &mut Runner, state: &mut State, step: u64) -> Result<Vec<i64>, Diagnostic> {
    let seats = runner.game().rules().seats();
    if let Some(evaluate) = runner.game().program().hook(Hook::Evaluate) {
        return seats.map(|seat| runner.call(evaluate, seat, state)).collect();
    }
    let (mut wins, mut end) = (vec![0; seats.count()], State::default());
    let mut chance = Chance::new(Chance::derive(state.seed(), step));
    for _ in 0..PLAYOUTS {
        end.clone_from(state);
        end.reseed(chance.draw());
        runner.play_until(&mut end, &mut chance, state.ply() + HORIZON, |_, _| {})?;
        end.outcome().iter().flat_map(|it| it.winners().iter()).for_each(|seat| wins[seat.index()] += 1);
    }
    Ok(wins)
}

/// How the lead went, in the games that were traced.
#[derive(Clone, Debug, Serialize)]
pub struct Lead {
    pub games: u64,
    /// How often it changed hands in a game.
    pub changes: Estimate,
    /// Of the won games in which someone was ahead at half-way, the share that another won.
    pub comebacks: Option<Estimate>,
    /// After each tenth of a game, how often whoever was ahead went on to win.
    pub holds: Vec<Option<f64>>,
}

/// The seat that is ahead in each game at one moment.
fn leaders(traces: &[&Trace], moment: usize, seats: usize) -> Vec<Option<usize>> {
    let margin =
        |trace: &Trace, seat: usize| trace.margins.get(moment).and_then(|it| it.get(seat)).copied().unwrap_or(0);
    let bar = |seat: usize| {
        let mut margins: Vec<i64> = traces.iter().map(|it| margin(it, seat)).collect();
        margins.sort_unstable_by(|a, b| b.cmp(a));
        margins
            .get(traces.iter().filter(|it| it.winners.contains(&seat)).count())
            .map_or(i128::from(i64::MIN) - 1, |&it| it.into())
    };
    let bars: Vec<i128> = (0..seats).map(bar).collect();
    let leader = |trace: &&Trace| {
        let excess = (0..seats).map(|seat| (i128::from(margin(trace, seat)) - bars[seat], seat));
        excess.filter(|it| it.0 > 0).max().map(|it| it.1)
    };
    traces.iter().map(leader).collect()
}

impl Lead {
    pub(super) fn of(traces: &[&Trace], seats: usize) -> Option<Self> {
        if seats < 2 || traces.windows(2).all(|it| it[0].winners == it[1].winners) {
            return None;
        }
        let leaders: Vec<_> = (0..STEPS as usize / 2 - 1).map(|moment| leaders(traces, moment, seats)).collect();
        let mut changes = Moments::default();
        for (game, trace) in traces.iter().enumerate() {
            let winner = trace.winners.first().filter(|_| trace.winners.len() == 1).copied();
            let line: Vec<usize> = leaders.iter().filter_map(|it| it[game]).chain(winner).collect();
            crate::lab::stats::Sum::add(
                &mut changes,
                Moments::of(line.windows(2).filter(|it| it[0] != it[1]).count() as i64),
            );
        }
        let upsets = |leaders: &Vec<Option<usize>>| {
            let won = leaders.iter().zip(traces).filter(|it| !it.1.winners.is_empty());
            let upsets: Vec<bool> =
                won.filter_map(|(leader, trace)| Some(!trace.winners.contains(&(*leader)?))).collect();
            (!upsets.is_empty())
                .then(|| Estimate::rate(upsets.iter().filter(|&&it| it).count() as f64, upsets.len() as u64))
        };
        Some(Self {
            games: traces.len() as u64,
            changes: changes.mean(),
            comebacks: upsets(&leaders[leaders.len() / 2]),
            holds: leaders.iter().map(|it| upsets(it).map(|it| 1.0 - it.value)).collect(),
        })
    }
}
