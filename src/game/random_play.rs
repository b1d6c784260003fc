//! Playing at random: drawing one legal move without listing them all, and whole games of such moves.

use super::runner::{Runner, Scripted};
use crate::ruleset::Seat;
use crate::script::{Hook, Routine};
use crate::state::{Chance, Move, State};

impl Runner {
    /// Settles a state and draws one of its moves, each as likely as any other.
    #[inline(always)]
    pub fn random_move(&mut self, state: &mut State, chance: &mut Chance) -> Scripted<Option<Move>> {
        self.search_seats(
            state,
            #[inline(always)]
            |this, state| {
                let offers = this.workspace.offers();
                let index = chance.below(offers.len());
                match (offers.nth(index), this.game.program().hook(Hook::Legal)) {
                    (Some(mv), Some(legal)) if !this.is_allowed(legal, state, mv)? => {
                        this.draw_again(legal, state, index, chance)
                    }
                    (drawn, _) => Ok(drawn),
                }
            },
        )
    }

    /// As [`Runner::random_move`], but among the legal ones of `wanted` if there are any. It uses those up.
    pub fn random_move_among(
        &mut self,
        state: &mut State,
        wanted: &mut Vec<Move>,
        chance: &mut Chance,
    ) -> Scripted<Option<Move>> {
        let (any, legal) = (self.random_move(state, chance)?, self.game.program().hook(Hook::Legal));
        while any.is_some() && !wanted.is_empty() {
            let mv = wanted.swap_remove(chance.below(wanted.len() as u64) as usize);
            if self.workspace.offers().contains(mv) && legal.map_or(Ok(true), |it| self.is_allowed(it, state, mv))? {
                return Ok(Some(mv));
            }
        }
        Ok(any)
    }

    /// Draws from the offers other than the one at `vetoed`, until one is legal.
    fn draw_again(
        &mut self,
        legal: Routine,
        state: &State,
        mut vetoed: u64,
        chance: &mut Chance,
    ) -> Scripted<Option<Move>> {
        self.untried.clear();
        self.workspace.offers().list(&mut self.untried);
        loop {
            self.untried.swap_remove(vetoed as usize);
            vetoed = chance.below(self.untried.len() as u64);
            match self.untried.get(vetoed as usize).copied() {
                Some(mv) if !self.is_allowed(legal, state, mv)? => {}
                drawn => return Ok(drawn),
            }
        }
    }

    /// Settles a state and plays a random move. Returns `None` if the game is over.
    #[inline(always)]
    pub fn play_random(&mut self, state: &mut State, chance: &mut Chance) -> Scripted<Option<Move>> {
        let drawn = self.random_move(state, chance)?;
        if let Some(mv) = drawn {
            self.apply(state, mv)?;
        }
        Ok(drawn)
    }

    /// Plays random moves to the end of the game.
    pub fn play_out(&mut self, state: &mut State, chance: &mut Chance) -> Scripted {
        self.play_until(state, chance, u64::MAX, |_, _| {})
    }

    /// Plays random moves up to a ply or to the end, as [`Runner::play_random`] would, and shows each to `seen`.
    #[inline]
    pub fn play_until(
        &mut self,
        state: &mut State,
        chance: &mut Chance,
        until: u64,
        mut seen: impl FnMut(Seat, Move),
    ) -> Scripted {
        while state.ply() < until {
            if self.game.program().has_playout() && self.game.ban.is_none() {
                self.game.program().play_on(
                    state,
                    chance,
                    until.min(self.game.rules().ply_limit),
                    &mut self.workspace,
                )?;
                self.workspace.offers().played().for_each(|(seat, mv)| seen(seat, mv));
                if state.ply() >= until {
                    break;
                }
            }
            let Some(mv) = self.random_move(state, chance)? else { break };
            seen(state.turn(), mv);
            self.apply(state, mv)?;
        }
        Ok(())
    }

    /// As [`Runner::play_until`], for a search that wants only the result: it is faster, since it does not note who sees which card.
    #[inline]
    pub fn roll_out(
        &mut self,
        state: &mut State,
        chance: &mut Chance,
        until: u64,
        seen: impl FnMut(Seat, Move),
    ) -> Scripted {
        self.game.model().stop_watching(state);
        let played = self.play_until(state, chance, until, seen);
        self.game.model().watch_again(state);
        played
    }
}
