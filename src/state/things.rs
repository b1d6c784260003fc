//! What a move is made with: its action, its piece, its card and its parameters.

use smallvec::SmallVec;

use super::{Model, Move, Parameter, State};
use crate::ruleset::{Card, Kind};

/// Something that a player can choose to use, or do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Piece(Kind),
    Card(Card),
    /// By its index.
    Action(usize),
    /// Any other parameter, with its action.
    Value(usize, Parameter),
}

impl Model {
    /// The things that a move uses, in the position that it is played from.
    pub fn things_of(&self, state: &State, mv: Move) -> SmallVec<[Thing; 4]> {
        let mut things = SmallVec::from_elem(Thing::Action(mv.action()), 1);
        for parameter in mv.parameters() {
            things.push(match parameter {
                Parameter::Kind(kind) => Thing::Piece(kind),
                Parameter::Card(card) => Thing::Card(card),
                other => Thing::Value(mv.action(), other),
            });
        }
        let piece = mv.from().or(mv.to()).and_then(|cell| self.piece_at(state, cell));
        let own = piece.filter(|piece| piece.owner == Some(state.turn())).map(|piece| Thing::Piece(piece.kind));
        let card = if self.rules.cards.is_empty() { None } else { self.card_of(mv).map(Thing::Card) };
        for thing in own.into_iter().chain(card) {
            if !things.contains(&thing) {
                things.push(thing);
            }
        }
        things
    }

    /// What a designer calls it.
    pub fn thing_name(&self, thing: Thing) -> String {
        let name = match thing {
            Thing::Piece(kind) => self.rules.kind(kind).name.text.clone(),
            Thing::Card(card) => return self.rules.card(card).title.clone(),
            Thing::Action(action) => self.actions[action].name.clone(),
            Thing::Value(action, value) => format!("{}: {}", self.actions[action].name, self.parameter_name(value)),
        };
        name.replace('_', " ")
    }
}
