//! Measuring games: checking rules, counting move sequences, timing playouts, and matches between agents.

mod bench;
pub mod check;
mod perft;
mod rating;
mod series;

pub use bench::{Speed, bench};
pub use perft::perft;
pub use rating::{Elo, Rounds, SPRT_BOUND, Sprt};
pub use series::{Series, Tally};

use rayon::prelude::*;

use crate::ruleset::Diagnostic;
use crate::script::with_deep_stack;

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
