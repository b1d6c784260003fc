//! The keys of cards, fog and tables of stats. The doc comments are what editors show.

use schemars::JsonSchema;
use serde::Deserialize;

use super::spanned::{Map, Number, Spanned, Text};
use super::values::OptionValue;

pub(crate) type StatKeys = Map<Spanned<OptionValue>>;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DeckKey {
    /// The ace's rank is 14.
    Standard,
    /// The ace's rank is 1.
    AcesLow,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { copies = 3, text = \"Draw a card.\" }")]
pub(crate) struct CardKeys {
    /// What is written at its top, if not its name.
    pub title: Option<String>,
    /// What is written on it.
    #[serde(default)]
    pub text: String,
    /// How many of it there are.
    pub copies: Option<Number>,
    /// An SVG, PNG or JPEG file.
    pub art: Option<Text>,
    /// The colour of its band.
    pub color: Option<Text>,
    /// Numbers, flags and words that scripts read, as in `card.cost`.
    #[serde(default)]
    pub stats: StatKeys,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { sight = \"my_function\" }")]
pub(crate) struct FogKeys {
    /// A function that gives the cells which `me` sees.
    pub sight: Text,
    /// The layers that it hides, if not just the main one.
    #[serde(default)]
    pub layers: Vec<Text>,
    /// With false, there is no fog.
    pub on: Option<bool>,
}

/// What the rows of a CSV file are. Its other keys are given to every row.
#[derive(Deserialize, JsonSchema)]
#[serde(expecting = "a table such as { of = \"pieces\" }")]
pub(crate) struct TableKeys {
    /// What each row declares.
    pub of: RowSort,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RowSort {
    Pieces,
    Cards,
}

impl RowSort {
    pub const ALL: [Self; 2] = [Self::Pieces, Self::Cards];

    /// The TOML table that such rows join.
    pub fn table(self) -> &'static str {
        match self {
            Self::Pieces => "pieces",
            Self::Cards => "cards",
        }
    }

    /// The columns that are keys. All others are stats.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Pieces => &["letter", "art", "color", "layer", "neutral", "start"],
            Self::Cards => &["title", "text", "copies", "art", "color"],
        }
    }
}
