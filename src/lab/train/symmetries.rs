//! Which of the board's symmetries the rules keep, with the seats as they are or passed round.
//!
//! One that is wrongly believed only makes a network a little worse, and never makes it play an illegal move.

use std::time::{Duration, Instant};

use super::survey::Survey;
use crate::board::{CellMap, CellSet};
use crate::game::{Game, Runner, Symmetry, random_game};
use crate::network::Frame;
use crate::ruleset::Diagnostic;
use crate::state::{Aspect, Chance, Model};

const GAMES: usize = 40;

pub(super) struct Symmetries {
    /// Those that leave the seats alone, the one that moves nothing first.
    pub turns: Vec<CellMap>,
    pub frames: Vec<Frame>,
}

/// Whether the cells that pieces stand on stay such cells. A game on the dark squares has nothing to learn from the light.
fn keeps_to_used_cells(cells: &CellMap, used: &CellSet) -> bool {
    let kept = used.cells().filter(|cell| used.contains(cells[cell.index()])).count();
    5 * kept >= 4 * used.cells().count()
}

fn used_cells(model: &Model, aspects: &[Aspect], survey: &Survey) -> CellSet {
    let mut used = model.board().no_cells();
    for aspect in aspects {
        if let crate::state::Place::Cells(sets) = aspect.place {
            used.extend(survey.positions.iter().flat_map(|state| model.cells_in(state, sets)));
        }
    }
    used
}

impl Symmetries {
    pub fn find(game: &Game, survey: &Survey, seed: u64, time: Duration) -> Result<Self, Diagnostic> {
        let (model, began) = (game.model(), Instant::now());
        let (aspects, maps, movers) = (model.aspects(), model.board().symmetries(), model.turns.movers());
        let used = used_cells(model, &aspects, survey);
        let mut candidates: Vec<Symmetry<'_>> = Vec::new();
        for cells in maps.iter().filter(|cells| keeps_to_used_cells(cells, &used)) {
            candidates.extend((0..movers.len()).map(|shift| Symmetry { model, aspects: &aspects, cells, shift }));
        }
        // The first changes nothing, and needs no trial.
        let unchanged = candidates.remove(0);
        // Cards, orders and what the players remember have no mirror image.
        if !model.decks().is_empty() || model.rules.fog.is_some() || model.rules.has_simultaneous_moves() {
            candidates.clear();
        }
        let (mut runner, mut chance) = (Runner::new(game), Chance::new(seed));
        for _ in (0..GAMES).take_while(|&played| played < 2 || began.elapsed() < time) {
            let played = random_game(&mut runner, &mut chance)?;
            candidates.retain(|candidate| candidate.holds_for(&mut runner, &played).unwrap_or(false));
        }
        candidates.insert(0, unchanged);

        let (mut frames, mut tables) = (Vec::new(), 1);
        for seat in model.rules.seats() {
            let to_first = candidates.iter().find(|it| it.seat(seat) == movers[0] || !movers.contains(&seat));
            let cells = to_first.unwrap_or(&candidates[0]).cells.iter().map(|cell| cell.index() as u16).collect();
            frames.push(Frame { table: if to_first.is_some() { 0 } else { tables }, cells });
            tables += usize::from(to_first.is_none());
        }
        Ok(Self { turns: candidates.iter().filter(|it| it.shift == 0).map(|it| it.cells.clone()).collect(), frames })
    }

    /// Whether all seats can learn from each other's games.
    pub fn are_seats_alike(&self) -> bool {
        self.frames.iter().all(|frame| frame.table == 0)
    }
}
