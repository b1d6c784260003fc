//! The keys for how a game looks and sounds. The doc comments are what editors show.

use schemars::JsonSchema;
use serde::Deserialize;

use super::board::DiceKeys;
use super::spanned::{Map, Number, Spanned, Text};
use crate::ruleset::Style;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { label = \"Score\" }")]
pub(crate) struct MeterKeys {
    /// Its name on screen.
    pub label: String,
    /// Show it for each player, as `me`.
    #[serde(default)]
    pub per_player: bool,
    /// Plot it over the game.
    #[serde(default)]
    pub chart: bool,
    /// Show it as a bar, against this value.
    pub mark: Option<i64>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(crate) struct LookKeys {
    /// How a grid is drawn.
    #[serde(default)]
    pub style: Style,
    /// A picture of the whole board, in place of its cells.
    pub background: Option<Text>,
    /// The width of the grooves between cells, as a share of a cell's.
    pub gap: Option<Spanned<f32>>,
    /// A region whose cells are marked with a dot.
    pub dots: Option<Text>,
    /// A region whose part is turned towards its player.
    pub home: Option<Text>,
    /// A variable to show as dice.
    pub dice: Option<DiceKeys>,
    /// Alternate light and dark cells.
    #[serde(default)]
    pub checkered: bool,
    /// A region to shade.
    pub tint: Option<Text>,
    /// Each player's colour.
    #[serde(default)]
    pub colors: Map<Text>,
    /// The cells' colour.
    pub cell_color: Option<Text>,
    /// A picture to draw on every cell, under the pieces.
    pub cell_art: Option<Text>,
    /// The colour of the frame round the cells.
    pub frame_color: Option<Text>,
    /// A region whose stretch of the board's rim takes its owner's colour.
    pub rim: Option<Text>,
    /// Show beside each player the pieces that they have taken.
    #[serde(default)]
    pub captured: bool,
    /// Functions that give pieces to show beside each player.
    #[serde(default)]
    pub trays: Map<TrayKeys>,
    /// Moves are shown, and may be typed, in algebraic notation.
    pub algebraic: Option<AlgebraicKeys>,
    /// Several pictures of the board.
    #[serde(default)]
    pub panels: Vec<PanelKeys>,
    /// Pointing at a move shows what it would do to each piece's bar.
    #[serde(default)]
    pub preview: bool,
    /// A person may look at the secrets.
    #[serde(default)]
    pub reveal: bool,
    /// The board has a top and a bottom, and is not turned to face a player.
    #[serde(default)]
    pub upright: bool,
    /// Its board is among the first on the main menu.
    #[serde(default)]
    pub featured: bool,
    /// Functions that give cells to point out.
    #[serde(default)]
    pub marks: MarkKeys,
    /// A function of a cell that gives the text to show when the pointer rests there.
    pub describe: Option<Text>,
    /// A function of `from` and `to` that gives the cell which a click on `to` stands for.
    pub click: Option<Text>,
    /// A function of `from` and `to` that says why there is no such move.
    pub refusal: Option<Text>,
    /// A function of a card that says why it cannot be played.
    pub card_refusal: Option<Text>,
    /// A function that says why `legal` has refused a move.
    pub illegal: Option<Text>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { danger = \"checked_king\" }")]
pub(crate) struct MarkKeys {
    /// What must be answered now, such as a king in check.
    pub danger: Option<Text>,
    /// What is at risk.
    pub warning: Option<Text>,
    /// What has been achieved, such as a winning line.
    pub highlight: Option<Text>,
    /// A function of a piece's cell that gives the cells which harm it.
    pub harm: Option<Text>,
    /// A function of a piece's cell that gives the cells which help it.
    pub help: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { label = \"In hand\" }")]
pub(crate) struct TrayKeys {
    /// Its name on screen.
    #[serde(default)]
    pub label: String,
    /// The function gives lengths of this piece, in place of pieces.
    pub lengths_of: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { unlettered = [\"pawn\"] }")]
pub(crate) struct AlgebraicKeys {
    /// The pieces whose moves are written without their letter.
    #[serde(default)]
    pub unlettered: Vec<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { title = \"Mine\", layers = [\"hand\"] }")]
pub(crate) struct PanelKeys {
    /// `{me}` and `{opponent}` stand for names.
    #[serde(default)]
    pub title: String,
    /// Its title for a person who is playing, if that differs.
    #[serde(default)]
    pub player_title: String,
    /// From the bottom up: "main", "my LAYER" or "their LAYER".
    pub layers: Vec<Text>,
    /// The actions that are played by clicking here.
    #[serde(default)]
    pub actions: Vec<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { action = \"wait\" }")]
pub(crate) struct RealTimeKeys {
    /// An action with no cell, which the window plays by itself.
    pub action: Text,
    /// How many times a second at first, from 1 to 50.
    pub speed: Option<Number>,
    /// What one step is called.
    pub unit: Option<String>,
    /// What to say when the position has begun to repeat.
    pub cycle_message: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { music = \"battle\" }")]
pub(crate) struct SoundKeys {
    /// "calm", "battle", "none", or a sound file to play in a loop.
    pub music: Option<Text>,
    /// A sound file for each move.
    #[serde(rename = "move")]
    pub step: Option<Text>,
    /// A sound file for a move that takes or harms a piece.
    pub capture: Option<Text>,
    /// A sound file for the end of the game.
    pub result: Option<Text>,
}
