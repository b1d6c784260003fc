//! Adding up the sounds that are playing.

use std::sync::Arc;

use super::RATE;

/// Samples from -1 to 1.
pub type Clip = Arc<[f32]>;

const MAX_VOICES: usize = 12;
/// How much of the way one tune gives way to the next in one sample.
const FADE: f32 = 1.5 / RATE as f32;
/// Louder samples than this are bent towards the ceiling, and never reach it.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.98;

#[derive(Default)]
struct Voice {
    clip: Clip,
    place: usize,
}

impl Voice {
    fn next(&mut self) -> f32 {
        self.place += 1;
        self.clip.get(self.place - 1).copied().unwrap_or(0.0)
    }

    fn next_looped(&mut self) -> f32 {
        self.place = if self.place < self.clip.len() { self.place } else { 0 };
        self.next()
    }
}

#[derive(Default)]
pub struct Mixer {
    /// Of the effects, and of the music.
    pub volumes: [f32; 2],
    effects: Vec<Voice>,
    music: Voice,
    old_music: Voice,
    /// From 0, when only the old music is heard, to 1.
    blend: f32,
}

impl Mixer {
    pub fn play(&mut self, clip: Clip) {
        self.effects.retain(|it| it.place < it.clip.len());
        if self.effects.len() < MAX_VOICES {
            self.effects.push(Voice { clip, place: 0 });
        }
    }

    pub fn set_music(&mut self, clip: Clip) {
        self.old_music = std::mem::replace(&mut self.music, Voice { clip, place: 0 });
        self.blend = 0.0;
    }

    #[cfg_attr(not(feature = "sound"), allow(dead_code, reason = "only the device calls it"))]
    pub fn fill(&mut self, out: &mut [f32]) {
        for sample in out {
            self.blend = (self.blend + FADE).min(1.0);
            let music = self.blend * self.music.next_looped() + (1.0 - self.blend) * self.old_music.next_looped();
            let sum = self.volumes[0] * self.effects.iter_mut().map(Voice::next).sum::<f32>() + self.volumes[1] * music;
            let excess = (sum.abs() - KNEE).max(0.0);
            *sample = (sum.abs().min(KNEE) + (CEILING - KNEE) * excess / (excess + CEILING - KNEE)).copysign(sum);
        }
    }
}
