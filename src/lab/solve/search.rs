//! Can one seat force a goal? A search to a depth, which knows whether the depth affected its answer.

use std::time::Instant;

use super::table::{Answer, Table};
use crate::game::{Contest, Runner};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::{Hook, Routine};
use crate::state::{Chance, Ending, Move, State};

const HISTORY_BITS: u32 = 14;
/// No proof is longer than this, so a `ply_limit` that is further off does not matter.
const MAX_PROOF: u16 = 4000;

pub(super) enum Interrupted {
    Time,
    Memory,
    Script(Diagnostic),
}

impl From<Diagnostic> for Interrupted {
    fn from(fault: Diagnostic) -> Self {
        Self::Script(fault)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Win,
    NoLoss,
}

#[derive(Default)]
struct Level {
    child: State,
    moves: Vec<Move>,
    ranked: Vec<(i64, Move)>,
}

pub(super) struct Search {
    pub runner: Runner,
    pub me: Seat,
    pub nodes: u64,
    table: Table,
    evaluate: Option<Routine>,
    /// The first ply of those from which the ply is part of a position.
    dated_from: u64,
    /// How much work each move has settled, by its fingerprint.
    history: Vec<i64>,
    spare: Vec<Level>,
    /// The bytes that lists of moves may still take.
    room: usize,
    deadline: Instant,
    goal: Goal,
    /// What is guessed at the horizon, and the number of the pass that guesses so.
    hopeful: bool,
    pass: u16,
}

impl Search {
    pub fn new(contest: &Contest, deadline: Instant, bytes: usize) -> Self {
        let (program, limit) = (contest.game().program(), contest.game().rules().ply_limit);
        Self {
            runner: contest.runner(),
            me: contest.state().turn(),
            nodes: 0,
            table: Table::new(bytes - bytes / 8),
            evaluate: program.hook(Hook::Evaluate),
            dated_from: if contest.game().traits().reads_ply { 0 } else { limit.saturating_sub(MAX_PROOF.into()) },
            history: vec![0; 1 << HISTORY_BITS],
            spare: Vec::new(),
            room: bytes / 8,
            deadline,
            goal: Goal::Win,
            hopeful: false,
            pass: 0,
        }
    }

    /// With the move that the answer rests on. `state` must be settled, and not over.
    pub fn ask(&mut self, state: &State, goal: Goal, hopeful: bool, depth: u16) -> Result<(Answer, Move), Interrupted> {
        (self.goal, self.hopeful, self.pass) = (goal, hopeful, self.pass.wrapping_add(1));
        self.node(&mut state.clone(), depth)
    }

    /// Where rules ask about repetitions, the way to a position is part of it.
    fn key(&self, state: &State) -> u64 {
        let moment = if state.ply() >= self.dated_from { state.ply() + 1 } else { 0 };
        let way = self.runner.way_key(state);
        Chance::derive(self.runner.game().model().search_key(state) ^ way, 2 * moment + self.goal as u64)
    }

    /// What is known of a settled position without a search.
    fn known(&self, state: &State, depth: u16) -> Option<Answer> {
        let guess = Answer { forced: self.hopeful, proof: None };
        match state.outcome().map(|it| it.ending) {
            Some(Ending::Won(winners)) => Some(Answer { forced: winners.contains(self.me), proof: Some(0) }),
            Some(Ending::Drawn) => Some(Answer { forced: self.goal == Goal::NoLoss, proof: Some(0) }),
            Some(Ending::CutOff) => Some(guess),
            None => self.table.get(self.key(state), self.pass, depth).or((depth == 0).then_some(guess)),
        }
    }

    fn step(&mut self, state: &State, mv: Move, child: &mut State) -> Result<(), Interrupted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) && Instant::now() >= self.deadline {
            return Err(Interrupted::Time);
        }
        child.clone_from(state);
        self.runner.apply(child, mv)?;
        Ok(self.runner.settle(child)?)
    }

    fn node(&mut self, state: &mut State, depth: u16) -> Result<(Answer, Move), Interrupted> {
        let (mut level, began) = (self.spare.pop().unwrap_or_default(), self.nodes);
        self.runner.legal_moves(state, &mut level.moves)?;
        let bytes = level.moves.len() * (size_of::<Move>() + size_of::<(i64, Move)>()) + size_of_val(&state.words[..]);
        self.room = self.room.checked_sub(bytes).ok_or(Interrupted::Memory)?;
        let (mut answer, mv) = self.best(state, &mut level, depth)?;
        answer.proof = answer.proof.map(|it| it + 1).filter(|&it| it < MAX_PROOF);
        if answer.forced == (state.turn() == self.me) {
            self.history[(mv.fingerprint() >> (32 - HISTORY_BITS)) as usize] +=
                i64::from((self.nodes - began + 1).ilog2());
        }
        self.table.put(self.key(state), self.pass, depth, answer, self.nodes - began);
        self.room += bytes;
        self.spare.push(level);
        Ok((answer, mv))
    }

    fn best(
        &mut self,
        state: &State,
        Level { child, moves, ranked }: &mut Level,
        depth: u16,
    ) -> Result<(Answer, Move), Interrupted> {
        // The quickest success is best, then a success by guess, a failure by guess, and the slowest failure.
        let wanted = state.turn() == self.me;
        let worth = |it: Answer| match (it.forced == wanted, it.proof.map(i32::from)) {
            (true, proof) => 2 * i32::from(MAX_PROOF) - proof.unwrap_or(MAX_PROOF.into()),
            (false, proof) => proof.unwrap_or(MAX_PROOF.into()) - i32::from(MAX_PROOF),
        };
        let mut best: Option<(Answer, Move)> = None;
        let mut consider = |answer: Answer, mv: Move| {
            best = best.filter(|it| worth(it.0) >= worth(answer)).or(Some((answer, mv)));
            answer.forced == wanted
        };

        // 1. Look one move ahead, for an end or for a position that is known.
        let mut is_settled = false;
        ranked.clear();
        for &mv in moves.iter() {
            self.step(state, mv, child)?;
            match (self.known(child, depth - 1), self.evaluate) {
                (Some(answer), _) => is_settled |= consider(answer, mv),
                (None, Some(evaluate)) => ranked.push((self.runner.call(evaluate, state.turn(), child)?, mv)),
                (None, None) => ranked.push((self.history[(mv.fingerprint() >> (32 - HISTORY_BITS)) as usize], mv)),
            }
        }

        // 2. Search the rest, the most promising first, until one succeeds.
        ranked.sort_by_key(|it| std::cmp::Reverse(it.0));
        for &(_, mv) in ranked.iter().filter(|_| !is_settled) {
            self.step(state, mv, child)?;
            if consider(
                self.known(child, depth - 1).map_or_else(|| self.node(child, depth - 1).map(|it| it.0), Ok)?,
                mv,
            ) {
                break;
            }
        }
        best.ok_or_else(|| Diagnostic::new("there is no move to choose").into())
    }
}
