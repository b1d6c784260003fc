//! Scripts: the host API, the Rhai interpreter, and the compiler to native code.
//!
//! ```text
//! source -> parse -> syntax -> check -> ir -> native
//!              \-> interpreter
//! ```
//!
//! The interpreter defines what a script means. Native code must give the same moves in the same
//! order, the same states, the same random draws and the same errors. [`Program`] hides which of
//! the two runs a hook.

mod check;
mod definitions;
mod facts;
mod hooks;
mod host;
mod interpreter;
mod ir;
mod limits;
mod load;
mod lost;
mod names;
mod native;
mod offers;
mod parse;
mod plan;
mod probes;
mod program;
mod reference;
mod showing;
mod stack;
mod syntax;
mod trail;
mod types;
mod unused;
mod workspace;

pub use definitions::api_definitions;
pub use facts::Facts;
pub use hooks::Hook;
pub use host::{Logged, Lookahead, Recorded};
pub use interpreter::Answer;
pub use limits::{NO_VALUE, OUT_OF_STEPS, is_limit};
pub use offers::Offers;
pub use probes::{Advice, Cost, Probes, Spot};
pub use program::{Gauge, Program, Routine, Tier};
pub use reference::api_reference;
pub use stack::{DEEP_STACK, with_deep_stack};
pub use trail::Trail;
pub use workspace::Workspace;
