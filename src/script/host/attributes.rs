//! The numbers that pieces carry, one at a time and over whole sets.

use super::Bounds::{Above, Below, Both, Equal};
use super::Call;
use super::Inline::{Attribute, Select, SetAttribute, Total};
use super::args::{AttributeHandle, Set};
use crate::board::{Cell, bits};

fn table(c: &Call<'_>, handle: AttributeHandle) -> Result<usize, String> {
    handle.table(c.model).ok_or_else(|| "this layer has no such attribute".to_owned())
}

fn fitted(c: &Call<'_>, handle: AttributeHandle, value: i64) -> Result<i32, String> {
    let name = &c.model.rules.attributes[handle.attribute].name;
    i32::try_from(value).map_err(|_| format!("`{name}` must fit in 32 bits, and {value} does not"))
}

fn set(c: &mut Call<'_>, handle: AttributeHandle, cell: Cell, value: i64) -> Result<(), String> {
    if !handle.bearers(c.model).any(|offset| bits::contains(&c.state.words[offset..], cell)) {
        let name = &c.model.rules.attributes[handle.attribute].name;
        return Err(format!("there is no piece with `{name}` on {}", c.board().name(cell)));
    }
    c.state.set_attribute(table(c, handle)?, cell, fitted(c, handle, value)?);
    Ok(())
}

/// Gives each piece in a set that has the attribute a new value, from its old one.
fn update(
    c: &mut Call<'_>,
    handle: AttributeHandle,
    cells: Set<'_>,
    change: impl Fn(i64) -> i64,
) -> Result<(), String> {
    let (table, model, mut visited) = (table(c, handle)?, c.model, 0);
    for offset in handle.bearers(model) {
        for (index, &wanted) in cells.iter().enumerate() {
            for bit in bits::ones(wanted & c.state.words[offset + index]) {
                let cell = Cell(64 * index as u32 + bit);
                let value = fitted(c, handle, change(c.state.attribute(table, cell).into()))?;
                c.state.set_attribute(table, cell, value);
                visited += 1;
            }
        }
    }
    c.charge(visited / 4)
}

fn select(c: &mut Call<'_>, handle: AttributeHandle, low: i64, high: i64) -> Result<(), String> {
    let (table, mut visited) = (table(c, handle)?, 0);
    c.out.fill(0);
    for offset in handle.bearers(c.model) {
        for (index, out) in c.out.iter_mut().enumerate() {
            for bit in bits::ones(c.state.words[offset + index]) {
                let value = i64::from(c.state.attribute(table, Cell(64 * index as u32 + bit)));
                *out |= u64::from((low..=high).contains(&value)) << bit;
                visited += 1;
            }
        }
    }
    c.charge(visited)
}

host_functions! {
    Read [Attribute] "index$get$"(c, attribute: AttributeHandle, cell: Cell) -> i64 {
        c.state.attribute(table(c, attribute)?, cell).into()
    }
    Write [SetAttribute] "index$set$"(c, attribute: AttributeHandle, cell: Cell, value: i64) -> () { set(c, attribute, cell, value)? }
    /// The sum of an attribute over some cells.
    Read [Total] "total"(c, attribute: AttributeHandle, cells: Set) -> i64 {
        let table = table(c, attribute)?;
        c.charge(bits::count(cells) as i64)?;
        bits::cells(cells).map(|cell| i64::from(c.state.attribute(table, cell))).sum()
    }
    /// The cells whose piece has this value of an attribute.
    Read [Select(Equal)] "equal_to"(c, attribute: AttributeHandle, value: i64) -> Set { select(c, attribute, value, value)? }
    /// The cells whose piece has a value from `low` to `high`.
    Read [Select(Both)] "between"(c, attribute: AttributeHandle, low: i64, high: i64) -> Set { select(c, attribute, low, high)? }
    /// The cells whose piece has this value or more.
    Read [Select(Above)] "at_least"(c, attribute: AttributeHandle, value: i64) -> Set { select(c, attribute, value, i64::MAX)? }
    /// The cells whose piece has this value or less.
    Read [Select(Below)] "at_most"(c, attribute: AttributeHandle, value: i64) -> Set { select(c, attribute, i64::MIN, value)? }
    /// Adds to the attribute of each piece on these cells that has it.
    Write "add_all"(c, attribute: AttributeHandle, cells: Set, amount: i64) -> () {
        update(c, attribute, cells, |old| old.saturating_add(amount))?;
    }
    /// Sets the attribute of each piece on these cells that has it.
    Write "set_all"(c, attribute: AttributeHandle, cells: Set, value: i64) -> () { update(c, attribute, cells, |_| value)? }
}
