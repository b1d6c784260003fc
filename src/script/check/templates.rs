//! Texts that are built: with `${...}`, `+` or `to_string`.
//!
//! A text is a number in a table that only grows. So a template is compiled where it can make only a few texts, and as
//! a reason, which ends the game.

use super::body::Body;
use crate::ruleset::Span;
use crate::script::host::{JOIN, TEXT_OF};
use crate::script::ir::{Node, Op};
use crate::script::syntax::{Expr, ExprKind};
use crate::script::types::{Plain, Type};

impl Body<'_, '_> {
    pub fn as_reason<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.in_reason, true);
        let checked = check(self);
        self.in_reason = outer;
        checked
    }

    pub fn template(&mut self, parts: &[Expr], span: Span) -> Node {
        let parts: Vec<Expr> =
            parts.iter().filter(|it| !matches!(&it.kind, ExprKind::Text(text) if text.is_empty())).cloned().collect();
        let mut before = Vec::new();
        let nodes = self.operands(&parts, &mut before);
        if !self.can_spell(&nodes) {
            let types: Vec<Type> = nodes.iter().map(|node| node.ty.clone()).collect();
            return self.foreign_with(&types, span, "this text with `${...}` in it");
        }
        let text = self.spell(nodes, span);
        self.after(before, text)
    }

    /// Whether the text of these parts, one after another, can be built in native code.
    pub fn can_spell(&self, nodes: &[Node]) -> bool {
        let holes: Vec<&Node> = nodes.iter().filter(|node| !matches!(node.op, Op::Constant(_))).collect();
        let has_few = |node: &&Node| {
            matches!(node.ty.plain(), Some(Plain::Seat | Plain::Kind | Plain::Card | Plain::Direction | Plain::Bool))
        };
        let is_bounded = self.in_reason || (holes.len() <= 2 && holes.iter().all(has_few));
        let can_show = |node: &Node| {
            has_few(&node) || matches!(node.ty, Type::TEXT | Type::INT | Type::FLOAT | Type::Number | Type::CELL)
        };
        is_bounded && nodes.iter().all(can_show)
    }

    pub fn spell(&mut self, nodes: Vec<Node>, span: Span) -> Node {
        let mut text: Option<Node> = None;
        for node in nodes {
            let part = if node.ty == Type::TEXT { node } else { self.host(TEXT_OF, vec![node], span) };
            text = Some(match text {
                Some(start) => self.host(JOIN, vec![start, part], span),
                None => part,
            });
        }
        text.unwrap_or_else(|| self.foreign(span, "an empty template"))
    }
}
