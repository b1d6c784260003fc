//! Generated scripts must do the same on both tiers: the same moves, states, draws and errors.
//!
//! `RULESMITH_FUZZ_SECONDS=600 cargo test generated` tries more of them.

mod writer;

use std::collections::BTreeMap;

use rulesmith::game::{Game, Runner};
use rulesmith::ruleset::Diagnostic;
use rulesmith::state::Chance;

use crate::support::*;

/// Sets of one word, of several, and too large for registers; hexes, holes and wrapping edges.
const BOARDS: [&str; 7] = [
    "columns = 4, rows = 4",
    "columns = 8, rows = 8",
    "columns = 9, rows = 8, wrap = true",
    "columns = 12, rows = 11, holes = \"c3-d4\"",
    "shape = \"hex-rectangle\", columns = 5, rows = 6",
    "shape = \"hex-rhombus\", columns = 9, rows = 9",
    "columns = 17, rows = 16",
];

/// Pieces that are all alike; then with a neutral one and attributes; then on several layers.
const PIECES: [&str; 3] = [
    "king = { letter = \"K\" }\nflag = { letter = \"F\" }",
    "king = { letter = \"K\", attributes = { health = 5 } }\nflag = { letter = \"F\", neutral = true }",
    "king = { letter = \"K\" }\nflag = { letter = \"F\", layer = \"top\" }\n[layers]\ntop = { per_player = true }",
];

fn toml(seed: u64) -> String {
    let (board, pieces) = (BOARDS[(seed % 7) as usize], PIECES[(seed % 3) as usize]);
    let players = if seed.is_multiple_of(5) { r#"["One", "Two", "Three"]"# } else { r#"["One", "Two"]"# };
    format!(
        r#"players = {players}
board = {{ {board} }}
regions.home = {{ One = "first rank", Two = "last 2 ranks" }}
options.list = {{ default = [3, -1, 4] }}
variables.total = {{ start = 1 }}
variables.mark = {{ start = "b2" }}
variables.gold = {{ start = 2, per_player = true }}
[pieces]
pawn = {{ letter = "P", start = "home" }}
{pieces}"#
    )
}

/// Everything that a few moves do. An error is recorded with its line, and the game goes on.
fn trace(game: &Game, seed: u64) -> Vec<String> {
    let (mut runner, mut chance) = (Runner::new(game), Chance::new(seed));
    let (mut state, mut moves, mut trace) = (runner.start(seed).unwrap(), Vec::new(), Vec::new());
    let fault =
        |fault: Diagnostic| format!("error on line {}: {}", fault.location.as_ref().unwrap().line, fault.message);
    for _ in 0..6 {
        if let Err(error) = runner.legal_moves(&mut state, &mut moves) {
            trace.push(fault(error));
            break;
        }
        trace.push(format!("{moves:?}"));
        if let Some(&mv) = moves.get(chance.below(moves.len() as u64) as usize) {
            trace.extend(runner.apply(&mut state, mv).err().map(fault));
        }
        trace.push(format!("{state:?}"));
    }
    trace
}

#[test]
fn both_tiers_do_the_same() {
    let (began, limit, mut count) = (std::time::Instant::now(), crate::fuzz::seconds(), 0);
    let mut met: BTreeMap<&str, u64> = BTreeMap::new();
    let kinds = ["overflow", "Division by zero", "outside an array", "NOWHERE", "thrown", "State"];
    deep(|| {
        for seed in (0..).take_while(|&seed| limit.map_or(seed < 600, |it| began.elapsed().as_secs() < it)) {
            count += 1;
            let (toml, script) = (toml(seed), writer::script(seed, seed % 3 == 1));
            let [native, interpreted] = TIERS.map(|tier| written(&toml, &script, tier));
            assert!(native.program().is_native(), "{}\n{script}", native.program().interpreted().next().unwrap());
            let (got, wanted) = (trace(&native, seed), trace(&interpreted, seed));
            let numbered =
                || (1..).zip(script.lines()).map(|(number, line)| format!("{number:4} {line}\n")).collect::<String>();
            for (got, wanted) in got.iter().zip(&wanted) {
                assert!(
                    got == wanted,
                    "seed {seed}\n{toml}\n{}\nnative:      {got:.400}\ninterpreted: {wanted:.400}",
                    numbered()
                );
            }
            assert_eq!(got.len(), wanted.len());
            for kind in kinds {
                *met.entry(kind).or_default() += got.iter().filter(|line| line.contains(kind)).count() as u64;
            }
        }
    });
    // The scripts must really reach each kind of error, and mostly run without any.
    println!("{count} scripts: {met:?}");
    assert!(met.values().all(|&times| times >= 10), "{met:?}");
    assert!(met["State"] > 3 * count, "{met:?}");
}
