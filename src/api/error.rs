//! The library's one error.

use std::fmt::Display;

use crate::ruleset::plain_text;

/// Why something was refused. It displays as the command line's message does, with the file and line if there is one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(super) fn error(cause: impl Display) -> Error {
    Error(plain_text(&cause.to_string()))
}
