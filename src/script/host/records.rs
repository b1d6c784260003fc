//! The designer's own numbers, which the lab gathers into tables.

use crate::board::Cell;
use crate::ruleset::Seat;
use crate::state::{Packed, Text};

pub const RECORD: &str = "record";
/// The most calls that are kept until someone collects them, and the most characters of a name.
const MAX_CALLS: usize = 10_000;
const MAX_LETTERS: usize = 100;
const MAX_AMOUNT: f64 = 1e9;

/// What one call of `record` has noted.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub table: String,
    /// With none, the row is the author's.
    pub row: Option<String>,
    pub amount: f64,
    /// Who was `me`.
    pub author: Seat,
    pub ply: u64,
}

impl Recorded {
    /// The interpreter calls this in place of the bodies below, so that no name takes room among the game's texts.
    pub fn add_to(self, all: &mut Vec<Self>) -> Result<(), String> {
        if !(-MAX_AMOUNT..=MAX_AMOUNT).contains(&self.amount) {
            return Err(format!("`record` takes amounts from -{MAX_AMOUNT} to {MAX_AMOUNT}, not {}", self.amount));
        } else if all.len() == MAX_CALLS {
            return Err(format!("`record` is called more than {MAX_CALLS} times in one move"));
        }
        let short = |name: &str| name.trim().chars().take(MAX_LETTERS).collect::<String>();
        all.push(Self { table: short(&self.table), row: self.row.as_deref().map(short), ..self });
        Ok(())
    }
}

host_functions! {
    /// Adds an amount, or 1, to my row of a table in [the lab's report](lab.md#your-own-numbers). Outside the lab the call is left out.
    Tell "record"(_, table: Text) -> () { let _ = table; }
    Tell "record"(_, table: Text, amount: i64) -> () { let _ = (table, amount); }
    Tell "record"(_, table: Text, amount: f64) -> () { let _ = (table, amount); }
    /// The same for the row that a text, piece, card, seat, direction or cell names. Before an amount, a number can name one too.
    Tell "record"(_, table: Text, row: Packed) -> () { let _ = (table, row); }
    Tell "record"(_, table: Text, row: Packed, amount: i64) -> () { let _ = (table, row, amount); }
    Tell "record"(_, table: Text, row: Packed, amount: f64) -> () { let _ = (table, row, amount); }
    Tell "record"(_, table: Text, row: Cell) -> () { let _ = (table, row); }
    Tell "record"(_, table: Text, row: Cell, amount: i64) -> () { let _ = (table, row, amount); }
    Tell "record"(_, table: Text, row: Cell, amount: f64) -> () { let _ = (table, row, amount); }
}
