//! `rulesmith editor`

use std::path::PathBuf;

use anyhow::Context as _;
use serde_json::json;

use super::output;
use crate::lab::scaffold::{SCHEMA_LINE, editor_files};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut paths = Vec::new();
    for (name, text) in editor_files() {
        let path = args.folder.join(name);
        anyhow::ensure!(!path.is_symlink(), "{} is a link, which could lead anywhere; remove it", path.display());
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        paths.push(path.display().to_string());
    }
    let text = || format!("Wrote {}.\nBegin game.toml with this line: {SCHEMA_LINE}", paths.join(" and "));
    output::result(args.json, &json!({ "paths": paths }), text)
}
