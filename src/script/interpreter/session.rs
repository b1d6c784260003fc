//! What host functions reach during an interpreted call.
//!
//! Rhai's callbacks cannot borrow, so the state and the machine are moved into a thread-local for
//! the length of the call, and moved back afterwards.

use std::cell::Cell;
use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Code;
use crate::ruleset::Seat;
use crate::script::host::{Effects, Machine};
use crate::script::{limits, stack};
use crate::state::State;

/// Steps that a script gets after its budget, to reach a variable and so a line to blame.
const GRACE: u64 = 10_000;
/// One step can copy a long array, so steps alone do not bound the time.
const MAX_TIME: Duration = Duration::from_secs(10);

/// The terms of one call.
pub(super) struct Session<'a> {
    pub code: &'a Arc<Code>,
    pub hook: &'a str,
    pub effects: Effects,
    pub me: Seat,
}

pub(super) struct Running {
    pub code: Arc<Code>,
    pub hook: String,
    pub effects: Effects,
    pub state: State,
    pub machine: Machine,
}

thread_local! {
    static RUNNING: Cell<Option<Box<Running>>> = const { Cell::new(None) };
    static ME: Cell<Seat> = const { Cell::new(Seat::FIRST) };
    /// The step at which the script ran out of steps or time.
    static EXHAUSTED_AT: Cell<Option<u64>> = const { Cell::new(None) };
    /// The steps that the running call has taken.
    static STEPS: Cell<u64> = const { Cell::new(0) };
    /// When the clock was last read, and the time used until then.
    static CLOCK: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
    /// The words of the sets that the running call holds.
    pub(super) static LIVE_WORDS: Cell<usize> = const { Cell::new(0) };
}

impl Session<'_> {
    pub fn run<T: Send>(self, state: &mut State, machine: &mut Machine, work: impl FnOnce() -> T + Send) -> T {
        // A new stack may be another thread's, so the thread-locals are set from there.
        stack::for_scripts(|| self.run_here(state, machine, work))
    }

    fn run_here<T>(self, state: &mut State, machine: &mut Machine, work: impl FnOnce() -> T) -> T {
        let budget = limits::steps(self.code.model.board());
        machine.fuel = budget;
        // `has_move` makes calls within a call, so what was there is put back afterwards.
        let (me, exhausted_at, clock) = (ME.replace(self.me), EXHAUSTED_AT.take(), CLOCK.take());
        let (live_words, steps) = (LIVE_WORDS.take(), STEPS.take());
        RUNNING.set(Some(Box::new(Running {
            code: Arc::clone(self.code),
            hook: self.hook.to_owned(),
            effects: self.effects,
            state: take(state),
            machine: take(machine),
        })));
        let result = work();
        if let Some(running) = RUNNING.take() {
            (*state, *machine) = (running.state, running.machine);
        }
        ME.set(me);
        EXHAUSTED_AT.set(exhausted_at);
        CLOCK.set(clock);
        LIVE_WORDS.set(live_words);
        let spent = (budget - machine.fuel).saturating_add(STEPS.replace(steps) as i64);
        machine.spent = machine.spent.wrapping_add(spent);
        result
    }
}

pub(super) fn with<T>(work: impl FnOnce(&mut Running) -> Result<T, String>) -> Result<T, String> {
    let mut running = RUNNING.take().ok_or("no game is running")?;
    let result = work(&mut running);
    RUNNING.set(Some(running));
    result
}

pub(super) fn me() -> Seat {
    ME.get()
}

pub(super) fn is_exhausted() -> bool {
    EXHAUSTED_AT.get().is_some()
}

/// Called at each step. Returns whether the script must stop at once, with no line to blame.
#[inline]
pub(super) fn must_stop(steps: u64, budget: u64) -> bool {
    STEPS.set(steps);
    if !steps.is_multiple_of(1024) {
        return false;
    }
    let now = Instant::now();
    // A long gap is the process being suspended, and not the script's doing.
    let used = CLOCK.get().map_or(Duration::ZERO, |(last, used)| used + (now - last).min(MAX_TIME / 4));
    CLOCK.set(Some((now, used)));
    if (steps > budget || used > MAX_TIME) && !is_exhausted() {
        EXHAUSTED_AT.set(Some(steps));
    }
    EXHAUSTED_AT.get().is_some_and(|at| steps > at + GRACE)
}
