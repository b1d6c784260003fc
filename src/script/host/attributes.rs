//! The numbers that pieces carry, one at a time and over whole sets.

use std::ops::Range;

use super::Bounds::{Above, Below, Both, Equal};
use super::Call;
use super::Inline::{Attribute, Select, SetAttribute, Total};
use super::args::{AttributeHandle, Set};
use crate::board::tables::Change;
use crate::board::{Cell, CellSet, bits, tables};

fn table(c: &Call<'_>, handle: AttributeHandle) -> Result<usize, String> {
    handle.table(c.model).ok_or_else(|| "this layer has no such attribute".to_owned())
}

fn fitted(c: &Call<'_>, handle: AttributeHandle, value: i64) -> Result<i32, String> {
    let name = &c.model.rules.attributes[handle.attribute].name;
    i32::try_from(value).map_err(|_| format!("`{name}` must fit in 32 bits, and {value} does not"))
}

fn check_writable(c: &Call<'_>, handle: AttributeHandle) -> Result<(), String> {
    if !handle.is_height(c.model) {
        return Ok(());
    }
    let name = &c.model.rules.attributes[handle.attribute].name;
    Err(format!("`{name}` counts the pieces on each cell; change those with `add`, `discard` or `transfer`"))
}

fn set(c: &mut Call<'_>, handle: AttributeHandle, cell: Cell, value: i64) -> Result<(), String> {
    check_writable(c, handle)?;
    if !handle.bearers(c.model).any(|offset| bits::contains(&c.state.words[offset..], cell)) {
        let name = &c.model.rules.attributes[handle.attribute].name;
        return Err(format!("there is no piece with `{name}` on {}", c.board().name(cell)));
    }
    c.state.set_attribute(table(c, handle)?, cell, fitted(c, handle, value)?);
    Ok(())
}

/// The cells whose piece has an attribute.
fn bearers(c: &Call<'_>, handle: AttributeHandle) -> CellSet {
    let mut cells = c.board().no_cells();
    handle.bearers(c.model).for_each(|offset| bits::unite(&mut cells, &c.state.words[offset..]));
    cells
}

/// Where an attribute's table lies. The script pays for a pass over it.
fn whole_table(c: &mut Call<'_>, handle: AttributeHandle) -> Result<Range<usize>, String> {
    c.charge_sweeps(1)?;
    let start = table(c, handle)?;
    Ok(start..start + c.board().geometry().area().div_ceil(2))
}

fn select(c: &mut Call<'_>, handle: AttributeHandle, low: i64, high: i64) -> Result<(), String> {
    let (table, bearers) = (whole_table(c, handle)?, bearers(c, handle));
    c.out.fill(0);
    if let (Ok(low), Ok(high)) = (i32::try_from(low.max(i32::MIN.into())), i32::try_from(high.min(i32::MAX.into()))) {
        tables::select(&c.state.words[table], &bearers, low, high, c.out);
    }
    Ok(())
}

fn add_all(c: &mut Call<'_>, handle: AttributeHandle, cells: Set<'_>, amount: i64) -> Result<(), String> {
    check_writable(c, handle)?;
    let (table, mut changed) = (whole_table(c, handle)?, bearers(c, handle));
    bits::intersect(&mut changed, cells);
    if let Ok(amount) = i32::try_from(amount) {
        let numbers = &mut c.state.words[table.clone()];
        if !tables::update(numbers, &changed, Change::Add(amount)) {
            return Ok(());
        }
        tables::update(numbers, &changed, Change::Add(amount.wrapping_neg()));
    }
    // Some sum may be too large, and the message needs the first.
    for cell in changed.cells() {
        let sum = fitted(c, handle, amount.saturating_add(c.state.attribute(table.start, cell).into()))?;
        c.state.set_attribute(table.start, cell, sum);
    }
    Ok(())
}

fn set_all(c: &mut Call<'_>, handle: AttributeHandle, cells: Set<'_>, value: i64) -> Result<(), String> {
    check_writable(c, handle)?;
    let (table, mut changed) = (whole_table(c, handle)?, bearers(c, handle));
    bits::intersect(&mut changed, cells);
    if !bits::is_empty(&changed) {
        let value = fitted(c, handle, value)?;
        tables::update(&mut c.state.words[table], &changed, Change::Set(value));
    }
    Ok(())
}

host_functions! {
    Read [Attribute] "index$get$"(c, attribute: AttributeHandle, cell: Cell) -> i64 {
        c.state.attribute(table(c, attribute)?, cell).into()
    }
    Write [SetAttribute] "index$set$"(c, attribute: AttributeHandle, cell: Cell, value: i64) -> () { set(c, attribute, cell, value)? }
    Write "$fill"(c, table: i64, cells: Set, value: i64) -> () {
        let len = c.board().geometry().area().div_ceil(2);
        let numbers = c.state.words.get_mut(table as usize..).and_then(|rest| rest.get_mut(..len));
        tables::update(numbers.ok_or("there is no such table")?, cells, Change::Set(value as i32));
        c.charge_sweeps(1)?;
    }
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
    Write "add_all"(c, attribute: AttributeHandle, cells: Set, amount: i64) -> () { add_all(c, attribute, cells, amount)? }
    /// Sets the attribute of each piece on these cells that has it.
    Write "set_all"(c, attribute: AttributeHandle, cells: Set, value: i64) -> () { set_all(c, attribute, cells, value)? }
}
