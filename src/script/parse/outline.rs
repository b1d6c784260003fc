//! Where a script's functions and its calls of `log` and `record` begin and end, which Rhai's tree does not say.

use std::ops::Range;

use rhai::{Position, Token};

use crate::ruleset::{FIRST_FORMAT, SourceFile};
use crate::script::host::{LOG, RECORD};

/// The functions that only tell of a game, and are left out of its play.
pub(super) const TELLING: [&str; 2] = [LOG, RECORD];

/// As much of a token as an outline needs.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Sign {
    Fn,
    Name(String),
    Text,
    Open,
    Close,
    OpenBrace,
    CloseBrace,
    Semicolon,
    Comma,
    Arrow,
    Other,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    signs: Vec<(Sign, Position)>,
}

/// A call of `log` or `record` whose value is not used, so that it can be left out.
pub(super) struct LogCall {
    /// In the file's bytes.
    pub bytes: Range<usize>,
    /// It is the whole of a `switch` arm, which cannot be empty.
    pub is_arm: bool,
}

pub(super) struct Definition {
    pub name: String,
    /// In the file's bytes.
    pub bytes: Range<usize>,
}

impl Outline {
    pub fn note(&mut self, token: &Token, position: Position) {
        let sign = match token {
            Token::Fn => Sign::Fn,
            Token::Identifier(name) if TELLING.contains(&name.as_str()) || self.ends_with(&Sign::Fn) => {
                Sign::Name(name.to_string())
            }
            Token::StringConstant(_) | Token::InterpolatedString(_) => Sign::Text,
            Token::LeftParen => Sign::Open,
            Token::RightParen => Sign::Close,
            Token::LeftBrace | Token::MapStart => Sign::OpenBrace,
            Token::RightBrace => Sign::CloseBrace,
            Token::SemiColon => Sign::Semicolon,
            Token::Comma => Sign::Comma,
            Token::DoubleArrow => Sign::Arrow,
            _ => Sign::Other,
        };
        self.signs.push((sign, position));
    }

    fn ends_with(&self, sign: &Sign) -> bool {
        self.signs.last().is_some_and(|(last, _)| last == sign)
    }

    fn sign(&self, index: usize) -> Option<&Sign> {
        self.signs.get(index).map(|(sign, _)| sign)
    }

    /// The index of the sign that closes the first `open` from `start` on.
    fn closing(&self, start: usize, open: &Sign, close: &Sign) -> Option<usize> {
        let mut depth = 0;
        for (index, (sign, _)) in self.signs.iter().enumerate().skip(start) {
            depth += i32::from(sign == open) - i32::from(sign == close);
            if sign == close && depth == 0 {
                return Some(index);
            }
        }
        None
    }

    /// Where a sign's text is. Rhai loses count in a file of more than 65,535 lines or columns, and then there is none.
    fn bytes(&self, file: &SourceFile, index: usize, text: &str) -> Option<Range<usize>> {
        let position = self.signs.get(index)?.1;
        let start = file.offset_at(position.line()?, position.position()?);
        let is_counted = position.line()?.max(position.position()?) < usize::from(u16::MAX);
        (is_counted && file.text[start..].starts_with(text)).then_some(start..start + text.len())
    }

    pub fn definitions(&self, file: &SourceFile) -> Vec<Definition> {
        let definition = |start: usize| {
            let (Sign::Fn, Sign::Name(name)) = (self.sign(start)?, self.sign(start + 1)?) else { return None };
            let end = self.closing(start, &Sign::OpenBrace, &Sign::CloseBrace)?;
            let bytes = self.bytes(file, start, "fn")?.start..self.bytes(file, end, "}")?.end;
            Some(Definition { name: name.clone(), bytes })
        };
        (0..self.signs.len()).filter_map(definition).collect()
    }

    /// Which of some functions is called at a sign.
    fn called<'n>(&self, index: usize, functions: &[&'n str]) -> Option<&'n str> {
        let (Sign::Name(name), Sign::Open) = (self.sign(index)?, self.sign(index + 1)?) else { return None };
        functions.iter().copied().find(|function| function == name)
    }

    pub fn calls_any(&self, functions: &[&str]) -> bool {
        (0..self.signs.len()).any(|index| self.called(index, functions).is_some())
    }

    /// In order, and none inside another.
    pub fn log_calls(&self, file: &SourceFile, functions: &[&str]) -> Vec<LogCall> {
        let mut calls: Vec<LogCall> = Vec::new();
        for call in (1..self.signs.len()).filter_map(|index| self.log_call(file, index, functions)) {
            if calls.last().is_none_or(|last| last.bytes.end <= call.bytes.start) {
                calls.push(call);
            }
        }
        calls
    }

    fn log_call(&self, file: &SourceFile, start: usize, functions: &[&str]) -> Option<LogCall> {
        let function = self.called(start, functions)?;
        let is_arm = match self.sign(start - 1)? {
            Sign::OpenBrace | Sign::CloseBrace | Sign::Semicolon => false,
            Sign::Arrow => true,
            _ => return None,
        };
        let close = self.closing(start, &Sign::Open, &Sign::Close)?;
        // Rhai has a `log` too, for logarithms. Its value is used even before a `;`, at the end of a block.
        let has_text = function != LOG || self.signs[start..close].iter().any(|(sign, _)| *sign == Sign::Text);
        let is_last = self.sign(close + 2) == Some(&Sign::CloseBrace);
        let end = match self.sign(close + 1)? {
            Sign::Semicolon if has_text || !is_last || file.format > FIRST_FORMAT => {
                self.bytes(file, close + 1, ";")?
            }
            Sign::CloseBrace | Sign::Comma if has_text => self.bytes(file, close, ")")?,
            _ => return None,
        };
        Some(LogCall { bytes: self.bytes(file, start, function)?.start..end.end, is_arm })
    }
}

/// A script's text with spaces in place of these calls, so that all else keeps its line and column.
pub(super) fn without(text: &str, calls: &[LogCall]) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    for call in calls {
        let filler = if call.is_arm { "()" } else { "" };
        kept.push_str(&text[done..call.bytes.start]);
        kept.push_str(filler);
        let rest = text[call.bytes.start + filler.len()..call.bytes.end].chars();
        kept.extend(rest.map(|letter| if letter == '\n' { letter } else { ' ' }));
        done = call.bytes.end;
    }
    kept + &text[done..]
}
