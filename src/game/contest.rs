//! A match in progress: the true position, its legal moves, and what each player has seen.

use std::collections::HashSet;
use std::sync::Arc;

use super::checkpoints::Checkpoints;
use super::names::check_names;
use super::{Game, Runner};
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{BadPosition, Deed, Ending, Event, IllegalMove, Move, Outcome, State, Text, Texts, View};

/// A cycle longer than this goes unnoticed.
const LONGEST_CYCLE: usize = 10_000;

/// Why a match could not start or go on. The match is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    Position(#[from] BadPosition),
    #[error(transparent)]
    Script(#[from] Diagnostic),
}

/// One game being played. Its state is always settled.
pub struct Contest {
    pub(super) runner: Runner,
    seed: u64,
    /// The text of the position that it began from, if that was not the set-up.
    pub(super) origin: Option<String>,
    checkpoints: Checkpoints,
    state: State,
    legal: Vec<Move>,
    events: Vec<Event>,
    /// The record as each seat saw it, and last as a spectator did.
    witnessed: Vec<Arc<Vec<Event>>>,
    /// In a real-time game, the keys of the positions since a player last stepped in.
    idle_keys: HashSet<u64>,
    cycling: bool,
    /// Where the next state and its moves are prepared, so that an error loses nothing.
    spare: (State, Vec<Move>),
}

impl Clone for Contest {
    fn clone(&self) -> Self {
        Self {
            runner: self.runner(),
            seed: self.seed,
            origin: self.origin.clone(),
            checkpoints: self.checkpoints.clone(),
            state: self.state.clone(),
            legal: self.legal.clone(),
            events: self.events.clone(),
            witnessed: self.witnessed.clone(),
            idle_keys: self.idle_keys.clone(),
            cycling: self.cycling,
            spare: (self.state.clone(), Vec::new()),
        }
    }
}

impl Contest {
    /// Starts a game from its set-up. `seed` decides all its chance.
    pub fn new(game: &Game, seed: u64) -> Result<Self, PlayError> {
        let mut runner = Runner::new(game);
        let state = runner.start(seed)?;
        Self::resume(runner, state, seed, None)
    }

    /// Starts from a position's text. The set-up does not run.
    pub fn from_position(game: &Game, position: &str, seed: u64) -> Result<Self, PlayError> {
        let mut state = game.read_position(position)?;
        state.reseed(seed);
        Self::resume(Runner::new(game), state, seed, Some(position.to_owned()))
    }

    fn resume(runner: Runner, state: State, seed: u64, origin: Option<String>) -> Result<Self, PlayError> {
        let viewers = runner.game().rules().players.len() + 1;
        let witnessed = (0..viewers).map(|_| Arc::default()).collect();
        let mut this = Self {
            runner,
            seed,
            origin,
            checkpoints: Checkpoints::default(),
            state,
            legal: Vec::new(),
            events: Vec::new(),
            witnessed,
            idle_keys: HashSet::new(),
            cycling: false,
            spare: Default::default(),
        };
        this.advance(|_, _| Ok(()))?;
        this.checkpoints.offer(0, &this.state);
        Ok(this)
    }

    /// This match as it stood after its first `events`. Played on from there, it draws the same chance.
    pub fn as_of(&self, events: usize) -> Result<Self, PlayError> {
        let (checkpoints, done, state) = self.checkpoints.until(events);
        let mut past = Self::resume(self.runner(), state, self.seed, self.origin.clone())?;
        past.checkpoints = checkpoints;
        past.events = self.events[..done].to_vec();
        past.witnessed = self.witnessed.iter().map(|seen| Arc::new(seen[..done].to_vec())).collect();
        past.witness_orders();
        self.events.iter().take(events).skip(done).try_for_each(|&event| past.enact(event))?;
        past.take_printed();
        Ok(past)
    }

    /// A runner of its own for going on from here. It knows which positions have stood before.
    pub fn runner(&self) -> Runner {
        let mut runner = Runner::new(self.game());
        runner.workspace.trail_mut().resume(self.state.ply(), self.runner.earlier(&self.state));
        runner
    }

    /// The text of the position that it began from, if that was not the set-up.
    pub fn origin(&self) -> Option<&str> {
        self.origin.as_deref()
    }

    /// The seed of all its chance.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn game(&self) -> &Game {
        self.runner.game()
    }

    /// The true position, secrets included. Show a player [`Contest::view`] instead.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The seat to move, unless the game is over.
    pub fn turn(&self) -> Option<Seat> {
        (!self.state.is_over()).then(|| self.state.turn())
    }

    pub fn legal_moves(&self) -> &[Move] {
        &self.legal
    }

    /// In a real-time game, the move that lets time pass, if it is legal.
    pub fn tick(&self) -> Option<Move> {
        let (model, real_time) = (self.game().model(), self.game().rules().look.real_time.as_ref()?);
        self.legal
            .iter()
            .copied()
            .find(|mv| mv.to().is_none() && model.actions[mv.action()].name == real_time.action.text)
    }

    /// Whether a real-time game, left alone, has come back to a position that it was in.
    pub fn is_cycling(&self) -> bool {
        self.cycling && !self.state.is_over()
    }

    /// All that has happened, secrets included.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What a seat knows, or with `None` what a spectator does.
    pub fn view(&self, viewer: Option<Seat>) -> View {
        let events = viewer.and_then(|seat| self.witnessed.get(seat.index())).or(self.witnessed.last());
        View::new(
            self.game().model(),
            &self.state,
            viewer,
            events.cloned().unwrap_or_default(),
            self.runner.earlier(&self.state).to_vec(),
        )
    }

    /// The lines that the script has printed since this was last asked.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.runner.take_printed()
    }

    /// The legal move that a player means by `text`.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.game().parse_move(&self.view(self.turn()), &self.legal, text)
    }

    pub fn play_named(&mut self, text: &str) -> Result<(), PlayError> {
        self.play(self.parse_move(text)?)
    }

    pub fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        if !self.legal.contains(&mv) {
            self.runner().check_legal_is_certain(&self.state)?;
            let text = self.game().model().move_name(mv);
            return Err(IllegalMove { text, reason: "the rules do not offer it here".to_owned() }.into());
        }
        self.record(self.state.turn(), Deed::Move(mv), |runner, state| runner.apply(state, mv))
    }

    /// The clock of the seat to move has run out. Nothing happens in a finished game.
    pub fn time_out(&mut self) -> Result<(), PlayError> {
        if self.state.is_over() { Ok(()) } else { self.record(self.state.turn(), Deed::Timeout, Runner::time_out) }
    }

    /// A seat gives up, and all the other sides win. Nothing happens in a finished game.
    pub fn resign(&mut self, seat: Seat) -> Result<(), PlayError> {
        self.forfeit(Event { seat, deed: Deed::Resignation }, Text::RESIGNATION)
    }

    fn forfeit(&mut self, Event { seat, deed }: Event, reason: Text) -> Result<(), PlayError> {
        if self.state.is_over() {
            return Ok(());
        }
        self.record(seat, deed, |runner, state| {
            runner.forfeit(state, seat, reason);
            Ok(())
        })
    }

    fn agree_to_draw(&mut self, offerer: Seat) -> Result<(), PlayError> {
        if self.state.is_over() {
            return Ok(());
        }
        self.record(offerer, Deed::Agreement, |runner, state| {
            let reason = runner.game().model().texts.build(Texts::AGREEMENT).map_err(Diagnostic::new)?;
            state.finish(Outcome::new(Ending::Drawn, reason));
            Ok(())
        })
    }

    /// Does again what an event records.
    pub fn enact(&mut self, event: Event) -> Result<(), PlayError> {
        match event.deed {
            Deed::Move(mv) => self.play(mv),
            Deed::Timeout => self.time_out(),
            Deed::Resignation => self.resign(event.seat),
            Deed::FlagFall => self.forfeit(event, Text::TIME),
            Deed::Agreement => self.agree_to_draw(event.seat),
            Deed::Hidden => {
                Err(IllegalMove { text: "(secret)".to_owned(), reason: "it is not known which move it was".to_owned() }
                    .into())
            }
        }
    }

    fn record(
        &mut self,
        seat: Seat,
        deed: Deed,
        change: impl FnOnce(&mut Runner, &mut State) -> Result<(), Diagnostic>,
    ) -> Result<(), PlayError> {
        let event = Event { seat, deed };
        let is_tick = self.tick().is_some_and(|tick| deed == Deed::Move(tick));
        self.advance(change)?;
        self.events.push(event);
        self.checkpoints.offer(self.events.len(), &self.state);
        if !is_tick || self.idle_keys.len() > LONGEST_CYCLE {
            self.idle_keys.clear();
        }
        self.cycling = is_tick && !self.idle_keys.insert(self.game().model().position_key(&self.state));
        let model = self.runner.game().model();
        for (viewer, seen) in model.rules.seats().map(Some).chain([None]).zip(&mut self.witnessed) {
            Arc::make_mut(seen).push(model.witness(event, viewer));
        }
        self.witness_orders();
        Ok(())
    }

    /// A simultaneous move is secret while it is sealed, and shown once it has been played.
    fn witness_orders(&mut self) {
        let model = self.runner.game().model();
        for seat in model.rules.seats().filter(|_| self.runner.game().traits().simultaneous) {
            let Some(last) = self.events.iter().rposition(|event| event.seat == seat) else { continue };
            let (event, is_sealed) = (self.events[last], model.order(&self.state, seat).is_some());
            for (viewer, seen) in model.rules.seats().map(Some).chain([None]).zip(&mut self.witnessed) {
                Arc::make_mut(seen)[last] =
                    if is_sealed { model.witness(event, viewer) } else { model.witness_opened(event, viewer) };
            }
        }
    }

    fn advance(
        &mut self,
        change: impl FnOnce(&mut Runner, &mut State) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (state, legal) = &mut self.spare;
        state.clone_from(&self.state);
        change(&mut self.runner, state)?;
        self.runner.legal_moves(state, legal)?;
        check_names(self.runner.game(), legal)?;
        std::mem::swap(&mut self.state, state);
        std::mem::swap(&mut self.legal, legal);
        Ok(())
    }
}
