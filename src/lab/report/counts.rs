//! What a study counts, stage by stage. A stage's batches give counts that add up in any order.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::detail::{Detail, Record};
use super::records::Tables;
use super::usage::Use;
use crate::lab::journal::Key;
use crate::lab::results::{Faults, Results};
use crate::lab::stats::Sum;
use crate::search::Stop;
use crate::state::{Chance, checksum};

/// The stage of the subject's own games.
pub(super) const MAIN: u64 = 0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Part {
    pub results: Results,
    /// Of an agent that takes each seat in turn.
    pub half_points: u64,
    pub detail: Option<Detail>,
    /// By the thing's id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub usage: BTreeMap<String, Use>,
    #[serde(default, skip_serializing_if = "Tables::is_empty")]
    pub tables: Tables,
    /// By the game's number: each side's half points. Other stages play the same seeds, to be paired with these.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub paired: BTreeMap<u64, Vec<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trick: Option<TrickCounts>,
    /// The games that a change to the rules has made the script fail in.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub breakdowns: u64,
    /// The file of one that was trained, in Base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<String>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// How a trick was played.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct TrickCounts {
    /// The turns with a choice, and those in which the trick made it.
    pub turns: u64,
    pub followed: u64,
    pub example: Option<Example>,
}

/// A game to watch.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Example {
    /// The least is shown.
    pub rank: [u64; 3],
    pub record: Record,
}

impl Sum for TrickCounts {
    fn add(&mut self, other: Self) {
        self.turns.add(other.turns);
        self.followed.add(other.followed);
        self.example = self.example.take().into_iter().chain(other.example).min_by_key(|example| example.rank);
    }
}

impl Sum for Part {
    fn add(&mut self, other: Self) {
        self.results.add(other.results);
        self.half_points.add(other.half_points);
        other.detail.into_iter().for_each(|it| self.detail.get_or_insert_default().add(it));
        self.usage.add(other.usage);
        self.tables.add(other.tables);
        self.paired.extend(other.paired);
        other.trick.into_iter().for_each(|it| self.trick.get_or_insert_default().add(it));
        self.breakdowns.add(other.breakdowns);
        self.network = self.network.take().or(other.network);
    }
}

/// One game of a stage, which is about to be played.
#[derive(Clone, Copy)]
pub(super) struct Fixture<'a> {
    pub index: u64,
    /// That of the whole stage.
    pub stage_seed: u64,
    pub stop: &'a Stop,
}

impl Fixture<'_> {
    pub fn seed(self) -> u64 {
        Chance::derive(self.stage_seed, self.index)
    }
}

type Play<'a> = dyn Fn(Fixture<'_>, &mut Part) + Sync + 'a;

/// Some games that are played to answer one question.
pub(super) struct Stage<'a> {
    pub number: u64,
    pub games: u64,
    /// It is played before the others that it would advance with.
    pub is_urgent: bool,
    pub play: Box<Play<'a>>,
}

impl<'a> Stage<'a> {
    pub fn numbered(number: u64, games: u64, play: impl Fn(Fixture<'_>, &mut Part) + Sync + 'a) -> Self {
        Self { number, games, is_urgent: false, play: Box::new(play) }
    }

    /// Run files keep its games under its name, so that must stay as it is.
    pub fn named(name: &str, games: u64, play: impl Fn(Fixture<'_>, &mut Part) + Sync + 'a) -> Self {
        Self::numbered(checksum(name.as_bytes()), games, play)
    }
}

/// What a study has counted so far.
#[derive(Default)]
pub struct Counts {
    /// Each stage that has had its turn, even if there was no time for a game.
    stages: BTreeMap<u64, Part>,
    /// The batches that are done, and all that are known to be needed.
    pub progress: (u64, u64),
    /// The run has ended, with all of its games played.
    pub(super) is_complete: bool,
}

impl Counts {
    pub(super) fn open(&mut self, stage: &Stage<'_>) {
        self.stages.entry(stage.number).or_default();
    }

    pub(super) fn absorb(&mut self, key: Key, part: Part) {
        self.stages.entry(key.0).or_default().add(part);
        self.progress.0 += 1;
    }

    pub(super) fn numbered(&self, number: u64) -> &Part {
        static NOTHING: LazyLock<Part> = LazyLock::new(Part::default);
        self.stages.get(&number).unwrap_or(&NOTHING)
    }

    pub(super) fn of(&self, name: &str) -> &Part {
        self.numbered(checksum(name.as_bytes()))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.stages.contains_key(&checksum(name.as_bytes()))
    }

    pub(super) fn faults(&self) -> Faults {
        let mut faults = Faults::default();
        self.stages.values().for_each(|part| faults.add(part.results.faults.clone()));
        faults
    }
}
