//! What one player knows of a game.

use std::sync::Arc;

use super::{Model, Move, State};
use crate::ruleset::Seat;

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

    /// The position as seen: hidden layers are empty, and hidden variables have their starting values.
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
    /// Wipes from a state every layer and variable that the viewer may not see.
    pub(crate) fn conceal(&self, state: &mut State, viewer: Option<Seat>) {
        for field in &self.fields {
            field.conceal(state, viewer);
        }
    }

    /// An event as a viewer sees it.
    pub(crate) fn witness(&self, event: Event, viewer: Option<Seat>) -> Event {
        match event.deed {
            Deed::Move(mv) if self.actions[mv.action()].secret && viewer != Some(event.seat) => {
                Event { deed: Deed::Hidden, ..event }
            }
            _ => event,
        }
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
