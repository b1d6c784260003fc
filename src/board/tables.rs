//! A number for each cell, read and written over whole sets.
//!
//! A table holds two 32-bit numbers in each word, the lower cell's in the low half.

use pulp::{Simd, WithSimd};

use super::{Cell, bits};

/// Each of 32 cells' bit in half a word of a set, in the order of their numbers in memory.
static BITS: [u32; 32] = {
    let (mut bits, mut place) = ([0; 32], 0);
    while place < 32 {
        bits[place] = 1 << (place ^ FLIP);
        place += 1;
    }
    bits
};
/// What to flip in a cell's number to find its half of a word in memory.
const FLIP: usize = cfg!(target_endian = "big") as usize;

/// What a cell's number becomes.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Set(i32),
    /// It wraps round.
    Add(i32),
}

/// Adds to `out` the cells of `among` whose number is from `low` to `high`.
pub fn select(table: &[u64], among: &[u64], low: i32, high: i32, out: &mut [u64]) {
    if low <= high {
        let numbers = bytemuck::cast_slice(table);
        pulp::Arch::new().dispatch(Select { numbers, among, low: low as u32, span: high.abs_diff(low), out });
    }
}

/// Returns whether a number has wrapped round.
pub fn update(table: &mut [u64], cells: &[u64], change: Change) -> bool {
    let (kept, added) = match change {
        Change::Set(value) => (0, value as u32),
        Change::Add(amount) => (u32::MAX, amount as u32),
    };
    pulp::Arch::new().dispatch(Update { numbers: bytemuck::cast_slice_mut(table), cells, kept, added })
}

/// The cells of a set in one half of a word.
#[inline(always)]
fn half(set: &[u64], index: usize) -> u32 {
    set.get(index / 2).map_or(0, |word| (word >> (index % 2 * 32)) as u32)
}

struct Select<'a> {
    numbers: &'a [u32],
    among: &'a [u64],
    low: u32,
    /// How far a number may lie above `low`.
    span: u32,
    out: &'a mut [u64],
}

impl WithSimd for Select<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (low, span, none) = (simd.splat_u32s(self.low), simd.splat_u32s(self.span), simd.splat_u32s(0));
        let (blocks, rest) = self.numbers.as_chunks::<32>();
        for (index, block) in blocks.iter().enumerate() {
            let among = half(self.among, index);
            if among == 0 {
                continue;
            }
            let mut found = none;
            for (&numbers, &bits) in S::as_simd_u32s(block).0.iter().zip(S::as_simd_u32s(&BITS).0) {
                let is_outside = simd.greater_than_u32s(simd.sub_u32s(numbers, low), span);
                found = simd.or_u32s(found, simd.select_u32s(is_outside, none, bits));
            }
            let found = bytemuck::cast_slice::<_, u32>(&[found]).iter().fold(0, |all, lane| all | lane);
            self.out[index / 2] |= u64::from(found & among) << (index % 2 * 32);
        }
        for bit in bits::ones(half(self.among, blocks.len()).into()) {
            let fits = rest[bit as usize ^ FLIP].wrapping_sub(self.low) <= self.span;
            self.out[blocks.len() / 2] |= u64::from(fits) << bit << (blocks.len() % 2 * 32);
        }
    }
}

/// Each number keeps some of its bits, and then gains something.
struct Update<'a> {
    numbers: &'a mut [u32],
    cells: &'a [u64],
    kept: u32,
    added: u32,
}

impl WithSimd for Update<'_> {
    type Output = bool;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> bool {
        let (kept, added, none) = (simd.splat_u32s(self.kept), simd.splat_u32s(self.added), simd.splat_u32s(0));
        let (blocks, rest) = self.numbers.as_chunks_mut::<32>();
        let (last, mut wrapped) = (blocks.len(), none);
        for (index, block) in blocks.iter_mut().enumerate() {
            let cells = half(self.cells, index);
            if cells == 0 {
                continue;
            }
            for (numbers, &bits) in S::as_mut_simd_u32s(block).0.iter_mut().zip(S::as_simd_u32s(&BITS).0) {
                let is_spared = simd.equal_u32s(simd.and_u32s(simd.splat_u32s(cells), bits), none);
                let (old, gain) = (simd.and_u32s(*numbers, kept), simd.select_u32s(is_spared, none, added));
                let sum = simd.add_u32s(old, gain);
                // A sum has wrapped if its sign is that of neither part.
                wrapped = simd.or_u32s(wrapped, simd.and_u32s(simd.xor_u32s(sum, old), simd.xor_u32s(sum, gain)));
                *numbers = simd.select_u32s(is_spared, *numbers, sum);
            }
        }
        let mut has_wrapped = bytemuck::cast_slice::<_, i32>(&[wrapped]).iter().fold(0, |all, lane| all | lane) < 0;
        for bit in bits::ones(half(self.cells, last).into()) {
            let number = &mut rest[bit as usize ^ FLIP];
            let (sum, wraps) = ((*number & self.kept) as i32).overflowing_add(self.added as i32);
            (*number, has_wrapped) = (sum as u32, has_wrapped | wraps);
        }
        has_wrapped
    }
}

pub fn get(table: &[u64], cell: Cell) -> i32 {
    (table[cell.index() / 2] >> (cell.index() % 2 * 32)) as i32
}

pub fn set(table: &mut [u64], cell: Cell, value: i32) {
    let (word, shift) = (&mut table[cell.index() / 2], cell.index() % 2 * 32);
    *word = *word & !(0xffff_ffff << shift) | u64::from(value as u32) << shift;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_sets_agree_with_single_cells() {
        // Dense words, a sparse one, and a last one that the table only partly fills.
        let cells = [0xdead_beef_0123_4567, 1 << 63 | 1, u64::MAX, 0b101_1111];
        let mut table = vec![0; 100];
        (0..200).for_each(|number| set(&mut table, Cell(number), number as i32 % 7 - 3));
        let before = table.clone();
        assert!(!update(&mut table, &cells, Change::Add(2)));
        assert!(update(&mut table.clone(), &cells, Change::Add(i32::MAX)));
        let mut selected = [0; 4];
        select(&table, &cells, 0, 3, &mut selected);
        for cell in (0..200).map(Cell) {
            let is_in = bits::contains(&cells, cell);
            assert_eq!(get(&table, cell), get(&before, cell) + 2 * i32::from(is_in));
            assert_eq!(bits::contains(&selected, cell), is_in && (0..=3).contains(&get(&table, cell)));
        }
    }
}
