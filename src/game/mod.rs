//! Playing by the rules: legal moves, a move's life, and a match in progress.
//!
//! A [`Game`] is shared and never changes. Each thread plays it through a [`Runner`], which is all
//! that agents and the lab see. A session drives a [`Contest`].

mod algebraic;
mod certainty;
mod chains;
mod checkpoints;
mod contest;
mod display;
mod guidance;
mod judge;
mod labels;
mod loaded;
mod loading;
mod names;
mod narration;
mod planner;
mod preview;
mod random_play;
mod runner;
mod scoresheet;
mod scout;
mod start;
mod steering;
mod symmetry;
mod traits;
mod wandering;

pub use contest::{Contest, PlayError};
pub use display::{Reading, describe_outcome};
pub use guidance::{Link, Marked, TrayContents, TrayPiece};
pub use loaded::{Ban, Game};
pub use narration::{Chronicle, Entry, Pattern, Reader, Sentence, Teller};
pub use preview::Change;
pub use runner::Runner;
pub use scoresheet::{Line, Scoresheet};
pub use start::Start;
pub(crate) use symmetry::{Symmetry, random_game};
pub use traits::{ChanceUse, History, Traits};
