//! One thread's memory for running scripts, and what they leave in it.

use super::host::{Logged, Lookahead, Machine, Recorded};
use super::native::Heap;
use super::offers::Offers;
use super::trail::Trail;
use crate::state::{Move, Request};

/// What one thread needs to run scripts. It keeps its memory from call to call.
#[derive(Debug, Default)]
pub struct Workspace {
    pub(super) machine: Machine,
    pub(super) heap: Heap,
}

impl Workspace {
    pub(crate) fn new(lookahead: Option<Box<dyn Lookahead>>) -> Self {
        Self { machine: Machine { lookahead, ..Machine::default() }, heap: Heap::default() }
    }

    /// The steps that calls have taken since this was last asked.
    pub(crate) fn take_spent(&mut self) -> i64 {
        std::mem::take(&mut self.machine.spent)
    }

    /// The moves offered by the last routine that could offer any.
    #[inline]
    pub fn offers(&self) -> &Offers {
        &self.machine.offers
    }

    #[inline]
    pub(crate) fn trail(&self) -> &Trail {
        &self.machine.trail
    }

    #[inline]
    pub(crate) fn trail_mut(&mut self) -> &mut Trail {
        &mut self.machine.trail
    }

    /// Whether a script has called `again` since this was last asked.
    #[inline]
    pub fn take_again(&mut self) -> bool {
        std::mem::take(&mut self.machine.again)
    }

    /// What scripts have asked of the turn since this was last asked.
    pub fn take_request(&mut self) -> Request {
        Request { again: self.take_again(), successor: self.machine.successor.take() }
    }

    /// The lines that scripts have printed since this was last asked.
    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.machine.printed)
    }

    /// What interpreted scripts have written to the log since this was last asked.
    pub fn take_logged(&mut self) -> Vec<Logged> {
        std::mem::take(&mut self.machine.logged)
    }

    /// What they have given to `record` since this was last asked.
    pub fn take_recorded(&mut self) -> Vec<Recorded> {
        std::mem::take(&mut self.machine.recorded)
    }

    /// Takes the moves that are not wanted out of the offers.
    pub(crate) fn retain_offers(&mut self, is_wanted: impl FnMut(Move) -> bool) {
        self.machine.offers.retain(is_wanted);
    }
}
