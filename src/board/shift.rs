//! Moving a whole set of cells one step at once.

use super::{Board, Direction, Directions};

impl Board {
    /// Writes to `out` the cells one step from `set` in a direction.
    pub fn shift(&self, set: &[u64], direction: Direction, out: &mut [u64]) {
        self.neighbours(set, Directions::from_iter([direction]), out);
    }

    /// Writes to `out` the cells one step from `set` in any of the directions, or along any link of a graph.
    pub fn neighbours(&self, set: &[u64], directions: Directions, out: &mut [u64]) {
        out.fill(0);
        if let Some(graph) = self.graph() {
            graph.add_neighbours(set, out);
        }
        directions.iter().for_each(|direction| self.add_shifted(set, direction, out));
    }

    /// Adds to `out` the cells one step from `set` in a direction.
    #[inline]
    pub(super) fn add_shifted(&self, set: &[u64], direction: Direction, out: &mut [u64]) {
        for stride in self.strides(direction) {
            super::vector::vectorised(
                set.len(),
                #[inline(always)]
                || stride.add_to(set, out),
            );
        }
    }
}
