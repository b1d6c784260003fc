//! `rulesmith compare`

use serde_json::json;

use super::{FileFlags, RunFlags, TimeFlag, USUAL_TIME, text, untrained};
use crate::cli::common::GameFlags;
use crate::lab::{Comparison, Contrast, Subject, html};
use crate::ruleset::Setting;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The first game, as an id, a variant or a path
    #[arg(value_name = "GAME")]
    a: String,
    /// The second [default: the first again]
    #[arg(value_name = "GAME")]
    b: Option<String>,
    /// Set an option of the first game alone; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set_a: Vec<Setting>,
    /// Set an option of the second game alone; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set_b: Vec<Setting>,
    #[command(flatten)]
    time: TimeFlag,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    flags: GameFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (flags, deadline) = (&args.flags, args.time.deadline(&args.run, USUAL_TIME));
    let second = args.b.as_ref().unwrap_or(&args.a);
    let mut games = [args.run.game(flags, &args.a, &args.set_a)?, args.run.game(flags, second, &args.set_b)?];
    if games.iter().any(|game| game.networks().adopted.is_none()) {
        games = games.map(untrained);
    }
    let [first, second] = games.map(|game| Subject::new(game, flags.start(), &args.run.agents));
    let mut subjects = [first?, second?];
    // Openings of different lengths would be a difference of their own.
    let opening = args.run.opening.unwrap_or(subjects[0].opening.max(subjects[1].opening));
    subjects.iter_mut().for_each(|it| it.opening = opening);
    let id = subjects[0].game.rules().id.clone();
    let mut comparison = Comparison { subjects, games: args.run.games(), seed: 0 };
    let mut run = args.run.begin(flags, &id, comparison.header(), args.time.shard)?;
    (comparison.seed, run.crew.deadline) = (run.seed, deadline);
    let watch = run.watcher();
    let contrast = comparison.run(&mut run.crew, watch);
    present(&comparison, &run.end(contrast)?, &args.run.files, flags.json)
}

pub(super) fn present(
    comparison: &Comparison,
    contrast: &Contrast,
    flags: &FileFlags,
    as_json: bool,
) -> anyhow::Result<()> {
    let mut files = flags.of(&comparison.subjects[0].game.rules().id);
    files.page(|| html::comparison(contrast))?;
    files.finish(as_json, json!(contrast), text::comparison(contrast), contrast.error.as_ref())
}
