//! A position as one flat block of words, the moves that change it, and their text forms.
//!
//! A [`Model`] says what each word of a [`State`] means. Nothing here knows the rules: it can
//! put a piece on a cell, but not say whether that is allowed.

mod aspects;
mod card_set;
mod cards;
mod chance;
mod dealing;
mod decks;
mod differences;
mod fields;
mod fog;
mod guessing;
mod knowledge;
mod layout;
mod model;
mod moves;
mod notation;
mod orders;
mod outcome;
mod panels;
mod pieces;
mod position;
mod texts;
mod things;
mod turns;
mod variables;
mod view;
mod words;
mod zones;

pub use aspects::{Aspect, Place};
pub(crate) use card_set::CardSet;
pub use chance::{Chance, checksum};
pub use decks::{Deck, DeckId, Slot};
pub(crate) use fields::{Content, Field, Share};
pub(crate) use layout::{Layout, Sheet, SheetId, Stored};
pub use model::{Action, Model};
pub(crate) use moves::{Form, Packed, ParameterType};
pub use moves::{MAX_ACTIONS, Move, Parameter};
pub use notation::IllegalMove;
pub use orders::Order;
pub use outcome::{Ending, Outcome, Score, Seats};
pub use panels::PanelView;
pub use pieces::Piece;
pub use position::BadPosition;
pub use texts::{Text, Texts};
pub use things::Thing;
pub use turns::{Request, TurnOrder};
pub use view::{Deed, Event, View};
pub use words::State;
pub(crate) use words::{CHANCE, OUTCOME, PLY, TURN};
pub use zones::{Handful, ReserveId, Wanted, Zone};
