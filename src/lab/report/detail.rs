//! What is counted move by move in a report's own games.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::heat::Heat;
use super::lead::{self, Trace};
use crate::game::{Contest, Runner, describe_outcome};
use crate::lab::Subject;
use crate::lab::results::{Choices, half_points};
use crate::lab::stats::{Moments, Sum};
use crate::ruleset::{Kind, Seat};
use crate::search::Stop;
use crate::state::{Chance, MAX_ACTIONS, Move, Outcome, State};
use crate::store::Save;

/// The first so many games are played through again, for the lead and the meters.
const TRACED: u64 = 200;
/// The typical game is picked from the first so many.
const SAMPLED: u64 = 32;
/// Distinct games are counted exactly up to here, and beyond it estimated from the smallest hashes.
const MAX_HASHES: usize = 1 << 21;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    pub seed: u64,
    pub length: u64,
    pub moves: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Detail {
    /// Games, by their result and then by its reason.
    pub endings: BTreeMap<String, BTreeMap<String, u64>>,
    pub lengths: BTreeMap<u64, u64>,
    pub choices: Choices,
    /// By name: games, and the first mover's half points in them.
    pub first_moves: BTreeMap<String, [u64; 2]>,
    /// By action: the games that offered it, those that used it, and its moves.
    pub actions: BTreeMap<usize, [u64; 3]>,
    /// By kind: the games that had such a piece, and those in which one came, moved, went or changed hands.
    pub kinds: BTreeMap<usize, [u64; 2]>,
    pub heat: Heat,
    /// By reading, and then by how far through the game it was taken.
    #[serde(rename = "counters")]
    pub meters: BTreeMap<usize, BTreeMap<u64, Moments>>,
    /// These two are by the game's number.
    pub traces: BTreeMap<u64, Trace>,
    pub records: BTreeMap<u64, Record>,
    hashes: BTreeSet<u64>,
}

impl Sum for Detail {
    fn add(&mut self, other: Self) {
        self.endings.add(other.endings);
        self.lengths.add(other.lengths);
        self.choices.add(other.choices);
        self.first_moves.add(other.first_moves);
        self.actions.add(other.actions);
        self.kinds.add(other.kinds);
        self.heat.add(other.heat);
        self.meters.add(other.meters);
        self.traces.extend(other.traces);
        self.records.extend(other.records);
        self.hashes.extend(other.hashes);
        self.prune();
    }
}

impl Detail {
    /// The numbers of the shortest and the longest game. Of equals, the first counts.
    pub fn extremes(&self) -> [Option<u64>; 2] {
        let records = || self.records.iter();
        [records().min_by_key(|it| it.1.length), records().rev().max_by_key(|it| it.1.length)]
            .map(|it| it.map(|it| *it.0))
    }

    fn prune(&mut self) {
        let extremes = self.extremes();
        self.records.retain(|&index, _| index < SAMPLED || extremes.contains(&Some(index)));
        while self.hashes.len() > MAX_HASHES {
            self.hashes.pop_last();
        }
    }

    pub fn distinct(&self) -> u64 {
        match self.hashes.last() {
            Some(&last) if self.hashes.len() == MAX_HASHES => {
                (MAX_HASHES as f64 * u64::MAX as f64 / last as f64) as u64
            }
            _ => self.hashes.len() as u64,
        }
    }
}

/// One game as it is played. Nothing of it is counted unless it comes to an end.
pub(super) struct Watch<'a> {
    subject: &'a Subject,
    index: u64,
    /// The first position that was seen, with a runner for it if the game is traced.
    start: Option<(State, Option<Runner>)>,
    moves: Vec<(Seat, Move)>,
    choices: Choices,
    offered: u64,
    /// The kinds whose pieces have stood as they began, so far.
    still: Vec<Kind>,
}

impl<'a> Watch<'a> {
    pub fn new(subject: &'a Subject, index: u64) -> Self {
        let still = subject.game.rules().all_kinds().collect();
        Self { subject, index, start: None, moves: Vec::new(), choices: Choices::default(), offered: 0, still }
    }

    fn see_position(&mut self, contest: &Contest) {
        let (model, state) = (self.subject.game.model(), contest.state());
        let (start, _) =
            self.start.get_or_insert_with(|| (state.clone(), (self.index < TRACED).then(|| contest.runner())));
        self.still.retain(|&kind| model.stands_alike(kind, start, state));
    }

    pub fn see(&mut self, contest: &Contest, mv: Move) {
        let legal = contest.legal_moves();
        self.see_position(contest);
        self.choices.add(Choices::of(contest));
        self.offered = legal.iter().fold(self.offered, |bits, it| bits | 1 << it.action());
        self.moves.push((contest.state().turn(), mv));
    }

    pub fn finish(mut self, contest: &Contest, stop: &Stop, detail: &mut Detail) {
        self.see_position(contest);
        let (model, end, length) = (self.subject.game.model(), contest.state(), contest.events().len() as u64);
        let (Some((start, runner)), Some(outcome)) = (self.start, end.outcome()) else { return };
        let (result, reason) = describe_outcome(model, Outcome { score: None, ..outcome });
        *detail.endings.entry(result).or_default().entry(reason.to_owned()).or_default() += 1;
        *detail.lengths.entry(length).or_default() += 1;
        detail.choices.add(self.choices);
        if let Some(&(seat, mv)) = self.moves.first() {
            detail.first_moves.entry(model.move_name(mv)).or_default().add([1, half_points(contest, seat)]);
        }
        let mut uses = [0; MAX_ACTIONS];
        self.moves.iter().for_each(|it| uses[it.1.action()] += 1);
        for (action, &uses) in uses.iter().enumerate().filter(|it| self.offered >> it.0 & 1 == 1) {
            detail.actions.entry(action).or_default().add([1, uses.min(1), uses]);
        }
        for kind in model.rules.all_kinds() {
            let stirred = !self.still.contains(&kind);
            let is_there = || {
                model.rules.seats().any(|seat| model.cells_of(end, model.piece(kind, seat)).cells().next().is_some())
            };
            detail.kinds.entry(kind.index()).or_default().add([u64::from(stirred || is_there()), u64::from(stirred)]);
        }
        detail.heat.count(model, &self.moves, end);
        let ends = Chance::derive(model.search_key(&start), model.search_key(end));
        detail.hashes.insert(self.moves.iter().fold(ends, |hash, it| Chance::derive(hash, it.1.fingerprint().into())));

        // The game has a result, so a fault in what merely describes it costs only its trace.
        let traced = runner.and_then(|it| lead::trace(it, start, &self.moves, outcome, stop).ok());
        if let Some((trace, meters)) = traced {
            detail.traces.insert(self.index, trace);
            detail.meters.add(meters);
        }
        let is_extreme = detail.lengths.first_key_value() == Some((&length, &1))
            || detail.lengths.last_key_value() == Some((&length, &1));
        if self.index < SAMPLED || is_extreme {
            detail.records.insert(self.index, Record { seed: contest.seed(), length, moves: Save::moves_of(contest) });
            detail.prune();
        }
    }
}
