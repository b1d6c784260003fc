//! The person's preferences.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Store, StoreError, file};
use crate::ruleset::ENGLISH;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The most frames a second.
    pub frame_cap: u32,
    pub sound: bool,
    /// In percent, as are the music's volume and the scale.
    pub sound_volume: u32,
    pub music: bool,
    pub music_volume: u32,
    pub scale: u32,
    pub animations: bool,
    pub full_screen: bool,
    pub language: String,
    /// A theme's name.
    pub theme: String,
    /// The names that people last played under.
    pub names: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            frame_cap: 60,
            sound: true,
            sound_volume: 70,
            music: true,
            music_volume: 40,
            scale: 100,
            animations: true,
            full_screen: false,
            language: ENGLISH.to_owned(),
            theme: "Dark".to_owned(),
            names: Vec::new(),
        }
    }
}

impl Settings {
    pub const FRAME_CAPS: RangeInclusive<u32> = 30..=240;
    pub const VOLUMES: RangeInclusive<u32> = 0..=100;
    pub const SCALES: RangeInclusive<u32> = 75..=200;

    fn within_limits(self) -> Self {
        let within = |value: u32, range: RangeInclusive<u32>| value.clamp(*range.start(), *range.end());
        Self {
            frame_cap: within(self.frame_cap, Self::FRAME_CAPS),
            sound_volume: within(self.sound_volume, Self::VOLUMES),
            music_volume: within(self.music_volume, Self::VOLUMES),
            scale: within(self.scale, Self::SCALES),
            ..self
        }
    }
}

impl Store {
    fn settings_path(&self) -> PathBuf {
        self.home.join("settings.toml")
    }

    pub fn settings(&self) -> Result<Settings, StoreError> {
        file::read_or_default(&self.settings_path()).map(Settings::within_limits)
    }

    pub fn keep_settings(&self, settings: &Settings) -> Result<(), StoreError> {
        file::update(&self.settings_path(), |kept: &mut Settings| kept.clone_from(settings))
    }
}
