//! Which values native code can compare, and comparing tuples item by item.

use super::body::Body;
use crate::ruleset::Span;
use crate::script::host;
use crate::script::ir::{Node, Op};
use crate::script::types::{Constant, Plain, Type, Value};

/// Whether two values of a type are equal just when their words are.
pub(super) fn is_exact(ty: &Type) -> bool {
    ty.plain().is_some_and(|plain| plain != Plain::Float) || ty.item().is_some()
}

/// Whether `==` tells two values of a type apart in native code as it does in an array's methods.
pub(super) fn can_compare(ty: &Type) -> bool {
    match ty {
        Type::Tuple(items) => items.iter().all(can_compare),
        _ => is_exact(ty) && host::resolve(host::named("!="), &[ty.clone(), ty.clone()]).is_some(),
    }
}

/// Whether a value can be compared with those of a tuple's type: it is one, or a literal that could be.
pub(super) fn compares_as(node: &Node, tuple: &Type) -> bool {
    let Type::Tuple(types) = tuple else { return false };
    let length = match &node.op {
        Op::Array(items) => Some(items.len()),
        Op::Constant(values) if let [Value::List(items)] = &values[..] => Some(items.len()),
        _ => None,
    };
    let is_literal = length == Some(types.len()) && types.iter().all(|ty| Some(ty) == node.ty.item());
    can_compare(tuple) && (node.ty == *tuple || is_literal)
}

impl Body<'_, '_> {
    /// The tuple that an array's literal spells. Any other value stays as it is.
    fn as_tuple(&mut self, node: Node, span: Span) -> Node {
        let Some(ty) = node.ty.item().cloned() else { return node };
        let items = match node.op {
            Op::Array(items) => items,
            Op::Constant(ref values) if let [Value::List(items)] = &values[..] => {
                let constant = |item: &Value| Constant { ty: ty.clone(), values: [item.clone()].into() };
                items.iter().map(|item| self.constant(constant(item), span)).collect()
            }
            _ => return node,
        };
        self.tuple(items, span)
    }

    /// `==` of two values that [`compares_as`] allows.
    pub fn equal_tuples(&mut self, operands: Vec<Node>, length: usize, span: Span) -> Node {
        let (mut before, mut sides) = (Vec::new(), Vec::new());
        for operand in operands {
            let tuple = self.as_tuple(operand, span);
            sides.push(self.temporary(tuple, &mut before));
        }
        let mut are_equal = self.word(Plain::Bool, 1, span);
        for place in 0..length {
            let mut items = Vec::new();
            for &side in &sides {
                let tuple = self.get(side, span);
                items.push(self.tuple_item(tuple, place, span));
            }
            let is_same = self.operate("==", items, span);
            are_equal = self.host("&", vec![are_equal, is_same], span);
        }
        self.after(before, are_equal)
    }

    /// `contains` or `index_of`, in an array of tuples or in one that has had nothing put into it so far.
    pub fn search_tuples(&mut self, name: &str, args: Vec<Node>, item: &Type, span: Span) -> Node {
        let place = if *item == Type::Never {
            let nowhere = self.word(Plain::Int, -1, span);
            self.after(args, nowhere)
        } else {
            let mut args = args.into_iter();
            let (array, wanted) = (args.next(), args.next().map(|wanted| self.as_tuple(wanted, span)));
            self.prelude_call("array_index_of", array.into_iter().chain(wanted).collect(), span)
        };
        if name == "index_of" {
            return place;
        }
        let operands = vec![place, self.word(Plain::Int, 0, span)];
        self.host(">=", operands, span)
    }
}
