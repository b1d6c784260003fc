//! Learning an evaluation for any game, by self-play.
//!
//! ```text
//! survey -> symmetries -> inputs -> practice -> pruning -> practice -> exam
//! ```

mod adam;
mod duel;
mod exam;
mod families;
mod inputs;
mod learner;
mod patterns;
mod practice;
mod pruning;
mod recipe;
mod samples;
mod selfplay;
mod survey;
mod symmetries;
mod training;

pub use exam::Mark;
pub use training::{Length, Point, Progress, Stage, Trained, Training};
