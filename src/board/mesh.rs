//! The edges and corners of a grid, as more cells. They are numbered after its faces.
//!
//! Every face, edge and corner has a spot on a finer lattice of whole numbers, which is how two faces are found to share one.

use std::collections::{BTreeMap, HashMap};

use smallvec::SmallVec;

use super::{Cell, CellSet, Direction, Geometry, Shape, bits};

/// The most faces of a grid whose edges or corners are cells.
pub const MAX_MESHED_FACES: usize = 16_384;

/// Across and up.
pub type Spot = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// A square, a hex, or a point of a graph.
    Face,
    Edge,
    Corner,
}

/// The way round a face, clockwise from the top: edges and corners by turns, each with its name.
type Ring = &'static [(&'static str, Sort, Spot)];

const SQUARE: Ring = &[
    ("n", Sort::Edge, [0, 1]),
    ("ne", Sort::Corner, [1, 1]),
    ("e", Sort::Edge, [1, 0]),
    ("se", Sort::Corner, [1, -1]),
    ("s", Sort::Edge, [0, -1]),
    ("sw", Sort::Corner, [-1, -1]),
    ("w", Sort::Edge, [-1, 0]),
    ("nw", Sort::Corner, [-1, 1]),
];
const HEX: Ring = &[
    ("n", Sort::Corner, [0, 4]),
    ("ne", Sort::Edge, [1, 3]),
    ("ene", Sort::Corner, [2, 2]),
    ("e", Sort::Edge, [2, 0]),
    ("ese", Sort::Corner, [2, -2]),
    ("se", Sort::Edge, [1, -3]),
    ("s", Sort::Corner, [0, -4]),
    ("sw", Sort::Edge, [-1, -3]),
    ("wsw", Sort::Corner, [-2, -2]),
    ("w", Sort::Edge, [-2, 0]),
    ("wnw", Sort::Corner, [-2, 2]),
    ("nw", Sort::Edge, [-1, 3]),
];

/// An edge or a corner.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub sort: Sort,
    pub spot: Spot,
    /// It is named after the first face that it touches, and the side of that face that it is on.
    pub face: Cell,
    pub side: &'static str,
    /// From the middle of that face.
    pub offset: Spot,
}

/// A step from one face to the next.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub to: Cell,
    pub over: Option<Cell>,
}

#[derive(Debug)]
pub struct Mesh {
    geometry: Geometry,
    parts: Vec<Part>,
    by_spot: HashMap<Spot, Cell>,
    /// For each cell, those of the other sorts that it touches.
    touching: Vec<SmallVec<[Cell; 8]>>,
    /// For each face.
    crossings: Vec<SmallVec<[Crossing; 4]>>,
    /// For each cell and direction, the edge and the corner that lie that way.
    around: Vec<[[Option<Cell>; 2]; 8]>,
    /// Each distance between the numbers of faces that share a side, with the lower face of each such pair.
    /// Empty unless all faces fit in one `u128`.
    joins: Vec<(u32, u128)>,
}

fn moved([x, y]: Spot, [across, up]: Spot) -> Spot {
    [x + across, y + up]
}

impl Mesh {
    /// The parts of some `sorts` round the `faces` of a grid that does not wrap.
    pub fn new(geometry: Geometry, faces: &CellSet, sorts: &[Sort]) -> Self {
        let mut mesh = Self {
            geometry,
            parts: Vec::new(),
            by_spot: HashMap::new(),
            touching: Vec::new(),
            crossings: Vec::new(),
            around: Vec::new(),
            joins: Vec::new(),
        };
        // Parallel edges are numbered together, row by row, so that a step is one shift for all of them.
        let mut ordered = BTreeMap::new();
        for face in faces.cells() {
            mesh.by_spot.insert(mesh.spot(face), face);
            for (place, &(side, sort, offset)) in mesh.ring().iter().enumerate().filter(|it| sorts.contains(&it.1.1)) {
                let spot = moved(mesh.spot(face), offset);
                let axis = if sort == Sort::Edge { place % (mesh.ring().len() / 2) } else { 0 };
                ordered.entry((sort, axis, spot[1], spot[0])).or_insert(Part { sort, spot, face, side, offset });
            }
        }
        mesh.parts = ordered.into_values().collect();
        let numbers = (geometry.faces() as u32..).map(Cell);
        mesh.by_spot.extend(mesh.parts.iter().map(|part| part.spot).zip(numbers));
        mesh.touching = vec![SmallVec::new(); geometry.faces() + mesh.parts.len()];
        mesh.crossings = vec![SmallVec::new(); geometry.faces()];
        faces.cells().for_each(|face| mesh.connect(face));
        mesh.around = (0..mesh.touching.len() as u32).map(|cell| mesh.survey(Cell(cell))).collect();
        if geometry.faces() <= u128::BITS as usize {
            let mut joins: BTreeMap<u32, u128> = BTreeMap::new();
            for face in faces.cells() {
                for crossing in mesh.crossings(face).iter().filter(|crossing| crossing.to.0 > face.0) {
                    *joins.entry(crossing.to.0 - face.0).or_default() |= 1 << face.0;
                }
            }
            mesh.joins = joins.into_iter().collect();
        }
        mesh
    }

    /// The edge and the corner that touch a cell in each direction.
    fn survey(&self, cell: Cell) -> [[Option<Cell>; 2]; 8] {
        let here = self.spot(cell);
        let find = |direction: Direction, sort: Sort| {
            let (right, up) = direction.offset();
            let lies_there = |other: &Cell| {
                let there = self.spot(*other);
                self.sort(*other) == sort && [0, 1].map(|axis| (there[axis] - here[axis]).signum()) == [right, up]
            };
            self.touching(cell).iter().copied().find(lies_there)
        };
        std::array::from_fn(|index| [Sort::Edge, Sort::Corner].map(|sort| find(Direction::from_index(index), sort)))
    }

    /// On a board of few faces: each distance between the numbers of faces that share a side, with the lower face of each
    /// such pair that no edge of `barriers` parts.
    pub(super) fn open_joins(&self, barriers: &[u64]) -> Option<SmallVec<[(u32, u128); 4]>> {
        let mut joins = Some(SmallVec::from_slice(&self.joins)).filter(|joins| !joins.is_empty())?;
        for edge in bits::cells(barriers).filter(|&cell| self.sort(cell) == Sort::Edge) {
            // An edge is named after the lower of its faces.
            let face = self.parts[edge.index() - self.geometry.faces()].face;
            let Some(crossing) = self.crossings(face).iter().find(|crossing| crossing.over == Some(edge)) else {
                continue;
            };
            let parted = joins.iter_mut().filter(|(distance, _)| face.0 + distance == crossing.to.0);
            parted.for_each(|(_, lower): &mut (u32, u128)| *lower &= !(1 << face.0));
        }
        Some(joins)
    }

    fn connect(&mut self, face: Cell) {
        let (ring, middle) = (self.ring(), self.spot(face));
        for (place, &(_, sort, offset)) in ring.iter().enumerate() {
            let (part, beyond) = (self.at(moved(middle, offset)), self.at(moved(moved(middle, offset), offset)));
            if let Some(to) = beyond.filter(|_| sort == Sort::Edge) {
                self.crossings[face.index()].push(Crossing { to, over: part });
            }
            let next = self.at(moved(middle, ring[(place + 1) % ring.len()].2));
            for (one, other) in [part.zip(Some(face)), part.zip(next)].into_iter().flatten() {
                if !self.touching[one.index()].contains(&other) {
                    self.touching[one.index()].push(other);
                    self.touching[other.index()].push(one);
                }
            }
        }
    }

    fn ring(&self) -> Ring {
        if self.geometry.shape == Shape::Square { SQUARE } else { HEX }
    }

    fn at(&self, spot: Spot) -> Option<Cell> {
        self.by_spot.get(&spot).copied()
    }

    /// How many steps of the lattice a face's width is, and the distance between its rows.
    pub fn fineness(&self) -> Spot {
        if self.geometry.shape == Shape::Square { [2, 2] } else { [4, 6] }
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// `None` for a face.
    pub fn part(&self, cell: Cell) -> Option<&Part> {
        self.parts.get(cell.index().checked_sub(self.geometry.faces())?)
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let of_face = || {
            let ((column, row), [across, up]) = (self.geometry.coordinates(cell), self.fineness());
            [across * column as i32 + across / 2 * self.geometry.indent(row) as i32, up * row as i32]
        };
        self.part(cell).map_or_else(of_face, |part| part.spot)
    }

    /// The edge or corner on a named side of a face.
    pub fn on_side(&self, face: Cell, side: &str) -> Option<Cell> {
        let &(_, _, offset) = self.ring().iter().find(|(name, ..)| name.eq_ignore_ascii_case(side))?;
        self.at(moved(self.spot(face), offset))
    }

    /// Half of the way from one face to the next.
    fn half_step(&self, direction: Direction) -> Option<Spot> {
        let found = self.ring().iter().find(|(name, ..)| name.eq_ignore_ascii_case(direction.name()));
        found.filter(|_| self.geometry.directions().contains(direction)).map(|&(_, _, offset)| offset)
    }

    /// The next cell of the same sort in a direction.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let half = self.half_step(direction)?;
        self.at(moved(moved(self.spot(cell), half), half))
    }

    /// The edge or the corner that touches a cell, and lies in a direction from it.
    pub fn towards(&self, cell: Cell, direction: Direction, sort: Sort) -> Option<Cell> {
        self.around[cell.index()][direction as usize][usize::from(sort == Sort::Corner)]
    }

    pub fn sort(&self, cell: Cell) -> Sort {
        self.part(cell).map_or(Sort::Face, |part| part.sort)
    }

    pub fn touching(&self, cell: Cell) -> &[Cell] {
        &self.touching[cell.index()]
    }

    /// Adds to `out` the cells of a sort that touch any of a set.
    pub fn add_touching(&self, set: &[u64], sort: Sort, out: &mut [u64]) {
        for &other in bits::cells(set).flat_map(|cell| self.touching(cell)).filter(|&&other| self.sort(other) == sort) {
            bits::insert(out, other);
        }
    }

    /// The steps from a face to those that share a side with it. An edge or a corner has none.
    pub fn crossings(&self, cell: Cell) -> &[Crossing] {
        self.crossings.get(cell.index()).map_or(&[], |crossings| crossings)
    }
}
