//! Values that mean the same as written and once they are validated.

use std::fmt;

use serde::Deserialize;

use crate::ruleset::Seat;

/// The value of an option. It displays as TOML.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a whole number, true or false, a word in quotes, or a list of whole numbers")]
pub enum OptionValue {
    Integer(i64),
    Flag(bool),
    Choice(String),
    List(Vec<i64>),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(f, "{number}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Choice(word) => write!(f, "{}", serde_json::Value::from(word.as_str())),
            Self::List(numbers) => write!(f, "{numbers:?}"),
        }
    }
}

/// Who may see a layer or a variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Visibility {
    #[default]
    All,
    Owner,
    Nobody,
}

impl Visibility {
    /// Whether `viewer` may see something of `owner`'s. A viewer of `None` is a spectator.
    pub fn shows(self, owner: Option<Seat>, viewer: Option<Seat>) -> bool {
        self == Self::All || (self == Self::Owner && owner.is_some() && owner == viewer)
    }
}
