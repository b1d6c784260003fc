//! The system's sound device, through miniaudio.
#![allow(unsafe_code)]

use std::sync::{Arc, Mutex, PoisonError};

use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::Mixer;

/// Plays the mixer until the process ends, if there is a device.
pub fn start(mixer: Arc<Mutex<Mixer>>) -> Option<()> {
    if cfg!(target_os = "linux") {
        hush_alsa();
    }
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out| mixer.lock().unwrap_or_else(PoisonError::into_inner).fill(out))
        .ok()?;
    let started = device.device_start().ok();
    // Closing it hangs if the sound server has died.
    std::mem::forget(device);
    started
}

/// ALSA prints dozens of lines when there is no sound card.
fn hush_alsa() -> Option<()> {
    extern "C" fn ignore() {}
    // SAFETY: this is the library that miniaudio is about to load. The function takes one pointer to
    // a C function and returns an int. The caller removes a C function's arguments, so a handler
    // may ignore them, and the library is never unloaded.
    unsafe {
        let library = std::mem::ManuallyDrop::new(libloading::Library::new("libasound.so.2").ok()?);
        library.get::<unsafe extern "C" fn(extern "C" fn()) -> std::ffi::c_int>(b"snd_lib_error_set_handler").ok()?(
            ignore,
        );
    }
    Some(())
}
