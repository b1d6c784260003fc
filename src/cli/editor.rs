//! `rulesmith editor`

use std::path::PathBuf;

use anyhow::Context as _;
use serde_json::json;

use super::output;
use crate::ruleset::json_schema;
use crate::script::api_definitions;

/// The line that makes a TOML editor use the schema.
pub const SCHEMA_LINE: &str = "#:schema ./game.schema.json";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A game's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

/// The names and texts of the files that editors read.
pub fn files() -> [(&'static str, String); 2] {
    [("game.schema.json", json_schema()), ("engine.d.rhai", api_definitions())]
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut paths = Vec::new();
    for (name, text) in files() {
        let path = args.folder.join(name);
        anyhow::ensure!(!path.is_symlink(), "{} is a link, which could lead anywhere; remove it", path.display());
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        paths.push(path.display().to_string());
    }
    let text = || format!("Wrote {}.\nBegin game.toml with this line: {SCHEMA_LINE}", paths.join(" and "));
    output::result(args.json, &json!({ "paths": paths }), text)
}
