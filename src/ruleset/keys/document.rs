//! TOML trees that remember where each key came from, through merging and `"$option"`.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::sums::Sums;
use crate::ruleset::{Diagnostic, FIRST_FORMAT, SourceFile, Sources, suggestion, typing_mistake};

pub(crate) type Table<'a> = Spanned<DeTable<'a>>;
pub(crate) type Item<'a> = Spanned<DeValue<'a>>;

/// Parses one of the sources. The tree's spans are valid across all of them.
pub(crate) fn parse(sources: &Sources, index: usize) -> Result<Table<'_>, Diagnostic> {
    let file = &sources.files()[index];
    let table = DeTable::parse(&file.text).map_err(|error| {
        let place = error.span().unwrap_or(0..0);
        let diagnostic = sources.error(file.span(place.clone()), error.message());
        let line = diagnostic.location.as_ref().map(|it| it.source_line.as_str());
        let help = line.and_then(typing_mistake).map(str::to_owned);
        match unclosed_bracket(&file.text).filter(|&open| open <= place.start) {
            Some(open) => {
                let (bracket, partner) = if file.text[open..].starts_with('[') { ('[', ']') } else { ('{', '}') };
                let unclosed = sources.error(file.span(open..open + 1), format!("this `{bracket}` is never closed"));
                unclosed.help(format!("add the `{partner}` that ends it"))
            }
            None => diagnostic.maybe_help(help),
        }
    })?;
    Ok(Spanned::new(file.offset_range(0..0), relocate(file, table.into_inner())))
}

/// The offset of the first bracket that has no partner. A text that never ends hides its line's brackets, and is
/// the fault to report.
fn unclosed_bracket(text: &str) -> Option<usize> {
    let mut open: Vec<(TokenKind, usize)> = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        let (kind, start) = (token.kind(), token.span().start());
        let written = &text[start..token.span().end()];
        match kind {
            TokenKind::LeftSquareBracket => open.push((TokenKind::RightSquareBracket, start)),
            TokenKind::LeftCurlyBracket => open.push((TokenKind::RightCurlyBracket, start)),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                let (awaited, start) = open.pop()?;
                if awaited != kind {
                    return Some(start);
                }
            }
            TokenKind::BasicString if written.len() < 2 || !written.ends_with('"') => return None,
            TokenKind::LiteralString if written.len() < 2 || !written.ends_with('\'') => return None,
            _ => {}
        }
    }
    open.first().map(|&(_, start)| start)
}

fn relocate<'a>(file: &SourceFile, table: DeTable<'a>) -> DeTable<'a> {
    let entries = table.into_iter().map(|(key, item)| {
        let key = Spanned::new(file.offset_range(key.span()), key.into_inner());
        (key, relocate_item(file, item))
    });
    entries.collect()
}

fn relocate_item<'a>(file: &SourceFile, item: Item<'a>) -> Item<'a> {
    let span = file.offset_range(item.span());
    let value = match item.into_inner() {
        DeValue::Table(table) => DeValue::Table(relocate(file, table)),
        DeValue::Array(items) => DeValue::Array(items.into_iter().map(|it| relocate_item(file, it)).collect()),
        plain => plain,
    };
    Spanned::new(span, value)
}

/// Merges a variant's table into its parent's, key by key. Other values replace the parent's.
pub(crate) fn merge<'a>(parent: &mut DeTable<'a>, child: DeTable<'a>) {
    for (key, item) in child {
        let span = item.span();
        match (parent.get_mut(&key).map(Spanned::get_mut), item.into_inner()) {
            (Some(DeValue::Table(old)), DeValue::Table(new)) => merge(old, new),
            (_, value) => drop(parent.insert(key, Spanned::new(span, value))),
        }
    }
}

/// Takes a key such as `board.holes` out of a table.
pub(crate) fn remove(table: &mut DeTable<'_>, path: &str) -> Result<(), Diagnostic> {
    let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
    let known: Vec<String> = table.keys().map(|key| key.get_ref().to_string()).collect();
    match (table.get_mut(name).map(Spanned::get_mut), rest) {
        (Some(DeValue::Table(inner)), Some(rest)) => remove(inner, rest),
        (Some(_), Some(_)) => Err(Diagnostic::new(format!("`{name}` is not a table, so it has no keys to unset"))),
        (Some(_), None) => {
            table.remove(name);
            Ok(())
        }
        (None, _) => {
            let error = Diagnostic::new(format!("the parent has no key `{name}` to unset"));
            Err(error.maybe_help(suggestion(name, known)))
        }
    }
}

/// Replaces each string `"$name"` with that option's value, given here as TOML text, and each sum with its own.
pub(crate) fn substitute<'a>(
    sources: &Sources,
    item: &mut Item<'a>,
    options: &'a [(String, String)],
    sums: &'a Sums,
) -> Result<(), Diagnostic> {
    let span = item.span();
    match item.get_mut() {
        DeValue::Table(table) => {
            let mut items = table.iter_mut();
            items.try_for_each(|(_, item)| substitute(sources, item, options, sums))
        }
        DeValue::Array(items) => items.iter_mut().try_for_each(|it| substitute(sources, it, options, sums)),
        DeValue::String(text) if let Some(sum) = sums.get(&**text) => {
            // In the first format, such a text was only a text.
            let names_option = options.iter().any(|(name, _)| text.contains(name));
            if names_option || sources.format_at(span.clone().into()) > FIRST_FORMAT {
                let number = sum.as_ref().map_err(|cause| sources.error(span.clone(), cause))?;
                let value = DeValue::parse(number).map_err(|fault| sources.error(span.clone(), fault.message()))?;
                *item = Spanned::new(span, value.into_inner());
            }
            Ok(())
        }
        DeValue::String(text) => {
            let is_name = |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains(char::is_whitespace);
            let Some(name) = text.strip_prefix('$').filter(is_name) else {
                return Ok(());
            };
            let found = options.iter().find(|option| option.0 == name);
            let value = found.and_then(|option| DeValue::parse(&option.1).ok()).ok_or_else(|| {
                let error = sources.error(span.clone(), format!("there is no option called `{name}`"));
                error.maybe_help(suggestion(name, options.iter().map(|it| &it.0)))
            })?;
            *item = Spanned::new(span, value.into_inner());
            Ok(())
        }
        _ => Ok(()),
    }
}
