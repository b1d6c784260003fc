//! Decks as arrays of cards, and stats as properties.

use super::body::Body;
use crate::ruleset::{Bearer, Span, Stat, suggestion};
use crate::script::host::{self, Function};
use crate::script::ir::Node;
use crate::script::types::{Plain, Type};

impl Body<'_, '_> {
    /// A deck's cards in place of the deck. Any other value stays as it is.
    pub fn as_cards(&mut self, node: Node) -> Node {
        let span = node.span;
        if node.ty == Type::DECK { self.prelude_call("deck_cards", vec![node], span) } else { node }
    }

    /// A call that gives an array of cards, or takes one as its last argument. It hands the arguments back for any other.
    pub fn call_with_cards(&mut self, function: &Function, mut args: Vec<Node>, span: Span) -> Result<Node, Vec<Node>> {
        if function.result == Plain::Cards {
            return Ok(self.prelude_call("deck_cards", args, span));
        }
        match args.pop_if(|_| function.parameters.last() == Some(&Plain::Cards)) {
            Some(cards) => args.push(self.as_cards(cards)),
            None => return Err(args),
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
