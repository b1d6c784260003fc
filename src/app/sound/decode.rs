//! A ruleset's own sound files.

use std::io::Cursor;

use super::RATE;
use super::mixer::Clip;
use crate::ruleset::SoundFile;

const MAX_SECONDS: usize = 300;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=192_000;
/// Over all channels.
const MAX_SAMPLES: usize = 32 << 20;

/// The file's sound, or a sentence that says why it cannot be played.
pub fn load(file: &SoundFile) -> Result<Clip, String> {
    let bytes = file.read()?;
    // Both decoders are known to panic on some damaged files.
    let decoded = std::panic::catch_unwind(|| decode(&bytes)).unwrap_or_else(|_| Err("it is damaged".to_owned()));
    decoded.map_err(|cause| format!("this sound cannot be played: {cause}"))
}

fn decode(bytes: &[u8]) -> Result<Clip, String> {
    let (samples, channels, rate) = match bytes {
        [b'R', b'I', b'F', b'F', ..] => wav(bytes).map_err(|it| it.to_string())?,
        [b'O', b'g', b'g', b'S', ..] => vorbis(bytes).map_err(|it| it.to_string())?,
        _ => return Err("it is neither WAV nor Ogg Vorbis".to_owned()),
    };
    if channels == 0 || !RATES.contains(&rate) {
        return Err(format!("it has {channels} channel(s) at {rate} samples a second"));
    } else if samples.len() > MAX_SAMPLES.min(MAX_SECONDS * channels * rate as usize) {
        return Err("it is too long".to_owned());
    }
    let mean = |frame: &[f32]| {
        frame.iter().filter(|it| it.is_finite()).map(|it| it.clamp(-1.0, 1.0)).sum::<f32>() / channels as f32
    };
    let (mono, step): (Vec<f32>, _) = (samples.chunks(channels).map(mean).collect(), f64::from(rate) / f64::from(RATE));
    let at = |place: usize| mono.get(place).copied().unwrap_or(0.0);
    let between = |place: f64| egui::lerp(at(place as usize)..=at(place as usize + 1), place.fract() as f32);
    Ok((0..(mono.len() as f64 / step) as usize).map(|index| between(index as f64 * step)).collect())
}

fn wav(bytes: &[u8]) -> hound::Result<(Vec<f32>, usize, u32)> {
    let reader = hound::WavReader::new(bytes)?;
    let spec = reader.spec();
    let full = f32::from(spec.bits_per_sample.saturating_sub(1)).exp2();
    let samples: hound::Result<_> = match spec.sample_format {
        hound::SampleFormat::Float => reader.into_samples::<f32>().collect(),
        hound::SampleFormat::Int => reader.into_samples::<i32>().map(|it| Ok(it? as f32 / full)).collect(),
    };
    Ok((samples?, spec.channels.into(), spec.sample_rate))
}

fn vorbis(bytes: &[u8]) -> Result<(Vec<f32>, usize, u32), lewton::VorbisError> {
    let (mut reader, mut samples) = (lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))?, Vec::new());
    while let Some(packet) = reader.read_dec_packet_itl()?.filter(|_| samples.len() <= MAX_SAMPLES) {
        samples.extend(packet.into_iter().map(|it| f32::from(it) / 32_768.0));
    }
    Ok((samples, reader.ident_hdr.audio_channels.into(), reader.ident_hdr.audio_sample_rate))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wav_file_is_mixed_down_and_brought_to_the_rate() {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE / 2,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        [0_i16, 0, 16_384, 0, 16_384, 16_384].into_iter().for_each(|it| writer.write_sample(it).unwrap());
        writer.finalize().unwrap();
        assert_eq!(*decode(bytes.get_ref()).unwrap(), [0.0, 0.125, 0.25, 0.375, 0.5, 0.25]);
        assert!(
            decode(&bytes.get_ref()[..30]).is_err() && decode(b"OggS and no more").is_err() && decode(b"").is_err()
        );
    }

    #[test]
    fn an_ogg_file_keeps_its_pitch_and_length() {
        let clip = decode(include_bytes!("../../../tests/fixtures/tone.ogg")).unwrap();
        let rises = clip[..RATE as usize / 5].windows(2).filter(|it| it[0] <= 0.0 && it[1] > 0.0).count();
        assert!(
            rises.abs_diff(440 / 5) <= 2 && clip.len().abs_diff(RATE as usize / 4) < 2_100,
            "{rises} {}",
            clip.len()
        );
    }
}
