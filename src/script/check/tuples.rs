//! Short arrays that serve as records, such as `[cell, cost]`. They are read and changed at constant indexes.

use super::body::Body;
use crate::ruleset::Span;
use crate::script::ir::{Node, Op};
use crate::script::syntax::{Expr, ExprKind, Link, LinkKind};
use crate::script::types::{Constant, Entry, Type, for_seat};

/// The item of a tuple that a link names outright.
pub(super) fn place_in(tuple: &Type, link: &Link) -> Option<usize> {
    let (Type::Tuple(items), LinkKind::Index(Expr { kind: ExprKind::Int(index), .. }, _)) = (tuple, &link.kind) else {
        return None;
    };
    let place = if *index < 0 { index.checked_add(items.len() as i64)? } else { *index };
    usize::try_from(place).ok().filter(|&place| place < items.len())
}

impl Body<'_, '_> {
    /// Checks the function again with its inner literals as tuples, which can be copied where arrays cannot.
    pub fn try_tuples(&mut self) {
        self.hints.tuples.extend(&self.inner_literals);
    }

    pub fn tuple(&mut self, items: Vec<Node>, span: Span) -> Node {
        let (board, types) = (self.checker.model.board(), items.iter().map(|item| item.ty.clone()).collect::<Vec<_>>());
        let constant_for = |seat| {
            let entry = |item: &Node| match &item.op {
                Op::Constant(values) => Some(Entry { ty: item.ty.clone(), value: for_seat(values, seat).clone() }),
                _ => None,
            };
            Entry::tuple(&items.iter().map(entry).collect::<Option<Vec<_>>>()?, board)
        };
        if let Some(constant) = self.checker.model.rules.seats().map(constant_for).collect::<Option<Constant>>() {
            return self.constant(constant, span);
        }
        match Type::tuple(types[..].into(), board) {
            _ if types.contains(&Type::Never) => self.node(Op::Block(items), Type::Never, span),
            Type::Any => self.foreign_with(&types, span, "this array of several types"),
            ty => self.node(Op::Pack(items), ty, span),
        }
    }

    pub fn tuple_item(&mut self, tuple: Node, place: usize, span: Span) -> Node {
        let Type::Tuple(items) = tuple.ty.clone() else { return tuple };
        let start = items[..place].iter().filter_map(|item| item.words(self.checker.model.board())).sum();
        self.node(Op::Part(Box::new(tuple), start), items[place].clone(), span)
    }

    /// A copy with another value at one place. `value` has no effects.
    pub fn with_tuple_item(&mut self, tuple: Node, place: usize, value: Node, span: Span) -> Node {
        let Type::Tuple(types) = tuple.ty.clone() else { return tuple };
        let (mut before, mut items) = (Vec::new(), Vec::new());
        let local = self.temporary(tuple, &mut before);
        for other in 0..types.len() {
            let tuple = self.get(local, span);
            items.push(self.tuple_item(tuple, other, span));
        }
        items[place] = value;
        let copy = self.tuple(items, span);
        self.after(before, copy)
    }

    /// Leaves a tuple to the interpreter, where it is used as a whole array.
    pub fn without_tuples(&mut self, node: Node) -> Node {
        if !node.ty.is_tuple() {
            return node;
        }
        let what = format!("this use of the array `{}`", node.ty);
        self.foreign_with_help(
            node.span,
            what,
            "such an array can be copied, compared, and read one item at a time, as in `pair[0]`",
        )
    }
}
