//! Sets of cells, and counts of neighbours. A single cell is accepted wherever a set is.

use super::Comparison::{Equal, NotEqual};
use super::Inline::{
    And, Around, Compare, Complement, Contains, Count, Counted, Difference, First, Flood, HasLine, IsEmpty, LineStarts,
    Neighbours, Or, Rays, Shift, Singleton, Within, Xor,
};
use super::args::{Counts, Set};
use super::{Bounds, Call, Inline};
use crate::board::{Cell, CellSet, Direction, Directions, bits, counts};

fn singleton(c: &mut Call<'_>, cell: Option<Cell>) {
    c.out.fill(0);
    if let Some(cell) = cell {
        bits::insert(c.out, cell);
    }
}

fn around(c: &mut Call<'_>, cell: Option<Cell>, directions: Directions) {
    let board = c.board();
    c.out.fill(0);
    if let Some((graph, cell)) = board.graph().zip(cell) {
        graph.links(cell).iter().for_each(|&next| bits::insert(c.out, next));
    }
    for direction in directions.iter().filter(|&it| board.geometry().directions().contains(it)) {
        if let Some(next) = cell.and_then(|cell| board.step(cell, direction)) {
            bits::insert(c.out, next);
        }
    }
}

/// Makes the draws that `random` would, if each cell were taken out of the set as it is drawn.
fn pick(c: &mut Call<'_>, cells: Set<'_>, amount: i64) -> Result<(), String> {
    const BLOCK: usize = 32;
    let mut left = CellSet::from(cells);
    let mut counts: Vec<u64> = left.chunks(BLOCK).map(bits::count).collect();
    let total: u64 = counts.iter().sum();
    let amount = total.min(amount.max(0) as u64);
    c.charge(amount as i64)?;
    for remaining in (total - amount + 1..=total).rev() {
        let (mut rank, mut block) = (c.state.draw_below(remaining), 0);
        while rank >= counts[block] {
            rank -= counts[block];
            block += 1;
        }
        counts[block] -= 1;
        let rest = &mut left[block * BLOCK..];
        if let Some(cell) = bits::nth(rest, rank) {
            bits::remove(rest, cell);
        }
    }
    bits::zip(c.out, cells, &left, |all, left| all & !left);
    Ok(())
}

/// Draws for 64 cells at once: each draw halves the chance, and a 1 among the share's binary digits adds a half.
fn share(c: &mut Call<'_>, cells: Set<'_>, share: f64) -> Result<(), String> {
    const DIGITS: u32 = 16;
    let numerator = (share.clamp(0.0, 1.0) * f64::from(1 << DIGITS)).round() as u32;
    for (out, &word) in c.out.iter_mut().zip(cells) {
        let mut kept = if numerator >> DIGITS == 1 { u64::MAX } else { 0 };
        for digit in (numerator.trailing_zeros()..DIGITS).filter(|_| word != 0) {
            let random = c.state.draw_word();
            kept = if numerator >> digit & 1 == 1 { kept | random } else { kept & random };
        }
        *out = word & kept;
    }
    c.charge_sweeps(1)
}

fn shift(c: &mut Call<'_>, cells: Set<'_>, direction: Direction, steps: i64) -> Result<(), String> {
    let (direction, steps) = signed_steps(c, direction, steps)?;
    c.charge_sweeps(u64::from(steps) / 8)?;
    c.out.copy_from_slice(cells);
    for _ in 0..steps {
        let before = CellSet::from(&*c.out);
        c.board().shift(&before, direction, c.out);
    }
    Ok(())
}

/// A step count as a direction and a number of steps, which the script pays for.
pub(super) fn signed_steps(c: &mut Call<'_>, direction: Direction, steps: i64) -> Result<(Direction, u32), String> {
    let geometry = c.board().geometry();
    // Without wrapping, no walk is longer than this.
    let longest =
        if geometry.wrap { u32::MAX } else { geometry.columns.max(geometry.rows) + 2 * u32::from(geometry.extra > 0) };
    let count = u32::try_from(steps.unsigned_abs()).unwrap_or(u32::MAX).min(longest);
    c.charge(count.into())?;
    Ok((if steps < 0 { direction.opposite() } else { direction }, count))
}

/// Adds to the result all that is at most `distance` steps from it. A negative distance leaves nothing.
fn grow(c: &mut Call<'_>, distance: i64) -> Result<(), String> {
    let Ok(steps) = u64::try_from(distance) else {
        c.out.fill(0);
        return Ok(());
    };
    let (board, limit) = (c.board(), steps.min(c.sweep_limit()));
    let sweeps = board.grow(c.out, Directions::ALL, board.cells(), limit);
    c.charge_sweeps(sweeps)
}

/// Adds to an empty result the cells at most `distance` steps from some centres.
pub(super) fn within(c: &mut Call<'_>, centres: impl Iterator<Item = Cell>, distance: i64) -> Result<(), String> {
    let (board, area) = (c.board(), c.board().geometry().area() as i64);
    if board.has_holes() || !board.is_grid() {
        centres.for_each(|centre| bits::insert(c.out, centre));
        return grow(c, distance);
    }
    let Ok(reach) = u32::try_from(distance.min(area)) else { return Ok(()) };
    let rows = (2 * i64::from(reach) + 1).min(board.geometry().rows.into());
    let cells = (2 * i64::from(reach) + 1).pow(2).min(area);
    for centre in centres {
        // A plain board's discs are filled a word at a time.
        c.charge(if board.is_plain() { rows + cells / 64 } else { cells })?;
        board.add_disc(centre, reach, c.out);
    }
    Ok(())
}

fn flood(c: &mut Call<'_>, cells: Set<'_>, through: Set<'_>, directions: Directions) -> Result<(), String> {
    bits::zip(c.out, cells, through, |a, b| a & b);
    let flooded = c.board().flood(c.out, directions, through, &[]);
    c.charge(flooded.work as i64)
}

fn meets(
    c: &mut Call<'_>,
    cells: Set<'_>,
    through: Set<'_>,
    directions: Directions,
    goal: Set<'_>,
) -> Result<bool, String> {
    let mut reached = CellSet::from(cells);
    bits::intersect(&mut reached, through);
    let flooded = c.board().flood(&mut reached, directions, through, goal);
    c.charge(flooded.work as i64).map(|()| flooded.met_goal)
}

fn runs(c: &mut Call<'_>, cells: Set<'_>, direction: Direction, length: i64) -> Result<CellSet, String> {
    let mut starts = c.board().no_cells();
    let length = length.max(1) as u64;
    if c.board().geometry().overlaps(direction, length) {
        return Ok(starts);
    }
    let length = length.min(c.sweep_limit());
    let sweeps = c.board().runs(cells, direction, length, &mut starts);
    c.charge_sweeps(sweeps).map(|()| starts)
}

fn neighbours(c: &mut Call<'_>, cells: Set<'_>, directions: Directions) -> Result<(), String> {
    let Some(graph) = c.board().graph() else {
        c.board().neighbours(cells, directions, c.out);
        return Ok(());
    };
    c.out.fill(0);
    let work = graph.add_neighbours(cells, c.out);
    c.charge(work as i64)
}

fn count_neighbours(c: &mut Call<'_>, cells: Set<'_>, directions: Directions) -> Result<(), String> {
    counts::count(c.board(), cells, directions, c.out);
    c.charge(c.board().graph().map_or(0, |graph| graph.points.len() as i64))?;
    c.charge_sweeps(1)
}

host_functions! {
    /// The cells in either set.
    Pure [Or] "|"(c, a: Set, b: Set) -> Set { bits::zip(c.out, a, b, |a, b| a | b) }
    /// The cells in both sets.
    Pure [And] "&"(c, a: Set, b: Set) -> Set { bits::zip(c.out, a, b, |a, b| a & b) }
    /// The cells in the first set but not the second.
    Pure [Difference] "-"(c, a: Set, b: Set) -> Set { bits::zip(c.out, a, b, |a, b| a & !b) }
    /// The cells in exactly one of the sets.
    Pure [Xor] "^"(c, a: Set, b: Set) -> Set { bits::zip(c.out, a, b, |a, b| a ^ b) }
    /// The rest of the board.
    Pure [Complement] "!"(c, cells: Set) -> Set {
        let board = c.board().cells();
        bits::zip(c.out, board, cells, |a, b| a & !b);
    }
    Pure [Compare(Equal)] "=="(_, a: Set, b: Set) -> bool { a == b }
    Pure [Compare(NotEqual)] "!="(_, a: Set, b: Set) -> bool { a != b }
    /// Whether a cell is in a set; also written `cell in cells`.
    Pure [Contains] "contains"(_, cells: Set, cell: Option<Cell>) -> bool {
        cell.is_some_and(|cell| bits::contains(cells, cell))
    }
    /// The set of just this cell, or of none for `NOWHERE`.
    Pure [Singleton] "cells"(c, cell: Option<Cell>) -> Set { singleton(c, cell) }
    Pure [Singleton] "$convert"(c, cell: Option<Cell>) -> Set { singleton(c, cell) }
    /// How many cells a set has.
    Pure [Count] "count"(_, cells: Set) -> i64 { bits::count(cells) as i64 }
    /// Whether a set has no cell.
    Pure [IsEmpty] "is_empty"(_, cells: Set) -> bool { bits::is_empty(cells) }
    /// The first cell that a `for` loop would visit (rank by rank from a1), or `NOWHERE`.
    Pure [First] "first"(_, cells: Set) -> Option<Cell> { bits::first(cells) }
    /// One cell of a set, drawn at random, or `NOWHERE` if it has none.
    Draw "random"(c, cells: Set) -> Option<Cell> { bits::nth(cells, c.state.draw_below(bits::count(cells))) }
    /// So many different cells of a set, drawn at random, or all of them if it has fewer.
    Draw "pick"(c, cells: Set, amount: i64) -> Set { pick(c, cells, amount)? }
    /// A random part of a set: each cell is in it with this probability, from 0 to 1.
    Draw "share"(c, cells: Set, probability: f64) -> Set { share(c, cells, probability)? }
    /// Every cell moved one step, or `steps`. Cells that leave the board are lost.
    Pure [Shift] "shift"(c, cells: Set, direction: Direction) -> Set { c.board().shift(cells, direction, c.out) }
    Pure [Shift] "shift"(c, cells: Set, direction: Direction, steps: i64) -> Set { shift(c, cells, direction, steps)? }
    /// The cells one step from any of these, in all directions or in the given ones.
    Pure [Neighbours] "neighbours"(c, cells: Set) -> Set { neighbours(c, cells, Directions::ALL)? }
    Pure [Neighbours] "neighbours"(c, cells: Set, directions: Directions) -> Set { neighbours(c, cells, directions)? }
    Pure [Around] "neighbours"(c, cell: Option<Cell>) -> Set { around(c, cell, Directions::ALL) }
    Pure [Around] "neighbours"(c, cell: Option<Cell>, directions: Directions) -> Set { around(c, cell, directions) }
    /// These cells, and all that are at most `distance` steps from one of them.
    Pure [Within] "within"(c, cells: Set, distance: i64) -> Set {
        // Sweeping the board costs the same for any set, and drawing discs costs by their number.
        if bits::count(cells) <= 8 + cells.len() as u64 / 4 && c.board().is_plain() {
            c.out.fill(0);
            within(c, bits::cells(cells), distance)?;
        } else {
            c.out.copy_from_slice(cells);
            grow(c, distance)?;
        }
    }
    /// The cells of `through` that connect to those of `cells` that are in it.
    Pure [Flood] "flood"(c, cells: Set, through: Set) -> Set { flood(c, cells, through, Directions::ALL)? }
    Pure [Flood] "flood"(c, cells: Set, through: Set, directions: Directions) -> Set { flood(c, cells, through, directions)? }
    Pure "$meets"(c, cells: Set, through: Set, directions: Directions, goal: Set) -> bool { meets(c, cells, through, directions, goal)? }
    /// What these cells see: each ray crosses `open` cells, and includes the cell that stops it.
    Pure [Rays] "rays"(c, cells: Set, directions: Directions, open: Set) -> Set {
        let sweeps = c.board().rays(cells, directions, open, c.sweep_limit(), c.out);
        c.charge_sweeps(sweeps)?;
    }
    /// The cells where a line of `length` cells of the set begins. Where edges join, no cell counts twice.
    Pure [LineStarts] "line_starts"(c, cells: Set, direction: Direction, length: i64) -> Set {
        let starts = runs(c, cells, direction, length)?;
        c.out.copy_from_slice(&starts);
    }
    /// Whether the set has `length` cells in a line, in any direction.
    Pure [HasLine] "has_line"(c, cells: Set, length: i64) -> bool {
        let mut found = false;
        if let Some(graph) = c.board().graph() {
            let mut runs = c.board().no_cells();
            c.charge(graph.add_runs(cells, length.max(1) as usize, &mut runs) as i64)?;
            found = !bits::is_empty(&runs);
        }
        for axis in c.board().geometry().directions().axes().iter() {
            found = found || !bits::is_empty(&runs(c, cells, axis, length)?);
        }
        found
    }
    /// For every cell of the board, how many of its neighbours are in the set.
    Pure [Inline::Counts] "neighbour_counts"(c, cells: Set) -> Counts { count_neighbours(c, cells, Directions::ALL)? }
    Pure [Inline::Counts] "neighbour_counts"(c, cells: Set, directions: Directions) -> Counts { count_neighbours(c, cells, directions)? }
    /// The cells whose count is from `low` to `high`.
    Pure [Counted(Bounds::Both)] "between"(c, table: Counts, low: i64, high: i64) -> Set { counts::in_range(c.board(), table.0, low, high, c.out) }
    /// The cells whose count is `n` or more.
    Pure [Counted(Bounds::Above)] "at_least"(c, table: Counts, n: i64) -> Set { counts::in_range(c.board(), table.0, n, 8, c.out) }
    /// The cells whose count is `n` or less.
    Pure [Counted(Bounds::Below)] "at_most"(c, table: Counts, n: i64) -> Set { counts::in_range(c.board(), table.0, 0, n, c.out) }
    /// The cells whose count is `n`.
    Pure [Counted(Bounds::Equal)] "exactly"(c, table: Counts, n: i64) -> Set { counts::in_range(c.board(), table.0, n, n, c.out) }
}
