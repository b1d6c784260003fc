//! What a move would do to the numbers on the pieces. Where chance or secrets decide that, it is given as odds.

use indexmap::IndexMap;

use super::runner::{Runner, Scripted};
use crate::board::Cell;
use crate::state::{Chance, Model, Move, State, View};

/// A move is tried this often, which leaves its odds uncertain by about two points. On a large board it is tried less.
const MAX_TRIES: usize = 2000;
const MIN_TRIES: usize = 100;
/// The most words of state that all the tries may copy.
const WORDS: usize = 1 << 20;

/// What a move would do to the number on one piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// Where to show it.
    pub cell: Cell,
    /// The ends of what may be added to it, where anything is.
    pub least: i64,
    pub most: i64,
    /// How likely it is to change at all, and for the piece to be removed, from 0 to 1.
    pub likelihood: f32,
    pub removal: f32,
}

impl Change {
    pub fn is_certain(self) -> bool {
        self.least == self.most && self.likelihood == 1.0 && self.removal.fract() == 0.0
    }
}

/// What one try did to the piece on a cell.
fn effect(model: &Model, before: &State, after: &State, mv: Move, cell: Cell) -> Option<Change> {
    let piece = model.piece_at(before, cell)?;
    let bar = model.rules.look.art[piece.kind.index()].watched()?;
    let has_left = Some(cell) == mv.from() && model.piece_at(after, cell).is_none();
    let arrival = mv
        .to()
        .filter(|&to| has_left && (model.piece_at(after, to) == Some(piece) || model.piece_at(before, to).is_none()));
    let now = arrival.unwrap_or(cell);
    let removed = model.piece_at(after, now) != Some(piece);
    let value = if removed { 0 } else { model.attribute(after, piece, now, bar) };
    let amount = i64::from(value) - i64::from(model.attribute(before, piece, cell, bar));
    // Where the mover takes a piece's place, its own change is shown where it came from.
    let shown = if model.piece_at(before, now).is_some() { cell } else { now };
    (amount != 0).then_some(Change {
        cell: shown,
        least: amount,
        most: amount,
        likelihood: 1.0,
        removal: f32::from(removed),
    })
}

impl Runner {
    /// What a legal move would do to the pieces of the main layer. A sealed order does nothing yet.
    pub fn preview(&mut self, view: &View, mv: Move) -> Scripted<Vec<Change>> {
        let (game, before) = (self.game().clone(), view.seen());
        let (model, mut after, mut occupied) = (game.model(), State::default(), game.model().board().no_cells());
        model.layout.sheets[0].occupied(before, &mut occupied);
        let most_tries = if model.actions[mv.action()].simultaneous {
            0
        } else {
            (WORDS / before.words.len()).clamp(MIN_TRIES, MAX_TRIES)
        };
        let (mut changes, mut tries) = (IndexMap::<Cell, Change>::new(), 0);
        while tries < most_tries {
            self.imagine(view, Chance::derive(0, tries as u64), &mut after)?;
            let seed = after.seed();
            self.apply(&mut after, mv)?;
            tries += 1;
            for change in occupied.cells().filter_map(|cell| effect(model, before, &after, mv, cell)) {
                let all = changes.entry(change.cell).or_insert(Change { likelihood: 0.0, removal: 0.0, ..change });
                (all.least, all.most) = (all.least.min(change.least), all.most.max(change.most));
                all.likelihood += change.likelihood;
                all.removal += change.removal;
            }
            if after.seed() == seed && !game.traits().secrets {
                break;
            }
        }
        let share = |count: f32| count / tries as f32;
        Ok(changes
            .into_values()
            .map(|all| Change { likelihood: share(all.likelihood), removal: share(all.removal), ..all })
            .collect())
    }
}
