//! Finding a `legal` whose answer rests on a draw of chance that nobody has seen yet.

use super::runner::{Runner, Scripted};
use crate::script::Hook;
use crate::state::{Chance, Move, State};

impl Runner {
    /// Whether `legal` allows an offered move after some draws of chance, and vetoes it after others.
    fn is_legal_by_chance(&mut self, state: &State, mv: Move) -> Scripted<bool> {
        const DRAWS: u64 = 64;
        let program = self.game.program();
        let Some(legal) = program.hook(Hook::Legal).filter(|_| self.game.traits().has_chance()) else {
            return Ok(false);
        };
        let (usual, mut reseeded) = (self.is_allowed(legal, state, mv)?, state.clone());
        for draw in 0..DRAWS {
            reseeded.reseed(Chance::derive(state.ply(), draw + DRAWS * mv.to().map_or(0, |cell| cell.index() as u64)));
            if self.is_allowed(legal, &reseeded, mv)? != usual {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fails if one of the first few offers of a settled state is legal only by chance. Nobody could know whether
    /// it is, so agents would choose moves that are then refused, or find none.
    pub(crate) fn check_legal_is_certain(&mut self, state: &State) -> Scripted {
        const OFFERS: u64 = 32;
        let program = self.game.program();
        let (Some(moves), Some(_), true) =
            (program.hook(Hook::Moves), program.hook(Hook::Legal), self.game.traits().has_chance())
        else {
            return Ok(());
        };
        let offers = self.offers(moves, state.turn(), &mut state.clone())?;
        let spacing = offers.len().div_ceil(OFFERS).max(1) as usize;
        let sample: Vec<Move> = (0..offers.len()).step_by(spacing).filter_map(|index| offers.nth(index)).collect();
        sample.into_iter().try_for_each(|mv| self.check_move_is_certain(state, mv))
    }

    fn check_move_is_certain(&mut self, state: &State, mv: Move) -> Scripted {
        let Some(legal) = self.game.program().hook(Hook::Legal) else { return Ok(()) };
        if !self.is_legal_by_chance(state, mv)? {
            return Ok(());
        }
        let message = format!(
            "whether `{}` is legal depends on chance: `legal` looks at what its action draws at random",
            self.game.model().move_name(mv)
        );
        let help = "nobody can know a draw beforehand; draw into a variable in `after_move`, or let the move be played and fail";
        Err(self.game.program().blame(legal, message).help(help))
    }
}
