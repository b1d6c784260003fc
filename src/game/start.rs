//! A game as text: where it began, and what has happened since. Text outlives a change of rules.

use super::{Game, Match, PlayError};
use crate::state::{Deed, Event};

const TIMEOUT: &str = "(timeout)";
const RESIGNATION: [&str; 2] = ["(resign:", ")"];

/// Where games start: the set-up or a position, and then some moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub position: Option<String>,
    /// Names of moves, `(timeout)`, or `(resign:SEAT)`.
    pub moves: Vec<String>,
}

impl Start {
    pub fn of(scenario: &crate::ruleset::Scenario) -> Self {
        Self { position: scenario.position.as_ref().map(|it| it.0.clone()), moves: scenario.moves.0.clone() }
    }

    pub fn begin(&self, game: &Game, seed: u64) -> Result<Match, PlayError> {
        match self.follow(game, seed)? {
            (contest, None) => Ok(contest),
            (contest, Some(PlayError::Illegal(mut illegal))) => {
                illegal.reason += &format!(" (it is move {} of the list)", contest.events().len() + 1);
                Err(illegal.into())
            }
            (_, Some(fault)) => Err(fault),
        }
    }

    /// Plays as many of the moves as the rules allow, and says why it stopped short, if it did.
    pub fn follow(&self, game: &Game, seed: u64) -> Result<(Match, Option<PlayError>), PlayError> {
        let mut contest = match &self.position {
            Some(position) => Match::from_position(game, position, seed)?,
            None => Match::new(game, seed)?,
        };
        let stopped = self.moves.iter().try_for_each(|text| contest.enact_named(text)).err();
        Ok((contest, stopped))
    }

    /// Whether games start from their own set-up, with no move given.
    pub fn is_set_up(&self) -> bool {
        self.position.is_none() && self.moves.is_empty()
    }
}

impl Match {
    /// What leads to this position again, with the same seed. It includes the secret moves.
    pub fn transcript(&self) -> Start {
        Start { position: self.origin.clone(), moves: self.events().iter().map(|&it| self.event_name(it)).collect() }
    }

    /// An event as an entry of [`Start::moves`].
    pub fn event_name(&self, event: Event) -> String {
        match event.deed {
            Deed::Timeout => TIMEOUT.to_owned(),
            Deed::Resignation => format!("{}{}{}", RESIGNATION[0], event.seat, RESIGNATION[1]),
            deed => self.game().model().deed_name(deed),
        }
    }

    /// Does what an entry of [`Start::moves`] says.
    pub fn enact_named(&mut self, text: &str) -> Result<(), PlayError> {
        let resigner = text
            .strip_prefix(RESIGNATION[0])
            .and_then(|it| self.game().rules().parse_seat(it.strip_suffix(RESIGNATION[1])?));
        match resigner {
            _ if self.state().is_over() => self.play_named(text),
            Some(seat) => self.resign(seat),
            None if text == TIMEOUT => self.time_out(),
            None => self.play_named(text),
        }
    }
}
