//! Search for games with simultaneous moves, whose best play is a mix.
//!
//! A node is what one seat can see of a position, so no seat's choice can depend on an order that another has sealed.
//! At a sealed move the seats play by regret matching, whose average over the playouts nears an equilibrium, and the
//! agent draws its move from that average. The seats take turns to explore, so that none learns to answer the others'
//! experiments. Any other move is chosen by its mean result.

use std::collections::HashMap;

use super::budget::Budget;
use super::learned::{Evaluator, WHOLE};
use super::rewards::{Rewarder, Rewards};
use super::settings::Settings;
use super::{Agent, Choice, Limits, Mind, Scorer, Stop};
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Chance, Move, State, View};

/// How often the seat that explores tries a move at random.
const EXPLORATION: f32 = 0.4;
/// A move that has less than this share of the likeliest one's weight is left over from early playouts.
const NEGLIGIBLE: f32 = 0.03;
/// How much an open move gains from having been tried little.
const CURIOSITY: f32 = 0.7;

#[derive(Clone, Copy)]
struct Arm {
    mv: Move,
    visits: f32,
    mean: f32,
    /// How much better the seat would have done by always playing it.
    regret: f32,
    /// Its share of the mixes so far, where later ones count for more.
    weight: f32,
}

struct Node {
    arms: Vec<Arm>,
    visits: f32,
    is_sealed: bool,
}

/// One choice of a playout.
struct Step {
    node: usize,
    arm: usize,
    seat: Seat,
    /// How likely that arm was to be chosen.
    likelihood: f32,
}

impl Node {
    /// Each arm's share of the present mix.
    fn mix(&self) -> impl Iterator<Item = f32> + '_ {
        let total: f32 = self.arms.iter().map(|arm| arm.regret.max(0.0)).sum();
        self.arms
            .iter()
            .map(move |arm| if total > 0.0 { arm.regret.max(0.0) / total } else { 1.0 / self.arms.len() as f32 })
    }

    fn select(&self, explores: bool, chance: &mut Chance) -> (usize, f32) {
        if !self.is_sealed {
            let spread = CURIOSITY * (self.visits + 1.0).ln().sqrt();
            let bound = |arm: &Arm| if arm.visits == 0.0 { f32::MAX } else { arm.mean + spread / arm.visits.sqrt() };
            let best = self.arms.iter().map(bound).enumerate().max_by(|(_, one), (_, other)| one.total_cmp(other));
            return (best.map_or(0, |(place, _)| place), 1.0);
        }
        let straying = if explores { EXPLORATION } else { 0.0 };
        draw(self.mix().map(|share| (1.0 - straying) * share + straying / self.arms.len() as f32), 1.0, chance)
    }

    fn learn(&mut self, step: &Step, reward: f32, explores: bool, shares: &mut Vec<f32>) {
        if self.is_sealed && explores {
            shares.clear();
            shares.extend(self.mix());
            // The arms that were not tried count as their means, and the one that was makes up for them.
            let surprise = (reward - self.arms[step.arm].mean) / step.likelihood;
            let means = self.arms.iter().zip(&*shares).map(|(arm, share)| share * arm.mean);
            let expected = means.sum::<f32>() + shares[step.arm] * surprise;
            self.arms[step.arm].regret += surprise;
            for (arm, share) in self.arms.iter_mut().zip(&*shares) {
                arm.regret += arm.mean - expected;
                arm.weight += (self.visits + 1.0) * share;
            }
        }
        let arm = &mut self.arms[step.arm];
        arm.visits += 1.0;
        arm.mean += (reward - arm.mean) / arm.visits;
        self.visits += 1.0;
    }

    fn decide(&self, barred: &[Move], chance: &mut Chance) -> Option<Arm> {
        let open: Vec<Arm> = self.arms.iter().copied().filter(|arm| !barred.contains(&arm.mv)).collect();
        let heaviest = open.iter().map(|arm| arm.weight).fold(0.0, f32::max);
        if heaviest == 0.0 {
            return open
                .into_iter()
                .max_by(|one, other| one.visits.total_cmp(&other.visits).then(one.mean.total_cmp(&other.mean)));
        }
        let weights = open.iter().map(|arm| if arm.weight < NEGLIGIBLE * heaviest { 0.0 } else { arm.weight });
        Some(open[draw(weights.clone(), weights.sum(), chance).0])
    }
}

/// The place of one of some weights, each as likely as it is heavy, and that weight.
fn draw(weights: impl Iterator<Item = f32>, total: f32, chance: &mut Chance) -> (usize, f32) {
    const STEPS: u64 = 1 << 24;
    let (mut left, mut drawn) = (total * chance.below(STEPS) as f32 / STEPS as f32, (0, 1.0));
    for (place, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        drawn = (place, weight);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    drawn
}

pub(super) struct Mixer {
    mind: Mind,
    rewarder: Rewarder,
    /// With a network, it stands in for the rest of a playout.
    evaluator: Option<Evaluator>,
    as_built: Settings,
    /// Under the present limits.
    settings: Settings,
    nodes: Vec<Node>,
    places: HashMap<u64, usize>,
    /// About what the nodes take.
    bytes: usize,
    path: Vec<Step>,
    legal: Vec<Move>,
    seen: State,
}

impl Mixer {
    pub fn new(mind: Mind, scorer: Scorer, evaluator: Option<Evaluator>, settings: Settings) -> Self {
        Self {
            mind,
            rewarder: Rewarder::new(scorer),
            evaluator,
            as_built: settings,
            settings,
            nodes: Vec::new(),
            places: HashMap::new(),
            bytes: 0,
            path: Vec::new(),
            legal: Vec::new(),
            seen: State::default(),
        }
    }

    /// Tells apart what the seat to move can tell apart. Its moves must be in `self.legal`.
    fn key(&mut self, state: &State) -> u64 {
        let model = self.mind.runner.game().model();
        self.seen.clone_from(state);
        model.conceal(&mut self.seen, Some(state.turn()));
        let moves =
            self.legal.iter().fold(state.ply(), |sum, mv| sum.wrapping_add(Chance::derive(mv.fingerprint().into(), 0)));
        Chance::derive(model.search_key(&self.seen), moves)
    }

    fn add_node(&mut self, key: u64) -> usize {
        self.mind.chance.shuffle(&mut self.legal);
        let actions = &self.mind.runner.game().model().actions;
        let arms: Vec<Arm> =
            self.legal.iter().map(|&mv| Arm { mv, visits: 0.0, mean: 0.5, regret: 0.0, weight: 0.0 }).collect();
        self.bytes += 2 * (size_of::<Node>() + size_of::<(u64, usize)>()) + arms.len() * size_of::<Arm>();
        self.nodes.push(Node {
            is_sealed: arms.iter().any(|arm| actions[arm.mv.action()].simultaneous),
            arms,
            visits: 0.0,
        });
        self.places.insert(key, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    /// Follows the nodes as far as they go, and adds one more, or one round of orders. False if the budget ran out.
    fn descend(&mut self, state: &mut State, explorer: Seat, budget: &mut Budget) -> Result<bool, Diagnostic> {
        let mut has_grown = false;
        self.path.clear();
        loop {
            self.mind.runner.legal_moves(state, &mut self.legal)?;
            let model = self.mind.runner.game().model();
            let is_mid_round = model.rules.seats().any(|seat| model.order(state, seat).is_some());
            if state.is_over() || (has_grown && !is_mid_round) {
                return Ok(true);
            } else if !budget.take() {
                return Ok(false);
            }
            let key = self.key(state);
            let node = match self.places.get(&key) {
                Some(&node) => node,
                None if self.bytes < self.settings.memory => {
                    has_grown = true;
                    self.add_node(key)
                }
                None => return Ok(true),
            };
            let (arm, likelihood) = self.nodes[node].select(state.turn() == explorer, &mut self.mind.chance);
            self.path.push(Step { node, arm, seat: state.turn(), likelihood });
            self.mind.runner.apply(state, self.nodes[node].arms[arm].mv)?;
        }
    }

    fn play_out(
        &mut self,
        state: &mut State,
        viewer: Seat,
        number: u64,
        budget: &mut Budget,
    ) -> Result<Rewards, Diagnostic> {
        let (Mind { runner, chance, .. }, start) = (&mut self.mind, state.ply());
        if let Some(evaluator) = self.evaluator.as_mut().filter(|_| !state.is_over()) {
            let values = evaluator.values(state, runner.last_offers(), viewer);
            return Ok(values.map(|value| 0.5 + 0.5 * f32::from(value) / f32::from(WHOLE)));
        }
        while !state.is_over() && state.ply() < start + self.settings.horizon && budget.take() {
            runner.play_random(state, chance)?;
        }
        runner.settle(state)?;
        let margin = if self.evaluator.is_some() { 0.0 } else { self.settings.margin };
        self.rewarder.at_end(runner, state, state.ply() - start, margin, number)
    }
}

impl Agent for Mixer {
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let mut budget = Budget::new(self.settings.time, self.settings.nodes, stop);
        let ((mut state, moves), game) = (self.mind.root(view)?, self.mind.runner.game().clone());
        if moves.len() == 1 {
            return Ok(moves[0].into());
        }
        let (me, movers, mut shares) = (state.turn(), game.model().turns.movers(), Vec::new());
        self.rewarder.begin(&mut self.mind.runner, &mut state)?;
        self.mind.runner.legal_moves(&mut state, &mut self.legal)?;
        (self.nodes, self.places, self.bytes) = Default::default();
        let key = self.key(&state);
        let root = self.add_node(key);
        let rewinds = self.legal.iter().all(|mv| game.model().actions[mv.action()].simultaneous);
        for number in 0..self.settings.playouts.unwrap_or(u64::MAX).min(1 << 23) {
            self.mind.runner.imagine(view, self.mind.chance.draw(), &mut state)?;
            // Those who have sealed an order already chose it as the search would.
            if rewinds {
                game.model().unseal(&mut state);
            }
            let explorer = movers[number as usize % movers.len()];
            if !self.descend(&mut state, explorer, &mut budget)? {
                break;
            }
            let rewards = self.play_out(&mut state, me, number, &mut budget)?;
            for step in &self.path {
                self.nodes[step.node].learn(step, rewards[step.seat.index()], step.seat == explorer, &mut shares);
            }
        }
        let arm = self.nodes[root].decide(view.barred(), &mut self.mind.chance).ok_or_else(super::no_move)?;
        Ok(Choice { outlook: Some((100.0 * arm.mean).round() as u8), nodes: budget.nodes, ..arm.mv.into() })
    }

    fn limit(&mut self, limits: Limits) {
        self.settings = self.as_built.limited_without_depth(limits);
    }
}
