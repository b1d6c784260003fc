//! The tables that a script fills with `record`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lab::stats::{Estimate, Moments, Sum};
use crate::ruleset::Ruleset;
use crate::script::Recorded;

/// Amounts are kept in these parts of one, so that they add up exactly.
const UNIT: f64 = 1000.0;
/// Beyond these, the names that come last in the alphabet are dropped.
const MAX_TABLES: usize = 64;
const MAX_ROWS: usize = 500;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Row {
    calls: u64,
    /// The sum of each game that had any.
    sums: Moments,
}

impl Sum for Row {
    fn add(&mut self, other: Self) {
        self.calls.add(other.calls);
        self.sums.add(other.sums);
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Tables(BTreeMap<String, BTreeMap<String, Row>>);

#[derive(Clone, Debug, Serialize)]
pub struct RecordTable {
    pub name: String,
    /// The largest total first.
    pub rows: Vec<RecordRow>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RecordRow {
    pub name: String,
    /// How often it was recorded.
    pub count: u64,
    pub total: f64,
    /// Of one amount.
    pub mean: f64,
    pub per_game: Estimate,
}

impl Sum for Tables {
    fn add(&mut self, other: Self) {
        self.0.add(other.0);
        while self.0.len() > MAX_TABLES {
            self.0.pop_last();
        }
        for rows in self.0.values_mut() {
            while rows.len() > MAX_ROWS {
                rows.pop_last();
            }
        }
    }
}

impl Tables {
    pub fn of_game(rules: &Ruleset, recorded: Vec<Recorded>) -> Self {
        let mut sums = BTreeMap::<(String, String), (u64, i64)>::new();
        for Recorded { table, row, amount, author, .. } in recorded {
            let row = row.unwrap_or_else(|| rules.player(author).name.text.clone());
            let (calls, sum) = sums.entry((table, row)).or_default();
            (*calls, *sum) = (*calls + 1, sum.saturating_add((amount * UNIT).round() as i64));
        }
        let mut tables = Self::default();
        for ((table, row), (calls, sum)) in sums {
            tables.0.entry(table).or_default().insert(row, Row { calls, sums: Moments::of(sum) });
        }
        tables
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn figures(&self, games: u64) -> Vec<RecordTable> {
        let row = |(name, row): (&String, &Row)| {
            let total = row.sums.total() as f64 / UNIT;
            let per_game = row.sums.padded(games).mean_of_few().divided(UNIT);
            RecordRow { name: name.clone(), count: row.calls, total, mean: total / row.calls.max(1) as f64, per_game }
        };
        let table = |(name, rows): (&String, &BTreeMap<String, Row>)| {
            let mut rows: Vec<RecordRow> = rows.iter().map(row).collect();
            rows.sort_by(|one, other| other.total.total_cmp(&one.total));
            RecordTable { name: name.clone(), rows }
        };
        self.0.iter().map(table).collect()
    }
}
