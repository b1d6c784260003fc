//! What `tune` aims for.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::lab::results::Results;
use crate::lab::sides::Side;
use crate::lab::{Estimate, LabError};
use crate::ruleset::{Ruleset, Seat, same_word, suggestion, with_typing_mistake};
use crate::state::Seats;

/// A lone figure is met within this much: five points of a rate, or a twentieth of a length.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
enum Measure {
    Wins(Seat),
    /// Of the wins of one seat from each side, so that draws do not count.
    Share(Seat, Seats),
    Draws,
    Length,
}

#[derive(Clone, Debug)]
pub(super) struct Target {
    name: String,
    measure: Measure,
    wanted: RangeInclusive<f64>,
}

/// How a setting did against one target.
#[derive(Clone, Debug, Serialize)]
pub struct Aim {
    pub measure: String,
    pub is_rate: bool,
    pub wanted: [f64; 2],
    pub found: Estimate,
    pub met: bool,
}

impl Target {
    /// Reads each of `SEAT=50%`, `draws=0..5%`, `length=30..50` or `even`, which is also the default.
    pub fn all(texts: &[String], rules: &Ruleset) -> Result<Vec<Self>, LabError> {
        let mut targets = if texts.is_empty() { Self::even(rules) } else { Vec::new() };
        for text in texts {
            let refusal = |cause| LabError::Refused(with_typing_mistake(format!("the target `{text}` {cause}"), text));
            targets.extend(if same_word(text.trim(), "even") {
                Self::even(rules)
            } else {
                vec![Self::read(text, rules).map_err(refusal)?]
            });
        }
        Ok(targets)
    }

    /// Each side has an equal share of the wins, or a lone player wins half the games.
    fn even(rules: &Ruleset) -> Vec<Self> {
        let sides = Side::all(rules);
        let (share, captains) = (1.0 / sides.len().max(2) as f64, sides.iter().map(|side| side.captain).collect());
        let target = |side: &Side| {
            let (what, measure) = if sides.len() > 1 {
                ("Share of wins", Measure::Share(side.captain, captains))
            } else {
                ("Wins", Measure::Wins(side.captain))
            };
            Self { name: format!("{what}: {}", side.name), measure, wanted: share..=share }
        };
        sides.iter().map(target).collect()
    }

    fn read(text: &str, rules: &Ruleset) -> Result<Self, String> {
        const FORMS: &str = "should be like SEAT=50%, draws=0..5%, length=30..50 or even";
        let (name, figures) = text.rsplit_once('=').map(|it| (it.0.trim(), it.1)).ok_or(FORMS)?;
        let team = rules.teams.iter().find(|team| same_word(&team.name.text, name) && !team.seats.is_empty());
        let (name, measure) = match (name.to_lowercase().as_str(), rules.parse_seat(name)) {
            ("draws", _) => ("Draws".to_owned(), Measure::Draws),
            ("length", _) => ("Length".to_owned(), Measure::Length),
            (_, Some(seat)) => (format!("Wins: {}", rules.player(seat).name), Measure::Wins(seat)),
            _ if let Some(team) = team => (format!("Wins: {}", team.name), Measure::Wins(team.seats[0])),
            _ => {
                let known = rules.players.iter().map(|it| it.name.text.as_str()).chain(["draws", "length"]);
                return Err(format!("names no seat or measure; {}", suggestion(name, known).unwrap_or_default()));
            }
        };
        let is_length = matches!(measure, Measure::Length);
        let number = |text: &str| {
            let number = text.trim().trim_end_matches('%').trim().parse::<f64>().ok()?
                / if figures.contains('%') { 100.0 } else { 1.0 };
            if is_length { 1.0..=1e12 } else { 0.0..=1.0 }.contains(&number).then_some(number)
        };
        let (low, high) = figures.split_once("..").unwrap_or((figures, figures));
        let wanted = number(low).zip(number(high)).map(|it| it.0..=it.1).filter(|it| !it.is_empty()).ok_or(FORMS)?;
        Ok(Self { name, measure, wanted })
    }

    fn middle(&self) -> f64 {
        f64::midpoint(*self.wanted.start(), *self.wanted.end())
    }

    fn scale(&self) -> f64 {
        if matches!(self.measure, Measure::Length) { self.middle() } else { 1.0 }
    }

    pub fn aim(&self, results: &Results) -> Aim {
        let found = match self.measure {
            Measure::Wins(seat) => results.rate(results.wins[seat.index()]),
            Measure::Share(seat, all) => Estimate::rate(
                results.wins[seat.index()] as f64,
                all.iter().fold(0, |sum, it| results.wins[it.index()].saturating_add(sum)),
            ),
            Measure::Draws => results.rate(results.draws),
            Measure::Length => results.length.mean(),
        };
        let slack = if self.wanted.start() == self.wanted.end() { TOLERANCE * self.scale() } else { 0.0 };
        let wanted = [(self.wanted.start() - slack).max(0.0), self.wanted.end() + slack];
        let met = (wanted[0]..=wanted[1]).contains(&found.value);
        Aim { measure: self.name.clone(), is_rate: !matches!(self.measure, Measure::Length), wanted, found, met }
    }

    /// How far results are from the target. Inside a range the middle is a little better, as it is likelier to hold.
    pub fn miss(&self, results: &Results) -> f64 {
        let found = self.aim(results).found.value;
        let outside = found - found.clamp(*self.wanted.start(), *self.wanted.end());
        (outside / self.scale()).powi(2) + 0.1 * ((found - self.middle()) / self.scale()).powi(2)
    }
}
