//! Colouring TOML, Rhai and Fluent as they are typed, whole or not.

use egui::text::{LayoutJob, TextFormat};

use crate::app::style::ink;
use crate::ruleset::Color;
use crate::scene::{Theme, mix, with_alpha};

const KEYWORDS: [&str; 20] = [
    "fn", "let", "const", "if", "else", "switch", "for", "in", "while", "loop", "do", "until", "break", "continue",
    "return", "throw", "try", "catch", "true", "false",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Language {
    Rhai,
    Toml,
    /// Fluent and Markdown, of which only the comments, headings and keys are picked out.
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Plain,
    Comment,
    Text,
    Number,
    /// A keyword, or a table's heading.
    Keyword,
    /// A function's name, or a key.
    Name,
}

fn length_while(text: &str, holds: impl Fn(char) -> bool) -> usize {
    text.find(|c: char| !holds(c)).unwrap_or(text.len())
}

/// A text in quotes that is not closed ends with its line, unless it is a template.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if !is_escaped && (c == quote || (c == '\n' && quote != '`')) {
            return at + 1;
        }
        is_escaped = !is_escaped && c == '\\' && quote != '`';
    }
    text.len()
}

/// What a text that is not empty begins with, and the length of that.
fn first_part(text: &str, language: Language, begins_line: bool) -> (Part, usize) {
    let (first, line) = (text.chars().next().unwrap_or(' '), || length_while(text, |c| c != '\n'));
    let is_rhai = language == Language::Rhai;
    let word = length_while(text, |c| c.is_alphanumeric() || c == '_' || (c == '-' && !is_rhai));
    let after = text[word..].trim_start_matches(' ');
    match (language, first) {
        (Language::Rhai, '/') if text.starts_with("//") => (Part::Comment, line()),
        (Language::Rhai, '/') if text.starts_with("/*") => {
            (Part::Comment, text.find("*/").map_or(text.len(), |at| at + 2))
        }
        (Language::Toml, '#') => (Part::Comment, line()),
        (Language::Toml, '[') if begins_line => (Part::Keyword, length_while(text, |c| c != '\n' && c != '#')),
        (Language::Prose, '#') if begins_line => (Part::Keyword, line()),
        (Language::Rhai | Language::Toml, '"' | '\'') | (Language::Rhai, '`') => {
            (Part::Text, quoted_length(text, first))
        }
        _ if word == 0 => (Part::Plain, first.len_utf8()),
        _ if !is_rhai && after.starts_with('=') => (Part::Name, word),
        (Language::Prose, _) => (Part::Plain, word),
        (_, '0'..='9') => (Part::Number, word),
        _ if KEYWORDS.contains(&&text[..word]) => (Part::Keyword, word),
        _ if is_rhai && after.starts_with('(') => (Part::Name, word),
        _ => (Part::Plain, word),
    }
}

fn parts(text: &str, language: Language) -> Vec<(Part, &str)> {
    let (mut start, mut parts) = (0, Vec::new());
    while start < text.len() {
        let (part, length) = first_part(&text[start..], language, start == 0 || text[..start].ends_with('\n'));
        parts.push((part, &text[start..start + length]));
        start += length;
    }
    parts
}

pub fn highlight(file_name: &str, text: &str, font: &egui::FontId, theme: &Theme) -> LayoutJob {
    let language = match file_name.rsplit('.').next() {
        Some("rhai") => Language::Rhai,
        Some("toml") => Language::Toml,
        _ => Language::Prose,
    };
    let tinted = |color: Color| mix(with_alpha(color, 255), theme.text, 0.45);
    let mut job = LayoutJob::default();
    for (part, piece) in parts(text, language) {
        let color = match part {
            Part::Plain => theme.text,
            Part::Comment => theme.muted,
            Part::Text => tinted(theme.legal),
            Part::Number => tinted(theme.illegal),
            Part::Keyword => theme.accent,
            Part::Name => tinted(Color([0x3a, 0x8f, 0xe8, 255])),
        };
        job.append(piece, 0.0, TextFormat::simple(font.clone(), ink(color)));
    }
    job
}

#[cfg(test)]
mod tests {
    use super::{Language, Part, parts};

    fn coloured(text: &str, language: Language) -> Vec<(Part, &str)> {
        let all = parts(text, language);
        assert_eq!(all.iter().map(|(_, piece)| *piece).collect::<String>(), text);
        all.into_iter().filter(|(part, _)| *part != Part::Plain).collect()
    }

    #[test]
    fn whole_and_unfinished_texts_are_coloured_and_nothing_is_lost() {
        use Part::*;
        assert_eq!(
            coloured("fn ăf(x) { \"a\\\"ș\" + 12 } // if\n`open", Language::Rhai),
            [(Keyword, "fn"), (Name, "ăf"), (Text, "\"a\\\"ș\""), (Number, "12"), (Comment, "// if"), (Text, "`open")]
        );
        assert_eq!(
            coloured("[board]\nrows = [3, \"#a] # no\n#", Language::Toml),
            [(Keyword, "[board]"), (Name, "rows"), (Number, "3"), (Text, "\"#a] # no\n"), (Comment, "#")]
        );
    }
}
