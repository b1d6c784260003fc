//! A report that runs in the background, with charts that follow it.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use egui::{Color32, ProgressBar, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart, Plot};

use super::verdict;
use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{muted, primary};
use crate::game::Game;
use crate::lab::report::{Counts, Report, Scope, Study};
use crate::lab::{Crew, Estimate, LabError, Subject, html};
use crate::ruleset::Seat;
use crate::scene::mix;
use crate::search::{Stop, rungs};
use crate::session::{Session, Task};
use crate::store::Save;

const GAMES: u64 = 1000;
const UPDATE_EVERY: Duration = Duration::from_millis(200);
/// What a slow game's questions share, so that each gets its turn.
const TIME: Duration = Duration::from_secs(150);

pub struct Survey {
    /// Each with how far the run has come.
    reports: Receiver<(Report, f32)>,
    latest: Option<(Report, f32)>,
    task: Task<Result<(), LabError>>,
    stop: Stop,
}

impl Drop for Survey {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl Survey {
    fn begin(game: &Game, session: &Session, seed: u64) -> std::io::Result<Self> {
        let (game, start, stop) = (game.clone(), session.start().clone(), Stop::default());
        // One core is left to the window.
        let threads = std::thread::available_parallelism().map_or(1, |it| it.get() - 1);
        let mut crew = Crew { threads, stop: stop.clone(), deadline: Some(Instant::now() + TIME), ..Crew::default() };
        let (sender, reports) = channel();
        let task = Task::new(move || {
            let study = Study::new(Subject::new(game.clone(), start, &[])?, GAMES, &rungs(&game), seed)?;
            let study = study.with_scope(Scope::WholeWithTraining)?;
            let send = |counts: &Counts, progress: f32| drop(sender.send((study.report(counts), progress)));
            let mut due = Instant::now();
            let watch = |counts: &Counts| {
                if Instant::now() >= due {
                    send(counts, counts.progress.0 as f32 / counts.progress.1 as f32);
                    due = Instant::now() + UPDATE_EVERY;
                }
            };
            study.run(&mut crew, watch).map(|counts| send(&counts, 1.0))
        })?;
        Ok(Self { reports, latest: None, task, stop })
    }

    /// Returns a game that the person wants to watch.
    pub fn show(slot: &mut Option<Self>, ui: &mut Ui, game: &Game, session: &Session, env: &mut Env) -> Option<Save> {
        let (words, theme) = env.look();
        let is_running = slot.as_mut().is_some_and(|it| it.task.peek().is_none());
        if is_running && ui.button(words.say("stop-report")).clicked() {
            slot.iter().for_each(|it| it.stop.raise());
        } else if !is_running && ui.add(primary(words.say("run-report"), &theme)).clicked() {
            *slot =
                Self::begin(game, session, env.next_seed() >> 32).map_err(|fault| env.notice("fault-open", fault)).ok();
        }
        let Some(survey) = slot else {
            ui.label(muted(words.say("report-help"), &theme));
            return None;
        };
        survey.latest = survey.reports.try_iter().last().or(survey.latest.take());
        if let Some(Err(fault)) = survey.task.peek() {
            ui.label(muted(fault.to_string(), &theme));
        }
        let (report, progress) = survey.latest.as_ref()?;
        ui.add(ProgressBar::new(*progress).desired_height(6.0).fill(ink(theme.accent)));
        ui.label(words.fill("games-played", [("count", report.games.into())]));
        if let Some(failure) = &report.error {
            ui.colored_label(ink(theme.warning()), words.fill("games-failed", [("count", report.errors.into())]))
                .on_hover_text(&failure.message);
        }
        let watched = verdict::show_findings(ui, report, session.game().rules(), env);
        charts(ui, report, session, env);
        verdict::show_tables(ui, report, session.game().rules(), env);
        if ui.button(words.say("keep-page")).clicked() {
            let rules = session.game().rules();
            let path = env.store.lab_folder(&rules.id).join(format!("report-{}.html", report.seed));
            let page = html::report(report, rules).map_err(|it| it.to_string());
            match page.and_then(|page| html::write(&path, &page).map_err(|it| it.to_string())) {
                Ok(_) => env.toast(words.fill("variant-kept", [("path", path.display().to_string().into())])),
                Err(fault) => env.notice("fault-write", fault),
            }
        }
        watched
    }
}

fn charts(ui: &mut Ui, report: &Report, session: &Session, env: &Env) {
    let (words, theme, rules, main) = (&env.words, &env.theme, session.game().rules(), &report.strengths[0]);
    ui.spacing_mut().item_spacing.y = 4.0;
    for side in &main.sides {
        let seat = Seat::from_index(side.seats[0] - 1);
        let color = ink(mix(theme.seat_color(rules, seat), theme.muted, 0.3));
        rate_bar(ui, &words.of(rules).phrase(&side.name), side.rate, color, env);
    }
    for (name, rate) in
        [("result-draw", main.draws), ("result-cut-off", main.cut_off)].into_iter().filter(|it| it.1.value > 0.0)
    {
        rate_bar(ui, &words.say(name), rate, ink(theme.muted), env);
    }
    ui.add_space(6.0);
    let ([shortest, _, median, _, longest], bin) = (report.lengths.percentiles, report.lengths.bin as f64);
    ui.label(muted(
        words.fill("lengths", [("low", shortest.into()), ("high", longest.into()), ("median", median.into())]),
        theme,
    ));
    let bars = (0..).zip(&report.lengths.histogram).map(|(place, &games)| {
        Bar::new(shortest as f64 + f64::from(place) * bin, games as f64).width(0.8 * bin).fill(ink(theme.accent))
    });
    let plot = Plot::new("lengths")
        .height(80.0)
        .sense(Sense::hover())
        .show_grid(false)
        .show_axes(false)
        .show_x(false)
        .show_y(false);
    plot.allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .show(ui, |plot| plot.bar_chart(BarChart::new("", bars.collect()).color(ink(theme.accent))));
    ui.add_space(6.0);
    for (step, it) in (1..).zip(&report.ladder) {
        rate_bar(
            ui,
            &words.fill("ladder-step", [("high", (step + 1).into()), ("low", step.into())]),
            it.score,
            ink(theme.muted),
            env,
        );
    }
    ui.add_space(6.0);
}

/// A rate as a bar, with its interval as a line on it.
fn rate_bar(ui: &mut Ui, name: &str, rate: Estimate, color: Color32, env: &Env) {
    let figure = verdict::percent(rate);
    ui.label(egui::RichText::new(format!("{name}: {figure}")).size(13.0));
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    let x = |share: f64| egui::lerp(track.x_range(), share as f32);
    ui.painter().rect_filled(track, 3.0, ink(env.theme.background));
    ui.painter().rect_filled(track.with_max_x(x(rate.value)), 3.0, color);
    ui.painter().hline(x(rate.low)..=x(rate.high), track.center().y, (2.0, ink(env.theme.text)));
}
