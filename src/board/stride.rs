//! One shift of the bits of a set, which is a step for some of its cells.

use super::CellSet;

/// The cells whose number changes by the same amount on a step in some direction.
///
/// A square board has one stride a direction; offset hexes and wrapping edges add a few more.
#[derive(Clone, Debug)]
pub struct Stride {
    /// What the step adds to a cell's number.
    pub delta: i64,
    /// The cells that such a step arrives at.
    pub targets: CellSet,
}

impl Stride {
    /// Splits the delta into whole words and a left shift of 0 to 63 bits.
    pub fn split(&self) -> (isize, u32) {
        (self.delta.div_euclid(64) as isize, self.delta.rem_euclid(64) as u32)
    }

    /// Adds the cells that this stride takes `set` to.
    #[inline(always)]
    pub(super) fn add_to(&self, set: &[u64], out: &mut [u64]) {
        let (words, shift) = self.split();
        let len = set.len() as isize;
        let join = |high: u64, low: u64| high << shift | (low >> 1) >> (63 - shift);
        // Between these bounds both source words exist, which lets the loop vectorise.
        let start = (words + 1).clamp(0, len);
        let end = (words + len).clamp(start, len);
        if start < end {
            let inner = start as usize..end as usize;
            let low = &set[(start - words - 1) as usize..];
            let sources = low[1..].iter().zip(low);
            let outs = out[inner.clone()].iter_mut().zip(&self.targets[inner]);
            for ((out, mask), (&high, &low)) in outs.zip(sources) {
                *out |= join(high, low) & mask;
            }
        }
        let word = |index: isize| set.get(index as usize).copied().unwrap_or(0);
        for edge in [words, words + len] {
            if (0..len).contains(&edge) {
                let moved = join(word(edge - words), word(edge - words - 1));
                out[edge as usize] |= moved & self.targets[edge as usize];
            }
        }
    }
}
