//! From the cells whose pieces have changed to sentences on what came, went and changed hands.

use indexmap::IndexMap;

use super::sentence::{Sentence, Value};
use crate::board::Cell;
use crate::ruleset::Seat;
use crate::state::Piece;

/// More cells than this are counted, and not named.
pub(super) const MAX_NAMED: usize = 6;

/// A cell whose piece is not what it was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Difference {
    pub cell: Cell,
    pub was: Option<Piece>,
    pub now: Option<Piece>,
}

pub(super) fn one_piece(message: &'static str, piece: Piece, cell: Cell) -> Sentence {
    Sentence::stock(message).with("piece", Value::Piece(piece.kind)).with("cell", Value::Cell(cell))
}

pub(super) fn journey(message: &'static str, piece: Piece, from: Cell, to: Cell) -> Sentence {
    let sentence = Sentence::stock(message).with("piece", Value::Piece(piece.kind));
    sentence.with("from", Value::Cell(from)).with("to", Value::Cell(to))
}

/// Leaves only what a piece's arrival does not explain: that it took another's place, or changed on the way.
pub(super) fn account_for(differences: &mut Vec<Difference>, piece: Piece, from: Option<Cell>, to: Cell) {
    differences.retain(|difference| Some(difference.cell) != from);
    let Some(arrival) = differences.iter_mut().find(|difference| difference.cell == to) else { return };
    let now = arrival.now.take();
    if now != Some(piece) {
        differences.push(Difference { cell: to, was: Some(piece), now });
    }
    differences.retain(|difference| difference.was != difference.now);
}

/// A piece of which just one has left a cell, and just one has come to an empty one.
pub(super) fn lone_journey(differences: &[Difference]) -> Option<(Piece, Cell, Cell)> {
    let only = |was: Option<Piece>, now: Option<Piece>| {
        let mut found = differences.iter().filter(|difference| (difference.was, difference.now) == (was, now));
        found.next().filter(|_| found.next().is_none()).map(|difference| difference.cell)
    };
    let mut left = differences.iter().take(2 * MAX_NAMED).filter_map(|difference| difference.was);
    left.find_map(|piece| Some((piece, only(Some(piece), None)?, only(None, Some(piece))?)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fate {
    Lost(Option<Seat>),
    Gained(Option<Seat>),
    TakenOver(Seat),
    Transformed,
}

impl Fate {
    fn of(difference: Difference) -> Self {
        match (difference.was, difference.now) {
            (Some(was), Some(now)) => {
                now.owner.filter(|_| was.owner != now.owner).map_or(Self::Transformed, Self::TakenOver)
            }
            (Some(was), None) => Self::Lost(was.owner),
            (None, now) => Self::Gained(now.and_then(|piece| piece.owner)),
        }
    }

    /// In fog, a piece that comes or goes may only have moved.
    fn in_fog(self) -> Self {
        match self {
            Self::Lost(_) => Self::Lost(None),
            Self::Gained(_) => Self::Gained(None),
            other => other,
        }
    }

    /// For one piece, for a few, and for many.
    fn messages(self) -> [&'static str; 3] {
        match self {
            Self::Lost(Some(_)) => ["lost", "lost-few", "lost-many"],
            Self::Lost(None) => ["gone", "gone-few", "gone-many"],
            Self::Gained(Some(_)) => ["gained", "gained-few", "gained-many"],
            Self::Gained(None) => ["came", "came-few", "came-many"],
            Self::TakenOver(_) => ["took-over", "took-over-few", "took-over-many"],
            Self::Transformed => ["became", "few-changed", "many-changed"],
        }
    }

    fn seat(self) -> Option<Seat> {
        match self {
            Self::Lost(seat) | Self::Gained(seat) => seat,
            Self::TakenOver(seat) => Some(seat),
            Self::Transformed => None,
        }
    }
}

pub(super) fn tell_differences(differences: &[Difference], is_foggy: bool) -> Vec<Sentence> {
    let mut groups: IndexMap<Fate, Vec<Difference>> = IndexMap::new();
    for &difference in differences {
        let fate = Fate::of(difference);
        groups.entry(if is_foggy { fate.in_fog() } else { fate }).or_default().push(difference);
    }
    let tell = |(fate, group): (Fate, Vec<Difference>)| {
        let ([one, few, many], count) = (fate.messages(), Value::Number(group.len() as i64));
        let sentence = match group[..] {
            [Difference { cell, was, now }] => {
                let sentence = one_piece(one, was.or(now)?, cell);
                sentence.with("other", Value::Piece(now.or(was)?.kind))
            }
            _ if group.len() > MAX_NAMED => Sentence::stock(many).with("count", count),
            _ => {
                let cells = group.iter().map(|difference| difference.cell).collect();
                Sentence::stock(few).with("count", count).with("cells", Value::Cells(cells))
            }
        };
        Some(match fate.seat() {
            Some(seat) => sentence.with("seat", Value::Seat(seat)),
            None => sentence,
        })
    };
    groups.into_iter().filter_map(tell).collect()
}
