//! Decks as arrays of cards, and stats as properties.

use std::collections::HashSet;

use super::body::Body;
use crate::ruleset::{Bearer, Span, Stat, suggestion};
use crate::script::host::{self, Effect, Function};
use crate::script::ir::{For, Node, Op, Sequence, Stepping};
use crate::script::types::{Plain, Type};

impl Body<'_, '_> {
    /// A `for` loop, whose items may be a deck's. It goes over a copy of the cards only if it could tell the difference.
    pub fn loop_node(&mut self, mut each: For, ty: Type, span: Span) -> Node {
        let deck = match each.over {
            Sequence::Items(deck) if deck.ty == Type::DECK => deck,
            _ => return self.node(Op::For(Box::new(each)), ty, span),
        };
        if each.counter.is_some() || self.locals[each.item].ty != Type::CARD || self.may_move_cards(&each.body) {
            each.over = Sequence::Items(self.prelude_call("deck_cards", vec![deck], span));
            return self.node(Op::For(Box::new(each)), ty, span);
        }
        let mut before = Vec::new();
        let (deck, place) = (self.temporary(deck, &mut before), self.unnamed(Type::INT, false));

        let operands = vec![self.get(deck, span), self.get(place, span)];
        let card = self.host("stored_card", operands, span);
        let fetch = self.statement(card, |card| Op::Let(each.item, card));
        let operands = vec![self.get(each.item, span), self.word(Plain::Card, -1, span)];
        let is_known = self.host("!=", operands, span);
        let round = self.when(is_known, vec![each.body], span);
        let body = self.after(vec![fetch], round);

        let operands = vec![self.get(deck, span)];
        let bounds = [self.word(Plain::Int, 0, span), self.host("count", operands, span)];
        let over = Sequence::Range(bounds, Stepping::By(1));
        let places = For { item: place, counter: None, over, body, size: each.size };
        let places = self.node(Op::For(Box::new(places)), ty, span);
        self.after(before, places)
    }

    fn may_move_cards(&self, node: &Node) -> bool {
        let (mut pending, mut seen) = (vec![node], HashSet::new());
        while let Some(node) = pending.pop() {
            match node.op {
                Op::Host(function, _)
                    if matches!(function.effect, Effect::Write | Effect::Draw)
                        && function.parameters.contains(&Plain::Deck) =>
                {
                    return true;
                }
                // The body of a function that calls itself may not have been checked yet.
                Op::Call(id, _) if self.checker.instances[id].recursive => return true,
                Op::Call(id, _) if seen.insert(id) => pending.push(&self.checker.instances[id].body),
                _ => {}
            }
            pending.extend(node.parts());
        }
        false
    }

    /// A call that gives an array of cards, or takes one as its last argument. It hands the arguments back for any other.
    pub fn call_with_cards(&mut self, function: &Function, args: Vec<Node>, span: Span) -> Result<Node, Vec<Node>> {
        if function.result == Plain::Cards {
            return Ok(self.prelude_call("deck_cards", args, span));
        } else if function.parameters.last() != Some(&Plain::Cards) {
            return Err(args);
        }
        Ok(self.prelude_call(&format!("{}_each", function.name), args, span))
    }

    pub fn is_stat(&self, name: &str) -> bool {
        self.checker.model.rules.stats.iter().any(|stat| stat.name.text == name)
    }

    /// `piece.NAME` or `card.NAME`.
    pub fn stat(&mut self, bearer: Node, name: &str, span: Span) -> Node {
        let rules = &self.checker.model.rules;
        let is_card = bearer.ty == Type::CARD;
        let is_theirs = |stat: &&Stat| {
            let mut cards = rules.all_cards().filter_map(|card| stat.of(Bearer::Card(card)));
            if is_card { cards.next().is_some() } else { stat.pieces.iter().any(Option::is_some) }
        };
        let found = rules.stats.iter().enumerate().find(|(_, stat)| stat.name.text == name && is_theirs(stat));
        let Some((index, stat)) = found else {
            let help = if rules.attributes.iter().any(|attribute| attribute.name.text == name) {
                format!("`{name}` is an attribute, which each piece on the board has its own of: write `{name}[cell]`")
            } else {
                let known = rules.stats.iter().filter(is_theirs).map(|stat| &stat.name.text);
                suggestion(name, known)
                    .unwrap_or_else(|| format!("give it one in the TOML, as in `stats = {{ {name} = 1 }}`"))
            };
            return self.fault(span, format!("no {} has a stat called `{name}`", bearer.ty), Some(help));
        };
        let index = self.word(Plain::Int, index as i64, span);
        self.host(host::stat_reader(stat), vec![bearer, index], span)
    }
}
