//! `seats`: only the first so many `players` play, and all that the TOML says of the rest is taken out.

use toml::de::{DeTable, DeValue};

use super::document::Item;
use super::tree::{table_in, text_of};
use crate::ruleset::{Diagnostic, Named, Sources};

/// Returns the players who are left out.
pub(crate) fn bench(sources: &Sources, root: &mut DeTable<'_>) -> Result<Vec<Named>, Diagnostic> {
    let Some(seats) = root.get("seats").cloned() else { return Ok(Vec::new()) };
    let Some(DeValue::Array(players)) = root.get("players").map(Item::get_ref) else { return Ok(Vec::new()) };
    let wanted = seats.get_ref().as_integer().and_then(|number| number.as_str().parse::<usize>().ok());
    let Some(wanted) = wanted.filter(|wanted| (1..=players.len()).contains(wanted)) else {
        let message = format!("`seats` must be from 1 to {}, which is how many names `players` has", players.len());
        return Err(sources.error(seats.span(), message));
    };
    let named = |player: &Item<'_>| Some(Named { text: text_of(player)?.to_owned(), span: player.span().into() });
    let absent: Vec<Named> = players[wanted..].iter().filter_map(named).collect();
    let is_absent = |name: &str| absent.iter().any(|player| player.text == name);

    for list in ["players", "passive"] {
        root.get_mut(list).into_iter().for_each(|names| strike_from_list(names, &is_absent));
    }
    for (_, members) in table_in(root, "teams").into_iter().flat_map(DeTable::iter_mut) {
        strike_from_list(members, &is_absent);
    }
    for part in ["board", "regions", "tracks", "zones", "pieces", "look"] {
        table_in(root, part).into_iter().for_each(|table| strike_keys(table, &is_absent));
    }
    Ok(absent)
}

fn strike_from_list(list: &mut Item<'_>, is_absent: &impl Fn(&str) -> bool) {
    if let DeValue::Array(names) = list.get_mut() {
        *names = names.iter().filter(|name| !text_of(name).is_some_and(is_absent)).cloned().collect();
    }
}

fn strike_keys(table: &mut DeTable<'_>, is_absent: &impl Fn(&str) -> bool) {
    *table = std::mem::take(table).into_iter().filter(|(key, _)| !is_absent(key.get_ref())).collect();
    super::tree::inner_tables(table).for_each(|inner| strike_keys(inner, is_absent));
}
