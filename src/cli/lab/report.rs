//! `rulesmith report`

use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use serde_json::json;

use super::files::{FileFlags, Files, Output, must_differ};
use super::{RunFlags, TimeFlag, USUAL_TIME, report_text};
use crate::cli::common::{GameArgs, Usage};
use crate::cli::output::{self, note};
use crate::lab::report::{Counts, Report, Scope, Study};
use crate::lab::{Subject, html};
use crate::ruleset::{Catalog, VariantFile};
use crate::search::rungs;

/// With all its grace, a whole report then ends within two minutes.
const WHOLE_TIME: Duration = Duration::from_secs(80);
/// A run that is not over by then says what it has found so far.
const FIRST_FINDINGS: Duration = Duration::from_secs(6);
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A rung of the skill ladder, from the weakest up; may be repeated [default: `random`, then `hard` with more and more to spend]
    #[arg(long = "rung", value_name = "AGENT")]
    ladder: Vec<String>,
    /// Leave out the ladder, and its strongest agent
    #[arg(long, conflicts_with = "ladder")]
    no_ladder: bool,
    /// Play only the report's own games and the ladder: no other agents, exploits, worths or remedies
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    extras: Extras,
    #[command(flatten)]
    time: TimeFlag,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    game: GameArgs,
}

/// The files that only a report has.
#[derive(Debug, clap::Args)]
pub struct Extras {
    /// Write what each thing is worth, and what the script has recorded, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the remedy for a first player's edge here, as a variant [default: beside the games to watch]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Extras {
    pub(super) fn are_asked_for(&self) -> bool {
        self.csv.is_some() || self.out.is_some()
    }

    /// Fails at once if one of them would destroy something, or is one of the command's `other` files.
    pub(super) fn check(&self, study: &Study, other: &[Output<'_>]) -> anyhow::Result<()> {
        must_differ(&[other, &[("--csv", &self.csv), ("--out", &self.out)]].concat())?;
        let is_another_file = |path: &&PathBuf| {
            path.metadata().is_ok_and(|it| it.is_dir() || it.len() > 0)
                && !std::fs::read(path).is_ok_and(|bytes| Report::is_csv(&bytes))
        };
        if let Some(path) = self.csv.as_ref().filter(is_another_file) {
            let message =
                format!("{} is there already, and is not a report's table; give --csv another name", path.display());
            return Err(Usage(message).into());
        }
        let rules = study.subject().game.rules();
        self.out.iter().try_for_each(|path| VariantFile::new(&Catalog::standard(), rules, path).map(drop))?;
        Ok(())
    }
}

impl Args {
    /// A run that goes on from its file asks what it began by asking. Training needs a clock to say that there is time.
    fn scope(&self) -> Scope {
        match self.run.begun() {
            _ if self.quick => Scope::Quick,
            Some(header) => Scope::of_run(&header),
            None if self.run.games.is_none() || self.time.seconds.is_some() => Scope::WholeWithTraining,
            None => Scope::Whole,
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (flags, scope, began) = (&args.game.flags, args.scope(), Instant::now());
    let deadline = args.time.deadline(&args.run, if scope == Scope::Quick { USUAL_TIME } else { WHOLE_TIME });
    let mut subject = Subject::new(args.run.game(flags, &args.game.game, &[])?, flags.start(), &args.run.agents)?;
    subject.opening = args.run.opening.unwrap_or(subject.opening);
    let ladder = if args.ladder.is_empty() && !args.no_ladder { rungs(&subject.game) } else { args.ladder.clone() };
    let mut study = Study::new(subject, args.run.games(), &ladder, 0)?.with_scope(scope)?;
    args.extras.check(&study, &args.run.outputs())?;
    let mut run = args.run.begin(flags, &study.subject().game.rules().id, study.header(), args.time.shard)?;
    (study.seed, run.crew.deadline) = (run.seed, deadline);

    let (show_progress, bar, (sender, glimpses), study) = (run.watcher(), run.bar.clone(), channel(), &study);
    let counts = std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut latest: Option<String> = None;
            loop {
                match glimpses.recv_timeout(LOOK_EVERY) {
                    Ok(glimpse) => latest = Some(glimpse),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                if let Some(glimpse) = latest.as_ref().filter(|_| began.elapsed() >= FIRST_FINDINGS) {
                    return bar.suspend(|| note(glimpse));
                }
            }
        });
        let mut due = Some(began);
        study.run(&mut run.crew, move |counts| {
            show_progress(counts.progress);
            if due.is_some_and(|due| Instant::now() >= due) {
                let glimpse = report_text::glimpse(&study.report(counts));
                let is_wanted = glimpse.is_none_or(|glimpse| sender.send(glimpse).is_ok());
                due = is_wanted.then(|| Instant::now() + LOOK_EVERY);
            }
        })
    });
    present(study, &run.end(counts)?, &args.run.files, &args.extras, flags.json)
}

pub(super) fn present(
    study: &Study,
    counts: &Counts,
    flags: &FileFlags,
    extras: &Extras,
    as_json: bool,
) -> anyhow::Result<()> {
    let (report, rules) = (study.report(counts), study.subject().game.rules());
    let (mut files, mut json, mut text) = (flags.of(&rules.id), json!(report), report_text::report(&report));
    files.page(|| html::report(&report, rules))?;
    if let Some(path) = &extras.csv {
        files.write(path, &report.csv()?);
    }
    for (place, exploit) in report.exploits.iter().enumerate() {
        let path = files.save(&exploit.file_stem(), &exploit.save);
        text.extend(
            path.iter().map(|path| format!("\n{}: rulesmith replay {}", exploit.save.title, output::quoted(path))),
        );
        json["exploits"][place]["save"] = json!(path);
    }
    for (place, sample) in report.samples.iter().enumerate() {
        if let Some(path) = files.save(sample.name, &sample.save) {
            text += &format!(
                "\nThe {} game, {} moves: rulesmith replay {}",
                sample.name,
                sample.length,
                output::quoted(&path)
            );
            json["samples"][place]["save"] = json!(path);
        }
    }
    if let Some(remedy) = report.remedies.first().filter(|remedy| remedy.works) {
        match write_remedy(study, &report, extras, &mut files) {
            Some(path) => {
                text += &format!("\nThe game with {}: rulesmith play {}", remedy.change.name, output::quoted(&path));
                json["remedies"][0]["path"] = json!(path);
            }
            None => text += "\nTo have the remedy written as a variant, give --out a file beside the game's own.",
        }
    }
    files.finish(as_json, json, text, report.error.as_ref())
}

/// A game that was given by its path cannot be found by a variant in the data folder.
fn write_remedy(study: &Study, report: &Report, extras: &Extras, files: &mut Files<'_>) -> Option<String> {
    let path = extras.out.clone().unwrap_or_else(|| files.folder.join("remedy.toml"));
    let text =
        report.remedies.first()?.change.variant(&Catalog::standard(), study.subject().game.rules(), &path).ok()?;
    files.write(&path, &text).then(|| path.display().to_string())
}
