//! Keeping a variant's own names apart from those that its parent or the engine gained in a later format.
//!
//! A variant replaces whatever has the name that it defines. Its author cannot have meant that of a name which did
//! not exist yet, so the newer files get that name under a suffix, which the older ones never see.

use std::collections::HashSet;

use crate::ruleset::{Addition, FIRST_FORMAT, LATEST_FORMAT};
use crate::script::syntax::{ADDED_SUFFIX, ENGINE_SUFFIX, SetApart};

/// The engine's functions and constants in the first format. All others came with the latest.
const FIRST_NAMES: &str = include_str!("format-1-names.txt");

/// A name that some file of a ruleset defines or declares.
pub(super) struct Defined {
    pub name: String,
    /// That of the file.
    pub format: u32,
}

pub(super) fn set_apart(defined: &[Defined], additions: &[Addition], engine_names: &[String]) -> Vec<SetApart> {
    let formats_of = |name: &str| defined.iter().filter(|it| it.name == name).map(|it| it.format).collect::<Vec<_>>();
    let mut apart = Vec::new();
    for Addition { name, format } in additions {
        if formats_of(name).iter().any(|own| own < format) {
            apart.push(SetApart { name: name.clone(), from_format: *format, suffix: ADDED_SUFFIX });
        }
    }
    let first_names: HashSet<&str> = FIRST_NAMES.split_whitespace().collect();
    for name in engine_names.iter().filter(|name| !first_names.contains(name.as_str())) {
        let formats = formats_of(name);
        if !formats.is_empty() && formats.iter().all(|&format| format == FIRST_FORMAT) {
            apart.push(SetApart { name: name.clone(), from_format: LATEST_FORMAT, suffix: ENGINE_SUFFIX });
        }
    }
    apart
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::Catalog;
    use crate::script::parse::link;

    #[test]
    fn a_new_engine_name_stays_the_engines_for_newer_files_alone() {
        let base = "format = 2\nplayers = ['A']\nboard = { columns = 2, rows = 2 }";
        let called_by = |variant: &str, function: &str| {
            let files = [
                ("variant.toml", variant),
                ("variant.rhai", "fn narrate(a) { a } fn distance(a, b) { 0 } fn own() { narrate(1) }"),
                ("base.toml", base),
                ("base.rhai", "fn parents() { narrate(1); distance(1, 2) }"),
            ];
            let mut rules = Catalog::shipped().load_files(&files, &[]).unwrap();
            let script = link(&mut rules, ["narrate", "distance"].map(str::to_owned).into_iter()).unwrap().playing;
            let function = &script.functions.list[script.functions.find(function, 0).unwrap()];
            function.mentions.calls.iter().cloned().collect::<Vec<_>>()
        };
        assert_eq!(called_by("extends = 'base.toml'", "parents"), ["distance", "narrate__engine"]);
        assert_eq!(called_by("extends = 'base.toml'", "own"), ["narrate"]);
        assert_eq!(called_by("format = 2\nextends = 'base.toml'", "parents"), ["distance", "narrate"]);
    }

    #[test]
    fn every_name_of_the_first_format_is_still_there() {
        let definitions = crate::script::api_definitions();
        for name in FIRST_NAMES.split_whitespace() {
            assert!(definitions.contains(&format!("fn {name}(")) || definitions.contains(&format!("const {name}:")));
        }
    }
}
