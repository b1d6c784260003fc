//! The lines that a controller sends.

use std::time::Duration;

use crate::game::Start;
use crate::search::Limits;

/// The share of the time on a clock that one move gets, and what is kept back for the pipes.
const MOVES_LEFT: u64 = 20;
const MARGIN_MS: u64 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Greet,
    IsReady,
    SetOption(String, String),
    NewGame,
    Position(Start),
    Go(Go),
    Stop,
    Query(Question),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    FirstToMove,
    IsOver,
    Result,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Go {
    limits: Limits,
    /// Each player's milliseconds left, and gained with each move.
    clocks: [Option<u64>; 2],
    increments: [u64; 2],
    pub infinite: bool,
}

impl Go {
    /// The limits for one of the players. `None` leaves the agent its own.
    pub fn limits(&self, player: usize) -> Option<Limits> {
        let share = self.clocks[player].map(|left| {
            (left / MOVES_LEFT + self.increments[player] / 4 * 3).min((left / 2).saturating_sub(MARGIN_MS)).max(1)
        });
        let time = [self.limits.time, share.map(Duration::from_millis)].into_iter().flatten().min();
        let limits = if self.infinite { Limits::default() } else { Limits { time, ..self.limits } };
        (self.infinite || limits != Limits::default()).then_some(limits)
    }

    fn read(words: &[&str]) -> Result<Self, String> {
        let (mut go, mut words) = (Self::default(), words.iter());
        while let Some(&word) = words.next() {
            // A clock can have run below zero.
            let mut number = || {
                words
                    .next()
                    .and_then(|it| it.parse::<i64>().ok())
                    .map(|it| it.clamp(0, 1 << 40) as u64)
                    .ok_or_else(|| format!("`{word}` needs a whole number"))
            };
            match word {
                "infinite" => go.infinite = true,
                "movetime" => go.limits.time = Some(Duration::from_millis(number()?.max(1))),
                "depth" => go.limits.depth = Some(number()?.min(u32::MAX.into()) as u32),
                "nodes" => go.limits.nodes = Some(number()?),
                "p1time" | "p2time" => go.clocks[usize::from(word == "p2time")] = Some(number()?),
                "p1inc" | "p2inc" => go.increments[usize::from(word == "p2inc")] = number()?,
                "movestogo" => drop(number()?),
                _ => return Err(format!("`go` takes no `{word}`")),
            }
        }
        Ok(go)
    }
}

impl Command {
    /// `None` for a blank line.
    pub fn read(line: &str) -> Result<Option<Self>, String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let around = |words: &[&str], mark: &str| {
            let (before, after) = words.split_at(words.iter().position(|it| *it == mark).unwrap_or(words.len()));
            (before.join(" "), after.iter().skip(1).map(|it| (*it).to_owned()).collect::<Vec<_>>())
        };
        Ok(Some(match words[..] {
            [] => return Ok(None),
            ["ugi"] => Self::Greet,
            ["isready"] => Self::IsReady,
            ["uginewgame"] => Self::NewGame,
            ["stop"] => Self::Stop,
            ["quit"] => Self::Quit,
            ["query", "p1turn"] => Self::Query(Question::FirstToMove),
            ["query", "gameover"] => Self::Query(Question::IsOver),
            ["query", "result"] => Self::Query(Question::Result),
            ["query", ..] => return Err("`query` takes p1turn, gameover or result".to_owned()),
            ["go", ref rest @ ..] => Self::Go(Go::read(rest)?),
            ["setoption", "name", ref rest @ ..] if rest.contains(&"value") => {
                let (name, value) = around(rest, "value");
                Self::SetOption(name, value.join(" "))
            }
            ["setoption", ..] => return Err("write `setoption name NAME value VALUE`".to_owned()),
            ["position", "startpos"] | ["position", "startpos", "moves", ..] => {
                Self::Position(Start { position: None, moves: around(&words, "moves").1 })
            }
            ["position", "fen", ref rest @ ..] => {
                let (position, moves) = around(rest, "moves");
                Self::Position(Start { position: Some(position), moves })
            }
            ["position", ..] => {
                return Err(
                    "write `position startpos` or `position fen TEXT`, and then perhaps `moves` and some".to_owned()
                );
            }
            _ => return Err(format!("unknown command `{}`", words.join(" ").chars().take(80).collect::<String>())),
        }))
    }
}
