//! Playing with a trained network: reading a position as its inputs, valuing it, and the searches made for that.

mod agent;
mod best_first;
mod encoder;
mod evaluator;
mod sets;
mod steps;
mod tree;
mod worlds;

pub(super) use agent::BestFirstAgent;
pub use best_first::{BestFirst, Effort, Verdict};
pub use encoder::{Encoder, Reading};
pub use evaluator::{Evaluator, Values, WHOLE, result_values, squash};
