//! A report as text for a terminal.

use super::text::{paragraphs, players, strengths, table};
use crate::lab::report::{HeatMap, RecordTable, Remedy, Report, Strength, Worth};

const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// A wider heat map is left to the page.
const WIDEST_MAP: usize = 20;
/// Longer tables are left to the page.
const MAX_ROWS: usize = 16;

fn share(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

fn sparkline(values: impl Iterator<Item = f64> + Clone) -> String {
    let (least, most) = values.clone().fold((0.0, 1e-9), |(least, most), it| (it.min(least), it.max(most)));
    values.map(|it| SPARKS[(((it - least) / (most - least) * 7.0).round() as usize).min(7)]).collect()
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

fn seating(strength: &Strength) -> String {
    format!("With {} players:\n{}", strength.seats.len(), strengths(std::slice::from_ref(strength)))
}

fn worth(all: &[Worth]) -> String {
    let shown = all.iter().filter(|worth| worth.loss.is_some() || all.len() <= MAX_ROWS);
    let row = |worth: &Worth| {
        vec![
            worth.name.clone(),
            worth.kind.to_owned(),
            share(worth.used),
            if worth.used > 0.0 { worth.score_if_used.percent() } else { String::new() },
            format!("{:.1} / {:.1}", worth.uses_by_winners, worth.uses_by_losers),
            worth.loss.map_or(String::new(), |loss| loss.negated().change(100.0)),
            worth.verdict.to_string(),
        ]
    };
    table(&["Worth", "", "Used in", "Score then", "Uses: won / lost", "Score without", ""], shown.map(row))
}

fn remedies(all: &[Remedy]) -> String {
    let row = |remedy: &Remedy| {
        let verdict = if remedy.works { "works" } else { "" };
        vec![remedy.change.name.clone(), remedy.games.to_string(), remedy.lead.change(100.0), verdict.to_owned()]
    };
    table(&["Remedy", "Games", "First player's lead", ""], all.iter().map(row))
}

fn records(records: &RecordTable) -> String {
    let rows = records.rows.iter().take(MAX_ROWS).map(|row| {
        vec![
            row.name.clone(),
            row.count.to_string(),
            format!("{}", row.total),
            format!("{:.2}", row.mean),
            row.per_game.fine(),
        ]
    });
    table(&[&records.name, "Count", "Total", "Mean", "In a game"], rows)
}

/// The first findings of a run that is under way, if it has any.
pub fn glimpse(report: &Report) -> Option<String> {
    let games: u64 = report.panel.iter().map(|opinion| opinion.strength.games).sum();
    let warnings = report.warnings.iter().take(2).map(|warning| &warning.text);
    let lines: String = report.findings.first().into_iter().chain(warnings).map(|line| format!("\n- {line}")).collect();
    (games > 0).then(|| format!("So far, after {games} games:{lines}\n"))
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
    let panel: Vec<Strength> = report.panel.iter().map(|opinion| opinion.strength.clone()).collect();
    let agents = if panel.is_empty() { &report.strengths } else { &panel };
    let usage = usage.filter(|_| report.worth.is_empty());
    let tables = [
        strengths(agents),
        report.seatings.iter().map(seating).collect::<Vec<_>>().join("\n\n"),
        table(
            &["Ladder", "Against", "Games", "Score"],
            report
                .ladder
                .iter()
                .chain(&report.challenges)
                .map(|it| vec![it.agent.clone(), it.against.clone(), it.games.to_string(), it.score.percent()]),
        ),
        worth(&report.worth),
        remedies(&report.remedies),
        paragraphs(report.records.iter().map(records)),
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
