//! Single cells and directions.

use super::Call;
use super::Inline::{CellAt, Distance, Table};
use super::args::Set;
use super::sets::{signed_steps, within};
use crate::board::{Cell, Direction, Directions};
use crate::ruleset::Seat;
use crate::state::Text;

fn coordinates(c: &Call<'_>, cell: Cell) -> Result<(u32, u32), String> {
    c.board().coordinates(cell).ok_or_else(|| "the points of a graph have no files or ranks".to_owned())
}

/// Fails unless both cells are squares or hexes.
fn require_faces(c: &Call<'_>, function: &str, cells: [Cell; 2]) -> Result<(), String> {
    match cells.into_iter().find(|cell| cell.index() >= c.board().geometry().faces()) {
        Some(cell) => Err(format!("`{function}` needs squares or hexes, and {} is none", c.board().name(cell))),
        None => Ok(()),
    }
}

fn distance(c: &mut Call<'_>, from: Cell, to: Cell) -> Result<u32, String> {
    let board = c.board();
    if board.graph().is_none() {
        return require_faces(c, "distance", [from, to]).map(|()| board.geometry().distance(from, to));
    }
    let (mut start, mut goal) = (board.no_cells(), board.no_cells());
    start.extend([from]);
    goal.extend([to]);
    let (length, work) = board.path_length(&start, &goal, &board.no_cells());
    c.charge(work as i64 + board.words() as i64)?;
    length.ok_or_else(|| {
        format!("no lines lead from {} to {}; `path_length` gives -1 for that", board.name(from), board.name(to))
    })
}

host_functions! {
    /// The cell on a file and a rank, both counted from 1, or `NOWHERE`.
    Pure [CellAt] "cell"(c, file: i64, rank: i64) -> Option<Cell> {
        let index = |number: i64| u32::try_from(number).ok()?.checked_sub(1);
        index(file).zip(index(rank)).and_then(|(column, row)| c.board().cell(column, row))
    }
    /// The cell with a name such as `"e4"`.
    Pure "cell"(c, name: Text) -> Option<Cell> {
        let name = c.model.texts.get(name);
        Some(c.board().parse(name).ok_or_else(|| format!("the board has no cell `{name}`"))?)
    }
    /// A cell's column, from 1 at the left.
    Pure [Table] "file"(c, cell: Cell) -> i64 { i64::from(coordinates(c, cell)?.0) + 1 }
    /// A cell's row, from 1 at the bottom.
    Pure [Table] "rank"(c, cell: Cell) -> i64 { i64::from(coordinates(c, cell)?.1) + 1 }
    /// A number from 0 that no other cell has, for a place in an array. It is below `COLUMNS * ROWS`, plus the number of edges, corners or points.
    Pure [Table] "index"(_, cell: Cell) -> i64 { cell.index() as i64 }
    /// The cell one step away, or `steps` away. Off the board is `NOWHERE`.
    Pure [Table] "shift"(c, cell: Option<Cell>, direction: Direction) -> Option<Cell> {
        cell.and_then(|cell| c.board().step(cell, direction))
    }
    Pure [Table] "shift"(c, cell: Option<Cell>, direction: Direction, steps: i64) -> Option<Cell> {
        let (direction, steps) = signed_steps(c, direction, steps)?;
        cell.and_then(|cell| c.board().walk(cell, direction, steps))
    }
    /// The fewest steps from one cell to another, as if there were no holes. A diagonal step counts as one.
    Pure [Distance] "distance"(c, from: Cell, to: Cell) -> i64 { distance(c, from, to)?.into() }
    /// The direction from one cell to another on the same line. Where edges join, it is that of the shortest line.
    Pure [Table] "direction"(c, from: Cell, to: Cell) -> Direction {
        let board = c.board();
        let (direction, steps) = board.direction(from, to);
        c.charge(steps as i64)?;
        let off_line = || format!("no straight line leads from {} to {}", board.name(from), board.name(to));
        direction.ok_or_else(off_line)?
    }
    /// The cells strictly between two cells, or none if they are not on one line.
    Pure [Table] "between"(c, from: Option<Cell>, to: Option<Cell>) -> Set {
        match from.zip(to) {
            Some((from, to)) => {
                let steps = c.board().between(from, to, c.out);
                // Only a line that winds round the board can be long.
                c.charge(if c.board().geometry().wrap || !c.board().is_grid() { steps as i64 } else { 0 })?;
            }
            None => c.out.fill(0),
        }
    }
    /// The cells that a straight line crosses between the middles of any two cells, without those two. It is the same from both ends, and never goes round an edge that joins.
    Pure [Table] "sight_line"(c, from: Cell, to: Cell) -> Set {
        require_faces(c, "sight_line", [from, to])?;
        let steps = c.board().sight_line(from, to, c.out);
        c.charge(steps as i64)?;
    }
    /// The cells at most `distance` steps away, the cell itself included. Steps go round holes.
    Pure [Table] "within"(c, cell: Option<Cell>, distance: i64) -> Set {
        c.out.fill(0);
        within(c, cell.into_iter(), distance)?;
    }
    /// The direction that points the other way.
    Pure [Table] "opposite"(_, direction: Direction) -> Direction { direction.opposite() }
    /// A direction turned clockwise by so many eighths of a turn, or sixths on hexes. Negative steps turn it the other way.
    Pure "rotate"(c, direction: Direction, steps: i64) -> Direction { direction.rotated(steps, c.board().geometry().directions()) }
    /// A direction as a seat sees it: `facing(seat, N)` is that seat's `FORWARD`.
    Pure [Table] "facing"(c, seat: Seat, direction: Direction) -> Direction {
        direction.facing(c.model.rules.player(seat).forward, c.board().geometry().directions())
    }
    Pure [Table] "$convert"(_, direction: Direction) -> Directions { Directions::from_iter([direction]) }
}
