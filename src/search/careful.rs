//! Another agent, kept from missing a win in one move, and from allowing one.

use super::{Agent, Choice, Limits, Mind, Scorer, Stop, WIN};
use crate::game::Runner;
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Chance, Move, State, View};

/// With more moves than this, times the words of a state, looking at them all takes too long.
const MAX_WORK: usize = 200_000;
/// A move with chance wins only if it does so with this many different draws.
const DRAWS: u64 = 24;

pub(super) struct Careful {
    pub agent: Box<dyn Agent>,
    pub mind: Mind,
    pub scorer: Scorer,
}

fn after(runner: &mut Runner, state: &State, mv: Move, seed: u64) -> Result<State, Diagnostic> {
    let mut next = state.clone();
    next.reseed(seed);
    runner.apply(&mut next, mv)?;
    runner.settle(&mut next)?;
    Ok(next)
}

fn has_won(state: &State, seat: Seat) -> bool {
    state.outcome().is_some_and(|outcome| outcome.winners().contains(seat))
}

fn has_lost(state: &State, seat: Seat) -> bool {
    state.outcome().is_some_and(|outcome| super::scoring::result(outcome, seat) < 0)
}

/// The first of some moves that is sure to lead to a position of some sort.
fn sure_move(
    runner: &mut Runner,
    state: &State,
    moves: &[Move],
    wanted: impl Fn(&State) -> bool,
) -> Result<Option<Move>, Diagnostic> {
    'moves: for &mv in moves {
        for seed in (0..DRAWS).map(|draw| Chance::derive(state.seed(), draw)) {
            let next = after(runner, state, mv, seed)?;
            if !wanted(&next) {
                continue 'moves;
            } else if next.seed() == seed {
                break;
            }
        }
        return Ok(Some(mv));
    }
    Ok(None)
}

impl Careful {
    /// Whether a move loses at once, or to one reply. The replies that are `known` to have won are tried first,
    /// and a new one joins them.
    fn loses(&mut self, root: &State, mv: Move, known: &mut Vec<Move>, only_known: bool) -> Result<bool, Diagnostic> {
        let (runner, me, mut replies) = (&mut self.mind.runner, root.turn(), Vec::new());
        let mut next = after(runner, root, mv, root.seed())?;
        // After a draw of chance, the position is only one of many.
        if next.seed() != root.seed() || (next.turn() == me && !next.is_over()) {
            return Ok(false);
        }
        runner.legal_moves(&mut next, &mut replies)?;
        replies.sort_by_key(|reply| !known.contains(reply));
        replies.retain(|reply| !only_known || known.contains(reply));
        let win = sure_move(runner, &next, &replies, |end| has_lost(end, me) && has_won(end, next.turn()))?;
        known.extend(win.filter(|reply| !known.contains(reply)));
        Ok(win.is_some() || has_lost(&next, me))
    }

    /// The best by its score of the moves that do not lose.
    fn safest(&mut self, root: &State, moves: &[Move], threats: &mut Vec<Move>) -> Result<Option<Move>, Diagnostic> {
        let mut scored = Vec::new();
        for &mv in moves {
            let mut next = after(&mut self.mind.runner, root, mv, root.seed())?;
            scored.push((self.scorer.score(&mut self.mind.runner, &mut next, root.turn(), 1)?, mv));
        }
        scored.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        for (_, mv) in scored {
            if !self.loses(root, mv, threats, false)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}

impl Agent for Careful {
    fn limit(&mut self, limits: Limits) {
        self.agent.limit(limits);
    }

    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let (root, moves) = self.mind.root(view)?;
        if moves.len() == 1 || moves.len() * root.words.len() > MAX_WORK {
            return self.agent.choose(view, stop);
        }
        if let Some(win) = sure_move(&mut self.mind.runner, &root, &moves, |end| has_won(end, root.turn()))? {
            return Ok(Choice { score: Some(WIN - 1), outlook: Some(100), depth: 1, ..win.into() });
        }

        // A threat that is there already shows after almost any move. The search is spared all that ignore it.
        let (mut threats, mut view) = (Vec::new(), view.clone());
        if self.loses(&root, moves[0], &mut threats, false)? || self.loses(&root, moves[1], &mut threats, false)? {
            let mut careless = Vec::new();
            for &mv in &moves {
                careless.extend(self.loses(&root, mv, &mut threats, true)?.then_some(mv));
            }
            if careless.len() < moves.len() {
                careless.into_iter().for_each(|mv| view.bar(mv));
            }
        }

        let choice = self.agent.choose(&view, stop)?;
        if !self.loses(&root, choice.best, &mut threats, false)? {
            return Ok(choice);
        }
        Ok(self
            .safest(&root, &moves, &mut threats)?
            .map_or(choice, |safe| Choice { nodes: choice.nodes, ..safe.into() }))
    }
}
