//! The turns and reflections that carry a board onto itself.

use super::{Board, Cell, Shape};

/// Where each cell goes, by its number. A hole stays where it is.
pub type CellMap = Vec<Cell>;

/// A cell's place along two axes, which on hexes meet at sixty degrees.
type Point = (i64, i64);

impl Board {
    /// Each different one, and first the one that moves nothing.
    pub fn symmetries(&self) -> Vec<CellMap> {
        if !self.is_grid() {
            return self.symmetries_of_places();
        }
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

    /// Where a cell of a graph or of a grid with edges lies, in widths of a cell.
    fn place(&self, cell: Cell) -> [f32; 2] {
        let Some(mesh) = self.mesh() else {
            return self.graph().map_or([0.0; 2], |graph| graph.points[cell.index()].at);
        };
        let pitch = if self.geometry().shape == Shape::Square { 1.0 } else { 0.75_f32.sqrt() };
        let ([x, y], [across, up]) = (mesh.spot(cell), mesh.fineness());
        [x as f32 / across as f32, pitch * y as f32 / up as f32]
    }

    /// Those turns about the middle, by twelfths, and those reflections that bring each cell to the place of another.
    fn symmetries_of_places(&self) -> Vec<CellMap> {
        const NEAR: f32 = 0.1;
        let places: Vec<(Cell, [f32; 2])> = self.cells().cells().map(|cell| (cell, self.place(cell))).collect();
        let middle = [0, 1].map(|axis| places.iter().map(|(_, at)| at[axis]).sum::<f32>() / places.len() as f32);
        let map = |twelfths: u8, mirror: f32| {
            let (sine, cosine) = (f32::from(twelfths) * std::f32::consts::TAU / 12.0).sin_cos();
            let mut map: CellMap = (0..self.geometry().area() as u32).map(Cell).collect();
            let mut taken = self.no_cells();
            for (cell, at) in &places {
                let [x, y] = [mirror * (at[0] - middle[0]), at[1] - middle[1]];
                let image = [middle[0] + x * cosine - y * sine, middle[1] + x * sine + y * cosine];
                let is_there = |other: &[f32; 2]| (other[0] - image[0]).hypot(other[1] - image[1]) < NEAR;
                map[cell.index()] = places.iter().find(|(other, at)| is_there(at) && !taken.contains(*other))?.0;
                taken.extend([map[cell.index()]]);
            }
            Some(map)
        };
        let mut found = vec![(0..self.geometry().area() as u32).map(Cell).collect()];
        for map in (0..12).flat_map(|twelfths| [map(twelfths, 1.0), map(twelfths, -1.0)]).flatten() {
            if !found.contains(&map) {
                found.push(map);
            }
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
