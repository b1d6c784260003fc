//! The lab's results as text for a terminal.

use crate::lab::report::{HeatMap, Report, Strength};
use crate::lab::tune::{Aim, Trial, Tuned};
use crate::lab::{Contrast, Estimate};

const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A wider heat map is left to the page.
const WIDEST_MAP: usize = 20;
const PLOT_WIDTH: usize = 30;

/// Rows in columns, under a row of headings.
fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> =
        [headings.iter().map(|it| (*it).to_owned()).collect()].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().filter_map(|it| it.get(column)).map(|it| it.chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).map(|(it, &width)| format!("{it:width$}  ")).collect::<String>().trim_end().to_owned()
    };
    if rows.len() > 1 { rows.iter().map(line).collect::<Vec<_>>().join("\n") } else { String::new() }
}

/// Paragraphs, with the empty ones left out.
fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn share(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

fn sparkline(values: impl Iterator<Item = f64> + Clone) -> String {
    let (least, most) = values.clone().fold((0.0, 1e-9), |(least, most), it| (it.min(least), it.max(most)));
    values.map(|it| SPARKS[(((it - least) / (most - least) * 7.0).round() as usize).min(7)]).collect()
}

fn strengths(all: &[Strength]) -> String {
    let seats = all[0].seats.iter().map(|it| it.name.as_str());
    let rows = all.iter().map(|it| {
        let rates = it.seats.iter().map(|it| it.estimate()).chain([it.draws, it.cut_off]).map(Estimate::percent);
        [it.agent.clone(), it.games.to_string()].into_iter().chain(rates).chain([it.length.plain()]).collect()
    });
    let headings: Vec<&str> =
        ["Agent", "Games"].into_iter().chain(seats).chain(["Drawn", "Cut off", "Length"]).collect();
    paragraphs([table(&headings, rows), scores(all)])
}

/// Empty for a game whose results have none.
fn scores(all: &[Strength]) -> String {
    let row = |strength: &Strength| {
        let means = strength.seats.iter().map(|seat| Some(seat.mean_score?.change(1.0)));
        [Some(strength.agent.clone())].into_iter().chain(means).collect::<Option<Vec<String>>>()
    };
    let headings: Vec<&str> =
        ["Mean score"].into_iter().chain(all[0].seats.iter().map(|seat| seat.name.as_str())).collect();
    table(&headings, all.iter().filter_map(row))
}

/// Two maps side by side.
fn heat(maps: &[HeatMap]) -> String {
    let cell = |map: &HeatMap, value: Option<f64>| match value
        .map(|it| SHADES[((it / map.most * 4.0).round() as usize).clamp(usize::from(it > 0.0), 4)])
    {
        Some('·') => "· ".to_owned(),
        shade => shade.unwrap_or(' ').to_string().repeat(2),
    };
    let rows = (0..maps[0].rows.len())
        .map(|row| maps.iter().map(|map| map.rows[row].iter().map(|&it| cell(map, it)).collect()).collect());
    let titles: Vec<String> = maps.iter().map(|it| format!("{}  ", it.title)).collect();
    if maps[0].rows[0].len() > WIDEST_MAP {
        String::new()
    } else {
        table(&titles.iter().map(String::as_str).collect::<Vec<_>>(), rows)
    }
}

/// Who played, with the ids of their networks.
fn players(agents: &str, networks: &[String]) -> String {
    if networks.is_empty() { agents.to_owned() } else { format!("{agents} (network {})", networks.join(", ")) }
}

pub fn report(report: &Report) -> String {
    let Report { name, games, distinct, seed, opening, .. } = report;
    let agent = players(&report.agent, &report.networks);
    let part = if report.complete { "" } else { "\nThese are only part of the games that were planned." };
    let head = format!(
        "{name}: {games} games by {agent}, {distinct} of them distinct (seed {seed}, {opening} random opening moves){part}"
    );
    let findings = report.findings.iter().map(|it| format!("- {it}")).collect::<Vec<_>>().join("\n");
    if report.games == 0 {
        return paragraphs([head, findings]);
    }
    let [shortest, .., longest] = report.lengths.percentiles;
    let mut shape = vec![
        vec![
            "Lengths".to_owned(),
            format!("{shortest} {} {longest}", sparkline(report.lengths.histogram.iter().map(|&it| it as f64))),
        ],
        vec![
            "Choices a turn".to_owned(),
            format!("{:.1}, with {} of moves forced", report.mean_choices, share(report.forced_rate)),
        ],
    ];
    shape.extend(report.lead.iter().map(|it| vec!["Lead changes".to_owned(), it.changes.plain()]));
    shape.extend(report.counters.iter().map(|it| {
        let seat = it.seat.map_or(String::new(), |seat| format!(": {}", report.seats[seat - 1].name));
        let (first, last) = (it.means[0], it.means[it.means.len() - 1]);
        vec![format!("{}{seat}", it.label), format!("{first:.1} {} {last:.1}", sparkline(it.means.iter().copied()))]
    }));
    let usage = report.actions.iter().map(|it| ("action", it)).chain(report.pieces.iter().map(|it| ("piece", it)));
    let tables = [
        strengths(&report.strengths),
        table(
            &["Ladder", "Against", "Games", "Score"],
            report
                .ladder
                .iter()
                .map(|it| vec![it.agent.clone(), it.against.clone(), it.games.to_string(), it.score.percent()]),
        ),
        table(
            &["Ending", "Reason", "Games"],
            report.endings.iter().map(|it| vec![it.result.clone(), it.reason.clone(), it.rate.percent()]),
        ),
        table(&["Over a game", ""], shape),
        table(
            &["First move", "Games", "Score"],
            report.first_moves.iter().take(5).map(|it| vec![it.name.clone(), it.games.to_string(), it.score.percent()]),
        ),
        table(
            &["Use", "", "Present in", "Used in"],
            usage.map(|(what, it)| vec![it.name.clone(), what.to_owned(), share(it.present), share(it.used)]),
        ),
    ];
    paragraphs([head, findings].into_iter().chain(tables).chain(report.heat.chunks(2).map(heat))) + "\n"
}

pub fn comparison(contrast: &Contrast) -> String {
    let Contrast { names: [a, b], agents, networks, games, seed, .. } = contrast;
    let head = format!(
        "A: {a}, played by {}\nB: {b}, played by {}\n{games} pairs of games (seed {seed})",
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

pub fn tuning(tuned: &Tuned) -> String {
    let refused = tuned
        .refusals
        .first()
        .map(|it| format!("Settings that the game refused: {}. The first is {it}", tuned.refusals.len()));
    let (Some(first), Some(best), Some(confirmation)) = (tuned.sweep.first(), &tuned.best, &tuned.confirmation) else {
        return paragraphs(refused.into_iter().chain(["No setting could be played.".to_owned()]));
    };
    let most = tuned
        .sweep
        .iter()
        .map(|it| &it.targets[0])
        .filter(|it| !it.is_rate)
        .fold(1.0, |most, it| it.found.high.max(it.wanted[1]).max(most));
    let row = |it: &Trial| {
        let values = it.options.values().map(ToString::to_string).chain([it.games.to_string()]);
        values.chain(it.targets.iter().map(found)).chain([plot(&it.targets[0], most)]).collect()
    };
    let measures = first.targets.iter().chain(&first.targets[..1]).map(|it| it.measure.as_str());
    let headings: Vec<&str> = first.options.keys().map(String::as_str).chain(["Games"]).chain(measures).collect();
    let setting = best.settings().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let verdicts = best.targets.iter().map(|it| {
        let (scale, unit) = if it.is_rate { (100.0, "%") } else { (1.0, "") };
        let ([low, high], verb) = (it.wanted.map(|it| it * scale), if it.met { "meets" } else { "misses" });
        format!("\n- {} is {}, which {verb} the target of {low:.0} to {high:.0}{unit}.", it.measure, found(it))
    });
    let parts = [
        format!("{}: {} settings (seed {}); | marks the first target", tuned.name, tuned.sweep.len(), tuned.seed),
        table(&headings, tuned.sweep.iter().map(row)),
        refused.unwrap_or_default(),
        format!("The best is {setting}. On fresh seeds:{}", verdicts.collect::<String>()),
        strengths(std::slice::from_ref(confirmation)),
    ];
    paragraphs(parts)
}
