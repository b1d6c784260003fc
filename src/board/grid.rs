//! A board: which cells exist, and where a step from each one leads.

use std::sync::OnceLock;

use super::stride::Stride;
use super::{Cell, CellSet, Direction, Directions, bits, file_name, parse_coordinates};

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
}

/// The rectangle of cells that a board is cut from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub shape: Shape,
    pub columns: u32,
    pub rows: u32,
    /// Opposite edges join. A hex rectangle then needs an even number of rows.
    pub wrap: bool,
}

impl Geometry {
    /// The cell at a column and row, counted from 0.
    pub fn cell(&self, column: u32, row: u32) -> Option<Cell> {
        (column < self.columns && row < self.rows).then(|| Cell(row * self.columns + column))
    }

    /// A cell's column and row, counted from 0.
    pub fn coordinates(&self, cell: Cell) -> (u32, u32) {
        (cell.0 % self.columns, cell.0 / self.columns)
    }

    /// How many cell numbers there are, holes included.
    pub fn area(&self) -> usize {
        self.columns as usize * self.rows as usize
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
            Shape::Square => None,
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

/// The cells of a game and their neighbours.
#[derive(Debug)]
pub struct Board {
    geometry: Geometry,
    cells: CellSet,
    has_holes: bool,
    strides: [OnceLock<Vec<Stride>>; 8],
}

impl Board {
    /// A board with the given cells of `geometry`; the others are holes.
    pub fn new(geometry: Geometry, cells: CellSet) -> Self {
        let has_holes = bits::count(&cells) != geometry.area() as u64;
        Self { geometry, cells, has_holes, strides: Default::default() }
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Every cell that is not a hole.
    pub fn cells(&self) -> &CellSet {
        &self.cells
    }

    pub fn has_holes(&self) -> bool {
        self.has_holes
    }

    /// Whether it is a whole rectangle of squares whose edges do not join.
    pub fn is_plain(&self) -> bool {
        self.geometry.shape == Shape::Square && !self.geometry.wrap && !self.has_holes
    }

    /// The length of a set of this board's cells.
    pub fn words(&self) -> usize {
        self.cells.len()
    }

    pub fn no_cells(&self) -> CellSet {
        CellSet::empty(self.words())
    }

    /// The cell at a column and row, counted from 0, unless it is a hole or off the board.
    pub fn cell(&self, column: u32, row: u32) -> Option<Cell> {
        self.existing(self.geometry.cell(column, row))
    }

    pub(super) fn existing(&self, cell: Option<Cell>) -> Option<Cell> {
        cell.filter(|&cell| self.cells.contains(cell))
    }

    /// The board's cells whose column and row pass `test`.
    pub fn select(&self, test: impl Fn(u32, u32) -> bool) -> CellSet {
        let mut set = self.geometry.select(test);
        bits::intersect(&mut set, &self.cells);
        set
    }

    /// A cell's name, such as `e4`.
    pub fn name(&self, cell: Cell) -> String {
        let (column, row) = self.geometry.coordinates(cell);
        format!("{}{}", file_name(column), row + 1)
    }

    /// The cell with this name, in either case.
    pub fn parse(&self, name: &str) -> Option<Cell> {
        match parse_coordinates(name)? {
            (column, row, "") => self.cell(column, row),
            _ => None,
        }
    }

    /// The neighbour of `cell` in a direction.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (column, row) = self.geometry.coordinates(cell);
        self.existing(self.geometry.step(column, row, direction))
    }

    /// The cell `distance` steps away, unless an edge or a hole is in the way.
    pub fn walk(&self, cell: Cell, direction: Direction, distance: u32) -> Option<Cell> {
        (0..distance).try_fold(cell, |cell, _| self.step(cell, direction))
    }

    /// A step in `direction` as masked shifts of a set's bits.
    pub fn strides(&self, direction: Direction) -> &[Stride] {
        self.strides[direction.index()].get_or_init(|| strides(self, direction))
    }

    /// The cells that lack a neighbour in some direction.
    pub fn border(&self) -> CellSet {
        let mut inner = self.cells.clone();
        let mut shifted = self.no_cells();
        for direction in self.geometry.directions().iter() {
            self.shift(&self.cells, direction, &mut shifted);
            bits::intersect(&mut inner, &shifted);
        }
        let mut border = self.cells.clone();
        bits::subtract(&mut border, &inner);
        border
    }
}
fn strides(board: &Board, direction: Direction) -> Vec<Stride> {
    let geometry = board.geometry();
    let mut strides: Vec<Stride> = Vec::new();
    for row in 0..geometry.rows {
        for column in 0..geometry.columns {
            let from = board.cell(column, row);
            let to = board.existing(geometry.step(column, row, direction));
            let (Some(Cell(from)), Some(to)) = (from, to) else {
                continue;
            };
            let delta = i64::from(to.0) - i64::from(from);
            let found = strides.iter().position(|stride| stride.delta == delta);
            let index = found.unwrap_or_else(|| {
                let targets = board.no_cells();
                strides.push(Stride { delta, targets });
                strides.len() - 1
            });
            bits::insert(&mut strides[index].targets, to);
        }
    }
    strides
}
