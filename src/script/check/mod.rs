//! Type inference: from syntax trees to the typed IR.
//!
//! Each function is checked once for each list of argument types that it is called with. A
//! mistake is a fault, which stops the ruleset from loading. Rhai that is valid but outside the
//! compiled subset only makes its function *foreign*, and the hooks that reach it are interpreted.

mod arrays;
mod assignments;
mod body;
mod callbacks;
mod calls;
mod cards;
mod chains;
mod checker;
mod closures;
mod control;
mod equality;
mod inference;
mod lists;
mod literals;
mod maps;
mod numbers;
mod operators;
mod optionals;
mod records;
mod sorting;
mod summary;
mod templates;
mod tuples;
mod unions;

pub use checker::Checker;
pub use summary::Summary;
