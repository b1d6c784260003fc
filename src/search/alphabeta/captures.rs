//! Captures, in a game that the search knows nothing of: moves from one cell onto another player's piece.

use super::judge::Judge;
use crate::board::{Cell, bits};
use crate::game::{Game, Runner};
use crate::state::{Chance, Model, Move, State, Stored};

/// No piece counts for more, which keeps a move's rank within its bits.
const MAX_WORTH: i32 = 1 << 14;

/// For each kind of piece on the main layer, where its set is and what one is worth.
pub(super) struct Worths {
    kinds: Vec<(usize, i32)>,
    /// The length of a set.
    words: usize,
}

impl Worths {
    /// Takes one piece of each kind off the board, and sees what that does to its owner's score.
    pub fn measure(runner: &mut Runner, judge: &mut Judge, root: &State) -> Self {
        let game = runner.game().clone();
        let sheet = &game.model().layout.sheets[0];
        let mut worth = |cell: Cell| {
            let (owner, mut state) = (sheet.piece_at(root, cell)?.owner?, root.clone());
            let before = judge.estimate(runner, &mut state, owner).ok()?;
            sheet.remove(&mut state, cell);
            Some(before.saturating_sub(judge.estimate(runner, &mut state, owner).ok()?).clamp(1, MAX_WORTH))
        };
        let kinds = sheet.kinds.iter().map(|&Stored { offset: set, .. }| {
            (set, bits::cells(sheet.set(root, set)).next().and_then(&mut worth).unwrap_or(MAX_WORTH))
        });
        Self { kinds: kinds.collect(), words: game.model().board().words() }
    }

    /// Of all the pieces, whoever owns them.
    #[inline]
    pub fn total(&self, state: &State) -> i64 {
        let count = |set: usize| bits::count(&state.words[set..][..self.words]) as i64;
        self.kinds.iter().map(|&(set, worth)| count(set) * i64::from(worth)).sum()
    }

    #[inline]
    fn at(&self, state: &State, cell: Option<Cell>) -> i32 {
        cell.and_then(|cell| self.kinds.iter().find(|it| bits::contains(&state.words[it.0..], cell)))
            .map_or(0, |it| it.1)
    }

    /// What the victim of a capture is worth.
    #[inline]
    pub fn gain(&self, state: &State, capture: Move) -> i32 {
        self.at(state, capture.to())
    }

    /// Above zero, and higher for a dearer victim and then for a cheaper attacker.
    #[inline]
    pub fn promise(&self, state: &State, capture: Move) -> u32 {
        (16 * self.at(state, capture.to()) + MAX_WORTH + 1 - self.at(state, capture.from())) as u32
    }
}

/// The cells of the pieces that the seat to move could capture.
#[inline]
pub(super) fn prey<'a>(model: &Model, state: &'a State) -> &'a [u64] {
    let sheet = &model.layout.sheets[0];
    sheet.owner_set(Some(model.turns.next(state.turn()))).map_or(&[], |set| sheet.set(state, set))
}

#[inline]
pub(super) fn is_capture(prey: &[u64], mv: Move) -> bool {
    mv.from().and(mv.to()).is_some_and(|to| bits::contains(prey, to))
}

/// Whether a few random games have any.
pub(in crate::search) fn can_capture(game: &Game) -> bool {
    const GAMES: u64 = 8;
    const MOVES: usize = 200;
    let (mut runner, mut chance) = (Runner::new(game), Chance::new(0));
    (0..GAMES).any(|seed| {
        let Ok(mut state) = runner.start(seed) else { return false };
        for _ in 0..MOVES {
            let Ok(Some(mv)) = runner.random_move(&mut state, &mut chance) else { break };
            if is_capture(prey(game.model(), &state), mv) {
                return true;
            } else if runner.apply(&mut state, mv).is_err() {
                break;
            }
        }
        false
    })
}
