//! `rulesmith tune`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indexmap::IndexSet;
use serde_json::json;

use super::{RunFlags, text, untrained};
use crate::cli::common::GameArgs;
use crate::cli::output;
use crate::lab::tune::{Axis, Tuning};
use crate::lab::{Subject, html};
use crate::ruleset::{Catalog, VariantFile};
use crate::search::parse_duration;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An option or a stat to search, as NAME=LO..HI, NAME=LO..HI:STEP or NAME=A,B,C; may be repeated
    #[arg(long, required = true, value_name = "NAME=LO..HI")]
    vary: Vec<Axis>,
    /// What to aim for, as SEAT=50%, draws=0..5%, length=30..50, or `even` for equal shares of the wins; may be repeated [default: even]
    #[arg(long = "target", value_name = "MEASURE=VALUE")]
    targets: Vec<String>,
    /// An agent that the game is to suit, in every seat; may be repeated, to aim at several strengths at once
    #[arg(long = "strength", value_name = "AGENT", conflicts_with = "agents")]
    strengths: Vec<String>,
    /// End after about this long, with the best so far
    #[arg(long, value_name = "S", value_parser = parse_duration)]
    seconds: Option<Duration>,
    /// Write the best setting here, as a variant
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (flags, deadline) = (&args.game.flags, args.seconds.map(|time| Instant::now() + time));
    if args.out.is_some() && !flags.start().moves.is_empty() {
        return Err(crate::cli::common::Usage(
            "a variant cannot hold --moves; give their --position, which `show` prints".to_owned(),
        )
        .into());
    }
    let game = untrained(args.run.game(flags, &args.game.game, &[])?);
    let mut subject = Subject::new(game.clone(), flags.start(), &args.run.agents)?;
    subject.opening = args.run.opening.unwrap_or(subject.opening);
    let strengths: Vec<String> = IndexSet::<String>::from_iter(args.strengths.iter().cloned()).into_iter().collect();
    let mut subjects: Vec<Subject> =
        strengths.chunks(1).map(|agent| subject.played_by(agent)).collect::<Result<_, _>>()?;
    subjects.extend(subjects.is_empty().then_some(subject));
    let mut tuning = Tuning::new(subjects, &args.vary, &args.targets, args.run.games(), 0)?;
    let variant =
        args.out.as_ref().map(|path| VariantFile::new(&Catalog::standard(), game.rules(), path)).transpose()?;
    let mut run = args.run.begin(flags, &game.rules().id, tuning.header(), None)?;
    (tuning.seed, run.crew.deadline) = (run.seed, deadline);
    let watch = run.watcher();
    let tuned = tuning.run(&mut run.crew, watch);
    let (tuned, mut files) = (run.end(tuned)?, args.run.files.of(&game.rules().id));
    files.page(|| html::tuning(&tuned))?;
    files.failed |= tuned.best.is_none();
    let (mut json, mut text) = (json!(tuned), text::tuning(&tuned));
    if let (Some(variant), Some(path), Some(best)) = (variant, &args.out, &tuned.best) {
        let given = game
            .rules()
            .settings()
            .into_iter()
            .filter(|it| flags.settings.iter().any(|given| crate::ruleset::same_word(&given.name, &it.name)));
        let settings: Vec<_> = given.chain(best.settings()).collect();
        if files.write(path, &variant.text(None, flags.position.as_deref(), &settings)) {
            json["path"] = json!(path.to_string_lossy());
            text += &format!("\nTo play it: rulesmith play {}", output::quoted(&path.to_string_lossy()));
        }
    }
    files.finish(flags.json, json, text, tuned.error.as_ref())
}
