//! Distances, lines and rays.
//!
//! The functions that repeat a step return how many steps they took, so that a script can be
//! charged for the work.

use smallvec::SmallVec;

use super::{Board, Cell, CellSet, Direction, Directions, Geometry, Shape, bits};

impl Geometry {
    /// The fewest steps from one cell to another, ignoring holes. Diagonal steps count as one.
    pub fn distance(&self, a: Cell, b: Cell) -> u32 {
        let signed = |cell| {
            let (column, row) = self.coordinates(cell);
            (i64::from(column), i64::from(row))
        };
        let (a, b) = (signed(a), signed(b));
        let laps: &[i64] = if self.wrap { &[0, -1, 1] } else { &[0] };
        let mut least = i64::MAX;
        for across in laps {
            for up in laps {
                let column = b.0 + across * i64::from(self.columns);
                let row = b.1 + up * i64::from(self.rows);
                least = least.min(self.unwrapped_distance(a, (column, row)));
            }
        }
        least as u32
    }

    /// What to take from a column in this row to get one that runs straight.
    fn slant(&self, row: i64) -> i64 {
        match self.shape {
            Shape::HexRectangle => (row + 1).div_euclid(2),
            Shape::Square | Shape::HexRhombus | Shape::Graph => 0,
        }
    }

    /// The place nearest to a point, whose coordinates run straight.
    fn nearest(&self, across: f64, up: f64) -> (i64, i64) {
        let (mut column, mut row) = (across.round(), up.round());
        if self.shape != Shape::Square {
            // A hex has three coordinates that add up to 0. The one that was rounded most gives way.
            let third = (-across - up).round();
            let [off_column, off_row, off_third] = [column - across, row - up, third + across + up].map(f64::abs);
            if off_column > off_row && off_column > off_third {
                column = -row - third;
            } else if off_row > off_third {
                row = -column - third;
            }
        }
        (column as i64 + self.slant(row as i64), row as i64)
    }

    fn unwrapped_distance(&self, a: (i64, i64), b: (i64, i64)) -> i64 {
        let across = (b.0 - self.slant(b.1)) - (a.0 - self.slant(a.1));
        let up = b.1 - a.1;
        let straight = across.abs().max(up.abs());
        match self.shape {
            Shape::Square | Shape::Graph => straight,
            Shape::HexRectangle | Shape::HexRhombus => straight.max((across + up).abs()),
        }
    }

    /// After how many steps in a direction a walk is back where it began, if the board wraps.
    pub fn lap(&self, direction: Direction) -> Option<u64> {
        let (columns, rows) = (u64::from(self.columns), u64::from(self.rows));
        let (right, up) = direction.offset();
        let steps = match self.shape {
            _ if !self.wrap => return None,
            _ if up == 0 => columns,
            // Two steps cross two ranks and one file.
            Shape::HexRectangle => 2 * least_common_multiple(columns, rows / 2),
            Shape::HexRhombus if right == up => rows,
            Shape::Square if right == 0 => rows,
            Shape::Square | Shape::HexRhombus | Shape::Graph => least_common_multiple(columns, rows),
        };
        Some(steps)
    }

    /// Whether a line of this many cells would wrap round and use a cell twice.
    pub fn overlaps(&self, direction: Direction, length: u64) -> bool {
        self.lap(direction).is_some_and(|lap| length > lap)
    }
}

fn least_common_multiple(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    a / divisor * b
}

impl Board {
    /// The direction of the shortest straight line from one cell to another, if there is one, and the steps taken
    /// to find out.
    ///
    /// Where edges join, that line can be longer than the cells' distance: it may go the other way round a hole,
    /// or wind round the board.
    pub fn direction(&self, from: Cell, to: Cell) -> (Option<Direction>, u64) {
        let geometry = self.geometry();
        let longest = if geometry.wrap || !self.is_grid() { u64::MAX } else { geometry.distance(from, to).into() };
        let mut walks: SmallVec<[(Direction, Cell); 8]> = geometry.directions().iter().map(|it| (it, from)).collect();
        let mut steps = 0;
        while steps < longest && !walks.is_empty() {
            steps += 1;
            walks.retain(|(direction, cell)| {
                *cell = self.step(*cell, *direction).unwrap_or(from);
                *cell != from
            });
            if let Some(&(direction, _)) = walks.iter().find(|&&(_, cell)| cell == to) {
                return (Some(direction), steps);
            }
        }
        (None, steps)
    }

    /// Writes to `out` the cells strictly between two cells on a straight line.
    pub fn between(&self, from: Cell, to: Cell, out: &mut [u64]) -> u64 {
        out.fill(0);
        if let Some(graph) = self.graph() {
            let mut work = 0;
            let way = graph.ways_from(from).find(|way| way.clone().inspect(|_| work += 1).any(|cell| cell == to));
            way.into_iter().flatten().take_while(|&cell| cell != to).for_each(|cell| bits::insert(out, cell));
            return work;
        }
        let (direction, steps) = self.direction(from, to);
        if let Some(direction) = direction {
            let line = std::iter::successors(Some(from), |&cell| self.step(cell, direction));
            for cell in line.skip(1).take_while(|&cell| cell != to) {
                bits::insert(out, cell);
            }
        }
        steps
    }

    /// Writes to `out` the cell nearest to each step along the line between two cells. Returns the number of steps.
    pub fn sight_line(&self, one: Cell, other: Cell, out: &mut [u64]) -> u64 {
        /// Settles a line that runs exactly between two cells.
        const NUDGE: f64 = 1e-6;
        let geometry = self.geometry();
        let [from, to] = [one.min(other), one.max(other)].map(|cell| {
            let (column, row) = geometry.coordinates(cell);
            (i64::from(column), i64::from(row))
        });
        let steps = geometry.unwrapped_distance(from, to);
        let [start, end] = [from, to].map(|(column, row)| [(column - geometry.slant(row)) as f64, row as f64]);
        out.fill(0);
        for step in 1..steps {
            let [across, up] = [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * step as f64 / steps as f64);
            let (column, row) = geometry.nearest(across + NUDGE, up + 2.0 * NUDGE);
            if let Some(cell) = u32::try_from(column).ok().and_then(|column| self.cell(column, row as u32)) {
                bits::insert(out, cell);
            }
        }
        steps as u64
    }

    /// Adds to `out` the cells at most `distance` from `centre`, on a board with no holes.
    pub fn add_disc(&self, centre: Cell, distance: u32, out: &mut [u64]) {
        let geometry = self.geometry();
        let (column, row) = geometry.coordinates(centre);
        if geometry.shape == Shape::Square && !geometry.wrap {
            let near = |middle: u32, size: u32| {
                middle.saturating_sub(distance)..middle.saturating_add(distance).min(size - 1) + 1
            };
            let columns = near(column, geometry.columns);
            for start in near(row, geometry.rows).map(|row| row * geometry.columns) {
                bits::insert_run(out, start + columns.start..start + columns.end);
            }
            return;
        }
        let span = |middle: u32, size: u32| {
            let (middle, reach) = (i64::from(middle), i64::from(distance.min(size)));
            middle - reach..=middle + reach
        };
        for row in span(row, geometry.rows) {
            for column in span(column, geometry.columns) {
                let near = self
                    .existing(geometry.locate(column, row))
                    .filter(|&cell| geometry.shape == Shape::Square || geometry.distance(centre, cell) <= distance);
                if let Some(cell) = near {
                    bits::insert(out, cell);
                }
            }
        }
    }

    /// Grows `set` by up to `limit` steps in `directions`, entering only cells of `through`.
    pub fn grow(&self, set: &mut [u64], directions: Directions, through: &[u64], limit: u64) -> u64 {
        if let Some(graph) = self.graph() {
            return graph.grow(set, through, limit).div_ceil(self.words() as u64 + 4);
        }
        let mut next = self.no_cells();
        for steps in 0..limit {
            self.neighbours(set, directions, &mut next);
            bits::intersect(&mut next, through);
            bits::subtract(&mut next, set);
            if bits::is_empty(&next) {
                return steps + 1;
            }
            bits::unite(set, &next);
        }
        limit
    }

    /// Writes to `out` the cells that `set` sees along `directions`: each ray passes through
    /// `open` cells and ends on the first other cell, which it includes. No ray is longer than `limit`.
    pub fn rays(&self, set: &[u64], directions: Directions, open: &[u64], limit: u64, out: &mut [u64]) -> u64 {
        out.fill(0);
        let mut steps = 0_u64;
        if let Some(graph) = self.graph() {
            for way in bits::cells(set).flat_map(|from| graph.ways_from(from)) {
                for cell in way {
                    bits::insert(out, cell);
                    steps += 1;
                    // The ray from another point of the set goes on for this one.
                    if !bits::contains(open, cell) || bits::contains(set, cell) {
                        break;
                    }
                }
            }
            return steps.div_ceil(self.words() as u64);
        }
        // A few cells' rays are quicker to walk than to sweep.
        if bits::count(set) <= 2 + self.words() as u64 / 16 {
            for from in bits::cells(set) {
                steps += directions.iter().map(|direction| self.ray(from, direction, open, out)).sum::<u64>();
            }
            return steps.div_ceil(self.words() as u64);
        }
        let mut seen = self.no_cells();
        for direction in directions.iter() {
            let mut passed = CellSet::from(set);
            steps += self.grow(&mut passed, Directions::from_iter([direction]), open, limit);
            self.shift(&passed, direction, &mut seen);
            bits::unite(out, &seen);
        }
        steps
    }

    /// Adds one ray to `out`, and returns its length.
    fn ray(&self, from: Cell, direction: Direction, open: &[u64], out: &mut [u64]) -> u64 {
        let (mut here, mut length) = (from, 0);
        while let Some(next) = self.step(here, direction) {
            bits::insert(out, next);
            (here, length) = (next, length + 1);
            if next == from || !bits::contains(open, next) {
                break;
            }
        }
        length
    }

    /// Writes to `out` the cells of `set` that begin a run of `length` different cells of it.
    pub fn runs(&self, set: &[u64], direction: Direction, length: u64, out: &mut [u64]) -> u64 {
        if self.geometry().overlaps(direction, length) {
            out.fill(0);
            return 1;
        }
        out.copy_from_slice(set);
        let mut before = self.no_cells();
        for steps in 1..length {
            self.shift(out, direction.opposite(), &mut before);
            bits::intersect(&mut before, set);
            if *before == *out {
                return steps;
            }
            out.copy_from_slice(&before);
        }
        length
    }
}
