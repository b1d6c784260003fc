//! Telling the functions that only show a game from those that play it.

use std::collections::{HashMap, HashSet};

use crate::ruleset::Ruleset;
use crate::script::hooks::Hook;
use crate::script::syntax::{Functions, Mentions, written_name};

/// The written names of the functions that no rule, agent or meter can reach.
pub(super) fn display_functions(rules: &Ruleset, functions: &Functions, constants: &[&Mentions]) -> HashSet<String> {
    let mut pending: Vec<&str> = Hook::ALL.map(Hook::name).into();
    let meters = rules.look.meters.iter().map(|meter| &meter.function);
    let footprints = rules.actions.iter().filter_map(|action| action.footprint.as_ref());
    pending.extend(
        meters.chain(footprints).chain(&rules.positions.tidy).chain(&rules.minimised).map(|name| name.text.as_str()),
    );
    for agent in &rules.agents {
        pending.extend(["evaluate", "choose"].into_iter().filter_map(|key| agent.spec.get(key)));
    }
    let own = || functions.list.iter().filter(|function| !function.in_prelude);
    let mut all = own().map(|function| &function.mentions).chain(constants.iter().copied());
    if all.any(|mentions| mentions.builds_function_names) {
        return HashSet::new();
    }
    pending.extend(constants.iter().copied().flat_map(mentioned));

    let mut by_name = HashMap::<&str, Vec<&Mentions>>::new();
    for function in own() {
        by_name.entry(written_name(&function.name)).or_default().push(&function.mentions);
    }
    while let Some(name) = pending.pop() {
        pending.extend(by_name.remove(name).into_iter().flatten().flat_map(mentioned));
    }
    by_name.into_keys().map(str::to_owned).collect()
}

fn mentioned(mentions: &Mentions) -> impl Iterator<Item = &str> {
    mentions.calls.iter().chain(&mentions.names).chain(&mentions.texts).map(|name| written_name(name))
}
