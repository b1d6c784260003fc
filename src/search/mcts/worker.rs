//! One thread's playouts: down the tree, on at random, and back up with the result.

use super::tree::{Edge, Proof, SLOTS, Tree, slot_of};
use crate::ruleset::{Diagnostic, MAX_SEATS, Seat};
use crate::search::budget::Budget;
use crate::search::rewards::{Rewarder, Rewards};
use crate::search::settings::Settings;
use crate::search::{Mind, Scorer, Stop};
use crate::state::{Deed, Move, State, View};

/// A move gets children after one visit, and one more for each so many moves beside it, which saves memory.
const MOVES_A_VISIT: usize = 8;
/// How many moves are played in native code between looks at the budget.
const STRIDE: u64 = 256;

pub(super) struct Worker {
    mind: Mind,
    rewarder: Rewarder,
    tree: Tree,
    /// There is no chance and no secret, so a node is one position.
    is_plain: bool,
    /// Some move has been proven a draw.
    has_draws: bool,
    /// The root of the last search, and how many events had led to it.
    last_root: Option<(State, usize)>,
    /// Each step of this playout in the tree: the edge, and who chose it.
    path: Vec<(usize, Seat)>,
    /// For each seat and slot, the count of `moves_played` when it last made such a move.
    played: Vec<u64>,
    moves_played: u64,
    /// The only moves to consider at the root, if the ruleset names any.
    shortlist: Vec<Move>,
    legal: Vec<Move>,
    open: Vec<usize>,
}

impl Worker {
    pub fn new(mind: Mind, scorer: Scorer, bytes: usize) -> Self {
        let game = mind.runner.game();
        Self {
            is_plain: game.traits().is_certain(),
            played: vec![0; game.rules().players.len() * SLOTS],
            tree: Tree::new(bytes),
            has_draws: false,
            last_root: None,
            path: Vec::new(),
            moves_played: 0,
            shortlist: Vec::new(),
            legal: Vec::new(),
            open: Vec::new(),
            mind,
            rewarder: Rewarder::new(scorer),
        }
    }

    /// Returns the moves of the root with their results, and the nodes searched.
    pub fn search(&mut self, view: &View, settings: &Settings, stop: &Stop) -> Result<(Vec<Edge>, u64), Diagnostic> {
        let mut budget = Budget::new(settings.time, settings.nodes, stop);
        let (mut root, mut moves) = self.mind.root(view)?;
        self.shortlist =
            settings.choose.map(|choose| self.mind.wanted(choose, view, &moves)).transpose()?.unwrap_or_default();
        moves.retain(|mv| self.shortlist.is_empty() || self.shortlist.contains(mv));
        if !view.barred().is_empty() {
            self.shortlist.clone_from(&moves);
        }
        if moves.len() == 1 {
            return Ok((vec![Edge::new(moves[0])], 0));
        }
        if !(self.is_plain
            && !settings.is_reproducible()
            && self.shortlist.is_empty()
            && settings.choose.is_none()
            && self.follow(view)?)
        {
            self.tree.clear();
        }
        self.last_root = self.is_plain.then(|| (view.seen().clone(), view.events().len()));
        self.rewarder.begin(&mut self.mind.runner, &mut root)?;
        let (mut state, salt) = (State::default(), self.mind.chance.below(SLOTS as u64) as u16);
        for playout in 0..settings.playouts.unwrap_or(u64::MAX).min(1 << 30) {
            let top = self.tree.edges[self.tree.root];
            if top.proof != Proof::default() && !top.children().is_empty() {
                break;
            }
            self.mind.runner.imagine(view, self.mind.chance.draw(), &mut state)?;
            let first_move = self.moves_played;
            let Some(rewards) = self.play(&mut state, settings, &mut budget, salt, playout)? else { break };
            self.back_up(rewards, first_move, settings.rave > 0);
        }
        let tried = &self.tree.edges[self.tree.edges[self.tree.root].children()];
        Ok((if tried.is_empty() { vec![Edge::new(moves[0])] } else { tried.to_vec() }, budget.nodes))
    }

    /// Moves the root down by what has been played since the last search. False if the tree has no such line.
    fn follow(&mut self, view: &View) -> Result<bool, Diagnostic> {
        let Some((mut state, since)) = self.last_root.take().and_then(|it| Some((it.0, view.events().get(it.1..)?)))
        else {
            return Ok(false);
        };
        for event in since {
            match event.deed {
                Deed::Move(mv) if self.tree.descend(mv) => self.mind.runner.apply(&mut state, mv)?,
                _ => return Ok(false),
            }
            self.mind.runner.settle(&mut state)?;
        }
        Ok(state == *view.seen())
    }

    #[inline]
    fn note(played: &mut [u64], count: &mut u64, seat: Seat, mv: Move) {
        *count += 1;
        played[seat.index() * SLOTS + slot_of(mv)] = *count;
    }

    /// Follows the tree as far as it goes, and leaves the state settled. False if the budget ran out.
    fn descend(
        &mut self,
        state: &mut State,
        settings: &Settings,
        budget: &mut Budget,
        salt: u16,
    ) -> Result<bool, Diagnostic> {
        let (runner, tree) = (&mut self.mind.runner, &mut self.tree);
        let (mut edge, mut siblings) = (tree.root, None);
        self.path.clear();
        loop {
            let Edge { visits, proof, .. } = tree.edges[edge];
            let is_leaf = tree.edges[edge].children().is_empty();
            let stays_leaf = siblings.is_some_and(|count: usize| {
                proof != Proof::default() || (is_leaf && visits as usize <= count / MOVES_A_VISIT)
            });
            if stays_leaf || (self.is_plain && !is_leaf) {
                runner.settle(state)?;
            } else {
                runner.legal_moves(state, &mut self.legal)?;
                if siblings.is_none() && !self.shortlist.is_empty() {
                    self.legal.retain(|mv| self.shortlist.contains(mv));
                }
            }
            if let Some(outcome) = state.outcome().filter(|_| self.is_plain) {
                tree.edges[edge].proof = Proof::of(outcome.ending);
                self.has_draws |= !matches!(outcome.ending, crate::state::Ending::Won(_));
            }
            if state.is_over() || stays_leaf || (self.is_plain && is_leaf && !tree.expand(edge, &self.legal)) {
                return Ok(true);
            } else if !budget.take() {
                return Ok(false);
            }
            let chosen = if self.is_plain {
                tree.select(tree.edges[edge].children(), state.turn(), Some(visits), settings, salt)
            } else {
                tree.open(edge, &mut self.legal, &mut self.open);
                tree.select(self.open.iter().copied(), state.turn(), None, settings, salt)
            };
            let Some(chosen) = chosen else { return Ok(true) };
            (edge, siblings) = (chosen, Some(tree.edges[edge].children().len()));
            self.path.push((edge, state.turn()));
            Self::note(&mut self.played, &mut self.moves_played, state.turn(), tree.edges[edge].mv);
            runner.apply(state, tree.edges[edge].mv)?;
        }
    }

    /// One playout, and each seat's reward from 0 to 1. `None` if the budget ran out.
    fn play(
        &mut self,
        state: &mut State,
        settings: &Settings,
        budget: &mut Budget,
        salt: u16,
        number: u64,
    ) -> Result<Option<Rewards>, Diagnostic> {
        let (seats, start) = (self.mind.runner.game().rules().seats(), state.ply());
        let (true, Some(&(leaf, _))) = (self.descend(state, settings, budget, salt)?, self.path.last()) else {
            return Ok(None);
        };
        let proof = self.tree.edges[leaf].proof;
        if proof != Proof::default() {
            return Ok(Some(std::array::from_fn(|seat| proof.worth(Seat::from_index(seat)).unwrap_or(0.5))));
        }
        let trust =
            if self.rewarder.scorer.is_scripted() && !state.is_over() { settings.trust as f32 / 100.0 } else { 0.0 };
        let judged =
            if trust > 0.0 { self.rewarder.judge(&mut self.mind.runner, state, number)? } else { Rewards::default() };
        let end = state.ply() + if trust < 1.0 { settings.horizon } else { 0 };
        let stride = if self.mind.runner.game().program().has_playout() { STRIDE } else { 1 };
        while !state.is_over() && state.ply() < end {
            if !budget.take() {
                return Ok(None);
            }
            let (from, until) = (state.ply(), end.min(state.ply() + stride.min(budget.left().saturating_add(1))));
            let note = |seat, mv| Self::note(&mut self.played, &mut self.moves_played, seat, mv);
            self.mind.runner.roll_out(state, &mut self.mind.chance, until, note)?;
            budget.charge((state.ply() - from).saturating_sub(1));
        }
        self.mind.runner.settle(state)?;
        let plies = state.ply() - start;
        let mut rewards = self.rewarder.at_end(&mut self.mind.runner, state, plies, settings.margin, number)?;
        for seat in seats {
            rewards[seat.index()] = trust * judged[seat.index()] + (1.0 - trust) * rewards[seat.index()];
        }
        Ok(Some(rewards))
    }

    fn back_up(&mut self, mut rewards: Rewards, first_move: u64, with_rave: bool) {
        let Self { tree, path, played, .. } = self;
        let mut is_proven = true;
        for (step, &(edge, seat)) in path.iter().enumerate().rev() {
            let (parent, reward) = (step.checked_sub(1).map_or(tree.root, |it| path[it].0), rewards[seat.index()]);
            (tree.edges[edge].visits, tree.edges[edge].reward) =
                (tree.edges[edge].visits + 1, tree.edges[edge].reward + reward);
            is_proven = is_proven && tree.edges[edge].proof != Proof::default() && tree.prove(parent, seat);
            let (children, played) = (tree.edges[parent].children(), &played[seat.index() * SLOTS..][..SLOTS]);
            for child in tree.edges[children].iter_mut().filter(|_| with_rave) {
                let was_played = f32::from(played[usize::from(child.slot) % SLOTS] > first_move + step as u64);
                (child.later_visits, child.later_reward) =
                    (child.later_visits + was_played, child.later_reward + was_played * reward);
            }
            // A seat that can draw here need not accept worse.
            if self.has_draws && reward < 0.5 && tree.has_draw(parent) {
                rewards = [0.5; MAX_SEATS];
            }
        }
        tree.edges[tree.root].visits += 1;
    }
}
