//! Edges and corners; and paths and lines, which a graph has as a grid does.

use super::Call;
use super::Inline::Table;
use super::args::Set;
use crate::board::{Cell, Direction, Mesh, Sort, bits};

fn mesh<'a>(c: &Call<'a>) -> Result<&'a Mesh, String> {
    Ok(c.board()
        .mesh()
        .ok_or("this board has no edges or corners; write `edges = true` or `corners = true` under [board]")?)
}

fn touching(c: &mut Call<'_>, cells: Set<'_>, sort: Sort) -> Result<(), String> {
    c.out.fill(0);
    mesh(c)?.add_touching(cells, sort, c.out);
    c.charge(4 * bits::count(cells) as i64)
}

fn touching_one(c: &mut Call<'_>, cell: Option<Cell>, sort: Sort) -> Result<(), String> {
    let mesh = mesh(c)?;
    c.out.fill(0);
    let found = cell.into_iter().flat_map(|cell| mesh.touching(cell)).filter(|&&other| mesh.sort(other) == sort);
    found.for_each(|&other| bits::insert(c.out, other));
    Ok(())
}

fn towards_one(c: &Call<'_>, cell: Option<Cell>, direction: Direction, sort: Sort) -> Result<Option<Cell>, String> {
    let mesh = mesh(c)?;
    Ok(cell.and_then(|cell| mesh.towards(cell, direction, sort)))
}

fn towards(c: &mut Call<'_>, cells: Set<'_>, direction: Direction, sort: Sort) -> Result<(), String> {
    let mesh = mesh(c)?;
    c.out.fill(0);
    bits::cells(cells)
        .filter_map(|cell| mesh.towards(cell, direction, sort))
        .for_each(|found| bits::insert(c.out, found));
    c.charge(bits::count(cells) as i64)
}

fn in_lines(c: &mut Call<'_>, cells: Set<'_>, length: i64) -> Result<(), String> {
    let passes = c.board().in_lines(cells, (length.max(1) as u64).min(c.sweep_limit()), c.out);
    c.charge_sweeps(passes)
}

host_functions! {
    /// The edges that touch some faces or corners.
    Pure [Table] "edges"(c, cell: Option<Cell>) -> Set { touching_one(c, cell, Sort::Edge)? }
    Pure "edges"(c, cells: Set) -> Set { touching(c, cells, Sort::Edge)? }
    /// The corners of some faces or edges.
    Pure [Table] "corners"(c, cell: Option<Cell>) -> Set { touching_one(c, cell, Sort::Corner)? }
    Pure "corners"(c, cells: Set) -> Set { touching(c, cells, Sort::Corner)? }
    /// The squares or hexes that touch some edges or corners.
    Pure [Table] "faces"(c, cell: Option<Cell>) -> Set { touching_one(c, cell, Sort::Face)? }
    Pure "faces"(c, cells: Set) -> Set { touching(c, cells, Sort::Face)? }
    /// The edge on one side of a face, or the one that leads that way from a corner; or `NOWHERE`.
    Pure [Table] "edge"(c, cell: Option<Cell>, direction: Direction) -> Option<Cell> { towards_one(c, cell, direction, Sort::Edge)? }
    Pure "edge"(c, cells: Set, direction: Direction) -> Set { towards(c, cells, direction, Sort::Edge)? }
    /// The corner that lies that way from a face, or at that end of an edge; or `NOWHERE`.
    Pure [Table] "corner"(c, cell: Option<Cell>, direction: Direction) -> Option<Cell> { towards_one(c, cell, direction, Sort::Corner)? }
    Pure "corner"(c, cells: Set, direction: Direction) -> Set { towards(c, cells, direction, Sort::Corner)? }
    /// The fewest steps from any of some cells to any of some others, or -1. No step is diagonal, enters a cell of `barriers` or crosses an edge of it.
    Pure "path_length"(c, from: Set, to: Set, barriers: Set) -> i64 {
        let (length, work) = c.board().path_length(from, to, barriers);
        c.charge(work as i64)?;
        length.map_or(-1, i64::from)
    }
    /// Where a jump lands: the next cell of the line from one cell through another, or `NOWHERE`.
    Pure [Table] "beyond"(c, from: Cell, over: Cell) -> Option<Cell> {
        let (cell, work) = c.board().beyond(from, over);
        c.charge(work as i64)?;
        cell
    }
    /// The cells of the set that are among `length` of it in a line.
    Pure [super::Inline::InLines] "in_lines"(c, cells: Set, length: i64) -> Set { in_lines(c, cells, length)? }
}
