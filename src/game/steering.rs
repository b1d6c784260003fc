//! The end of a move where there is more to it than passing the turn round: sealed orders, players who are out, a
//! chosen next player, and fog.

use super::runner::{Runner, Scripted};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::Hook;
use crate::state::{Chance, Ending, Move, Order, Outcome, PLY, Request, State, Texts, View};

impl Runner {
    /// As [`Runner::apply`].
    #[inline(never)]
    pub(super) fn apply_steered(&mut self, state: &mut State, mv: Move) -> Scripted {
        let mover = state.turn();
        self.workspace.take_request();
        if self.game.model().actions.get(mv.action()).is_some_and(|action| action.simultaneous) {
            state.words[PLY] += 1;
            self.game.model().set_order(state, mover, Some(Order::Known(mv)));
        } else if !self.act(state, mv)? {
            self.hook(Hook::AfterMove, mover, state)?;
        }
        let request = self.workspace.take_request();
        self.hand_on(state, request)
    }

    /// Passes the turn. Once it comes back to a seat that has sealed an order, all the orders are played.
    #[inline(always)]
    pub(super) fn hand_on(&mut self, state: &mut State, request: Request) -> Scripted {
        let next = self.game.model().turns.successor(state, state.turn(), request);
        state.set_turn(next);
        if self.game.model().order(state, next).is_some() && !state.is_over() {
            self.open_orders(state)?;
        }
        if self.game.model().turns.is_anyone_out(state) {
            self.end_if_one_side_is_left(state)?;
        }
        self.look_around(state)
    }

    /// Each action runs in the order that it was sealed in, and then `after_move` runs once.
    #[inline(never)]
    fn open_orders(&mut self, state: &mut State) -> Scripted {
        let (first, mut seat) = (state.turn(), state.turn());
        for _ in 0..self.game.traits().movers {
            let order = self.game.model().order(state, seat);
            self.game.model().set_order(state, seat, None);
            if let Some(Order::Known(mv)) = order {
                state.set_turn(seat);
                self.game.program().act(mv, seat, state, &mut self.workspace)?;
            }
            seat = self.game.model().turns.next(seat);
        }
        self.hook(Hook::AfterMove, state.turn(), state)?;
        let next = self.workspace.take_request().successor.unwrap_or(first);
        state.set_turn(self.game.model().turns.in_play_from(state, next));
        Ok(())
    }

    #[inline(never)]
    fn end_if_one_side_is_left(&self, state: &mut State) -> Scripted {
        let (model, rules) = (self.game.model(), self.game.rules());
        let is_in_play = |seat: Seat| model.turns.is_in_play(state, seat);
        let (winners, survivor) = (model.with_allies(is_in_play), rules.moving_seats().find(|&seat| is_in_play(seat)));
        let is_one_side = |seat: Seat| rules.allies(seat).count() == rules.players.len();
        let ending = match survivor {
            // Players who are all in one team play on for as long as any of them can.
            Some(seat) if is_one_side(seat) || winners.iter().any(|other| !rules.are_allies(seat, other)) => {
                return Ok(());
            }
            None if winners.iter().next().is_none() && !is_one_side(Seat::FIRST) => Ending::Drawn,
            _ => Ending::Won(winners),
        };
        state.finish(Outcome::new(ending, model.texts.build(Texts::ELIMINATION).map_err(Diagnostic::new)?));
        Ok(())
    }

    /// In fog, works out what each seat sees now.
    #[inline]
    pub(super) fn look_around(&mut self, state: &mut State) -> Scripted {
        if self.game.rules().fog.is_some() {
            for seat in self.game.rules().seats() {
                self.game.program().look(seat, state, &mut self.workspace)?;
            }
            self.game.model().share_sight(state);
        }
        Ok(())
    }

    /// Fills in a view's cards, its fog, whatever the script's `imagine` does, and last the sealed orders.
    pub(super) fn imagine_secrets(&mut self, view: &View, state: &mut State) -> Scripted {
        let viewer = view.viewer();
        if !self.game.model().decks().is_empty() {
            self.game.model().imagine_cards(view.seen(), viewer, state);
        }
        if self.game.rules().fog.is_some() {
            let start = self.start(state.draw_word())?;
            self.game.model().imagine_pieces(state, viewer, &start);
        }
        self.hook(Hook::Imagine, viewer.unwrap_or(state.turn()), state)?;
        self.workspace.take_request();
        self.look_around(state)?;
        viewer.into_iter().for_each(|seat| self.game.model().restore_sight(state, view.seen(), seat));
        for seat in self.game.rules().seats() {
            if self.game.model().order(state, seat) == Some(Order::Hidden) {
                let order = self.random_order(state, seat)?;
                self.game.model().set_order(state, seat, Some(order.map_or(Order::Hidden, Order::Known)));
            }
        }
        Ok(())
    }

    /// One of the simultaneous moves that a seat would have now.
    fn random_order(&mut self, state: &mut State, seat: Seat) -> Scripted<Option<Move>> {
        let Some(hook) = self.game.program().hook(Hook::Moves) else { return Ok(None) };
        let (mut theirs, mut moves) = (state.clone(), Vec::new());
        theirs.set_turn(seat);
        self.offers(hook, seat, &mut theirs)?.list(&mut moves);
        Chance::new(state.draw_word()).shuffle(&mut moves);
        for mv in moves {
            if self.game.model().actions[mv.action()].simultaneous && self.allows(&theirs, mv)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// If a round of sealed orders is open, has the other seats choose theirs at random.
    pub(crate) fn finish_round(&mut self, state: &mut State, seat: Seat, chance: &mut Chance) -> Scripted {
        while self.game.model().order(state, seat).is_some() && self.play_random(state, chance)?.is_some() {}
        Ok(())
    }
}
