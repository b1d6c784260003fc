//! A move's life: `moves`, the action, `legal`, `after_move`, the next seat, and `stuck` or `verdict`.

use super::judge::Judge;
use super::{Ban, ChanceUse, Game, History};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::{Hook, Lookahead, Offers, Routine, Workspace};
use crate::state::{Chance, Ending, Move, Outcome, PLY, Request, State, Text, View};

const MAX_STUCK_ROUNDS: usize = 1000;

/// The result of running a script.
pub(super) type Scripted<T = ()> = Result<T, Diagnostic>;

/// One thread's means of playing a game. It allocates nothing once it is warm.
///
/// [`Runner::apply`] leaves a state *unsettled*: only looking for the next player's moves can show
/// that they have none, which may end the game or pass the turn. [`Runner::settle`],
/// [`Runner::legal_moves`] and [`Runner::play_random`] all do that first.
///
/// An error is a fault in the script, and leaves the state half changed.
pub struct Runner {
    pub(super) game: Game,
    pub(super) workspace: Workspace,
    /// The copy that `legal` looks at.
    trial: State,
    pub(super) untried: Vec<Move>,
    /// Whether the rules ask about earlier positions, so that their keys must be kept.
    keeps_trail: bool,
    is_steered: bool,
    judge: Option<Box<dyn Judge>>,
}

impl Runner {
    pub fn new(game: &Game) -> Self {
        Self { judge: (game.judge)(game), ..Self::with_lookahead(game, game.lookahead.map(|make| make(game))) }
    }

    /// With none, its scripts cannot ask `has_move`. It puts moves only to `legal`, and not to the rules for a whole turn.
    pub(super) fn with_lookahead(game: &Game, lookahead: Option<Box<dyn Lookahead>>) -> Self {
        Self {
            game: game.clone(),
            workspace: Workspace::new(lookahead),
            trial: State::default(),
            untried: Vec::new(),
            keeps_trail: game.traits().history != History::Unused,
            is_steered: game.program().is_steered(),
            judge: None,
        }
    }

    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The lines that the script has printed since this was last asked.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.workspace.take_printed()
    }

    /// The keys of the positions that this runner has passed on its way to `state`.
    pub(crate) fn earlier(&self, state: &State) -> &[u64] {
        self.workspace.trail().before(state.ply())
    }

    /// A key for those positions, in any order. It is 0 in a game whose rules never ask about them.
    pub(crate) fn way_key(&self, state: &State) -> u64 {
        self.earlier(state).iter().fold(0_u64, |sum, &key| sum.wrapping_add(Chance::derive(key, 0)))
    }

    /// How often the rules have asked about earlier positions.
    #[inline]
    pub(crate) fn consultations(&self) -> u64 {
        self.workspace.trail().consulted
    }

    /// Counts as such a question, for a search that reuses the answer to one.
    pub(crate) fn consult(&mut self) {
        self.workspace.trail_mut().consulted += 1;
    }

    #[inline(always)]
    pub(super) fn note(&mut self, state: &State, mid_move: bool) {
        if self.keeps_trail {
            let trail = self.workspace.trail_mut();
            trail.note(state.ply(), self.game.model().position_key(state));
            trail.mid_move = mid_move;
        }
    }

    /// For a search that jumps about: takes a settled position as the next on the way to the one that it is going to.
    #[inline]
    pub(crate) fn retrace(&mut self, state: &State) {
        self.note(state, false);
    }

    /// Runs a hook, and returns `None` if the script has none.
    #[inline(always)]
    pub(super) fn hook(&mut self, hook: Hook, me: Seat, state: &mut State) -> Scripted<Option<i64>> {
        match self.game.program().hook(hook) {
            Some(routine) => self.call(routine, me, state).map(Some),
            None => Ok(None),
        }
    }

    /// Runs a function that gives a number and changes nothing, such as `evaluate`.
    #[inline(always)]
    pub fn call(&mut self, routine: Routine, me: Seat, state: &mut State) -> Scripted<i64> {
        self.game.program().call(routine, me, state, &mut self.workspace)
    }

    pub(super) fn text(&mut self, routine: Routine, me: Seat, state: &mut State) -> Scripted<String> {
        self.game.program().text(routine, me, state, &mut self.workspace)
    }

    /// Runs a function that offers moves. They have not been through `legal`.
    #[inline(always)]
    pub fn offers(&mut self, routine: Routine, me: Seat, state: &mut State) -> Scripted<&Offers> {
        self.game.program().offer(routine, me, state, &mut self.workspace)?;
        Ok(self.workspace.offers())
    }

    pub(super) fn validate(&mut self) -> Scripted {
        let mut state = self.game.model().declared_state();
        self.hook(Hook::Validate, state.turn(), &mut state).map(drop)
    }

    /// Lets the rules put right a position that was typed or painted. They refuse one with `throw`.
    pub(super) fn tidy(&mut self, state: &mut State) -> Scripted {
        if let Some(tidy) = self.game.program().tidy().filter(|_| !state.is_over()) {
            self.call(tidy, self.game.model().turns.previous(state.turn()), state)?;
            self.workspace.take_request();
        }
        self.look_around(state)
    }

    /// The unsettled position that a game with this seed starts from.
    pub fn start(&mut self, seed: u64) -> Scripted<State> {
        if let Some(start) = &self.game.start {
            let mut state = State::clone(start);
            state.reseed(seed);
            return Ok(state);
        }
        let mut state = self.game.model().declared_state();
        state.reseed(seed);
        self.game.model().shuffle_at_start(&mut state);
        self.workspace.take_request();
        self.hook(Hook::Setup, state.turn(), &mut state)?;
        let request = self.workspace.take_request();
        if self.is_steered {
            self.hand_on(&mut state, Request { again: true, ..request })?;
        }
        Ok(state)
    }

    /// A whole position that looks like `view` to its viewer, with chance drawn from `seed`.
    pub fn imagine(&mut self, view: &View, seed: u64, state: &mut State) -> Scripted {
        state.clone_from(view.seen());
        state.reseed(seed);
        self.workspace.trail_mut().resume(state.ply(), view.earlier());
        if self.game.traits().secrets {
            self.imagine_secrets(view, state)?;
        }
        Ok(())
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub fn apply(&mut self, state: &mut State, mv: Move) -> Scripted {
        let mover = state.turn();
        self.note(state, true);
        if self.is_steered {
            return self.apply_steered(state, mv);
        }
        if !self.act(state, mv)? {
            self.hook(Hook::AfterMove, mover, state)?;
        }
        let again = self.workspace.take_again();
        state.set_turn(self.game.model().turns.after_move(mover, again));
        Ok(())
    }

    /// Runs the action, and returns whether `after_move` ran with it.
    #[inline(always)]
    pub(super) fn act(&mut self, state: &mut State, mv: Move) -> Scripted<bool> {
        state.words[PLY] += 1;
        self.workspace.take_again();
        self.game.program().act(mv, state.turn(), state, &mut self.workspace)
    }

    /// After [`Runner::act`] in a game with a `legal`: runs `after_move`, and returns whether the turn goes on.
    pub(super) fn goes_on(&mut self, state: &mut State) -> Scripted<bool> {
        self.hook(Hook::AfterMove, state.turn(), state)?;
        Ok(self.workspace.take_again() && !state.is_over())
    }

    /// The clock of the seat to move has run out. They lose, unless the script has a `timeout`:
    /// then that runs in place of a move.
    pub fn time_out(&mut self, state: &mut State) -> Scripted {
        let mover = state.turn();
        self.note(state, true);
        state.words[PLY] += 1;
        self.workspace.take_request();
        if self.hook(Hook::Timeout, mover, state)?.is_none() {
            self.forfeit(state, mover, Text::TIME);
        }
        self.pass(state)
    }

    /// Gives the turn away after `stuck` or `timeout`, where `again` has no effect.
    fn pass(&mut self, state: &mut State) -> Scripted {
        let request = Request { again: false, ..self.workspace.take_request() };
        self.hand_on(state, request)
    }

    /// Ends the game with a win for every side in play but `loser`'s.
    pub(super) fn forfeit(&self, state: &mut State, loser: Seat, reason: Text) {
        state.finish(Outcome::new(Ending::Won(self.game.model().rivals_of(state, loser)), reason));
    }

    /// Plays a move's action on the trial copy, and asks `legal` about it.
    pub(super) fn is_allowed(&mut self, legal: Routine, state: &State, mv: Move) -> Scripted<bool> {
        if self.game.model().actions.get(mv.action()).is_some_and(|action| action.always_legal) {
            return Ok(true);
        } else if let Some(judge) = &mut self.judge {
            return judge.allows(state, mv, self.workspace.trail_mut());
        }
        let mut trial = std::mem::take(&mut self.trial);
        trial.clone_from(state);
        self.workspace.trail_mut().mid_move = true;
        let verdict = self.act(&mut trial, mv).and_then(|_| self.call(legal, state.turn(), &mut trial));
        self.workspace.trail_mut().mid_move = false;
        self.trial = trial;
        Ok(verdict? != 0)
    }

    /// Offers the moves of the seat to move until `found` finds a legal one or the game is over.
    #[inline(always)]
    pub(super) fn search_seats<T>(
        &mut self,
        state: &mut State,
        mut found: impl FnMut(&mut Self, &State) -> Scripted<Option<T>>,
    ) -> Scripted<Option<T>> {
        let mut passes = 0;
        while let (false, Some(moves)) = (state.is_over(), self.game.program().hook(Hook::Moves)) {
            self.note(state, false);
            self.offers(moves, state.turn(), state)?;
            if let Some(ban) = &self.game.ban {
                self.enforce(*ban, state)?;
            }
            let Some(found) = found(self, state)? else {
                passes = self.stuck(state, passes)?;
                continue;
            };
            self.hook(Hook::Verdict, state.turn(), state)?;
            if state.ply() >= self.game.rules().ply_limit {
                state.finish(Outcome::new(Ending::CutOff, Text::PLY_LIMIT));
            }
            return Ok((!state.is_over()).then_some(found));
        }
        Ok(None)
    }

    /// Takes what is banned out of the offers, if that leaves a legal move.
    #[cold]
    fn enforce(&mut self, ban: Ban, state: &State) -> Scripted {
        let is_free = |game: &Game, mv: Move| !game.model().things_of(state, mv).contains(&ban.thing);
        for index in (0..self.workspace.offers().len()).take_while(|_| ban.seats.contains(state.turn())) {
            let offered = self.workspace.offers().nth(index).filter(|&mv| is_free(&self.game, mv));
            if offered.map_or(Ok(false), |mv| self.allows(state, mv))? {
                self.workspace.retain_offers(|mv| is_free(&self.game, mv));
                break;
            }
        }
        Ok(())
    }

    /// If `stuck` does not end the game, the turn passes. With no `stuck`, or when nobody can
    /// move, the game is drawn. Returns how many seats have now passed.
    #[cold]
    fn stuck(&mut self, state: &mut State, passes: usize) -> Scripted<usize> {
        self.workspace.take_request();
        let handled = self.hook(Hook::Stuck, state.turn(), state)?.is_some();
        // With chance, a player who is stuck now may not be after the next throw.
        let rounds = if self.game.traits().chance == ChanceUse::Shown { MAX_STUCK_ROUNDS } else { 1 };
        if !handled || passes + 1 >= rounds * self.game.traits().movers {
            state.finish(Outcome::new(Ending::Drawn, Text::NO_MOVES));
        }
        if !state.is_over() {
            self.pass(state)?;
        }
        Ok(passes + 1)
    }

    /// Settles a state without listing its moves.
    #[inline]
    pub fn settle(&mut self, state: &mut State) -> Scripted {
        let any_legal = |this: &mut Self, state: &State| {
            let Some(legal) = this.game.program().hook(Hook::Legal) else {
                return Ok((!this.workspace.offers().is_empty()).then_some(()));
            };
            for index in 0.. {
                match this.workspace.offers().nth(index) {
                    Some(mv) if this.is_allowed(legal, state, mv)? => return Ok(Some(())),
                    Some(_) => {}
                    None => break,
                }
            }
            Ok(None)
        };
        self.search_seats(state, any_legal).map(drop)
    }

    /// Settles a state and lists its moves, in the order offered. A finished game has none.
    #[inline]
    pub fn legal_moves(&mut self, state: &mut State, moves: &mut Vec<Move>) -> Scripted {
        let list = |this: &mut Self, state: &State| {
            moves.clear();
            this.workspace.offers().list(moves);
            if let Some(legal) = this.game.program().hook(Hook::Legal) {
                let mut kept = 0;
                for index in 0..moves.len() {
                    moves[kept] = moves[index];
                    kept += usize::from(this.is_allowed(legal, state, moves[kept])?);
                }
                moves.truncate(kept);
            }
            Ok((!moves.is_empty()).then_some(()))
        };
        if self.search_seats(state, list)?.is_none() {
            moves.clear();
        }
        Ok(())
    }

    /// The offers of the state that was last settled. They have not been through `legal`.
    #[inline]
    pub fn last_offers(&self) -> &Offers {
        self.workspace.offers()
    }

    /// Whether an offered move is legal.
    #[inline]
    pub(crate) fn allows(&mut self, state: &State, mv: Move) -> Scripted<bool> {
        self.game.program().hook(Hook::Legal).map_or(Ok(true), |legal| self.is_allowed(legal, state, mv))
    }

    /// Whether a settled position has stood before, in a game whose rules ask about that.
    #[inline]
    pub(crate) fn is_repeated(&self, state: &State) -> bool {
        /// Only the last so many positions are looked at.
        const RECENT: usize = 50;
        self.keeps_trail && {
            let key = self.game.model().position_key(state);
            self.earlier(state).iter().rev().take(RECENT).any(|&it| it == key)
        }
    }
}
