//! Measuring games: checking rules, counting move sequences, timing playouts, and matches between agents.

mod bench;
pub mod check;
mod perft;
mod series;

pub use bench::{Speed, bench};
pub use perft::perft;
pub use series::{Series, Tally};

use rayon::prelude::*;

use crate::ruleset::Diagnostic;
use crate::script::with_deep_stack;

/// Runs `job` for each number below `count` on up to `threads` threads, and adds up the results.
fn add_up<T, E>(
    threads: usize,
    count: u64,
    job: impl Fn(u64) -> Result<T, E> + Sync,
    add: impl Fn(T, T) -> T + Sync,
) -> Result<T, E>
where
    T: Default + Send,
    E: From<Diagnostic> + Send,
{
    if threads <= 1 {
        return with_deep_stack(|| (0..count).try_fold(T::default(), |sum, index| Ok(add(sum, job(index)?))));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(crate::script::DEEP_STACK).build();
    let pool = pool.map_err(|error| Diagnostic::new(format!("cannot start {threads} threads: {error}")))?;
    // A bridge hands out one job at a time, so no thread is left with a run of long games.
    pool.install(|| (0..count).par_bridge().map(&job).try_reduce(T::default, |a, b| Ok(add(a, b))))
}
