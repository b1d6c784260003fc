//! The host API: every function that the engine gives to scripts, declared once.
//!
//! An entry has a name, types, help text, a Rust body, and perhaps the name of an inline form.
//! The interpreter calls the body. The checker reads the types and the effect. The compiler emits
//! the inline form when it can, and otherwise calls the body too.

#[macro_use]
mod declare;
mod args;
mod attributes;
mod call;
mod cards;
mod cells;
mod collections;
mod decimals;
mod log;
mod numbers;
mod offers;
mod patterns;
mod pieces;
mod places;
mod records;
mod resolve;
mod sets;
mod sides;
mod stats;
mod texts;
mod tracks;
mod turns;
mod zones;

pub use args::{Arg, AttributeHandle, TrackHandle};
pub use call::{Call, Lookahead, Machine};
pub use declare::{Bounds, Comparison, Effect, Effects, FloatOperation, Function, Inline, Owners};
pub use log::{LOG, Logged};
pub use offers::{form_of, steps_on_board};
pub use records::{RECORD, Recorded};
pub use resolve::{Conversion, all, describe_call, drawing_names, mismatch, named, resolve};
pub use sides::{ELIMINATE, GIVE_TURN, SEE};
pub use stats::stat_reader;
pub use texts::shown;

/// The names under which Rhai looks for `a[i]` and `a[i] = b`.
pub const INDEX_GET: &str = "index$get$";
pub const INDEX_SET: &str = "index$set$";
/// Entries that scripts reach through syntax, not by name.
pub const READ_VARIABLE: &str = "$read";
pub const WRITE_VARIABLE: &str = "$write";
pub const THROW: &str = "$throw";
pub const TEXT_OF: &str = "$text";
pub const JOIN: &str = "$join";
/// Whether a flood reaches a goal. Only the compiler calls it.
pub const MEETS: &str = "$meets";
/// Writes to an attribute's table, which is given by its offset. Only the compiler calls it.
pub const FILL: &str = "$fill";
const CONVERT: &str = "$convert";
