//! The random generator behind dice and shuffles.

/// SplitMix64. A seed must give the same game on every machine and in every version, so both the
/// generator and [`Chance::below`] are fixed, and pinned by a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance(pub(crate) u64);

impl Chance {
    /// What each draw adds to the generator, and the shifts and factors that mix the sum. Native code uses them too.
    pub(crate) const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
    pub(crate) const MIX: [(u32, u64); 3] = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];

    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A seed for a separate stream, such as one game of a match or one agent in it.
    pub fn derive(seed: u64, stream: u64) -> u64 {
        let mixed = Self(seed).draw();
        Self(mixed ^ stream.wrapping_mul(0xd1b5_4a32_d192_ed03)).draw()
    }

    #[inline]
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Self::STEP);
        Self::MIX.into_iter().fold(self.0, |z, (shift, factor)| (z ^ z >> shift).wrapping_mul(factor))
    }

    /// A number from 0 to `bound - 1`: the high half of one draw times `bound`.
    ///
    /// The bias is at most `bound` in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.draw()) * u128::from(bound)) >> 64) as u64
    }

    /// Fisher and Yates's shuffle, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// A hash of some bytes that is the same on every machine and in every version.
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes
        .chunks(8)
        .fold(0, |sum, chunk| Chance::derive(sum, chunk.iter().fold(0, |word, &it| word << 8 | u64::from(it))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_pinned() {
        // The first output of SplitMix64 from seed 0 is a published test value.
        assert_eq!(Chance::new(0).draw(), 0xe220_a839_7b1d_cdaf);
        let mut chance = Chance::new(0);
        assert_eq!([(); 3].map(|()| chance.below(100)), [88, 43, 2]);
    }
}
