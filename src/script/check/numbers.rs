//! Values that are sometimes whole and sometimes decimals, as a sum is that starts at `0` and gains `0.5`.

use super::body::Body;
use crate::ruleset::Span;
use crate::script::ir::{LocalId, Node, Op};
use crate::script::types::Type;

impl Body<'_, '_> {
    /// Leaves such a value to the interpreter, where only one kind of number would do.
    pub fn of_one_kind(&mut self, node: Node) -> Node {
        if *node.ty.present() == Type::Number { self.mixed_number(node.span) } else { node }
    }

    fn mixed_number(&mut self, span: Span) -> Node {
        let what = "this use of a number that is sometimes whole and sometimes a decimal";
        self.foreign_with(&[Type::INT, Type::FLOAT], span, what)
    }

    /// Checks a call once for each kind of number that the operand at `place` may be, and chooses at run time.
    pub fn for_each_kind(
        &mut self,
        operands: Vec<Node>,
        place: usize,
        span: Span,
        call: impl Fn(&mut Self, Vec<Node>) -> Node,
    ) -> Node {
        let (mut before, faults) = (Vec::new(), self.findings.faults.len());
        let locals: Vec<LocalId> = operands.into_iter().map(|operand| self.temporary(operand, &mut before)).collect();
        let [if_whole, if_decimal] = [Type::INT, Type::FLOAT].map(|kind| {
            let mut operands: Vec<Node> = locals.iter().map(|&local| self.get(local, span)).collect();
            operands[place] = self.part(locals[place], 0, kind, span);
            call(self, operands)
        });
        // The kind that would be a mistake may never come.
        if self.findings.faults.len() > faults {
            self.findings.faults.truncate(faults);
            return self.mixed_number(span);
        }
        let is_decimal = self.part(locals[place], 1, Type::BOOL, span);
        let node = self.branch([is_decimal, if_decimal, if_whole], true, span);
        self.after(before, node)
    }

    /// Some of a local's words, as a value of this type.
    pub fn part(&mut self, local: LocalId, start: usize, ty: Type, span: Span) -> Node {
        let whole = self.get(local, span);
        self.node(Op::Part(Box::new(whole), start), ty, span)
    }
}
