//! Sets of cells as borrowed words, wherever they live: in a state, a register spill or a buffer.

use std::ops::Range;

use super::Cell;
use super::vector::vectorised;

pub fn contains(set: &[u64], cell: Cell) -> bool {
    set.get(cell.index() / 64).is_some_and(|word| word >> (cell.index() % 64) & 1 == 1)
}

pub fn insert(set: &mut [u64], cell: Cell) {
    set[cell.index() / 64] |= 1 << (cell.index() % 64);
}

/// Adds the cells with these numbers, a word at a time.
pub fn insert_run(set: &mut [u64], Range { mut start, end }: Range<u32>) {
    while start < end {
        let count = (end - start).min(64 - start % 64);
        set[start as usize / 64] |= u64::MAX >> (64 - count) << (start % 64);
        start += count;
    }
}

pub fn remove(set: &mut [u64], cell: Cell) {
    set[cell.index() / 64] &= !(1 << (cell.index() % 64));
}

pub fn count(set: &[u64]) -> u64 {
    vectorised(
        set.len(),
        #[inline(always)]
        || set.iter().map(|word| u64::from(word.count_ones())).sum(),
    )
}

pub fn is_empty(set: &[u64]) -> bool {
    set.chunks(16).all(|words| words.iter().fold(0, |any, word| any | word) == 0)
}

/// Adds `other` to `set`.
pub fn unite(set: &mut [u64], other: &[u64]) {
    update(set, other, |a, b| a | b);
}

/// Keeps the part of `set` that is in `other`.
pub fn intersect(set: &mut [u64], other: &[u64]) {
    update(set, other, |a, b| a & b);
}

/// Takes `other` out of `set`.
pub fn subtract(set: &mut [u64], other: &[u64]) {
    update(set, other, |a, b| a & !b);
}

/// Writes `combine` of each pair of words to `out`.
pub fn zip(out: &mut [u64], a: &[u64], b: &[u64], combine: impl Fn(u64, u64) -> u64) {
    vectorised(
        out.len(),
        #[inline(always)]
        || {
            for (out, (&a, &b)) in out.iter_mut().zip(a.iter().zip(b)) {
                *out = combine(a, b);
            }
        },
    );
}

fn update(set: &mut [u64], other: &[u64], combine: impl Fn(u64, u64) -> u64) {
    vectorised(
        set.len(),
        #[inline(always)]
        || set.iter_mut().zip(other).for_each(|(a, &b)| *a = combine(*a, b)),
    );
}

/// The cells of a set, lowest number first.
pub fn cells(set: &[u64]) -> impl Iterator<Item = Cell> + '_ {
    (0_u32..).zip(set).flat_map(|(index, &word)| ones(word).map(move |bit| Cell(index * 64 + bit)))
}

pub fn first(set: &[u64]) -> Option<Cell> {
    let index = set.iter().position(|&word| word != 0)?;
    Some(Cell(64 * index as u32 + set[index].trailing_zeros()))
}

/// The positions of a word's set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The cell that has `n` cells of the set before it.
pub fn nth(set: &[u64], mut n: u64) -> Option<Cell> {
    for (index, &word) in (0_u32..).zip(set) {
        let here = u64::from(word.count_ones());
        if n < here {
            return Some(Cell(index * 64 + select(word, n as u32)));
        }
        n -= here;
    }
    None
}

/// For each byte, the position of its first, second, ... set bit.
static SELECT_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            let before = (byte & ((1 << bit) - 1)) as u8;
            table[byte][before.count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

/// The position of the set bit that has `n` set bits below it, which must exist.
///
/// Random playouts call this once a move, so it has no branch to mispredict.
#[inline]
pub fn select(word: u64, n: u32) -> u32 {
    const LOW: u64 = 0x0101_0101_0101_0101;
    const HIGH: u64 = LOW << 7;
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let bytes = (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
    let running = bytes.wrapping_mul(LOW);
    // A byte keeps its high bit if the running count there exceeds n.
    let beyond = (running | HIGH).wrapping_sub(u64::from(n + 1).wrapping_mul(LOW)) & HIGH;
    let shift = beyond.trailing_zeros() & 56;
    let before = ((running << 8) >> shift) as u8;
    let byte = (word >> shift) as u8;
    shift + u32::from(SELECT_IN_BYTE[usize::from(byte)][(n as u8).wrapping_sub(before) as usize % 8])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn select_agrees_with_counting() {
        let mut word = 0x9e37_79b9_7f4a_7c15_u64;
        for round in 0..2000 {
            word = word.rotate_left(17).wrapping_mul(0x2545_f491_4f6c_dd1d) ^ round;
            for word in [word, word & word << 3, word | word << 1, u64::MAX, 1 << 63] {
                for (n, bit) in (0..).zip(ones(word)) {
                    assert_eq!(select(word, n), bit);
                }
            }
        }
    }
}
