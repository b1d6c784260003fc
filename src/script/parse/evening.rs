//! The script behind `swap`, `extra_move` and `compensation`. It comes last, and wraps hooks as a variant does.

use std::collections::HashSet;

use crate::ruleset::{Evening, LATEST_FORMAT, Ruleset};

/// A player's stage is 2 only while they swap, which is no move for the game's own `after_move`.
const SWAP: &str = "
fn moves() {
    parent_moves();
    let may_swap = opening_stage[me] == 0 && SEATS.some(|seat| opening_stage[seat] == 1);
    if may_swap && can_exchange_seats() { offer(swap_sides); }
}

fn swap_sides() {
    log(`${me} swapped sides.`);
    exchange_seats();
    for seat in SEATS { opening_stage[seat] = if seat == me { 2 } else { 1 }; }
}

fn after_move() {
    if opening_stage[me] != 2 { parent_after_move(); }
    opening_stage[me] = 1;
}
";

const EXTRA_MOVE: &str = "
fn after_move() {
    parent_after_move();
    if opening_stage[me] == 0 && !turn_goes_on() {
        opening_stage[me] = 1;
        if me != SEATS[0] { again(); }
    }
}
";

/// `defined` names the functions of the ruleset's own scripts.
pub(super) fn add_script(rules: &mut Ruleset, defined: &HashSet<String>) {
    // Without `moves` there is no game, and that is the fault to be heard of.
    if !defined.contains("moves") {
        return;
    }
    let Evening { swap, has_extra_move, compensation } = &rules.evening;
    let mut script = String::new();
    script.extend(swap.map(|_| SWAP));
    script.extend(has_extra_move.then_some(EXTRA_MOVE));
    if !compensation.is_empty() {
        let gifts: String = compensation.iter().map(|(name, amount)| format!(" {name}[seat] += {amount};")).collect();
        script += &format!(
            "fn setup() {{\n    parent_setup();\n    for seat in SEATS {{ if seat != SEATS[0] {{{gifts} }} }}\n}}\n"
        );
    }
    for hook in ["setup", "after_move"].into_iter().filter(|&hook| !defined.contains(hook)) {
        script = script.replace(&format!("parent_{hook}();"), "");
    }
    let file = rules.declared.sources.add(Evening::SCRIPT.to_owned(), script);
    rules.declared.sources.set_format(file, LATEST_FORMAT);
    rules.scripts.push(file);
}
