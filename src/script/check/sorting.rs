//! `sort` with a closure: each item in turn is put in its place among those before it, as in the interpreter.

use super::body::{Body, Callback};
use crate::ruleset::Span;
use crate::script::ir::{self, Change, LocalId, Node, Op, Query, Sequence};
use crate::script::limits::SHORT_SORT;
use crate::script::types::{Constant, Plain, Type, Value};

/// The locals of the search for one item's place.
struct Search {
    sorted: LocalId,
    is_short: LocalId,
    item: LocalId,
    low: LocalId,
    high: LocalId,
}

impl Body<'_, '_> {
    /// Sorts the array in a variable.
    pub fn sort(&mut self, array: LocalId, comparer: &Callback, span: Span) -> Node {
        let (ty, size) = (self.locals[array].ty.clone(), self.size);
        let item = match ty.item() {
            _ if self.constants.contains(&array) => return self.constant_array(span),
            Some(item) if *item != Type::Never && item.item().is_none() => item.clone(),
            _ => return self.unfit_for_callback(comparer, &ty, span),
        };
        let (mut before, items) = (Vec::new(), self.get(array, span));
        let len = self.node(Op::Query(Query::Len, vec![items]), Type::INT, span);
        let operands = vec![len, self.word(Plain::Int, SHORT_SORT as i64, span)];
        let is_short = self.host("<=", operands, span);
        let search = Search {
            sorted: self.unnamed(ty.clone(), true),
            is_short: self.temporary(is_short, &mut before),
            item: self.unnamed(item, false),
            low: self.unnamed(Type::INT, true),
            high: self.unnamed(Type::INT, true),
        };
        let empty = self.constant(Constant { ty, values: [Value::List([].into())].into() }, span);
        before.push(self.statement(empty, |value| Op::Let(search.sorted, value)));

        let narrowing = match self.narrow(&search, comparer, span) {
            Ok(narrowing) => narrowing,
            Err(unfit) => return unfit,
        };
        let index = self.unnamed(Type::INT, false);
        let (start, end) = (self.word(Plain::Int, 0, span), self.get(index, span));
        let bounds = vec![self.get(search.low, span), self.get(search.high, span)];
        let searching = ir::Loop { test: Some(self.host("<", bounds, span)), test_first: true, body: narrowing };
        let placed = vec![self.get(search.low, span), self.get(search.item, span)];
        let steps = vec![
            self.statement(start, |value| Op::Let(search.low, value)),
            self.statement(end, |value| Op::Let(search.high, value)),
            self.node(Op::Loop(Box::new(searching)), Type::UNIT, span),
            self.node(Op::Change(Change::Insert, search.sorted, placed), Type::UNIT, span),
        ];
        let (body, over) = (self.node(Op::Block(steps), Type::UNIT, span), Sequence::Items(self.get(array, span)));
        let each = ir::For { item: search.item, counter: Some(index), over, body, size: self.size - size };
        before.push(self.node(Op::For(Box::new(each)), Type::UNIT, span));
        let sorted = self.get(search.sorted, span);
        let stored = self.set(array, sorted);
        self.after(before, stored)
    }

    /// One comparison, and what it does to the bounds.
    fn narrow(&mut self, search: &Search, comparer: &Callback, span: Span) -> Result<Node, Node> {
        let mut before = Vec::new();
        let operands = [search.is_short, search.low, search.high].map(|local| self.get(local, span));
        let probe = self.prelude_call("array_probe", operands.into(), span);
        let probe = self.temporary(probe, &mut before);
        let [sorted, index] = [search.sorted, probe].map(|local| self.get(local, span));
        let other = self.item(sorted, index, span);
        let other = self.temporary(other, &mut before);

        let answer = self.call_back(comparer, &[search.item, other])?;
        let comes_first = match answer.ty.clone() {
            Type::BOOL => answer,
            Type::INT | Type::FLOAT | Type::Number => {
                let decimal = if answer.ty == Type::FLOAT { answer } else { self.host("to_float", vec![answer], span) };
                self.host("$negative", vec![decimal], span)
            }
            other => {
                return Err(self.foreign_with(&[other], span, "a comparer that gives neither a number nor a flag"));
            }
        };
        let (here, operands) = (self.get(probe, span), vec![self.get(probe, span), self.word(Plain::Int, 1, span)]);
        let next = self.host("+", operands, span);
        let lower = self.statement(here, |value| Op::Set(search.high, value));
        let higher = self.statement(next, |value| Op::Set(search.low, value));
        let step = self.branch([comes_first, lower, higher], false, span);
        Ok(self.after(before, step))
    }
}
