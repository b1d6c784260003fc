//! The agents of a session, which think on a thread of their own.

use std::collections::HashMap;
use std::time::Duration;

use super::Task;
use crate::ruleset::{Diagnostic, Seat};
use crate::search::{Agent, Blueprint, Stop};
use crate::state::{Chance, Move, View};

const MAX_THREADS: usize = 8;

pub(super) type Chosen = Result<Move, Diagnostic>;

/// An agent that has come back from thinking.
struct Answer {
    agent: Box<dyn Agent>,
    chosen: Chosen,
}

/// A search in progress. Dropping it stops the search.
struct Search {
    task: Task<Answer>,
    stop: Stop,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl Search {
    fn begin(view: View, build: impl FnOnce() -> Box<dyn Agent> + Send + 'static) -> Result<Self, Diagnostic> {
        let stop = Stop::default();
        let own_stop = stop.clone();
        let task = Task::new(move || {
            let mut agent = build();
            let chosen = agent.choose(&view, &own_stop).map(|choice| choice.best);
            Answer { agent, chosen }
        });
        Ok(Self { task: task.map_err(|error| Diagnostic::new(format!("cannot start a thread: {error}")))?, stop })
    }

    fn is_done(search: &mut Option<Self>) -> bool {
        search.as_mut().is_some_and(|search| search.task.peek().is_some())
    }

    /// The answer, if it is there within this time. The search is then over.
    fn finish(search: &mut Option<Self>, patience: Duration) -> Option<Answer> {
        search.as_mut()?.task.wait(patience)?;
        search.take()?.task.take()
    }
}

pub(super) struct Thinker {
    /// The game's, from which each agent gets its own.
    seed: u64,
    /// An agent is built when it is first needed, and is away while it thinks.
    agents: HashMap<Seat, Box<dyn Agent>>,
    moving: Option<Search>,
    hinting: Option<Search>,
}

impl Thinker {
    pub fn new(seed: u64) -> Self {
        Self { seed, agents: HashMap::new(), moving: None, hinting: None }
    }

    pub fn is_thinking(&self) -> bool {
        self.moving.is_some() || self.hinting.is_some()
    }

    pub fn has_move(&mut self) -> bool {
        Search::is_done(&mut self.moving)
    }

    pub fn has_hint(&mut self) -> bool {
        Search::is_done(&mut self.hinting)
    }

    pub fn dismiss(&mut self, seat: Seat) {
        self.agents.remove(&seat);
    }

    pub fn stop_moving(&mut self) {
        self.moving = None;
    }

    pub fn stop_hinting(&mut self) {
        self.hinting = None;
    }

    /// Has the agent play the best move that it has so far.
    pub fn hurry(&self) {
        if let Some(search) = &self.moving {
            search.stop.raise();
        }
    }

    /// A seat's agent, or the means to build it.
    fn summon(&mut self, seat: Seat, blueprint: &Blueprint) -> impl FnOnce() -> Box<dyn Agent> + Send + use<> {
        let (kept, blueprint) = (self.agents.remove(&seat), blueprint.clone());
        let seed = Chance::derive(self.seed, seat.number() as u64);
        move || {
            kept.unwrap_or_else(|| {
                // One core is left to the window.
                let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
                blueprint.with_threads(threads.min(MAX_THREADS)).build(seed)
            })
        }
    }

    /// Sets a seat's agent thinking, unless it is already.
    pub fn begin(&mut self, seat: Seat, blueprint: &Blueprint, view: impl FnOnce() -> View) -> Result<(), Diagnostic> {
        if self.moving.is_none() {
            self.moving = Some(Search::begin(view(), self.summon(seat, blueprint))?);
        }
        Ok(())
    }

    pub fn take_move(&mut self, seat: Seat, patience: Duration) -> Option<Chosen> {
        let Answer { agent, chosen } = Search::finish(&mut self.moving, patience)?;
        self.agents.insert(seat, agent);
        Some(chosen)
    }

    /// Thinks on the caller's thread.
    pub fn choose_now(&mut self, seat: Seat, blueprint: &Blueprint, view: &View) -> Chosen {
        let mut agent = self.summon(seat, blueprint)();
        let choice = agent.choose(view, &Stop::default());
        self.agents.insert(seat, agent);
        Ok(choice?.best)
    }

    pub fn begin_hint(&mut self, blueprint: Blueprint, view: View) -> Result<(), Diagnostic> {
        if self.hinting.is_none() {
            self.hinting = Some(Search::begin(view, move || blueprint.build(rand::random()))?);
        }
        Ok(())
    }

    pub fn take_hint(&mut self, patience: Duration) -> Option<Chosen> {
        Search::finish(&mut self.hinting, patience).map(|answer| answer.chosen)
    }
}
