//! Variables that hold lists. As in Rhai, `game.dice.push(3)` reads the array, changes it, and stores it again.

use super::body::Body;
use crate::ruleset::{Seat, Span, VariableType};
use crate::script::ir::{LocalId, Node};
use crate::script::names::shared_variables;
use crate::script::syntax::{Expr, ExprKind, Link, LinkKind};
use crate::script::types::{Plain, Type};

/// What the array is called while it is worked on. No script can write this.
const COPY: &str = "$list";

/// The locals that hold a list's handle, and the seat whose copy of it is meant.
#[derive(Clone, Copy)]
pub(super) struct StoredList {
    handle: LocalId,
    seat: LocalId,
    span: Span,
}

impl Body<'_, '_> {
    /// Whether a link from a value of this type leads to a list: `game.NAME` or `NAME[seat]`.
    pub fn leads_to_list(&self, holder: &Type, link: &Link) -> bool {
        match (holder.plain(), &link.kind) {
            (Some(Plain::Game), LinkKind::Property(name)) => shared_variables(&self.checker.model.rules)
                .any(|(_, variable)| variable.name.text == *name && variable.holds == VariableType::List),
            (Some(Plain::ListVariable), LinkKind::Index(..)) => true,
            _ => false,
        }
    }

    pub fn stored_list(
        &mut self,
        holder: Node,
        link: &Link,
        arguments: &[LocalId],
        before: &mut Vec<Node>,
    ) -> StoredList {
        let holder = self.temporary(holder, before);
        let (handle, seat) = match &link.kind {
            LinkKind::Property(name) => {
                let (handle, seat) =
                    (self.handle(name, link.span), self.word(Plain::Seat, Seat::FIRST.index() as i64, link.span));
                (self.temporary(handle, before), self.temporary(seat, before))
            }
            _ => (holder, arguments[0]),
        };
        if !matches!(self.locals[seat].ty, Type::Plain(Plain::Seat) | Type::Any | Type::Never) {
            let message =
                format!("each player has their own list, so this index must be a seat, not `{}`", self.locals[seat].ty);
            before.push(self.fault(link.span, message, Some("write `NAME[me][index]` for an item".to_owned())));
            let seat = self.word(Plain::Seat, 0, link.span);
            return StoredList { handle, seat: self.temporary(seat, before), span: link.span };
        }
        StoredList { handle, seat, span: link.span }
    }

    pub fn store_list(&mut self, StoredList { handle, seat, span }: StoredList, items: Node) -> Node {
        let items = self.without_tuples(items);
        if !matches!(items.ty.item().unwrap_or(&items.ty), Type::Never | Type::Any)
            && items.ty != Type::array(Type::INT)
        {
            return self.fault(span, format!("this variable holds a list of whole numbers, not `{}`", items.ty), None);
        }
        let args = vec![self.get(handle, span), self.get(seat, span), items];
        self.prelude_call("list_store", args, span)
    }

    /// Checks `work` on a variable that holds a copy of the list, and stores that if it has changed it.
    pub fn with_list(
        &mut self,
        list: StoredList,
        mut before: Vec<Node>,
        work: impl FnOnce(&mut Self, &Expr) -> Node,
    ) -> Node {
        let StoredList { handle, seat, span } = list;
        let args = vec![self.get(handle, span), self.get(seat, span)];
        let (items, depth) = (self.prelude_call("list_items", args, span), self.scope.len());
        let copy = self.declare(COPY, span, &items.ty);
        before.push(self.statement(items, |items| crate::script::ir::Op::Let(copy, items)));
        let mut result = work(self, &Expr { kind: ExprKind::Name(COPY.to_owned()), span });
        self.scope.truncate(depth);
        if self.locals[copy].changes {
            let is_unit = result.ty == Type::UNIT;
            if !is_unit {
                result = self.hoist(result, &mut before);
            }
            let items = self.get(copy, span);
            let stored = self.store_list(list, items);
            before.push(if is_unit { std::mem::replace(&mut result, stored) } else { stored });
        }
        self.after(before, result)
    }
}
