//! Positions as text: `ROWS TURN PLY [NAME=VALUE ...]`. docs/notation.md has the whole form.

mod fen;
mod read;
mod write;

use super::{Model, Piece};

/// A position's text that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad position: {0}")]
pub struct BadPosition(pub String);

impl Model {
    /// A piece's letter: upper case for the first player, lower case for the second, as declared
    /// for a neutral piece, and with the seat in brackets for the others.
    pub fn piece_symbol(&self, piece: Piece) -> String {
        let letter = self.rules.kind(piece.kind).letter;
        match piece.owner.map(|seat| seat.number()) {
            None | Some(1) => letter.to_string(),
            Some(2) => letter.to_lowercase().collect(),
            Some(seat) => format!("{letter}[{seat}]"),
        }
    }
}
