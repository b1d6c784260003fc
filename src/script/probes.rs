//! What a profiled game's scripts tell of themselves: where they are now, and how often they have gone round each loop.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::host::{Effect, Inline};
use super::ir::{Instance, Node, Op};
use crate::ruleset::Span;

/// How many loops have their rounds counted.
const MAX_LOOPS: usize = 512;
/// How much of a loop's body is read to advise on it.
const MAX_NODES: usize = 2000;

/// A statement as one caller runs it, or the whole of an interpreted function.
#[derive(Clone, Debug)]
pub struct Spot {
    pub function: usize,
    pub span: Span,
    pub is_interpreted: bool,
    /// The spot that this one runs within.
    pub outer: Option<usize>,
    /// For a loop that works cell by cell: its counter, and what could do the work on whole sets.
    pub(super) by_cells: Option<(usize, Advice)>,
}

/// What a loop does for each cell. The earlier ones cost more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Advice {
    Floods,
    Neighbours,
    Draws,
    Attributes,
    Pieces,
}

impl Advice {
    /// For the body of a loop, unless it offers moves or does nothing that sets could.
    pub(super) fn on(body: &Node, instances: &[Instance]) -> Option<Self> {
        let (mut pending, mut found) = (vec![body], Vec::new());
        for _ in 0..MAX_NODES {
            let Some(node) = pending.pop() else { break };
            match &node.op {
                Op::Host(function, _) if function.effect == Effect::Offer => return None,
                Op::Host(function, _) if function.effect == Effect::Draw => found.push(Self::Draws),
                Op::Host(function, _) => found.extend(function.inline.and_then(Self::instead_of)),
                Op::Call(instance, _) => pending.push(&instances[*instance].body),
                _ => {}
            }
            pending.extend(node.parts());
        }
        found.into_iter().min()
    }

    fn instead_of(inline: Inline) -> Option<Self> {
        match inline {
            Inline::Flood => Some(Self::Floods),
            Inline::Around => Some(Self::Neighbours),
            Inline::Attribute | Inline::SetAttribute => Some(Self::Attributes),
            Inline::PieceAt | Inline::Contains | Inline::Put | Inline::Remove => Some(Self::Pieces),
            _ => None,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Floods => "`flood` can start from a whole set, so one call may do for all the cells",
            Self::Neighbours => {
                "`neighbours` and `neighbour_counts` take a whole set, and answer for every cell at once"
            }
            Self::Draws => "`share` and `pick` draw for a whole set at once",
            Self::Attributes => {
                "`add_all`, `set_all`, `at_least`, `between` and `total` work on a whole set's attributes"
            }
            Self::Pieces => "`&`, `|`, `-`, `shift`, `count`, `put` and `remove` work on a whole set at once",
        }
    }
}

/// The words that native code writes.
#[derive(Debug)]
pub(super) struct Dials {
    /// One more than the index of the spot that is running, or 0 in the engine.
    pub current: AtomicU64,
    pub rounds: [AtomicU64; MAX_LOOPS],
}

/// The calls of an interpreted function.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub calls: u64,
    pub time: Duration,
}

#[derive(Debug, Default)]
struct Calls {
    count: AtomicU64,
    nanoseconds: AtomicU64,
}

#[derive(Debug)]
pub struct Probes {
    pub(super) dials: Arc<Dials>,
    /// Each function has one for when it is interpreted, at its own index.
    pub(super) spots: Vec<Spot>,
    loops: usize,
    /// By function.
    calls: Vec<Calls>,
}

impl Probes {
    pub(super) fn new(functions: impl Iterator<Item = Span>) -> Self {
        let whole = |(function, span)| Spot { function, span, is_interpreted: true, outer: None, by_cells: None };
        let spots: Vec<Spot> = functions.enumerate().map(whole).collect();
        let dials = Dials { current: AtomicU64::new(0), rounds: [const { AtomicU64::new(0) }; MAX_LOOPS] };
        Self { dials: Arc::new(dials), calls: spots.iter().map(|_| Calls::default()).collect(), spots, loops: 0 }
    }

    /// Gives a loop's spot a counter, while there are any left.
    pub(super) fn count_rounds(&mut self, spot: usize, advice: Advice) -> Option<&AtomicU64> {
        let counter = self.dials.rounds.get(self.loops)?;
        self.spots[spot].by_cells = Some((self.loops, advice));
        self.loops += 1;
        Some(counter)
    }

    /// Runs a function in the interpreter.
    pub(super) fn time<T>(&self, function: usize, call: impl FnOnce() -> T) -> T {
        let (outer, began) = (self.dials.current.swap(function as u64 + 1, Relaxed), Instant::now());
        let result = call();
        self.calls[function].count.fetch_add(1, Relaxed);
        self.calls[function].nanoseconds.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        self.dials.current.store(outer, Relaxed);
        result
    }

    pub(super) fn cost(&self, function: usize) -> Cost {
        let Calls { count, nanoseconds } = &self.calls[function];
        Cost { calls: count.load(Relaxed), time: Duration::from_nanos(nanoseconds.load(Relaxed)) }
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The spot that is running on some other thread, unless the engine itself is.
    pub fn current(&self) -> Option<usize> {
        (self.dials.current.load(Relaxed) as usize).checked_sub(1)
    }

    /// How often a loop over cells has gone round.
    pub fn rounds(&self, spot: &Spot) -> Option<(u64, Advice)> {
        spot.by_cells.map(|(counter, advice)| (self.dials.rounds[counter].load(Relaxed), advice))
    }
}
