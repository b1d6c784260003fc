//! `rulesmith list`

use serde_json::{Value, json};

use super::output;
use crate::ruleset::{Catalog, Domain, GameOption};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

fn option(option: &GameOption) -> Value {
    let mut json = json!({ "name": option.name, "value": option.value, "help": option.help });
    match &option.domain {
        Domain::Integer(range) | Domain::List(range) => {
            (json["min"], json["max"]) = (json!(range.start()), json!(range.end()))
        }
        Domain::Decimal(range) => (json["min"], json["max"]) = (json!(range.start()), json!(range.end())),
        Domain::Choice(choices) => json["choices"] = json!(choices),
        Domain::Flag => {}
    }
    json
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let catalog = Catalog::standard();
    let ids = catalog.ids();
    let width = output::column_width(ids.iter().map(String::as_str));
    let describe = |id: &String| match catalog.load(id, &[]) {
        Ok(rules) => {
            let players: Vec<&str> = rules.players.iter().map(|it| it.name.text.as_str()).collect();
            let options = rules.options.iter().map(option);
            let entry = json!({
                "id": id,
                "name": rules.name,
                "about": rules.about,
                "kind": rules.kind,
                "players": players,
                "options": options.collect::<Value>(),
            });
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
