//! A move: an action, at most two cells and one parameter.

use super::{MAX_ACTIONS, Text};
use crate::board::{Cell, Direction};
use crate::ruleset::Kind;

/// What a move says beyond its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Number(i32),
    Text(Text),
    Kind(Kind),
    Direction(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParameterType {
    Number = 1,
    Text,
    Kind,
    Direction,
}

impl ParameterType {
    pub fn from_number(number: u8) -> Option<Self> {
        let all = [Self::Number, Self::Text, Self::Kind, Self::Direction];
        all.into_iter().find(|&it| it as u8 == number)
    }
}

/// An action with the number of its cells and the type of its parameter: all that is needed to
/// choose the code that plays a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form(pub u16);

impl Form {
    /// Every form is below this.
    pub const COUNT: usize = Self::PARAMETER_STEP * 5;
    /// What each parameter type adds to the one before it.
    pub const PARAMETER_STEP: usize = MAX_ACTIONS * 4;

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
        ParameterType::from_number((usize::from(self.0) / Self::PARAMETER_STEP) as u8)
    }
}

/// A move of one game. [`Model::move_name`](super::Model::move_name) gives its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    // Two whole words travel in registers. Parts that the form does not use are 0.
    /// The form in the low half, and the parameter in the high half.
    pub(crate) head: u64,
    /// `to`, or a lone cell, in the low half, and `from` in the high half.
    pub(crate) cells: u64,
}

impl Move {
    #[inline]
    pub(crate) fn form(self) -> Form {
        Form(self.head as u16)
    }

    /// The cells and the parameter, in the order that the action takes them.
    #[inline]
    pub(crate) fn arguments(self) -> [i64; 3] {
        let (from, to, parameter) = ((self.cells >> 32) as i64, i64::from(self.cells as u32), self.head as i64 >> 32);
        match self.form().cells() {
            0 => [parameter, 0, 0],
            1 => [to, parameter, 0],
            _ => [from, to, parameter],
        }
    }

    /// An index into [`Model::actions`](super::Model::actions).
    pub fn action(self) -> usize {
        self.form().action()
    }

    /// The first of two cells.
    pub fn from(self) -> Option<Cell> {
        (self.form().cells() == 2).then_some(Cell((self.cells >> 32) as u32))
    }

    /// The second of two cells, or the only one.
    pub fn to(self) -> Option<Cell> {
        (self.form().cells() > 0).then_some(Cell(self.cells as u32))
    }

    /// The same move to another cell, which need not be legal.
    #[must_use]
    pub fn with_target(self, to: Cell) -> Self {
        Self { cells: self.cells >> 32 << 32 | u64::from(to.0), ..self }
    }

    pub fn parameter(self) -> Option<Parameter> {
        let value = (self.head >> 32) as i32;
        Some(match self.form().parameter()? {
            ParameterType::Number => Parameter::Number(value),
            ParameterType::Text => Parameter::Text(Text(value as u32)),
            ParameterType::Kind => Parameter::Kind(Kind(value as u8)),
            ParameterType::Direction => Parameter::Direction(Direction::from_index(value as usize)),
        })
    }

    /// A hash that spreads moves evenly over its high bits, for the tables of a search.
    #[inline]
    pub fn fingerprint(self) -> u32 {
        let mixed = self.cells.wrapping_mul(0xd1b5_4a32_d192_ed03).rotate_left(32) ^ self.head;
        (mixed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }
}
