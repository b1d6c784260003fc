//! Loops over large sets, compiled a second time for AVX2, which is chosen at run time.

/// Below this many words, choosing costs more than it saves.
const LARGE: usize = 16;

/// Runs a loop over sets of this many words. It gains only as far as it is inlined.
#[inline(always)]
pub(super) fn vectorised<T>(words: usize, work: impl FnOnce() -> T) -> T {
    if words < LARGE { work() } else { pulp::Arch::new().dispatch(work) }
}
