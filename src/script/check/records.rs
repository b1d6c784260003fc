//! Constant maps. A map is its index among them all, and a field is a constant array with an item for each.

use std::collections::{BTreeMap, BTreeSet};

use super::body::Body;
use crate::ruleset::Span;
use crate::script::ir::{Node, Op, Query};
use crate::script::types::{Constant, Entry, Plain, Type, Value, for_seat, mix_numbers};

/// The most items in the array that one look-up needs.
const MAX_TABLE: usize = 4096;

impl Body<'_, '_> {
    /// A map that a function writes out, if all its values are constants.
    pub fn constant_map(&mut self, fields: &[(&str, Node)], span: Span) -> Option<Node> {
        let fields_for = |seat| -> Option<BTreeMap<String, Entry>> {
            let entry = |node: &Node| match &node.op {
                Op::Constant(values) => Some(Entry { ty: node.ty.clone(), value: for_seat(values, seat).clone() }),
                _ => None,
            };
            fields.iter().map(|(key, node)| Some(((*key).to_owned(), entry(node)?))).collect()
        };
        let by_seat = self.checker.model.rules.seats().map(fields_for).collect::<Option<Vec<_>>>()?;
        let constant = by_seat.into_iter().map(|fields| self.checker.records.add(fields)).collect();
        Some(self.constant(constant, span))
    }

    pub fn keys(&self, records: &BTreeSet<usize>) -> BTreeSet<String> {
        records.iter().flat_map(|&index| self.checker.records.0[index].keys().cloned()).collect()
    }

    /// `keys`, `values`, `len` or `contains` of one constant map. It hands the arguments back for any other call.
    pub fn record_function(&mut self, name: &str, mut args: Vec<Node>, span: Span) -> Result<Node, Vec<Node>> {
        let index = match args.first().map(|map| &map.ty) {
            Some(Type::Record(records)) if records.len() == 1 => records.first().copied().unwrap_or(0),
            _ => return Err(args),
        };
        let record = &self.checker.records.0[index];
        let text = |key: &String| self.checker.model.texts.build(key).ok().map(|text| Value::Word(text.0.into()));
        let items: Constant = match (name, &args[1..]) {
            ("values", []) => record.values().cloned().collect(),
            ("keys" | "len", []) | ("contains", [Node { ty: Type::TEXT, .. }])
                if let Some(values) = record.keys().map(text).collect() =>
            {
                Constant { ty: Type::TEXT, values }
            }
            _ => return Err(args),
        };
        let ty @ Type::Array(_) = Type::array(items.ty) else { return Err(args) };
        let list = self.constant(Constant { ty, values: [Value::List(items.values)].into() }, span);
        let before = vec![args.remove(0)];
        args.insert(0, list);
        let node =
            if matches!(name, "keys" | "values") { args.swap_remove(0) } else { self.builtin(name, args, None, span) };
        Ok(self.after(before, node))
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
    pub fn look_up(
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
        let is_mixed = mix_numbers(found.iter().flatten().map(|entry| &entry.ty));
        let stored = |entry: &Entry| if is_mixed { entry.as_number() } else { entry.clone() };
        let ty = found.iter().flatten().fold(Type::Never, |ty, entry| ty.join(&stored(entry).ty));
        let ty = if found.contains(&None) { ty.optional() } else { ty };
        let (Some(filler), table_type @ Type::Array(_)) =
            (found.iter().flatten().next().copied(), Type::array(ty.clone()))
        else {
            return self.foreign(span, "a field of several types, or one that is an array and may be missing,");
        };
        let mut table = Vec::new();
        for index in first..=last {
            let entries = row(index).map(|entry| if records.contains(&index) { entry } else { Some(filler) });
            table.extend(entries.map(|entry| entry.map_or_else(|| self.absent_value(&ty), |it| stored(it).value)));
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
