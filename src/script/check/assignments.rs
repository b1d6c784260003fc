//! Assignment to variables, and to their items and fields.

use super::body::Body;
use super::chains::GAME;
use super::tuples::place_in;
use crate::ruleset::Span;
use crate::script::host::{INDEX_GET, INDEX_SET, WRITE_VARIABLE};
use crate::script::ir::{Change, LocalId, Node};
use crate::script::syntax::{Expr, ExprKind, Link, LinkKind};
use crate::script::types::{Plain, Type};

/// The key that a link names outright, as `.key` or as `["key"]`.
fn key_of(link: &Link) -> Option<&str> {
    match &link.kind {
        LinkKind::Property(key) | LinkKind::Index(Expr { kind: ExprKind::Text(key), .. }, _) => Some(key),
        _ => None,
    }
}

/// The way to a part of something, with the locals that hold the arguments of each link.
#[derive(Clone, Copy)]
struct Path<'a> {
    root: &'a Expr,
    links: &'a [Link],
    arguments: &'a [Vec<LocalId>],
}

impl Body<'_, '_> {
    /// `target = value`, or `target += value` and the like. The value runs first.
    pub fn assign(&mut self, target: &Expr, operator: Option<&str>, value: &Expr, span: Span) -> Node {
        let mut before = Vec::new();
        let value = self.any_value(value);
        let node = match (&target.kind, self.variable(target)) {
            (_, Some(local)) => self.assign_variable(local, operator, value, &mut before, span),
            (ExprKind::Chain(root, links), _) => {
                let value = self.hoist(value, &mut before);
                let arguments = self.link_arguments(links, &mut before);
                let path = Path { root, links, arguments: &arguments };
                match self.assign_in_list(path, operator, value, span) {
                    Ok(node) => node,
                    Err(value) => self.assign_part(path, operator, value, &mut before, span),
                }
            }
            (ExprKind::Name(name), _) if self.checker.names.constants.contains_key(name) => {
                let per_player =
                    self.checker.model.rules.variables.iter().any(|it| it.per_player && it.name.text == *name);
                let help = if per_player {
                    format!("each player has their own: write `{name}[me]`")
                } else {
                    "to remember something between moves, declare it under [variables] in the TOML".to_owned()
                };
                self.fault(target.span, format!("`{name}` is a constant, and cannot be changed"), Some(help))
            }
            _ => {
                self.value(target);
                self.foreign(span, "this assignment")
            }
        };
        self.after(before, node)
    }

    fn assign_variable(
        &mut self,
        local: LocalId,
        operator: Option<&str>,
        value: Node,
        before: &mut Vec<Node>,
        span: Span,
    ) -> Node {
        let value = if operator.is_some() { self.hoist(value, before) } else { value };
        let value = if operator.is_some() { self.without_tuples(value) } else { value };
        if operator == Some("+") && self.locals[local].ty.item().is_some() && value.ty != Type::Any {
            let method = if value.ty.item().is_some() { "append" } else { "push" };
            let args = vec![self.get(local, span), value];
            return self.builtin(method, args, Some(local), span);
        }
        let value = self.updated(operator, |this| this.get(local, span), value, span);
        self.set(local, value)
    }

    /// The value to store: `value` itself, or the old value combined with it.
    fn updated(
        &mut self,
        operator: Option<&str>,
        old: impl FnOnce(&mut Self) -> Node,
        value: Node,
        span: Span,
    ) -> Node {
        let Some(operator) = operator else {
            return value;
        };
        let old = old(self);
        if old.ty.item().is_some() {
            return self.foreign(span, format!("`{operator}=` on an array"));
        }
        self.operate(operator, vec![old, value], span)
    }

    /// Stores a value at the end of a path into a variable, by replacing each map on the way with a changed copy.
    fn store(
        &mut self,
        root: &Expr,
        links: &[Link],
        arguments: &[Vec<LocalId>],
        value: Node,
        before: &mut Vec<Node>,
    ) -> Option<Node> {
        let local = self.variable(root)?;
        let Some((last, path)) = links.split_last() else { return Some(self.set(local, value)) };
        let (holder, value) = (self.follow(root, path, arguments), self.hoist(value, before));
        match (&last.kind, key_of(last)) {
            (LinkKind::Index(_, start), None) if path.is_empty() && holder.ty.item().is_some() => {
                let operands = vec![self.get(arguments[0][0], last.span), value];
                Some(self.change(Change::Store, local, operands, *start))
            }
            _ if let Some(place) = place_in(&holder.ty, last) => {
                let changed = self.with_tuple_item(holder, place, value, last.span);
                self.store(root, path, arguments, changed, before)
            }
            (_, Some(key)) if self.checker.fields_of(&holder.ty).is_some() => {
                let changed = self.with_field(holder, key, value, last.span);
                self.store(root, path, arguments, changed, before)
            }
            _ => None,
        }
    }

    /// An assignment to a variable that holds a list, or to an item of it. If it is none, the value is handed back.
    fn assign_in_list(
        &mut self,
        path: Path<'_>,
        operator: Option<&str>,
        value: Node,
        span: Span,
    ) -> Result<Node, Node> {
        let Path { root, links, arguments } = path;
        let holder = match (&root.kind, self.variable(root)) {
            (_, Some(local)) => Some(&self.locals[local].ty),
            (ExprKind::Name(name), None) => self.checker.names.constants.get(name).map(|constant| &constant.ty),
            _ => None,
        };
        if !holder.zip(links.first()).is_some_and(|(holder, link)| self.leads_to_list(holder, link)) {
            return Err(value);
        }
        let (mut before, holder) = (Vec::new(), self.value(root));
        let list = self.stored_list(holder, &links[0], &arguments[0], &mut before);
        if links.len() == 1 && operator.is_none() {
            let stored = self.store_list(list, value);
            return Ok(self.after(before, stored));
        }
        Ok(self.with_list(list, before, |this, copy| {
            let mut before = Vec::new();
            let node = match this.variable(copy).filter(|_| links.len() == 1) {
                Some(local) => this.assign_variable(local, operator, value, &mut before, span),
                None => {
                    let within = Path { root: copy, links: &links[1..], arguments: &arguments[1..] };
                    this.assign_part(within, operator, value, &mut before, span)
                }
            };
            this.after(before, node)
        }))
    }

    fn assign_part(
        &mut self,
        Path { root, links, arguments }: Path<'_>,
        operator: Option<&str>,
        value: Node,
        before: &mut Vec<Node>,
        span: Span,
    ) -> Node {
        let Some((last, path)) = links.split_last() else {
            return self.foreign(span, "this assignment");
        };
        let holder = self.follow(root, path, arguments);
        let variable = self.variable(root);
        let index = |this: &mut Self| this.get(arguments[path.len()][0], last.span);
        match (&last.kind, holder.ty.clone(), variable) {
            (_, Type::Never, _) => holder,
            (LinkKind::Property(name), Type::CARD | Type::Plain(Plain::Kind), _) => {
                let help = "for a number that changes, give the piece an attribute, or use a variable".to_owned();
                self.fault(last.span, format!("`{name}` is a stat, which cannot be changed in a game"), Some(help))
            }
            (LinkKind::Property(name), GAME, _) if path.is_empty() => match self.handle(name, last.span) {
                unknown @ Node { ty: Type::Never, .. } => unknown,
                handle => {
                    let value =
                        self.updated(operator, |this| this.property(vec![holder], name, last.span), value, span);
                    self.host(WRITE_VARIABLE, vec![handle, value], last.span)
                }
            },
            (LinkKind::Index(_, start), Type::Array(_), Some(local)) if path.is_empty() => {
                let read = |this: &mut Self| {
                    let index = index(this);
                    this.item(holder, index, *start)
                };
                // Reading the item also checks the type of the index.
                let old = read(self);
                let value = self.updated(operator, |_| old, value, span);
                let operands = vec![index(self), value];
                self.change(Change::Store, local, operands, *start)
            }
            (LinkKind::Index(..), Type::Plain(plain), _)
                if path.is_empty() && !matches!(plain, Plain::Int | Plain::Text) =>
            {
                let read = |this: &mut Self| {
                    let operands = vec![this.value(root), index(this)];
                    this.host(INDEX_GET, operands, last.span)
                };
                let value = self.updated(operator, read, value, span);
                let operands = vec![holder, index(self), value];
                self.host(INDEX_SET, operands, last.span)
            }
            (_, Type::Array(_), None) if path.is_empty() || matches!(root.kind, ExprKind::Name(_)) => {
                self.constant_array(root.span)
            }
            (_, map, Some(local))
                if (map.is_map() || place_in(&map, last).is_some()) && !self.constants.contains(&local) =>
            {
                before.push(holder);
                let old = |this: &mut Self| this.follow(root, links, arguments);
                let is_there = map.is_tuple() || key_of(last).is_some_and(|key| self.has_field(&map, key));
                let value = self.updated(operator.filter(|_| is_there), old, value, span);
                let stored =
                    (is_there || operator.is_none()).then(|| self.store(root, links, arguments, value, before));
                stored.flatten().unwrap_or_else(|| {
                    self.widen(local, &Type::Any);
                    let help = "to count by cell or by seat, use an array with `cell.index()` or `seat.number()`";
                    self.foreign_with_help(span, "a change to a map whose keys are worked out", help)
                })
            }
            (LinkKind::Property(name), ty @ Type::Plain(_), _) => {
                self.fault(last.span, format!("`{ty}` has no property `{name}`"), None)
            }
            _ => {
                variable.into_iter().for_each(|local| self.widen(local, &Type::Any));
                self.try_tuples();
                self.foreign_with(
                    std::slice::from_ref(&holder.ty),
                    span,
                    format!("this change to a part of `{}`", holder.ty),
                )
            }
        }
    }
}
