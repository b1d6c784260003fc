//! A report's findings in the workshop, in the person's language.

use egui::{CollapsingHeader, Grid, RichText, Ui};

use crate::app::env::Env;
use crate::app::widgets::{muted, warning};
use crate::lab::Estimate;
use crate::lab::report::{Exploit, ExploitKind, Remedy, Report, Strength, Warning, Worth};
use crate::ruleset::{Ruleset, phrase_key};
use crate::store::{Save, file_stem, write_whole};

const SMALL: f32 = 13.0;
/// Longer tables are left to the full report.
const MAX_ROWS: usize = 20;

pub fn percent(rate: Estimate) -> String {
    rate.percent().replace(" to ", "–")
}

fn points(change: Estimate) -> String {
    change.change(100.0).replace(" to ", "…")
}

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL)
}

/// What the agents agree on, and what is wrong. Returns a game that the person wants to watch.
pub fn show_findings(ui: &mut Ui, report: &Report, rules: &Ruleset, env: &mut Env) -> Option<Save> {
    let (words, theme) = env.look();
    if let Some(agree) = report.agents_agree {
        let key = if agree { "agents-agree" } else { "agents-disagree" };
        ui.label(words.fill(key, [("count", report.panel.len().into())]));
    }
    if let Some(side) = &report.skill_favours {
        ui.label(words.fill("skill-favours", [("subject", words.of(rules).phrase(side).into())]));
    }
    let (mut exploits, mut wanted) = (report.exploits.iter(), None);
    // Errors have their own line, and a disagreement has been told of.
    for it in report.warnings.iter().filter(|it| !["error", "disagreement"].contains(&it.kind)) {
        let is_exploit = report.exploits.iter().any(|exploit| exploit.kind.name() == it.kind);
        let exploit = is_exploit.then(|| exploits.next()).flatten();
        ui.label(warning(warning_text(it, exploit, rules, env), &theme).size(SMALL + 1.0));
        if exploit.is_some() && ui.button(words.say("watch-exploit")).clicked() {
            wanted = exploit.map(|exploit| exploit.save.clone());
        }
    }
    if let Some(remedy) = report.remedies.first() {
        show_remedy(ui, remedy, rules, env);
    }
    wanted
}

fn warning_text(warning: &Warning, exploit: Option<&Exploit>, rules: &Ruleset, env: &Env) -> String {
    let (words, names) = (&env.words, env.words.of(rules));
    let is_loss = ["overpowered", "useless"].contains(&warning.kind);
    let figure = warning.figure.map_or("?".to_owned(), |it| if is_loss { points(it.negated()) } else { percent(it) });
    let thing =
        exploit.map(|it| if it.kind == ExploitKind::Opening { it.subject.clone() } else { names.phrase(&it.subject) });
    let subject = if warning.kind == "weak_agent" { warning.subject.clone() } else { names.phrase(&warning.subject) };
    let values = [("subject", subject.into()), ("figure", figure.into()), ("thing", thing.unwrap_or_default().into())];
    words.fill(&format!("warning-{}", phrase_key(warning.kind)), values)
}

fn show_remedy(ui: &mut Ui, remedy: &Remedy, rules: &Ruleset, env: &mut Env) {
    let (words, theme) = env.look();
    if !remedy.works {
        ui.label(muted(words.say("no-remedy"), &theme));
        return;
    }
    ui.label(
        words.fill(&format!("remedy-{}", phrase_key(remedy.change.kind)), [("figure", points(remedy.lead).into())]),
    );
    let settings = remedy.change.settings.iter().map(ToString::to_string);
    ui.label(small(remedy.change.turns.iter().cloned().chain(settings).collect::<String>()).monospace());
    if ui.button(words.say("keep-remedy")).clicked() {
        let path = env.store.rules_folder().join(format!("{}-evened.toml", file_stem(&rules.id)));
        let text = remedy.change.variant(&env.catalog, rules, &path).map_err(|fault| fault.to_string());
        match text.and_then(|text| write_whole(&path, &text).map_err(|fault| fault.to_string())) {
            Ok(()) => env.toast(words.fill("variant-kept", [("path", path.display().to_string().into())])),
            Err(fault) => env.notice("fault-write", fault),
        }
        env.library.mark_stale();
    }
}

/// The figures behind the findings, each under a heading that opens.
pub fn show_tables(ui: &mut Ui, report: &Report, rules: &Ruleset, env: &Env) {
    let (words, names) = (&env.words, env.words.of(rules));
    let mut section = |title: String, is_empty: bool, content: &dyn Fn(&mut Ui)| {
        if !is_empty {
            CollapsingHeader::new(title).show_unindented(ui, content);
        }
    };
    let show_wins = |ui: &mut Ui, title: String, strength: &Strength| {
        let wins = strength.sides.iter().map(|side| format!("{} {}", names.phrase(&side.name), percent(side.rate)));
        ui.label(muted(title, &env.theme).size(SMALL));
        ui.label(small(wins.collect::<Vec<_>>().join(", ")));
    };
    section(words.say("by-agent"), report.panel.len() < 2, &|ui| {
        for opinion in &report.panel {
            show_wins(ui, words.term(&opinion.strength.agent), &opinion.strength);
        }
    });
    section(words.say("by-seat-count"), report.seatings.is_empty(), &|ui| {
        for strength in &report.seatings {
            show_wins(ui, words.fill("seat-count", [("count", strength.seats.len().into())]), strength);
        }
    });
    let tested: Vec<(&Worth, Estimate)> = report.worth.iter().filter_map(|worth| Some((worth, worth.loss?))).collect();
    section(words.say("what-things-are-worth"), tested.is_empty(), &|ui| {
        ui.label(muted(words.say("worth-help"), &env.theme).size(SMALL));
        let row = |(worth, loss): &(&Worth, Estimate)| {
            [names.phrase(&worth.name), format!("{:.0}%", 100.0 * worth.used), points(loss.negated())]
        };
        grid(ui, "worth", tested.iter().map(row));
    });
    for table in &report.records {
        section(names.phrase(&table.name), false, &|ui| {
            ui.label(muted(words.say("records-help"), &env.theme).size(SMALL));
            grid(ui, &table.name, table.rows.iter().map(|row| [names.phrase(&row.name), row.per_game.fine()]));
        });
    }
}

fn grid<const N: usize>(ui: &mut Ui, salt: &str, rows: impl Iterator<Item = [String; N]>) {
    let widest = ui.available_width() / 2.2;
    Grid::new(salt).spacing([10.0, 2.0]).max_col_width(widest).min_row_height(SMALL).show(ui, |ui| {
        for row in rows.take(MAX_ROWS) {
            row.into_iter().for_each(|cell| drop(ui.label(small(cell))));
            ui.end_row();
        }
    });
}
