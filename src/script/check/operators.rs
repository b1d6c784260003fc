//! Operators whose two sides differ in type.

use super::body::Body;
use super::equality::{can_compare, compares_as};
use crate::ruleset::Span;
use crate::script::ir::Node;
use crate::script::types::{Plain, Type};

pub(super) fn is_comparison(name: &str) -> bool {
    matches!(name, "==" | "!=" | "<" | "<=" | ">" | ">=")
}

impl Body<'_, '_> {
    /// An operator, `min` or `max`.
    pub fn operate(&mut self, name: &str, operands: Vec<Node>, span: Span) -> Node {
        let types: Vec<Type> = operands.iter().map(|operand| operand.ty.clone()).collect();
        let is_number = |ty: &Type| ty.present().is_number();
        if let Some(place) = types.iter().position(|ty| *ty == Type::Number) {
            return self.for_each_kind(operands, place, span, |this, operands| this.operate(name, operands, span));
        }
        match &types[..] {
            [Type::Optional(_), other] | [other, Type::Optional(_)]
                if is_comparison(name)
                    && (other.plain().is_some() && *other != Type::UNIT
                        || name.starts_with(['=', '!']) && *other == Type::UNIT) =>
            {
                self.compare_optional(name, operands, span)
            }
            [Type::Optional(_), _] | [_, Type::Optional(_)] if !is_comparison(name) && types.iter().all(is_number) => {
                self.with_present(operands, span, |this, operands| this.operate(name, operands, span))
            }
            // A test for `()`, of a field that every map in question has.
            [Type::INT | Type::FLOAT | Type::Map(_), Type::UNIT]
            | [Type::UNIT, Type::INT | Type::FLOAT | Type::Map(_)]
                if matches!(name, "==" | "!=") =>
            {
                let answer = self.word(Plain::Bool, i64::from(name == "!="), span);
                self.after(operands, answer)
            }
            [Type::INT, Type::FLOAT] | [Type::FLOAT, Type::INT]
                if !matches!(name, ".." | "..=" | "<<" | ">>" | "&" | "|" | "^") =>
            {
                let to_decimal = |operand: Node| match operand.ty {
                    Type::INT => self.host("to_float", vec![operand], span),
                    _ => operand,
                };
                let operands = operands.into_iter().map(to_decimal).collect();
                self.host(name, operands, span)
            }
            [one @ Type::Array(_), other @ Type::Array(_)]
                if name == "+" && one.join(other).item().is_some_and(|it| it.item().is_none()) =>
            {
                self.prelude_call("array_joined", operands, span)
            }
            [Type::Array(one), Type::Array(other)]
                if matches!(name, "==" | "!=") && one == other && can_compare(one) =>
            {
                let are_equal = self.prelude_call("array_equal", operands, span);
                if name == "==" { are_equal } else { self.host("!", vec![are_equal], span) }
            }
            [tuple @ Type::Tuple(items), _] | [_, tuple @ Type::Tuple(items)]
                if matches!(name, "==" | "!=") && operands.iter().all(|operand| compares_as(operand, tuple)) =>
            {
                let are_equal = self.equal_tuples(operands, items.len(), span);
                if name == "==" { are_equal } else { self.host("!", vec![are_equal], span) }
            }
            [Type::TEXT, _] | [_, Type::TEXT]
                if name == "+" && self.checker.model.texts.has_templates && self.can_spell(&operands) =>
            {
                self.spell(operands, span)
            }
            _ => self.host(name, operands, span),
        }
    }
}
