//! What passes between the program and its helper. A message is a line of JSON, and then some bytes.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ruleset::Color;

/// How to draw a picture: fitted into so many pixels, with its classes coloured for an owner.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Drawing {
    pub width: u32,
    pub height: u32,
    pub owner: Color,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Job {
    Draw(Drawing),
    /// Redraw a picture as a `data:` URI.
    Embed(Drawing),
    Decode,
}

/// What came of a job.
#[derive(Clone, Debug, Default)]
pub struct Made {
    /// A picture's red, green, blue and alpha, not premultiplied; or its URI; or a sound's samples, as `f32`.
    pub bytes: Vec<u8>,
    /// A phrase for each part that had to be left out.
    pub left_out: Vec<String>,
}

/// Why a file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Failure {
    /// It is not a picture or a sound, or is damaged.
    #[error("{0}")]
    Broken(String),
    /// It is sound, but of no use here.
    #[error("{0}")]
    Unfit(String),
    /// It met a bound, and the helper has ended.
    #[error("{0}")]
    GivenUp(String),
}

impl Failure {
    pub(super) fn broken(cause: impl ToString) -> Self {
        Self::Broken(cause.to_string())
    }
}

/// What was left out, or the failure.
pub(super) type Reply = Result<Vec<String>, Failure>;

#[derive(Serialize, Deserialize)]
struct Head<T> {
    message: T,
    length: u64,
}

pub(super) fn send<T: Serialize>(pipe: &mut impl Write, message: T, bytes: &[u8]) -> io::Result<()> {
    let head = serde_json::to_string(&Head { message, length: bytes.len() as u64 })?;
    pipe.write_all(format!("{head}\n").as_bytes())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<(T, Vec<u8>)> {
    let (mut line, mut bytes) = (Vec::new(), Vec::new());
    pipe.read_until(b'\n', &mut line)?;
    let Head { message, length } = serde_json::from_slice(&line)?;
    if pipe.take(length).read_to_end(&mut bytes)? as u64 != length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok((message, bytes))
}
