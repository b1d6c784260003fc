//! Positions as text: `ROWS TURN PLY [NAME=VALUE ...]`. docs/notation.md has the whole form.

mod fen;
mod read;
mod sheets;
mod tabletop;
mod write;

use super::{Model, Piece};

/// A position's text that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad position: {0}")]
pub struct BadPosition(pub String);

impl Model {
    pub fn piece_symbol(&self, piece: Piece) -> String {
        self.rules.symbol(piece.kind, piece.owner)
    }

    /// The same among others: a letter of several characters is in braces.
    fn written_symbol(&self, piece: Piece) -> String {
        let (symbol, length) = (self.piece_symbol(piece), self.rules.kind(piece.kind).letter.chars().count());
        let (letter, seat) = symbol.split_at(symbol.find('[').unwrap_or(symbol.len()));
        if length > 1 { format!("{{{letter}}}{seat}") } else { symbol }
    }
}
