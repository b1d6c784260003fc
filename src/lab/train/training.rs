//! One run of training, from the first look at a game to the test.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::duel::{Duel, even_share};
use super::exam::{Exam, Mark};
use super::learner::Learner;
use super::practice::Practice;
use super::recipe::Recipe;
use super::selfplay::Habits;
use super::survey::Survey;
use super::symmetries::Symmetries;
use super::{inputs, pruning};
use crate::game::Game;
use crate::lab::{LabError, usual_opening};
use crate::network::{Card, Fingerprint, Layout, Network};
use crate::search::{Blueprint, Stop, methods};
use crate::state::Chance;

/// Practice comes in lessons, and each ends with a point of the learning curve.
const LESSONS: u32 = 10;
/// Inputs are dropped after this lesson.
const PRUNING_LESSON: u32 = 2;
/// The share of the practice for a match between a network with the inputs that help, and a faster one with none.
const TRIAL_SHARE: f64 = 0.03;
/// The test takes this share of the time, but no more than the longest.
const EXAM_SHARE: f64 = 0.17;
const LONGEST_EXAM: Duration = Duration::from_secs(120);
/// About how many positions are valued for a move of practice.
const NODES_A_MOVE: f64 = 300.0;

#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// The test included.
    Time(Duration),
    /// Of practice. On one thread, the same seed then gives the same weights.
    Games(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Looking,
    Practising,
    Testing,
}

/// A point of the learning curve.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub seconds: f64,
    pub games: u64,
    /// Over the network that training began with: the sum of what each lesson gained on the last, in short searches.
    pub elo: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub stage: Stage,
    pub curve: Vec<Point>,
}

pub struct Trained {
    pub network: Network,
    /// Those of this run.
    pub games: u64,
    pub curve: Vec<Point>,
    /// How many ways of turning the board the rules allow, the plain one included.
    pub symmetries: usize,
    pub are_seats_alike: bool,
    /// Missing if the test was interrupted, or had no time for a round.
    pub mark: Option<Mark>,
}

pub struct Training<'a> {
    pub game: &'a Game,
    /// What to start from. It may be for other rules.
    pub earlier: Option<&'a Network>,
    pub length: Length,
    pub threads: usize,
    pub seed: u64,
    /// Ends it early, with what it has learned.
    pub stop: &'a Stop,
}

impl Training<'_> {
    /// Returns `None` if it was stopped before it had learned anything.
    pub fn run(&self, mut report: impl FnMut(&Progress)) -> Result<Option<Trained>, LabError> {
        let (began, game) = (Instant::now(), self.game);
        let time = if let Length::Time(time) = self.length { time } else { Duration::from_secs(600) };
        let survey = Survey::take(
            game,
            self.seed,
            time.mul_f64(0.05).clamp(Duration::from_millis(300), Duration::from_secs(5)),
            self.stop,
        )?;
        if self.stop.is_raised() {
            return Ok(None);
        }
        let habits = habits(game, &survey);
        survey.check_speed(game, habits.rounds, time.saturating_mul(self.threads as u32))?;
        let symmetries = Symmetries::find(game, &survey, self.seed, time.mul_f64(0.01))?;
        let layout = inputs::layout(game, &survey, symmetries.frames.clone(), self.earlier.map(|it| &it.layout))?;
        if !layout.is_sound() {
            let name = &game.rules().name;
            return Err(LabError::Refused(format!(
                "{name} cannot be learned: it is too large, with too many kinds of piece for its board"
            )));
        }
        let learner = |layout: Layout, earlier: Option<&Network>| {
            let mut learner =
                Learner::new(layout, self.blocks(time, &habits.recipe), &symmetries.turns, &habits.recipe, self.seed);
            if let Some(earlier) = earlier {
                learner.inherit(earlier);
            }
            learner
        };
        let mut practice = Practice::new(game, self.card(), habits, learner(layout, self.earlier));

        let exam_time = time.mul_f64(EXAM_SHARE).min(LONGEST_EXAM);
        let schedule = Schedule { began: Instant::now(), end: began + time - exam_time, length: self.length };
        let mut progress = Progress { stage: Stage::Practising, curve: Vec::new() };
        let mut fuller = None;
        for lesson in (1..=LESSONS).take_while(|_| !self.stop.is_raised()) {
            report(&progress);
            let mut gain = self.lesson(&practice, schedule, lesson)?;
            if let Some(fuller) = fuller.take() {
                // The plain network has had this lesson. It goes on only if its speed outweighs what it cannot see.
                let (plain, time) = (practice.network(), (schedule.end - schedule.began).mul_f64(TRIAL_SHARE));
                practice.replace(fuller);
                if !self.stop.is_raised() && self.exam(&plain, &practice).beats(&practice.network(), time)? {
                    practice.replace(learner(plain.layout.clone(), Some(&plain)));
                }
                gain = 0.0;
            }
            let elo = progress.curve.last().map_or(0.0, |point| point.elo) + gain;
            progress.curve.push(Point {
                seconds: began.elapsed().as_secs_f64(),
                games: practice.games.load(Relaxed),
                elo,
            });
            if lesson == PRUNING_LESSON && practice.school().samples.total > 0 {
                let [pruned, plain] = self.prune(&practice, schedule).map(|(it, layout)| learner(layout, Some(&it)));
                // A match against the clock would make a run of so many games unrepeatable.
                let is_timed = matches!(self.length, Length::Time(_));
                if is_timed && plain.layout.inputs != pruned.layout.inputs && !self.stop.is_raised() {
                    practice.replace(plain);
                    fuller = Some(pruned);
                } else {
                    practice.replace(pruned);
                }
            }
        }
        if let Some(fuller) = fuller {
            practice.replace(fuller);
        }

        let (network, games) = (practice.network(), practice.games.load(Relaxed));
        progress.stage = Stage::Testing;
        report(&progress);
        let (method, mark) = self.exam(&network, &practice).sit(match self.length {
            Length::Time(time) => began + time,
            Length::Games(_) => Instant::now() + began.elapsed().mul_f64(EXAM_SHARE).max(Duration::from_secs(1)),
        })?;
        let mark = mark.filter(|_| !self.stop.is_raised());
        let is_adopted = mark.is_some_and(|mark| mark.is_clear_win);
        let card = Card { method, games: network.card.games + games, is_adopted, ..network.card.clone() };
        Ok((games > 0).then(|| Trained {
            network: Network { card, ..Network::clone(&network) },
            games,
            curve: progress.curve,
            symmetries: symmetries.turns.len(),
            are_seats_alike: symmetries.are_seats_alike(),
            mark,
        }))
    }

    fn card(&self) -> Card {
        Card {
            game: self.game.rules().name.clone(),
            fingerprint: Fingerprint::of(self.game.rules()),
            method: methods(self.game)[0],
            games: self.earlier.map_or(0, |it| it.card.games),
            is_adopted: false,
        }
    }

    /// A wider network needs longer to learn, and then knows more.
    fn blocks(&self, time: Duration, recipe: &Recipe) -> usize {
        let earned = if time.as_secs().saturating_mul(self.threads as u64) >= recipe.wide_seconds { 2 } else { 1 };
        earned.max(self.earlier.map_or(0, |it| it.weights.blocks))
    }

    /// Networks play one game over and over unless random moves open it.
    fn opening(&self) -> u64 {
        if self.game.traits().varies_by_itself() { 0 } else { 2 * usual_opening(self.game).max(1) }
    }

    /// Practises, and returns how much that has gained, in Elo.
    fn lesson(&self, practice: &Practice<'_>, schedule: Schedule, lesson: u32) -> Result<f64, LabError> {
        let (before, began, seed) = (practice.network(), Instant::now(), Chance::derive(self.seed, lesson.into()));
        let first_rate = practice.habits.recipe.first_rate * if self.earlier.is_some() { 0.5 } else { 1.0 };
        practice.run(self.threads, seed, || {
            let done = schedule.share_done(practice.games.load(Relaxed));
            (done < f64::from(lesson) / f64::from(LESSONS) && !self.stop.is_raised())
                .then_some(first_rate * (1.0 - done as f32))
        })?;
        let (method, limit) = practice.habits.recipe.teacher.quick_search();
        let agent = |network: &Arc<Network>| Blueprint::with_network(self.game, network, method, limit);
        let (challenger, rival) = (&agent(&practice.network())?, &agent(&before)?);
        let duel = Duel { game: self.game, challenger, rival, opening: self.opening(), seed };
        let deadlines = [0.02, 0.04].map(|share| Instant::now() + began.elapsed().mul_f64(share));
        let record = duel.play(500, self.threads, deadlines, self.stop)?;
        // One more even game keeps a clean sweep from counting as infinite.
        let (games, even) = (record.games as f64, even_share(self.game));
        let score = (record.score().unwrap_or(even) * games + even) / (games + 1.0);
        Ok(400.0 * (score / (1.0 - score) * (1.0 - even) / even).log10())
    }

    /// The network with the inputs that help, and with none that are worked out. Each comes with its new layout.
    fn prune(&self, practice: &Practice<'_>, schedule: Schedule) -> [(Network, Layout); 2] {
        let (network, school) = (practice.network(), practice.school());
        let batches = (school.samples.total / super::learner::BATCH / 8).clamp(30, 1000);
        let has_time = || schedule.share_done(practice.games.load(Relaxed)) < 0.26 && !self.stop.is_raised();
        let pruned = pruning::prune(&school.learner, &school.samples, batches, has_time);
        let plain = pruning::strip(&school.learner, &school.samples, batches);
        [pruned, plain]
            .map(|(learner, layout)| (Network { weights: learner.weights(), ..Network::clone(&network) }, layout))
    }

    fn exam<'a>(&'a self, network: &'a Arc<Network>, practice: &Practice<'_>) -> Exam<'a> {
        let Self { game, threads, seed, stop, .. } = *self;
        Exam { game, network, length: practice.usual_length(), opening: self.opening(), threads, seed, stop }
    }
}

fn habits(game: &Game, survey: &Survey) -> Habits {
    Habits {
        rounds: (NODES_A_MOVE / survey.width()).clamp(2.0, 3.0) as u64,
        opening: (survey.length() / 3.0).min(8.0) as u64,
        longest: (3.0 * survey.length()).clamp(100.0, 600.0) as usize,
        recipe: Recipe::suiting(game, survey),
    }
}

/// When practice begins and ends.
#[derive(Clone, Copy)]
struct Schedule {
    began: Instant,
    end: Instant,
    length: Length,
}

impl Schedule {
    fn share_done(self, games: u64) -> f64 {
        match self.length {
            Length::Games(most) => games as f64 / most as f64,
            Length::Time(_) => self.began.elapsed().as_secs_f64() / (self.end - self.began).as_secs_f64().max(0.05),
        }
    }
}
