//! Which of the board's symmetries the rules keep, with the seats as they are or passed round.
//!
//! Each is tried on random games: the image of every move must be a move in the image of its position. One that is
//! wrongly believed only makes a network a little worse, and never makes it play an illegal move.

use std::time::{Duration, Instant};

use super::survey::Survey;
use crate::board::{Cell, CellMap, CellSet};
use crate::game::{Game, Runner};
use crate::network::Frame;
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Aspect, Chance, Ending, Model, Move, State};

const GAMES: usize = 40;
const LONGEST_GAME: u64 = 500;

pub(super) struct Symmetries {
    /// Those that leave the seats alone, the one that moves nothing first.
    pub turns: Vec<CellMap>,
    pub frames: Vec<Frame>,
}

struct Candidate<'a> {
    model: &'a Model,
    aspects: &'a [Aspect],
    cells: &'a CellMap,
    /// How many places each seat that moves is passed on.
    shift: usize,
}

impl Candidate<'_> {
    fn seat(&self, seat: Seat) -> Seat {
        let movers = self.model.turns.movers();
        movers.iter().position(|&it| it == seat).map_or(seat, |place| movers[(place + self.shift) % movers.len()])
    }

    fn image(&self, state: &State) -> State {
        self.model.mirrored(self.aspects, state, self.cells, |seat| self.seat(seat))
    }

    fn is_image(&self, state: &State, other: &State) -> bool {
        let ending = state.outcome().map(|outcome| match outcome.ending {
            Ending::Won(winners) => Ending::Won(winners.iter().map(|seat| self.seat(seat)).collect()),
            ending => ending,
        });
        let [mut image, mut other_position] = [self.image(state), other.clone()];
        image.reopen();
        other_position.reopen();
        image == other_position && ending == other.outcome().map(|outcome| outcome.ending)
    }

    /// A script that fails on an image is not symmetric.
    fn holds_for(&self, runner: &mut Runner, game: &[Played]) -> Result<bool, Diagnostic> {
        let (mut moves, moved) = (Vec::new(), |cell: Option<Cell>| cell.map(|cell| self.cells[cell.index()]));
        for Played { before, offers, mv, after } in game {
            let mut image = self.image(before);
            runner.settle(&mut image)?;
            moves.clear();
            runner.last_offers().list(&mut moves);
            if image.is_over() || moves.len() as u64 != *offers {
                return Ok(false);
            }
            // The image of a move most likely has the images of its cells.
            moves.sort_by_key(|twin| (twin.to() != moved(mv.to()), twin.from() != moved(mv.from())));
            let mut has_twin = false;
            for &twin in &moves {
                let mut next = image.clone();
                runner.apply(&mut next, twin)?;
                runner.settle(&mut next)?;
                has_twin = self.is_image(after, &next);
                if has_twin {
                    break;
                }
            }
            if !has_twin {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Played {
    before: State,
    offers: u64,
    mv: Move,
    after: State,
}

fn random_game(runner: &mut Runner, chance: &mut Chance) -> Result<Vec<Played>, Diagnostic> {
    let (mut state, mut game) = (runner.start(chance.draw())?, Vec::new());
    while let Some(mv) = runner.random_move(&mut state, chance)?.filter(|_| (game.len() as u64) < LONGEST_GAME) {
        let (before, offers) = (state.clone(), runner.last_offers().len());
        runner.apply(&mut state, mv)?;
        runner.settle(&mut state)?;
        game.push(Played { before, offers, mv, after: state.clone() });
    }
    Ok(game)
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
        let mut candidates: Vec<Candidate<'_>> = Vec::new();
        for cells in maps.iter().filter(|cells| keeps_to_used_cells(cells, &used)) {
            candidates.extend((0..movers.len()).map(|shift| Candidate { model, aspects: &aspects, cells, shift }));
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
