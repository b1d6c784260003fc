//! The numbers beside the board, over the game so far.

use crate::game::{Contest, Reading};
use crate::ruleset::Seat;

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
    /// Of a game that has been played up to here, as far as its readings can be had.
    pub fn of(contest: &Contest, viewer: Option<Seat>) -> Self {
        let (mut chart, events) = (Self::default(), contest.events());
        let is_shown = contest.game().rules().look.meters.iter().any(|meter| meter.chart || meter.mark.is_some());
        let Some(mut cursor) = is_shown.then(|| contest.as_of(0).ok()).flatten() else { return chart };
        let stride = events.len().div_ceil(MAX_SAMPLES);
        for (index, &event) in events.iter().enumerate() {
            if index % stride == 0 {
                let Ok(readings) = cursor.readings(&cursor.view(viewer)) else { break };
                chart.note(cursor.state().ply(), &readings);
            }
            if cursor.enact(event).is_err() {
                break;
            }
        }
        chart
    }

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
