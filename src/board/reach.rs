//! Distances, lines and connected areas.
//!
//! The functions that repeat a step return how many steps they took, so that a script can be
//! charged for the work.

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

    fn unwrapped_distance(&self, a: (i64, i64), b: (i64, i64)) -> i64 {
        let slant = |row: i64| match self.shape {
            Shape::HexRectangle => (row + 1).div_euclid(2),
            Shape::Square | Shape::HexRhombus => 0,
        };
        let across = (b.0 - slant(b.1)) - (a.0 - slant(a.1));
        let up = b.1 - a.1;
        let straight = across.abs().max(up.abs());
        match self.shape {
            Shape::Square => straight,
            Shape::HexRectangle | Shape::HexRhombus => straight.max((across + up).abs()),
        }
    }
}

impl Board {
    /// The direction of the shortest straight line from one cell to another, if there is one.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        let distance = self.geometry().distance(from, to);
        let mut directions = self.geometry().directions().iter();
        directions.find(|&it| distance > 0 && self.walk(from, it, distance) == Some(to))
    }

    /// Writes to `out` the cells strictly between two cells on a straight line.
    pub fn between(&self, from: Cell, to: Cell, out: &mut [u64]) {
        out.fill(0);
        if let Some(direction) = self.direction(from, to) {
            let line = std::iter::successors(Some(from), |&cell| self.step(cell, direction));
            for cell in line.skip(1).take_while(|&cell| cell != to) {
                bits::insert(out, cell);
            }
        }
    }

    /// Writes to `out` the cells at most `distance` from `centre`, ignoring holes on the way.
    pub fn disc(&self, centre: Cell, distance: u32, out: &mut [u64]) {
        out.fill(0);
        let geometry = self.geometry();
        let (column, row) = geometry.coordinates(centre);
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
        let mut steps = 0;
        let mut seen = self.no_cells();
        for direction in directions.iter() {
            let mut passed = CellSet::from(set);
            steps += self.grow(&mut passed, Directions::from_iter([direction]), open, limit);
            self.shift(&passed, direction, &mut seen);
            bits::unite(out, &seen);
        }
        steps
    }

    /// Writes to `out` the cells of `set` that begin a run of `length` of its cells.
    pub fn runs(&self, set: &[u64], direction: Direction, length: u64, out: &mut [u64]) -> u64 {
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
