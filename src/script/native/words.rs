//! Values during compilation, and arithmetic that folds whatever is already known.

use cranelift_codegen::ir::Value as Register;
use smallvec::{SmallVec, smallvec};

use super::formula::Formula;
use crate::board::{Board, Directions};
use crate::script::host::Function;
use crate::script::types::{Plain, REGISTER_WORDS, Type, Value};

/// Sixty-four bits. A flag is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Known(i64),
    Computed(Register),
}

use Word::{Computed, Known};

pub(super) type Words = SmallVec<[Word; 4]>;

impl Word {
    pub fn known(self) -> Option<i64> {
        match self {
            Known(word) => Some(word),
            Computed(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Val {
    /// No word for nothing, one for a number and the like, or a few for a small set.
    Words(Words),
    /// The address of a buffer. It is `shared` if it is a variable's, and so may change.
    Buffer { address: Word, shared: bool },
    /// A constant array or large set.
    Fixed(Value),
}

impl From<Word> for Val {
    fn from(word: Word) -> Self {
        Self::Words(smallvec![word])
    }
}

impl Val {
    pub fn unit() -> Self {
        Self::Words(Words::new())
    }

    pub fn constant(board: &Board, value: &Value, ty: &Type) -> Self {
        match value {
            Value::Word(word) => Known(*word).into(),
            Value::Words(words) if registers(board, ty).is_some() => Self::Words(known_words(words)),
            _ => Self::Fixed(value.clone()),
        }
    }

    /// The words, if the value is in registers.
    pub fn words(&self) -> Option<&[Word]> {
        match self {
            Self::Words(words) => Some(words),
            _ => None,
        }
    }

    /// The word of a one-word value.
    pub fn word(&self) -> Word {
        self.words().and_then(|words| words.first().copied()).unwrap_or(Known(0))
    }
}

/// A set that has not been worked out yet, because what is asked of it may need much less.
#[derive(Clone, Debug)]
pub(super) enum Lazy {
    Done(Val),
    /// A few cells of a large board, lowest first. Each word is a different cell, or -1.
    Few(Words),
    Flood(Box<Flood>),
    Formula(LargeSet),
    LargeFlood(Box<LargeFlood>),
}

impl Lazy {
    /// The value if it is worked out, and otherwise one of no words.
    pub fn value(&self) -> Val {
        if let Self::Done(value) = self { value.clone() } else { Val::unit() }
    }

    /// Whether it has yet to read buffers or the state, which must not change until it has.
    pub fn reads_later(&self) -> bool {
        matches!(self, Self::Formula(_) | Self::LargeFlood(_))
    }
}

pub(super) type LargeSet = Formula<SetPlace>;

/// Kinds of memory that never overlap, so that a store to one keeps the loads from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Area {
    Context,
    State,
    Offers,
    /// Tables made at load.
    Constant,
    /// Buffers and the stack.
    Other,
}

/// Where all the words of a large set are: from the `start`th word after an address.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetPlace {
    pub area: Area,
    pub address: Word,
    pub start: usize,
}

impl SetPlace {
    /// A set that the model or the unit keeps, unchanged, for as long as the code lives.
    pub fn of_model(set: &[u64]) -> Self {
        Self { area: Area::Constant, address: Known(set.as_ptr().expose_provenance() as i64), start: 0 }
    }

    pub fn in_buffer(data: Word) -> Self {
        Self { area: Area::Other, address: data, start: 0 }
    }

    pub fn later(self, words: usize) -> Self {
        Self { start: self.start + words, ..self }
    }
}

/// A call of `flood` on large sets, and the cells that its result is cut down to.
#[derive(Clone, Debug)]
pub(super) struct LargeFlood {
    pub function: &'static Function,
    pub args: Vec<Val>,
    pub goal: Option<Val>,
}

/// A flood of sets in registers, and the cells that its result is cut down to.
#[derive(Clone, Debug)]
pub(super) struct Flood {
    pub start: Words,
    pub through: Words,
    pub directions: Directions,
    pub goal: Option<Words>,
}

pub(super) fn known_words(words: &[u64]) -> Words {
    words.iter().map(|&word| Known(word as i64)).collect()
}

/// How many registers a value of this type takes, or `None` if it lives in a buffer.
pub(super) fn registers(board: &Board, ty: &Type) -> Option<usize> {
    match ty.plain() {
        Some(Plain::Unit) => Some(0),
        Some(plain) => {
            plain.set_words(board).map_or(Some(1), |words| (board.words() <= REGISTER_WORDS).then_some(words))
        }
        None => ty.item().is_none().then(|| ty.words(board).unwrap_or(0)),
    }
}
