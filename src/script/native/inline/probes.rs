//! Asking whether one cell is in a set, without making the set.

use super::Site;
use crate::script::host::{Effect, Inline};
use crate::script::ir::{Node, Op};
use crate::script::native::emitter::{Binding, Emitter, Flow};
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Known};
use crate::script::types::{Plain, Value, for_seat};

/// Deeper expressions are worked out whole, which keeps looking at them quick.
const MAX_DEPTH: usize = 6;
/// The same for the nodes that are searched for a change.
const MAX_LOOKED_AT: usize = 400;

/// Whether a node certainly changes neither the position nor a variable.
pub(super) fn is_quiet(node: &Node) -> bool {
    fn within(node: &Node, depth: usize) -> bool {
        let all = |nodes: &[Node]| depth > 0 && nodes.iter().all(|part| within(part, depth - 1));
        match &node.op {
            Op::Constant(_) | Op::Get(_) => true,
            Op::Let(_, value) | Op::Part(value, _) => all(std::slice::from_ref(value)),
            Op::Host(function, args) => matches!(function.effect, Effect::Pure | Effect::Read) && all(args),
            Op::Block(parts) | Op::Query(_, parts) | Op::Array(parts) | Op::Pack(parts) => all(parts),
            _ => false,
        }
    }
    within(node, MAX_DEPTH)
}

impl Emitter<'_, '_> {
    /// Whether some nodes certainly change no piece, and no variable of the function that they are in.
    pub(super) fn changes_nothing(&self, nodes: &[Node]) -> bool {
        let mut pending: Vec<(&Node, bool)> = nodes.iter().map(|node| (node, true)).collect();
        for _ in 0..MAX_LOOKED_AT {
            let Some((node, is_here)) = pending.pop() else { return true };
            match &node.op {
                Op::Set(..) | Op::Change(..) if is_here => return false,
                Op::Host(function, _) if function.effect == Effect::Write => return false,
                Op::Call(instance, _) => pending.push((&self.unit.instances[*instance].body, false)),
                _ => {}
            }
            pending.extend(node.parts().into_iter().map(|part| (part, is_here)));
        }
        false
    }

    /// The value of a one-word node that is known without emitting anything.
    fn known(&self, node: &Node) -> Option<Val> {
        match &node.op {
            Op::Constant(values) if let &Value::Word(word) = for_seat(values, self.version.seat) => {
                Some(Known(word).into())
            }
            Op::Get(local) if let Binding::Value(value) = &self.frame.locals[*local] => {
                matches!(value.words()?, [Known(_)]).then(|| value.clone())
            }
            _ => None,
        }
    }

    /// If a node reads pieces from the state: the sets whose intersections, taken together, hold those pieces.
    fn stored_sets(&self, node: &Node) -> Option<Vec<Vec<usize>>> {
        let Op::Host(function, args) = &node.op else { return None };
        let args: Vec<Val> = args.iter().map(|arg| self.known(arg)).collect::<Option<_>>()?;
        self.piece_sets(&Site::new(function, &args))
    }

    /// Whether [`Emitter::probe`] can answer for a set. Such a set has no effect, and cannot fail.
    pub(super) fn can_probe(&self, set: &Node) -> bool {
        self.can_probe_within(set, MAX_DEPTH)
    }

    fn can_probe_within(&self, set: &Node, depth: usize) -> bool {
        match &set.op {
            Op::Get(local) => !matches!(self.frame.locals[*local], Binding::Few(_)),
            Op::Constant(_) => true,
            Op::Host(function, args) => match function.inline {
                Some(Inline::And | Inline::Or | Inline::Xor | Inline::Difference | Inline::Complement) => {
                    function.result == Plain::Set
                        && depth > 0
                        && args.iter().all(|arg| self.can_probe_within(arg, depth - 1))
                }
                _ => self.stored_sets(set).is_some(),
            },
            _ => false,
        }
    }

    /// 1 if the set has the cell, which may be -1.
    pub(super) fn probe(&mut self, set: &Node, cell: Word) -> Flow<Word> {
        let Op::Host(function, args) = &set.op else {
            let set = self.emit(set)?;
            return Ok(self.contains(&set, cell));
        };
        self.emitted += 1;
        let inside = match (self.stored_sets(set), &args[..]) {
            (Some(sets), _) => self.holds_piece(&sets, cell),
            (None, [first, second]) => {
                let (first, second) = (self.probe(first, cell)?, self.probe(second, cell)?);
                match function.inline {
                    Some(Inline::And) => self.and(first, second),
                    Some(Inline::Or) => self.or(first, second),
                    Some(Inline::Xor) => self.xor(first, second),
                    _ => self.without(first, second),
                }
            }
            (None, only) => self.probe(&only[0], cell)?,
        };
        if !matches!(function.inline, Some(Inline::Empty | Inline::Complement)) {
            return Ok(inside);
        }
        // No value of a script's is a hole.
        let is_there = self.is_cell(cell);
        Ok(self.without(is_there, inside))
    }
}
