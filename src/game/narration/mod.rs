//! A game's log: sentences on what has happened, for each viewer as they may know it.
//!
//! The game itself is played with its calls of `log` left out. To narrate a move, it is played once more, by the
//! interpreter and with those calls. So narration costs a search nothing, and cannot change or stop a game.

mod changes;
mod chronicle;
mod differences;
mod happening;
mod pattern;
mod scribe;
mod sentence;
mod tabletop;
mod teller;

pub use chronicle::{Chronicle, Entry};
pub use happening::Reader;
pub use pattern::Pattern;
pub use sentence::Sentence;
pub use teller::Teller;
