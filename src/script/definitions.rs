//! The script API as a `.d.rhai` file, which editors read for completion and help.

use super::host::{self, Function};
use super::names::{ENGINE_CONSTANTS, engine_names};
use super::reference::prelude_helpers;
use super::types::Plain;

/// The text of `engine.d.rhai`.
pub fn api_definitions() -> String {
    let mut text =
        "/// Rulesmith's script API, for editors. `rulesmith editor` writes this file again.\nmodule static;\n"
            .to_owned();
    for name in engine_names() {
        let help = ENGINE_CONSTANTS.iter().find(|it| it.0 == name).map_or("A direction.", |it| it.1);
        text += &format!("\n/// {help}\nconst {name}: ?;\n");
    }
    let mut help = "";
    let functions = host::all().into_iter().flat_map(|group| group.1);
    for function in functions.filter(|it| !it.is_internal() && !it.is_rhais_own()) {
        if function.is_operator() || !function.help.is_empty() {
            help = function.help.trim();
        }
        let comment = if help.is_empty() { String::new() } else { format!("/// {help}\n") };
        text += &format!("\n{comment}{};\n", declaration(function));
    }
    for (head, help) in prelude_helpers() {
        text += &format!("\n/// {help}\nfn {};\n", head.replace(',', ": ?,").replace(')', ": ?)"));
    }
    text
}

fn declaration(function: &Function) -> String {
    let parameters = function.parameter_names.iter().zip(function.parameters).map(|(name, &plain)| {
        if function.is_operator() { type_name(plain) } else { format!("{name}: {}", type_name(plain)) }
    });
    let keyword = if function.is_operator() { "op" } else { "fn" };
    format!(
        "{keyword} {}({}) -> {}",
        function.name,
        parameters.collect::<Vec<_>>().join(", "),
        type_name(function.result)
    )
}

fn type_name(plain: Plain) -> String {
    match plain {
        Plain::Unit => "()".to_owned(),
        Plain::Bool => "bool".to_owned(),
        Plain::Int => "int".to_owned(),
        Plain::Text => "String".to_owned(),
        Plain::Action => "FnPtr".to_owned(),
        Plain::Directions | Plain::Seats | Plain::Cards | Plain::Parameter => "?".to_owned(),
        other => other.to_string().replace(' ', "_"),
    }
}
