//! What a host function can reach while it runs.

use super::log::Logged;
use super::records::Recorded;
use crate::board::Board;
use crate::ruleset::Seat;
use crate::script::limits::OUT_OF_STEPS;
use crate::script::offers::Offers;
use crate::script::trail::Trail;
use crate::state::{Model, State};

/// What a call of a hook leaves behind, besides its changes to the state.
#[derive(Debug, Default)]
pub struct Machine {
    pub offers: Offers,
    /// The script asked for the same seat to move again.
    pub again: bool,
    /// The seat that the script has given the turn to.
    pub successor: Option<Seat>,
    /// The steps left to the running hook.
    pub fuel: i64,
    /// The steps that finished calls have taken. It wraps round.
    pub spent: i64,
    /// What the script has printed since this was last emptied.
    pub printed: Vec<String>,
    pub logged: Vec<Logged>,
    pub recorded: Vec<Recorded>,
    pub trail: Trail,
    pub lookahead: Option<Box<dyn Lookahead>>,
}

/// What answers `has_move`. That takes a move's whole life, which only a game knows.
pub trait Lookahead: std::fmt::Debug + Send + Sync {
    /// It takes the steps that it spends from `fuel`.
    fn has_move(&mut self, state: &State, seat: Seat, trail: &mut Trail, fuel: &mut i64) -> Result<bool, String>;
}

/// One call of a host function.
pub struct Call<'a> {
    pub model: &'a Model,
    pub state: &'a mut State,
    pub machine: &'a mut Machine,
    pub me: Seat,
    /// Where a result made of sets goes. The body must write all of it.
    pub out: &'a mut [u64],
}

impl<'a> Call<'a> {
    pub fn board(&self) -> &'a Board {
        self.model.board()
    }

    /// What it costs to go over a whole set once in each direction.
    fn sweep_cost(&self) -> i64 {
        4 + 2 * self.board().words() as i64
    }

    /// Just more sweeps than the script can pay for.
    pub fn sweep_limit(&self) -> u64 {
        (self.machine.fuel.max(0) / self.sweep_cost()) as u64 + 1
    }

    pub fn charge_sweeps(&mut self, sweeps: u64) -> Result<(), String> {
        self.charge((sweeps as i64).saturating_mul(self.sweep_cost()))
    }

    #[inline]
    pub fn charge(&mut self, steps: i64) -> Result<(), String> {
        self.machine.fuel = self.machine.fuel.saturating_sub(steps);
        if self.machine.fuel < 0 { Err(OUT_OF_STEPS.to_owned()) } else { Ok(()) }
    }
}
