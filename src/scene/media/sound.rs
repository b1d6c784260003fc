//! Decoding a sound file to the samples that the mixer plays. It runs only in the helper.

use std::io::{Cursor, ErrorKind};

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType, WindowFunction};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::protocol::{Failure, Made};

/// Samples a second, in one channel.
pub const SAMPLE_RATE: u32 = 44_100;
const MAX_MINUTES: usize = 5;
const RATES: std::ops::RangeInclusive<u32> = 1_000..=384_000;

/// One channel.
#[derive(Default)]
struct Mono {
    samples: Vec<f32>,
    rate: u32,
}

pub(super) fn decode(bytes: Vec<u8>) -> Result<Made, Failure> {
    let mono = read(bare_wav(&bytes).unwrap_or(bytes))?;
    if mono.samples.is_empty() {
        return Err(Failure::broken("it holds no sound"));
    }
    let samples = if mono.rate == SAMPLE_RATE { mono.samples } else { resample(&mono)? };
    Ok(Made { bytes: bytemuck::pod_collect_to_vec(&samples), left_out: Vec::new() })
}

/// A WAV file with nothing but its format and its samples. Symphonia pads a list of tags twice if its length is odd,
/// and trusts lengths that a program which wrote to a pipe could not know.
fn bare_wav(file: &[u8]) -> Option<Vec<u8>> {
    let chunk = |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32).to_le_bytes(), body].concat();
    let mut rest = file.strip_prefix(b"RIFF")?.get(4..)?.strip_prefix(b"WAVE")?;
    let mut kept = b"WAVE".to_vec();
    loop {
        let (tag, after_tag) = rest.split_first_chunk::<4>()?;
        let (length, body) = after_tag.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        if tag == b"data" {
            let samples = body.get(..length).filter(|it| !it.is_empty()).unwrap_or(body);
            return Some(chunk(b"RIFF", &[kept, chunk(tag, samples)].concat()));
        } else if tag == b"fmt " {
            kept.extend(chunk(tag, body.get(..length)?));
        }
        // Not every program pads a chunk of odd length, and no tag begins with a zero.
        let after = body.get(length..)?;
        rest = after.strip_prefix(&[0]).unwrap_or(after);
    }
}

fn read(bytes: Vec<u8>) -> Result<Mono, Failure> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let format =
        symphonia::default::get_probe().probe(&Default::default(), source, Default::default(), Default::default());
    let mut format = format.map_err(explain)?;
    let track = format.default_track(TrackType::Audio);
    let (track_id, codec) = track
        .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
        .ok_or(Failure::broken("it holds no sound that can be read"))?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()).map_err(explain)?;
    let (mut mono, mut interleaved) = (Mono::default(), Vec::<f32>::new());
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) | Err(Error::ResetRequired) => return Ok(mono),
            // A file that was cut short plays as far as it goes.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(mono),
            Err(error) => return Err(explain(error)),
        };
        let block = match decoder.decode(&packet) {
            Ok(block) => block,
            // Players skip a damaged frame.
            Err(Error::DecodeError(_) | Error::IoError(_)) => continue,
            Err(error) => return Err(explain(error)),
        };
        block.copy_to_vec_interleaved(&mut interleaved);
        mono.add(&interleaved, block.spec().channels().count(), block.spec().rate())?;
    }
}

impl Mono {
    fn add(&mut self, interleaved: &[f32], channels: usize, rate: u32) -> Result<(), Failure> {
        if channels == 0 || !RATES.contains(&rate) {
            return Err(Failure::Broken(format!("it has {channels} channel(s) at {rate} samples a second")));
        }
        let sum = |frame: &[f32]| frame.iter().filter(|it| it.is_finite()).map(|it| it.clamp(-1.0, 1.0)).sum::<f32>();
        self.samples.extend(interleaved.chunks(channels).map(|frame| sum(frame) / channels as f32));
        self.rate = rate;
        if self.samples.len() > 60 * MAX_MINUTES * rate as usize {
            return Err(Failure::Unfit(format!("it is longer than {MAX_MINUTES} minutes")));
        }
        Ok(())
    }
}

fn resample(Mono { samples, rate }: &Mono) -> Result<Vec<f32>, Failure> {
    let filter = SincInterpolationParameters {
        interpolation: SincInterpolationType::Linear,
        ..SincInterpolationParameters::new(64, WindowFunction::Blackman2)
    };
    let ratio = f64::from(SAMPLE_RATE) / f64::from(*rate);
    let mut resampler = Async::new_sinc(ratio, 1.0, &filter, 1024, 1, FixedAsync::Input).map_err(Failure::broken)?;
    let input = InterleavedSlice::new(samples, 1, samples.len()).map_err(Failure::broken)?;
    Ok(resampler.process_all(&input, samples.len(), None).map_err(Failure::broken)?.take_data())
}

fn explain(error: Error) -> Failure {
    Failure::Broken(match error {
        Error::Unsupported(what) if what.contains("probe") => {
            "it is not WAV, MP3, Ogg Vorbis, FLAC or AIFF, or is a rare kind of one, such as RF64".to_owned()
        }
        Error::Unsupported(what) => {
            format!("its encoding cannot be read ({what}); save it as 16-bit WAV, or as Ogg Vorbis")
        }
        other => format!("it is damaged, or is no sound file ({other})"),
    })
}
