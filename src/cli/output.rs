//! Printing. All text passes through here, so that none of a ruleset's can act on the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;

use crate::ruleset::plain_text;

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);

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
///
/// A reader such as `head` may have gone. That is no error, and must not take the place of the command's own status.
pub fn result(as_json: bool, json: &Value, text: impl FnOnce() -> String) -> anyhow::Result<()> {
    match if as_json { say(json) } else { say(text()) } {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => READER_HAS_GONE.store(true, Ordering::Relaxed),
        other => other?,
    }
    Ok(())
}

/// Whether nobody was there to read a result.
pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Ordering::Relaxed)
}

/// A word as a shell must be given it.
pub fn quoted(word: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
}

/// How wide a column of these texts is. A text that is far too long overflows it.
pub fn column_width<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    const WIDEST: usize = 200;
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0).min(WIDEST)
}
