//! Geometry: the shapes of boards, their cells and directions, and sets of cells.
//!
//! Cells are numbered row by row from the bottom left of the board's bounding rectangle, and a
//! set of cells holds one bit for each number. Hexes, holes and wrapping edges change only which
//! cell a step leads to, so everything above this folder treats all boards alike.

pub mod bits;
mod cell;
pub mod counts;
mod direction;
mod flood;
mod grid;
mod reach;
mod set;
mod shift;
mod stride;
mod symmetry;
pub mod tables;
mod vector;

pub use cell::{Cell, file_name, parse_coordinates};
pub use direction::{Direction, Directions};
pub use grid::{Board, Geometry, MAX_SIDE, Shape};
pub use set::CellSet;
pub use stride::Stride;
pub use symmetry::CellMap;

#[cfg(test)]
mod tests;
