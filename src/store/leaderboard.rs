//! People's results.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Participant, Store, StoreError, file};

const TOP: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Win,
    Loss,
    Draw,
}

/// How one person did in one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// A match counts once, however often its save is played to an end.
    #[serde(rename = "match")]
    pub match_id: String,
    pub game: String,
    pub name: String,
    pub result: Verdict,
    /// When the match ended, in seconds since 1970. A result from the first release has no time and no opponents.
    pub time: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opponents: Vec<Participant>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub name: String,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaderboard {
    #[serde(default)]
    pub scores: Vec<Score>,
}

impl Leaderboard {
    /// The ids of the games that have results.
    pub fn games(&self) -> BTreeSet<&str> {
        self.scores.iter().map(|it| it.game.as_str()).collect()
    }

    /// The best ten at one game, or at all: by wins, then draws, then fewest losses.
    pub fn top(&self, game: Option<&str>) -> Vec<Standing> {
        let mut people: BTreeMap<&str, Standing> = BTreeMap::new();
        for score in self.scores.iter().filter(|it| game.is_none_or(|game| it.game == game)) {
            let standing = people
                .entry(&score.name)
                .or_insert_with(|| Standing { name: score.name.clone(), ..Standing::default() });
            *match score.result {
                Verdict::Win => &mut standing.wins,
                Verdict::Loss => &mut standing.losses,
                Verdict::Draw => &mut standing.draws,
            } += 1;
        }
        let mut standings: Vec<Standing> = people.into_values().collect();
        standings.sort_by_key(|it| (Reverse(it.wins), Reverse(it.draws), it.losses));
        standings.truncate(TOP);
        standings
    }
}

impl Store {
    fn leaderboard_path(&self) -> PathBuf {
        self.home.join("leaderboard.toml")
    }

    pub fn leaderboard(&self) -> Result<Leaderboard, StoreError> {
        file::read_or_default(&self.leaderboard_path())
    }

    /// Adds the scores of the matches that it does not have yet.
    pub fn add_scores(&self, scores: &[Score]) -> Result<(), StoreError> {
        file::update(&self.leaderboard_path(), |board: &mut Leaderboard| {
            let is_new = |score: &&Score| board.scores.iter().all(|it| it.match_id != score.match_id);
            let new: Vec<Score> = scores.iter().filter(is_new).cloned().collect();
            board.scores.extend(new);
        })
    }
}
