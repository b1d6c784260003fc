//! Functions that nothing calls. Most often the name was meant to be another one.

use std::collections::HashSet;

use super::hooks::Hook;
use super::parse::ConstantDeclaration;
use super::syntax::{Function, Functions, written_name};
use crate::ruleset::{Diagnostic, Severity, Sources, closest};

/// Past this many, a script is not a modder's slip, and comparing all their names would be slow.
const MAX_REPORTED: usize = 50;

/// Of the functions that no hook reaches, a misspelt hook is an error and any other a warning.
pub(super) fn find(
    sources: &Sources,
    functions: &Functions,
    constants: &[ConstantDeclaration],
    unreached: &[usize],
) -> Vec<Diagnostic> {
    let mentions = functions.list.iter().map(|it| &it.mentions).chain(constants.iter().map(|it| &it.mentions));
    let used: HashSet<&str> =
        mentions.flat_map(|it| it.calls.iter().chain(&it.names).chain(&it.texts)).map(String::as_str).collect();
    let is_idle =
        |it: &&Function| it.name == written_name(&it.name) && !it.name.contains('$') && !used.contains(&*it.name);
    let report = |function: &Function| {
        let name = &function.name;
        let fault = sources.error(function.span, format!("nothing calls `{name}`"));
        let hooks = Hook::ALL.map(Hook::name);
        if let Some(hook) = closest(name, hooks)
            .filter(|hook| function.parameters.is_empty() && !defined_beside(sources, functions, function, hook))
        {
            return fault.help(format!("did you mean the hook `{hook}`?"));
        }
        let inherited = functions.list.iter().filter(|it| sources.file_of(it.span) < sources.file_of(function.span));
        let help = match closest(name, inherited.map(|it| written_name(&it.name))) {
            Some(other) => format!("did you mean to replace `{other}`?"),
            None => format!("the engine itself calls only {}", hooks.join(", ")),
        };
        fault.help(help).severity(Severity::Warning)
    };
    unreached.iter().map(|&it| &functions.list[it]).filter(is_idle).take(MAX_REPORTED).map(report).collect()
}

/// Whether the file that holds `function` has one called `name` too.
fn defined_beside(sources: &Sources, functions: &Functions, function: &Function, name: &str) -> bool {
    let file = sources.file_of(function.span);
    functions.list.iter().any(|it| written_name(&it.name) == name && sources.file_of(it.span) == file)
}
