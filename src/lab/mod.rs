//! Measuring games: checking rules, timing playouts, matches between agents, and the design lab.

mod bench;
mod carried;
pub mod check;
mod compare;
mod crew;
pub mod html;
mod journal;
mod perft;
mod playing;
mod profile;
mod rating;
mod repertoire;
pub mod report;
mod results;
pub mod scaffold;
mod series;
mod sides;
mod solve;
mod stats;
mod subject;
pub mod train;
mod tricks;
pub mod tune;

use rayon::prelude::*;

pub use bench::{Speed, bench};
pub use compare::{Comparison, Contrast, Difference};
pub use crew::{Crew, Share};
pub use journal::{Header, Journal, Shard};
pub use perft::{perft, perft_turns};
pub use playing::usual_opening;
pub use profile::{Profile, profile};
pub use rating::{Elo, Rounds, SPRT_BOUND, Sprt};
pub use series::{Billing, Series, Tally};
pub use sides::SideRate;
pub use solve::{Solution, Value, solve};
pub use stats::Estimate;
pub use subject::{Failure, Subject};

use crate::ruleset::{Diagnostic, Diagnostics};
use crate::script::with_deep_stack;
use crate::search::UnknownAgent;

/// The most games in one run.
pub const MAX_GAMES: u64 = 1 << 40;

/// Why a run could not begin or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabError {
    #[error(transparent)]
    Rules(#[from] Diagnostics),
    #[error(transparent)]
    Agent(#[from] UnknownAgent),
    #[error("{0}")]
    Refused(String),
}

impl From<Diagnostic> for LabError {
    fn from(fault: Diagnostic) -> Self {
        Self::Rules(fault.into())
    }
}

/// Runs `job` for each of some numbers on up to `threads` threads, and adds up the results.
fn add_up<T, E>(
    threads: usize,
    mut numbers: impl Iterator<Item = u64> + Send,
    job: impl Fn(u64) -> Result<T, E> + Sync,
    add: impl Fn(T, T) -> T + Sync,
) -> Result<T, E>
where
    T: Default + Send,
    E: From<Diagnostic> + Send,
{
    if threads <= 1 {
        return with_deep_stack(|| numbers.try_fold(T::default(), |sum, index| Ok(add(sum, job(index)?))));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(crate::script::DEEP_STACK).build();
    let pool = pool.map_err(|error| Diagnostic::new(format!("cannot start {threads} threads: {error}")))?;
    // A bridge hands out one job at a time, so no thread is left with a run of long games.
    pool.install(|| numbers.par_bridge().map(&job).try_reduce(T::default, |a, b| Ok(add(a, b))))
}
