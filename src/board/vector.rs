//! Loops over large sets, compiled again for AVX2 and AVX-512, which are chosen at run time.

/// Below this many words, choosing costs more than it saves.
const LARGE: usize = 24;

/// Runs a loop over sets of this many words. It gains only as far as it is inlined.
#[inline(always)]
pub(super) fn vectorised<T>(words: usize, work: impl FnOnce() -> T) -> T {
    if words < LARGE { work() } else { pulp::Arch::new().dispatch(work) }
}
