//! `filter`, `map` and their like, as loops that call their closure.

use super::body::Body;
use crate::ruleset::Span;
use crate::script::ir::{self, Change, LocalId, Node, Op, Sequence};
use crate::script::syntax::{Expr, ExprKind};
use crate::script::types::{Constant, Plain, Type, Value};

/// How often the type of what `reduce` carries along may widen.
const MAX_WIDENINGS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Filter,
    Map,
    Some,
    All,
    Find,
    Count,
    Sum,
    Reduce,
}

impl Method {
    /// By its name, and how many arguments stand in its brackets.
    pub fn of(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("filter", 1) => Self::Filter,
            ("map", 1) => Self::Map,
            ("some", 1) => Self::Some,
            ("all", 1) => Self::All,
            ("find", 1) => Self::Find,
            ("count", 1) => Self::Count,
            ("sum", 1) => Self::Sum,
            ("reduce", 2) => Self::Reduce,
            _ => return None,
        })
    }
}

/// A closure, or a function that is given by its bare name.
#[derive(Clone, Copy)]
pub(super) struct Callback<'e> {
    expr: &'e Expr,
    function: usize,
    captured: &'e [Expr],
}

/// The locals of one round of the loop.
#[derive(Clone, Copy)]
struct Round {
    item: LocalId,
    index: LocalId,
}

/// What the loop builds: where it starts, and what each round does to it.
struct Fold {
    first: Node,
    result: LocalId,
    step: Node,
}

impl Body<'_, '_> {
    pub fn callback<'e>(&self, expr: &'e Expr) -> Option<Callback<'e>> {
        let (name, captured) = match &expr.kind {
            ExprKind::Closure(name, captured) => (name, &captured[..]),
            ExprKind::Name(name) if self.variable(expr).is_none() => (name, &[][..]),
            _ => return None,
        };
        let functions = self.checker.functions;
        let &[function] = functions.named(name) else { return None };
        let source = &functions.list[function];
        (!source.mentions.this && !source.in_prelude).then_some(Callback { expr, function, captured })
    }

    /// A closure that only the interpreter can run.
    pub fn interpreted_closure(&mut self, name: &str, captured: &[Expr], span: Span, what: &str) -> Node {
        let node = self.foreign(span, what);
        for expr in captured {
            self.value(expr);
            // It may add a field to a map.
            if let Some(local) = self.variable(expr).filter(|&it| self.locals[it].ty.present().is_map()) {
                self.widen(local, &Type::Any);
            }
        }
        self.check_untyped(name, span);
        node
    }

    fn interpreted_callback(&mut self, callback: Callback<'_>, what: &str) -> Node {
        let name = &self.checker.functions.list[callback.function].name;
        self.interpreted_closure(name, callback.captured, callback.expr.span, what)
    }

    /// `args` are the array or the set, and for `reduce` its first value. `root` is the variable that the chain began with.
    pub fn each(
        &mut self,
        method: Method,
        mut args: Vec<Node>,
        callback: Callback<'_>,
        root: Option<LocalId>,
        span: Span,
    ) -> Node {
        let own = self.checker.functions.list[callback.function].parameters.len() - callback.captured.len();
        if own > 2 + usize::from(method == Method::Reduce) || (own == 0 && method == Method::Reduce) {
            let help = match method {
                Method::Reduce => "it gets the result so far and an item, as in `|sum, item| sum + item`",
                _ => "it gets an item, and perhaps its index, as in `|item| ...` or `|item, index| ...`",
            };
            return self.fault(
                callback.expr.span,
                format!("this cannot take {own} parameter(s)"),
                Some(help.to_owned()),
            );
        }
        let captured: Vec<LocalId> = callback.captured.iter().filter_map(|name| self.variable(name)).collect();
        self.captured.extend(&captured);
        let (items, mut before) = (args.remove(0), Vec::new());
        let item = match &items.ty {
            Type::Never => return items,
            _ if root.is_some_and(|root| captured.contains(&root)) => {
                return self.interpreted_callback(callback, "a closure that captures what it goes over");
            }
            &Type::SET => Type::CELL,
            Type::Array(item) if **item != Type::Never => (**item).clone(),
            other => {
                let (what, types) = (format!("a closure over `{other}`"), [other.clone()]);
                let known = self.findings.foreign.take();
                self.interpreted_callback(callback, &what);
                self.findings.foreign = known;
                return self.foreign_with(&types, span, what);
            }
        };
        let round = Round { item: self.unnamed(item, false), index: self.unnamed(Type::INT, false) };
        let (size, is_set) = (self.size, items.ty == Type::SET);
        let items = self.hoist(items, &mut before);
        let fold = match args.pop() {
            Some(first) => self.reduction(first, callback, round, span),
            None => self.fold(method, is_set, callback, round, span),
        };
        let Fold { first, result, step } = match fold {
            Ok(fold) => fold,
            Err(unfit) => return unfit,
        };
        before.push(self.statement(first, |value| Op::Let(result, value)));
        let over = if is_set { Sequence::Cells(items) } else { Sequence::Items(items) };
        let each = ir::For { item: round.item, counter: Some(round.index), over, body: step, size: self.size - size };
        before.push(self.node(Op::For(Box::new(each)), Type::UNIT, span));
        let result = self.get(result, span);
        self.after(before, result)
    }

    /// A call with as many of `arguments` as the callback takes. The error is what stands in for the whole method.
    fn call_back(&mut self, callback: Callback<'_>, arguments: &[LocalId]) -> Result<Node, Node> {
        let (span, arity) = (callback.expr.span, self.checker.functions.list[callback.function].parameters.len());
        let mut args: Vec<Node> = callback.captured.iter().map(|name| self.any_value(name)).collect();
        let captures_action = args.iter().any(|arg| matches!(arg.ty, Type::Action(_)));
        args.extend(arguments.iter().take(arity - args.len()).map(|&local| self.get(local, span)).collect::<Vec<_>>());
        let call = self.script_call(callback.function, args, true, span);
        let Op::Call(id, _) = call.op else { return Err(call) };
        let captured = self.checker.instances[id].locals.get(..callback.captured.len());
        if captures_action || captured.is_none_or(|locals| locals.iter().any(|local| local.changes)) {
            return Err(self
                .interpreted_callback(callback, "a closure that changes a variable outside it, or names an action,"));
        }
        Ok(call)
    }

    fn fold(
        &mut self,
        method: Method,
        is_set: bool,
        callback: Callback<'_>,
        round: Round,
        span: Span,
    ) -> Result<Fold, Node> {
        let answer = self.call_back(callback, &[round.item, round.index])?;
        let (gives, item) = (answer.ty.clone(), self.locals[round.item].ty.clone());
        let list_of =
            |ty: &Type| if ty.item().is_some() || *ty == Type::Never { Type::Any } else { Type::array(ty.clone()) };
        let ty = match method {
            Method::Map => list_of(&gives),
            Method::Sum if gives.is_number() => self.checker.unite(&Type::INT, &gives),
            Method::Sum | Method::Reduce => Type::Any,
            _ if gives != Type::BOOL => Type::Any,
            Method::Filter if is_set => Type::SET,
            Method::Filter => list_of(&item),
            Method::Find if is_set => Type::CELL,
            Method::Find => item.clone().optional(),
            Method::Some | Method::All => Type::BOOL,
            Method::Count => Type::INT,
        };
        if ty == Type::Any {
            let what = format!("a closure that takes `{item}` and gives `{gives}` here");
            return Err(self.foreign_with(&[gives], span, what));
        }
        let result = self.unnamed(ty.clone(), true);
        let first = match &ty {
            Type::Array(_) => self.constant(Constant { ty, values: [Value::List([].into())].into() }, span),
            &Type::SET => {
                let none = Value::Words(self.checker.model.board().no_cells()[..].into());
                self.constant(Constant { ty, values: [none].into() }, span)
            }
            Type::Optional(_) => self.absent(ty, span),
            &Type::CELL => self.word(Plain::Cell, -1, span),
            &Type::BOOL => self.word(Plain::Bool, i64::from(method == Method::All), span),
            _ => self.zero(&ty, span),
        };
        let item = self.get(round.item, span);
        let step = self.step(method, result, answer, item, span);
        Ok(Fold { first, result, step })
    }

    /// What a round does with the callback's answer.
    fn step(&mut self, method: Method, result: LocalId, answer: Node, item: Node, span: Span) -> Node {
        let push =
            |this: &mut Self, item: Node| this.node(Op::Change(Change::Push, result, vec![item]), Type::UNIT, span);
        let combine = |this: &mut Self, operator: &str, value: Node| {
            let operands = vec![this.get(result, span), value];
            let combined = this.operate(operator, operands, span);
            let combined = this.coerce(combined, &this.locals[result].ty.clone());
            this.statement(combined, |value| Op::Set(result, value))
        };
        let settle = |this: &mut Self, value: Node| {
            let nothing = this.node(Op::Block(Vec::new()), Type::UNIT, span);
            vec![
                this.statement(value, |it| Op::Set(result, it)),
                this.node(Op::Break(Box::new(nothing)), Type::Never, span),
            ]
        };
        let (test, then) = match method {
            Method::Map => return push(self, answer),
            Method::Sum | Method::Reduce => return combine(self, "+", answer),
            Method::Filter if self.locals[result].ty == Type::SET => (answer, vec![combine(self, "|", item)]),
            Method::Filter => (answer, vec![push(self, item)]),
            Method::Count => {
                let one = self.word(Plain::Int, 1, span);
                (answer, vec![combine(self, "+", one)])
            }
            Method::Find => (answer, settle(self, item)),
            Method::Some | Method::All => {
                let verdict = self.word(Plain::Bool, i64::from(method == Method::Some), span);
                let test = if method == Method::Some { answer } else { self.host("!", vec![answer], span) };
                (test, settle(self, verdict))
            }
        };
        self.when(test, then, span)
    }

    fn reduction(&mut self, first: Node, callback: Callback<'_>, round: Round, span: Span) -> Result<Fold, Node> {
        let result = self.unnamed(first.ty.clone(), true);
        for _ in 0..MAX_WIDENINGS {
            let next = self.call_back(callback, &[result, round.item, round.index])?;
            let wider = self.checker.unite(&self.locals[result].ty, &next.ty);
            if wider == Type::Any {
                let what = format!("a `reduce` that begins with `{}` and goes on with `{}`", first.ty, next.ty);
                return Err(self.foreign_with(&[first.ty, next.ty], span, what));
            } else if wider == self.locals[result].ty {
                let (first, next) = (self.coerce(first, &wider), self.coerce(next, &wider));
                return Ok(Fold { first, result, step: self.statement(next, |value| Op::Set(result, value)) });
            }
            self.locals[result].ty = wider;
        }
        Err(self.foreign(span, "this `reduce`"))
    }

    /// What a sum starts from. Even one of decimals is the whole number 0 if there are none.
    fn zero(&mut self, sum: &Type, span: Span) -> Node {
        let zero = self.word(Plain::Int, 0, span);
        self.coerce(zero, sum)
    }

    /// `array.sum()`
    pub fn sum(&mut self, items: Node, item: Type, span: Span) -> Node {
        let sum = self.checker.unite(&Type::INT, &item);
        let (item, result) = (self.unnamed(item, false), self.unnamed(sum.clone(), true));
        let [zero, number, unused] = [self.zero(&sum, span), self.get(item, span), self.get(item, span)];
        let body = self.step(Method::Sum, result, number, unused, span);
        let each = ir::For { item, counter: None, over: Sequence::Items(items), body, size: 4 };
        let before = vec![
            self.statement(zero, |value| Op::Let(result, value)),
            self.node(Op::For(Box::new(each)), Type::UNIT, span),
        ];
        let result = self.get(result, span);
        self.after(before, result)
    }
}
