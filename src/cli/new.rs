//! `rulesmith new`

use std::path::Path;

use serde_json::json;

use super::output;
use crate::lab::scaffold::{Basis, write_game};
use crate::ruleset::Catalog;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The new game's id, which is the name of its folder under ./rules
    name: String,
    /// Write a variant of this game, which holds only what differs
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
    /// Write a whole copy of this game, to change as you like
    #[arg(long, value_name = "GAME", conflicts_with = "from")]
    copy: Option<String>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let basis = match (args.from.clone(), args.copy.clone()) {
        (Some(parent), _) => Basis::VariantOf(parent),
        (None, Some(original)) => Basis::CopyOf(original),
        (None, None) => Basis::Starter,
    };
    let path = write_game(&Catalog::standard(), Path::new("rules"), &args.name, &basis)?;
    let id = output::quoted(&args.name);
    output::result(args.json, &json!({ "path": path }), || {
        format!(
            "Wrote {}. Next:\n  rulesmith play {id}     and edit it while you play\n  rulesmith check {id}    to test it",
            path.display()
        )
    })
}
