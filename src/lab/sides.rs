//! The sides of a game: each team, and each seat that is in none.

use serde::Serialize;

use super::results::Results;
use super::stats::{Estimate, FALSE_ALARMS, chance_of};
use crate::ruleset::{Ruleset, Seat};

#[derive(Clone, Debug)]
pub(super) struct Side {
    pub name: String,
    /// Its first seat, whose result is that of them all.
    pub captain: Seat,
    pub seats: Vec<Seat>,
    /// Some seat of it takes turns.
    pub moves: bool,
}

/// How often a side won.
#[derive(Clone, Debug, Serialize)]
pub struct SideRate {
    pub name: String,
    /// From 1.
    pub seats: Vec<usize>,
    pub wins: u64,
    #[serde(flatten, serialize_with = "with_a_seats_keys")]
    pub rate: Estimate,
}

fn with_a_seats_keys<S: serde::Serializer>(rate: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("win_rate", rate.value), ("low", rate.low), ("high", rate.high)])
}

impl Side {
    /// In the order of their first seats.
    pub fn all(rules: &Ruleset) -> Vec<Self> {
        let captains = rules.seats().filter(|&seat| rules.allies(seat).next() == Some(seat));
        let side = |captain: Seat| Self {
            name: rules.team_of(captain).map_or(&rules.player(captain).name, |team| &team.name).text.clone(),
            captain,
            seats: rules.allies(captain).collect(),
            moves: rules.allies(captain).any(|seat| !rules.player(seat).passive),
        };
        captains.map(side).collect()
    }

    pub fn rate(&self, results: &Results) -> SideRate {
        let wins = results.wins[self.captain.index()];
        let seats = self.seats.iter().map(|seat| seat.number()).collect();
        SideRate { name: self.name.clone(), seats, wins, rate: results.rate(wins) }
    }
}

/// How much more often one side won than another, in some games.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// By their places among the sides.
    pub leader: usize,
    pub trailer: usize,
    /// As a share of all the games.
    pub lead: Estimate,
    /// How often noise would give such a lead to any pair of sides.
    pub chance: f64,
}

impl Edge {
    pub fn between(sides: &[SideRate], leader: usize, trailer: usize, games: u64) -> Self {
        let [more, fewer] = [leader, trailer].map(|side| sides[side].wins);
        let pairs = sides.len() * (sides.len() - 1) / 2;
        let chance =
            if more > fewer { chance_of((more - fewer) as f64, (more as f64 + fewer as f64).sqrt()) } else { 1.0 };
        Self { leader, trailer, lead: Estimate::lead(more, fewer, games), chance: chance * pairs.max(1) as f64 }
    }

    /// That of the side with the most wins over the side with the fewest. A game of one side has none.
    pub fn widest(sides: &[SideRate], games: u64) -> Option<Self> {
        let leader = (0..sides.len()).rev().max_by_key(|&side| sides[side].wins)?;
        let trailer = (0..sides.len()).filter(|&side| side != leader).min_by_key(|&side| sides[side].wins)?;
        Some(Self::between(sides, leader, trailer, games))
    }

    pub fn is_real(self) -> bool {
        self.chance <= FALSE_ALARMS
    }

    /// Whether it is surely wider than 55 wins to 45, and seems to be at least 60 to 40.
    pub fn is_wide(self) -> bool {
        self.is_real() && self.lead.low >= 0.1 && self.lead.value >= 0.2
    }
}
