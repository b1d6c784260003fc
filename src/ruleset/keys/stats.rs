//! Stats in the TOML's tree: new values for them, as options get, and the attributes that start from them.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::document::Item;
use super::tabletop::RowSort;
use super::tree::{inner_tables, insert, table_in, table_made_in, text_of};
use crate::ruleset::{Diagnostic, Sources, same_word, suggestion};

/// A card's number can be set as if it were a stat.
pub(crate) const COPIES: &str = "copies";

/// A new value for a stat such as `archer.attack`.
pub(crate) struct StatChange<'a> {
    pub name: String,
    pub value: DeValue<'a>,
    /// Where it is written, if that is in a file.
    pub span: Option<Range<usize>>,
}

/// Takes the stats out of `[set]`, which leaves the options.
pub(crate) fn take_changes<'a>(root: &mut DeTable<'a>) -> Vec<StatChange<'a>> {
    let Some(set) = table_in(root, "set") else { return Vec::new() };
    let mut changes = Vec::new();
    let mut note = |name: String, item: &Item<'a>| {
        changes.push(StatChange { name, value: item.get_ref().clone(), span: Some(item.span()) });
    };
    for (key, item) in std::mem::take(set) {
        match item.get_ref() {
            DeValue::Table(stats) => stats.iter().for_each(|(stat, value)| note(format!("{key}.{stat}"), value)),
            _ if key.get_ref().contains('.') => note(key.get_ref().to_string(), &item),
            _ => drop(set.insert(key, item)),
        }
    }
    changes
}

/// Every name that can be set: each piece or card, with each stat that any of its sort has.
fn settable(root: &mut DeTable<'_>) -> Vec<(RowSort, String, String)> {
    let mut all = Vec::new();
    for sort in RowSort::ALL {
        let Some(things) = table_in(root, sort.table()) else { continue };
        let mut stats: indexmap::IndexSet<String> =
            (sort == RowSort::Cards).then(|| COPIES.to_owned()).into_iter().collect();
        for own in inner_tables(things).filter_map(|thing| table_in(thing, "stats")) {
            stats.extend(own.keys().map(ToString::to_string));
        }
        for thing in things.keys() {
            all.extend(stats.iter().map(|stat| (sort, thing.to_string(), stat.clone())));
        }
    }
    all
}

pub(crate) fn apply<'a>(sources: &Sources, root: &mut DeTable<'a>, change: StatChange<'a>) -> Result<(), Diagnostic> {
    let known = settable(root);
    let names = || known.iter().map(|(_, thing, stat)| format!("{thing}.{stat}"));
    let Some(((sort, thing, stat), _)) = known.iter().zip(names()).find(|(_, name)| same_word(name, &change.name))
    else {
        let unknown = Diagnostic::new(format!("this game has no stat called `{}`", change.name));
        let unknown = unknown.maybe_help(suggestion(&change.name, names()));
        return Err(match change.span {
            Some(span) => sources.place(span, unknown),
            None => unknown,
        });
    };
    if let Some(entry) = table_in(root, sort.table()).and_then(|things| things.get_mut(thing.as_str())) {
        let span = change.span.unwrap_or(entry.span());
        let holder = match entry.get_mut() {
            DeValue::Table(keys) if *sort == RowSort::Cards && stat == COPIES => Some(keys),
            DeValue::Table(keys) => table_made_in(keys, "stats", span.clone()),
            _ => None,
        };
        holder.into_iter().for_each(|holder| insert(holder, stat, span.clone(), change.value.clone()));
    }
    Ok(())
}

/// Replaces the name of a stat among a piece's `attributes` with its value.
pub(crate) fn start_attributes(sources: &Sources, root: &mut DeTable<'_>) -> Result<(), Diagnostic> {
    for (piece, keys) in table_in(root, "pieces").into_iter().flat_map(DeTable::iter_mut) {
        let DeValue::Table(keys) = keys.get_mut() else { continue };
        let Some(stats) = table_in(keys, "stats").cloned() else { continue };
        for (_, start) in table_in(keys, "attributes").into_iter().flat_map(DeTable::iter_mut) {
            let Some(name) = text_of(start) else { continue };
            let Some(value) = stats.get(name) else {
                let error = sources.error(start.span(), format!("`{piece}` has no stat called `{name}`"));
                return Err(error.maybe_help(suggestion(name, stats.keys().map(ToString::to_string))));
            };
            *start = value.clone();
        }
    }
    Ok(())
}
