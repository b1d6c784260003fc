//! The script API reference, written from the tables that the engine itself runs on.

use super::host::{self, Effect, Function, describe_call};
use super::names::ENGINE_CONSTANTS;
use super::parse::PRELUDE;
use super::types::Plain;

const INTRODUCTION: &str = "\
# Script API

This page is generated from the engine's own tables; [scripts.md](scripts.md) explains how to use it.
`f(a, b)` can also be written `a.f(b)`, except for the helpers at the end. A `cell` is accepted for `cells`.
`directions` and `seats` are one value or an array of them.
";

/// docs/api.md, as Markdown.
pub fn api_reference() -> String {
    let mut page = format!("{INTRODUCTION}\n## Constants\n\n| Name | Meaning |\n|---|---|\n");
    for (name, help, _) in ENGINE_CONSTANTS {
        page += &row(&[format!("`{name}`")], &[help]);
    }
    page += "| `N`, `NE`, `E`, `SE`, `S`, `SW`, `W`, `NW` | Compass directions. North is up the board; hexes have no `N` or `S`. |\n";
    page += "| `FORWARD`, `FORWARD_RIGHT`, `RIGHT`, `BACK_RIGHT`, `BACK`, `BACK_LEFT`, `LEFT`, `FORWARD_LEFT` | The same, as `me` faces. On hexes they are sixths of a turn apart, and `LEFT` and `RIGHT` lead nowhere. |\n";
    for (title, functions) in host::all().into_iter().filter(|(_, group)| group.iter().any(|it| !it.help.is_empty())) {
        page += &format!("\n## {title}\n\n| Function | Meaning |\n|---|---|\n");
        let shown: Vec<&Function> = functions.iter().filter(|it| !it.name.contains('$')).collect();
        let groups = shown.chunk_by(|first, next| next.help.is_empty() && next.name == first.name);
        for group in groups.filter(|group| !group[0].help.is_empty()) {
            let forms: Vec<String> = group.iter().map(|it| signature(it)).collect();
            let note = match group[0].effect {
                Effect::Write => " *Changes the position.*",
                Effect::End => " *Ends the game.*",
                Effect::Draw => " *Uses chance.*",
                _ => "",
            };
            page += &row(&forms, &[group[0].help.trim(), note]);
        }
    }
    page += "\n## Helpers written in Rhai\n\n| Function | Meaning |\n|---|---|\n";
    for (head, help) in prelude_helpers() {
        page += &row(&[format!("`{head}`")], &[help]);
    }
    page
}

/// Each of the prelude's functions as `name(parameters)`, with its help text.
pub(super) fn prelude_helpers() -> impl Iterator<Item = (&'static str, &'static str)> {
    let pairs = PRELUDE.lines().zip(PRELUDE.lines().skip(1));
    pairs
        .filter_map(|(help, line)| Some((line.strip_prefix("fn ")?.trim_end_matches(" {"), help.strip_prefix("/// ")?)))
}

fn row(forms: &[String], help: &[&str]) -> String {
    format!("| {} | {} |\n", forms.join("<br>").replace('|', "\\|"), help.concat())
}

fn signature(function: &Function) -> String {
    let parameters = function.parameter_names.iter().zip(function.parameters).map(|(name, plain)| {
        let ty = plain.to_string();
        if function.is_operator() || *name == ty { ty } else { format!("{name}: {ty}") }
    });
    let call = describe_call(function.name, parameters);
    match function.result {
        Plain::Unit => format!("`{call}`"),
        result => format!("`{call}` → {result}"),
    }
}
