//! Algebraic notation, as in `Nbxd2` and `e8=Q`, for any game whose pieces have letters.

use crate::board::{Cell, file_name};
use crate::ruleset::{Algebraic, Kind, Seat};
use crate::state::{Model, Move, Parameter, State};

/// The moves of one position.
pub(super) struct Notation<'a> {
    pub model: &'a Model,
    pub style: &'a Algebraic,
    pub seen: &'a State,
    pub legal: &'a [Move],
}

/// The two halves of a cell's name.
struct Coordinates {
    file: String,
    rank: String,
}

/// Without the signs that people put in or leave out as they please, and with a zero that stands alone as the letter.
pub(super) fn bare(text: &str) -> String {
    let unmarked = text.trim().trim_end_matches("e.p.").trim_end_matches(['+', '#', '!', '?', ' ']);
    let signs = unmarked.replace(['-', '=', ':', '×', '–', '(', ')', ' '], "");
    if signs.bytes().all(|byte| byte == b'0') { signs.replace('0', "O") } else { signs }
}

/// A move without the number that a printed game puts before it, as in `12.` and `12...`.
pub(super) fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < text.len() && rest.starts_with(['.', '…']) {
        rest.trim_start_matches(['.', '…', ' '])
    } else {
        text
    }
}

impl Notation<'_> {
    fn coordinates(&self, cell: Cell) -> Coordinates {
        let (column, row) = self.model.board().geometry().coordinates(cell);
        Coordinates { file: file_name(column), rank: (row + 1).to_string() }
    }

    fn kind_at(&self, cell: Cell) -> Option<Kind> {
        self.model.piece_at(self.seen, cell).map(|piece| piece.kind)
    }

    fn letter(&self, kind: Kind) -> String {
        self.model.rules.kind(kind).letter.to_uppercase()
    }

    /// The letter that a piece's move begins with, which may be none.
    fn lead(&self, kind: Kind) -> String {
        if self.style.unlettered.contains(&kind) { String::new() } else { self.letter(kind) }
    }

    /// The target, with the piece that the mover becomes or any other parameter.
    fn ending(&self, mv: Move, to: Cell) -> String {
        let target = self.model.board().name(to);
        match mv.parameter() {
            Some(Parameter::Kind(kind)) => format!("{target}={}", self.letter(kind)),
            Some(other) => format!("{target}({})", self.model.parameter_name(other)),
            None => target,
        }
    }

    /// As much of where it starts as tells it from the like pieces that could go there too.
    fn origin(&self, mv: Move, from: Cell, needs_file: bool) -> String {
        let same_target = self.legal.iter().filter(|other| other.to() == mv.to()).filter_map(|other| other.from());
        let alike = same_target.filter(|&other| other != from && self.kind_at(other) == self.kind_at(from));
        let rivals: Vec<Coordinates> = alike.map(|other| self.coordinates(other)).collect();
        let Coordinates { file, rank } = self.coordinates(from);
        if rivals.is_empty() && !needs_file {
            String::new()
        } else if rivals.iter().all(|rival| rival.file != file) {
            file
        } else if rivals.iter().all(|rival| rival.rank != rank) && !needs_file {
            rank
        } else {
            format!("{file}{rank}")
        }
    }

    /// `None` for a move that carries no piece from one cell to another. `after` is the position that it leads to.
    pub fn write(&self, mv: Move, after: &State) -> Option<String> {
        let (from, to) = (mv.from()?, mv.to()?);
        let lead = self.lead(self.kind_at(from)?);
        let has_lost = |seat: Seat| self.model.piece_count(after, seat) < self.model.piece_count(self.seen, seat);
        let captures = self.model.rules.seats().any(|seat| seat != self.seen.turn() && has_lost(seat));
        let origin = self.origin(mv, from, lead.is_empty() && captures);
        Some(format!("{lead}{origin}{}{}", if captures { "x" } else { "" }, self.ending(mv, to)))
    }

    /// Every way that a move may be typed, each of them [`bare`]. Another move may share some.
    pub fn spellings(&self, mv: Move) -> Vec<String> {
        let (Some(from), Some(to)) = (mv.from(), mv.to()) else { return Vec::new() };
        let Some(lead) = self.kind_at(from).map(|kind| self.lead(kind)) else { return Vec::new() };
        let (Coordinates { file, rank }, ending) = (self.coordinates(from), bare(&self.ending(mv, to)));
        let origins = [String::new(), format!("{file}{rank}"), file, rank];
        let spell = |origin: &String| ["", "x"].map(|link| format!("{lead}{origin}{link}{ending}"));
        origins.iter().flat_map(spell).collect()
    }
}
