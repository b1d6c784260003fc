//! The script functions that the engine calls, and what each of them may do.

use super::host::{Effect, Effects};
use super::types::Plain;
use crate::ruleset::Display;

/// A function that the engine calls by its name, if the script has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Validate,
    Setup,
    Moves,
    Legal,
    AfterMove,
    Stuck,
    Verdict,
    Timeout,
    Evaluate,
    Imagine,
    Status,
}

/// How the engine calls a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub effects: Effects,
    /// `Unit` if the result is ignored.
    pub result: Plain,
    /// Whether it runs during games and searches, and so counts towards "native".
    pub plays: bool,
}

impl Role {
    const fn new(effects: Effects, result: Plain, plays: bool) -> Self {
        Self { effects, result, plays }
    }

    pub const ACTION: Self = Self::new(Effects::CHANGE.and(Effect::Draw), Plain::Unit, true);
    /// A function that scores a position for an agent.
    pub const SCORE: Self = Self::new(Effects::READ, Plain::Int, true);
    /// A function that offers the moves that an agent would choose among.
    pub const CHOICE: Self = Self::new(Effects::READ.and(Effect::Offer).and(Effect::Draw), Plain::Unit, true);
    pub const FOOTPRINT: Self = Self::new(Effects::READ, Plain::Set, false);
    /// The fog's function. It differs from a footprint in being played.
    pub const SIGHT: Self = Self::new(Effects::READ, Plain::Set, true);
    pub const LABEL: Self = Self::new(Effects::READ, Plain::Text, false);
    /// A function that tidies a typed position, or refuses it.
    pub const TIDY: Self = Self::new(Effects::CHANGE, Plain::Unit, false);
    pub const METER: Self = Self::new(Effects::READ, Plain::Int, false);

    pub fn of_display(display: Display) -> Self {
        let result = match display {
            Display::Marks(_) | Display::Links(_) => Plain::Set,
            // No plain type is a list, so it is checked when it is given.
            Display::Tray(_) => Plain::Unit,
            Display::Click => Plain::Cell,
            Display::Describe | Display::Refusal | Display::CardRefusal | Display::Illegal => Plain::Text,
        };
        Self::new(Effects::READ, result, false)
    }
}

impl Hook {
    pub const ALL: [Self; 11] = [
        Self::Validate,
        Self::Setup,
        Self::Moves,
        Self::Legal,
        Self::AfterMove,
        Self::Stuck,
        Self::Verdict,
        Self::Timeout,
        Self::Evaluate,
        Self::Imagine,
        Self::Status,
    ];

    pub fn name(self) -> &'static str {
        self.declaration().0
    }

    pub fn role(self) -> Role {
        self.declaration().1
    }

    fn declaration(self) -> (&'static str, Role) {
        match self {
            Self::Validate => ("validate", Role::new(Effects::READ, Plain::Unit, false)),
            Self::Setup => ("setup", Role::ACTION),
            Self::Moves => ("moves", Role::new(Effects::READ.and(Effect::Offer), Plain::Unit, true)),
            Self::Legal => ("legal", Role::new(Effects::READ, Plain::Bool, true)),
            Self::AfterMove => ("after_move", Role::ACTION),
            Self::Stuck => ("stuck", Role::ACTION),
            Self::Verdict => {
                ("verdict", Role::new(Effects::READ.and(Effect::End).and(Effect::Tell), Plain::Unit, true))
            }
            Self::Timeout => ("timeout", Role::ACTION),
            Self::Evaluate => ("evaluate", Role::SCORE),
            Self::Imagine => ("imagine", Role::ACTION),
            Self::Status => ("status", Role::new(Effects::READ, Plain::Text, false)),
        }
    }
}

/// Searches count in whole numbers, so a score that is a decimal is multiplied by this and rounded.
pub const DECIMAL_SCALE: f64 = 1000.0;

/// The message for a hook that does what its role does not allow.
pub fn forbidden(hook: &str, effect: Effect) -> String {
    format!("`{hook}` cannot {}", effect.verb())
}

/// The message for a hook whose result has the wrong type.
pub fn wrong_result(hook: &str, wanted: Plain, got: &dyn std::fmt::Display) -> String {
    format!("`{hook}` must give a {wanted}, but it gives `{got}`")
}
