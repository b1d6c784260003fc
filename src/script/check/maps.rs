//! Maps with fixed keys. One that is made at run time is the words of its fields, and lives in registers.

use std::collections::BTreeMap;

use super::body::Body;
use crate::ruleset::{Span, closest, suggestion};
use crate::script::ir::{Node, Op};
use crate::script::syntax::Expr;
use crate::script::types::Type;

impl Body<'_, '_> {
    /// `#{ ... }`
    pub fn map(&mut self, fields: &[(String, Expr)], span: Span) -> Node {
        let nodes: Vec<(&str, Node)> =
            fields.iter().map(|(key, value)| (key.as_str(), self.any_value(value))).collect();
        if let Some(constant) = self.constant_map(&nodes, span) {
            return constant;
        }
        // The values run in the order that they are written.
        let mut before = Vec::new();
        let fields = nodes.into_iter().map(|(key, node)| (key.to_owned(), self.hoist(node, &mut before))).collect();
        let map = self.packed(fields, span);
        self.after(before, map)
    }

    fn packed(&mut self, fields: BTreeMap<String, Node>, span: Span) -> Node {
        let types: Vec<Type> = fields.values().map(|node| node.ty.clone()).collect();
        match Type::map(fields.keys().cloned().zip(types.clone()).collect(), self.checker.model.board()) {
            _ if types.contains(&Type::Never) => {
                self.node(Op::Block(fields.into_values().collect()), Type::Never, span)
            }
            Type::Any => {
                self.try_tuples();
                self.foreign_with(&types, span, "a map that is not constant and holds an array or very large sets")
            }
            ty => self.node(Op::Pack(fields.into_values().collect()), ty, span),
        }
    }

    /// `map.name`
    pub fn field(&mut self, map: Node, name: &str, span: Span) -> Node {
        let keys = match map.ty.clone() {
            Type::Record(records) if self.keys(&records).contains(name) => {
                return self.look_up(map, &records, &[Some(name)], None, span);
            }
            Type::Record(records) => self.keys(&records),
            Type::Map(ref fields) if let Some(ty) = fields.get(name) => {
                let earlier = fields.iter().take_while(|(key, _)| *key != name);
                let start = earlier.filter_map(|(_, ty)| ty.words(self.checker.model.board())).sum();
                return self.node(Op::Part(Box::new(map), start), ty.clone(), span);
            }
            Type::Map(fields) => fields.keys().cloned().collect(),
            _ => return map,
        };
        if self.expects_absence || (self.checker.expects_absence && closest(name, &keys).is_none()) {
            return self.foreign(span, format!("the field `{name}`, which the map lacks,"));
        }
        self.fault(span, format!("this map has no field `{name}`"), suggestion(name, &keys))
    }

    /// A field that some of the maps in a union have, or `()` if this one lacks it.
    pub fn field_or_nothing(&mut self, map: Node, name: &str, span: Span) -> Node {
        if self.has_field(&map.ty, name) {
            return self.field(map, name, span);
        }
        self.node(Op::Block(Vec::new()), Type::UNIT, span)
    }

    /// Whether `map["key"]` is to be read as `map.key`. A script that asks for `()` may look up a key that is not there.
    pub fn is_field(&self, map: &Type, key: &str) -> bool {
        match map {
            Type::Record(records) => !self.expects_absence || self.keys(records).contains(key),
            other => other.is_map(),
        }
    }

    pub fn has_field(&self, map: &Type, name: &str) -> bool {
        self.checker.fields_of(map).is_some_and(|fields| fields.contains_key(name))
    }

    /// A copy of a map with another value for one field, which may be new. `value` has no effects.
    pub fn with_field(&mut self, map: Node, name: &str, value: Node, span: Span) -> Node {
        let (keys, mut before) = (self.checker.fields_of(&map.ty).unwrap_or_default().into_keys(), Vec::new());
        let (local, mut fields) = (self.temporary(map, &mut before), BTreeMap::from([(name.to_owned(), value)]));
        for key in keys.filter(|key| key != name) {
            let map = self.get(local, span);
            let field = self.field(map, &key, span);
            fields.insert(key, field);
        }
        let copy = self.packed(fields, span);
        self.after(before, copy)
    }
}
