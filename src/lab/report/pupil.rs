//! An agent that a report trains for itself, if the game has no network and is quick enough to learn.

use std::sync::Arc;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::counts::{Counts, Fixture, Stage};
use super::study::{QUICK_LIMIT, Scope, Study};
use crate::lab::train::{Length, Progress, Training};
use crate::network::{Fingerprint, Network};
use crate::search::{Blueprint, methods};

const STAGE: &str = "training";
/// Practice is a number of games, so that the same seed gives the same agent. They have about this many legal moves
/// in all, or a tenth as many where each position must first be imagined.
const MOVES: u64 = 1_000_000;
const GAMES: std::ops::RangeInclusive<u64> = 200..=3000;
/// Practice that would take longer than this is given up.
const LONGEST: Duration = Duration::from_secs(20);
const LESSONS: u32 = 10;

impl Study {
    pub(super) fn may_train(&self) -> bool {
        self.scope == Scope::WholeWithTraining && self.subject.game.networks().latest.is_none()
    }

    pub(super) fn training_stage(&self) -> Option<Stage<'_>> {
        let moves = if self.subject.game.traits().secrets { MOVES / 10 } else { MOVES };
        let games = (moves / self.repertoire.moves_a_game().max(1)).min(*GAMES.end());
        let is_possible = self.may_train() && self.subject.start.is_set_up() && GAMES.contains(&games);
        let stage = Stage::named(STAGE, 1, move |fixture, part| part.network = self.train(games, fixture));
        is_possible.then_some(Stage { is_urgent: true, ..stage })
    }

    /// A game that cannot be learned has no such agent. A fault in its script is reported by the game that meets it.
    fn train(&self, games: u64, fixture: Fixture<'_>) -> Option<String> {
        let (game, began, stop) = (&self.subject.game, Instant::now(), fixture.stop.child());
        let give_up_if_slow = |progress: &Progress| {
            let lessons = progress.curve.len() as u32;
            if lessons > 0 && began.elapsed() > LONGEST * (lessons + 1) / LESSONS {
                stop.raise();
            }
        };
        let length = Length::Games(games);
        let training = Training { game, earlier: None, length, threads: 1, seed: fixture.seed(), stop: &stop };
        let mut network = training.run(give_up_if_slow).ok().flatten().filter(|_| !stop.is_raised())?.network;
        // The test that chooses these goes by the clock.
        (network.card.method, network.card.is_adopted) = (methods(game)[0], false);
        Some(STANDARD.encode(network.to_bytes()))
    }

    pub(super) fn pupil(&self, counts: &Counts) -> Option<Blueprint> {
        let (game, bytes) = (&self.subject.game, STANDARD.decode(counts.of(STAGE).network.as_ref()?).ok()?);
        let network = Network::from_bytes(&bytes, "the report").ok()?;
        network.is_for(&Fingerprint::of(game.rules()), game.model()).then_some(())?;
        let method = network.card.method;
        Blueprint::with_network(game, &Arc::new(network), method, QUICK_LIMIT).ok()
    }
}
