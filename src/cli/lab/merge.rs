//! `rulesmith merge`

use std::path::PathBuf;

use super::{FileFlags, may_write_page, report};
use crate::cli::output;
use crate::lab::report::Study;
use crate::script::Tier;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The run files of a report's shards
    #[arg(required = true, value_name = "FILE")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    files: FileFlags,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.files.html.as_deref().map_or(Ok(()), may_write_page)?;
    let (study, counts) = Study::merge(&args.runs, Tier::Native)?;
    if let (done, all) = counts.progress
        && done < all
    {
        output::note(format!("These files hold {}% of the run; a shard is missing or unfinished.", 100 * done / all));
    }
    report::present(&study, &counts, &args.files, args.json)
}
