//! From Rhai's syntax tree to ours.

use rhai::{
    ASTFlags, BinaryExpr, Dynamic, FnCallExpr, FnPtr, Position, RangeCase, Stmt, StmtBlock, SwitchCasesCollection,
};

use super::errors;
use crate::ruleset::{SourceFile, Span};
use crate::script::syntax::{Arm, Expr, ExprKind, For, Link, LinkKind, Loop, Mentions};

/// A longer `switch` is left to the interpreter's hash table.
const MAX_ARMS: usize = 500;

pub(super) struct Converter<'a> {
    source: &'a SourceFile,
    /// The last position that Rhai gave, for the nodes that it gives none.
    near: Span,
    /// How many uses of variables and constants there have been.
    reads: usize,
    pub mentions: Mentions,
}

impl<'a> Converter<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        Self { source, near: source.span(0..0), reads: 0, mentions: Mentions::default() }
    }

    fn span(&mut self, position: Position) -> Span {
        if !position.is_none() {
            self.near = errors::span(self.source, position);
        }
        self.near
    }

    fn block(&mut self, block: &StmtBlock) -> Expr {
        let span = self.span(block.position());
        let statements: Vec<Expr> = block.iter().map(|it| self.statement(it)).collect();
        // A closure that captures names shares them, and is then curried with them.
        if let (Some(Stmt::Share(_)), [_, Expr { kind: ExprKind::Call(_, args), .. }]) =
            (block.iter().next(), &statements[..])
            && let [Expr { kind: ExprKind::Closure(name, _), span }, captured @ ..] = &args[..]
        {
            return Expr { kind: ExprKind::Closure(name.clone(), captured.to_vec()), span: *span };
        }
        Expr { kind: ExprKind::Block(statements), span }
    }

    fn boxed(&mut self, value: Option<&rhai::Expr>) -> Box<Expr> {
        let unit = Expr { kind: ExprKind::Unit, span: self.near };
        Box::new(value.map_or(unit, |it| self.expression(it)))
    }

    fn all<'e>(&mut self, items: impl IntoIterator<Item = &'e rhai::Expr>) -> Vec<Expr> {
        items.into_iter().map(|it| self.expression(it)).collect()
    }

    pub fn statement(&mut self, statement: &Stmt) -> Expr {
        let mut span = self.span(statement.position());
        let reads = self.reads;
        let kind = match statement {
            Stmt::Noop(_) | Stmt::Share(_) => ExprKind::Unit,
            Stmt::Expr(expression) => return self.expression(expression),
            Stmt::Block(block) => return self.block(block),
            Stmt::FnCall(call, _) => self.call(call),
            Stmt::Var(it, flags, _) => {
                span = self.span(it.0.pos);
                ExprKind::Let(it.0.name.to_string(), flags.contains(ASTFlags::CONSTANT), self.boxed(Some(&it.1)))
            }
            Stmt::Assignment(it) => {
                let operator = it.0.get_op_assignment_info().map(|info| info.5);
                span = self.span(it.0.position());
                ExprKind::Assign(self.boxed(Some(&it.1.lhs)), operator, self.boxed(Some(&it.1.rhs)))
            }
            Stmt::If(it, _) => {
                ExprKind::If(Box::new([self.expression(&it.expr), self.block(&it.body), self.block(&it.branch)]))
            }
            Stmt::Switch(it, _) => self.switch(&it.0, &it.1),
            Stmt::While(it, _) => {
                let endless = matches!(it.expr, rhai::Expr::Unit(_) | rhai::Expr::BoolConstant(true, _));
                let test = (!endless).then(|| self.expression(&it.expr));
                ExprKind::Loop(Box::new(Loop { test, test_first: true, body: self.block(&it.body) }))
            }
            Stmt::Do(it, flags, _) => {
                let (body, mut test) = (self.block(&it.body), self.expression(&it.expr));
                if flags.contains(ASTFlags::NEGATED) {
                    test = Expr { span: test.span, kind: ExprKind::Operator("!".to_owned(), vec![test]) };
                }
                ExprKind::Loop(Box::new(Loop { test: Some(test), test_first: false, body }))
            }
            Stmt::For(it, _) => ExprKind::For(Box::new(For {
                item: it.0.name.to_string(),
                counter: it.1.as_ref().map(|counter| counter.name.to_string()),
                over: self.expression(&it.2.expr),
                body: self.block(&it.2.body),
            })),
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                ExprKind::Break(self.boxed(value.as_deref()))
            }
            Stmt::BreakLoop(..) => ExprKind::Continue,
            Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                ExprKind::Throw(self.boxed(value.as_deref()))
            }
            Stmt::Return(value, ..) => ExprKind::Return(self.boxed(value.as_deref())),
            Stmt::TryCatch(it, _) => {
                let here = |kind| Expr { kind, span };
                let mut catch = Vec::new();
                if let rhai::Expr::Variable(name, ..) = &it.expr {
                    catch.push(here(ExprKind::Let(
                        name.1.to_string(),
                        false,
                        Box::new(here(ExprKind::Foreign("`try`", Vec::new()))),
                    )));
                }
                let body = self.block(&it.body);
                catch.push(self.block(&it.branch));
                ExprKind::Foreign("`try`", vec![body, here(ExprKind::Block(catch))])
            }
            _ => ExprKind::Foreign("this statement", Vec::new()),
        };
        if matches!(kind, ExprKind::Loop(_) | ExprKind::For(_)) && self.reads == reads {
            self.mentions.bare_loops.push(span);
        }
        Expr { kind, span }
    }

    fn expression(&mut self, expression: &rhai::Expr) -> Expr {
        use rhai::Expr as Rhai;
        let span = self.span(expression.position());
        let kind = match expression {
            Rhai::Unit(_) => {
                self.mentions.expects_absence = true;
                ExprKind::Unit
            }
            Rhai::BoolConstant(flag, _) => ExprKind::Bool(*flag),
            Rhai::IntegerConstant(number, _) => ExprKind::Int(*number),
            Rhai::StringConstant(text, _) => self.text(text),
            Rhai::DynamicConstant(value, _) => self.literal(value),
            Rhai::Array(items, _) => ExprKind::Array(self.all(items)),
            Rhai::Variable(it, ..) if !it.2.is_empty() => no_modules(),
            Rhai::Variable(it, short_index, _) => {
                self.reads += 1;
                if it.0.is_none() && short_index.is_none() {
                    self.mentions.names.insert(it.1.to_string());
                }
                ExprKind::Name(it.1.to_string())
            }
            Rhai::Stmt(block) => return self.block(block),
            Rhai::FnCall(call, _) => self.call(call),
            Rhai::Dot(it, ..) | Rhai::Index(it, ..) => {
                let (root, mut links) = (self.expression(&it.lhs), Vec::new());
                let optional = self.links(expression, &it.rhs, &mut links);
                let chain = Expr { span: root.span, kind: ExprKind::Chain(Box::new(root), links) };
                if !optional {
                    return chain;
                }
                self.mentions.expects_absence = true;
                ExprKind::Foreign("`?.` and `?[`", vec![chain])
            }
            Rhai::And(items, _) => ExprKind::And(self.all(items.iter())),
            Rhai::Or(items, _) => ExprKind::Or(self.all(items.iter())),
            Rhai::Coalesce(items, _) => {
                self.mentions.expects_absence = true;
                ExprKind::Coalesce(self.all(items.iter()))
            }
            Rhai::InterpolatedString(parts, _) => {
                self.mentions.has_template = true;
                ExprKind::Template(self.all(parts))
            }
            Rhai::Map(it, _) => {
                self.mentions.keys.extend(it.0.iter().map(|(key, _)| key.name.to_string()));
                ExprKind::Map(it.0.iter().map(|(key, value)| (key.name.to_string(), self.expression(value))).collect())
            }
            Rhai::FloatConstant(number, _) => ExprKind::Float(**number),
            Rhai::CharConstant(..) => ExprKind::Foreign("a character", Vec::new()),
            Rhai::ThisPtr(_) => {
                self.mentions.this = true;
                ExprKind::Foreign("`this`", Vec::new())
            }
            _ => ExprKind::Foreign("this expression", Vec::new()),
        };
        Expr { kind, span }
    }

    fn text(&mut self, text: &str) -> ExprKind {
        self.mentions.texts.push(text.to_owned());
        ExprKind::Text(text.to_owned())
    }

    fn literal(&mut self, value: &Dynamic) -> ExprKind {
        if let Some(closure) = value.read_lock::<FnPtr>() {
            self.mentions.calls.insert(closure.fn_name().to_owned());
            return ExprKind::Closure(closure.fn_name().to_owned(), Vec::new());
        }
        if let Ok(text) = value.as_immutable_string_ref() {
            return self.text(&text);
        }
        let plain = value.as_int().map(ExprKind::Int).or(value.as_bool().map(ExprKind::Bool));
        plain.unwrap_or(ExprKind::Foreign("this kind of value", Vec::new()))
    }

    /// `written` is how many arguments stand before the brackets: one for a method.
    fn called(&mut self, call: &FnCallExpr, written: usize) -> String {
        self.mentions.builds_function_names |= may_build_name(call, written);
        self.mentions.expects_absence |= call.name == "type_of";
        self.mentions.has_template |= call.name == "to_string";
        self.mentions.calls.insert(call.name.to_string());
        self.mentions.call_sites.push((self.near, call.name.to_string()));
        call.name.to_string()
    }

    fn call(&mut self, call: &FnCallExpr) -> ExprKind {
        if !call.namespace.is_empty() {
            no_modules()
        } else if call.capture_parent_scope {
            ExprKind::Refused("a function cannot use its caller's variables", "pass them as arguments")
        } else if call.op_token.is_some() && call.name != "contains" {
            // The `contains` that `!in` stands for is marked as an operator, though that of `in` is not.
            let has_text = call.args.iter().any(|arg| matches!(arg, rhai::Expr::StringConstant(..)));
            self.mentions.has_template |= call.name == "+" && has_text;
            ExprKind::Operator(call.name.to_string(), self.all(&call.args))
        } else {
            ExprKind::Call(self.called(call, 0), self.all(&call.args))
        }
    }

    /// Flattens a chain, which Rhai nests to the right. Returns whether any link is optional.
    fn links(&mut self, parent: &rhai::Expr, rest: &rhai::Expr, links: &mut Vec<Link>) -> bool {
        use rhai::Expr as Rhai;
        let (Rhai::Dot(_, flags, _) | Rhai::Index(_, flags, _)) = parent else {
            return false;
        };
        let next = match rest {
            Rhai::Dot(it, ..) | Rhai::Index(it, ..) if !flags.contains(ASTFlags::BREAK) => Some(&**it),
            _ => None,
        };
        let here = next.map_or(rest, |it: &BinaryExpr| &it.lhs);
        let indexes = matches!(parent, Rhai::Index(..));
        let span = self.span(if indexes { parent.position() } else { here.position() });
        let kind = match here {
            Rhai::Property(it, _) if !indexes => LinkKind::Property(it.2.to_string()),
            Rhai::MethodCall(call, _) if !indexes => LinkKind::Method(self.called(call, 1), self.all(&call.args)),
            _ => LinkKind::Index(self.expression(here), self.span(here.start_position())),
        };
        links.push(Link { kind, span });
        next.is_some_and(|it| self.links(rest, &it.rhs, links)) || flags.contains(ASTFlags::NEGATED)
    }

    fn switch(&mut self, subject: &rhai::Expr, cases: &SwitchCasesCollection) -> ExprKind {
        let subject = self.boxed(Some(subject));
        let mut arms: Vec<Arm> = cases.expressions.iter().map(|it| self.arm(it)).collect();
        // Rhai keeps the values in a hash table, whose order changes from run to run.
        let mut values: Vec<_> = cases.cases.values().collect();
        values.retain(|it| !it.value.is::<std::ops::Range<i64>>() && !it.value.is::<std::ops::RangeInclusive<i64>>());
        values.sort_by_cached_key(|it| it.value.to_string());
        // Rhai tries a guard again for each pattern that matches, which one test cannot mimic.
        let mut repeats_guard = false;
        for case in values {
            repeats_guard |= case.blocks.windows(2).any(|pair| pair[0] == pair[1]);
            for &index in &case.blocks {
                let pattern = Expr { kind: self.literal(&case.value), span: arms[index].body.span };
                arms[index].patterns.push(pattern);
            }
        }
        for range in &cases.ranges {
            let (operator, low, high, index) = match range {
                RangeCase::ExclusiveInt(it, index) => ("..", it.start, it.end, *index),
                RangeCase::InclusiveInt(it, index) => ("..=", *it.start(), *it.end(), *index),
            };
            let (arm, span) = (&mut arms[index], subject.span);
            repeats_guard |= arm.guard.is_some() && !arm.patterns.is_empty();
            let bounds = [low, high].map(|it| Expr { kind: ExprKind::Int(it), span });
            arm.patterns.push(Expr { kind: ExprKind::Operator(operator.to_owned(), bounds.into()), span });
        }
        let default = match cases.def_case {
            Some(index) => Box::new(arms.remove(index).body),
            None => self.boxed(None),
        };
        if repeats_guard || arms.len() > MAX_ARMS {
            let parts = arms.into_iter().flat_map(|arm| arm.guard.into_iter().chain([arm.body]));
            return ExprKind::Foreign("this `switch`", [*subject, *default].into_iter().chain(parts).collect());
        }
        ExprKind::Switch(subject, arms, default)
    }

    fn arm(&mut self, arm: &BinaryExpr) -> Arm {
        let always = matches!(arm.lhs, rhai::Expr::BoolConstant(true, _));
        Arm {
            patterns: Vec::new(),
            guard: (!always).then(|| self.expression(&arm.lhs)),
            body: self.expression(&arm.rhs),
        }
    }
}

/// Whether a call takes a function by its name, and is given something that may be a text built at run time.
fn may_build_name(call: &FnCallExpr, written: usize) -> bool {
    use rhai::Expr as Rhai;
    const TAKE_NAMES: [&str; 10] =
        ["map", "filter", "some", "all", "reduce", "reduce_rev", "sort", "dedup", "drain", "retain"];
    let name = match call.name.as_str() {
        "Fn" => call.args.first(),
        other if TAKE_NAMES.contains(&other) => call.args.get(1 - written),
        _ => None,
    };
    let is_closure = |value: &Rhai| matches!(value, Rhai::DynamicConstant(..));
    name.is_some_and(|name| match name {
        Rhai::StringConstant(..) | Rhai::IntegerConstant(..) => false,
        // A closure that captures variables shares them, and is then curried with them.
        Rhai::Stmt(block) => !matches!(block.statements().first(), Some(Stmt::Share(_))),
        other => !is_closure(other),
    })
}

fn no_modules() -> ExprKind {
    ExprKind::Refused("a ruleset has no modules", "write the name without `::`; constants work in every function")
}
