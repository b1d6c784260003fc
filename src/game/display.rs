//! What is shown beside the board. It is worked out from a view, so it cannot give a secret away.

use super::{Contest, Link, Marked, Runner, TrayContents};
use crate::board::CellSet;
use crate::ruleset::{Card, Diagnostic, Seat};
use crate::script::{Gauge, Hook};
use crate::state::{Ending, Model, Move, Outcome, State, View};

/// The value of one of the ruleset's meters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// An index into the look's meters.
    pub meter: usize,
    /// Whose it is, if each player has one.
    pub seat: Option<Seat>,
    pub value: i64,
}

impl Contest {
    pub fn readings(&mut self, view: &View) -> Result<Vec<Reading>, Diagnostic> {
        self.runner.readings(&mut view.seen().clone(), view.viewer().unwrap_or(view.seen().turn()))
    }

    /// A game whose look names no function needs no runner for it.
    fn guide<T>(&self, ask: impl FnOnce(&mut Runner) -> Result<Vec<T>, Diagnostic>) -> Result<Vec<T>, Diagnostic> {
        if self.game().rules().look.displays.is_empty() { Ok(Vec::new()) } else { ask(&mut self.runner()) }
    }

    pub fn marks(&mut self, view: &View) -> Result<Vec<Marked>, Diagnostic> {
        self.guide(|runner| runner.marks(view))
    }

    pub fn links(&self, view: &View) -> Result<Vec<Link>, Diagnostic> {
        self.guide(|runner| runner.links(view))
    }

    pub fn trays(&self, view: &View) -> Result<Vec<TrayContents>, Diagnostic> {
        self.guide(|runner| runner.trays(view))
    }

    /// The ruleset's own line on what is going on, which may be empty.
    pub fn status(&mut self, view: &View) -> Result<String, Diagnostic> {
        let mut state = view.seen().clone();
        if let Some(real_time) = self.game().rules().look.real_time.as_ref().filter(|_| self.is_cycling()) {
            return Ok(real_time.cycle_message.clone());
        }
        match self.game().program().hook(Hook::Status) {
            Some(status) => self.runner.text(status, view.viewer().unwrap_or(state.turn()), &mut state),
            None => Ok(String::new()),
        }
    }

    /// The last move as a line of a record that `viewer` may read, such as `3. White: e2e4`.
    pub fn last_line(&self, viewer: Option<Seat>) -> Option<String> {
        let (model, event) = (self.game().model(), *self.events().last()?);
        let deed = model.deed_name(model.witness(event, viewer).deed);
        Some(format!("{}. {}: {deed}", self.state().ply(), model.rules.player(event.seat).name))
    }
}

impl Runner {
    pub(crate) fn readings(&mut self, state: &mut State, viewer: Seat) -> Result<Vec<Reading>, Diagnostic> {
        let (game, mut readings) = (self.game().clone(), Vec::new());
        for (meter, (look, &gauge)) in game.rules().look.meters.iter().zip(game.program().meters()).enumerate() {
            for seat in look.seats(game.rules()) {
                let me = seat.unwrap_or(viewer);
                let value = match gauge {
                    Gauge::Function(routine) => self.call(routine, me, state)?,
                    Gauge::Variable(index) => {
                        // A set is shown by its size, as a list is.
                        let share = game.model().share(index, me);
                        match game.rules().variables[index].holds {
                            crate::ruleset::VariableType::Cells => {
                                crate::board::bits::count(&state.words[share.words.clone()]) as i64
                            }
                            _ => share.value(state),
                        }
                    }
                };
                readings.push(Reading { meter, seat, value });
            }
        }
        Ok(readings)
    }

    /// Why the seat to move has no move with a card, if the ruleset says.
    pub fn card_refusal(&mut self, view: &View, card: Card) -> Result<Option<String>, Diagnostic> {
        let mut state = view.seen().clone();
        self.game.program().card_refusal(card, state.turn(), &mut state, &mut self.workspace)
    }

    /// The cells that a move would cover, legal or not, if its action has a footprint.
    pub fn footprint(&mut self, view: &View, mv: Move) -> Result<Option<CellSet>, Diagnostic> {
        let mut state = view.seen().clone();
        self.game.program().footprint(mv, state.turn(), &mut state, &mut self.workspace)
    }
}

/// The result in a few words, such as `Winner: Black, by 3.5`, and its reason.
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
    let score = outcome.score.map_or(String::new(), |score| format!(", by {score}"));
    (format!("{result}{score}"), model.texts.get(outcome.reason))
}
