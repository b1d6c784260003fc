//! `if fits(card) { offer(play, card); found = true; }` with no branch, since nothing predicts what a hand holds.

use super::Site;
use crate::script::host::{Function, Inline};
use crate::script::ir::{LocalId, Node, Op};
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{Lazy, Val};
use crate::script::types::{Plain, Type};

/// A statement that can be made to do nothing.
enum Step<'n> {
    Offer { offer: &'static Function, action: &'n Node, convert: &'static Function, card: LocalId },
    SetFlag { flag: LocalId, value: &'n Node },
}

fn steps(node: &Node) -> Option<Vec<Step<'_>>> {
    match &node.op {
        Op::Block(nodes) => Some(nodes.iter().map(steps).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect()),
        Op::Set(flag, value) if matches!(value.op, Op::Constant(_)) && value.ty == Type::BOOL => {
            Some(vec![Step::SetFlag { flag: *flag, value }])
        }
        Op::Host(offer, args) if offer.inline == Some(Inline::Offer) && offer.move_cells() == 0 => {
            let [action @ Node { op: Op::Constant(_), .. }, Node { op: Op::Host(convert, cards), .. }] = &args[..]
            else {
                return None;
            };
            let [Node { op: Op::Get(card), .. }] = cards[..] else { return None };
            let is_card = convert.inline == Some(Inline::Parameter) && convert.parameters == [Plain::Card];
            is_card.then(|| vec![Step::Offer { offer, action, convert, card }])
        }
        _ => None,
    }
}

impl Emitter<'_, '_> {
    /// Emits an `if` of this form. For any other, it emits nothing and returns `None`.
    pub fn offer_card_if(&mut self, test: Word, then: &Node, otherwise: &Node) -> Option<Val> {
        let is_plain = self.offers.is_some() && self.slots.is_none() && !self.unit.model.rules.has_copies;
        let (steps, others) = is_plain.then(|| steps(then).zip(steps(otherwise)))??;
        let has_offer = steps.iter().any(|step| matches!(step, Step::Offer { .. }));
        let keeps_type = |step: &Step<'_>| !matches!(step, Step::SetFlag { flag, .. } if self.frame.instance.locals[*flag].ty != Type::BOOL);
        (has_offer && others.is_empty() && steps.iter().all(keeps_type)).then_some(())?;
        for step in steps {
            match step {
                Step::Offer { offer, action, convert, card } => {
                    // What is not offered need not be a card.
                    let card = self.local(card).word();
                    let card = self.select(test, card, Known(0));
                    let args = [self.emit(action).ok()?, self.host(convert, &[card.into()])];
                    let head = self.head(&Site::new(offer, &args));
                    self.push_offer(head, Known(0), Known(0), test);
                }
                Step::SetFlag { flag, value } => {
                    let (new, old) = (self.emit(value).ok()?.word(), self.local(flag).word());
                    let value = self.select(test, new, old);
                    self.set_local(flag, Lazy::Done(value.into()));
                }
            }
        }
        Some(Val::unit())
    }
}
