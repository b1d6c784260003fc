//! Properties, methods and indexes.
//!
//! Rhai runs all the arguments of a chain before its root: `a().f(b()).g(c())` runs b, c, a.

use super::body::{Body, Callback};
use super::callbacks::Method;
use super::tuples::place_in;
use crate::ruleset::{Span, suggestion};
use crate::script::host::{self, INDEX_GET, READ_VARIABLE};
use crate::script::ir::{LocalId, Node, Op};
use crate::script::names::{shared_variables, variable_handle};
use crate::script::parse;
use crate::script::syntax::{Expr, ExprKind, Link, LinkKind, written_name};
use crate::script::types::{Plain, Type};

pub(super) const GAME: Type = Type::Plain(Plain::Game);

impl Body<'_, '_> {
    /// The closure of a link that is `filter` or the like. It is called where it stands, and is never a value.
    fn link_callback(&self, link: &Link) -> Option<(Method, Callback)> {
        let LinkKind::Method(name, args) = &link.kind else { return None };
        let is_own = self.checker.functions.find(name, args.len()).is_some();
        Some((Method::of(name, args.len()).filter(|_| !is_own)?, self.callback(args.first()?)?))
    }

    /// Runs the arguments of each link into locals.
    pub fn link_arguments(&mut self, links: &[Link], before: &mut Vec<Node>) -> Vec<Vec<LocalId>> {
        let mut all = Vec::new();
        for link in links {
            let args = match &link.kind {
                LinkKind::Property(_) => &[][..],
                LinkKind::Method(_, args) => &args[usize::from(self.link_callback(link).is_some())..],
                LinkKind::Index(index, _) => std::slice::from_ref(index),
            };
            let hoist = |arg: &Expr| {
                let node =
                    if matches!(link.kind, LinkKind::Method(..)) { self.any_value(arg) } else { self.value(arg) };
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

    pub fn follow(&mut self, root: &Expr, links: &[Link], arguments: &[Vec<LocalId>]) -> Node {
        let (variable, all_arguments) = (self.variable(root), arguments);
        let is_call = |link: &&Link| matches!(&link.kind, LinkKind::Method(name, _) if name == "call");
        let called = links.first().filter(is_call).zip(variable.and_then(|_| self.callback(root)));
        let mut node = match &called {
            Some((link, closure)) => self.call_closure(closure, &arguments[0], link.span),
            None => self.any_value(root),
        };
        for (depth, (link, arguments)) in links.iter().zip(arguments).enumerate().skip(usize::from(called.is_some())) {
            if self.leads_to_list(&node.ty, link) {
                let mut before = Vec::new();
                let (list, rest) = (self.stored_list(node, link, arguments, &mut before), depth + 1);
                return self
                    .with_list(list, before, |this, copy| this.follow(copy, &links[rest..], &all_arguments[rest..]));
            }
            let reads_part = !matches!(link.kind, LinkKind::Method(..));
            if reads_part {
                node = self.of_one_kind(node);
                // A missing value is blamed on the link that needs it.
                let span = if matches!(node.ty, Type::Optional(_)) { link.span } else { node.span };
                node = self.present(Node { span, ..node });
            }
            let mut args = vec![node];
            args.extend(arguments.iter().map(|&it| self.get(it, link.span)));
            node = match &link.kind {
                LinkKind::Property(name) => self.property(args, name, link.span),
                LinkKind::Method(name, _) => match self.link_callback(link) {
                    Some((method, callback)) => self.each(method, args, &callback, variable, link.span),
                    None => self.method(name, args, variable.filter(|_| depth == 0), link.span),
                },
                LinkKind::Index(Expr { kind: ExprKind::Text(key), .. }, _) if self.is_field(&args[0].ty, key) => {
                    self.property(args, key, link.span)
                }
                _ if let Some(place) = place_in(&args[0].ty, link) => {
                    self.tuple_item(args.swap_remove(0), place, link.span)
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

    pub fn property(&mut self, mut args: Vec<Node>, name: &str, span: Span) -> Node {
        match args[0].ty.clone() {
            GAME => {
                let handle = self.handle(name, span);
                let read = self.host(READ_VARIABLE, vec![handle], span);
                self.after(args, read)
            }
            Type::Never | Type::Any => args.swap_remove(0),
            Type::Record(_) | Type::Map(_) => self.field(args.swap_remove(0), name, span),
            Type::CARD | Type::Plain(Plain::Kind) => self.stat(args.swap_remove(0), name, span),
            Type::Array(_) | Type::Tuple(_) if ["len", "is_empty"].contains(&name) => {
                self.builtin(name, args, None, span)
            }
            ty if parse::is_standard(&format!("get${name}"), std::slice::from_ref(&ty)) => {
                self.foreign(span, format!("`.{name}`"))
            }
            ty => {
                let help = (!host::named(name).is_empty()).then(|| format!("write `.{name}()`"));
                let is_stat = ty == Type::CELL && self.is_stat(name);
                let help = help.or(is_stat.then(|| format!("a stat is a piece's: write `piece_at(cell).{name}`")));
                let help = help.or(parse::habits::in_method(name).map(str::to_owned));
                self.fault(span, format!("`{ty}` has no property `{name}`"), help)
            }
        }
    }

    /// The handle of the variable `game.name`.
    pub fn handle(&mut self, name: &str, span: Span) -> Node {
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
            Type::Record(_) | Type::Map(_) if args[1].ty.plain().is_some_and(|key| key != Plain::Text) => {
                let help = "make a text of it, as in map[`${key}`]".to_owned();
                self.fault(start, format!("a map's key must be a text, not `{}`", args[1].ty), Some(help))
            }
            Type::Record(_) | Type::Map(_) => self.foreign_with(&[args[1].ty.clone()], span, "this index into a map"),
            Type::Tuple(_) => self.without_tuples(args.swap_remove(0)),
            Type::Array(_) => {
                let (index, array) = (args.swap_remove(1), args.swap_remove(0));
                self.item(array, index, start)
            }
            Type::INT | Type::TEXT => self.foreign(span, "an index into a number or a text"),
            _ => self.host(INDEX_GET, args, span),
        }
    }
}
