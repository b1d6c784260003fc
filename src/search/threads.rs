//! One search on several threads.

use super::Stop;
use crate::script::DEEP_STACK;

/// Runs `work` for each worker, with its place. The first runs here, and the rest stop when it has finished.
///
/// The first result is the first worker's. A worker that can get no thread is left out.
pub(super) fn together<W: Send, T: Send>(
    workers: &mut [W],
    stop: &Stop,
    work: impl Fn(&mut W, usize, &Stop) -> T + Sync,
) -> Vec<T> {
    let Some((first, helpers)) = workers.split_first_mut() else {
        return Vec::new();
    };
    let (done, work) = (&Stop::default(), &work);
    std::thread::scope(|scope| {
        let spawn = |(place, worker)| {
            std::thread::Builder::new()
                .stack_size(DEEP_STACK)
                .spawn_scoped(scope, move || work(worker, place, done))
                .ok()
        };
        let threads: Vec<_> = (1..).zip(helpers).filter_map(spawn).collect();
        let result = work(first, 0, stop);
        done.raise();
        [result].into_iter().chain(threads.into_iter().filter_map(|it| it.join().ok())).collect()
    })
}
