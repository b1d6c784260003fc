//! A board: which cells exist, and where a step from each one leads.

use std::sync::{Arc, OnceLock};

use super::stride::Stride;
use super::{Cell, CellSet, Direction, Geometry, Graph, Mesh, Shape, Sort, bits, file_name, parse_coordinates};

/// The cells of a game and their neighbours.
#[derive(Debug)]
pub struct Board {
    geometry: Geometry,
    cells: CellSet,
    has_holes: bool,
    graph: Option<Arc<Graph>>,
    mesh: Option<Arc<Mesh>>,
    strides: [OnceLock<Vec<Stride>>; 8],
}

impl Board {
    /// A board with the given cells of `geometry`; the others are holes.
    pub fn new(geometry: Geometry, cells: CellSet) -> Self {
        let has_holes = bits::count(&cells) != geometry.area() as u64;
        Self { geometry, cells, has_holes, graph: None, mesh: None, strides: Default::default() }
    }

    pub fn of_graph(graph: Graph) -> Self {
        let extra = graph.points.len() as u32;
        let geometry = Geometry { shape: Shape::Graph, columns: 1, rows: 0, wrap: false, extra };
        let mut cells = geometry.select(|_, _| false);
        cells.extend((0..extra).map(Cell));
        Self { graph: Some(Arc::new(graph)), ..Self::new(geometry, cells) }
    }

    /// The same grid, with its edges, its corners or both as cells too.
    #[must_use]
    pub fn with_parts(&self, sorts: &[Sort]) -> Self {
        let mesh = Mesh::new(self.geometry, &self.cells, sorts);
        let geometry = Geometry { extra: mesh.parts().len() as u32, ..self.geometry };
        let mut cells = geometry.select(|column, row| self.cell(column, row).is_some());
        cells.extend((geometry.faces() as u32..geometry.area() as u32).map(Cell));
        Self { mesh: Some(Arc::new(mesh)), ..Self::new(geometry, cells) }
    }

    pub fn graph(&self) -> Option<&Arc<Graph>> {
        self.graph.as_ref()
    }

    pub fn mesh(&self) -> Option<&Arc<Mesh>> {
        self.mesh.as_ref()
    }

    /// Whether each cell is a square or a hex.
    pub fn is_grid(&self) -> bool {
        self.geometry.extra == 0
    }

    pub fn sort(&self, cell: Cell) -> Sort {
        self.mesh().map_or(Sort::Face, |mesh| mesh.sort(cell))
    }

    pub fn of_sort(&self, sort: Sort) -> CellSet {
        let mut set = self.no_cells();
        match self.mesh() {
            Some(mesh) => set.extend(self.cells.cells().filter(|&cell| mesh.sort(cell) == sort)),
            None if sort == Sort::Face => set.copy_from_slice(&self.cells),
            None => {}
        }
        set
    }

    /// A cell's column and row, from 0. An edge or a corner has those of the face that it is named after, and a point has none.
    pub fn coordinates(&self, cell: Cell) -> Option<(u32, u32)> {
        let face = self.mesh().and_then(|mesh| mesh.part(cell)).map_or(cell, |part| part.face);
        self.graph.is_none().then(|| self.geometry.coordinates(face))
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
        self.geometry.shape == Shape::Square && !self.geometry.wrap && !self.has_holes && self.is_grid()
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

    /// A cell's name, such as `e4`, or `e4n` for the edge to the north of that.
    pub fn name(&self, cell: Cell) -> String {
        if let Some(graph) = self.graph() {
            return graph.points.get(cell.index()).map(|point| point.name.clone()).unwrap_or_default();
        }
        let part = self.mesh().and_then(|mesh| mesh.part(cell));
        let (column, row) = self.geometry.coordinates(part.map_or(cell, |part| part.face));
        format!("{}{}{}", file_name(column), row + 1, part.map_or("", |part| part.side))
    }

    /// The cell with this name, in either case.
    pub fn parse(&self, name: &str) -> Option<Cell> {
        if let Some(graph) = self.graph() {
            return graph.find(name);
        }
        match parse_coordinates(name)? {
            (column, row, "") => self.cell(column, row),
            (column, row, side) => self.mesh()?.on_side(self.cell(column, row)?, side),
        }
    }

    /// The neighbour of `cell` in a direction. That of an edge or a corner is the next one like it.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        if cell.index() >= self.geometry.faces() {
            return self.mesh()?.step(cell, direction);
        }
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
    let mut strides: Vec<Stride> = Vec::new();
    for (from, to) in board.cells().cells().filter_map(|from| Some((from, board.step(from, direction)?))) {
        let delta = i64::from(to.0) - i64::from(from.0);
        let found = strides.iter().position(|stride| stride.delta == delta);
        let index = found.unwrap_or_else(|| {
            strides.push(Stride { delta, targets: board.no_cells() });
            strides.len() - 1
        });
        bits::insert(&mut strides[index].targets, to);
    }
    strides
}
