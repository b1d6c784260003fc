//! The keys of `game.toml`, as written and not yet validated. The doc comments are what editors show.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub(crate) use super::board::{BoardKeys, DiceKeys, PointKeys, ShapeKey, TrackKeys, TrackValue, ZoneKeys};
pub(crate) use super::look::{LookKeys, MeterKeys, PanelKeys, RealTimeKeys, SoundKeys, TrayKeys};
use super::spanned::Spanned;
pub(crate) use super::spanned::{Map, Number, PerPlayer, Text};
use super::tabletop::{CardKeys, DeckKey, FogKeys, StatKeys, TableKeys};
use super::values::Bound;
use crate::ruleset::{Named, OptionValue, Visibility};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { minimise = \"unused_dice\" }")]
pub(crate) struct TurnKeys {
    /// A function that gives a number. Only the ways to play a turn that leave it least are legal.
    pub minimise: Option<Text>,
    /// After the first turn, the second player may take over the first player's position.
    pub swap: Option<Spanned<bool>>,
    /// The second player's first turn is followed by another.
    pub extra_move: Option<Spanned<bool>>,
    /// What each player but the first begins with more of, by the name of a variable that each has.
    #[serde(default)]
    pub compensation: Map<i32>,
}

/// The keys that are read first, because any other value may be `"$option"`.
#[derive(Deserialize)]
pub(crate) struct OptionTables {
    #[serde(default)]
    pub options: Map<OptionKeys>,
    #[serde(default)]
    pub set: Map<Spanned<OptionValue>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { default = 3, min = 1, max = 9 }")]
pub(crate) struct OptionKeys {
    /// Its usual value, which gives its type.
    pub default: Spanned<OptionValue>,
    /// The least that a number, or each number of a list, may be.
    pub min: Option<Spanned<Bound>>,
    /// The most that a number, or each number of a list, may be.
    pub max: Option<Spanned<Bound>>,
    /// The words that it may be.
    pub choices: Option<Spanned<Vec<String>>>,
    /// One line on what it does.
    #[serde(default)]
    pub help: String,
}

/// A Rulesmith game, or a variant of one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Rulesmith game")]
pub(crate) struct GameKeys {
    /// The version of this file's format: 1 or 2.
    #[serde(rename = "format")]
    #[schemars(with = "Option<i64>")]
    _format: Option<IgnoredAny>,
    /// The id of the game that this variant changes, or a TOML file in the same game folder.
    #[serde(rename = "extends")]
    #[schemars(with = "Option<String>")]
    _extends: Option<IgnoredAny>,
    /// The script, if it is not rules.rhai, or NAME.rhai beside a variant.
    #[serde(rename = "script")]
    #[schemars(with = "Option<String>")]
    _script: Option<IgnoredAny>,
    /// The names that the game has gained with each format, which a variant in an older one may use for its own ends.
    #[serde(rename = "added")]
    #[schemars(with = "Option<Map<Vec<String>>>")]
    _added: Option<IgnoredAny>,
    /// Keys of the parent's that this variant takes away, such as "board.holes".
    #[serde(rename = "unset")]
    #[schemars(with = "Option<Vec<String>>")]
    _unset: Option<IgnoredAny>,
    /// The name that players see.
    #[serde(rename = "name")]
    #[schemars(with = "Option<String>")]
    _name: Option<IgnoredAny>,
    /// Numbers and switches that can be set without touching the rules.
    #[serde(rename = "options")]
    #[schemars(with = "Option<Map<OptionKeys>>")]
    _options: Option<IgnoredAny>,
    /// New values for options.
    #[serde(rename = "set")]
    #[schemars(with = "Option<Map<OptionValue>>")]
    _set: Option<IgnoredAny>,
    /// A line or two on how the game is played.
    #[serde(default)]
    pub about: String,
    /// What sort of game it is, such as "race", for the filters of the library.
    #[serde(default)]
    pub kind: String,
    /// Whose game it is.
    #[serde(default)]
    pub credit: String,
    /// The position that games start from. The set-up does not run.
    pub position: Option<Text>,
    /// How positions that people type or paint are taken.
    #[serde(default)]
    pub positions: PositionKeys,
    /// From 1 to 8 names, in the order of play.
    pub players: Spanned<Vec<Text>>,
    /// How many of them play, if not all.
    pub seats: Option<Number>,
    /// Those whom `seats` leaves out.
    #[serde(skip)]
    pub absent: Vec<Named>,
    /// The players of each team, who win and lose together.
    #[serde(default)]
    pub teams: Map<Vec<Text>>,
    /// Players who can win but never move.
    #[serde(default)]
    pub passive: Vec<Text>,
    /// Notes on the script's actions.
    #[serde(default)]
    pub actions: Map<ActionKeys>,
    /// Makes the game run by itself.
    pub real_time: Option<RealTimeKeys>,
    /// The agent that a person meets unless they choose another.
    pub default_agent: Option<Text>,
    /// A game is cut off after this many moves.
    pub ply_limit: Option<Number>,
    /// Random play is not expected to finish a game, so `check` does not ask it to.
    #[serde(default)]
    pub long_games: bool,
    /// The board's shape and size. A game with no pieces needs none.
    #[schemars(with = "Option<BoardKeys>")]
    pub board: Spanned<BoardKeys>,
    /// The one cell of `board` only stands in for a board.
    #[serde(skip)]
    pub is_boardless: bool,
    /// Hides what a player cannot see of the board.
    pub fog: Option<FogKeys>,
    /// RLE files, by the names that scripts give to `pattern`.
    #[serde(default)]
    pub patterns: Map<Text>,
    /// CSV files of pieces or cards, by their paths.
    #[serde(rename = "tables")]
    #[schemars(with = "Option<Map<TableKeys>>")]
    _tables: Option<IgnoredAny>,
    /// The 52 cards of a standard deck.
    pub deck: Option<Spanned<DeckKey>>,
    /// The game's own cards.
    #[serde(default)]
    pub cards: Map<CardKeys>,
    /// Named parts of the board.
    #[serde(default)]
    pub regions: Map<Spanned<PerPlayer>>,
    /// Further levels of the board, each with at most one piece a cell.
    #[serde(default)]
    pub layers: Map<LayerKeys>,
    /// Cells in an order, such as a race follows.
    #[serde(default)]
    pub tracks: Map<TrackKeys>,
    /// Decks and hands, reserves beside the board, and heaps or stacks on it.
    #[serde(default)]
    pub zones: Map<ZoneKeys>,
    /// Rules for a turn of several moves as a whole.
    #[serde(default)]
    pub turns: TurnKeys,
    /// The kinds of piece.
    #[serde(default)]
    pub pieces: Map<PieceKeys>,
    /// What the game remembers besides its pieces.
    #[serde(default)]
    pub variables: Map<VariableKeys>,
    /// The game's own agents and levels, as in `hard = "alphabeta:time=1s"`.
    #[serde(default)]
    pub agents: Map<Text>,
    /// One line on each of the game's own agents, for the people who choose among them.
    #[serde(default)]
    pub agent_help: Map<String>,
    /// Numbers beside the board. Each key is a variable or a script function.
    #[serde(default)]
    pub hud: Map<MeterKeys>,
    /// How the board is drawn.
    #[serde(default)]
    pub look: LookKeys,
    /// The game's music and effects.
    #[serde(default)]
    pub sounds: SoundKeys,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { tidy = \"my_function\" }")]
pub(crate) struct PositionKeys {
    /// A function that may put a position right, or refuse it with `throw`.
    pub tidy: Option<Text>,
    /// How to read a position in Forsyth-Edwards Notation.
    pub fen: Option<FenKeys>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `turns` and `fields`")]
pub(crate) struct FenKeys {
    /// The word for each seat that moves, which follows the rows.
    pub turns: Vec<String>,
    /// What the later fields hold, in order.
    #[serde(default)]
    pub fields: Vec<FenFieldKeys>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FenFieldKeys {
    /// A letter for each flag that is true: a variable, or one player's as "NAME.SEAT".
    Flags(Map<Text>),
    /// The value of a variable.
    Variable(Text),
    /// The number of the round, from 1.
    Round,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a file's name in quotes, a list of them, or a table of them by player")]
pub(crate) enum ArtKey {
    Shared(String),
    /// The players take them in turn.
    InTurn(Vec<String>),
    ByPlayer(IndexMap<String, String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { per_player = true }")]
pub(crate) struct LayerKeys {
    /// Each player has their own copy.
    #[serde(default)]
    pub per_player: bool,
    /// Who may see it.
    #[serde(default)]
    pub visible: Visibility,
    /// Its pieces at first, one character a cell.
    pub map: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { letter = \"K\" }")]
pub(crate) struct PieceKeys {
    /// Its letter in positions, or up to three.
    pub letter: Text,
    /// Nobody owns it.
    #[serde(default)]
    pub neutral: bool,
    /// The layer that it lies on, if not the main one.
    pub layer: Option<Text>,
    /// Where it stands at first: cells or a region.
    pub start: Option<Spanned<PerPlayer>>,
    /// Numbers that travel with it, and a new piece's values.
    #[serde(default)]
    pub attributes: Map<Number>,
    /// Numbers, flags and words that all of its kind share, which scripts read as in `piece.attack`.
    #[serde(default)]
    pub stats: StatKeys,
    /// An SVG, PNG or JPEG file.
    pub art: Option<Spanned<ArtKey>>,
    /// An attribute whose value chooses its picture from `art_from`.
    pub art_by: Option<Text>,
    /// The picture from each value of that attribute upwards, as in { 2 = "art/crowned.svg" }.
    #[serde(default)]
    pub art_from: Map<Text>,
    /// A picture to draw over it, on each of its cells.
    pub overlay: Option<Text>,
    /// Its picture is turned the way that its owner faces.
    #[serde(default)]
    pub faces_owner: bool,
    /// It stands out, however small the cells are.
    #[serde(default)]
    pub prominent: bool,
    /// Its colour, if not its owner's.
    pub color: Option<Text>,
    /// An attribute to show as a bar and a number.
    pub bar: Option<Text>,
    /// The value at which the bar is full, if not a new piece's.
    pub bar_max: Option<Number>,
    /// An attribute to show as a number alone.
    pub number: Option<Text>,
    /// Its arrival is shown and heard as a hit.
    #[serde(default)]
    pub impact: bool,
    /// Cells in a line that share this attribute's value are drawn as one piece.
    pub joins: Option<Text>,
    /// The picture of such a piece at each length, from 1.
    #[serde(default)]
    pub joined_art: Vec<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { start = 0 }")]
pub(crate) struct VariableKeys {
    /// Its first value, which gives its type: a number, true, false, a cell, "nowhere" or a list of numbers.
    pub start: Option<Spanned<OptionValue>>,
    /// In place of `start`, for a set of cells: those that it has at first.
    pub cells: Option<Text>,
    /// The most numbers that a list can hold.
    pub capacity: Option<Number>,
    /// Each player has their own.
    #[serde(default)]
    pub per_player: bool,
    /// It does not make a position different from an earlier one.
    #[serde(default)]
    pub counter: bool,
    /// Who may see it.
    #[serde(default)]
    pub visible: Visibility,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { secret = true }")]
pub(crate) struct ActionKeys {
    /// Other players see only that a move was made.
    #[serde(default)]
    pub secret: bool,
    /// Its move is kept secret until every player has chosen, and then all are played.
    #[serde(default)]
    pub simultaneous: bool,
    /// The card that a person clicks to make such a move, if that is not its first parameter.
    pub card: Option<Text>,
    /// The reserve that its piece comes from, so that a person can drag it from there.
    pub from: Option<Text>,
    /// Its moves are never put to `legal`, which makes them quicker.
    #[serde(default)]
    pub always_legal: bool,
    /// A function with the action's parameters that gives the cells a move covers.
    pub footprint: Option<Text>,
    /// A function with the action's parameters that gives what to call a move.
    pub label: Option<Text>,
    /// What to call each value of its parameters, as in { h = "across" }.
    #[serde(default)]
    pub parameters: IndexMap<String, String>,
    /// The label of a button that makes such moves at random.
    pub random_button: Option<String>,
}
