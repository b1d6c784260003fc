//! Branches and loops.

use super::body::Body;
use crate::ruleset::Span;
use crate::script::ir::{self, LocalId, Node, Op, Sequence, Stepping};
use crate::script::syntax::{Arm, Expr, ExprKind, For, Link, LinkKind, Loop};
use crate::script::types::{Plain, Type};

impl Body<'_, '_> {
    pub fn condition(&mut self, expr: &Expr) -> Node {
        let node = self.value(expr);
        let node = self.present(node);
        let help = match node.ty {
            Type::BOOL | Type::Never | Type::Any => return node,
            Type::SET => Some("to ask whether there are any, write `!cells.is_empty()`"),
            Type::INT => Some("compare it, as in `number > 0`"),
            _ => None,
        };
        let message = format!("this must be true or false, but it is `{}`", node.ty);
        self.fault(expr.span, message, help.map(str::to_owned))
    }

    /// An `if` of a test and two branches.
    pub fn branch(&mut self, [test, then, otherwise]: [Node; 3], used: bool, span: Span) -> Node {
        let so_far = self.merge(&Type::Never, &then, used);
        let ty = if used { self.united(&so_far, &otherwise) } else { self.merge(&so_far, &otherwise, used) };
        let [then, otherwise] = [then, otherwise].map(|arm| if used { self.coerce(arm, &ty) } else { arm });
        let ty = if test.ty == Type::Never { Type::Never } else { ty };
        self.node(Op::If(Box::new([test, then, otherwise])), ty, span)
    }

    /// An `if` with no value and no `else`.
    pub fn when(&mut self, test: Node, then: Vec<Node>, span: Span) -> Node {
        let diverges = then.iter().any(|node| node.ty == Type::Never);
        let then = self.node(Op::Block(then), if diverges { Type::Never } else { Type::UNIT }, span);
        let nothing = self.node(Op::Block(Vec::new()), Type::UNIT, span);
        self.branch([test, then, nothing], false, span)
    }

    /// `&&` or `||` over some tests.
    pub fn short_circuit(&mut self, mut tests: Vec<Node>, and: bool, span: Span) -> Node {
        if tests.len() < 2 {
            return tests.pop().unwrap_or_else(|| self.word(Plain::Bool, i64::from(and), span));
        }
        // Halving keeps the tree shallow, however many tests there are.
        let later = tests.split_off(tests.len() / 2);
        let (first, later) = (self.short_circuit(tests, and, span), self.short_circuit(later, and, span));
        let settled = self.word(Plain::Bool, i64::from(!and), span);
        self.branch(if and { [first, later, settled] } else { [first, settled, later] }, true, span)
    }

    pub fn switch(&mut self, subject: &Expr, arms: &[Arm], default: &Expr, used: bool, span: Span) -> Node {
        let mut before = Vec::new();
        let value = match self.value(subject) {
            // Rhai matches by hash, so 1.0 is not 1.
            Node { ty: ty @ (Type::FLOAT | Type::Optional(_) | Type::Record(_) | Type::Map(_)), .. } => {
                self.foreign(span, format!("a `switch` on `{ty}`"))
            }
            value => value,
        };
        let value = self.temporary(value, &mut before);
        let mut checked = Vec::new();
        for arm in arms {
            let tests = arm.patterns.iter().map(|pattern| self.pattern(subject, value, pattern)).collect();
            let mut tests = vec![self.short_circuit(tests, false, span)];
            tests.extend(arm.guard.as_ref().map(|guard| self.condition(guard)));
            checked.push((self.short_circuit(tests, true, span), self.check(&arm.body, used)));
        }
        let mut rest = self.check(default, used);
        for (test, body) in checked.into_iter().rev() {
            rest = self.branch([test, body, rest], used, span);
        }
        self.after(before, rest)
    }

    fn pattern(&mut self, subject: &Expr, value: LocalId, pattern: &Expr) -> Node {
        if let ExprKind::Operator(operator, bounds) = &pattern.kind {
            let bounds = bounds.iter().map(|bound| self.value(bound)).collect();
            return self.in_range(value, bounds, operator == "..=", pattern.span);
        }
        self.check_choice(subject, pattern);
        let operands = vec![self.get(value, pattern.span), self.value(pattern)];
        self.host("==", operands, pattern.span)
    }

    /// Whether a local is within two bounds, which must be safe to skip.
    pub fn in_range(&mut self, value: LocalId, bounds: Vec<Node>, inclusive: bool, span: Span) -> Node {
        let operators = [">=", if inclusive { "<=" } else { "<" }];
        let compare = |(operator, bound)| {
            let operands = vec![self.get(value, span), bound];
            self.host(operator, operands, span)
        };
        let tests = operators.into_iter().zip(bounds).map(compare).collect();
        self.host("&", tests, span)
    }

    /// Checks what is inside a loop, and returns it with the type of the loop and its size.
    fn looping<T>(&mut self, ends: bool, used: bool, inside: impl FnOnce(&mut Self) -> T) -> (T, Type, usize) {
        self.loops.push((used, if ends { Type::UNIT } else { Type::Never }));
        let size = self.size;
        let inside = inside(self);
        (inside, self.loops.pop().map_or(Type::Any, |it| it.1), self.size - size)
    }

    pub fn repeat(&mut self, it: &Loop, used: bool, span: Span) -> Node {
        // A `break` in the test belongs to the loop outside.
        let test = it.test.as_ref().map(|test| self.condition(test));
        let (body, ty, _) = self.looping(test.is_some(), used, |this| this.check(&it.body, false));
        self.node(Op::Loop(Box::new(ir::Loop { test, test_first: it.test_first, body })), ty, span)
    }

    pub fn leave_loop(&mut self, value: &Expr, span: Span) -> Node {
        let used = self.loops.last().is_some_and(|it| it.0);
        let value = self.check(value, used);
        if let Some((_, so_far)) = self.loops.pop() {
            let ty = self.merge(&so_far, &value, used);
            self.loops.push((used, ty));
        }
        self.node(Op::Break(Box::new(value)), Type::Never, span)
    }

    pub fn for_each(&mut self, it: &For, used: bool, span: Span) -> Node {
        let (over, item) = self.sequence(&it.over);
        let outer = self.scope.len();
        let counter = it.counter.as_ref().map(|name| self.declare(name, span, &Type::INT));
        let item = self.declare(&it.item, span, &item);
        let (body, ty, size) = self.looping(true, used, |this| this.check(&it.body, false));
        self.scope.truncate(outer);
        self.loop_node(ir::For { item, counter, over, body, size }, ty, span)
    }

    /// What a `for` loop goes over, and the type of its items.
    fn sequence(&mut self, over: &Expr) -> (Sequence, Type) {
        if let Some((from, to, stepping)) = self.range(over) {
            let bounds = [from, to].map(|bound| match self.value(bound) {
                Node { ty: Type::Optional(_), .. } => self.foreign(bound.span, "a range whose end may be `()`"),
                node @ Node { ty: Type::INT | Type::Never | Type::Any, .. } => node,
                node => self.fault(bound.span, format!("a range needs numbers, but this is `{}`", node.ty), None),
            });
            return (Sequence::Range(bounds, stepping), Type::INT);
        }
        let node = self.value(over);
        let item = match &node.ty {
            &Type::SET => return (Sequence::Cells(node), Type::CELL),
            &Type::DECK => Type::CARD,
            Type::Array(item) => (**item).clone(),
            Type::Never | Type::Any => node.ty.clone(),
            ty @ (&Type::TEXT | Type::Record(_) | Type::Map(_) | Type::Optional(_)) => {
                self.foreign(over.span, format!("a loop over `{ty}`")).ty
            }
            other => {
                let help = "a loop goes over cells, an array, or a range such as `0..n`".to_owned();
                self.fault(over.span, format!("`for` cannot go over `{other}`"), Some(help)).ty
            }
        };
        (Sequence::Items(node), item)
    }

    /// The parts of `a..b`, `a..=b`, `range(a, b)`, or `range(a, b, step)` with a literal step.
    pub fn range<'e>(&self, expr: &'e Expr) -> Option<(&'e Expr, &'e Expr, Stepping)> {
        let (ExprKind::Operator(name, args) | ExprKind::Call(name, args)) = &expr.kind else {
            return None;
        };
        // `range` reads a variable that is its first argument last, which only a block could notice.
        let plain = |to: &Expr| self.checker.functions.named("range").is_empty() && is_simple(to);
        match (name.as_str(), &args[..]) {
            ("..", [from, to]) => Some((from, to, Stepping::By(1))),
            ("..=", [from, to]) => Some((from, to, Stepping::Inclusive)),
            ("range", [from, to]) if plain(to) => Some((from, to, Stepping::By(1))),
            ("range", [from, to, Expr { kind: ExprKind::Int(step), .. }]) if *step != 0 && plain(to) => {
                Some((from, to, Stepping::By(*step)))
            }
            _ => None,
        }
    }
}

/// The compiled methods that take no argument and change their array.
const CHANGING: [&str; 6] = ["clear", "pop", "shift", "sort", "reverse", "dedup"];

/// Whether an expression certainly changes no variable.
fn is_simple(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Int(_) | ExprKind::Name(_) => true,
        ExprKind::Operator(_, args) => args.iter().all(is_simple),
        ExprKind::Chain(root, links) => {
            let reads = |link: &Link| matches!(&link.kind, LinkKind::Method(name, args) if args.is_empty() && !CHANGING.contains(&name.as_str()));
            is_simple(root) && links.iter().all(reads)
        }
        _ => false,
    }
}
