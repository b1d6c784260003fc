//! Several moves of one piece in one turn, which a person can make with one click on where they end.

use super::runner::{Runner, Scripted};
use crate::board::Cell;
use crate::state::{Move, State, View};

/// The most positions that are looked at.
const MAX_TRIED: usize = 300;

struct Way {
    moves: Vec<Move>,
    state: State,
}

impl Runner {
    /// For each cell that the piece on `from` needs several moves to reach, those moves. A cell is left out if the way there
    /// would make a difference, and so is all that a secret or a draw of chance could change.
    pub fn chains(&mut self, view: &View, from: Cell) -> Scripted<Vec<Vec<Move>>> {
        if self.game.traits().secrets {
            return Ok(Vec::new());
        }
        let mut start = State::default();
        self.imagine(view, 0, &mut start)?;
        let (mover, seed, mut legal) = (start.turn(), start.seed(), Vec::new());
        let (mut ways, mut done) = (vec![Way { moves: Vec::new(), state: start }], 0);
        while let Some(way) = ways.get(done).filter(|_| ways.len() < MAX_TRIED) {
            let (moves, mut state) = (way.moves.clone(), way.state.clone());
            done += 1;
            if state.turn() != mover || state.seed() != seed {
                continue;
            }
            self.legal_moves(&mut state, &mut legal)?;
            let here = moves.last().map_or(Some(from), |last| last.to());
            for &mv in legal.iter().filter(|mv| mv.from() == here && state.turn() == mover && state.seed() == seed) {
                let mut next = state.clone();
                self.apply(&mut next, mv)?;
                ways.push(Way { moves: [&moves[..], &[mv]].concat(), state: next });
            }
        }
        let (model, end) = (self.game.model(), |way: &Way| way.moves.last().and_then(|last| last.to()));
        let is_meant = |&(index, way): &(usize, &Way)| {
            let mut rivals = ways.iter().enumerate().filter(|(other, rival)| *other != index && end(rival) == end(way));
            rivals.all(|(other, rival)| other > index && model.search_key(&rival.state) == model.search_key(&way.state))
        };
        Ok(ways
            .iter()
            .enumerate()
            .filter(|(_, way)| way.moves.len() > 1)
            .filter(is_meant)
            .map(|(_, way)| way.moves.clone())
            .collect())
    }
}
