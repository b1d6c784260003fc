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
