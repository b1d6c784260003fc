//! What stops a script that would otherwise never stop. Both tiers use these bounds and messages.

use crate::board::Board;
use crate::ruleset::Diagnostic;

/// How deeply script functions may call each other.
pub const MAX_DEPTH: usize = 100;
/// How deeply expressions and blocks may nest.
pub const MAX_NESTING: usize = 200;
/// The most items in an array, or bytes in a string.
pub const MAX_ITEMS: usize = 50_000;
/// The most separate offers that `moves` may make. A set counts once for each 64 cells.
pub const MAX_OFFERS: usize = 1 << 20;
/// The most moves in one position, which bounds the memory that listing them takes.
pub const MAX_MOVES: u64 = 1 << 24;

/// The steps that one call of a hook may take. Large boards need more.
pub fn steps(board: &Board) -> i64 {
    20_000_000 + 200 * board.geometry().area() as i64
}

/// The words of sets and arrays that one call of a hook may hold.
pub fn memory_words(board: &Board) -> usize {
    (8 << 20) + 512 * board.words()
}

pub const OUT_OF_STEPS: &str = "the script is still running after millions of steps; does a loop never end?";
pub const TOO_DEEP: &str = "functions call each other more than 100 deep; does a recursion never end?";
pub const OUT_OF_MEMORY: &str = "the script holds too much data; an array has at most 50000 items";

pub fn bad_index(index: i64, len: i64) -> String {
    format!("the index {index} is outside an array of {len} items")
}

/// Whether a script was stopped at one of these limits. The two tiers do not meet them at the same place.
pub fn is_limit(fault: &Diagnostic) -> bool {
    [OUT_OF_STEPS, TOO_DEEP, OUT_OF_MEMORY].contains(&fault.message.as_str())
}
pub const NO_VALUE: &str = "this needs a value, but gets `()`: a search found nothing, or a map lacks the key";
/// `sort` puts each item of so short an array in its place step by step, as plain Rhai does, and not by halving. A
/// comparer that never says "equal" then gives the order that it gives there.
pub const SHORT_SORT: usize = 20;
