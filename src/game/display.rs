//! What is shown beside the board. It is worked out from a view, so it cannot give a secret away.

use super::Match;
use crate::ruleset::{Diagnostic, Seat};
use crate::script::Hook;
use crate::state::{Ending, Model, Outcome, View};

/// The value of one of the ruleset's counters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// An index into the look's counters.
    pub counter: usize,
    /// Whose it is, if each player has one.
    pub seat: Option<Seat>,
    pub value: i64,
}

impl Match {
    pub fn readings(&mut self, view: &View) -> Result<Vec<Reading>, Diagnostic> {
        let game = self.game().clone();
        let (mut state, mut readings) = (view.seen().clone(), Vec::new());
        let viewer = view.viewer().unwrap_or(state.turn());
        for (counter, (look, &routine)) in
            game.rules().look.counters.iter().zip(game.program().counters()).enumerate()
        {
            let seats: Vec<Option<Seat>> =
                if look.per_player { game.rules().seats().map(Some).collect() } else { vec![None] };
            for seat in seats {
                let value = self.runner.call(routine, seat.unwrap_or(viewer), &mut state)?;
                readings.push(Reading { counter, seat, value });
            }
        }
        Ok(readings)
    }

    /// The ruleset's own line on what is going on, which may be empty.
    pub fn status(&mut self, view: &View) -> Result<String, Diagnostic> {
        let mut state = view.seen().clone();
        match self.game().program().hook(Hook::Status) {
            Some(status) => {
                self.runner.text(status, view.viewer().unwrap_or(state.turn()), &mut state)
            }
            None => Ok(String::new()),
        }
    }
}

/// The result in a few words, such as `Winner: Romans`, and its reason.
pub fn describe_outcome(model: &Model, outcome: Outcome) -> (String, &str) {
    let names: Vec<&str> = outcome
        .winners()
        .iter()
        .filter_map(|seat| model.rules.players.get(seat.index()))
        .map(|it| it.name.text.as_str())
        .collect();
    let result = match (outcome.ending, &names[..]) {
        (Ending::Drawn, _) => "Draw".to_owned(),
        (Ending::CutOff, _) => "Cut off with no result".to_owned(),
        (Ending::Won(_), []) => "Lost".to_owned(),
        (Ending::Won(_), [name]) => format!("Winner: {name}"),
        (Ending::Won(_), _) => format!("Winners: {}", names.join(", ")),
    };
    (result, model.texts.get(outcome.reason))
}
