//! What one player knows of a game.

use std::sync::Arc;

use super::{Model, Move, State};
use crate::ruleset::{Seat, Viewers};

/// What a player did with their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Move(Move),
    /// A secret action, as the other players see it.
    Hidden,
    /// The player's clock ran out.
    Timeout,
    /// The player gave up, which they may do out of turn.
    Resignation,
    /// The player has used up their time for the whole game.
    FlagFall,
    /// All the players agreed to the draw that this one offered.
    Agreement,
}

/// One entry of a game's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub seat: Seat,
    pub deed: Deed,
}

/// A position with all that the viewer may not see wiped from it, and the record as they saw it.
///
/// Agents and displays get only this. It holds a copy, so it has no path to the true state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    viewer: Option<Seat>,
    state: State,
    events: Arc<Vec<Event>>,
    /// The keys of earlier positions, if the rules ask about repetitions.
    earlier: Vec<u64>,
    /// Moves that a search must not choose.
    barred: Vec<Move>,
}

impl View {
    /// The view of a seat, or with `None` a spectator's. `events` must be as that viewer saw them.
    pub(crate) fn new(
        model: &Model,
        state: &State,
        viewer: Option<Seat>,
        events: Arc<Vec<Event>>,
        earlier: Vec<u64>,
    ) -> Self {
        let mut state = state.clone();
        state.reseed(0);
        model.conceal(&mut state, viewer);
        Self { viewer, state, events, earlier, barred: Vec::new() }
    }

    /// Has a search leave out a move, so that it finds the next best.
    pub(crate) fn bar(&mut self, mv: Move) {
        self.barred.push(mv);
    }

    pub(crate) fn barred(&self) -> &[Move] {
        &self.barred
    }

    pub fn viewer(&self) -> Option<Seat> {
        self.viewer
    }

    /// The position as seen: hidden layers are empty, hidden variables have their starting values, and hidden cards are blank.
    pub fn seen(&self) -> &State {
        &self.state
    }

    pub(crate) fn earlier(&self) -> &[u64] {
        &self.earlier
    }

    pub(crate) fn shared_events(&self) -> Arc<Vec<Event>> {
        Arc::clone(&self.events)
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

impl Model {
    /// Wipes from a state all that the viewer may not see.
    pub(crate) fn conceal(&self, state: &mut State, viewer: Option<Seat>) {
        for field in &self.fields {
            field.conceal(state, viewer);
        }
        self.conceal_cards(state, viewer);
        self.conceal_orders(state, viewer);
        self.conceal_in_fog(state, viewer);
    }

    /// What a viewer knows of a position that has no record.
    pub fn view_of(&self, state: &State, viewer: Option<Seat>) -> View {
        View::new(self, state, viewer, Arc::default(), Vec::new())
    }

    /// Leaves the players knowing only what they can see, as a position's text does.
    pub fn forget(&self, state: &mut State) {
        self.forget_cards(state, Viewers::ALL);
        self.forget_pieces(state);
    }

    /// An event as a viewer sees it when it happens.
    pub(crate) fn witness(&self, event: Event, viewer: Option<Seat>) -> Event {
        let is_sealed = matches!(event.deed, Deed::Move(mv) if self.actions[mv.action()].simultaneous);
        if is_sealed && viewer != Some(event.seat) {
            Event { deed: Deed::Hidden, ..event }
        } else {
            self.witness_opened(event, viewer)
        }
    }

    /// The same once it has been played, which for a simultaneous move is later. In fog, only a team sees where its moves are.
    pub(crate) fn witness_opened(&self, event: Event, viewer: Option<Seat>) -> Event {
        let Deed::Move(mv) = event.deed else { return event };
        let is_ally = viewer.is_some_and(|seat| self.rules.are_allies(seat, event.seat));
        let is_in_fog = self.rules.fog.is_some() && mv.to().is_some() && !is_ally;
        let is_secret = self.actions[mv.action()].secret && viewer != Some(event.seat);
        if is_secret || is_in_fog { Event { deed: Deed::Hidden, ..event } } else { event }
    }

    /// Whether an event is real time passing, which nobody chose.
    pub fn is_tick(&self, event: Event) -> bool {
        let (Deed::Move(mv), Some(real_time)) = (event.deed, &self.rules.look.real_time) else { return false };
        real_time.action.text == self.actions[mv.action()].name
    }

    /// The text of an entry in a move list.
    pub fn deed_name(&self, deed: Deed) -> String {
        match deed {
            Deed::Move(mv) => self.move_name(mv),
            Deed::Hidden => "(secret)".to_owned(),
            Deed::Agreement => "(draw agreed)".to_owned(),
            Deed::Timeout | Deed::FlagFall => "(out of time)".to_owned(),
            Deed::Resignation => "(resigns)".to_owned(),
        }
    }
}
