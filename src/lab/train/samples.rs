//! Positions with the values that a network should give them.

use crate::ruleset::{MAX_SEATS, Seat};
use crate::state::Chance;

/// The most memory that they take.
const MAX_BYTES: usize = 256 << 20;
/// Batches are drawn from the newest third, but from no fewer than this.
const LEAST_WINDOW: usize = 20_000;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub viewer: Seat,
    pub phase: u8,
    /// The script's, in thousandths of its usual size.
    pub evaluation: i16,
    /// By side, from -1 to 1.
    pub targets: [f32; MAX_SEATS],
}

/// The newest samples, each with the bits of its position.
pub(super) struct Samples {
    words: usize,
    samples: Vec<Sample>,
    bits: Vec<u64>,
    /// How many there have ever been.
    pub total: usize,
}

impl Samples {
    pub fn new(words: usize) -> Self {
        Self { words, samples: Vec::new(), bits: Vec::new(), total: 0 }
    }

    fn room(&self) -> usize {
        MAX_BYTES / (size_of::<Sample>() + self.words * size_of::<u64>())
    }

    pub fn push(&mut self, sample: Sample, bits: &[u64]) {
        if self.total < self.room() {
            self.samples.push(sample);
            self.bits.extend_from_slice(bits);
        } else {
            let place = self.total % self.room();
            self.samples[place] = sample;
            self.bits[place * self.words..][..self.words].copy_from_slice(bits);
        }
        self.total += 1;
    }

    /// Takes all of some others, which have never been full.
    pub fn absorb(&mut self, others: &mut Self) {
        for (sample, bits) in others.samples.iter().zip(others.bits.chunks(self.words)) {
            self.push(*sample, bits);
        }
        others.samples.clear();
        others.bits.clear();
        others.total = 0;
    }

    /// By its number among all that there have ever been.
    #[inline]
    pub fn get(&self, number: usize) -> (&Sample, &[u64]) {
        let place = number % self.samples.len();
        (&self.samples[place], &self.bits[place * self.words..][..self.words])
    }

    pub fn get_mut(&mut self, number: usize) -> &mut Sample {
        let place = number % self.samples.len();
        &mut self.samples[place]
    }

    /// The number of a recent one. There must be one.
    #[inline]
    pub fn draw(&self, chance: &mut Chance) -> usize {
        let window = (self.total / 3).max(LEAST_WINDOW).min(self.samples.len());
        self.total - 1 - chance.below(window as u64) as usize
    }
}
