//! Geometry: the shapes of boards, their cells and directions, and sets of cells.
//!
//! Cells are numbered row by row from the bottom left of the board's bounding rectangle, and a
//! set of cells holds one bit for each number. Hexes, holes and wrapping edges change only which
//! cell a step leads to, so everything above this folder treats all boards alike. A grid's edges and
//! corners are more numbers after those, and a graph has only such numbers.

pub mod bits;
mod cell;
pub mod counts;
mod direction;
mod flood;
mod geometry;
mod graph;
mod grid;
mod mesh;
mod paths;
mod reach;
mod set;
mod shift;
mod stride;
mod symmetry;
pub mod tables;
mod vector;

pub use cell::{Cell, file_name, parse_coordinates};
pub use direction::{Direction, Directions};
pub use geometry::{Geometry, MAX_SIDE, Shape};
pub use graph::{Graph, MAX_POINTS, Point};
pub use grid::Board;
pub use mesh::{MAX_MESHED_FACES, Mesh, Part, Sort};
pub use set::CellSet;
pub use stride::Stride;
pub use symmetry::CellMap;

#[cfg(test)]
mod tests;
