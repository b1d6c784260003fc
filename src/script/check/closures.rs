//! Closures, and functions that are given by name. One that is only ever called is inlined where that happens.

use super::body::{Body, Callback, NamedClosure};
use crate::ruleset::Span;
use crate::script::ir::{LocalId, Node, Op};
use crate::script::syntax::{Expr, ExprKind};
use crate::script::types::Type;

impl Body<'_, '_> {
    pub fn callback(&self, expr: &Expr) -> Option<Callback> {
        let (name, captured) = match (&expr.kind, self.variable(expr)) {
            (_, Some(local)) => {
                let NamedClosure { callback, variables } = self.closures.get(&local)?;
                return (self.variables(callback) == *variables).then(|| callback.clone());
            }
            (ExprKind::Closure(name, captured), _) => (name, &captured[..]),
            (ExprKind::Name(name), _) => (name, &[][..]),
            _ => return None,
        };
        let functions = self.checker.functions;
        let &[function] = functions.named(name) else { return None };
        let source = &functions.list[function];
        let callback = Callback { span: expr.span, function, captured: captured.into() };
        (!source.mentions.this && !source.in_prelude).then_some(callback)
    }

    /// The variable behind each name that it captures. The rest are constants.
    pub fn variables(&self, callback: &Callback) -> Vec<Option<LocalId>> {
        callback.captured.iter().map(|name| self.variable(name)).collect()
    }

    /// How many parameters stand between its bars.
    pub fn own_parameters(&self, callback: &Callback) -> usize {
        self.checker.functions.list[callback.function].parameters.len() - callback.captured.len()
    }

    /// `let name = value`, if the value is a closure. Any use of the variable but a call has the function checked again.
    pub fn name_closure(&mut self, name: &str, value: &Expr, span: Span) -> Option<Node> {
        let callback = self.callback(value).filter(|_| matches!(value.kind, ExprKind::Closure(..)))?;
        let variables = self.variables(&callback);
        self.captured.extend(variables.iter().flatten());
        let local = self.declare(name, span, &Type::UNIT);
        self.closures.insert(local, NamedClosure { callback, variables });
        Some(self.node(Op::Block(Vec::new()), Type::UNIT, span))
    }

    /// A closure that only the interpreter can run.
    pub fn interpreted_closure(&mut self, name: &str, captured: &[Expr], span: Span, what: &str) -> Node {
        let node = self.foreign(span, what);
        for expr in captured {
            self.any_value(expr);
            // It may add a field to a map.
            if let Some(local) = self.variable(expr).filter(|&it| self.locals[it].ty.present().is_map()) {
                self.widen(local, &Type::Any);
            }
        }
        self.check_untyped(name, span);
        node
    }

    pub fn interpreted_callback(&mut self, callback: &Callback, what: &str) -> Node {
        let name = &self.checker.functions.list[callback.function].name;
        self.interpreted_closure(name, &callback.captured, callback.span, what)
    }

    /// A call with as many of `arguments` as the callback takes. The error is what stands in for the whole method.
    pub fn call_back(&mut self, callback: &Callback, arguments: &[LocalId]) -> Result<Node, Node> {
        let (span, own) = (callback.span, self.own_parameters(callback));
        let mut args: Vec<Node> = callback.captured.iter().map(|name| self.any_value(name)).collect();
        let captures_action = args.iter().any(|arg| matches!(arg.ty, Type::Action(_)));
        for &local in arguments.iter().take(own) {
            args.push(self.get(local, span));
        }
        let call = self.script_call(callback.function, args, true, span);
        let Op::Call(id, _) = call.op else { return Err(call) };
        let captured = self.checker.instances[id].locals.get(..callback.captured.len());
        if captures_action || captured.is_none_or(|locals| locals.iter().any(|local| local.changes)) {
            let what = "a closure that changes a variable outside it, or names an action,";
            return Err(self.interpreted_callback(callback, what));
        }
        Ok(call)
    }

    /// `closure.call(arguments)`
    pub fn call_closure(&mut self, callback: &Callback, arguments: &[LocalId], span: Span) -> Node {
        let own = self.own_parameters(callback);
        if own != arguments.len() {
            return self.fault(span, format!("this closure takes {own} argument(s), not {}", arguments.len()), None);
        }
        self.call_back(callback, arguments).unwrap_or_else(|unfit| unfit)
    }
}
