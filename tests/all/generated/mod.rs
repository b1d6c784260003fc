//! Generated scripts must do the same on both tiers: the same moves, states, draws and errors.
//!
//! `RULESMITH_FUZZ_SECONDS=600 cargo test generated` tries more of them.

mod writer;

use std::collections::BTreeMap;

use rulesmith::game::{Game, Runner};
use rulesmith::ruleset::Diagnostic;
use rulesmith::script::Hook;
use rulesmith::state::Chance;

use crate::support::*;

/// Sets of one word, of several, and too large for registers; hexes, holes and wrapping edges.
const BOARDS: [&str; 17] = [
    "columns = 4, rows = 4",
    "columns = 8, rows = 8",
    "columns = 9, rows = 8, wrap = true",
    "columns = 12, rows = 11, holes = \"c3-d4\"",
    "shape = \"hex-rectangle\", columns = 5, rows = 6",
    "shape = \"hex-rhombus\", columns = 9, rows = 9",
    "columns = 17, rows = 16",
    "columns = 33, rows = 32, holes = \"c3-d4\"",
    "shape = \"hex-rectangle\", columns = 3, rows = 344, wrap = true",
    "columns = 130, rows = 33",
    "columns = 64, rows = 9",
    "shape = \"hex-rhombus\", columns = 23, rows = 25",
    "columns = 25, rows = 24, wrap = true",
    "columns = 4, rows = 4, wrap = true",
    "columns = 8, rows = 3, wrap = true, holes = \"e1 f3\"",
    "shape = \"hex-rectangle\", columns = 3, rows = 4, wrap = true",
    "shape = \"hex-rhombus\", columns = 4, rows = 6, wrap = true",
];

/// Pieces that are all alike; then with a neutral one and attributes; then on several layers.
const PIECES: [&str; 3] = [
    "king = { letter = \"K\" }\nflag = { letter = \"F\" }",
    "king = { letter = \"K\", attributes = { health = 5 } }\nflag = { letter = \"F\", neutral = true }",
    "king = { letter = \"K\" }\nflag = { letter = \"F\", layer = \"top\" }\n[layers]\ntop = { per_player = true }",
];

fn toml(seed: u64) -> String {
    let (board, pieces) = (BOARDS[(seed % 17) as usize], PIECES[(seed % 3) as usize]);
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

/// One thing that a script did, or the error that it met.
#[derive(Debug, PartialEq)]
struct Entry {
    what: &'static str,
    result: Result<String, String>,
}

fn entry(what: &'static str, result: Result<String, Diagnostic>) -> Entry {
    let explain = |fault: Diagnostic| format!("line {}: {}", fault.location.as_ref().unwrap().line, fault.message);
    Entry { what, result: result.map_err(explain) }
}

/// Everything that a few moves do, and then a random game. After an error the game goes on.
fn trace(game: &Game, seed: u64) -> Vec<Entry> {
    let (mut runner, mut chance) = (Runner::new(game), Chance::new(seed));
    let (mut state, mut moves, mut trace) = (runner.start(seed).unwrap(), Vec::new(), Vec::new());
    let listing = if game.program().hook(Hook::Legal).is_some() { "legal" } else { "moves" };
    for _ in 0..6 {
        let listed = runner.legal_moves(&mut state, &mut moves).map(|()| format!("{moves:?}"));
        let drawn = moves.get(chance.below(moves.len() as u64) as usize).copied().filter(|_| listed.is_ok());
        trace.push(entry(listing, listed));
        let Some(mv) = drawn else { break };
        let evaluate = game.program().hook(Hook::Evaluate).unwrap();
        for seat in game.rules().seats() {
            trace.push(entry("evaluate", runner.call(evaluate, seat, &mut state).map(|it| it.to_string())));
        }
        trace.push(entry("action", runner.apply(&mut state, mv).map(|()| String::new())));
        trace.push(entry("state", Ok(format!("{state:?}"))));
    }
    let (mut state, mut played) = (runner.start(seed).unwrap(), Vec::new());
    let ended = runner.play_until(&mut state, &mut chance, 8, |seat, mv| played.push((seat, mv)));
    trace.push(entry("playout", ended.map(|()| format!("{played:?} {chance:?} {state:?}"))));
    trace
}

#[test]
fn both_tiers_do_the_same() {
    let (began, limit, mut count) = (std::time::Instant::now(), crate::fuzz::seconds(), 0);
    let errors = ["overflow", "Division by zero", "outside an array", "NOWHERE", "thrown"];
    let mut failed: BTreeMap<&str, u64> = errors.map(|it| (it, 0)).into();
    let mut ran: BTreeMap<&str, u64> = BTreeMap::new();
    let mut notes: Vec<String> = Vec::new();
    deep(|| {
        // A long run can begin at another seed, to try new scripts or to meet a failure again.
        let first: u64 = std::env::var("RULESMITH_FUZZ_FROM").map_or(0, |it| it.parse().unwrap());
        for seed in (first..).take_while(|&seed| limit.map_or(seed < 600, |it| began.elapsed().as_secs() < it)) {
            count += 1;
            let (toml, script) = (toml(seed), writer::script(seed, seed % 3 == 1));
            let [native, interpreted] = TIERS.map(|tier| written(&toml, &script, tier));
            notes.extend(native.program().interpreted().next().map(|note| format!("seed {seed}: {note}")));
            let (got, wanted) = (trace(&native, seed), trace(&interpreted, seed));
            let numbered =
                || (1..).zip(script.lines()).map(|(number, line)| format!("{number:4} {line}\n")).collect::<String>();
            // The tiers meet a limit in different places.
            let meets_limit = |entry: &Entry| entry.result.as_ref().is_err_and(|it| it.contains("too much data"));
            if got.iter().chain(&wanted).any(meets_limit) {
                continue;
            }
            for (got, wanted) in got.iter().zip(&wanted) {
                let [got, wanted] = [got, wanted].map(|it| format!("{it:?}"));
                assert!(
                    got == wanted,
                    "seed {seed}\n{toml}\n{}\nnative:      {got:.400}\ninterpreted: {wanted:.400}",
                    numbered()
                );
            }
            assert_eq!(got.len(), wanted.len());
            for Entry { what, result } in got {
                let what = if what == "playout" && native.program().has_playout() { "compiled playout" } else { what };
                match result {
                    Ok(_) => *ran.entry(what).or_default() += 1,
                    Err(error) => failed.iter_mut().for_each(|(kind, times)| *times += u64::from(error.contains(kind))),
                }
            }
        }
    });
    // The scripts must really reach each kind of error, and each kind of call must often run to its end.
    println!("{count} scripts, {} partly interpreted: ran {ran:?}, failed {failed:?}", notes.len());
    // A rare mixture of constructs is left to the interpreter, and then the tiers must still agree.
    assert!(100 * notes.len() as u64 <= count, "{}", notes.join("\n"));
    assert!(failed.values().all(|&times| times >= 10), "{failed:?}");
    for (what, for_each_100) in
        [("action", 250), ("moves", 200), ("legal", 40), ("evaluate", 400), ("compiled playout", 8)]
    {
        assert!(100 * ran[what] > for_each_100 * count, "{what}: {ran:?}");
    }
}
