//! Small steps on a TOML tree, for the passes that run before it is read into keys.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::Item;

pub(crate) fn table_in<'t, 'a>(table: &'t mut DeTable<'a>, key: &str) -> Option<&'t mut DeTable<'a>> {
    match table.get_mut(key)?.get_mut() {
        DeValue::Table(inner) => Some(inner),
        _ => None,
    }
}

/// Gives a key a value, as if both were written at `span`.
pub(crate) fn insert<'a>(table: &mut DeTable<'a>, key: &str, span: Range<usize>, value: DeValue<'a>) {
    table.insert(Spanned::new(span.clone(), key.to_owned().into()), Spanned::new(span, value));
}

/// The table under a key, which is added if it is missing. There is none if the key has another sort of value.
pub(crate) fn table_made_in<'t, 'a>(
    table: &'t mut DeTable<'a>,
    key: &str,
    span: Range<usize>,
) -> Option<&'t mut DeTable<'a>> {
    if table.get(key).is_none() {
        insert(table, key, span, DeValue::Table(DeTable::new()));
    }
    table_in(table, key)
}

/// The entries of a table that are tables themselves.
pub(crate) fn inner_tables<'t, 'a>(table: &'t mut DeTable<'a>) -> impl Iterator<Item = &'t mut DeTable<'a>> {
    table.iter_mut().filter_map(|(_, item)| match item.get_mut() {
        DeValue::Table(inner) => Some(inner),
        _ => None,
    })
}

pub(crate) fn text_of<'t>(item: &'t Item<'_>) -> Option<&'t str> {
    item.get_ref().as_str()
}

/// The value that some TOML text stands for. One that is no TOML is taken as a text.
pub(crate) fn value_of(literal: &str) -> DeValue<'_> {
    DeValue::parse(literal).map_or(DeValue::String(literal.into()), Spanned::into_inner)
}
