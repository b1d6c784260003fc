//! Where values of different types meet: in a variable, an array, the arms of a branch, or a function's results.
//!
//! [`Type::join`] covers those whose words are alike. A union also covers those that must be converted, so whatever
//! takes its type from [`Checker::unite`] must pass each value through [`Body::coerce`].

use super::body::Body;
use super::checker::Checker;
use crate::script::ir::{Change, For, Node, Op, Sequence};
use crate::script::types::{Constant, Fields, Plain, Type, Value};

impl Checker<'_> {
    pub(super) fn unite(&self, one: &Type, other: &Type) -> Type {
        match (one.join(other), one, other) {
            (Type::Any, Type::Any, _) | (Type::Any, _, Type::Any) => Type::Any,
            (Type::Any, &Type::UNIT, value) | (Type::Any, value, &Type::UNIT) => value.clone().optional(),
            (Type::Any, Type::Optional(_), _) | (Type::Any, _, Type::Optional(_)) => {
                self.unite(one.present(), other.present()).optional()
            }
            (Type::Any, Type::Array(first), Type::Array(second)) => Type::array(self.unite(first, second)),
            (Type::Any, Type::Tuple(first), Type::Tuple(second)) if first.len() == second.len() => {
                let items = first.iter().zip(second.iter()).map(|(first, second)| self.unite(first, second));
                Type::tuple(items.collect(), self.model.board())
            }
            (Type::Any, ..) if one.is_number() && other.is_number() => Type::Number,
            (Type::Any, ..) => {
                let both = self.fields_of(one).zip(self.fields_of(other));
                let fields = both.map(|(first, second)| self.unite_fields(&first, &second));
                fields.map_or(Type::Any, |fields| Type::map(fields, self.model.board()))
            }
            (alike, ..) => alike,
        }
    }

    /// A field that only one of them has reads as `()` in the other.
    fn unite_fields(&self, one: &Fields, other: &Fields) -> Fields {
        let field = |fields: &Fields, key: &String| fields.get(key).cloned().unwrap_or(Type::UNIT);
        let keys = one.keys().chain(other.keys());
        keys.map(|key| (key.clone(), self.unite(&field(one, key), &field(other, key)))).collect()
    }

    /// For a map, or for constant maps.
    pub(super) fn fields_of(&self, map: &Type) -> Option<Fields> {
        let records = match map {
            Type::Map(fields) => return Some(Fields::clone(fields)),
            Type::Record(records) => records,
            _ => return None,
        };
        let mut each = records.iter().map(|&index| -> Fields {
            self.records.0[index].iter().map(|(key, entry)| (key.clone(), entry.ty.clone())).collect()
        });
        let first = each.next()?;
        Some(each.fold(first, |all, next| self.unite_fields(&all, &next)))
    }
}

impl Body<'_, '_> {
    /// The same value, with the words that it has in a union.
    pub fn coerce(&mut self, node: Node, union: &Type) -> Node {
        let (span, mut before) = (node.span, Vec::new());
        let converted = match (node.ty.clone(), union) {
            (own, _) if own.join(union) == *union => return node,
            (Type::UNIT, Type::Optional(_)) => {
                before.push(node);
                self.absent(union.clone(), span)
            }
            (Type::Optional(_), Type::Optional(inner)) => {
                let local = self.temporary(node, &mut before);
                let present = self.get_present(local, span);
                let parts =
                    [self.is_absent(local, span), self.absent(union.clone(), span), self.coerce(present, inner)];
                self.node(Op::If(Box::new(parts)), union.clone(), span)
            }
            (_, Type::Optional(inner)) => self.coerce(node, inner),
            (own @ (Type::INT | Type::FLOAT), Type::Number) => {
                let parts = vec![node, self.word(Plain::Bool, i64::from(own == Type::FLOAT), span)];
                self.node(Op::Pack(parts), Type::Number, span)
            }
            (Type::Record(_) | Type::Map(_), Type::Map(fields)) => {
                let (local, mut parts) = (self.temporary(node, &mut before), Vec::new());
                for (key, ty) in fields.iter() {
                    let map = self.get(local, span);
                    let field = self.field_or_nothing(map, key, span);
                    parts.push(self.coerce(field, ty));
                }
                self.node(Op::Pack(parts), union.clone(), span)
            }
            (Type::Tuple(_), Type::Tuple(items)) => {
                let (local, mut parts) = (self.temporary(node, &mut before), Vec::new());
                for (place, ty) in items.iter().enumerate() {
                    let tuple = self.get(local, span);
                    let item = self.tuple_item(tuple, place, span);
                    parts.push(self.coerce(item, ty));
                }
                self.node(Op::Pack(parts), union.clone(), span)
            }
            (Type::Array(own), Type::Array(item)) if item.item().is_none() => {
                let (copy, each) = (self.unnamed(union.clone(), true), self.unnamed(*own, false));
                let empty =
                    self.constant(Constant { ty: union.clone(), values: [Value::List([].into())].into() }, span);
                before.push(self.statement(empty, |value| Op::Let(copy, value)));
                let converted = self.get(each, span);
                let converted = self.coerce(converted, item);
                let body = self.node(Op::Change(Change::Push, copy, vec![converted]), Type::UNIT, span);
                let each = For { item: each, counter: None, over: Sequence::Items(node), body, size: 8 };
                before.push(self.node(Op::For(Box::new(each)), Type::UNIT, span));
                self.get(copy, span)
            }
            (own, _) => {
                let what = format!("a value that is sometimes `{own}` and sometimes `{union}`");
                self.foreign_with(&[own], span, what)
            }
        };
        self.after(before, converted)
    }

    /// The type of a value that may come from `node` or from elsewhere, perhaps once converted.
    pub fn united(&mut self, so_far: &Type, node: &Node) -> Type {
        match self.checker.unite(so_far, &node.ty) {
            Type::Any => self.merge(so_far, node, true),
            union => union,
        }
    }

    /// A result of the function. If earlier ones need converting to go with it, the function is checked again.
    pub fn returned(&mut self, node: Node) -> Node {
        if !self.result_used {
            self.result = self.merge(&self.result.clone(), &node, false);
            return node;
        }
        let union = self.united(&self.result.clone(), &node);
        self.widened |= self.result.join(&union) != union;
        self.result = union.clone();
        self.coerce(node, &union)
    }
}
