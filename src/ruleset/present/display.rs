//! The script functions that the look names, to explain a position to the people who play it.

use crate::ruleset::Named;
use crate::ruleset::keys::schema::{LookKeys, Text};

/// How marked cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkStyle {
    /// What must be answered now, such as a king in check.
    Danger,
    /// What is at risk.
    Warning,
    /// What has been achieved, such as a winning line.
    Highlight,
}

/// What one cell does to the piece on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Influence {
    Harm,
    Help,
}

/// A function that the engine asks about a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// `fn()` gives the cells to mark.
    Marks(MarkStyle),
    /// `fn(cell)` gives the cells that act on the piece there.
    Links(Influence),
    /// `fn()` gives what is in the tray with this index.
    Tray(usize),
    /// `fn(cell)` gives the text to show when the pointer rests there.
    Describe,
    /// `fn(from, to)` gives the cell that a click on `to` stands for.
    Click,
    /// `fn(from, to)` says why no move is offered there.
    Refusal,
    /// `fn(card)` says why no move is made with it.
    CardRefusal,
    /// `fn()` says why `legal` has refused the move that was just tried.
    Illegal,
}

impl Display {
    /// The names of what its function takes.
    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Marks(_) | Self::Tray(_) | Self::Illegal => &[],
            Self::Links(_) | Self::Describe => &["cell"],
            Self::CardRefusal => &["card"],
            Self::Click | Self::Refusal => &["from", "to"],
        }
    }
}

#[derive(Clone, Debug)]
pub struct DisplayFunction {
    pub display: Display,
    pub function: Named,
}

pub(crate) fn read(keys: &LookKeys) -> Vec<DisplayFunction> {
    let all: [(Display, &Option<Text>); 10] = [
        (Display::Marks(MarkStyle::Highlight), &keys.marks.highlight),
        (Display::Marks(MarkStyle::Warning), &keys.marks.warning),
        (Display::Marks(MarkStyle::Danger), &keys.marks.danger),
        (Display::Links(Influence::Help), &keys.marks.help),
        (Display::Links(Influence::Harm), &keys.marks.harm),
        (Display::Describe, &keys.describe),
        (Display::Click, &keys.click),
        (Display::Refusal, &keys.refusal),
        (Display::CardRefusal, &keys.card_refusal),
        (Display::Illegal, &keys.illegal),
    ];
    let named = all.into_iter().filter_map(|(display, name)| Some((display, name.as_ref()?)));
    let trays = keys.trays.keys().enumerate().map(|(index, name)| (Display::Tray(index), name));
    named.chain(trays).map(|(display, name)| DisplayFunction { display, function: name.into() }).collect()
}
