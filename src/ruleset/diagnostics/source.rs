//! The text files of one ruleset, and places in them.

use std::ops::Range;

use crate::ruleset::{Diagnostic, FIRST_FORMAT, Location};

/// The most bytes of a line that a diagnostic keeps on each side of a fault.
const EXCERPT: usize = 1000;

/// A place in one of a ruleset's files. The files share one range of offsets, so a span stays
/// meaningful after a variant has been merged into its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// A file's name and text.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    /// A script is in the format of its TOML file.
    pub format: u32,
    start: usize,
    line_starts: Vec<usize>,
    ascii: bool,
}

impl SourceFile {
    /// The span of a range of this file's bytes.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.offset_range(range).into()
    }

    pub(crate) fn offset_range(&self, range: Range<usize>) -> Range<usize> {
        self.start + range.start..self.start + range.end
    }

    /// The span of the word at a line and a column, both counted from 1.
    pub fn span_at(&self, line: usize, column: usize) -> Span {
        let start = self.offset_at(line, column);
        self.span(start..start)
    }

    /// The same place, in this file's bytes.
    pub fn offset_at(&self, line: usize, column: usize) -> usize {
        let line = line.clamp(1, self.line_starts.len()) - 1;
        let text = self.line(line);
        let skipped = column.saturating_sub(1);
        let offset = if self.ascii {
            skipped.min(text.len())
        } else {
            let found = text.char_indices().nth(skipped);
            found.map_or(text.len(), |(offset, _)| offset)
        };
        self.line_starts[line] + offset
    }

    /// Its text with some spans cut out. They may overlap, or be in other files.
    pub fn without(&self, spans: &[Span]) -> String {
        let mut is_cut = vec![false; self.text.len()];
        for span in spans {
            let within = |offset: u32| (offset as usize).saturating_sub(self.start).min(self.text.len());
            is_cut[within(span.start)..within(span.end)].fill(true);
        }
        self.text.char_indices().filter(|&(offset, _)| !is_cut[offset]).map(|(_, letter)| letter).collect()
    }

    fn line(&self, index: usize) -> &str {
        let end = self.line_starts.get(index + 1).map(|next| next - 1);
        &self.text[self.line_starts[index]..end.unwrap_or(self.text.len())]
    }

    fn locate(&self, span: Span) -> Location {
        let start = (span.start as usize - self.start).min(self.text.len());
        let index = self.line_starts.partition_point(|&it| it <= start) - 1;
        let line = self.line(index);
        let (before, rest) = line.split_at(line.floor_char_boundary(start - self.line_starts[index]));
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(EXCERPT))..];
        let rest = &rest[..rest.floor_char_boundary(EXCERPT)];
        let length = match span.end.saturating_sub(span.start) as usize {
            0 => rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').count(),
            bytes => rest[..rest.floor_char_boundary(bytes)].chars().count(),
        };
        Location {
            file: self.name.clone(),
            line: index + 1,
            column: before.chars().count() + 1,
            length,
            source_line: [before, rest].concat(),
        }
    }
}

/// Every text file that a ruleset was read from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    /// Adds a file and returns its index.
    pub fn add(&mut self, name: String, text: String) -> usize {
        // The gap of one keeps the end of a file apart from the start of the next.
        let start = self.files.last().map_or(0, |last| last.start + last.text.len() + 1);
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        self.files.push(SourceFile {
            name,
            format: FIRST_FORMAT,
            start,
            line_starts: std::iter::once(0).chain(breaks).collect(),
            ascii: text.is_ascii(),
            text,
        });
        self.files.len() - 1
    }

    pub(crate) fn set_format(&mut self, file: usize, format: u32) {
        self.files[file].format = format;
    }

    /// The format of the file that holds a span.
    pub fn format_at(&self, span: Span) -> u32 {
        self.files.get(self.file_of(span)).map_or(FIRST_FORMAT, |file| file.format)
    }

    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The index of the file that holds a span.
    pub fn file_of(&self, span: Span) -> usize {
        let after = self.files.partition_point(|file| file.start <= span.start as usize);
        after.saturating_sub(1)
    }

    /// What is written at a span.
    pub(crate) fn text_at(&self, span: Range<usize>) -> &str {
        let file = self.files.get(self.file_of(span.clone().into()));
        file.and_then(|file| file.text.get(span.start - file.start..span.end - file.start)).unwrap_or_default()
    }

    /// A diagnostic that points at a span.
    pub fn error(&self, span: impl Into<Span>, message: impl Into<String>) -> Diagnostic {
        self.place(span, Diagnostic::new(message))
    }

    /// Makes a diagnostic point at a span.
    pub fn place(&self, span: impl Into<Span>, diagnostic: Diagnostic) -> Diagnostic {
        let span = span.into();
        diagnostic.at(self.files.get(self.file_of(span)).map(|file| file.locate(span)))
    }
}
