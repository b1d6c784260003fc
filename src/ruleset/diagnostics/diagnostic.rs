//! Error messages that give the file, the line, the cause and what to try.

use std::fmt;
use std::ops::Deref;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// Where in a file something is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters of `source_line`, counted from 1.
    pub column: usize,
    /// How many characters to underline.
    pub length: usize,
    /// Of a very long line, only the part around the fault.
    pub source_line: String,
}

/// One fault in a ruleset. It displays as a compiler's message does, with the source line.
///
/// It is one pointer wide, so that the results of the hottest calls stay in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// Allowed, but likely to be a mistake.
    Warning,
    Note,
}

/// What a [`Diagnostic`] dereferences to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub location: Option<Location>,
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { severity: Severity::Error, message: message.into(), help: None, location: None }))
    }

    #[must_use]
    pub fn severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether a script stopped itself on purpose.
    pub fn is_thrown(&self) -> bool {
        self.location.as_ref().is_some_and(|at| at.source_line.chars().skip(at.column - 1).take(5).eq("throw".chars()))
    }

    #[must_use]
    pub fn at(mut self, location: Option<Location>) -> Self {
        self.0.location = location;
        self
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help.into()))
    }

    #[must_use]
    pub fn maybe_help(mut self, help: Option<String>) -> Self {
        self.0.help = help.or(self.0.help.take());
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(plain_text(&self.message)));
        if let Some(location) = &self.location {
            let line = plain_text(&location.source_line);
            let offset = |column| line.char_indices().nth(column).map_or(line.len(), |it| it.0);
            let start = location.column - 1;
            let marked = offset(start)..offset(start + location.length);
            let snippet = Snippet::source(line).line_start(location.line);
            let snippet = snippet.path(plain_text(&location.file));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(marked)));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(plain_text(help)));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}

/// All the faults that stopped a ruleset from loading; there is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// No more are shown, so no more need be looked for.
    pub(crate) const MOST: usize = 100;

    /// Each fault once. One mistake in a table's keys is met in every row.
    pub(crate) fn distinct(faults: Vec<Diagnostic>) -> Self {
        let mut kept = Vec::new();
        for fault in faults {
            if kept.len() > Self::MOST || !kept.contains(&fault) {
                kept.push(fault);
            }
        }
        Self(kept)
    }

    /// Fails if there are any faults.
    pub(crate) fn check(faults: Vec<Diagnostic>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rendered: Vec<String> = self.0.iter().take(Self::MOST).map(Diagnostic::to_string).collect();
        rendered.extend((self.0.len() > Self::MOST).then(|| "There are more faults; mend these first.".to_owned()));
        f.write_str(&rendered.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// A message that holds diagnostics, without the lines of source that they quote.
pub fn without_source(message: &str) -> String {
    let is_quoted = |line: &str| line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|');
    let kept = message.lines().filter(|line| !is_quoted(line)).map(str::trim);
    let plain =
        kept.map(|line| ["error: ", "--> ", "= "].iter().fold(line, |line, lead| line.trim_start_matches(lead)));
    plain.collect::<Vec<_>>().join("\n")
}

/// Replaces each character that a terminal would act on, line breaks and tabs aside.
pub fn plain_text(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let acts = |c: char| (c.is_control() && c != '\n' && c != '\t') || reorders(c);
    text.replace(acts, "\u{fffd}")
}

/// The known name that `name` is most likely a misspelling of.
pub fn closest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 4);
    let scored = known.into_iter().filter_map(|candidate| {
        let text = candidate.as_ref().to_lowercase();
        let near = text.len().abs_diff(name.len()) <= 2 * allowed && text.len() < 100;
        let distance = near.then(|| strsim::osa_distance(&name, &text))?;
        (distance <= allowed).then_some((distance, candidate))
    });
    scored.min_by_key(|it| it.0).map(|it| it.1)
}

/// What to try instead of an unknown name: the closest known one, or else all of a short list.
pub fn suggestion<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let known: Vec<S> = known.into_iter().collect();
    if let Some(near) = closest(name, &known) {
        return Some(format!("did you mean `{}`?", near.as_ref()));
    }
    let quoted: Vec<String> = known.iter().map(|it| format!("`{}`", it.as_ref())).collect();
    (1..=24).contains(&quoted.len()).then(|| format!("choose from {}", quoted.join(", ")))
}
