//! The turns and reflections that carry a board onto itself.

use super::{Board, Cell, Shape};

/// Where each cell goes, by its number. A hole stays where it is.
pub type CellMap = Vec<Cell>;

/// A cell's place along two axes, which on hexes meet at sixty degrees.
type Point = (i64, i64);

impl Board {
    /// Each different one, and first the one that moves nothing.
    pub fn symmetries(&self) -> Vec<CellMap> {
        let is_square = self.geometry().shape == Shape::Square;
        let turn = |(x, y): Point| if is_square { (-y, x) } else { (-y, x + y) };
        let mut points: Vec<Point> = self.cells().cells().map(|cell| self.point(cell)).collect();
        let mut found = Vec::new();
        for _ in 0..if is_square { 4 } else { 6 } {
            let reflected: Vec<Point> = points.iter().map(|&(x, y)| (y, x)).collect();
            for map in [&points, &reflected].into_iter().filter_map(|moved| self.laid_back(moved)) {
                if !found.contains(&map) {
                    found.push(map);
                }
            }
            points = points.into_iter().map(turn).collect();
        }
        found
    }

    fn slant(&self, row: i64) -> i64 {
        if self.geometry().shape == Shape::HexRectangle { (row + 1).div_euclid(2) } else { 0 }
    }

    fn point(&self, cell: Cell) -> Point {
        let (column, row) = self.geometry().coordinates(cell);
        (i64::from(column) - self.slant(row.into()), row.into())
    }

    /// Slides the board's moved cells back over it. `None` if they do not fit.
    fn laid_back(&self, moved: &[Point]) -> Option<CellMap> {
        let (corner, moved_corner) = (self.cells().cells().map(|cell| self.point(cell)).min()?, moved.iter().min()?);
        let mut map: CellMap = (0..self.geometry().area() as u32).map(Cell).collect();
        for (cell, (x, y)) in self.cells().cells().zip(moved) {
            let row = y - moved_corner.1 + corner.1;
            let column = x - moved_corner.0 + corner.0 + self.slant(row);
            map[cell.index()] = self.cell(column.try_into().ok()?, row.try_into().ok()?)?;
        }
        Some(map)
    }
}
