//! A report's figures in plain words, the most pressing first.

use super::figures::{SeatRate, Step};
use super::{Counts, Report, Strength, Study};
use crate::lab::stats::{FALSE_ALARMS, chance_of};

impl Study {
    pub fn report(&self, counts: &Counts) -> Report {
        let figures = self.figures(counts);
        Report { findings: in_words(&figures), ..figures }
    }
}

fn in_words(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    if report.errors > 0 {
        lines.push(format!("Games that a script error stopped, and that are not counted: {}.", report.errors));
    }
    if report.games == 0 && report.errors == 0 {
        lines.push("No game was finished. Allow more time (--seconds), or use a quicker agent.".to_owned());
    }
    if report.games > 0 {
        let main = &report.strengths[0];
        lines.push(balance(main));
        lines.extend(reversal(report));
        lines.extend(undecided(main));
        let [_, short, median, long, _] = report.lengths.percentiles;
        lines.push(format!("A typical game lasts {median} moves, and nine in ten last from {short} to {long}."));
        lines.extend(
            (report.forced_rate >= 0.2)
                .then(|| format!("In {:.0}% of turns there is only one move.", 100.0 * report.forced_rate)),
        );
        let comebacks = report.lead.as_ref().and_then(|it| it.comebacks);
        lines.extend(
            comebacks.map(|it| format!("Whoever is ahead at half-way still loses {} of won games.", it.percent())),
        );
        lines.extend(skill(&report.ladder));
        lines.extend(unused(report));
        if report.distinct < report.games - report.games / 2 {
            lines.push(format!(
                "Only {} of the {} games are distinct. In a large game, more random moves (--opening) would vary them.",
                report.distinct, report.games
            ));
        }
    }
    lines
}

/// Whether one seat wins more than another by more than noise, allowing for the pair being picked afterwards.
fn beats(strength: &Strength, one: &SeatRate, other: &SeatRate) -> bool {
    let (pairs, [one, other]) =
        (strength.seats.len() * (strength.seats.len() - 1) / 2, [one.wins as f64, other.wins as f64]);
    one > other && chance_of(one - other, (one + other).sqrt()) * pairs as f64 <= FALSE_ALARMS
}

fn balance(main: &Strength) -> String {
    let mut seats: Vec<&SeatRate> = main.seats.iter().collect();
    seats.sort_by_key(|it| std::cmp::Reverse(it.wins));
    let (first, last) = (seats[0], seats[seats.len() - 1]);
    let rest: String = seats[1..].iter().map(|it| format!(", {} {}", it.name, it.estimate().percent())).collect();
    let verdict = match (seats.len(), first.wins) {
        (1, _) => String::new(),
        (_, 0) => " With no wins, this says nothing of fairness.".to_owned(),
        _ if beats(main, first, last) => format!(" The edge over {} is real.", last.name),
        _ => " The gap could be noise.".to_owned(),
    };
    format!("{} won {} of games{rest}.{verdict}", first.name, first.estimate().percent())
}

/// A seat that leads at another strength, though it does not in the report's own games.
fn reversal(report: &Report) -> Option<String> {
    let top = |it: &Strength| it.seats.iter().enumerate().max_by_key(|it| it.1.wins).map_or(0, |it| it.0);
    let (main, leader) = (&report.strengths[0], top(&report.strengths[0]));
    let other = report.strengths.iter().rev().find(|it| {
        let seat = &it.seats[top(it)];
        top(it) != leader && beats(it, seat, &it.seats[leader]) && seat.low > main.seats[top(it)].high
    })?;
    let seat = &other.seats[top(other)];
    Some(format!(
        "The balance depends on skill: with {}, {} won {}.",
        other.agent,
        seat.name,
        seat.estimate().percent()
    ))
}

fn undecided(main: &Strength) -> Vec<String> {
    let draws = (main.draws.value > 0.0).then(|| {
        let warning =
            if main.draws.value > 0.5 { " Even win rates mean little when most games have no winner." } else { "" };
        format!("{} of games are drawn.{warning}", main.draws.percent())
    });
    let cut_off = (main.cut_off.value > 0.0)
        .then(|| format!("{} of games reach `ply_limit` with no result.", main.cut_off.percent()));
    draws.into_iter().chain(cut_off).collect()
}

fn skill(ladder: &[Step]) -> Option<String> {
    let top = ladder.last()?;
    let verdict = match ladder.iter().filter(|it| it.score.low > it.even).count() {
        0 => "These games do not show that thinking longer wins more".to_owned(),
        gains if gains == ladder.len() => "Thinking longer wins more at every step of the ladder".to_owned(),
        gains => format!("Thinking longer clearly wins more at {gains} of the ladder's {} steps", ladder.len()),
    };
    Some(format!("{verdict}; at the top, {} scores {} against {}.", top.agent, top.score.percent(), top.against))
}

fn unused(report: &Report) -> Vec<String> {
    let actions = report.actions.iter().filter(|it| it.used == 0.0).map(|it| {
        let fate = if it.present == 0.0 { "was never possible" } else { "was offered but never used" };
        format!("The action \"{}\" {fate}.", it.name)
    });
    let pieces = report.pieces.iter().filter(|it| it.used == 0.0).map(|it| {
        let fate = if it.present == 0.0 { "was never used" } else { "never moved and was never taken" };
        format!("The {} {fate}.", it.name)
    });
    actions.chain(pieces).collect()
}
