//! A game at a table: who sits where, who may see what, and what happens by itself.
//!
//! A front gives a [`Session`] [`Command`]s, and reads [`Snapshot`]s and [`News`]. It gets the true state only to
//! edit it. Nothing here draws, and only the methods that say so block.

mod advance;
mod autosave;
mod chart;
mod clock;
mod command;
mod draws;
mod guests;
mod keeper;
mod keeping;
mod news;
mod pace;
mod poll;
mod polling;
mod reload;
mod reloader;
mod review;
mod seating;
mod snapshot;
mod table;
mod task;
mod telling;
mod terms;
mod thinker;
mod timeline;
mod turns;

pub use chart::Sample;
pub use command::Command;
pub use guests::{Denial, GuestCommand};
pub use keeper::Keeper;
pub use news::{News, Reloaded};
pub use pace::Pace;
pub use poll::{Poll, Proposal};
pub use review::Review;
pub use seating::{Player, Seating};
pub use snapshot::{Sight, Snapshot};
pub use table::Session;
pub use task::Task;
pub use terms::Terms;
pub use turns::{Round, Turn, Turns};
