//! `filter`, `map` and their like, as loops that call their closure.

use super::body::{Body, Callback};
use crate::ruleset::Span;
use crate::script::ir::{self, Change, LocalId, Node, Op, Sequence};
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
    Sort,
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
            ("sort", 1) => Self::Sort,
            _ => return None,
        })
    }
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
    /// Leaves a method to the interpreter, because of what it goes over.
    pub fn unfit_for_callback(&mut self, callback: &Callback, items: &Type, span: Span) -> Node {
        let (what, known) = (format!("a closure over `{items}`"), self.findings.foreign.take());
        self.interpreted_callback(callback, &what);
        self.findings.foreign = known;
        self.foreign_with(std::slice::from_ref(items), span, what)
    }

    /// `args` are the array or the set, and for `reduce` its first value. `root` is the variable that the chain began with.
    pub fn each(
        &mut self,
        method: Method,
        mut args: Vec<Node>,
        callback: &Callback,
        root: Option<LocalId>,
        span: Span,
    ) -> Node {
        let own = self.own_parameters(callback);
        let allowed = match method {
            Method::Reduce => 1..=3,
            Method::Sort => 2..=2,
            _ => 0..=2,
        };
        if !allowed.contains(&own) {
            let help = match method {
                Method::Sort => "it compares two items, as in `|a, b| a.cost - b.cost`",
                Method::Reduce => "it gets the result so far and an item, as in `|sum, item| sum + item`",
                _ => "it gets an item, and perhaps its index, as in `|item| ...` or `|item, index| ...`",
            };
            return self.fault(callback.span, format!("this cannot take {own} parameter(s)"), Some(help.to_owned()));
        }
        let captured: Vec<LocalId> = self.variables(callback).into_iter().flatten().collect();
        self.captured.extend(&captured);
        let (items, mut before) = (args.remove(0), Vec::new());
        let item = match &items.ty {
            Type::Never => return items,
            _ if root.is_some_and(|root| captured.contains(&root)) => {
                return self.interpreted_callback(callback, "a closure that captures what it goes over");
            }
            _ if method == Method::Sort => {
                return match items.op {
                    Op::Get(array) if root == Some(array) && items.ty != Type::DECK => self.sort(array, callback, span),
                    _ => self.interpreted_callback(callback, "a `sort` of anything but a variable"),
                };
            }
            &Type::SET => Type::CELL,
            &Type::DECK => Type::CARD,
            Type::Array(item) if **item != Type::Never => (**item).clone(),
            other => return self.unfit_for_callback(callback, other, span),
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
        let counter = (own == *allowed.end()).then_some(round.index);
        let each = ir::For { item: round.item, counter, over, body: step, size: self.size - size };
        before.push(self.loop_node(each, Type::UNIT, span));
        let result = self.get(result, span);
        self.after(before, result)
    }

    fn fold(
        &mut self,
        method: Method,
        is_set: bool,
        callback: &Callback,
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
            Method::Sum | Method::Reduce | Method::Sort => Type::Any,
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
            Method::Sum | Method::Reduce | Method::Sort => return combine(self, "+", answer),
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

    fn reduction(&mut self, first: Node, callback: &Callback, round: Round, span: Span) -> Result<Fold, Node> {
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
