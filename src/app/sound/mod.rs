//! Sound: effects and music that are synthesised or read from a ruleset, a mixer, and the device.

#[cfg(feature = "sound")]
mod device;
mod mixer;
mod music;
mod synth;

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use mixer::{Clip, Mixer};
pub use synth::Effect;

use crate::ruleset::{Music, SoundFile, Sounds};
use crate::scene::media::{Helper, SAMPLE_RATE as RATE};
use crate::store::Settings;

enum Order {
    Play(Effect),
    Use(Box<Sounds>),
    Volumes([f32; 2]),
}

/// The app's handle on its sound. Clips are made on a thread of their own, so no call here waits.
#[derive(Default)]
pub struct Audio {
    /// `None` is silence.
    orders: Option<Sender<Order>>,
    sounds: Option<Sounds>,
    volumes: Option<[f32; 2]>,
}

impl Audio {
    /// Opens the sound device. Without one, every call does nothing.
    pub fn open(program: PathBuf) -> Self {
        let (orders, received) = channel();
        let mixer = Arc::new(Mutex::new(Mixer::default()));
        let thread = std::thread::Builder::new().spawn(move || {
            #[cfg(feature = "sound")]
            if device::start(Arc::clone(&mixer)).is_none() {
                return;
            }
            let mut stage = Stage::new(mixer, program);
            received.into_iter().for_each(|order| stage.obey(order));
        });
        Self { orders: thread.ok().map(|_| orders), ..Self::default() }
    }

    fn order(&self, order: Order) {
        let _ = self.orders.as_ref().map(|it| it.send(order));
    }

    pub fn play(&self, effect: Effect) {
        self.order(Order::Play(effect));
    }

    /// Follows the settings, and the sounds of the game that is being played.
    pub fn update(&mut self, settings: &Settings, sounds: &Sounds) {
        let volumes = volumes(settings);
        if self.volumes.replace(volumes) != Some(volumes) {
            self.order(Order::Volumes(volumes));
        }
        if self.sounds.as_ref() != Some(sounds) {
            self.sounds = Some(sounds.clone());
            self.order(Order::Use(Box::new(sounds.clone())));
        }
    }
}

/// For the effects and the music. Loudness is heard as about the square root of the amplitude.
fn volumes(settings: &Settings) -> [f32; 2] {
    [(settings.sound, settings.sound_volume), (settings.music, settings.music_volume)]
        .map(|(on, percent)| if on { (percent as f32 / 100.0).powi(2) } else { 0.0 })
}

/// What the sound thread keeps.
struct Stage {
    mixer: Arc<Mutex<Mixer>>,
    /// The ruleset's, and then the engine's.
    effects: Vec<(Effect, Clip)>,
    music: Option<Music>,
    /// Rulesmith's binary, which decodes the ruleset's files.
    program: PathBuf,
}

impl Stage {
    fn new(mixer: Arc<Mutex<Mixer>>, program: PathBuf) -> Self {
        Self { mixer, effects: Vec::new(), music: None, program }
    }

    fn mixer(&self) -> std::sync::MutexGuard<'_, Mixer> {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Volumes(volumes) => self.mixer().volumes = volumes,
            Order::Play(effect) => {
                let known = self.effects.iter().find(|it| it.0 == effect).map(|it| Arc::clone(&it.1));
                let clip = known.clone().unwrap_or_else(|| effect.clip());
                self.effects.extend(known.is_none().then(|| (effect, Arc::clone(&clip))));
                self.mixer().play(clip);
            }
            Order::Use(sounds) => {
                let mut helper = Helper::new(&self.program);
                let mut own =
                    |effect, file: &Option<SoundFile>| Some((effect, helper.decode(file.as_ref()?).ok()?.into()));
                let results = [Effect::Win, Effect::Loss, Effect::Draw].map(|it| own(it, &sounds.result));
                let moves = [own(Effect::Move, &sounds.step), own(Effect::Capture, &sounds.capture)];
                self.effects = moves.into_iter().chain(results).flatten().collect();
                if self.music.replace(sounds.music.clone()).as_ref() != Some(&sounds.music) {
                    let clip = match &sounds.music {
                        Music::Calm => music::calm(),
                        Music::Battle => music::battle(),
                        Music::Silence => Clip::default(),
                        Music::File(file) => helper.decode(file).map_or_else(|_| music::calm(), Clip::from),
                    };
                    self.mixer().set_music(clip);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EFFECTS: [Effect; 8] = [
        Effect::Click,
        Effect::Type,
        Effect::Move,
        Effect::Capture,
        Effect::Refusal,
        Effect::Win,
        Effect::Loss,
        Effect::Draw,
    ];

    /// The loudest sample and the root mean square of what the device would get.
    fn listen(settings: &Settings, music: Music, effects: &[Effect], seconds: usize) -> (f32, f32) {
        let mut stage = Stage::new(Arc::default(), PathBuf::new());
        stage.obey(Order::Volumes(volumes(settings)));
        stage.obey(Order::Use(Box::new(Sounds { music, ..Sounds::default() })));
        effects.iter().for_each(|&it| stage.obey(Order::Play(it)));
        let mut out = vec![9.0; seconds * RATE as usize];
        out.chunks_mut(512).for_each(|block| stage.mixer().fill(block));
        assert!(out.iter().all(|it| it.is_finite()));
        (
            out.iter().fold(0.0, |peak, it| it.abs().max(peak)),
            (out.iter().map(|it| it * it).sum::<f32>() / out.len() as f32).sqrt(),
        )
    }

    #[test]
    fn every_sound_is_heard() {
        for effect in EFFECTS {
            let (peak, _) = listen(&Settings::default(), Music::Silence, &[effect], 1);
            assert!((0.03..0.6).contains(&peak), "{effect:?}: {peak}");
        }
        for music in [Music::Calm, Music::Battle] {
            let (peak, level) = listen(&Settings::default(), music, &[], 50);
            assert!(level > 0.005 && peak < 0.3, "{peak} {level}");
        }
    }

    #[test]
    fn everything_at_once_at_full_volume_is_not_clipped() {
        let loud = Settings { sound_volume: 100, music_volume: 100, ..Settings::default() };
        let (peak, _) = listen(&loud, Music::Battle, &EFFECTS.repeat(4), 2);
        assert!((0.5..1.0).contains(&peak), "{peak}");
    }

    #[test]
    fn muting_is_silent_and_each_switch_works_alone() {
        let usual = Settings::default;
        assert_eq!(listen(&Settings { sound: false, music: false, ..usual() }, Music::Battle, &EFFECTS, 2).0, 0.0);
        assert_eq!(listen(&Settings { sound_volume: 0, music_volume: 0, ..usual() }, Music::Calm, &EFFECTS, 2).0, 0.0);
        assert_eq!(listen(&Settings { sound: false, ..usual() }, Music::Silence, &EFFECTS, 2).0, 0.0);
        assert!(listen(&Settings { sound: false, ..usual() }, Music::Calm, &[], 2).0 > 0.0);
        assert!(listen(&Settings { music: false, ..usual() }, Music::Calm, &EFFECTS, 2).0 > 0.0);
    }
}
