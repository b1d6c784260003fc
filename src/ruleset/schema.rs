//! The keys of `game.toml`, as written and not yet validated. docs/toml.md describes each.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::{OptionValue, Visibility};

pub(super) type Text = Spanned<String>;
pub(super) type Number = Spanned<i64>;
pub(super) type Map<T> = IndexMap<Text, T>;

/// The keys that are read first, because any other value may be `"$option"`.
#[derive(Deserialize)]
pub(super) struct OptionTables {
    #[serde(default)]
    pub options: Map<OptionKeys>,
    #[serde(default)]
    pub set: Map<Spanned<OptionValue>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { default = 3, min = 1, max = 9 }")]
pub(super) struct OptionKeys {
    pub default: Spanned<OptionValue>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub choices: Option<Spanned<Vec<String>>>,
    #[serde(default)]
    pub help: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameKeys {
    #[serde(rename = "format")]
    _format: Option<IgnoredAny>,
    #[serde(rename = "extends")]
    _extends: Option<IgnoredAny>,
    #[serde(rename = "script")]
    _script: Option<IgnoredAny>,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    #[serde(rename = "options")]
    _options: Option<IgnoredAny>,
    #[serde(rename = "set")]
    _set: Option<IgnoredAny>,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub credit: String,
    pub players: Spanned<Vec<Text>>,
    #[serde(default)]
    pub passive: Vec<Text>,
    #[serde(default)]
    pub actions: Map<ActionKeys>,
    pub real_time: Option<RealTimeKeys>,
    pub opponent: Option<Text>,
    pub ply_limit: Option<Number>,
    pub board: Spanned<BoardKeys>,
    #[serde(default)]
    pub regions: Map<Spanned<Cells>>,
    #[serde(default)]
    pub layers: Map<LayerKeys>,
    #[serde(default)]
    pub pieces: Map<PieceKeys>,
    #[serde(default)]
    pub variables: Map<VariableKeys>,
    #[serde(default)]
    pub agents: Map<Text>,
    #[serde(default)]
    pub hud: Map<CounterKeys>,
    #[serde(default)]
    pub look: LookKeys,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ShapeKey {
    #[default]
    Square,
    HexRectangle,
    HexRhombus,
    Hexagon,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `columns` and `rows`")]
pub(super) struct BoardKeys {
    #[serde(default)]
    pub shape: ShapeKey,
    pub columns: Option<Number>,
    pub rows: Option<Number>,
    pub side: Option<Number>,
    pub wrap: Option<Spanned<bool>>,
    pub holes: Option<Text>,
    #[serde(default)]
    pub forward: Map<Text>,
}

/// Cells for everyone, or for each player by name.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected cells such as \"a1 b2\", or a table of them by player")]
pub(super) enum Cells {
    Shared(String),
    ByPlayer(IndexMap<String, String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { per_player = true }")]
pub(super) struct LayerKeys {
    #[serde(default)]
    pub per_player: bool,
    #[serde(default)]
    pub visible: Visibility,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { letter = \"K\" }")]
pub(super) struct PieceKeys {
    pub letter: Text,
    #[serde(default)]
    pub neutral: bool,
    pub layer: Option<Text>,
    pub start: Option<Spanned<Cells>>,
    #[serde(default)]
    pub attributes: Map<Number>,
    pub art: Option<Text>,
    pub color: Option<Text>,
    pub bar: Option<Text>,
    pub joins: Option<Text>,
    #[serde(default)]
    pub joined_art: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { start = 0 }")]
pub(super) struct VariableKeys {
    pub start: Spanned<OptionValue>,
    #[serde(default)]
    pub per_player: bool,
    #[serde(default)]
    pub counter: bool,
    #[serde(default)]
    pub visible: Visibility,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { label = \"Score\" }")]
pub(super) struct CounterKeys {
    pub label: String,
    #[serde(default)]
    pub per_player: bool,
    #[serde(default)]
    pub chart: bool,
    pub mark: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct LookKeys {
    #[serde(default)]
    pub checkered: bool,
    pub tint: Option<Text>,
    #[serde(default)]
    pub colors: Map<Text>,
    pub cell_color: Option<Text>,
    #[serde(default)]
    pub panels: Vec<PanelKeys>,
    #[serde(default)]
    pub preview: bool,
    #[serde(default)]
    pub reveal: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { title = \"Mine\", layers = [\"hand\"] }")]
pub(super) struct PanelKeys {
    #[serde(default)]
    pub title: String,
    pub layers: Vec<Text>,
    #[serde(default)]
    pub actions: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { secret = true }")]
pub(super) struct ActionKeys {
    #[serde(default)]
    pub secret: bool,
    pub footprint: Option<Text>,
    pub random_button: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { action = \"wait\" }")]
pub(super) struct RealTimeKeys {
    pub action: Text,
    pub speed: Option<Number>,
    pub unit: Option<String>,
    pub cycle_message: Option<String>,
}
