//! The results of self-play by one agent, as a report shows them.

use serde::Serialize;

use crate::lab::results::Results;
use crate::lab::sides::{Edge, Side, SideRate};
use crate::lab::stats::Estimate;
use crate::ruleset::Ruleset;

#[derive(Clone, Debug, Serialize)]
pub struct SeatRate {
    pub name: String,
    pub wins: u64,
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
    /// In a game whose results have scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_points: Option<Estimate>,
}

impl SeatRate {
    pub fn estimate(&self) -> Estimate {
        Estimate { value: self.win_rate, low: self.low, high: self.high }
    }
}

/// Self-play by one agent, or one set of them. Rates are shares of all the games that came to an end.
#[derive(Clone, Debug, Serialize)]
pub struct Strength {
    pub agent: String,
    pub games: u64,
    pub seats: Vec<SeatRate>,
    /// The teams, and the seats that are in none. Its JSON has them only in a game with teams.
    #[serde(rename = "teams", skip_serializing_if = "has_no_team")]
    pub sides: Vec<SideRate>,
    pub draws: Estimate,
    pub cut_off: Estimate,
    pub length: Estimate,
}

fn has_no_team(sides: &[SideRate]) -> bool {
    sides.iter().all(|side| side.seats.len() == 1)
}

impl Strength {
    pub(in crate::lab) fn edge(&self) -> Option<Edge> {
        Edge::widest(&self.sides, self.games)
    }

    pub(in crate::lab) fn new(rules: &Ruleset, agent: String, results: &Results) -> Self {
        let seats = rules.players.iter().zip(results.wins).enumerate().map(|(seat, (player, wins))| {
            let Estimate { value, low, high } = results.rate(wins);
            SeatRate {
                name: player.name.text.clone(),
                wins,
                win_rate: value,
                low,
                high,
                mean_points: results.mean_points(seat),
            }
        });
        Self {
            agent,
            games: results.games(),
            seats: seats.collect(),
            sides: Side::all(rules).iter().map(|side| side.rate(results)).collect(),
            draws: results.rate(results.draws),
            cut_off: results.rate(results.cut_off),
            length: results.length.mean(),
        }
    }
}
