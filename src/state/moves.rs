//! A move: an action, at most two cells and two parameters. This is the one place that says which bits are which.
//!
//! ```text
//!         63        32   31    17   16        15      0
//! head    parameter      second     RELATIVE  form
//! cells   from           to, or a lone cell
//! ```
//!
//! Parts that the form does not use are 0. Generated code builds the same words from [`Move`]'s constants.

use super::Text;
use crate::board::{Cell, Direction};
use crate::ruleset::{Card, Kind, Seat};

/// The most functions that a script can offer as moves.
pub const MAX_ACTIONS: usize = 64;

/// What a move says beyond its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parameter {
    Number(i32),
    Text(Text),
    Kind(Kind),
    Direction(Direction),
    Card(Card),
    Seat(Seat),
}

impl Parameter {
    pub(super) fn parts(self) -> (ParameterType, i32) {
        match self {
            Self::Number(number) => (ParameterType::Number, number),
            Self::Text(text) => (ParameterType::Text, text.0 as i32),
            Self::Kind(kind) => (ParameterType::Kind, kind.0.into()),
            Self::Direction(direction) => (ParameterType::Direction, direction.index() as i32),
            Self::Card(card) => (ParameterType::Card, card.0.into()),
            Self::Seat(seat) => (ParameterType::Seat, seat.index() as i32),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParameterType {
    Number = 1,
    Text,
    Kind,
    Direction,
    Card,
    Seat,
}

impl ParameterType {
    fn holding(self, value: i32) -> Parameter {
        match self {
            Self::Number => Parameter::Number(value),
            Self::Text => Parameter::Text(Text(value as u32)),
            Self::Kind => Parameter::Kind(Kind(value as u8)),
            Self::Direction => Parameter::Direction(Direction::from_index(value as usize)),
            Self::Card => Parameter::Card(Card(value as u8)),
            Self::Seat => Parameter::Seat(Seat::from_index(value as usize)),
        }
    }

    pub fn from_number(number: u8) -> Option<Self> {
        let all = [Self::Number, Self::Text, Self::Kind, Self::Direction, Self::Card, Self::Seat];
        all.into_iter().find(|&it| it as u8 == number)
    }
}

/// An action with the number of its cells and the types of its parameters: all that is needed to
/// choose the code that plays a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form(pub u16);

impl Form {
    /// Every form is below this.
    pub const COUNT: usize = Self::SECOND_STEP * Self::TYPES;
    /// The types of parameter, with none as one of them.
    const TYPES: usize = ParameterType::Seat as usize + 1;
    /// What each parameter type adds to the one before it.
    pub const PARAMETER_STEP: usize = MAX_ACTIONS * 4;
    const SECOND_STEP: usize = Self::PARAMETER_STEP * Self::TYPES;

    /// The action takes the low bits, so native code can add one that is chosen at run time.
    pub fn new(action: usize, cells: usize, parameter: Option<ParameterType>) -> Self {
        let parameter = Self::PARAMETER_STEP * parameter.map_or(0, |it| it as usize);
        Self((action + MAX_ACTIONS * cells + parameter) as u16)
    }

    pub fn action(self) -> usize {
        usize::from(self.0) % MAX_ACTIONS
    }

    pub fn cells(self) -> usize {
        usize::from(self.0) / MAX_ACTIONS % 4
    }

    pub fn parameter(self) -> Option<ParameterType> {
        ParameterType::from_number((usize::from(self.0) % Self::SECOND_STEP / Self::PARAMETER_STEP) as u8)
    }

    #[must_use]
    pub fn with_second(self, second: Option<ParameterType>) -> Self {
        Self(self.0 + (Self::SECOND_STEP * second.map_or(0, |it| it as usize)) as u16)
    }

    pub fn second(self) -> Option<ParameterType> {
        ParameterType::from_number((usize::from(self.0) / Self::SECOND_STEP) as u8)
    }
}

/// A move of one game. [`Model::move_name`](super::Model::move_name) gives its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Move {
    // Two whole words travel in registers.
    head: u64,
    cells: u64,
}

impl Move {
    pub(crate) const HEAD_OFFSET: usize = std::mem::offset_of!(Self, head);
    pub(crate) const CELLS_OFFSET: usize = std::mem::offset_of!(Self, cells);
    pub(crate) const FORM_MASK: u64 = 0xffff;
    pub(crate) const PARAMETER_SHIFT: u32 = 32;
    pub(crate) const FROM_SHIFT: u32 = 32;
    /// Set only in the pattern of an offer, if `from` is not a cell but an amount to add to `to`.
    pub(crate) const RELATIVE: u64 = 1 << 16;
    const SECOND_SHIFT: u32 = 17;
    /// What a second parameter has room for.
    pub(crate) const SECOND_RANGE: std::ops::RangeInclusive<i32> = -(1 << 14)..=(1 << 14) - 1;

    /// The value must be in [`Move::SECOND_RANGE`].
    #[inline]
    pub(crate) fn with_second(self, value: i32) -> Self {
        Self { head: self.head | u64::from((value as u32) << Self::SECOND_SHIFT), ..self }
    }

    #[inline]
    fn second_bits(self) -> i32 {
        self.head as i32 >> Self::SECOND_SHIFT
    }

    #[inline]
    pub(crate) fn new(form: Form, parameter: i32, from: u32, to: u32) -> Self {
        let head = u64::from(parameter as u32) << Self::PARAMETER_SHIFT | u64::from(form.0);
        Self { head, cells: 0 }.with_cells(from, to)
    }

    /// The words that generated code has made.
    #[inline]
    pub(crate) fn from_words(head: u64, cells: u64) -> Self {
        Self { head, cells }
    }

    /// The head without [`Move::RELATIVE`].
    #[inline]
    pub(crate) fn head(self) -> u64 {
        self.head & !Self::RELATIVE
    }

    pub(super) fn cells(self) -> u64 {
        self.cells
    }

    #[inline]
    pub(crate) fn with_cells(self, from: u32, to: u32) -> Self {
        Self { cells: u64::from(from) << Self::FROM_SHIFT | u64::from(to), ..self }
    }

    #[inline]
    pub(crate) fn made_relative(self) -> Self {
        Self { head: self.head | Self::RELATIVE, ..self }
    }

    #[inline]
    pub(crate) fn is_relative(self) -> bool {
        self.head & Self::RELATIVE != 0
    }

    /// The bits of `from`, whether or not the form has one.
    #[inline]
    pub(crate) fn origin_bits(self) -> u32 {
        (self.cells >> Self::FROM_SHIFT) as u32
    }

    /// The bits of `to`, whether or not the form has one.
    #[inline]
    pub(crate) fn target_bits(self) -> u32 {
        self.cells as u32
    }

    #[inline]
    fn parameter_bits(self) -> i32 {
        (self.head >> Self::PARAMETER_SHIFT) as i32
    }

    /// The move that an offer's pattern stands for, so many cells past its first target.
    #[inline]
    pub(crate) fn advanced(self, cells: u32) -> Self {
        let to = self.target_bits().wrapping_add(cells);
        let origin = if self.is_relative() { to } else { 0 };
        Self::from_words(self.head(), 0).with_cells(origin.wrapping_add(self.origin_bits()), to)
    }

    #[inline]
    pub(crate) fn form(self) -> Form {
        Form(self.head as u16)
    }

    /// The cells and the parameters, in the order that the action takes them.
    #[inline]
    pub(crate) fn arguments(self) -> [i64; 4] {
        let (from, to) = (self.origin_bits().into(), self.target_bits().into());
        let (parameter, second) = (self.parameter_bits().into(), self.second_bits().into());
        match self.form().cells() {
            0 => [parameter, second, 0, 0],
            1 => [to, parameter, second, 0],
            _ => [from, to, parameter, second],
        }
    }

    /// The same in the three words that native code is given. A fourth is in the high half of the first.
    #[inline]
    pub(crate) fn words(self) -> [i64; 3] {
        let [first, second, third, fourth] = self.arguments();
        [first | fourth << Self::FROM_SHIFT, second, third]
    }

    /// An index into [`Model::actions`](super::Model::actions).
    pub fn action(self) -> usize {
        self.form().action()
    }

    /// The first of two cells.
    pub fn from(self) -> Option<Cell> {
        (self.form().cells() == 2).then_some(Cell(self.origin_bits()))
    }

    /// The second of two cells, or the only one.
    pub fn to(self) -> Option<Cell> {
        (self.form().cells() > 0).then_some(Cell(self.target_bits()))
    }

    /// The same move to another cell, which need not be legal.
    #[must_use]
    pub fn with_target(self, to: Cell) -> Self {
        self.with_cells(self.origin_bits(), to.0)
    }

    pub fn parameter(self) -> Option<Parameter> {
        Some(self.form().parameter()?.holding(self.parameter_bits()))
    }

    pub fn second_parameter(self) -> Option<Parameter> {
        Some(self.form().second()?.holding(self.second_bits()))
    }

    pub fn parameters(self) -> impl Iterator<Item = Parameter> {
        self.parameter().into_iter().chain(self.second_parameter())
    }

    /// The first card that it names.
    pub fn card(self) -> Option<Card> {
        self.parameters().find_map(|parameter| if let Parameter::Card(card) = parameter { Some(card) } else { None })
    }

    /// A hash that spreads moves evenly over its high bits, for the tables of a search.
    #[inline]
    pub fn fingerprint(self) -> u32 {
        let mixed = self.cells.wrapping_mul(0xd1b5_4a32_d192_ed03).rotate_left(32) ^ self.head;
        (mixed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }
}
/// A parameter on its way to an offer: its value where a move's head has it, and its type in the low bits.
#[derive(Clone, Copy)]
pub struct Packed(pub i64);

impl Packed {
    pub const TYPE_MASK: i64 = 0xff;
    pub const VALUE_MASK: i64 = -1 << Move::PARAMETER_SHIFT;

    pub fn new(ty: ParameterType, value: i32) -> Self {
        Self(i64::from(value) << Move::PARAMETER_SHIFT | ty as i64)
    }

    pub fn parameter_type(self) -> Option<ParameterType> {
        ParameterType::from_number((self.0 & Self::TYPE_MASK) as u8)
    }

    pub fn value(self) -> i32 {
        (self.0 >> Move::PARAMETER_SHIFT) as i32
    }
}
