//! What a check found.

use std::collections::BTreeMap;

use crate::game::Game;
use crate::ruleset::Diagnostic;

#[derive(Default)]
pub struct Report {
    /// The game, if it loads.
    pub game: Option<Game>,
    /// Errors, warnings and notes.
    pub findings: Vec<Diagnostic>,
    pub scenarios: usize,
    pub scenarios_passed: usize,
    pub games: u64,
    /// How many of the game's variants load.
    pub variants: usize,
    /// The moves that were played on both tiers.
    pub moves_compared: u64,
    /// The settings of the options that were played, the given one included.
    pub settings: usize,
    /// The settings that the script's `validate` or `setup` refused.
    pub refused: usize,
    /// What the script printed in its scenarios, or in the one game.
    pub printed: Vec<String>,
    /// A sentence that was shown to a player, for each message that would translate any.
    pub(super) phrases: BTreeMap<String, String>,
}

impl Report {
    pub fn is_ok(&self) -> bool {
        !self.findings.iter().any(Diagnostic::is_error)
    }

    pub fn is_native(&self) -> bool {
        self.game.as_ref().is_some_and(|it| it.program().is_native())
    }

    /// One finding stands for all of its weight in the same place.
    pub(super) fn add_once(&mut self, finding: Diagnostic) {
        let same = |it: &Diagnostic| {
            it.location == finding.location && (it.location.is_some() || it.message == finding.message)
        };
        if !self.findings.iter().any(|it| same(it) && it.severity <= finding.severity) {
            self.findings.push(finding);
        }
    }
}
