//! Printing. All text passes through here, so that none of a ruleset's can act on the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::Value;

use crate::ruleset::plain_text;

/// Prints a line of the result.
pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", plain_text(&text.to_string()))
}

/// Prints a question, and leaves the cursor after it.
pub fn prompt(text: impl Display) -> io::Result<()> {
    write!(io::stdout(), "{}", plain_text(&text.to_string()))?;
    io::stdout().flush()
}

/// Prints a line that is not part of the result.
pub fn note(text: impl Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(io::stderr(), "{}", plain_text(&text.to_string()));
}

/// Prints a command's result: as one JSON object if that was asked for, and otherwise as text.
pub fn result(as_json: bool, json: &Value, text: impl FnOnce() -> String) -> anyhow::Result<()> {
    Ok(if as_json { say(json) } else { say(text()) }?)
}

/// A word as a shell must be given it.
pub fn quoted(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
}
