//! Training the computer in the background.

use std::time::{Duration, Instant};

use crate::game::Game;
use crate::lab::train::{Length, Mark, Training};
use crate::network::Networks;
use crate::ruleset::{Catalog, Ruleset, Setting};
use crate::script::Tier;
use crate::search::Stop;
use crate::session::Task;
use crate::store::Store;
use crate::words::Words;

const TIME: Duration = Duration::from_secs(60);
/// How long a closing window waits for what has been learned to be written.
const PARTING_TIME: Duration = Duration::from_secs(5);

/// A game under some options.
#[derive(Clone, PartialEq)]
struct Pupil {
    id: String,
    settings: Vec<Setting>,
}

impl Pupil {
    fn of(rules: &Ruleset) -> Self {
        Self { id: rules.id.clone(), settings: rules.settings() }
    }
}

enum Ending {
    Tested(Mark),
    /// It was kept, but it was stopped or had no time for a test.
    Untested,
    NothingLearned,
    Failed(String),
}

impl Ending {
    fn sentence(&self, words: &Words) -> String {
        match self {
            Self::Tested(mark) => {
                let [score, even] = [mark.score, mark.even].map(|share| (100.0 * share).round().into());
                let key = if mark.is_clear_win { "training-gained" } else { "training-no-gain" };
                words.fill(key, [("score", score), ("even", even), ("games", mark.games.into())])
            }
            Self::Untested => words.say("training-untested"),
            Self::NothingLearned => words.say("training-stopped"),
            Self::Failed(cause) => format!("{} {cause}", words.say("training-failed")),
        }
    }
}

struct Run {
    pupil: Pupil,
    /// The game's, in the person's language.
    name: String,
    began: Instant,
    stop: Stop,
    task: Task<Ending>,
}

/// It trains one game at a time, and goes on whatever screen is up.
#[derive(Default)]
pub struct Coach {
    run: Option<Run>,
    last: Option<(Pupil, Ending)>,
}

/// What a run needs from the window.
pub(super) struct Means {
    pub catalog: Catalog,
    pub store: Store,
    pub tier: Tier,
    pub seed: u64,
}

fn train(
    pupil: &Pupil,
    Means { catalog, store, tier, seed }: &Means,
    stop: &Stop,
) -> Result<Ending, Box<dyn std::error::Error>> {
    let game = Game::load(catalog, &pupil.id, &pupil.settings, *tier)?;
    let earlier = Networks::nearest(catalog, game.rules());
    // One core is left to the window.
    let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    let training =
        Training { game: &game, earlier: earlier.as_ref(), length: Length::Time(TIME), threads, seed: *seed, stop };
    let Some(trained) = training.run(|_| ())? else { return Ok(Ending::NothingLearned) };
    store.keep_network(&trained.network)?;
    Ok(trained.mark.map_or(Ending::Untested, Ending::Tested))
}

impl Coach {
    pub(super) fn begin(&mut self, rules: &Ruleset, name: String, means: Means) -> std::io::Result<()> {
        let (pupil, stop) = (Pupil::of(rules), Stop::default());
        let (trained, halt) = (pupil.clone(), stop.clone());
        let task = Task::new(move || {
            train(&trained, &means, &halt).unwrap_or_else(|fault| Ending::Failed(fault.to_string()))
        })?;
        self.run = Some(Run { pupil, name, began: Instant::now(), stop, task });
        Ok(())
    }

    /// The name of the game that is being trained, and the share of the time that has passed.
    pub(super) fn progress(&self) -> Option<(&str, f32)> {
        self.run.as_ref().map(|run| (run.name.as_str(), run.began.elapsed().div_duration_f32(TIME)))
    }

    /// How the last run ended, if it was for this game.
    pub(super) fn last_news(&self, rules: &Ruleset, words: &Words) -> Option<String> {
        self.last.as_ref().filter(|(pupil, _)| *pupil == Pupil::of(rules)).map(|(_, ending)| ending.sentence(words))
    }

    pub(super) fn stop(&self) {
        if let Some(run) = &self.run {
            run.stop.raise();
        }
    }

    /// If a run has just ended, returns what to tell the person.
    pub fn poll(&mut self, words: &Words) -> Option<String> {
        let ending = self.run.as_mut()?.task.take()?;
        let Run { pupil, name, .. } = self.run.take()?;
        let news = format!("{name}: {}", ending.sentence(words));
        self.last = Some((pupil, ending));
        Some(news)
    }

    /// Ends a run, and waits until what it has learned is kept.
    pub fn dismiss(&mut self) {
        if let Some(run) = &mut self.run {
            run.stop.raise();
            run.task.wait(PARTING_TIME);
        }
    }
}
