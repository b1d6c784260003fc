//! `rulesmith merge`

use std::path::PathBuf;

use super::{FileFlags, compare, may_write_page, report};
use crate::cli::common::Usage;
use crate::cli::{output, series};
use crate::lab::report::Study;
use crate::lab::{Billing, Comparison, Crew, Journal, Share};
use crate::script::Tier;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The run files of the shards of a report, a comparison or a match
    #[arg(required = true, value_name = "FILE")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    extras: report::Extras,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

fn note_if_short((done, all): (u64, u64)) {
    if done < all {
        output::note(format!("These files hold {}% of the run; a shard is missing or unfinished.", 100 * done / all));
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.files.html.as_deref().map_or(Ok(()), may_write_page)?;
    let (header, journal) = Journal::merged(&args.runs)?;
    if header.command() != "report" && args.extras.are_asked_for() {
        return Err(Usage("only a report has --csv and --out".to_owned()).into());
    }
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut crew = Crew { threads, journal, share: Share::Played, ..Crew::default() };
    match header.command() {
        "match" if args.files.html.is_some() => Err(Usage("a match has no page for --html".to_owned()).into()),
        "match" => {
            let billing = Billing::of_run(&header)?;
            let tally = billing.tally(&mut crew)?;
            note_if_short((tally.games, if billing.sprt.is_some() { 0 } else { billing.games }));
            series::present(&billing, &tally, header.seed, "", args.json)
        }
        "compare" => {
            let (comparison, mut progress) = (Comparison::of_run(&header, Tier::Native)?, (0, 1));
            let contrast = comparison.run(&mut crew, |it| progress = it)?;
            note_if_short(progress);
            compare::present(&comparison, &contrast, &args.files, args.json)
        }
        _ => {
            let study = Study::of_run(&header, Tier::Native)?;
            args.extras.check(&study, &[("--html", &args.files.html)])?;
            let counts = study.run(&mut crew, |_| {})?;
            note_if_short(counts.progress);
            report::present(&study, &counts, &args.files, &args.extras, args.json)
        }
    }
}
