//! What a match's moves were called and what they took, as one viewer knows it.

use std::sync::Arc;

use super::{Contest, Runner};
use crate::board::bits;
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Deed, Event, Model, Piece, State};

/// Later events go by their names.
const MAX_LINES: usize = 2000;
const MAX_TAKEN: u64 = 64;

/// What there is to note of one event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub seat: Seat,
    pub label: Option<String>,
    /// The other players' pieces that left the board.
    pub taken: Vec<Piece>,
}

#[derive(Default)]
pub struct Scoresheet {
    viewer: Option<Seat>,
    lines: Arc<Vec<Line>>,
    /// The match as of the last line.
    cursor: Option<Contest>,
    /// The first fault of a label's.
    pub fault: Option<Diagnostic>,
}

impl Scoresheet {
    /// A line for each event. There are none in a game that has no labels and does not show its captures.
    pub fn lines(&mut self, contest: &Contest, viewer: Option<Seat>) -> Arc<Vec<Line>> {
        let game = contest.game();
        if !game.has_labels() && !game.rules().look.captured {
            return Arc::default();
        }
        let is_behind = |cursor: &Contest| contest.events().starts_with(cursor.events());
        if self.viewer != viewer || !self.cursor.as_ref().is_some_and(is_behind) {
            *self = Self { viewer, cursor: contest.as_of(0).ok(), ..Self::default() };
        }
        for &event in contest.events().iter().take(MAX_LINES).skip(self.lines.len()) {
            let Some(line) = self.note(event) else { break };
            Arc::make_mut(&mut self.lines).push(line);
        }
        Arc::clone(&self.lines)
    }

    fn note(&mut self, event: Event) -> Option<Line> {
        let cursor = self.cursor.as_mut()?;
        let (game, before) = (cursor.game().clone(), cursor.view(self.viewer));
        let label = match game.model().witness(event, self.viewer).deed {
            Deed::Move(mv) if game.has_labels() => {
                // Another player's other moves would tell what they know.
                let may_know = !game.traits().secrets || self.viewer == Some(event.seat);
                let legal = if may_know { cursor.legal_moves() } else { &[] };
                Runner::new(&game).label(&before, legal, mv).unwrap_or_else(|fault| {
                    self.fault.get_or_insert(fault);
                    None
                })
            }
            _ => None,
        };
        cursor.enact(event).ok()?;
        cursor.take_printed();
        let taken = taken(game.model(), event.seat, before.seen(), cursor.view(self.viewer).seen());
        Some(Line { seat: event.seat, label, taken })
    }
}

fn taken(model: &Model, mover: Seat, before: &State, after: &State) -> Vec<Piece> {
    let mut taken = Vec::new();
    for seat in model.rules.seats().filter(|&seat| seat != mover) {
        // A piece that has only become another is not taken.
        let lost = model.piece_count(before, seat).saturating_sub(model.piece_count(after, seat)).min(MAX_TAKEN);
        let owned = model.rules.all_kinds().map(|kind| model.piece(kind, seat)).filter(|piece| piece.owner.is_some());
        let fewer = owned.flat_map(|piece| {
            let [was, is] = [before, after].map(|state| bits::count(&model.cells_of(state, piece)));
            std::iter::repeat_n(piece, was.saturating_sub(is) as usize)
        });
        taken.extend(fewer.take(lost as usize));
    }
    taken
}
