//! Parsing scripts, and linking the prelude, a game and its variants into one namespace.
//!
//! This is the only folder that uses Rhai's `internals`, which may change in any release.

mod convert;
mod display;
mod errors;
mod evening;
mod formats;
pub mod habits;
mod link;
mod outline;
mod standard;
mod tokens;

pub use errors::span;
pub use link::{ConstantDeclaration, Linked, PRELUDE, Script, link};
pub use standard::{engine, is_name, is_standard, register, standard_names};
