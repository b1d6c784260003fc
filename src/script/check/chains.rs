//! Properties, methods and indexes, and assignment to them.
//!
//! Rhai runs all the arguments of a chain before its root: `a().f(b()).g(c())` runs b, c, a.

use super::body::Body;
use super::callbacks::{Callback, Method};
use crate::ruleset::{Span, suggestion};
use crate::script::host::{self, INDEX_GET, INDEX_SET, READ_VARIABLE, WRITE_VARIABLE};
use crate::script::ir::{Change, LocalId, Node, Op};
use crate::script::names::{shared_variables, variable_handle};
use crate::script::parse;
use crate::script::syntax::{Expr, ExprKind, Link, LinkKind, written_name};
use crate::script::types::{Plain, Type};

const GAME: Type = Type::Plain(Plain::Game);

impl Body<'_, '_> {
    /// The closure of a link that is `filter` or the like. It is called where it stands, and is never a value.
    fn link_callback<'e>(&self, link: &'e Link) -> Option<(Method, Callback<'e>)> {
        let LinkKind::Method(name, args) = &link.kind else { return None };
        let is_own = self.checker.functions.find(name, args.len()).is_some();
        Some((Method::of(name, args.len()).filter(|_| !is_own)?, self.callback(args.first()?)?))
    }

    /// Runs the arguments of each link into locals.
    fn link_arguments(&mut self, links: &[Link], before: &mut Vec<Node>) -> Vec<Vec<LocalId>> {
        let mut all = Vec::new();
        for link in links {
            let args = match &link.kind {
                LinkKind::Property(_) => &[][..],
                LinkKind::Method(_, args) => &args[usize::from(self.link_callback(link).is_some())..],
                LinkKind::Index(index, _) => std::slice::from_ref(index),
            };
            let hoist = |arg: &Expr| {
                let node = self.value(arg);
                self.temporary(node, before)
            };
            all.push(args.iter().map(hoist).collect());
        }
        all
    }

    pub fn chain(&mut self, root: &Expr, links: &[Link]) -> Node {
        let mut before = Vec::new();
        let arguments = self.link_arguments(links, &mut before);
        let node = self.follow(root, links, &arguments);
        self.after(before, node)
    }

    fn follow(&mut self, root: &Expr, links: &[Link], arguments: &[Vec<LocalId>]) -> Node {
        let mut node = self.value(root);
        let variable = self.variable(root);
        for (depth, (link, arguments)) in links.iter().zip(arguments).enumerate() {
            let reads_part = !matches!(link.kind, LinkKind::Method(..));
            let mut args = vec![if reads_part { self.present(Node { span: link.span, ..node }) } else { node }];
            args.extend(arguments.iter().map(|&it| self.get(it, link.span)));
            node = match &link.kind {
                LinkKind::Property(name) => self.property(args, name, link.span),
                LinkKind::Method(name, _) => match self.link_callback(link) {
                    Some((method, callback)) => self.each(method, args, callback, variable, link.span),
                    None => self.method(name, args, variable.filter(|_| depth == 0), link.span),
                },
                LinkKind::Index(Expr { kind: ExprKind::Text(key), .. }, _) if matches!(args[0].ty, Type::Record(_)) => {
                    self.property(args, key, link.span)
                }
                LinkKind::Index(_, start) => self.index(args, *start, link.span),
            };
            // What only the interpreter can run may change an array inside the variable.
            if let (Op::Foreign, Type::Any, Some(variable)) = (&node.op, &node.ty, variable)
                && self.locals[variable].ty.is_container()
            {
                self.widen(variable, &Type::Any);
            }
        }
        node
    }

    fn property(&mut self, mut args: Vec<Node>, name: &str, span: Span) -> Node {
        match args[0].ty.clone() {
            GAME => {
                let handle = self.handle(name, span);
                let read = self.host(READ_VARIABLE, vec![handle], span);
                self.after(args, read)
            }
            Type::Never | Type::Any => args.swap_remove(0),
            Type::Record(records) => self.field(args.swap_remove(0), &records, name, span),
            Type::Array(_) if ["len", "is_empty"].contains(&name) => self.builtin(name, args, None, span),
            ty if parse::is_standard(&format!("get${name}"), std::slice::from_ref(&ty)) => {
                self.foreign(span, format!("`.{name}`"))
            }
            ty => {
                let help = (!host::named(name).is_empty()).then(|| format!("write `.{name}()`"));
                let help = help.or(parse::habits::in_method(name).map(str::to_owned));
                self.fault(span, format!("`{ty}` has no property `{name}`"), help)
            }
        }
    }

    /// The handle of the variable `game.name`.
    fn handle(&mut self, name: &str, span: Span) -> Node {
        let model = self.checker.model;
        if let Some((index, _)) = shared_variables(&model.rules).find(|it| it.1.name.text == name) {
            return self.constant(variable_handle(model, index), span);
        }
        let help = if model.rules.variables.iter().any(|it| it.name.text == name) {
            format!("each player has their own: write `{name}[me]`")
        } else {
            let known = shared_variables(&model.rules).map(|it| &it.1.name.text);
            suggestion(name, known).unwrap_or_else(|| "declare it under [variables] in the TOML".to_owned())
        };
        self.fault(span, format!("`game` has no variable `{name}`"), Some(help))
    }

    fn method(&mut self, name: &str, args: Vec<Node>, receiver: Option<LocalId>, span: Span) -> Node {
        let functions = self.checker.functions;
        let (written, types) = (written_name(name), args.iter().map(|it| it.ty.clone()).collect::<Vec<_>>());
        // Rhai prefers a script function without the receiver as a parameter, and gives it `this`.
        if let Some(function) = functions.find(name, args.len() - 1) {
            if functions.list[function].mentions.this {
                self.check_untyped(name, span);
                receiver.into_iter().for_each(|local| self.widen(local, &Type::Any));
                return self.foreign(span, "a method that the script defines");
            }
            let message = format!(
                "`.{written}(...)` would call the script's own `{written}`, and lose what stands before the dot"
            );
            return self.fault(span, message, Some(format!("rename the script's `{written}`")));
        }
        if functions.find(name, args.len()).is_some()
            && host::named(name).is_empty()
            && !parse::is_standard(name, &types)
        {
            let message = format!("a script's function cannot be called with a dot, as `.{written}(...)` is");
            return self.fault(span, message, Some(format!("write `{written}(value, ...)`")));
        }
        self.builtin(name, args, receiver, span)
    }

    fn index(&mut self, mut args: Vec<Node>, start: Span, span: Span) -> Node {
        match args[0].ty.clone() {
            Type::Never | Type::Any => args.swap_remove(0),
            Type::Record(records) if args[1].ty == Type::TEXT => {
                let (key, map) = (args.swap_remove(1), args.swap_remove(0));
                self.entry(map, &records, key, span)
            }
            Type::Record(_) => self.foreign_with(&[args[1].ty.clone()], span, "this index into a map"),
            Type::Array(_) => {
                let (index, array) = (args.swap_remove(1), args.swap_remove(0));
                self.item(array, index, start)
            }
            Type::INT | Type::TEXT => self.foreign(span, "an index into a number or a text"),
            _ => self.host(INDEX_GET, args, span),
        }
    }

    /// `target = value`, or `target += value` and the like. The value runs first.
    pub fn assign(&mut self, target: &Expr, operator: Option<&str>, value: &Expr, span: Span) -> Node {
        let mut before = Vec::new();
        let value = self.value(value);
        let node = match (&target.kind, self.variable(target)) {
            (_, Some(local)) => self.assign_variable(local, operator, value, &mut before, span),
            (ExprKind::Chain(root, links), _) => {
                let value = self.hoist(value, &mut before);
                self.assign_part(root, links, operator, value, &mut before, span)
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
        if operator == Some("+") && self.locals[local].ty.item().is_some() && value.ty != Type::Any {
            let method = if value.ty.item().is_some() { "append" } else { "push" };
            let args = vec![self.get(local, span), value];
            return self.builtin(method, args, Some(local), span);
        }
        let value = self.updated(operator, |this| this.get(local, span), value, span);
        self.widen(local, &value.ty);
        self.statement(value, |value| Op::Set(local, value))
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

    fn assign_part(
        &mut self,
        root: &Expr,
        links: &[Link],
        operator: Option<&str>,
        value: Node,
        before: &mut Vec<Node>,
        span: Span,
    ) -> Node {
        let arguments = self.link_arguments(links, before);
        let Some((last, path)) = links.split_last() else {
            return self.foreign(span, "this assignment");
        };
        let holder = self.follow(root, path, &arguments);
        let variable = self.variable(root);
        let index = |this: &mut Self| this.get(arguments[path.len()][0], last.span);
        match (&last.kind, holder.ty.clone(), variable) {
            (_, Type::Never, _) => holder,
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
            (LinkKind::Property(name), ty @ Type::Plain(_), _) => {
                self.fault(last.span, format!("`{ty}` has no property `{name}`"), None)
            }
            _ => {
                variable.into_iter().for_each(|local| self.widen(local, &Type::Any));
                self.foreign(span, "this assignment")
            }
        }
    }
}
