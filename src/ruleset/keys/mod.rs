//! The TOML as it is written: its keys, and reading them with their places kept.

mod board;
pub(super) mod document;
pub(super) mod json_schema;
mod look;
pub(super) mod named;
pub(super) mod schema;
pub(super) mod seating;
pub(super) mod spanned;
pub(super) mod stats;
pub(super) mod sums;
pub(super) mod tabletop;
pub(super) mod tree;
pub(super) mod typed;
pub(super) mod values;
