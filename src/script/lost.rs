//! Statements that work out a value and do nothing with it, which is never what their author meant.

use std::collections::HashSet;

use super::host::{self, Effect};
use super::syntax::{Expr, ExprKind, Functions, LinkKind};
use super::types::Plain;
use crate::ruleset::{Diagnostic, Severity, Sources};

const MAX_REPORTED: usize = 20;

/// A warning for each. The engine ignores the results of the `unheard` functions.
pub(super) fn find(sources: &Sources, functions: &Functions, unheard: &[usize]) -> Vec<Diagnostic> {
    let called: HashSet<&String> = functions.list.iter().flat_map(|it| &it.mentions.calls).collect();
    let mut search = Search { sources, functions, found: Vec::new() };
    for (index, function) in functions.list.iter().enumerate().filter(|(_, it)| !it.in_prelude) {
        if unheard.contains(&index) && !called.contains(&function.name) {
            search.statement(&function.body, None);
        }
        search.visit(&function.body);
    }
    search.found
}

struct Search<'a> {
    sources: &'a Sources,
    functions: &'a Functions,
    found: Vec<Diagnostic>,
}

impl Search<'_> {
    fn visit(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Block(statements) => {
                statements.windows(2).for_each(|pair| self.statement(&pair[0], Some(&pair[1])));
            }
            ExprKind::Loop(it) => self.statement(&it.body, None),
            ExprKind::For(it) => self.statement(&it.body, None),
            _ => {}
        }
        expr.parts().into_iter().for_each(|part| self.visit(part));
    }

    /// Looks at an expression whose value is dropped.
    fn statement(&mut self, statement: &Expr, next: Option<&Expr>) {
        let is_cut_off = next.is_some_and(|it| self.text_before_sign(it).is_some_and(|text| text.ends_with('}')));
        let value = self.lost_value(statement).or_else(|| final_call(statement).filter(|_| is_cut_off));
        let Some(value) = value.filter(|_| self.found.len() < MAX_REPORTED) else { return };
        let has_braces = matches!(statement.kind, ExprKind::If(_) | ExprKind::Switch(..) | ExprKind::Block(_));
        let help = match &value.kind {
            _ if has_braces && next.is_some_and(|it| self.text_before_sign(it).is_some()) => {
                "a statement ends at its `}`, so the sign after it begins another; put the `if` or `switch` in parentheses"
            }
            ExprKind::Operator(name, _) if name == "==" => "`==` only compares; to set a value, write `=`",
            _ if has_braces && next.is_some() => "to give it as the function's result, write `return` before it",
            _ => "it changes nothing by itself: keep it in a variable, or `return` it",
        };
        let warning = self.sources.error(value.span, "this value is thrown away");
        self.found.push(warning.help(help).severity(Severity::Warning));
    }

    /// The first part of a statement that gives it a value, and has no other purpose.
    fn lost_value<'e>(&self, statement: &'e Expr) -> Option<&'e Expr> {
        let is_only_value = match &statement.kind {
            ExprKind::Block(statements) => return self.lost_value(statements.last()?),
            ExprKind::If(parts) => return parts[1..].iter().find_map(|branch| self.lost_value(branch)),
            // The default arm is left out, since it is often an idle `_ => 0`.
            ExprKind::Switch(_, arms, _) => return arms.iter().find_map(|arm| self.lost_value(&arm.body)),
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Text(_) | ExprKind::Name(_) => true,
            ExprKind::Array(_) | ExprKind::Operator(..) => true,
            ExprKind::And(tests) | ExprKind::Or(tests) => return self.lost_value(tests.last()?),
            ExprKind::Call(name, args) => self.only_answers(name, args.len()),
            ExprKind::Chain(_, links) => match &links.last()?.kind {
                LinkKind::Method(name, args) => self.only_answers(name, args.len() + 1),
                LinkKind::Property(_) | LinkKind::Index(..) => true,
            },
            _ => false,
        };
        is_only_value.then_some(statement)
    }

    /// If an expression begins with a sign, what stands before that on its line. Rhai folds a sign into the number
    /// after it, so this looks at the text.
    fn text_before_sign(&self, expr: &Expr) -> Option<String> {
        if let ExprKind::Operator(_, operands) = &expr.kind
            && let [first, _] = &operands[..]
        {
            return self.text_before_sign(first);
        }
        let error = self.sources.error(expr.span, "");
        let at = error.location.as_ref()?;
        let start: String = at.source_line.chars().take(at.column).collect();
        let before = start.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ').strip_suffix(['+', '-'])?;
        Some(before.trim_end().to_owned())
    }

    /// Whether a call is of a host function that changes nothing.
    fn only_answers(&self, name: &str, arity: usize) -> bool {
        let mut overloads = host::named(name).iter().filter(|it| it.parameters.len() == arity).peekable();
        self.functions.named(name).is_empty()
            && overloads.peek().is_some()
            && overloads.all(|it| matches!(it.effect, Effect::Pure | Effect::Read) && it.result != Plain::Unit)
    }
}

/// The call that the last branch of an `if ... else` or a `switch` ends in.
fn final_call(statement: &Expr) -> Option<&Expr> {
    match &statement.kind {
        ExprKind::If(parts) => final_call(parts.get(2)?),
        ExprKind::Switch(_, arms, _) => final_call(&arms.last()?.body),
        ExprKind::Block(statements) => final_call(statements.last()?),
        ExprKind::Call(..) | ExprKind::Chain(..) => Some(statement),
        _ => None,
    }
}
