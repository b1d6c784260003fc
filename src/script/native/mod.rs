//! The second tier: the typed IR, compiled to machine code by Cranelift.
//!
//! Each hook is compiled once for each seat, by a partial evaluator: `me`, the board and the
//! options are constants, so helpers are inlined, loops over constant lists are unrolled, and
//! pure host calls on constants run at load. What is left works on sets in registers, or
//! in loops that each work out a whole expression of large sets.
//!
//! All `unsafe` code is in [`machine_code`], [`runtime`] and [`buffer`], but for the call that hands over the
//! finished code. All of the generated code's memory accesses are emitted in [`memory`].

mod arithmetic;
mod arrays;
mod buffer;
mod calls;
mod context_field;
mod control;
mod emitter;
mod formula;
mod inline;
mod loops;
mod machine_code;
mod memory;
mod module;
mod packing;
mod playout;
mod profiling;
mod ranges;
mod runtime;
mod sweeps;
mod tally;
mod traps;
mod unit;
mod words;

pub use machine_code::{Entry, Heap, MachineCode};
pub use module::{Request, compile};
pub use playout::Playout;
