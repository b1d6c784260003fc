//! One pass over one function: its locals, its names, and the dispatch on each kind of expression.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::checker::{Checker, Fault, Findings, Foreign};
use super::literals::inner_literals;
use crate::ruleset::{Span, closest};
use crate::script::host;
use crate::script::ir::{Local, LocalId, Node, Op};
use crate::script::names::shared_variables;
use crate::script::parse::habits;
use crate::script::syntax::{Expr, ExprKind, Function, written_name};
use crate::script::types::{Constant, Plain, Type};

/// A closure, or a function that is given by its bare name.
#[derive(Clone)]
pub(super) struct Callback {
    pub span: Span,
    pub function: usize,
    pub captured: Rc<[Expr]>,
}

/// What `let name = |item| ...` stands for.
pub(super) struct NamedClosure {
    pub callback: Callback,
    /// What the captured names meant there. A later `let` may have hidden one of them.
    pub variables: Vec<Option<LocalId>>,
}

/// What earlier passes over a function have found.
#[derive(Default)]
pub(super) struct Hints {
    /// The type that each variable needs, by where it is declared.
    pub types: HashMap<(Span, String), Type>,
    /// The array literals that are to be tuples, because they stand in arrays that change.
    pub tuples: HashSet<Span>,
}

pub(super) struct Body<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    pub hints: &'c mut Hints,
    /// The array literals of the function that stand in another, or are pushed onto one.
    pub inner_literals: Vec<Span>,
    /// The variables that only stand for a closure, and hold nothing at run time.
    pub closures: HashMap<LocalId, NamedClosure>,
    pub locals: Vec<Local>,
    /// The variables in scope, innermost last, with where each is declared.
    pub scope: Vec<(String, LocalId, Span)>,
    /// The locals declared with `const`.
    pub constants: Vec<LocalId>,
    /// For each enclosing loop: whether its value is used, and the type of its `break`s.
    pub loops: Vec<(bool, Type)>,
    pub findings: Findings,
    pub result: Type,
    pub result_used: bool,
    pub has_return: bool,
    /// A variable needs a wider type than this pass gave it.
    pub widened: bool,
    /// How many changes to locals there have been, which shows when the order of operands matters.
    pub changes: usize,
    pub size: usize,
    /// What is being checked is the reason for a result or an error, and so is built only once in a game.
    pub in_reason: bool,
    /// The function asks whether some value is `()`.
    pub expects_absence: bool,
    /// The variables that closures capture, and those that a call such as `push(items, 1)` changes.
    pub captured: Vec<LocalId>,
    pub changed_by_call: Vec<(LocalId, Span)>,
}

impl<'c, 'a> Body<'c, 'a> {
    pub fn new(checker: &'c mut Checker<'a>, hints: &'c mut Hints, result_used: bool) -> Self {
        Self {
            checker,
            hints,
            inner_literals: Vec::new(),
            closures: HashMap::new(),
            locals: Vec::new(),
            scope: Vec::new(),
            constants: Vec::new(),
            loops: Vec::new(),
            findings: Findings::default(),
            result: Type::Never,
            result_used,
            has_return: false,
            widened: false,
            changes: 0,
            size: 0,
            in_reason: false,
            expects_absence: false,
            captured: Vec::new(),
            changed_by_call: Vec::new(),
        }
    }

    pub fn function(&mut self, function: &Function, args: &[Type]) -> Node {
        self.expects_absence = function.mentions.expects_absence;
        inner_literals(&function.body, &mut self.inner_literals);
        // A parameter that is later given another type goes on as a variable of its own.
        let (mut converted, mut before) = (Vec::new(), Vec::new());
        for (name, ty) in function.parameters.iter().zip(args) {
            let union = self.hinted(name, function.span, ty);
            if ty.join(&union) == union {
                self.declare(name, function.span, ty);
            } else {
                converted.push((name, self.unnamed(ty.clone(), true)));
            }
        }
        for (name, parameter) in converted {
            let value = self.get(parameter, function.span);
            before.push(self.define(name, function.span, value).1);
        }
        let body = self.check(&function.body, self.result_used);
        let body = self.returned(body);
        let body = self.after(before, body);
        // Rhai passes a captured variable by value, and so the call would change only a copy.
        if let Some(&(_, span)) = self.changed_by_call.iter().find(|(local, _)| self.captured.contains(local)) {
            self.foreign(span, "a change, without a dot, to an array that a closure captures");
        }
        body
    }

    pub fn node(&mut self, op: Op, ty: Type, span: Span) -> Node {
        self.size += 1;
        self.findings.has_decimal |= ty.plain() == Some(Plain::Float);
        Node { op, ty, span }
    }

    pub fn constant(&mut self, constant: Constant, span: Span) -> Node {
        self.node(Op::Constant(constant.values), constant.ty, span)
    }

    pub fn word(&mut self, plain: Plain, word: i64, span: Span) -> Node {
        self.constant(Constant::word(plain, word), span)
    }

    pub fn get(&mut self, local: LocalId, span: Span) -> Node {
        if self.closures.contains_key(&local) {
            self.widen(local, &Type::Any);
        }
        self.node(Op::Get(local), self.locals[local].ty.clone(), span)
    }

    /// Runs `before` and then `last`, whose value it has.
    pub fn after(&mut self, mut before: Vec<Node>, last: Node) -> Node {
        if before.is_empty() {
            return last;
        }
        let diverges = before.iter().any(|node| node.ty == Type::Never);
        let (ty, span) = (if diverges { Type::Never } else { last.ty.clone() }, last.span);
        before.push(last);
        self.node(Op::Block(before), ty, span)
    }

    /// Moves a node's evaluation to the end of `before`, and returns a node that reads its value.
    pub fn hoist(&mut self, node: Node, before: &mut Vec<Node>) -> Node {
        let (local, span) = (self.temporary(node, before), before[before.len() - 1].span);
        self.get(local, span)
    }

    pub fn temporary(&mut self, node: Node, before: &mut Vec<Node>) -> LocalId {
        let local = self.unnamed(node.ty.clone(), false);
        before.push(self.statement(node, |value| Op::Let(local, value)));
        local
    }

    /// A node with no value that runs `value` first.
    pub fn statement(&mut self, value: Node, op: impl FnOnce(Box<Node>) -> Op) -> Node {
        let (ty, span) = (if value.ty == Type::Never { Type::Never } else { Type::UNIT }, value.span);
        self.node(op(Box::new(value)), ty, span)
    }

    /// The node has no value, so it widens no variable and causes no further fault.
    pub fn fault(&mut self, span: Span, message: String, help: Option<String>) -> Node {
        self.findings.faults.push(Fault { span, message, help });
        self.node(Op::Foreign, Type::Never, span)
    }

    pub fn foreign(&mut self, span: Span, what: impl Into<String>) -> Node {
        self.leave_to_interpreter(Foreign { span, what: what.into(), is_consequence: false, help: None })
    }

    pub fn foreign_with_help(&mut self, span: Span, what: impl Into<String>, help: &'static str) -> Node {
        self.leave_to_interpreter(Foreign { span, what: what.into(), is_consequence: false, help: Some(help) })
    }

    /// As [`Body::foreign`], for something whose parts have these types.
    pub fn foreign_with(&mut self, types: &[Type], span: Span, what: impl Into<String>) -> Node {
        let mixes_numbers = [Plain::Int, Plain::Float].iter().all(|&plain| types.contains(&Type::Plain(plain)));
        let help = mixes_numbers.then_some("make it a decimal throughout: write `0.0` for `0`, or add `.to_float()`");
        self.leave_to_interpreter(Foreign { span, what: what.into(), is_consequence: types.contains(&Type::Any), help })
    }

    fn leave_to_interpreter(&mut self, foreign: Foreign) -> Node {
        let span = foreign.span;
        if self.findings.foreign.as_ref().is_none_or(|known| known.is_consequence && !foreign.is_consequence) {
            self.findings.foreign = Some(foreign);
        }
        self.node(Op::Foreign, Type::Any, span)
    }

    /// A local that no script names.
    pub fn unnamed(&mut self, ty: Type, changes: bool) -> LocalId {
        self.locals.push(Local { ty, changes });
        self.locals.len() - 1
    }

    /// The type of a value that may come from `node` or from elsewhere.
    pub fn merge(&mut self, so_far: &Type, node: &Node, used: bool) -> Type {
        let ty = if used || node.ty == Type::Never { &node.ty } else { &Type::UNIT };
        let merged = so_far.join(ty);
        if merged == Type::Any {
            self.foreign_with(
                &[so_far.clone(), ty.clone()],
                node.span,
                format!("a value that is sometimes `{so_far}` and sometimes `{ty}`"),
            );
        }
        merged
    }

    /// The type that a variable needs, if it starts with a value of this one.
    fn hinted(&self, name: &str, span: Span, ty: &Type) -> Type {
        self.hints.types.get(&(span, name.to_owned())).map_or(ty.clone(), |hint| self.checker.unite(hint, ty))
    }

    /// A new variable, and the statement that gives it its first value.
    fn define(&mut self, name: &str, span: Span, value: Node) -> (LocalId, Node) {
        let union = self.hinted(name, span, &value.ty);
        let (value, local) = (self.coerce(value, &union), self.declare(name, span, &union));
        (local, self.statement(value, |value| Op::Let(local, value)))
    }

    /// The statement that gives a variable another value.
    pub fn set(&mut self, local: LocalId, value: Node) -> Node {
        self.widen(local, &value.ty);
        let value = self.coerce(value, &self.locals[local].ty.clone());
        self.statement(value, |value| Op::Set(local, value))
    }

    pub fn declare(&mut self, name: &str, span: Span, ty: &Type) -> LocalId {
        let hint = self.hints.types.get(&(span, name.to_owned()));
        let ty = hint.map_or(ty.clone(), |hint| hint.join(ty));
        if ty == Type::Any {
            self.foreign_with(&[Type::Any], span, format!("the variable `{name}`, whose type changes,"));
        }
        self.locals.push(Local { ty, changes: false });
        self.scope.push((name.to_owned(), self.locals.len() - 1, span));
        self.locals.len() - 1
    }

    /// Notes that a variable is given a value of this type.
    pub fn widen(&mut self, local: LocalId, ty: &Type) {
        self.changes += 1;
        self.locals[local].changes = true;
        let wider = self.checker.unite(&self.locals[local].ty, ty);
        if wider != self.locals[local].ty
            && let Some((name, _, span)) = self.scope.iter().rfind(|it| it.1 == local)
        {
            let (span, name, held) = (*span, name.clone(), self.locals[local].ty.clone());
            if wider == Type::Any && *ty != Type::Any {
                let what = format!("the variable `{name}`, which holds `{held}` and later `{ty}`,");
                self.foreign_with(&[held, ty.clone()], span, what);
            }
            self.hints.types.insert((span, name), wider.clone());
            self.locals[local].ty = wider;
            self.widened = true;
        }
    }

    /// The variable that an expression is, if it is just one.
    pub fn variable(&self, expr: &Expr) -> Option<LocalId> {
        let ExprKind::Name(name) = &expr.kind else {
            return None;
        };
        self.scope.iter().rfind(|it| it.0 == *name).map(|it| it.1)
    }

    pub fn value(&mut self, expr: &Expr) -> Node {
        let node = self.any_value(expr);
        let node = self.of_one_kind(node);
        if node.ty.is_tuple() { self.without_tuples(node) } else { node }
    }

    /// As [`Body::value`], for what can also deal with a [`Type::Number`] or a tuple.
    pub fn any_value(&mut self, expr: &Expr) -> Node {
        self.check(expr, true)
    }

    pub fn check(&mut self, expr: &Expr, used: bool) -> Node {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Unit => self.node(Op::Block(Vec::new()), Type::UNIT, span),
            ExprKind::Bool(flag) => self.word(Plain::Bool, i64::from(*flag), span),
            ExprKind::Int(number) => self.word(Plain::Int, *number, span),
            ExprKind::Float(number) => self.word(Plain::Float, number.to_bits() as i64, span),
            ExprKind::Template(parts) => self.template(parts, span),
            ExprKind::Map(fields) => self.map(fields, span),
            ExprKind::Coalesce(options) => self.coalesce(options, span),
            ExprKind::Text(text) => match self.checker.model.texts.find(text) {
                Some(text) => self.word(Plain::Text, text.0.into(), span),
                None => self.foreign(span, "this text"),
            },
            ExprKind::Name(name) => match self.variable(expr) {
                Some(local) => self.get(local, span),
                None => self.global(name, span),
            },
            ExprKind::Array(items) => self.array(items, span),
            ExprKind::Block(statements) => self.block(statements, used, span),
            ExprKind::Let(name, _, value)
                if !self.hints.types.contains_key(&(span, name.clone()))
                    && let Some(statement) = self.name_closure(name, value, span) =>
            {
                statement
            }
            ExprKind::Let(name, constant, value) => {
                let value = self.any_value(value);
                let (local, statement) = self.define(name, span, value);
                self.constants.extend(constant.then_some(local));
                statement
            }
            ExprKind::Assign(target, operator, value) => self.assign(target, *operator, value, span),
            ExprKind::If(parts) => {
                let test = self.condition(&parts[0]);
                let (then, otherwise) = (self.check(&parts[1], used), self.check(&parts[2], used));
                self.branch([test, then, otherwise], used, span)
            }
            ExprKind::And(tests) | ExprKind::Or(tests) => {
                let tests = tests.iter().map(|test| self.condition(test)).collect();
                self.short_circuit(tests, matches!(expr.kind, ExprKind::And(_)), span)
            }
            ExprKind::Switch(subject, arms, default) => self.switch(subject, arms, default, used, span),
            ExprKind::Loop(it) => self.repeat(it, used, span),
            ExprKind::For(it) => self.for_each(it, used, span),
            ExprKind::Break(value) => self.leave_loop(value, span),
            ExprKind::Continue => self.node(Op::Continue, Type::Never, span),
            ExprKind::Return(value) => {
                let value = self.check(value, self.result_used);
                let value = self.returned(value);
                self.has_return = true;
                self.node(Op::Return(Box::new(value)), Type::Never, span)
            }
            ExprKind::Throw(value) => match self.as_reason(|this| this.value(value)) {
                message @ Node { ty: Type::TEXT, .. } => {
                    Node { ty: Type::Never, ..self.host(host::THROW, vec![message], span) }
                }
                _ => Node { ty: Type::Never, ..self.foreign(span, "a `throw` of anything but a text") },
            },
            ExprKind::Call(name, args) => self.call(name, args, used, span),
            ExprKind::Operator(name, args) => self.operator(name, args, span),
            ExprKind::Chain(root, links) => self.chain(root, links),
            ExprKind::Closure(name, captured) => {
                self.interpreted_closure(name, captured, span, "a closure that is kept or passed on")
            }
            ExprKind::Foreign(what, parts) => {
                let node = self.foreign(span, *what);
                parts.iter().for_each(|part| drop(self.value(part)));
                node
            }
            ExprKind::Refused(message, help) => self.fault(span, (*message).to_owned(), Some((*help).to_owned())),
        }
    }

    /// Looks for faults in a function that only the interpreter will call.
    pub fn check_untyped(&mut self, name: &str, span: Span) {
        let functions = self.checker.functions;
        for &function in functions.named(name) {
            let args = vec![Type::Any; functions.list[function].parameters.len()];
            let id = self.checker.instantiate(function, args, false);
            self.findings.callees.push((id, span));
        }
    }

    fn block(&mut self, statements: &[Expr], used: bool, span: Span) -> Node {
        let outer = self.scope.len();
        let last = statements.len().wrapping_sub(1);
        let nodes: Vec<Node> =
            statements.iter().enumerate().map(|(index, it)| self.check(it, used && index == last)).collect();
        self.scope.truncate(outer);
        let diverges = nodes.iter().any(|node| node.ty == Type::Never);
        let ty = if diverges { Type::Never } else { nodes.last().map_or(Type::UNIT, |it| it.ty.clone()) };
        let span = nodes.last().map_or(span, |it| it.span);
        self.node(Op::Block(nodes), ty, span)
    }

    /// A name that is not a variable: a constant, or a function that is offered as an action.
    fn global(&mut self, name: &str, span: Span) -> Node {
        let Checker { names, functions, actions, .. } = *self.checker;
        if let Some(constant) = names.constants.get(name) {
            return match constant.ty {
                Type::Any | Type::UNIT => self.foreign(span, format!("the constant `{name}`")),
                _ => self.constant(constant.clone(), span),
            };
        }
        match actions.iter().position(|&it| functions.list[it].name == name) {
            Some(action) => Node { ty: Type::Action(1 << action), ..self.word(Plain::Action, action as i64, span) },
            None => self.fault(span, format!("there is nothing called `{name}`"), self.advice_on_name(name)),
        }
    }

    fn advice_on_name(&self, name: &str) -> Option<String> {
        let Checker { model, names, functions, .. } = *self.checker;
        if shared_variables(&model.rules).any(|it| it.1.name.text == name) {
            return Some(format!("write `game.{name}`"));
        }
        if let Some(advice) = habits::in_name(name) {
            return Some(advice.to_owned());
        }
        let is_direction = ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "FORWARD", "BACK"].contains(&name);
        if is_direction && model.board().graph().is_some() {
            return Some("a graph has no directions: use `neighbours`, `beyond` or a track".to_owned());
        }
        if model.board().parse(name).is_some() {
            return Some(format!("a cell is written `cell(\"{name}\")`"));
        }
        if !host::named(name).is_empty() {
            return Some(format!("`{name}` is a function: write `{name}(...)`"));
        }
        self.checker.advice_left.set(self.checker.advice_left.get().checked_sub(1)?);
        let variables = self.scope.iter().map(|it| &it.0);
        let known = variables.chain(names.constants.keys()).chain(functions.list.iter().map(|it| &it.name));
        closest(name, known.map(|it| written_name(it))).map(|near| format!("did you mean `{near}`?"))
    }
}
