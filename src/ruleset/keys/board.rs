//! The keys of the board and of what lies on and beside it. The doc comments are what editors show.

use schemars::JsonSchema;
use serde::Deserialize;

use super::spanned::{Map, Number, PerPlayer, Spanned, Text};
use super::values::{Drawn, Visibility};

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ShapeKey {
    #[default]
    Square,
    HexRectangle,
    HexRhombus,
    Hexagon,
    Star,
    Graph,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `columns` and `rows`")]
pub(crate) struct BoardKeys {
    /// Squares, one of four arrangements of hexes, or points and lines.
    #[serde(default)]
    pub shape: ShapeKey,
    /// The number of files.
    pub columns: Option<Number>,
    /// The number of ranks.
    pub rows: Option<Number>,
    /// The cells along one side of a hexagon, or of one tip of a star.
    pub side: Option<Number>,
    /// Whether opposite edges join.
    pub wrap: Option<Spanned<bool>>,
    /// Cells that are not there.
    pub holes: Option<Text>,
    /// Each player's FORWARD, as a compass direction.
    #[serde(default)]
    pub forward: Map<Text>,
    /// The edges of the cells are cells too.
    pub edges: Option<Spanned<bool>>,
    /// The corners of the cells are cells too.
    pub corners: Option<Spanned<bool>>,
    /// The pieces at first, one character a cell: a letter, `.` for none or `#` for a hole.
    pub map: Option<Text>,
    /// What other characters in a map stand for, as in { G = "Green marble" }.
    #[serde(default)]
    pub legend: Map<Text>,
    /// A graph's points, each with its place.
    #[serde(default)]
    pub points: Map<Spanned<PointKeys>>,
    /// A graph's lines: the names of two points or more, each linked to the next.
    #[serde(default)]
    pub lines: Vec<Text>,
    /// The width and height of the picture that the points are placed on, from its top left corner.
    pub canvas: Option<Spanned<[f32; 2]>>,
    /// The width of a piece, in the units of the points.
    pub piece_size: Option<Spanned<f32>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a place such as [3, 0], or a table such as { at = [3, 0], size = [1, 2] }")]
pub(crate) enum PointKeys {
    At([f32; 2]),
    Sized(SizedPointKeys),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SizedPointKeys {
    /// Its middle.
    pub at: [f32; 2],
    /// Its width and height.
    pub size: Option<[f32; 2]>,
}

/// The cells of one track for everyone under `cells`, or of each player's under their name; and `loop`.
pub(crate) type TrackKeys = Map<Spanned<TrackValue>>;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected cells in quotes, or true or false for `loop`")]
pub(crate) enum TrackValue {
    Cells(String),
    Flag(bool),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { per_player = true }")]
pub(crate) struct ZoneKeys {
    /// Each player has their own.
    #[serde(default)]
    pub per_player: bool,
    /// Each cell can hold several pieces.
    #[serde(default)]
    pub per_cell: bool,
    /// What it holds keeps its order.
    pub ordered: Option<Spanned<bool>>,
    /// The most pieces that it can hold.
    pub capacity: Option<Number>,
    /// The kinds of piece that a reserve can hold, and how many of each it has at first.
    #[serde(default)]
    pub start: Map<Number>,
    /// The cards that it has at first: "all", some names, or the value of a stat such as "spades".
    pub cards: Option<Spanned<PerPlayer>>,
    /// Its cards are shuffled before the set-up.
    pub shuffled: Option<Spanned<bool>>,
    /// Who may see its cards. Everyone sees how many there are.
    pub visible: Option<Spanned<Visibility>>,
    /// Who else may see its top card.
    pub top: Option<Spanned<Visibility>>,
    /// How it is drawn.
    pub drawn: Option<Spanned<Drawn>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { variable = \"dice\" }")]
pub(crate) struct DiceKeys {
    /// A number, or a list with one for each die.
    pub variable: Text,
    /// The numbers on a die, if not 1 to 6.
    pub faces: Option<Spanned<Vec<i64>>>,
}
