//! Neighbour counts for every cell at once.
//!
//! A count from 0 to 8 is sliced into four sets: the first holds the cells whose count is odd,
//! the second those with the 2 bit, and so on. One word of arithmetic then serves 64 cells.

use super::vector::vectorised;
use super::{Board, Direction, Directions};

/// How many sets a table of counts takes.
pub const PLANES: usize = 4;

/// Writes to `out` how many neighbours in `set` each cell has, looking along `directions`.
pub fn count(board: &Board, set: &[u64], directions: Directions, out: &mut [u64]) {
    let words = board.words();
    let found = Direction::ALL.map(|direction| {
        let mut found = board.no_cells();
        if directions.contains(direction) {
            board.add_shifted(set, direction.opposite(), &mut found);
        }
        found
    });
    let (low, high) = out.split_at_mut(2 * words);
    let ((ones, twos), (fours, eights)) = (low.split_at_mut(words), high.split_at_mut(words));
    vectorised(
        words,
        #[inline(always)]
        || {
            let (found, eights) = (found.each_ref().map(|it| &it[..words]), &mut eights[..words]);
            for word in 0..words {
                [ones[word], twos[word], fours[word], eights[word]] = sum(found.map(|it| it[word]));
            }
        },
    );
}

/// Adds eight bits, 64 times over, with a tree of full adders.
#[inline(always)]
fn sum([a, b, c, d, e, f, g, h]: [u64; 8]) -> [u64; PLANES] {
    let add = |x: u64, y: u64, z: u64| (x ^ y ^ z, (x & y) | (z & (x ^ y)));
    let ((first, first_carry), (second, second_carry), (third, third_carry)) =
        (add(a, b, c), add(d, e, f), add(g, h, 0));
    let ((ones, last_carry), (pairs, four)) = (add(first, second, third), add(first_carry, second_carry, third_carry));
    let (twos, other_four) = add(pairs, last_carry, 0);
    [ones, twos, four ^ other_four, four & other_four]
}

/// Writes to `out` the cells whose count is from `low` to `high`.
pub fn in_range(board: &Board, counts: &[u64], low: i64, high: i64, out: &mut [u64]) {
    let words = board.words();
    let plane = |index: usize| &counts[index * words..][..words];
    let (low, above) = (bit_masks(low), bit_masks(high.saturating_add(1)));
    let planes = plane(0).iter().zip(plane(1)).zip(plane(2)).zip(plane(3));
    let outs = out.iter_mut().zip(board.cells().iter());
    vectorised(
        words,
        #[inline(always)]
        || {
            for ((out, cells), (((&one, &two), &four), &eight)) in outs.zip(planes) {
                let count = [one, two, four, eight];
                *out = at_least(count, low) & !at_least(count, above) & cells;
            }
        },
    );
}

/// Each bit of a threshold, spread over a whole word.
fn bit_masks(threshold: i64) -> [u64; PLANES] {
    let threshold = threshold.clamp(0, 15) as u64;
    std::array::from_fn(|bit| (threshold >> bit & 1).wrapping_neg())
}

/// Compares 64 counts with a threshold, from the lowest bit up.
#[inline(always)]
fn at_least(count: [u64; PLANES], threshold: [u64; PLANES]) -> u64 {
    let bits = count.into_iter().zip(threshold);
    bits.fold(u64::MAX, |so_far, (bit, needed)| (bit & so_far) | (!needed & (bit | so_far)))
}
