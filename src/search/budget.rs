//! When a search must end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// About how often the clock and the stop flag are looked at.
const TICK: Duration = Duration::from_micros(250);

/// A flag by which another thread ends a search. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    pub fn raise(&self) {
        self.own.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.own.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.is_raised())
    }

    /// A flag that is raised with this one, and can also be raised alone.
    #[must_use]
    pub fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }
}

/// Counts the nodes of one search against its limits.
pub struct Budget {
    pub nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    stop: Stop,
    /// The count at which to look again, the nodes between looks, and the time of the last.
    next_look: u64,
    stride: u64,
    last_look: Instant,
    spent: bool,
}

impl Budget {
    pub fn new(time: Option<Duration>, max_nodes: Option<u64>, stop: &Stop) -> Self {
        let now = Instant::now();
        Self {
            nodes: 0,
            max_nodes: max_nodes.unwrap_or(u64::MAX),
            deadline: time.and_then(|time| now.checked_add(time)),
            stop: stop.clone(),
            next_look: 0,
            stride: 1,
            last_look: now,
            spent: false,
        }
    }

    pub fn unlimited(stop: &Stop) -> Self {
        Self::new(None, None, stop)
    }

    /// Counts a node. Returns false, from then on, once the search must end.
    #[inline]
    pub fn take(&mut self) -> bool {
        if self.nodes >= self.next_look {
            self.look();
        }
        self.nodes += u64::from(!self.spent);
        !self.spent
    }

    /// How many more nodes the limit on nodes allows.
    pub fn left(&self) -> u64 {
        self.max_nodes.saturating_sub(self.nodes)
    }

    /// Counts nodes that have been searched already.
    #[inline]
    pub fn charge(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// A node takes from nanoseconds to milliseconds, by game and tier, so the stride adapts.
    #[cold]
    fn look(&mut self) {
        let now = Instant::now();
        self.stride = if now - self.last_look < TICK { self.stride * 2 } else { self.stride.div_ceil(2) };
        self.last_look = now;
        self.spent |=
            self.nodes >= self.max_nodes || self.stop.is_raised() || self.deadline.is_some_and(|it| now >= it);
        self.stride = self.stride.min(1 << 14);
        self.next_look = if self.spent { 0 } else { (self.nodes + self.stride).min(self.max_nodes) };
    }
}
