//! Cards and sealed orders in a position's text.

use super::sheets::Reading;
use crate::board::Direction;
use crate::ruleset::{Card, Seat, Viewers, suggestion};
use crate::state::{Deck, Form, Model, Move, Order, Parameter, Slot, State};

const UNKNOWN: &str = "?";

impl Model {
    /// From the bottom up.
    pub(super) fn deck_text(&self, state: &State, deck: &Deck) -> String {
        let code = |slot: &Slot| slot.card().map_or(UNKNOWN, |card| &self.rules.card(card).code);
        deck.slots(state).iter().map(code).collect::<Vec<_>>().join(":")
    }

    pub(super) fn read_deck<'a>(
        &self,
        state: &mut State,
        deck: &Deck,
        codes: impl Iterator<Item = &'a str>,
    ) -> Reading<()> {
        for code in codes {
            let unknown = || {
                let help = suggestion(code, self.rules.cards.iter().map(|card| &card.code));
                format!("this game has no card `{code}`{}", help.map_or(String::new(), |help| format!("; {help}")))
            };
            let card = (code != UNKNOWN).then(|| self.rules.parse_card(code).ok_or_else(unknown)).transpose()?;
            self.add_read_card(state, deck, card, false)?;
        }
        Ok(())
    }

    fn add_read_card(&self, state: &mut State, deck: &Deck, card: Option<Card>, under: bool) -> Reading<()> {
        if deck.len(state) == deck.capacity {
            return Err(format!("{} cannot hold more than {} cards", self.deck_name(deck), deck.capacity));
        }
        deck.insert(state, card.map_or(Slot::UNKNOWN, |card| Slot::new(card, Viewers::NONE)), under);
        Ok(())
    }

    /// The cards that a position does not name take the places of its `?`. The rest go under the zones that they start in.
    pub(super) fn complete_cards(&self, state: &mut State) -> Reading<()> {
        let mut left: Vec<u32> = self.rules.cards.iter().map(|card| card.copies).collect();
        for card in self.decks().iter().flat_map(|deck| deck.cards(state)) {
            let (name, copies) = (&self.rules.card(card).code, self.rules.card(card).copies);
            left[card.index()] =
                left[card.index()].checked_sub(1).ok_or(format!("the game has only {copies} of the card `{name}`"))?;
        }
        for deck in self.decks() {
            for slot in deck.slots_mut(state).iter_mut().filter(|slot| slot.card().is_none()) {
                let spare = self
                    .rules
                    .all_cards()
                    .find(|card| left[card.index()] > 0)
                    .ok_or("there are more cards than the game has")?;
                left[spare.index()] -= 1;
                *slot = Slot::new(spare, Viewers::NONE);
            }
            deck.tidy(state);
        }
        for deck in self.decks() {
            for &card in self.rules.card_zones[deck.zone].start[deck.owner.map_or(0, Seat::index)].iter().rev() {
                if left[card.index()] > 0 {
                    left[card.index()] -= 1;
                    self.add_read_card(state, deck, Some(card), true)?;
                }
            }
        }
        self.forget_cards(state, Viewers::ALL);
        Ok(())
    }

    /// The action, and then each cell after `@` and each parameter. A seat follows `#`, and a text `'`.
    pub(super) fn order_text(&self, order: Option<Order>) -> String {
        let Some(Order::Known(mv)) = order else { return order.map_or("", |_| UNKNOWN).to_owned() };
        let cells = mv.from().into_iter().chain(mv.to()).map(|cell| format!("@{}", self.board().name(cell)));
        let parameters = mv.parameters().map(|parameter| self.parameter_text(parameter));
        [self.actions[mv.action()].name.clone()]
            .into_iter()
            .chain(cells)
            .chain(parameters)
            .collect::<Vec<_>>()
            .join(":")
    }

    fn parameter_text(&self, parameter: Parameter) -> String {
        match parameter {
            Parameter::Text(_) => format!("'{}", self.parameter_name(parameter)),
            Parameter::Seat(seat) => format!("#{seat}"),
            Parameter::Kind(kind) => self.rules.kind(kind).name.text.clone(),
            Parameter::Number(_) | Parameter::Direction(_) | Parameter::Card(_) => self.parameter_name(parameter),
        }
    }

    fn read_parameter(&self, text: &str) -> Option<Parameter> {
        let rules = &self.rules;
        let named = rules.all_cards().map(Parameter::Card).chain(rules.all_kinds().map(Parameter::Kind));
        let others = rules.seats().map(Parameter::Seat).chain(Direction::ALL.map(Parameter::Direction));
        let mut all = named.chain(others).chain(self.texts.iter().map(|(text, _)| Parameter::Text(text)));
        text.parse()
            .ok()
            .map(Parameter::Number)
            .or_else(|| all.find(|&parameter| self.parameter_text(parameter) == text))
    }

    pub(super) fn read_order(&self, text: &str) -> Reading<Option<Order>> {
        match text {
            "-" => Ok(None),
            UNKNOWN => Ok(Some(Order::Hidden)),
            _ => self
                .read_sealed_move(text)
                .map(|mv| Some(Order::Known(mv)))
                .ok_or(format!("`{text}` is no simultaneous move of this game")),
        }
    }

    fn read_sealed_move(&self, text: &str) -> Option<Move> {
        let (name, parts) = text.split_once(':').unwrap_or((text, ""));
        let action = self.actions.iter().position(|action| action.name == name && action.simultaneous)?;
        let (mut cells, mut parameters) = (Vec::new(), Vec::new());
        for part in parts.split(':').filter(|part| !part.is_empty()) {
            match part.strip_prefix('@') {
                Some(cell) => cells.push(self.board().parse(cell)?.0),
                None => parameters.push(self.read_parameter(part)?.parts()),
            }
        }
        let [first, second] = [0, 1].map(|place| parameters.get(place).copied());
        let fits =
            cells.len() + parameters.len() == self.actions[action].arity && cells.len().max(parameters.len()) <= 2;
        let [first_value, second_value] = [first, second].map(|parameter| parameter.map_or(0, |(_, value)| value));
        (fits && Move::SECOND_RANGE.contains(&second_value)).then_some(())?;
        let form = Form::new(action, cells.len(), first.map(|(ty, _)| ty)).with_second(second.map(|(ty, _)| ty));
        let to = cells.pop().unwrap_or(0);
        Some(Move::new(form, first_value, cells.pop().unwrap_or(0), to).with_second(second_value))
    }
}
