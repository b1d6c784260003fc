//! The types of script values, and the values that are known at load.

use std::fmt;
use std::sync::Arc;

use crate::board::{Board, counts};
use crate::ruleset::Seat;
use crate::state::{Form, ParameterType};

/// A type that host functions take and return. All but `Set` and `Counts` fit in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plain {
    Unit,
    Bool,
    Int,
    Text,
    Cell,
    Direction,
    Kind,
    Seat,
    Action,
    Set,
    Counts,
    /// A region that has a part for each player.
    Region,
    /// A layer, or one player's copy of it.
    Layer,
    Attribute,
    /// The constant `game`.
    Game,
    IntVariable,
    FlagVariable,
    CellVariable,
    // No value has the types below: an argument is packed into one on its way to a host function.
    Directions,
    Seats,
    Parameter,
}

impl Plain {
    /// The types that a move's parameter can have.
    const PARAMETERS: [(Self, ParameterType); 4] = [
        (Self::Int, ParameterType::Number),
        (Self::Text, ParameterType::Text),
        (Self::Kind, ParameterType::Kind),
        (Self::Direction, ParameterType::Direction),
    ];

    pub fn as_parameter(self) -> Option<ParameterType> {
        Self::PARAMETERS.iter().find(|it| it.0 == self).map(|it| it.1)
    }

    /// The types of the arguments that an action gets from a move of this form.
    pub fn arguments_of(form: Form) -> impl Iterator<Item = Self> {
        let parameter = Self::PARAMETERS.into_iter().filter(move |it| Some(it.1) == form.parameter());
        std::iter::repeat_n(Self::Cell, form.cells()).chain(parameter.map(|it| it.0))
    }

    /// How many words a value takes, if it is made of sets.
    pub fn set_words(self, board: &Board) -> Option<usize> {
        match self {
            Self::Set => Some(board.words()),
            Self::Counts => Some(board.words() * counts::PLANES),
            _ => None,
        }
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unit => "nothing",
            Self::Bool => "flag",
            Self::Int => "number",
            Self::Text => "text",
            Self::Cell => "cell",
            Self::Direction => "direction",
            Self::Kind => "piece",
            Self::Seat => "seat",
            Self::Action => "action",
            Self::Set => "cells",
            Self::Counts => "counts",
            Self::Region => "region",
            Self::Layer => "layer",
            Self::Attribute => "attribute",
            Self::Game => "game",
            Self::IntVariable => "number variable",
            Self::FlagVariable => "flag variable",
            Self::CellVariable => "cell variable",
            Self::Directions => "directions",
            Self::Seats => "seats",
            Self::Parameter => "parameter",
        })
    }
}

/// What the checker knows of a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// There is no value: control never gets here, or the array is empty.
    Never,
    Plain(Plain),
    /// One of these actions, a bit for each.
    Action(u64),
    Array(Box<Type>),
    /// Known only at run time, so only the interpreter can handle it.
    Any,
}

impl Type {
    pub const UNIT: Self = Self::Plain(Plain::Unit);
    pub const BOOL: Self = Self::Plain(Plain::Bool);
    pub const INT: Self = Self::Plain(Plain::Int);
    pub const TEXT: Self = Self::Plain(Plain::Text);
    pub const CELL: Self = Self::Plain(Plain::Cell);
    pub const SET: Self = Self::Plain(Plain::Set);

    /// An array of `item`. Deep nesting is left to the interpreter, which keeps types finite.
    pub fn array(item: Self) -> Self {
        let depth = std::iter::successors(Some(&item), |it| it.item()).count();
        if item == Self::Any || item == Self::UNIT || depth > 4 { Self::Any } else { Self::Array(Box::new(item)) }
    }

    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::Array(item) => Some(item),
            _ => None,
        }
    }

    pub fn plain(&self) -> Option<Plain> {
        match self {
            Self::Plain(plain) => Some(*plain),
            Self::Action(_) => Some(Plain::Action),
            _ => None,
        }
    }

    /// The narrowest type that covers both.
    pub fn join(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Never, it) | (it, Self::Never) => it.clone(),
            (Self::Action(a), Self::Action(b)) => Self::Action(a | b),
            (Self::Array(a), Self::Array(b)) => Self::array(a.join(b)),
            (a, b) if a == b => a.clone(),
            _ => Self::Any,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Never | Self::Any => f.write_str("?"),
            Self::Plain(plain) => plain.fmt(f),
            Self::Action(_) => Plain::Action.fmt(f),
            Self::Array(item) => write!(f, "[{item}]"),
        }
    }
}

/// A value known at load. Its type is kept beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Word(i64),
    Words(Arc<[u64]>),
    List(Arc<[Value]>),
}

/// A value that is fixed for a call, though it may depend on whose call it is.
#[derive(Clone, Debug)]
pub struct Constant {
    pub ty: Type,
    /// One value for all seats, or one for each.
    pub values: Arc<[Value]>,
}

impl Constant {
    pub fn word(plain: Plain, word: i64) -> Self {
        Self { ty: Type::Plain(plain), values: [Value::Word(word)].into() }
    }
}

/// A seat's entry in a list that has one entry for each seat, or one for all.
pub fn for_seat<T>(values: &[T], seat: Seat) -> &T {
    values.get(seat.index()).unwrap_or(&values[0])
}
