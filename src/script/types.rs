//! The types of script values, and the values that are known at load.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::board::{Board, counts};
use crate::ruleset::Seat;
use crate::state::{Form, ParameterType};

/// A type that host functions take and return. All but `Set` and `Counts` fit in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plain {
    Unit,
    Bool,
    Int,
    /// The bits of an `f64`.
    Float,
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
    SetVariable,
    ListVariable,
    /// A reserve, or a cell on its way to a function that takes one.
    Zone,
    /// One player's way along a track.
    Track,
    Card,
    /// One copy of a zone of cards.
    Deck,
    // No value has the types below: an argument is packed into one on its way to a host function.
    /// An array of cards. Each tier makes a call of one card from a call with these.
    Cards,
    Directions,
    Seats,
    Parameter,
}

impl Plain {
    /// The types that a move's parameter can have.
    const PARAMETERS: [(Self, ParameterType); 6] = [
        (Self::Int, ParameterType::Number),
        (Self::Text, ParameterType::Text),
        (Self::Kind, ParameterType::Kind),
        (Self::Direction, ParameterType::Direction),
        (Self::Card, ParameterType::Card),
        (Self::Seat, ParameterType::Seat),
    ];

    pub fn as_parameter(self) -> Option<ParameterType> {
        Self::PARAMETERS.iter().find(|it| it.0 == self).map(|it| it.1)
    }

    /// The types of the arguments that an action gets from a move of this form.
    pub fn arguments_of(form: Form) -> impl Iterator<Item = Self> {
        let plain = |ty: ParameterType| Self::PARAMETERS.into_iter().find(|it| it.1 == ty).map(|it| it.0);
        let parameters = form.parameter().into_iter().chain(form.second()).filter_map(plain);
        std::iter::repeat_n(Self::Cell, form.cells()).chain(parameters)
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
            Self::Float => "decimal",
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
            Self::SetVariable => "cells variable",
            Self::ListVariable => "list variable",
            Self::Zone => "zone",
            Self::Track => "track",
            Self::Card => "card",
            Self::Deck => "deck",
            Self::Cards => "[card]",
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
    /// One of these constant maps. The value is its index in [`Records`].
    Record(Arc<BTreeSet<usize>>),
    /// A map that is made at run time: the words of its fields, in the order of their keys.
    Map(Arc<Fields>),
    /// A short array whose items each keep their own type, such as `[cell, 3]`: the words of its items.
    Tuple(Arc<[Type]>),
    /// A whole number or a decimal: its word, and then 1 if it is a decimal.
    Number,
    /// A value that is no set or array, or else `()`, which has [`ABSENT`] as its first word.
    Optional(Box<Type>),
    /// Known only at run time, so only the interpreter can handle it.
    Any,
}

pub type Fields = BTreeMap<String, Type>;

/// A set of up to this many words lives in registers; a larger one in a buffer.
pub const REGISTER_WORDS: usize = 8;
/// The most words of a tuple, or of a map that is made at run time. It has room for a set of 100 by 100 cells.
pub const MAX_MAP_WORDS: usize = 176;
pub const TUPLE_LENGTHS: RangeInclusive<usize> = 2..=8;

impl Type {
    pub const UNIT: Self = Self::Plain(Plain::Unit);
    pub const BOOL: Self = Self::Plain(Plain::Bool);
    pub const INT: Self = Self::Plain(Plain::Int);
    pub const FLOAT: Self = Self::Plain(Plain::Float);
    pub const TEXT: Self = Self::Plain(Plain::Text);
    pub const CELL: Self = Self::Plain(Plain::Cell);
    pub const CARD: Self = Self::Plain(Plain::Card);
    pub const DECK: Self = Self::Plain(Plain::Deck);
    pub const SET: Self = Self::Plain(Plain::Set);

    /// An array of `item`. Deep nesting is left to the interpreter, which keeps types finite.
    pub fn array(item: Self) -> Self {
        let depth = std::iter::successors(Some(&item), |it| it.item()).count();
        if item == Self::Any || item == Self::UNIT || depth > 4 { Self::Any } else { Self::Array(Box::new(item)) }
    }

    /// This, or nothing. Only the interpreter can hold that for a set or an array.
    pub fn optional(self) -> Self {
        match self {
            Self::Optional(_) => self,
            Self::Plain(Plain::Unit | Plain::Set | Plain::Counts) | Self::Array(_) | Self::Never | Self::Any => {
                Self::Any
            }
            Self::Plain(_) | Self::Action(_) | Self::Record(_) | Self::Map(_) | Self::Tuple(_) | Self::Number => {
                Self::Optional(Box::new(self))
            }
        }
    }

    pub fn map(fields: Fields, board: &Board) -> Self {
        Self::Map(Arc::new(fields)).if_small(board)
    }

    pub fn tuple(items: Arc<[Self]>, board: &Board) -> Self {
        if TUPLE_LENGTHS.contains(&items.len()) { Self::Tuple(items).if_small(board) } else { Self::Any }
    }

    /// A map or a tuple must fit in registers. Deep nesting is refused, which keeps types finite.
    fn if_small(self, board: &Board) -> Self {
        let fits = self.words(board).is_some_and(|words| (1..=MAX_MAP_WORDS).contains(&words));
        if fits && self.depth() <= 4 { self } else { Self::Any }
    }

    fn depth(&self) -> usize {
        match self.present() {
            Self::Map(fields) => 1 + fields.values().map(Self::depth).max().unwrap_or(0),
            Self::Tuple(items) => 1 + items.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// How many words a value takes, unless it is nothing, an array or unknown.
    pub fn words(&self, board: &Board) -> Option<usize> {
        match self {
            Self::Never | Self::Any | Self::Array(_) | Self::Plain(Plain::Unit) => None,
            Self::Plain(plain) => Some(plain.set_words(board).unwrap_or(1)),
            Self::Action(_) | Self::Record(_) => Some(1),
            Self::Number => Some(2),
            Self::Optional(inner) => inner.words(board),
            Self::Map(fields) => fields.values().map(|field| field.words(board)).sum(),
            Self::Tuple(items) => items.iter().map(|item| item.words(board)).sum(),
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(*self, Self::INT | Self::FLOAT | Self::Number)
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Record(_) | Self::Map(_))
    }

    /// What it is if it is there.
    pub fn present(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// Whether Rhai's library can change what it holds.
    pub fn is_container(&self) -> bool {
        matches!(self.present(), Self::Array(_) | Self::Record(_) | Self::Map(_) | Self::Tuple(_))
    }

    pub fn is_tuple(&self) -> bool {
        matches!(self.present(), Self::Tuple(_))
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

    /// The narrowest type that covers both, with no change to the words of either.
    pub fn join(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Never, it) | (it, Self::Never) => it.clone(),
            (Self::Action(a), Self::Action(b)) => Self::Action(a | b),
            (Self::Array(a), Self::Array(b)) => Self::array(a.join(b)),
            (a, b) if a == b => a.clone(),
            (Self::Record(a), Self::Record(b)) => Self::Record(Arc::new(&**a | &**b)),
            (Self::Map(a), Self::Map(b)) if a.keys().eq(b.keys()) => {
                let fields: Fields = a.iter().zip(b.values()).map(|((key, a), b)| (key.clone(), a.join(b))).collect();
                if fields.values().any(|field| *field == Self::Any) { Self::Any } else { Self::Map(Arc::new(fields)) }
            }
            (Self::Tuple(a), Self::Tuple(b)) if a.len() == b.len() => {
                let items: Arc<[Self]> = a.iter().zip(b.iter()).map(|(a, b)| a.join(b)).collect();
                if items.contains(&Self::Any) { Self::Any } else { Self::Tuple(items) }
            }
            (Self::Optional(_), _) | (_, Self::Optional(_)) => self.present().join(other.present()).optional(),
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
            Self::Record(_) | Self::Map(_) => f.write_str("map"),
            Self::Tuple(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Number => f.write_str("number or decimal"),
            Self::Optional(inner) => write!(f, "{inner} or ()"),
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

/// The word of an optional value that is not there. As a decimal it is no number, and as a whole one it is absurd.
pub const ABSENT: i64 = 0x7ff4_5eed_ab5e_0001;

/// One field of a constant map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    pub ty: Type,
    pub value: Value,
}

impl Entry {
    /// The constant tuple of some items, if they can make one.
    pub fn tuple(items: &[Self], board: &Board) -> Option<Self> {
        let ty = Some(Type::tuple(items.iter().map(|item| item.ty.clone()).collect(), board)).filter(Type::is_tuple)?;
        let mut words = Vec::new();
        for item in items {
            match &item.value {
                Value::Word(word) => words.push(*word as u64),
                Value::Words(several) => words.extend_from_slice(several),
                Value::List(_) => return None,
            }
        }
        Some(Self { ty, value: Value::Words(words.into()) })
    }

    /// A whole number or a decimal, as a value that may be either.
    pub fn as_number(&self) -> Self {
        match (&self.ty, &self.value) {
            (&(Type::INT | Type::FLOAT), &Value::Word(word)) => {
                Self { ty: Type::Number, value: Value::Words([word as u64, u64::from(self.ty == Type::FLOAT)].into()) }
            }
            _ => self.clone(),
        }
    }
}

/// Whether some values are all numbers, but not all of one kind.
pub fn mix_numbers<'a>(mut types: impl Iterator<Item = &'a Type> + Clone) -> bool {
    let first = types.clone().next();
    types.clone().all(Type::is_number) && types.any(|ty| Some(ty) != first)
}

/// Every constant map of a ruleset.
#[derive(Clone, Debug, Default)]
pub struct Records(pub IndexSet<BTreeMap<String, Entry>>);

impl Records {
    pub fn add(&mut self, fields: BTreeMap<String, Entry>) -> Entry {
        let (index, _) = self.0.insert_full(fields);
        Entry { ty: Type::Record(Arc::new([index].into())), value: Value::Word(index as i64) }
    }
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

impl FromIterator<Entry> for Constant {
    /// From each seat's value, or each item's.
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut entries: Vec<Entry> = entries.into_iter().collect();
        if mix_numbers(entries.iter().map(|entry| &entry.ty)) {
            entries = entries.iter().map(Entry::as_number).collect();
        }
        let (types, values): (Vec<Type>, Vec<Value>) = entries.into_iter().map(|it| (it.ty, it.value)).unzip();
        Self { ty: types.iter().fold(Type::Never, |all, ty| all.join(ty)), values: values.into() }
    }
}

/// A seat's entry in a list that has one entry for each seat, or one for all.
pub fn for_seat<T>(values: &[T], seat: Seat) -> &T {
    values.get(seat.index()).unwrap_or(&values[0])
}
