//! Rulesets on disk: finding them, merging a variant into its parents, and validating the TOML.
//!
//! [`Catalog::load`] turns files into a [`Ruleset`], in which every name is resolved and every
//! option has its value. Scripts are only read here; the `script` folder gives them meaning.

mod agent_spec;
mod catalog;
mod diagnostic;
mod document;
mod folder;
mod geometry;
mod inherit;
mod look;
mod options;
mod parts;
mod pieces;
mod regions;
mod schema;
mod source;
mod validate;

pub use agent_spec::AgentSpec;
pub use catalog::Catalog;
pub use diagnostic::{Details, Diagnostic, Diagnostics, Location, closest, plain_text, suggestion};
pub use folder::decode_text;
pub use look::{Art, Color, Counter, Look, Panel, RealTime, Svg};
pub use options::{Domain, GameOption, OptionValue, Setting};
pub use parts::{
    ActionNotes, Attribute, Kind, Layer, MAX_SEATS, Named, PieceKind, Player, Region, Ruleset, Seat, Variable,
    VariableType, Visibility,
};
pub use source::{SourceFile, Sources, Span};
