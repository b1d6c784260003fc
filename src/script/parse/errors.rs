//! Rhai's syntax errors, with advice for the ones that rule writers meet.

use rhai::{LexError, ParseError, ParseErrorType, Position};

use super::habits;
use super::tokens::Tokens;
use crate::ruleset::{
    Diagnostic, NO_BREAK_SPACE, NO_COMMA, STRAIGHT_QUOTES, SourceFile, Sources, Span, has_curly_quotes,
};

pub fn span(file: &SourceFile, position: Position) -> Span {
    file.span_at(position.line().unwrap_or(1), position.position().unwrap_or(1))
}

pub(super) fn explain(sources: &Sources, file: &SourceFile, error: &ParseError, tokens: &Tokens) -> Diagnostic {
    let ParseError(cause, position) = error;
    let diagnostic = sources.error(span(file, *position), cause.to_string());
    let line = diagnostic.location.as_ref().map_or("", |it| &it.source_line);
    let here: String = line.chars().skip(diagnostic.location.as_ref().map_or(0, |it| it.column - 1)).collect();
    let at_word = |word: &str| here.chars().take_while(|it| it.is_alphabetic()).eq(word.chars());
    let code = line.split("//").next().unwrap_or_default();
    if let Some(advice) = habits::in_syntax(&line[..line.len() - here.len()], &here) {
        return sources.error(span(file, *position), "Rhai writes this in another way").help(advice);
    }
    let left_open = tokens.left_open_at(*position).or_else(|| Tokens::of(&file.text).never_closed_before(*position));
    if let Some(bracket) = left_open.filter(|_| !has_curly_quotes(code)) {
        let inner = if bracket.open == '{' { ", or one inside it," } else { "" };
        let error =
            sources.error(span(file, bracket.position), format!("this `{}`{inner} is never closed", bracket.open));
        let place = position.line().map_or("the end".to_owned(), |line| format!("line {line}"));
        return error.help(format!("a `{}` is missing, by {place} at the latest", bracket.close));
    }
    let help = match &**cause {
        _ if has_curly_quotes(code) => STRAIGHT_QUOTES,
        _ if line.contains('\u{a0}') => NO_BREAK_SPACE,
        ParseErrorType::MissingToken(token, _) if token == ";" && here.starts_with(':') => {
            "Rhai writes `let name = value;`, with an equals sign and no colon or type"
        }
        ParseErrorType::MissingToken(token, _)
            if token == ";"
                && here.strip_prefix(',').is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit())) =>
        {
            NO_COMMA
        }
        ParseErrorType::ExprExpected(what) if what.contains("literal") => {
            "a `switch` case must be a number or a text; for pieces, seats and cells, write \
             `if piece == king { ... } else if ...`"
        }
        ParseErrorType::Reserved(word) | ParseErrorType::BadInput(LexError::ImproperSymbol(word, _))
            if ["import", "export", "eval"].contains(&word.as_str()) =>
        {
            "a ruleset cannot load other code; a variant shares its parent's functions through `extends`"
        }
        ParseErrorType::Reserved(_) => "Rhai keeps this word for itself; choose another name",
        ParseErrorType::MissingToken(..) if at_word("and") || at_word("or") || line.contains("if not ") => {
            "Rhai writes `&&` for and, `||` for or, and `!` for not"
        }
        ParseErrorType::MissingToken(token, _) if token == ";" => {
            "the `;` belongs at the end of the statement before this"
        }
        ParseErrorType::WrongFnDefinition => "the function before this one probably lacks a closing `}`",
        ParseErrorType::ExprTooDeep => "split it into smaller functions",
        _ => return diagnostic,
    };
    diagnostic.help(help)
}
