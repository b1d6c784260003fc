//! Trying a symmetry on random games: the image of every move must be a move in the image of its position.

use super::{Game, Runner};
use crate::board::{Cell, CellMap};
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Aspect, Chance, Ending, Model, Move, State};

const LONGEST_GAME: u64 = 500;
/// How many games must bear out a way to exchange the sides.
const EXCHANGE_GAMES: usize = 20;

/// A way to turn the board and pass the seats round, which the rules may or may not keep.
pub(crate) struct Symmetry<'a> {
    pub model: &'a Model,
    pub aspects: &'a [Aspect],
    pub cells: &'a CellMap,
    /// How many places each seat that moves is passed on.
    pub shift: usize,
}

impl Symmetry<'_> {
    pub fn seat(&self, seat: Seat) -> Seat {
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
    pub fn holds_for(&self, runner: &mut Runner, game: &[Played]) -> Result<bool, Diagnostic> {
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

pub(crate) struct Played {
    before: State,
    offers: u64,
    mv: Move,
    after: State,
}

pub(crate) fn random_game(runner: &mut Runner, chance: &mut Chance) -> Result<Vec<Played>, Diagnostic> {
    let (mut state, mut game) = (runner.start(chance.draw())?, Vec::new());
    while let Some(mv) = runner.random_move(&mut state, chance)?.filter(|_| (game.len() as u64) < LONGEST_GAME) {
        let (before, offers) = (state.clone(), runner.last_offers().len());
        runner.apply(&mut state, mv)?;
        runner.settle(&mut state)?;
        game.push(Played { before, offers, mv, after: state.clone() });
    }
    Ok(game)
}

impl Game {
    /// A way to turn the board under which the two seats have the same rules.
    pub(super) fn find_exchange(&self) -> Result<Option<CellMap>, Diagnostic> {
        let (model, mut runner, mut chance) = (self.model(), Runner::new(self), Chance::new(0));
        let (aspects, mut maps) = (model.aspects(), model.board().symmetries());
        let games =
            (0..EXCHANGE_GAMES).map(|_| random_game(&mut runner, &mut chance)).collect::<Result<Vec<_>, _>>()?;
        let found = maps.iter().position(|cells| {
            let symmetry = Symmetry { model, aspects: &aspects, cells, shift: 1 };
            games.iter().all(|game| symmetry.holds_for(&mut runner, game).unwrap_or(false))
        });
        Ok(found.map(|place| maps.swap_remove(place)))
    }
}
