//! The numbering of a board's cells, and the steps between those of its grid.

use super::{Cell, CellSet, Direction, Directions};

/// The most columns, and the most rows, of a board.
pub const MAX_SIDE: u32 = 2048;

/// How cells touch. All hexes are pointy-top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    /// Hexes in a rectangle: ranks 1, 3, 5, ... sit half a cell to the right.
    HexRectangle,
    /// Hexes in a rhombus: each rank sits half a cell to the right of the one below.
    HexRhombus,
    /// Points and lines, with no grid: one column of no rows.
    Graph,
}

/// The rectangle of cells that a board is cut from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub shape: Shape,
    pub columns: u32,
    pub rows: u32,
    /// Opposite edges join. A hex rectangle then needs an even number of rows.
    pub wrap: bool,
    /// How many cells come after those of the rectangle: edges, corners or points.
    pub extra: u32,
}

impl Geometry {
    /// How many cell numbers the rectangle has, holes included.
    pub fn faces(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The width and height of a table with a place for every cell.
    pub fn table_size(&self) -> (usize, usize) {
        if self.extra == 0 { (self.columns as usize, self.rows as usize) } else { (self.area(), 1) }
    }

    /// How many half cells a row is set off to the right.
    pub fn indent(&self, row: u32) -> u32 {
        match self.shape {
            Shape::Square | Shape::Graph => 0,
            Shape::HexRectangle => 1 - row % 2,
            Shape::HexRhombus => row,
        }
    }

    /// The cell at a column and row, counted from 0.
    pub fn cell(&self, column: u32, row: u32) -> Option<Cell> {
        (column < self.columns && row < self.rows).then(|| Cell(row * self.columns + column))
    }

    /// The column and row of a cell of the rectangle, counted from 0.
    pub fn coordinates(&self, cell: Cell) -> (u32, u32) {
        (cell.0 % self.columns, cell.0 / self.columns)
    }

    /// How many cell numbers there are, holes included.
    pub fn area(&self) -> usize {
        self.faces() + self.extra as usize
    }

    /// The set of cells whose column and row pass `test`.
    pub fn select(&self, test: impl Fn(u32, u32) -> bool) -> CellSet {
        let mut set = CellSet::empty(self.area().div_ceil(64));
        for row in 0..self.rows {
            let columns = (0..self.columns).filter(|&column| test(column, row));
            set.extend(columns.filter_map(|column| self.cell(column, row)));
        }
        set
    }

    pub fn directions(&self) -> Directions {
        match self.shape {
            Shape::Square => Directions::ALL,
            Shape::HexRectangle | Shape::HexRhombus => Directions::HEX,
            Shape::Graph => Directions::default(),
        }
    }

    /// The cell at any column and row, which wrap if the board does.
    pub(super) fn locate(&self, column: i64, row: i64) -> Option<Cell> {
        let fold = |value: i64, size: u32| match u32::try_from(value) {
            Ok(value) if value < size => Some(value),
            _ => self.wrap.then(|| value.rem_euclid(size.into()) as u32),
        };
        self.cell(fold(column, self.columns)?, fold(row, self.rows)?)
    }

    /// One step, ignoring holes.
    pub(super) fn step(&self, column: u32, row: u32, direction: Direction) -> Option<Cell> {
        if !self.directions().contains(direction) {
            return None;
        }
        let (right, up) = direction.offset();
        // A hex touches two cells of the next row: the one in its own column, and the one to the
        // side that its row leans towards.
        let leans_right = match self.shape {
            Shape::Square | Shape::Graph => None,
            Shape::HexRectangle => Some(row.is_multiple_of(2)),
            Shape::HexRhombus => Some(up < 0),
        };
        let right = match leans_right {
            Some(true) if up != 0 => right.max(0),
            Some(false) if up != 0 => right.min(0),
            _ => right,
        };
        self.locate(i64::from(column) + i64::from(right), i64::from(row) + i64::from(up))
    }
}
