//! Rulesets on disk: finding them, merging a variant into its parents, and validating the TOML.
//!
//! [`Catalog::load`] turns files into a [`Ruleset`], in which every name is resolved and every
//! option has its value. Scripts are only read here; the `script` folder gives them meaning.

mod catalog;
mod declare;
mod diagnostics;
mod files;
mod format;
mod keys;
mod packing;
mod present;
mod rle;
mod rules;
mod seat;
mod validate;
mod variant;

pub use catalog::{Catalog, RuleFile, data_folder};
pub use declare::agent_spec::AgentSpec;
pub use declare::declarations::Declarations;
pub use declare::kind::Kind;
pub use declare::options::{Domain, GameOption, Setting};
pub use declare::parts::{
    ActionNotes, Attribute, Evening, Layer, NamedAgent, PieceKind, Piles, Player, Purpose, Region, Reserve, Route,
    Track, Variable, VariableType,
};
pub use declare::positions::{Fen, FenField, Place, Positions};
pub use declare::tabletop::{Bearer, Card, CardKind, CardZone, Fog, Pips, Stat, Suit, Team};
pub use diagnostics::diagnostic::{
    Details, Diagnostic, Diagnostics, Location, Severity, closest, plain_text, suggestion, without_source,
};
pub use diagnostics::source::{SourceFile, Sources, Span};
pub(crate) use diagnostics::typing::{NO_BREAK_SPACE, NO_COMMA, STRAIGHT_QUOTES, has_curly_quotes};
pub use diagnostics::typing::{same_word, typing_mistake, with_typing_mistake};
pub use files::bundle::Bundle;
pub use files::lineage::Unsaved;
pub use files::mistaken::{FileKind, mistaken_file};
pub use files::pack::{PACK_EXTENSION, is_pack};
pub use files::text::{Decoded, decode};
pub use files::watch::Watcher;
pub use format::{Addition, FIRST_FORMAT, LATEST_FORMAT};
pub use keys::json_schema::json_schema;
pub use keys::named::Named;
pub use keys::typed::read_toml;
pub use keys::values::{Decimal, Drawn, OptionValue, Style, Visibility};
pub use packing::Packed;
pub use present::art::{Art, Guise, Readout};
pub use present::color::Color;
pub use present::display::{Display, DisplayFunction, Influence, MarkStyle};
pub use present::lesson::{Block, ENGLISH, Lesson, Run};
pub use present::look::{Algebraic, CardFace, Dice, Look, Meter, Panel, RealTime, Tray};
pub use present::picture::Picture;
pub use present::scenario::{Expectation, Scenario};
pub use present::sounds::{Music, SoundFile, Sounds};
pub use present::translation::{Phrasebook, Translation, phrase_key, sentences};
pub use rle::{BadPattern, Pattern};
pub use rules::Ruleset;
pub use seat::{MAX_SEATS, Seat, Viewers};
pub use validate::Draft;
pub use variant::VariantFile;
