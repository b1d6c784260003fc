//! `rulesmith report`

use serde_json::json;

use super::{FileFlags, RunFlags, TimeFlag, text};
use crate::cli::common::GameArgs;
use crate::cli::output;
use crate::lab::report::{Counts, Study};
use crate::lab::{Shard, Subject, html};
use crate::search::rungs;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A rung of the skill ladder, from the weakest up; may be repeated [default: `random`, then `hard` with more and more to spend]
    #[arg(long = "rung", value_name = "AGENT")]
    ladder: Vec<String>,
    /// Play at one strength only
    #[arg(long, conflicts_with = "ladder")]
    no_ladder: bool,
    /// Play only one of N shares of the run; `merge` adds their files up
    #[arg(long, value_name = "I/N", requires_all = ["run", "seed"])]
    shard: Option<Shard>,
    #[command(flatten)]
    time: TimeFlag,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (flags, deadline) = (&args.game.flags, args.time.deadline(&args.run));
    let mut subject = Subject::new(args.run.game(flags, &args.game.game, &[])?, flags.start(), &args.run.agents)?;
    subject.opening = args.run.opening.unwrap_or(subject.opening);
    let ladder = if args.ladder.is_empty() && !args.no_ladder { rungs(&subject.game) } else { args.ladder.clone() };
    let mut study = Study::new(subject, args.run.games(), &ladder, 0)?;
    let mut header = study.header();
    header.shard = args.shard;
    let mut run = args.run.begin(flags, &study.subject().game.rules().id, header)?;
    (study.seed, run.crew.deadline) =
        (run.seed, deadline.filter(|_| args.shard.is_none() || args.time.seconds.is_some()));
    let watch = run.watcher();
    let counts = study.run(&mut run.crew, args.shard, move |it| watch(it.progress));
    present(&study, &run.end(counts)?, &args.run.files, flags.json)
}

pub(super) fn present(study: &Study, counts: &Counts, flags: &FileFlags, as_json: bool) -> anyhow::Result<()> {
    let (report, rules) = (study.report(counts), study.subject().game.rules());
    let (mut files, mut json, mut text) = (flags.of(&rules.id), json!(report), text::report(&report));
    files.page(|| html::report(&report, rules))?;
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
    files.finish(as_json, json, text, report.error.as_ref())
}
