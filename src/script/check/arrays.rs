//! Arrays: literals, and the few functions on them that are compiled.

use super::body::Body;
use super::equality::{can_compare, compares_as, is_exact};
use crate::ruleset::Span;
use crate::script::host;
use crate::script::ir::{Change, LocalId, Node, Op, Query};
use crate::script::syntax::{ENGINE_SUFFIX, Expr};
use crate::script::types::{Constant, Plain, Type, Value, for_seat};

impl Body<'_, '_> {
    pub fn array(&mut self, items: &[Expr], span: Span) -> Node {
        let mut before = Vec::new();
        let nodes = self.operands(items, &mut before);
        if self.hints.tuples.contains(&span) {
            let tuple = self.tuple(nodes, span);
            return self.after(before, tuple);
        }
        let item = nodes.iter().fold(Type::Never, |ty, node| self.checker.unite(&ty, &node.ty));
        if item == Type::Any && nodes.iter().all(|node| node.ty.item().is_none()) {
            let tuple = self.tuple(nodes, span);
            return self.after(before, tuple);
        }
        let nodes: Vec<Node> = nodes.into_iter().map(|node| self.coerce(node, &item)).collect();
        let nested = item.item().is_some();
        let ty = Type::array(item);
        let node = if nodes.iter().any(|node| node.ty == Type::Never) {
            self.node(Op::Block(nodes), Type::Never, span)
        } else if ty == Type::Any {
            self.try_tuples();
            self.foreign(span, "an array of several types")
        } else if let Some(values) = self.constant_lists(&nodes) {
            self.constant(Constant { ty, values: values.into() }, span)
        } else if nested {
            self.nested(span)
        } else {
            self.node(Op::Array(nodes), ty, span)
        };
        self.after(before, node)
    }

    /// Inner arrays are shared by reference in native code, which is sound only if they are fixed.
    fn nested(&mut self, span: Span) -> Node {
        self.try_tuples();
        let help = "keep a grid in one array, indexed by `cell.index()`, or in an attribute";
        self.foreign_with_help(span, "an array of arrays that is not constant", help)
    }

    pub fn constant_array(&mut self, span: Span) -> Node {
        let help = "copy it into a variable first, with `let`".to_owned();
        self.fault(span, "a constant array cannot be changed".to_owned(), Some(help))
    }

    /// The list that each seat sees, if all its items are constants.
    fn constant_lists(&self, nodes: &[Node]) -> Option<Vec<Value>> {
        let list_for = |seat| {
            let items = nodes.iter().map(|node| match &node.op {
                Op::Constant(values) => Some(for_seat(values, seat).clone()),
                _ => None,
            });
            items.collect::<Option<_>>().map(Value::List)
        };
        self.checker.model.rules.seats().map(list_for).collect()
    }

    /// Checks a call that works on an array, or hands the arguments back if it is no such call.
    pub fn array_function(
        &mut self,
        name: &str,
        mut args: Vec<Node>,
        receiver: Option<LocalId>,
        span: Span,
    ) -> Result<Node, Vec<Node>> {
        if let ("len", [Node { ty: Type::Tuple(items), .. }]) = (name, &args[..]) {
            let len = self.word(Plain::Int, items.len() as i64, span);
            return Ok(self.after(args, len));
        }
        let Some((Type::Array(item), rest)) = args.split_first().map(|(first, rest)| (first.ty.clone(), rest)) else {
            return Err(args);
        };
        let rest: Vec<Type> = rest.iter().map(|arg| arg.ty.clone()).collect();
        let (change, local) = match (name, &rest[..], receiver) {
            _ if rest.contains(&Type::Never) => return Err(args),
            ("len", [], _) => return Ok(self.node(Op::Query(Query::Len, args), Type::INT, span)),
            ("is_empty", [], _) => {
                let operands =
                    vec![self.node(Op::Query(Query::Len, args), Type::INT, span), self.word(Plain::Int, 0, span)];
                return Ok(self.host("==", operands, span));
            }
            ("contains" | "index_of", [wanted @ Type::Plain(plain)], _)
                if plain.set_words(self.checker.model.board()).is_none()
                    && is_exact(wanted)
                    && (is_exact(&item) || *item == Type::Never) =>
            {
                let types = [item.join(wanted), wanted.clone()];
                if host::resolve(host::named("=="), &types).is_some() {
                    let (query, ty) =
                        if name == "contains" { (Query::Contains, Type::BOOL) } else { (Query::IndexOf, Type::INT) };
                    return Ok(self.node(Op::Query(query, args), ty, span));
                }
                return Ok(self.fault(span, format!("an array of `{item}` never holds a `{wanted}`"), None));
            }
            ("contains" | "index_of", [Type::Array(_) | Type::Tuple(_)], _)
                if *item == Type::Never || compares_as(&args[1], &item) =>
            {
                return Ok(self.search_tuples(name, args, &item, span));
            }
            ("contains" | "index_of", [Type::Array(_)], _) if item.is_tuple() => {
                self.try_tuples();
                return Err(args);
            }
            ("sum", [], _) if item.is_number() => return Ok(self.sum(args.swap_remove(0), *item, span)),
            ("pop" | "shift", [], Some(local)) if item.clone().optional() != Type::Any => {
                let index = self.word(Plain::Int, -i64::from(name == "pop"), span);
                return Ok(self.take_item(local, index, span));
            }
            ("sort", [], Some(local)) if *item == Type::INT => {
                return Ok(self.replace(local, "array_sorted", args, span));
            }
            ("reverse", [], Some(local)) if item.item().is_none() && *item != Type::Never => {
                return Ok(self.replace(local, "array_reversed", args, span));
            }
            ("dedup", [], Some(local)) if can_compare(&item) => {
                return Ok(self.replace(local, "array_without_repeats", args, span));
            }
            ("append", [Type::Array(more)], Some(local)) if item.join(more).plain().is_some() => {
                return Ok(self.replace(local, "array_joined", args, span));
            }
            ("insert", [Type::INT, _], Some(local)) if item.item().is_none() => {
                let (mut before, len) =
                    (Vec::new(), self.node(Op::Query(Query::Len, vec![args.remove(0)]), Type::INT, span));
                let [index, item] = [args.remove(0), args.remove(0)].map(|arg| self.hoist(arg, &mut before));
                let gap = self.prelude_call("array_gap", vec![len, index], span);
                let change = self.change(Change::Insert, local, vec![gap, item], span);
                return Ok(self.after(before, change));
            }
            ("extract", [Type::INT] | [Type::INT, Type::INT], _) if item.item().is_none() && *item != Type::Never => {
                if args.len() == 2 {
                    args.push(self.word(Plain::Int, i64::MAX, span));
                }
                return Ok(self.prelude_call("array_extracted", args, span));
            }
            ("get", [Type::INT], _) if item.clone().optional() != Type::Any => {
                return Ok(self.prelude_call("array_item_or_nothing", args, span));
            }
            ("truncate", [Type::INT], Some(local)) if item.item().is_none() && *item != Type::Never => {
                return Ok(self.replace(local, "array_truncated", args, span));
            }
            ("remove", [Type::INT], Some(local)) if item.clone().optional() != Type::Any => {
                return Ok(self.take_item(local, args.swap_remove(1), span));
            }
            ("push", [_], Some(local)) => (Change::Push, local),
            ("pad", [Type::INT, _], Some(local)) => (Change::Pad, local),
            ("clear", [], Some(local)) => (Change::Clear, local),
            ("push" | "pad" | "clear", _, None) if matches!(args[0].op, Op::Constant(_)) => {
                return Ok(self.constant_array(span));
            }
            _ => return Err(args),
        };
        args.remove(0);
        Ok(self.change(change, local, args, span))
    }

    /// A call of one of the prelude's private functions.
    pub fn prelude_call(&mut self, name: &str, args: Vec<Node>, span: Span) -> Node {
        match self.checker.functions.find(&format!("{name}{ENGINE_SUFFIX}"), args.len()) {
            Some(function) => self.script_call(function, args, true, span),
            None => self.foreign(span, "this method"),
        }
    }

    /// Sets a variable to what such a function makes of it.
    fn replace(&mut self, local: LocalId, function: &str, args: Vec<Node>, span: Span) -> Node {
        if self.constants.contains(&local) {
            return self.constant_array(span);
        }
        let changed = self.prelude_call(function, args, span);
        self.set(local, changed)
    }

    /// Takes an item out of a variable's array, or gives `()` if there is none at that index.
    fn take_item(&mut self, local: LocalId, index: Node, span: Span) -> Node {
        if self.constants.contains(&local) {
            return self.constant_array(span);
        }
        self.widen(local, &Type::Never);
        let mut before = Vec::new();
        let (index, array) = (self.hoist(index, &mut before), self.get(local, span));
        let operands = vec![self.node(Op::Query(Query::Len, vec![array]), Type::INT, span), index];
        let place = self.prelude_call("array_place", operands, span);
        let place = self.temporary(place, &mut before);

        let (mut taking, array, index) = (Vec::new(), self.get(local, span), self.get(place, span));
        let item = self.item(array, index, span);
        let (item, index) = (self.hoist(item, &mut taking), self.get(place, span));
        taking.push(self.node(Op::Change(Change::Remove, local, vec![index]), Type::UNIT, span));

        let operands = vec![self.get(place, span), self.word(Plain::Int, 0, span)];
        let (is_outside, absent) = (self.host("<", operands, span), self.absent(item.ty.clone().optional(), span));
        let taken = self.after(taking, item);
        let node = self.branch([is_outside, absent, taken], true, span);
        self.after(before, node)
    }

    /// Changes the array in a variable. The last operand, if there is any, is the new item.
    pub fn change(&mut self, change: Change, local: LocalId, mut operands: Vec<Node>, span: Span) -> Node {
        if self.constants.contains(&local) {
            return self.constant_array(span);
        }
        let item = operands.last().map_or(Type::Never, |item| item.ty.clone());
        let nested = item.item().is_some();
        self.widen(local, &Type::array(item));
        if nested {
            return self.nested(span);
        }
        if let (Some(union), Some(item)) = (self.locals[local].ty.item().cloned(), operands.pop()) {
            operands.push(self.coerce(item, &union));
        }
        let diverges = operands.iter().any(|it| it.ty == Type::Never);
        self.node(Op::Change(change, local, operands), if diverges { Type::Never } else { Type::UNIT }, span)
    }

    /// `array[index]`, where `span` is the index's.
    pub fn item(&mut self, array: Node, index: Node, span: Span) -> Node {
        let index = self.present(index);
        let ty = match (&index.ty, array.ty.item()) {
            (&Type::INT, Some(item)) => item.clone(),
            (Type::Never | Type::Any, _) => index.ty.clone(),
            (other, _) => {
                let help = match other.plain() {
                    Some(Plain::Seat) => Some("use `seat.number() - 1`".to_owned()),
                    _ => (*other == Type::CELL).then(|| "use `cell.index()`".to_owned()),
                };
                return self.fault(span, format!("an array's index must be a number, not `{other}`"), help);
            }
        };
        self.node(Op::Query(Query::Item, vec![array, index]), ty, span)
    }
}
