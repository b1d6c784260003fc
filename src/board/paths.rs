//! Paths and lines, on grids and graphs alike.

use smallvec::SmallVec;

use super::{Board, Cell, CellSet, Directions, Shape, bits};

/// An answer, and how many cells were looked at for it.
pub type Worked<T> = (T, u64);

impl Board {
    /// Calls `visit` with each cell that shares a side or a link with this one, unless an edge of `barriers` is between.
    #[inline]
    fn each_beside(&self, cell: Cell, barriers: &[u64], mut visit: impl FnMut(Cell)) {
        if let Some(graph) = self.graph() {
            graph.links(cell).iter().copied().for_each(visit);
        } else if let Some(mesh) = self.mesh() {
            for crossing in mesh.crossings(cell) {
                if crossing.over.is_none_or(|edge| !bits::contains(barriers, edge)) {
                    visit(crossing.to);
                }
            }
        } else {
            let sides = if self.geometry().shape == Shape::Square { Directions::ORTHOGONAL } else { Directions::HEX };
            sides.iter().filter_map(|direction| self.step(cell, direction)).for_each(visit);
        }
    }

    /// The fewest steps from one set to another that neither enter nor cross a cell of `barriers`.
    pub fn path_length(&self, from: &[u64], to: &[u64], barriers: &[u64]) -> Worked<Option<u32>> {
        match self.mesh().and_then(|mesh| mesh.open_joins(barriers)) {
            Some(joins) => self.path_in_one_number(&joins, from, to, barriers),
            None => self.path_by_cells(from, to, barriers),
        }
    }

    /// Takes a step from all cells at once, over the `joins` between faces.
    fn path_in_one_number(
        &self,
        joins: &[(u32, u128)],
        from: &[u64],
        to: &[u64],
        barriers: &[u64],
    ) -> Worked<Option<u32>> {
        if from.iter().zip(to).any(|(from, to)| from & to != 0) {
            return (Some(0), 0);
        }
        let faces = u128::MAX >> (u128::BITS as usize - self.geometry().faces());
        let narrow = |set: &[u64]| faces & (u128::from(set[0]) | u128::from(set.get(1).copied().unwrap_or(0)) << 64);
        let (mut front, goal, mut steps) = (narrow(from), narrow(to), 0);
        let mut open = !narrow(barriers) & !front;
        while front != 0 && front & goal == 0 {
            let step = |&(distance, lower): &(u32, u128)| (front & lower) << distance | (front >> distance) & lower;
            front = open & joins.iter().map(step).fold(0, |all, some| all | some);
            open &= !front;
            steps += 1;
        }
        ((front != 0).then_some(steps), 8 + u64::from(steps))
    }

    fn path_by_cells(&self, from: &[u64], to: &[u64], barriers: &[u64]) -> Worked<Option<u32>> {
        let mut queue: SmallVec<[(Cell, u32); 128]> = bits::cells(from).map(|cell| (cell, 0)).collect();
        let (mut closed, mut done) = (CellSet::from(barriers), 0);
        let closed: &mut [u64] = &mut closed;
        bits::unite(closed, from);
        while let Some(&(cell, steps)) = queue.get(done) {
            if bits::contains(to, cell) {
                return (Some(steps), 4 * done as u64);
            }
            self.each_beside(cell, barriers, |next| {
                if !bits::contains(closed, next) {
                    bits::insert(closed, next);
                    queue.push((next, steps + 1));
                }
            });
            done += 1;
        }
        (None, 4 * done as u64)
    }

    /// The next cell of the straight line that leads from one cell through another.
    pub fn beyond(&self, from: Cell, over: Cell) -> Worked<Option<Cell>> {
        let Some(graph) = self.graph() else {
            let (direction, steps) = self.direction(from, over);
            return (direction.and_then(|direction| self.step(over, direction)), steps);
        };
        let mut work = 0;
        let found =
            graph.ways_from(from).find_map(|way| way.inspect(|_| work += 1).skip_while(|&it| it != over).nth(1));
        (found, work)
    }

    /// Writes to `out` the cells of a set that are among `length` of it in a line. Returns the passes over a set that it took.
    pub fn in_lines(&self, set: &[u64], length: u64, out: &mut [u64]) -> u64 {
        out.fill(0);
        if let Some(graph) = self.graph() {
            return graph.add_runs(set, length as usize, out).div_ceil(self.words() as u64 + 4);
        }
        let (mut passes, mut reached, mut next) = (0, self.no_cells(), self.no_cells());
        for axis in self.geometry().directions().axes().iter() {
            passes += self.runs(set, axis, length, &mut reached);
            for _ in 0..if bits::is_empty(&reached) { 0 } else { length } {
                bits::unite(out, &reached);
                self.shift(&reached, axis, &mut next);
                std::mem::swap(&mut reached, &mut next);
                passes += 1;
            }
        }
        passes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Geometry, Sort};

    #[test]
    fn a_path_over_all_cells_at_once_is_as_long_as_one_found_cell_by_cell() {
        for (shape, columns, rows) in
            [(Shape::Square, 16, 8), (Shape::Square, 1, 5), (Shape::HexRectangle, 7, 6), (Shape::HexRhombus, 9, 9)]
        {
            let geometry = Geometry { shape, columns, rows, wrap: false, extra: 0 };
            let faces = geometry.select(|column, row| (column * 7 + row * 3) % 11 != 5);
            let board = Board::new(geometry, faces).with_parts(&[Sort::Edge, Sort::Corner]);
            let every = |step: u32, first: u32| {
                let mut set = board.no_cells();
                set.extend(board.cells().cells().filter(|cell| (cell.0 * cell.0 / 3 + cell.0) % step == first % step));
                set
            };
            for seed in 0..300 {
                let (from, to, barriers) = (every(97, seed), every(89, seed + 40), every(2 + seed % 9, seed));
                assert_eq!(board.path_length(&from, &to, &barriers).0, board.path_by_cells(&from, &to, &barriers).0);
            }
        }
    }
}
