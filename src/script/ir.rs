//! Typed functions, between the checker and the compiler.
//!
//! Operands are always evaluated left to right here. Where Rhai uses another order, the checker
//! has already moved them into locals.

use std::sync::Arc;

use super::host;
use super::types::{Type, Value};
use crate::ruleset::Span;

/// An index into [`Instance::locals`].
pub type LocalId = usize;
/// An index into the checker's list of instances.
pub type InstanceId = usize;

#[derive(Debug)]
pub struct Node {
    pub op: Op,
    pub ty: Type,
    pub span: Span,
}

impl Node {
    /// The nodes directly inside this one.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.op {
            Op::Constant(_) | Op::Get(_) | Op::Continue | Op::Foreign => Vec::new(),
            Op::Let(_, value) | Op::Set(_, value) | Op::Break(value) | Op::Return(value) | Op::Part(value, _) => {
                vec![value]
            }
            Op::Block(parts)
            | Op::Call(_, parts)
            | Op::Host(_, parts)
            | Op::Array(parts)
            | Op::Pack(parts)
            | Op::Query(_, parts)
            | Op::Change(_, _, parts) => parts.iter().collect(),
            Op::If(parts) => parts.iter().collect(),
            Op::Loop(repeated) => repeated.test.iter().chain([&repeated.body]).collect(),
            Op::For(each) => match &each.over {
                Sequence::Range([from, to], _) => vec![from, to, &each.body],
                Sequence::Cells(items) | Sequence::Items(items) => vec![items, &each.body],
            },
        }
    }
}

#[derive(Debug)]
pub enum Op {
    /// One value for all seats, or one for each.
    Constant(Arc<[Value]>),
    Get(LocalId),
    Let(LocalId, Box<Node>),
    Set(LocalId, Box<Node>),
    /// Its value is that of its last node.
    Block(Vec<Node>),
    If(Box<[Node; 3]>),
    Loop(Box<Loop>),
    For(Box<For>),
    Break(Box<Node>),
    Continue,
    Return(Box<Node>),
    Call(InstanceId, Vec<Node>),
    Host(&'static host::Function, Vec<Node>),
    Array(Vec<Node>),
    /// The words of some values, one after another.
    Pack(Vec<Node>),
    /// As many of a value's words as the node's type takes, from this place on.
    Part(Box<Node>, usize),
    /// Asks something of the array that is the first operand.
    Query(Query, Vec<Node>),
    /// Changes the array in a local.
    Change(Change, LocalId, Vec<Node>),
    /// Only the interpreter can run this.
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Len,
    /// Takes an index.
    Item,
    /// Takes an item.
    Contains,
    /// Takes an item, and gives -1 if it is not there.
    IndexOf,
    /// One bit for each direction or seat in the array.
    Mask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Takes an index and an item.
    Store,
    /// Takes an item.
    Push,
    /// Takes a length and an item.
    Pad,
    /// Takes an index that is in the array or just past it, and an item.
    Insert,
    /// Takes an index that is in the array.
    Remove,
    Clear,
}

#[derive(Debug)]
pub struct Loop {
    pub test: Option<Node>,
    pub test_first: bool,
    pub body: Node,
}

#[derive(Debug)]
pub struct For {
    pub item: LocalId,
    pub counter: Option<LocalId>,
    pub over: Sequence,
    pub body: Node,
    /// The number of nodes in the body.
    pub size: usize,
}

#[derive(Debug)]
pub enum Sequence {
    /// From the first number towards the second.
    Range([Node; 2], Stepping),
    Cells(Node),
    Items(Node),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stepping {
    /// Up to but not including the end, by a step that is not zero.
    By(i64),
    Inclusive,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub ty: Type,
    /// A local that never changes can stay a constant in the compiler.
    pub changes: bool,
}

/// A script function, specialised for the types of its arguments.
#[derive(Debug)]
pub struct Instance {
    /// Its index among the script's functions.
    pub function: usize,
    /// The first locals are the parameters.
    pub locals: Vec<Local>,
    /// The types that it is called with.
    pub parameters: Vec<Type>,
    pub result: Type,
    pub body: Node,
    pub size: usize,
    pub has_return: bool,
    /// Every cycle of calls goes through an instance with this flag, which is never inlined.
    pub recursive: bool,
    pub in_prelude: bool,
}
