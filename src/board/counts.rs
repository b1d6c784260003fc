//! Neighbour counts for every cell at once.
//!
//! A count from 0 to 8 is sliced into four sets: the first holds the cells whose count is odd,
//! the second those with the 2 bit, and so on. One word of arithmetic then serves 64 cells.

use super::{Board, Directions};

/// How many sets a table of counts takes.
pub const PLANES: usize = 4;

/// Writes to `out` how many neighbours in `set` each cell has, looking along `directions`.
pub fn count(board: &Board, set: &[u64], directions: Directions, out: &mut [u64]) {
    out.fill(0);
    let words = board.words();
    let (low, high) = out.split_at_mut(2 * words);
    let ((ones, twos), (fours, eights)) = (low.split_at_mut(words), high.split_at_mut(words));
    let mut found = board.no_cells();
    for direction in directions.iter() {
        board.shift(set, direction.opposite(), &mut found);
        let planes = ones.iter_mut().zip(&mut *twos).zip(&mut *fours).zip(&mut *eights);
        for ((((one, two), four), eight), &found) in planes.zip(found.iter()) {
            let mut carry = found;
            for plane in [one, two, four, eight] {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
        }
    }
}

/// Writes to `out` the cells whose count is from `low` to `high`.
pub fn in_range(board: &Board, counts: &[u64], low: i64, high: i64, out: &mut [u64]) {
    let words = board.words();
    let plane = |index: usize| &counts[index * words..][..words];
    let (low, above) = (bit_masks(low), bit_masks(high.saturating_add(1)));
    let planes = plane(0).iter().zip(plane(1)).zip(plane(2)).zip(plane(3));
    let outs = out.iter_mut().zip(board.cells().iter());
    for ((out, cells), (((&one, &two), &four), &eight)) in outs.zip(planes) {
        let count = [one, two, four, eight];
        *out = at_least(count, low) & !at_least(count, above) & cells;
    }
}

/// Each bit of a threshold, spread over a whole word.
fn bit_masks(threshold: i64) -> [u64; PLANES] {
    let threshold = threshold.clamp(0, 15) as u64;
    std::array::from_fn(|bit| (threshold >> bit & 1).wrapping_neg())
}

/// Compares 64 counts with a threshold, from the lowest bit up.
#[inline]
fn at_least(count: [u64; PLANES], threshold: [u64; PLANES]) -> u64 {
    let bits = count.into_iter().zip(threshold);
    bits.fold(u64::MAX, |so_far, (bit, needed)| (bit & so_far) | (!needed & (bit | so_far)))
}
