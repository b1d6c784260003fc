//! A game as text: where it began, and what has happened since. Text outlives a change of rules.

use super::{Contest, Game, PlayError};
use crate::state::{Deed, Event};

const TIMEOUT: &str = "(timeout)";
const FLAG_FALL: &str = "(flag)";
const AGREEMENT: &str = "(draw)";
const RESIGNATION: [&str; 2] = ["(resign:", ")"];

/// Where games start: the set-up or a position, and then some moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub position: Option<String>,
    /// Names of moves, `(timeout)`, `(flag)`, `(draw)` or `(resign:SEAT)`. One that is followed by `(x12)` is played
    /// twelve times.
    pub moves: Vec<String>,
}

impl Start {
    /// The most moves that a list may stand for.
    pub(crate) const MAX_MOVES: usize = 20_000_000;

    /// How many moves some entries stand for.
    pub(crate) fn length<'a>(words: impl Iterator<Item = &'a str>) -> usize {
        Self::runs(words).fold(0, |sum, run| sum.saturating_add(run.1))
    }

    /// Each of some entries, with how many times it is played in a row.
    fn runs<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (&'a str, usize)> {
        let times = |word: &&str| word.strip_prefix("(x")?.strip_suffix(')')?.parse::<usize>().ok();
        let mut words = words.peekable();
        std::iter::from_fn(move || {
            Some((words.next()?, words.next_if(|it| times(it).is_some()).as_ref().and_then(times).unwrap_or(1)))
        })
    }

    pub fn of(scenario: &crate::ruleset::Scenario) -> Self {
        Self { position: scenario.position.as_ref().map(|it| it.0.clone()), moves: scenario.moves.0.clone() }
    }

    pub fn begin(&self, game: &Game, seed: u64) -> Result<Contest, PlayError> {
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
    pub fn follow(&self, game: &Game, seed: u64) -> Result<(Contest, Option<PlayError>), PlayError> {
        let mut contest = match &self.position {
            Some(position) => Contest::from_position(game, position, seed)?,
            None => Contest::new(game, seed)?,
        };
        let stopped = contest.enact_all(&self.moves).err();
        Ok((contest, stopped))
    }

    /// Whether games start from their own set-up, with no move given.
    pub fn is_set_up(&self) -> bool {
        self.position.is_none() && self.moves.is_empty()
    }
}

impl Contest {
    /// What leads to this position again, with the same seed. It includes the secret moves.
    pub fn transcript(&self) -> Start {
        Start { position: self.origin.clone(), moves: self.events().iter().map(|&it| self.event_name(it)).collect() }
    }

    /// An event as an entry of [`Start::moves`].
    pub fn event_name(&self, event: Event) -> String {
        match event.deed {
            Deed::Timeout => TIMEOUT.to_owned(),
            Deed::FlagFall => FLAG_FALL.to_owned(),
            Deed::Agreement => AGREEMENT.to_owned(),
            Deed::Resignation => format!("{}{}{}", RESIGNATION[0], event.seat, RESIGNATION[1]),
            deed => self.game().model().deed_name(deed),
        }
    }

    /// Does what some entries of [`Start::moves`] say.
    pub fn enact_all(&mut self, entries: &[String]) -> Result<(), PlayError> {
        if Start::length(entries.iter().map(String::as_str)) > Start::MAX_MOVES {
            let reason = format!("the list has more than {} moves", Start::MAX_MOVES);
            return Err(crate::state::IllegalMove { text: entries[0].clone(), reason }.into());
        }
        let mut each =
            Start::runs(entries.iter().map(String::as_str)).flat_map(|(text, times)| std::iter::repeat_n(text, times));
        each.try_for_each(|text| self.enact_named(text))
    }

    /// Does what an entry of [`Start::moves`] says.
    pub fn enact_named(&mut self, text: &str) -> Result<(), PlayError> {
        let resigner = text
            .strip_prefix(RESIGNATION[0])
            .and_then(|it| self.game().rules().parse_seat(it.strip_suffix(RESIGNATION[1])?));
        let seat = self.state().turn();
        match resigner {
            _ if self.game().is_not_a_move(text) => Ok(()),
            _ if self.state().is_over() => self.play_named(text),
            Some(seat) => self.resign(seat),
            None if text == TIMEOUT => self.time_out(),
            None if text == FLAG_FALL => self.enact(Event { seat, deed: Deed::FlagFall }),
            None if text == AGREEMENT => self.enact(Event { seat, deed: Deed::Agreement }),
            None => self.play_named(text),
        }
    }
}
