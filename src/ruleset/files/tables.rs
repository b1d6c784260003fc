//! `[tables]`: the rows of a CSV file join `[pieces]` or `[cards]`, as if the TOML had them.

use toml::de::{DeTable, DeValue};

use super::spreadsheet::Row;
use crate::ruleset::keys::document;
use crate::ruleset::keys::tabletop::RowSort;
use crate::ruleset::keys::tree::{inner_tables, insert, table_in, table_made_in, text_of, value_of};

/// One CSV file that a TOML file names.
pub(crate) struct Sheet {
    /// As the TOML writes it.
    pub path: String,
    pub sort: RowSort,
    pub rows: Vec<Row>,
}

impl Sheet {
    /// Its rows as a tree. `written` is the tree of the file that names it.
    pub fn tree<'a>(&'a self, written: &mut DeTable<'a>) -> DeTable<'a> {
        let own = table_in(written, "tables").and_then(|tables| table_in(tables, &self.path));
        let shared: DeTable<'a> = own
            .iter()
            .flat_map(|keys| keys.iter())
            .filter(|(key, _)| key.get_ref() != "of")
            .map(|(key, item)| (key.clone(), item.clone()))
            .collect();
        let mut root = DeTable::new();
        for row in &self.rows {
            let mut keys = shared.clone();
            document::merge(&mut keys, self.keys_of(row));
            if let Some(things) = table_made_in(&mut root, self.sort.table(), row.span.clone()) {
                insert(things, &row.name, row.span.clone(), DeValue::Table(keys));
            }
        }
        root
    }

    fn keys_of<'a>(&self, row: &'a Row) -> DeTable<'a> {
        let (mut keys, mut stats) = (DeTable::new(), DeTable::new());
        if self.sort == RowSort::Cards {
            insert(&mut keys, "title", row.span.clone(), DeValue::String(row.title.as_str().into()));
        }
        for entry in &row.entries {
            let holder = if self.sort.keys().contains(&entry.column.as_str()) { &mut keys } else { &mut stats };
            insert(holder, &entry.column, entry.span.clone(), value_of(&entry.literal));
        }
        insert(&mut keys, "stats", row.span.clone(), DeValue::Table(stats));
        keys
    }

    /// Gives each of its pieces that has no letter the first free one of its name, or else two.
    pub fn give_letters(&self, root: &mut DeTable<'_>) {
        let Some(pieces) = table_in(root, "pieces").filter(|_| self.sort == RowSort::Pieces) else { return };
        let letter_of = |keys: &mut DeTable<'_>| Some(text_of(keys.get("letter")?)?.to_uppercase());
        let mut taken: Vec<String> = inner_tables(pieces).filter_map(letter_of).collect();
        for row in &self.rows {
            let Some(keys) = table_in(pieces, &row.name).filter(|keys| keys.get("letter").is_none()) else { continue };
            let own: Vec<char> = row.name.to_uppercase().chars().filter(char::is_ascii_alphabetic).collect();
            let pairs = own
                .iter()
                .copied()
                .chain('A'..='Z')
                .flat_map(|first| ('A'..='Z').map(move |second| format!("{first}{second}")));
            let free =
                own.iter().map(char::to_string).chain(pairs).find(|letter| !taken.contains(letter)).unwrap_or_default();
            taken.push(free.clone());
            insert(keys, "letter", row.span.clone(), DeValue::String(free.into()));
        }
    }
}
