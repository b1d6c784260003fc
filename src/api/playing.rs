//! One game being played, and how it ended.

use std::fmt::{self, Debug};

use super::error::{Error, error};
use crate::game::{Chronicle, Contest, Reader, Teller};
use crate::ruleset::{ENGLISH, Seat};
use crate::state::{Ending, Score};

/// One game being played.
///
/// A clone goes its own way, so it serves to look ahead. It has the original's secrets, and draws the chance that the
/// original would.
///
/// ```
/// # let toml = "players = ['First', 'Second']\nboard = { columns = 3, rows = 3 }\npieces.stone = { letter = 'S' }";
/// # let rhai = "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }";
/// # let game = rulesmith::Game::from_text(toml, rhai)?;
/// let playing = game.start(1)?;
/// let mut ahead = playing.clone();
/// ahead.play("b2")?;
/// assert_eq!((playing.turn(), ahead.turn()), (Some(1), Some(2)));
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone)]
pub struct Match(pub(super) Contest);

impl Match {
    /// The seat to move, unless the game is over.
    pub fn turn(&self) -> Option<usize> {
        self.0.turn().map(|it| it.number())
    }

    /// The moves that the seat to move can make.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(|&it| self.0.game().model().move_name(it)).collect()
    }

    /// Makes a move. After an error the match is as it was.
    pub fn play(&mut self, name: &str) -> Result<(), Error> {
        self.0.play_named(name).map_err(error)
    }

    /// The whole position, secrets included.
    pub fn position(&self) -> String {
        self.0.game().model().position(self.0.state())
    }

    /// The position as a seat sees it, or as a spectator does if there is no such seat.
    pub fn view(&self, seat: usize) -> String {
        self.0.game().model().position(self.0.view(self.viewer(seat)).seen())
    }

    /// What has happened in the last 2,000 moves, in English sentences. It is told as a seat may know it, or as a
    /// spectator may if there is no such seat. It fails if one of the script's calls of `log` does.
    pub fn log(&self, seat: usize) -> Result<Vec<String>, Error> {
        let reader = self.viewer(seat).map_or(Reader::Spectator, Reader::Seat);
        let (entries, fault) = Chronicle::whole(&self.0, reader);
        if let Some(fault) = fault {
            return Err(error(fault));
        }
        let teller = Teller::new(self.0.game().model(), ENGLISH);
        Ok(entries.iter().map(|entry| teller.tell(&entry.sentence)).collect())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.state().outcome().map(|outcome| Outcome {
            winners: outcome.winners().iter().map(|seat| seat.number()).collect(),
            reason: self.0.game().model().texts.get(outcome.reason).to_owned(),
            cut_off: outcome.ending == Ending::CutOff,
            score: outcome.score,
        })
    }

    /// The seat with this number, or `None` for a spectator.
    pub(super) fn viewer(&self, number: usize) -> Option<Seat> {
        self.0.game().rules().seats().find(|seat| seat.number() == number)
    }
}

impl Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Match").field(&self.position()).finish()
    }
}

/// The end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The seats that won, which is none in a draw.
    pub winners: Vec<usize>,
    /// In the rules' own words.
    pub reason: String,
    /// Whether it reached its `ply_limit` with no result.
    pub cut_off: bool,
    score: Option<Score>,
}

impl Outcome {
    /// How much the game was won by, if its rules gave a score.
    pub fn score(&self) -> Option<f64> {
        self.score.map(Score::points)
    }
}
