//! The messages between the page and the host. Each is a JSON object with a `type`.

use std::io::Write;

use axum::extract::ws::Message;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::session::{Denial, Proposal};
use crate::words::Words;

/// A longer message is sent compressed, as binary.
const LONGEST_TEXT: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Wide,
    /// An upright phone.
    Tall,
}

/// How a page wants the game shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Look {
    pub language: String,
    pub shape: Shape,
    /// From the side opposite to the usual one for its seat.
    pub flipped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Hover,
    Click,
    /// With a finger, which cannot hover first.
    Tap,
    /// The end of a drag.
    Drop,
}

/// What a page asks. A `number` is that of the position which it answers.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// A page is sent nothing until it has said this.
    Look(Look),
    Move {
        name: String,
        number: u64,
    },
    Point {
        gesture: Gesture,
        x: f32,
        y: f32,
        number: u64,
    },
    Random {
        action: usize,
        number: u64,
    },
    Rotate,
    LetGo,
    Resign,
    Propose {
        proposal: Proposal,
    },
    Answer {
        agrees: bool,
    },
    Pace {
        paused: bool,
        speed: u32,
    },
    Name {
        name: String,
    },
    Note {
        on: usize,
        text: String,
    },
    Rules,
}

/// What a page is sent. A newer one of a kind takes the place of any that is still waiting, and they go in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Words,
    Art,
    Position,
    Clocks,
    Rules,
    Tip,
    Notice,
    Refusal,
    /// That the connection is alive.
    Beat,
}

#[derive(Clone, PartialEq)]
pub struct Letter {
    pub topic: Topic,
    pub message: Message,
}

impl Letter {
    pub fn new(topic: Topic, body: &impl Serialize) -> Self {
        let text = json!({ "type": topic, "body": body }).to_string();
        let compress = || {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
            encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).ok()
        };
        let packed = (text.len() > LONGEST_TEXT).then(compress).flatten();
        Self { topic, message: packed.map_or_else(|| Message::text(text), Message::binary) }
    }
}

/// Why a message has changed nothing, or a connection is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Malformed,
    TooLong,
    TooFast,
    Busy,
    Stale,
    Spectator,
    Over,
    NotYourTurn,
    Illegal,
    NotNow,
    Full,
    Replaced,
}

impl From<Denial> for Reason {
    fn from(denial: Denial) -> Self {
        match denial {
            Denial::Over => Self::Over,
            Denial::NotYourTurn => Self::NotYourTurn,
            Denial::Illegal => Self::Illegal,
            Denial::NotNow => Self::NotNow,
        }
    }
}

impl Reason {
    pub fn letter(self, words: &Words) -> Letter {
        let text = words.say(match self {
            Self::Malformed => "refused-malformed",
            Self::TooLong => "refused-too-long",
            Self::TooFast => "refused-too-fast",
            Self::Busy => "refused-busy",
            Self::Stale => "refused-stale",
            Self::Spectator => "refused-spectator",
            Self::Over => "refusal-over",
            Self::NotYourTurn => "refusal-not-your-turn",
            Self::Illegal => "refused-illegal",
            Self::NotNow => "refused-not-now",
            Self::Full => "refused-full",
            Self::Replaced => "refused-replaced",
        });
        Letter::new(Topic::Refusal, &json!({ "reason": self, "text": text }))
    }
}
