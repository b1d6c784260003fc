//! The refusal of one item too many.

use std::ops::Range;

use crate::ruleset::{Diagnostic, Sources};

/// Fails at the first item that is one too many.
pub(super) fn at_most(
    sources: &Sources,
    mut spans: impl Iterator<Item = Range<usize>>,
    most: usize,
    what: &str,
) -> Result<(), Diagnostic> {
    spans.nth(most).map_or(Ok(()), |span| Err(sources.error(span, format!("a game can have at most {most} {what}"))))
}
