//! The lab's tables, comparisons and searches as text for a terminal.

use crate::cli::output::column_width;
use crate::lab::report::Strength;
use crate::lab::tune::{Aim, Trial, Tuned};
use crate::lab::{Contrast, Estimate};

const PLOT_WIDTH: usize = 30;

/// Rows in columns, under a row of headings.
pub(super) fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> =
        [headings.iter().map(|it| (*it).to_owned()).collect()].into_iter().chain(rows).collect();
    let width = |column: usize| column_width(rows.iter().filter_map(|row| Some(row.get(column)?.as_str())));
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).map(|(it, &width)| format!("{it:width$}  ")).collect::<String>().trim_end().to_owned()
    };
    if rows.len() > 1 { rows.iter().map(line).collect::<Vec<_>>().join("\n") } else { String::new() }
}

/// Paragraphs, with the empty ones left out.
pub(super) fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub(super) fn strengths(all: &[Strength]) -> String {
    let seats = all[0].sides.iter().map(|it| it.name.as_str());
    let rows = all.iter().map(|it| {
        let rates = it.sides.iter().map(|it| it.rate).chain([it.draws, it.cut_off]).map(Estimate::percent);
        [it.agent.clone(), it.games.to_string()].into_iter().chain(rates).chain([it.length.plain()]).collect()
    });
    let headings: Vec<&str> =
        ["Agent", "Games"].into_iter().chain(seats).chain(["Drawn", "Cut off", "Length"]).collect();
    paragraphs([table(&headings, rows), scores(all)])
}

/// Empty for a game whose results have none.
fn scores(all: &[Strength]) -> String {
    let row = |strength: &Strength| {
        let means = strength.seats.iter().map(|seat| Some(seat.mean_points?.change(1.0)));
        [Some(strength.agent.clone())].into_iter().chain(means).collect::<Option<Vec<String>>>()
    };
    let headings: Vec<&str> =
        ["Mean score"].into_iter().chain(all[0].seats.iter().map(|seat| seat.name.as_str())).collect();
    table(&headings, all.iter().filter_map(row))
}

/// Who played, with the ids of their networks.
pub(super) fn players(agents: &str, networks: &[String]) -> String {
    if networks.is_empty() { agents.to_owned() } else { format!("{agents} (network {})", networks.join(", ")) }
}

pub fn comparison(contrast: &Contrast) -> String {
    let Contrast { names: [a, b], agents, networks, games, seed, .. } = contrast;
    let part = if contrast.complete { "" } else { ", which are only part of those that were planned" };
    let head = format!(
        "A: {a}, played by {}\nB: {b}, played by {}\n{games} pairs of games (seed {seed}){part}",
        players(&agents[0], &networks[0]),
        players(&agents[1], &networks[1])
    );
    let rows = contrast.differences.iter().map(|it| {
        let (scale, unit) = if it.is_rate { (100.0, "%") } else { (1.0, "") };
        let verdict = it.verdict;
        vec![
            it.measure.clone(),
            format!("{:.1}{unit}", scale * it.a),
            format!("{:.1}{unit}", scale * it.b),
            it.change_text.clone(),
            verdict.to_owned(),
        ]
    });
    let odds = format!(
        "If the two played alike, something would be called real at most {:.0} times in 100.\nThat allows for all the rows together, so it asks more than one interval does.",
        100.0 * contrast.false_alarm_rate
    );
    paragraphs([head, table(&["", "A", "B", "Change", ""], rows), odds])
}

fn found(aim: &Aim) -> String {
    if aim.is_rate { aim.found.percent() } else { aim.found.plain() }
}

/// A figure and its interval on a line from zero to `most`, with the target's ends marked.
fn plot(aim: &Aim, most: f64) -> String {
    let place = |value: f64| ((value / most * PLOT_WIDTH as f64).round() as usize).min(PLOT_WIDTH);
    let mark = |at: usize| match at {
        _ if at == place(aim.found.value) => '●',
        _ if aim.wanted.map(place).contains(&at) => '|',
        _ if (place(aim.found.low)..=place(aim.found.high)).contains(&at) => '─',
        _ => ' ',
    };
    (0..=PLOT_WIDTH).map(mark).collect()
}

/// A row for each setting and target.
fn sweep(first: &Trial, trials: &[Trial]) -> String {
    let lengths = trials.iter().flat_map(|trial| &trial.targets).filter(|aim| !aim.is_rate);
    let longest = lengths.fold(1.0, |most, aim| aim.found.high.max(aim.wanted[1]).max(most));
    let mut rows = Vec::new();
    for trial in trials {
        for (place, aim) in trial.targets.iter().enumerate() {
            let mut row: Vec<String> = trial.options.values().map(ToString::to_string).collect();
            row.push(trial.games.to_string());
            if place > 0 {
                row.fill(String::new());
            }
            row.extend([aim.measure.clone(), found(aim), plot(aim, if aim.is_rate { 1.0 } else { longest })]);
            rows.push(row);
        }
    }
    let headings: Vec<&str> =
        first.options.keys().map(String::as_str).chain(["Games", "Target", "Found", ""]).collect();
    table(&headings, rows)
}

pub fn tuning(tuned: &Tuned) -> String {
    let refused = tuned
        .refusals
        .first()
        .map(|it| format!("Settings that the game refused: {}. The first is {it}", tuned.refusals.len()));
    let (Some(first), Some(best), false) = (tuned.sweep.first(), &tuned.best, tuned.strengths.is_empty()) else {
        return paragraphs(refused.into_iter().chain(["No setting could be played.".to_owned()]));
    };
    let setting = best.settings().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let verdicts = best.targets.iter().map(|it| {
        let (scale, unit) = if it.is_rate { (100.0, "%") } else { (1.0, "") };
        let ([low, high], verb) = (it.wanted.map(|it| it * scale), if it.met { "meets" } else { "misses" });
        format!("\n- {} is {}, which {verb} the target of {low:.0} to {high:.0}{unit}.", it.measure, found(it))
    });
    let parts = [
        format!("{}: {} settings (seed {}); | marks a target", tuned.name, tuned.sweep.len(), tuned.seed),
        sweep(first, &tuned.sweep),
        refused.unwrap_or_default(),
        format!("The best is {setting}. On fresh seeds:{}", verdicts.collect::<String>()),
        strengths(&tuned.strengths),
        tuned.warnings.iter().map(|it| format!("Warning: {}", it.text)).collect::<Vec<_>>().join("\n"),
    ];
    paragraphs(parts)
}
