//! Constant maps. A map is its index among them all, and a field is a constant array with an item for each.

use std::collections::{BTreeMap, BTreeSet};

use super::body::Body;
use crate::ruleset::{Span, closest, suggestion};
use crate::script::ir::{Node, Op, Query};
use crate::script::syntax::Expr;
use crate::script::types::{ABSENT, Constant, Entry, Plain, Type, Value, for_seat};

/// The most items in the array that one look-up needs.
const MAX_TABLE: usize = 4096;

impl Body<'_, '_> {
    /// `#{ ... }`
    pub fn map(&mut self, fields: &[(String, Expr)], span: Span) -> Node {
        let nodes: Vec<Node> = fields.iter().map(|(_, value)| self.value(value)).collect();
        let fields_for = |seat| -> Option<BTreeMap<String, Entry>> {
            let entry = |node: &Node| match &node.op {
                Op::Constant(values) => Some(Entry { ty: node.ty.clone(), value: for_seat(values, seat).clone() }),
                _ => None,
            };
            fields.iter().zip(&nodes).map(|((key, _), node)| Some((key.clone(), entry(node)?))).collect()
        };
        let Some(by_seat) = self.checker.model.rules.seats().map(fields_for).collect::<Option<Vec<_>>>() else {
            return self.foreign(span, "a map with values that are not constant");
        };
        let constant = by_seat.into_iter().map(|fields| self.checker.records.add(fields)).collect();
        self.constant(constant, span)
    }

    fn keys(&self, records: &BTreeSet<usize>) -> BTreeSet<String> {
        records.iter().flat_map(|&index| self.checker.records.0[index].keys().cloned()).collect()
    }

    /// `map.name`
    pub fn field(&mut self, map: Node, records: &BTreeSet<usize>, name: &str, span: Span) -> Node {
        let keys = self.keys(records);
        if keys.contains(name) {
            return self.look_up(map, records, &[Some(name)], None, span);
        } else if self.expects_absence || (self.checker.expects_absence && closest(name, &keys).is_none()) {
            return self.foreign(span, format!("the field `{name}`, which the map lacks,"));
        }
        self.fault(span, format!("this map has no field `{name}`"), suggestion(name, &keys))
    }

    /// `map[key]`, where the key is a text that is worked out.
    pub fn entry(&mut self, map: Node, records: &BTreeSet<usize>, key: Node, span: Span) -> Node {
        let keys = self.keys(records);
        let number = |key: &String| self.checker.model.texts.build(key).ok().map(|text| Value::Word(text.0.into()));
        let Some(numbers) = keys.iter().take(MAX_TABLE).map(number).collect::<Option<_>>() else {
            return self.foreign(span, "a map with such long keys");
        };
        let list = self.constant(Constant { ty: Type::array(Type::TEXT), values: [Value::List(numbers)].into() }, span);
        let operands = vec![
            self.node(Op::Query(Query::IndexOf, vec![list, key]), Type::INT, span),
            self.word(Plain::Int, 1, span),
        ];
        let column = self.host("+", operands, span);
        // An unknown key is in the first column.
        let columns: Vec<Option<&str>> = [None].into_iter().chain(keys.iter().map(|key| Some(key.as_str()))).collect();
        self.look_up(map, records, &columns, Some(column), span)
    }

    /// Reads a table with a row for each map from the first to the last that this may be, and a column for each key.
    fn look_up(
        &mut self,
        map: Node,
        records: &BTreeSet<usize>,
        columns: &[Option<&str>],
        column: Option<Node>,
        span: Span,
    ) -> Node {
        let (first, last) = (records.first().copied().unwrap_or(0), records.last().copied().unwrap_or(0));
        if (last - first + 1) * columns.len() > MAX_TABLE {
            return self.foreign(span, "so large a table of maps");
        }
        let all = &self.checker.records.0;
        let row = |index: usize| columns.iter().map(move |key| all[index].get((*key)?));
        let found: Vec<Option<&Entry>> = records.iter().flat_map(|&index| row(index)).collect();
        let ty = found.iter().flatten().fold(Type::Never, |ty, entry| ty.join(&entry.ty));
        let ty = if found.contains(&None) { ty.optional() } else { ty };
        let (Some(Entry { value: filler, .. }), table_type @ Type::Array(_)) =
            (found.iter().flatten().next().copied(), Type::array(ty.clone()))
        else {
            return self.foreign(span, "a field of several types, or one that is an array and may be missing,");
        };
        let mut table = Vec::new();
        for index in first..=last {
            let value = |entry: Option<&Entry>| entry.map_or(Value::Word(ABSENT), |it| it.value.clone());
            table.extend(row(index).map(|entry| if records.contains(&index) { value(entry) } else { filler.clone() }));
        }
        let table = self.constant(Constant { ty: table_type, values: [Value::List(table.into())].into() }, span);
        let mut place = Node { ty: Type::INT, ..map };
        for (operator, number) in [("-", first), ("*", columns.len())] {
            let operands = vec![place, self.word(Plain::Int, number as i64, span)];
            place = self.host(operator, operands, span);
        }
        if let Some(column) = column {
            place = self.host("+", vec![place, column], span);
        }
        self.node(Op::Query(Query::Item, vec![table, place]), ty, span)
    }
}
