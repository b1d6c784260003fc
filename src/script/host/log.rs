//! The log that players read.

use crate::ruleset::Seat;
use crate::state::{Seats, Text};

pub const LOG: &str = "log";
/// The most lines that are kept until someone collects them, and the most characters of each.
const MAX_LINES: usize = 200;
const MAX_LETTERS: usize = 500;

/// What one call of `log` has written.
#[derive(Clone, Debug)]
pub struct Logged {
    pub text: String,
    /// With none, whoever sees the move.
    pub readers: Option<Seats>,
    /// Who was `me`.
    pub author: Seat,
    /// The function that the engine had called.
    pub hook: String,
    pub ply: u64,
}

impl Logged {
    /// The interpreter calls this in place of the bodies below, so that no line takes room among the game's texts.
    pub fn add_to(self, lines: &mut Vec<Self>) {
        if lines.len() < MAX_LINES && !self.text.trim().is_empty() {
            lines.push(Self { text: self.text.trim().chars().take(MAX_LETTERS).collect(), ..self });
        }
    }
}

host_functions! {
    /// Adds a sentence to [the log](presenting.md#the-log), for whoever sees the move, or for some seats alone. An empty text adds nothing.
    Tell "log"(_, sentence: Text) -> () { let _ = sentence; }
    Tell "log"(_, seats: Seats, sentence: Text) -> () { let _ = (seats, sentence); }
}
