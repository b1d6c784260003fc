//! One sentence of a log, in no language yet.

use crate::board::Cell;
use crate::ruleset::{Card, Kind, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sentence {
    /// What a script wrote, in English.
    Written(String),
    /// One of the engine's, by the name of its message.
    Stock { message: &'static str, values: Vec<(&'static str, Value)> },
}

/// What fills a gap in one of the engine's sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Seat(Seat),
    Piece(Kind),
    Cell(Cell),
    Cells(Vec<Cell>),
    Cards(Vec<Card>),
    Number(i64),
    /// The name of an action, an attribute or a move's parameter.
    Name(String),
}

impl Sentence {
    pub(super) fn stock(message: &'static str) -> Self {
        Self::Stock { message, values: Vec::new() }
    }

    pub(super) fn with(mut self, gap: &'static str, value: Value) -> Self {
        if let Self::Stock { values, .. } = &mut self {
            values.push((gap, value));
        }
        self
    }
}
