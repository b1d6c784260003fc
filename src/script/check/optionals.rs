//! Values that may be `()`: what `find`, `pop` and a map's missing key give, and a variable that starts so.

use super::body::Body;
use crate::ruleset::Span;
use crate::script::host;
use crate::script::ir::{LocalId, Node};
use crate::script::limits::NO_VALUE;
use crate::script::syntax::Expr;
use crate::script::types::{ABSENT, Constant, Plain, Type, Value};

impl Body<'_, '_> {
    pub fn absent_value(&self, ty: &Type) -> Value {
        match ty.words(self.checker.model.board()) {
            Some(words @ 2..) => Value::Words(vec![ABSENT as u64; words].into()),
            _ => Value::Word(ABSENT),
        }
    }

    pub fn absent(&mut self, ty: Type, span: Span) -> Node {
        self.constant(Constant { values: [self.absent_value(&ty)].into(), ty }, span)
    }

    pub fn is_absent(&mut self, local: LocalId, span: Span) -> Node {
        let operands = vec![self.part(local, 0, Type::INT, span), self.absent(Type::INT, span)];
        self.host("==", operands, span)
    }

    /// The value of a local that is known to be there.
    pub fn get_present(&mut self, local: LocalId, span: Span) -> Node {
        Node { ty: self.locals[local].ty.present().clone(), ..self.get(local, span) }
    }

    /// Runs some operands, fails if one of them is `()`, and hands them on.
    pub fn with_present(
        &mut self,
        operands: Vec<Node>,
        span: Span,
        then: impl FnOnce(&mut Self, Vec<Node>) -> Node,
    ) -> Node {
        let mut before = Vec::new();
        let locals: Vec<LocalId> = operands.into_iter().map(|operand| self.temporary(operand, &mut before)).collect();
        for &local in &locals {
            if let (Type::Optional(_), Ok(message)) = (&self.locals[local].ty, self.checker.model.texts.build(NO_VALUE))
            {
                let message = self.word(Plain::Text, message.0.into(), span);
                let failure = Node { ty: Type::Never, ..self.host(host::THROW, vec![message], span) };
                let test = self.is_absent(local, span);
                before.push(self.when(test, vec![failure], span));
            }
        }
        let operands = locals.into_iter().map(|local| self.get_present(local, span)).collect();
        let node = then(self, operands);
        self.after(before, node)
    }

    /// The same value, or a failure if it is `()`.
    pub fn present(&mut self, node: Node) -> Node {
        let (span, is_optional) = (node.span, matches!(node.ty, Type::Optional(_)));
        if is_optional { self.with_present(vec![node], span, |_, mut only| only.swap_remove(0)) } else { node }
    }

    /// One side is optional. In Rhai, `()` equals only itself, and is neither more nor less than anything.
    pub fn compare_optional(&mut self, name: &str, operands: Vec<Node>, span: Span) -> Node {
        let mut before = Vec::new();
        let is_with_unit = operands.iter().any(|operand| operand.ty == Type::UNIT);
        let optional = usize::from(!matches!(operands[0].ty, Type::Optional(_)));
        let locals: Vec<LocalId> = operands.into_iter().map(|operand| self.temporary(operand, &mut before)).collect();
        let test = self.is_absent(locals[optional], span);
        let if_absent = self.word(Plain::Bool, i64::from(name == if is_with_unit { "==" } else { "!=" }), span);
        let otherwise = if is_with_unit {
            self.word(Plain::Bool, i64::from(name == "!="), span)
        } else {
            let operands = locals.iter().map(|&local| self.get_present(local, span)).collect();
            self.operate(name, operands, span)
        };
        let node = self.branch([test, if_absent, otherwise], true, span);
        self.after(before, node)
    }

    /// `a ?? b`
    pub fn coalesce(&mut self, options: &[Expr], span: Span) -> Node {
        let mut nodes: Vec<Node> = options.iter().map(|option| self.any_value(option)).collect();
        let Some(mut rest) = nodes.pop() else { return self.foreign(span, "`??`") };
        while let Some(first) = nodes.pop() {
            rest = match first.ty {
                Type::UNIT => self.after(vec![first], rest),
                Type::Optional(_) => {
                    let mut before = Vec::new();
                    let local = self.temporary(first, &mut before);
                    let parts = [self.is_absent(local, span), rest, self.get_present(local, span)];
                    let node = self.branch(parts, true, span);
                    self.after(before, node)
                }
                _ => first,
            };
        }
        rest
    }
}
