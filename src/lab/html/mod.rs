//! The lab's results as pages that need no other file. The templates escape every text.

mod board;
mod charts;

use std::path::Path;

use base64::Engine as _;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::report::Report;
use super::tune::Tuned;
use super::{Contrast, Estimate, LabError};
use crate::ruleset::{Color, Ruleset};
use crate::store::{Kept, Save, StoreError, write_marked};
use charts::{Chart, Mark};

const TEMPLATES: [(&str, &str); 5] = [
    ("page.html", include_str!("templates/page.html")),
    ("parts.html", include_str!("templates/parts.html")),
    ("report.html", include_str!("templates/report.html")),
    ("compare.html", include_str!("templates/compare.html")),
    ("tune.html", include_str!("templates/tune.html")),
];
/// What each page says of itself.
const GENERATOR: &str = r#"<meta name="generator" content="Rulesmith">"#;
/// For seats, in order. Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLORS: [u32; 8] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x7a6f00, 0x444444];
const NEUTRAL: Color = Color([0x55, 0x60, 0x70, 255]);

/// The colour of a seat, by its number.
fn color(seat: Option<usize>) -> Color {
    seat.map_or(NEUTRAL, |it| Color((COLORS[(it + 7) % 8] << 8 | 255).to_be_bytes()))
}

fn render(template: &str, values: Value) -> Result<String, LabError> {
    let render = || {
        let mut environment = Environment::new();
        TEMPLATES.iter().try_for_each(|(name, text)| environment.add_template(name, text))?;
        environment.add_filter("fixed", |number: f64, digits: usize| format!("{number:.digits$}"));
        environment.add_filter("color", |seat: usize| String::from(color(Some(seat).filter(|&it| it > 0))));
        environment.add_function("percent", |value: f64, low: f64, high: f64| Estimate { value, low, high }.percent());
        environment
            .add_function("points", |value: f64, low: f64, high: f64| Estimate { value, low, high }.change(100.0));
        environment.add_function("fine", |value: f64, low: f64, high: f64| Estimate { value, low, high }.fine());
        environment.add_filter("across", |change: f64| (50.0 + 100.0 * change).clamp(0.0, 100.0).round());
        environment.get_template(template)?.render(values)
    };
    render().map_err(|error| LabError::Refused(format!("cannot make the page: {error}")))
}

pub fn report(report: &Report, rules: &Ruleset) -> Result<String, LabError> {
    let (shortest, bin) = (report.lengths.percentiles[0] as f64, report.lengths.bin as f64);
    let bars = (0..).zip(&report.lengths.histogram).map(|(place, &games)| {
        let start = shortest - 0.5 + f64::from(place) * bin;
        Mark::Bar([start + 0.06 * bin, start + 0.94 * bin], games as f64, NEUTRAL)
    });
    let holds = report.lead.as_ref().map(|lead| {
        let points =
            (1..).zip(&lead.holds).filter_map(|(tenth, rate)| Some((10.0 * f64::from(tenth), 100.0 * (*rate)?)));
        let marks = vec![Mark::Line(points.collect(), NEUTRAL), Mark::Reach(0.0, 0.0), Mark::Reach(100.0, 100.0)];
        Chart { across: "% of the game played", up: "% that the leader wins", marks }.svg()
    });
    let counters = report.counters.chunk_by(|a, b| a.label == b.label).map(|curves| {
        let lines = curves.iter().map(|curve| {
            let step = 100.0 / (curve.means.len() - 1) as f64;
            Mark::Line(
                (0..).zip(&curve.means).map(|(place, &mean)| (f64::from(place) * step, mean)).collect(),
                color(curve.seat),
            )
        });
        let chart =
            Chart { across: "% of the game played", up: "mean", marks: lines.chain([Mark::Reach(0.0, 0.0)]).collect() };
        context! { label => curves[0].label.clone(), by_seat => curves[0].seat.is_some(), chart => chart.svg() }
    });
    let saves =
        report.samples.iter().map(|it| (it.name, &it.save)).chain(report.error.as_ref().map(|it| ("fault", &*it.save)));
    let link = |(name, save): (&str, &Save)| {
        let data = Value::from_safe_string(base64::prelude::BASE64_STANDARD.encode(save.text()));
        context! { name, length => save.length(), data }
    };
    let (verdict, rest) = report.findings.split_at(report.verdict_lines);
    let values = context! {
        r => Serde(report),
        lengths => Chart { across: "moves", up: "games", marks: bars.collect() }.svg(),
        holds => holds.unwrap_or_default(),
        counters => counters.collect::<Vec<_>>(),
        maps => report.heat.iter().map(|it| board::picture(&rules.board, it, color(Some(it.seat)))).collect::<Vec<_>>(),
        saves => saves.map(link).collect::<Vec<_>>(),
        exploits => report.exploits.iter().map(|it| link((&it.file_stem(), &it.save))).collect::<Vec<_>>(),
        verdict => verdict.to_vec(),
        notes => rest[report.warnings.len()..].to_vec(),
    };
    render("report.html", values)
}

pub fn comparison(contrast: &Contrast) -> Result<String, LabError> {
    render("compare.html", context! { c => Serde(contrast) })
}

/// A chart for each option that is a number, and each target.
pub fn tuning(tuned: &Tuned) -> Result<String, LabError> {
    let mut charts = Vec::new();
    for (name, (place, aim)) in tuned
        .sweep
        .first()
        .iter()
        .flat_map(|it| it.options.keys().flat_map(|name| it.targets.iter().enumerate().map(move |aim| (name, aim))))
    {
        let scale = if aim.is_rate { 100.0 } else { 1.0 };
        let trials = tuned.sweep.iter().map(|it| (it, NEUTRAL)).chain(tuned.best.iter().map(|it| (it, color(Some(2)))));
        let points = trials.filter_map(|(trial, color)| {
            let (value, found) = (trial.options[name].decimal()?, trial.targets[place].found);
            Some(Mark::Interval(value.get(), [found.value, found.low, found.high].map(|it| it * scale), color))
        });
        let marks: Vec<Mark> = [Mark::Band(aim.wanted.map(|it| it * scale))].into_iter().chain(points).collect();
        if marks.len() > 1 {
            let chart =
                Chart { across: "the option's value", up: if aim.is_rate { "% of games" } else { "moves" }, marks };
            charts.push(context! { option => name.clone(), measure => aim.measure.clone(), chart => chart.svg() });
        }
    }
    render("tune.html", context! { t => Serde(tuned), charts })
}

/// Writes a page. If one that the lab did not write is there already, a copy of that is kept.
pub fn write(path: &Path, page: &str) -> Result<Option<Kept>, StoreError> {
    write_marked(path, page, GENERATOR)
}
