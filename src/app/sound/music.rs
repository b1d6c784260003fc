//! The two tunes, each a loop.

use super::mixer::Clip;
use super::synth::{BELL, DRUM, HORN, PAD, Track};
use crate::state::Chance;

/// Slow chords, under bells that wander over their notes.
pub fn calm() -> Clip {
    const BAR: f32 = 4.8;
    const CHORDS: [[i32; 4]; 8] = [
        [41, 57, 60, 64],
        [45, 55, 60, 64],
        [38, 57, 60, 65],
        [46, 57, 62, 65],
        [41, 57, 60, 67],
        [43, 58, 62, 65],
        [46, 53, 62, 69],
        [48, 55, 62, 64],
    ];
    let (mut track, mut chance, mut step) = (Track::new(BAR * CHORDS.len() as f32), Chance::new(7), 2);
    for (bar, chord) in (0_u8..).zip(CHORDS) {
        let start = f32::from(bar) * BAR;
        chord.into_iter().for_each(|pitch| track.note(&PAD, pitch, start, 1.3 * BAR, 0.3));
        for beat in (0_u8..7).filter(|&it| it == 0 || (it + bar) % 3 != 1) {
            step = (step + chance.below(3) as usize).clamp(1, 6) - 1;
            let (pitch, time) = (chord[1 + step % 3] + 12 * (1 + step as i32 / 3), start + f32::from(beat) * BAR / 8.0);
            track.note(&BELL, pitch, time, 2.0, 0.5);
            // An echo stands in for a room.
            track.note(&BELL, pitch, time + 0.45, 1.6, 0.14);
        }
    }
    track.finish(0.8)
}

/// Drums, a driving bass and a horn call, in D minor.
pub fn battle() -> Clip {
    const EIGHTH: f32 = 0.235;
    const ROOTS: [i32; 8] = [38, 38, 34, 36, 38, 41, 43, 45];
    /// For each bar, pitches with their lengths in eighths.
    const CALL: [&[(i32, u8)]; 8] = [
        &[(62, 3), (62, 1), (69, 4)],
        &[(67, 1), (65, 1), (64, 2), (62, 4)],
        &[(65, 3), (65, 1), (70, 4)],
        &[(69, 1), (67, 1), (64, 2), (67, 4)],
        &[(69, 3), (69, 1), (74, 4)],
        &[(72, 2), (69, 2), (65, 4)],
        &[(67, 2), (70, 2), (74, 3), (70, 1)],
        &[(73, 4), (69, 4)],
    ];
    let mut track = Track::new(EIGHTH * 8.0 * 16.0);
    for bar in 0_u8..16 {
        let (at, root) =
            (|eighth: u8| (8.0 * f32::from(bar) + f32::from(eighth)) * EIGHTH, ROOTS[usize::from(bar % 8)]);
        for eighth in 0..8 {
            let stressed = [0, 3, 6].contains(&eighth);
            track.note(
                &HORN,
                root + if stressed { 0 } else { 12 },
                at(eighth),
                0.9 * EIGHTH,
                if stressed { 0.4 } else { 0.2 },
            );
            track.note(&DRUM, 33, at(eighth), 0.4, if stressed { 1.0 } else { 0.0 });
            track.noise(
                at(eighth),
                0.16,
                0.7,
                if eighth % 4 == 2 || (bar % 4 == 3 && eighth > 4) { 0.6 } else { 0.12 },
            );
        }
        [12, 19].into_iter().for_each(|above| track.note(&PAD, root + above, at(0), 9.0 * EIGHTH, 0.14));
        let mut eighth = 0;
        for &(pitch, length) in CALL[usize::from(bar % 8)].iter().filter(|_| bar >= 4) {
            track.note(&HORN, pitch - if bar < 8 { 12 } else { 0 }, at(eighth), f32::from(length) * EIGHTH, 0.33);
            eighth += length;
        }
    }
    track.finish(0.9)
}
