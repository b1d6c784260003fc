//! Rulesets on disk: finding them, merging a variant into its parents, and validating the TOML.
//!
//! [`Catalog::load`] turns files into a [`Ruleset`], in which every name is resolved and every
//! option has its value. Scripts are only read here; the `script` folder gives them meaning.

mod agent_spec;
mod bundle;
mod catalog;
mod diagnostic;
mod document;
mod folder;
mod geometry;
mod inherit;
mod json_schema;
mod lesson;
mod look;
mod mistaken;
mod options;
mod parts;
mod picture;
mod pieces;
mod positions;
mod regions;
mod scenario;
mod schema;
mod sizes;
mod sounds;
mod source;
mod spanned;
mod text;
mod translation;
mod typing;
mod validate;
mod variant;
mod watch;

pub use agent_spec::AgentSpec;
pub use bundle::Bundle;
pub use catalog::{Catalog, data_folder};
pub use diagnostic::{Details, Diagnostic, Diagnostics, Location, Severity, closest, plain_text, suggestion};
pub use document::read_toml;
pub use json_schema::json_schema;
pub use lesson::{Block, ENGLISH, Lesson, Run};
pub use look::{Art, Color, Counter, Look, Panel, RealTime};
pub use mistaken::{FileKind, mistaken_file};
pub use options::{Domain, GameOption, OptionValue, Setting};
pub use parts::{
    ActionNotes, Attribute, Kind, Layer, MAX_SEATS, Named, PieceKind, Player, Region, Ruleset, Seat, Variable,
    VariableType, Visibility,
};
pub use picture::Picture;
pub use positions::{Fen, FenField, Place, Positions};
pub use scenario::{Expectation, Scenario};
pub use sounds::{Music, SoundFile, Sounds};
pub use source::{SourceFile, Sources, Span};
pub use text::{Decoded, decode};
pub use translation::{Phrasebook, Translation, phrase_key, sentences};
pub(crate) use typing::{NO_BREAK_SPACE, NO_COMMA, STRAIGHT_QUOTES, has_curly_quotes};
pub use typing::{same_word, typing_mistake, with_typing_mistake};
pub use validate::Draft;
pub use variant::VariantFile;
pub use watch::Watcher;
