//! A few instruments, and the effects that are made of them.

use std::f32::consts::TAU;

use super::RATE;
use super::mixer::Clip;
use crate::state::Chance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Click,
    Type,
    Move,
    Capture,
    Refusal,
    Win,
    Loss,
    Draw,
}

/// A sound made of sines.
pub struct Instrument {
    /// Each is a multiple of the note's frequency, and its strength.
    partials: &'static [(f32, f32)],
    /// In seconds.
    attack: f32,
    /// How fast it dies away. Higher partials go sooner.
    decay: f32,
}

pub const BELL: Instrument = Instrument { partials: &[(1.0, 1.0), (2.0, 0.3), (4.0, 0.08)], attack: 0.004, decay: 2.6 };
pub const WOOD: Instrument =
    Instrument { partials: &[(1.0, 1.0), (2.57, 0.5), (4.9, 0.3)], attack: 0.001, decay: 38.0 };
pub const PAD: Instrument = Instrument { partials: &[(1.0, 1.0), (1.004, 0.6), (2.0, 0.15)], attack: 0.9, decay: 0.15 };
pub const HORN: Instrument = Instrument {
    partials: &[(1.0, 1.0), (2.0, 0.7), (3.0, 0.45), (4.0, 0.25), (5.0, 0.12)],
    attack: 0.035,
    decay: 0.7,
};
pub const DRUM: Instrument =
    Instrument { partials: &[(1.0, 1.0), (1.6, 0.5), (2.3, 0.25)], attack: 0.002, decay: 11.0 };

/// A stretch of time to put sounds on. What runs past its end comes round to its start, so it loops.
pub struct Track(Vec<f32>);

fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

impl Track {
    pub fn new(seconds: f32) -> Self {
        Self(vec![0.0; samples(seconds)])
    }

    fn add(&mut self, start: f32, length: f32, mut wave: impl FnMut(f32) -> f32) {
        let (first, total) = (samples(start), self.0.len());
        for step in 0..samples(length) {
            let time = step as f32 / RATE as f32;
            self.0[(first + step) % total] += wave(time) * (3.0 * (1.0 - time / length)).min(1.0);
        }
    }

    /// `pitch` counts semitones, with 69 for the A above middle C.
    pub fn note(&mut self, instrument: &Instrument, pitch: i32, start: f32, length: f32, strength: f32) {
        let frequency = 440.0 * ((pitch - 69) as f32 / 12.0).exp2();
        for &(multiple, share) in instrument.partials {
            // A point that turns and shrinks costs two multiplications a sample, where a sine costs dozens.
            let shrink = (-instrument.decay * multiple.sqrt() / RATE as f32).exp();
            let (sine, cosine) = (TAU * frequency * multiple / RATE as f32).sin_cos();
            let (mut x, mut y) = (strength * share, 0.0);
            self.add(start, length, |time| {
                (x, y) = (shrink * (x * cosine - y * sine), shrink * (x * sine + y * cosine));
                y * (time / instrument.attack).min(1.0)
            });
        }
    }

    /// A burst of noise. `brightness` is from 0 to 1.
    pub fn noise(&mut self, start: f32, length: f32, brightness: f32, strength: f32) {
        let (mut chance, mut level) = (Chance::new(samples(start) as u64), 0.0);
        self.add(start, length, |time| {
            level += brightness * (chance.below(2001) as f32 / 1000.0 - 1.0 - level);
            strength * level * (-5.0 * time / length).exp()
        });
    }

    /// The clip, scaled so that this is its loudest sample.
    pub fn finish(self, peak: f32) -> Clip {
        let loudest = self.0.iter().fold(f32::EPSILON, |loudest, it| it.abs().max(loudest));
        self.0.iter().map(|it| it * peak / loudest).collect()
    }
}

impl Effect {
    pub fn clip(self) -> Clip {
        let knock = |pitch, noise, peak| {
            let mut track = Track::new(0.16);
            track.note(&WOOD, pitch, 0.0, 0.15, 1.0);
            track.noise(0.0, 0.03, 0.5, noise);
            track.finish(peak)
        };
        let tune = |pitches: &[i32], gap: f32| {
            let mut track = Track::new(1.5 + gap * pitches.len() as f32);
            (0..)
                .zip(pitches)
                .for_each(|(place, &pitch): (u8, _)| track.note(&BELL, pitch, f32::from(place) * gap, 1.5, 1.0));
            track.finish(0.55)
        };
        match self {
            Self::Click => knock(84, 0.3, 0.22),
            Self::Type => knock(96, 2.5, 0.14),
            Self::Move => knock(62, 0.8, 0.55),
            Self::Refusal => knock(45, 0.0, 0.35),
            Self::Capture => {
                let mut track = Track::new(0.4);
                track.note(&WOOD, 69, 0.0, 0.15, 0.8);
                track.note(&DRUM, 45, 0.04, 0.35, 1.0);
                track.noise(0.04, 0.25, 0.25, 1.6);
                track.finish(0.7)
            }
            Self::Win => tune(&[67, 72, 76, 79, 84], 0.11),
            Self::Loss => tune(&[67, 63, 62, 55], 0.22),
            Self::Draw => tune(&[69, 74, 69], 0.18),
        }
    }
}
