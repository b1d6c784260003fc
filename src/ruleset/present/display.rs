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

/// A function that the engine asks about a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// `fn()` gives the cells to mark.
    Marks(MarkStyle),
    /// `fn(cell)` gives the text to show when the pointer rests there.
    Describe,
    /// `fn(from, to)` gives the cell that a click on `to` stands for.
    Click,
    /// `fn(from, to)` says why no move is offered there.
    Refusal,
    /// `fn()` says why `legal` has refused the move that was just tried.
    Illegal,
}

impl Display {
    /// The names of the cells that its function takes.
    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Marks(_) | Self::Illegal => &[],
            Self::Describe => &["cell"],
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
    let all: [(Display, &Option<Text>); 7] = [
        (Display::Marks(MarkStyle::Highlight), &keys.marks.highlight),
        (Display::Marks(MarkStyle::Warning), &keys.marks.warning),
        (Display::Marks(MarkStyle::Danger), &keys.marks.danger),
        (Display::Describe, &keys.describe),
        (Display::Click, &keys.click),
        (Display::Refusal, &keys.refusal),
        (Display::Illegal, &keys.illegal),
    ];
    all.into_iter()
        .filter_map(|(display, name)| Some(DisplayFunction { display, function: name.as_ref()?.into() }))
        .collect()
}
