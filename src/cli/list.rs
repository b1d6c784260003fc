//! `rulesmith list`

use serde_json::{Value, json};

use super::output;
use crate::ruleset::Catalog;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let catalog = Catalog::standard();
    let ids = catalog.ids();
    let width = ids.iter().map(|id| id.chars().count()).max().unwrap_or(0);
    let describe = |id: &String| match catalog.load(id, &[]) {
        Ok(rules) => {
            let players: Vec<&str> = rules.players.iter().map(|it| it.name.text.as_str()).collect();
            let options = rules.options.iter().map(
                |it| json!({ "name": it.name, "value": it.value, "allowed": it.domain.to_string(), "help": it.help }),
            );
            let entry = json!({ "id": id, "name": rules.name, "about": rules.about, "players": players, "options": options.collect::<Value>() });
            (entry, format!("{id:width$}  {}", rules.name))
        }
        Err(faults) => (
            json!({ "id": id, "error": faults.to_string() }),
            format!("{id:width$}  (broken; `rulesmith check {id}` says why)"),
        ),
    };
    let (games, lines): (Vec<Value>, Vec<String>) = ids.iter().map(describe).unzip();
    output::result(args.json, &json!({ "games": games }), || lines.join("\n"))
}
