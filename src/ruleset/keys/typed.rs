//! From a TOML tree to one of the schema's types, with its faults in a modder's words.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{Item, Table, parse};
use crate::ruleset::{Diagnostic, Sources, Span, closest, suggestion};

type Key<'a> = Spanned<std::borrow::Cow<'a, str>>;

/// Reads a tree into one of the schema's types.
pub(crate) fn deserialize<'a, T: Deserialize<'a>>(sources: &Sources, table: Table<'a>) -> Result<T, Diagnostic> {
    let whole = table.span();
    T::deserialize(table.into_deserializer())
        .map_err(|error| explain(sources, error.span().unwrap_or(whole).into(), error.message()))
}

/// As [`deserialize`], but it mends or drops each bad key and reads on, to find the other faults.
///
/// There is a value if all that was wrong were unknown keys.
pub(crate) fn deserialize_all<'a, T: Deserialize<'a>>(
    sources: &Sources,
    mut table: Table<'a>,
    faults: &mut Vec<Diagnostic>,
) -> Option<T> {
    const MAX_FAULTS: usize = 50;
    let mut dropped: Vec<String> = Vec::new();
    for _ in 0..MAX_FAULTS {
        let error = match T::deserialize(table.clone().into_deserializer()) {
            Ok(value) => return dropped.is_empty().then_some(value),
            Err(error) => error,
        };
        let (span, message) = (error.span().unwrap_or(table.span()), error.message());
        let mut quoted = message.split('`').skip(1).step_by(2);
        let name = quoted.next().unwrap_or_default();
        if !(message.starts_with("missing field") && dropped.iter().any(|it| it == name)) {
            faults.push(explain(sources, span.clone().into(), message));
        }
        let (holder, key) = holder_of(table.get_mut(), &span)?;
        let item = holder.remove(&key)?;
        if !message.starts_with("unknown field") {
            dropped.push(key.get_ref().to_string());
        } else if let Some(meant) = closest(name, quoted).filter(|it| holder.get(*it).is_none()) {
            holder.insert(Spanned::new(key.span(), meant.to_owned().into()), item);
        }
    }
    None
}

/// The innermost table with an entry whose key or value lies at a span, and that entry's key.
fn holder_of<'t, 'a>(table: &'t mut DeTable<'a>, span: &Range<usize>) -> Option<(&'t mut DeTable<'a>, Key<'a>)> {
    fn lies_in(item: &Item<'_>, span: &Range<usize>) -> bool {
        match item.get_ref() {
            DeValue::Table(table) => {
                table.iter().any(|(key, it)| key.span() == *span || it.span() == *span || lies_in(it, span))
            }
            DeValue::Array(items) => items.iter().any(|it| it.span() == *span || lies_in(it, span)),
            _ => false,
        }
    }
    let (key, item) = table.iter().find(|(key, it)| key.span() == *span || it.span() == *span || lies_in(it, span))?;
    let (key, deeper) = (key.clone(), item.get_ref().is_table() && item.span() != *span && lies_in(item, span));
    if !deeper {
        return Some((table, key));
    }
    match table.get_mut(&key)?.get_mut() {
        DeValue::Table(inner) => holder_of(inner, span),
        _ => None,
    }
}

/// Puts serde's messages into a modder's words.
fn explain(sources: &Sources, span: Span, message: &str) -> Diagnostic {
    let mut quoted = message.split('`').skip(1).step_by(2);
    for (start, what) in [("unknown field", "key"), ("unknown variant", "value")] {
        if message.starts_with(start) {
            let name = quoted.next().unwrap_or_default();
            let error = sources.error(span, format!("unknown {what} `{name}`"));
            return error.maybe_help(suggestion(name, quoted));
        }
    }
    let plain = [
        ("missing field", "missing key"),
        ("invalid type: ", "found "),
        ("expected i64", "expected a whole number"),
        ("expected a boolean", "expected true or false"),
        ("expected a sequence", "expected a list"),
        ("expected a map", "expected a table"),
        ("found sequence", "found a list"),
        ("found map", "found a table"),
    ];
    let message = plain.iter().fold(message.to_owned(), |text, (from, to)| text.replacen(from, to, 1));
    sources.error(span, message)
}

/// Reads any TOML text, with errors in the same words as a ruleset's.
pub fn read_toml<T: serde::de::DeserializeOwned>(name: &str, text: &str) -> Result<T, Diagnostic> {
    let mut sources = Sources::default();
    let index = sources.add(name.to_owned(), text.to_owned());
    deserialize(&sources, parse(&sources, index)?)
}
