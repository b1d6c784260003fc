//! The numbers beside the board, over the game so far.

use crate::game::Reading;

/// It keeps every other sample once it has this many.
const MAX_SAMPLES: usize = 1200;

#[derive(Clone, Debug)]
pub struct Sample {
    pub ply: u64,
    pub readings: Vec<Reading>,
}

#[derive(Default)]
pub(super) struct Chart {
    pub samples: Vec<Sample>,
}

impl Chart {
    pub fn forget_after(&mut self, ply: u64) {
        self.samples.retain(|sample| sample.ply <= ply);
    }

    pub fn note(&mut self, ply: u64, readings: &[Reading]) {
        if self.samples.last().is_none_or(|last| ply > last.ply + ply / MAX_SAMPLES as u64) {
            self.samples.push(Sample { ply, readings: readings.to_vec() });
        }
        if self.samples.len() > MAX_SAMPLES {
            self.samples = self.samples.drain(..).step_by(2).collect();
        }
    }
}
