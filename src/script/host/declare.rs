//! What an entry of the host API consists of, and the macro that writes one.

use super::{Arg, Call};
use crate::script::types::Plain;

/// What a host function depends on or changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It depends only on its arguments, the board and `me`, so it can run at load.
    Pure,
    Read,
    Write,
    /// It ends the game, and changes nothing else.
    End,
    Offer,
    Draw,
    /// It writes to the log.
    Tell,
}

impl Effect {
    /// What a hook may not do if it lacks this effect.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Pure => "work anything out",
            Self::Read => "look at the position",
            Self::Write => "change the position",
            Self::End => "end the game",
            Self::Offer => "offer moves",
            Self::Draw => "draw at random",
            Self::Tell => "write to the log",
        }
    }
}

/// The effects that a hook is allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects(u8);

impl Effects {
    pub const PURE: Self = Self(0).and(Effect::Pure);
    pub const READ: Self = Self::PURE.and(Effect::Read);

    pub const CHANGE: Self = Self::READ.and(Effect::Write).and(Effect::End).and(Effect::Tell);

    pub const fn and(self, effect: Effect) -> Self {
        Self(self.0 | 1 << effect as u8)
    }

    pub fn allow(self, effect: Effect) -> bool {
        self.and(effect) == self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOperation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Compare(Comparison),
    FromInteger,
}

/// Which values a function selects, relative to its numbers. A bound is included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    Equal,
    Above,
    Below,
    Both,
}

/// Whose pieces a function asks for, relative to its seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owners {
    Own,
    /// The seat and its teammates.
    Allies,
    Others,
    Anyone,
}

/// A way to compile a call without calling the body. The compiler has the code for each, and
/// falls back on the body when the arguments do not suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inline {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Abs,
    Min,
    Max,
    Not,
    ShiftLeft,
    ShiftRight,
    GetBit,
    Random,
    Float(FloatOperation),
    Compare(Comparison),
    And,
    Or,
    Xor,
    Difference,
    Complement,
    Contains,
    Count,
    IsEmpty,
    First,
    Singleton,
    Shift,
    Neighbours,
    /// The neighbours of one cell.
    Around,
    Within,
    Flood,
    Rays,
    LineStarts,
    HasLine,
    InLines,
    /// The argument itself.
    Same,
    AddTo,
    Discard,
    /// How much a reserve holds.
    Tally,
    DeckLength,
    CardAt,
    TopCard,
    BottomCard,
    TransferTop,
    TransferCard,
    TransferAll,
    ListLength,
    ListItem,
    ListClear,
    ListPush,
    /// Run the body at load for every possible argument, and look the answer up.
    Table,
    Distance,
    CellAt,
    Parameter,
    Empty,
    Occupied,
    Pieces(Owners),
    PieceAt,
    Put,
    Remove,
    MovePiece,
    Attribute,
    SetAttribute,
    Total,
    Select(Bounds),
    Counts,
    /// The cells whose count of neighbours is within some bounds.
    Counted(Bounds),
    ReadVariable,
    WriteVariable,
    Again,
    /// One word of the state's header.
    Header(usize),
    Offer,
    OfferSteps,
}

/// A body returns a one-word result, or writes a set to [`Call::out`]. Its error is the cause.
pub type Body = fn(&mut Call<'_>, &[Arg<'_>]) -> Result<i64, String>;

/// One overload of a host function.
#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    /// Empty for an overload that the one before it explains.
    pub help: &'static str,
    pub parameter_names: &'static [&'static str],
    pub parameters: &'static [Plain],
    pub result: Plain,
    pub effect: Effect,
    pub inline: Option<Inline>,
    pub body: Body,
}

impl Function {
    pub fn is_operator(&self) -> bool {
        !self.name.contains(char::is_alphabetic)
    }

    /// Rhai has its own operators and functions for numbers, flags and text, and they define the meaning.
    /// Such an entry only tells the compiler what Rhai does.
    pub fn is_rhais_own(&self) -> bool {
        let is_builtin = |it: &Plain| matches!(it, Plain::Int | Plain::Float | Plain::Bool | Plain::Text);
        self.help.is_empty() && self.effect == Effect::Pure && self.parameters.iter().all(is_builtin)
    }

    /// Whether only the engine's own scripts have a use for it.
    pub fn is_internal(&self) -> bool {
        const FOR_TURNS: [&str; 3] = ["can_exchange_seats", "exchange_seats", "turn_goes_on"];
        self.name.contains('$') || self.name.starts_with("stored_") || FOR_TURNS.contains(&self.name)
    }

    /// How many cells the moves have, for a function that offers them.
    pub fn move_cells(&self) -> usize {
        let cells = self.parameters.iter().filter(|it| matches!(it, Plain::Cell | Plain::Set));
        cells.count() + usize::from(self.inline == Some(Inline::OfferSteps))
    }

    /// The position of the first parameter of a type.
    pub fn find(&self, plain: Plain) -> Option<usize> {
        self.parameters.iter().position(|&it| it == plain)
    }
}

/// Declares `FUNCTIONS`. Each entry reads `Effect [Inline] "name"(call, parameters) -> Result { body }`.
macro_rules! host_functions {
    ($(
        $(#[doc = $help:literal])*
        $effect:ident $([$inline:expr])? $name:literal
        ($call:pat $(, $parameter:ident: $ty:ty)*) -> $result:ty $body:block
    )*) => {
        pub(super) static FUNCTIONS: &[super::Function] = &[$(
            super::Function {
                name: $name,
                help: concat!($($help),*),
                parameter_names: &[$(stringify!($parameter)),*],
                parameters: &[$(<$ty as super::args::FromArg>::TYPE),*],
                result: <$result as super::args::Output>::TYPE,
                effect: super::Effect::$effect,
                inline: host_functions!(@inline $($inline)?),
                body: |call, args| {
                    let [$($parameter),*] = args else {
                        return Err(format!("`{}` got the wrong number of arguments", $name));
                    };
                    $(let $parameter: $ty = super::args::read(call.model, $name, $parameter)?;)*
                    let $call = call;
                    Ok(<$result as super::args::Output>::word($body))
                },
            }
        ),*];
    };
    (@inline) => { None };
    (@inline $inline:expr) => { Some($inline) };
}
impl Call<'_> {
    /// Runs a host function, and charges for the size of its arguments and result.
    pub fn run(&mut self, function: &Function, args: &[Arg<'_>]) -> Result<i64, String> {
        let words: usize = args.iter().map(|arg| arg.words.len()).sum();
        self.charge(1 + (words + self.out.len()) as i64 / 8)?;
        (function.body)(self, args)
    }
}
