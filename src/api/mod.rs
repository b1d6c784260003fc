//! The library's public interface. Moves and positions are text, and seats are numbered from 1.

mod agent;
mod error;
mod game;
mod painter;
mod playing;
mod training;

pub use agent::Agent;
pub use error::Error;
pub use game::Game;
pub use painter::{Painter, Painting};
pub use playing::{Match, Outcome};
pub use training::{Trained, Trainer};
