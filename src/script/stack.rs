//! Room on the stack for scripts.
//!
//! Native code says how many bytes it needs. Rhai recurses over a script and over its data, so it gets a large
//! stack of which only the pages that it touches take memory.

/// A stack so large that scripts need no other.
pub const DEEP_STACK: usize = 256 << 20;
/// What the deepest script that the limits allow takes in Rhai, with a wide margin.
const FOR_RHAI: usize = 128 << 20;

/// Runs `work` on a stack that has room for Rhai.
///
/// A thread that runs many interpreted calls saves time by wrapping them all in [`with_deep_stack`].
pub(super) fn for_scripts<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    with_room(FOR_RHAI, work)
}

/// Runs `work` on a stack where no script needs a new one.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    with_room(FOR_RHAI + FOR_RHAI / 2, work)
}

/// Runs `work` with this many bytes of stack: here if they are left, and otherwise on a new stack.
pub(super) fn with_room<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> T {
    let size = bytes + bytes / 3;
    if stacker::remaining_stack().is_some_and(|left| left >= bytes) {
        work()
    } else if cfg!(windows) {
        on_thread(size, work)
    } else {
        stacker::grow(size, work)
    }
}

/// On Windows, `stacker` commits the whole of a new stack at once. A thread's is only reserved, and grows as needed.
fn on_thread<T: Send>(size: usize, work: impl FnOnce() -> T + Send) -> T {
    let mut work = Some(work);
    let finished = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(size).spawn_scoped(scope, || work.take().map(|it| it()));
        thread.ok()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    // The system had no thread to give.
    let in_place = || work.map(|work| stacker::grow(size, work));
    finished.or_else(in_place).expect("the work has either run or been kept")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_kind_of_new_stack_has_the_room_asked_for_and_little_more() {
        const WANTED: usize = 24 << 20;
        for left in
            [on_thread(WANTED + WANTED / 3, stacker::remaining_stack), with_room(WANTED, stacker::remaining_stack)]
        {
            assert!((WANTED..2 * WANTED).contains(&left.unwrap()), "{left:?}");
        }
    }
}
