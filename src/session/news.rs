//! What a session has to tell its front.

use crate::ruleset::Diagnostic;
use crate::state::Outcome;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// A line of the record, which everyone at the screen may read.
    Moved {
        /// The event's, counted from 1.
        number: usize,
        line: String,
        is_tick: bool,
    },
    /// Undo has left this many events.
    WentBack(usize),
    /// Redo has come to this many events.
    WentOn(usize),
    /// The move of this name, which was taken back, is not legal now.
    CannotRedo(String),
    /// Another program has failed to give a move, for this reason, and resigns.
    Forfeited(String),
    /// A line from a script's `print`.
    Printed(String),
    /// A function that only shows the game has failed. The game goes on.
    DisplayFault(Diagnostic),
    /// The computer will play on.
    DrawDeclined,
    /// A guest of this name has left a note.
    Noted(String),
    /// Everyone wants another game.
    RematchAgreed,
    Reloaded(Reloaded),
    Ended(Outcome),
}

/// What came of a change to the files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reloaded {
    /// They say what they did when they were last good.
    Same,
    Whole,
    /// A move is not legal now. Its number is counted from 1.
    Cut {
        number: usize,
        name: String,
        reason: String,
    },
    /// The game goes on under the last good rules.
    Broken(String),
}

impl Reloaded {
    /// For a terminal.
    pub fn line(&self) -> Option<String> {
        match self {
            Self::Same => None,
            Self::Whole => Some("Reloaded the rules".to_owned()),
            Self::Cut { number, name, .. } => {
                Some(format!("Reloaded the rules; move {number}, {name}, is no longer legal"))
            }
            Self::Broken(_) => Some("The edited rules have a fault; playing on under the last good ones".to_owned()),
        }
    }
}
