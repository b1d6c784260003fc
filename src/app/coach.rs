//! Training the computer in the background, and the one button that starts it.

use std::time::{Duration, Instant};

use egui::{Button, ProgressBar, RichText, Ui};

use super::env::Env;
use super::style::ink;
use super::widgets::{muted, primary};
use super::words::Words;
use crate::game::Game;
use crate::lab::train::{Length, Mark, Training};
use crate::network::Networks;
use crate::ruleset::{Catalog, Ruleset, Setting};
use crate::script::{Hook, Tier};
use crate::search::Stop;
use crate::session::Task;
use crate::store::Store;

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
struct Means {
    catalog: Catalog,
    store: Store,
    tier: Tier,
    seed: u64,
    stop: Stop,
}

fn train(
    pupil: &Pupil,
    Means { catalog, store, tier, seed, stop }: &Means,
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
    fn begin(rules: &Ruleset, env: &mut Env) -> std::io::Result<Run> {
        let (pupil, stop, seed) = (Pupil::of(rules), Stop::default(), env.next_seed());
        let means =
            Means { catalog: env.catalog.clone(), store: env.store.clone(), tier: env.tier, seed, stop: stop.clone() };
        let trained = pupil.clone();
        let task =
            Task::new(move || train(&trained, &means).unwrap_or_else(|fault| Ending::Failed(fault.to_string())))?;
        Ok(Run { pupil, name: env.words.of(rules).name(), began: Instant::now(), stop, task })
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

    pub fn show(ui: &mut Ui, game: &Game, env: &mut Env) {
        let ((words, theme), rules) = (env.look(), game.rules());
        if let Some(run) = &env.coach.run {
            ui.label(words.fill("training-now", [("game", run.name.as_str().into())]));
            let done = run.began.elapsed().div_duration_f32(TIME);
            ui.add(ProgressBar::new(done).desired_height(6.0).fill(ink(theme.accent)));
            if ui.button(words.say("stop-training")).clicked() {
                run.stop.raise();
            }
            return;
        }
        let is_trained = game.networks().adopted.is_some();
        let is_offered = !is_trained && game.program().hook(Hook::Evaluate).is_none();
        match env.coach.last.as_ref().filter(|(pupil, _)| *pupil == Pupil::of(rules)) {
            Some((_, ending)) => ui.label(RichText::new(ending.sentence(&words)).size(14.0)),
            None if is_offered => ui.label(RichText::new(words.say("training-offer")).size(14.0)),
            None => ui.label(muted(words.say(if is_trained { "training-more" } else { "training-help" }), &theme)),
        };
        for warning in &game.networks().warnings {
            ui.label(RichText::new(warning).size(13.0).color(ink(theme.warning())));
        }
        let title = words.say("train");
        if ui.add(if is_offered { primary(title, &theme) } else { Button::new(title) }).clicked() {
            env.coach.run = Self::begin(rules, env).map_err(|fault| env.notice("fault-open", fault)).ok();
        }
    }
}
