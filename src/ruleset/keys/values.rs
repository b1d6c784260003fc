//! Values that mean the same as written and once they are validated.

use std::fmt;

use serde::Deserialize;

/// A finite number that need not be whole. It displays with a point, so that it reads back as one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(try_from = "f64")]
pub struct Decimal(f64);

impl Eq for Decimal {}

impl Decimal {
    pub fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Decimal {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if number.is_finite() { Ok(Self(number)) } else { Err("expected a finite number") }
    }
}

impl From<i64> for Decimal {
    fn from(number: i64) -> Self {
        Self(number as f64)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

/// An end of an option's range.
#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a number")]
pub enum Bound {
    Integer(i64),
    Decimal(Decimal),
}

/// The value of an option. It displays as TOML.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a number, true or false, a word in quotes, or a list of whole numbers")]
pub enum OptionValue {
    Integer(i64),
    Decimal(Decimal),
    Flag(bool),
    Choice(String),
    List(Vec<i64>),
}

impl OptionValue {
    /// A number of either kind, as a decimal.
    pub fn decimal(&self) -> Option<Decimal> {
        match *self {
            Self::Integer(number) => Some(number.into()),
            Self::Decimal(number) => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(f, "{number}"),
            Self::Decimal(number) => write!(f, "{number}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Choice(word) => write!(f, "{}", serde_json::Value::from(word.as_str())),
            Self::List(numbers) => write!(f, "{numbers:?}"),
        }
    }
}

/// Who may see a layer, a variable or some cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Visibility {
    #[default]
    All,
    Owner,
    Nobody,
    /// The owner and their teammates.
    Team,
}

/// How a grid is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Pieces stand in squares or hexes.
    #[default]
    Cells,
    /// Pieces stand where lines cross.
    Intersections,
    /// Only the cells' corners are drawn.
    Dots,
}

/// How the pieces on one cell, or the cards of a zone, are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Drawn {
    /// Small, and strewn about.
    Heap,
    /// Side by side, from the nearer edge of the board.
    Row,
    /// One upon another.
    Stack,
    /// A player's cards lie in the middle of the table.
    Trick,
    /// The cards are not drawn.
    Hidden,
}
