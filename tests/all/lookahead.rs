//! `has_move`: a rule that asks whether a player could move.

use rulesmith::game::{Contest, Game};
use rulesmith::lab::perft;

use crate::support::*;

const ROW: &str = "players = ['One', 'Two']\nboard = { columns = 4, rows = 1 }\npieces.x.letter = 'X'";
const PLACING: &str = "fn moves() { offer(place, empty()); } fn place(at) { put(at, x); }";

/// Native, interpreted, and with only the hook that asks interpreted.
fn games(toml: &str, script: &str) -> Vec<Game> {
    let mixed = written(toml, &script.replace("/**/", "if ply() < 0 { print(1); }"), TIERS[0]);
    let [native, interpreted] = TIERS.map(|tier| written(toml, script, tier));
    assert!(native.program().is_native() && !mixed.program().is_native());
    vec![native, interpreted, mixed]
}

#[test]
fn legal_can_ask_whether_the_opponent_has_a_reply() {
    // Pieces may not touch, and a piece on the b file must leave a reply.
    let legal = "fn legal() { /**/ (occupied() & occupied().neighbours()).is_empty() && (cell(2, 1) !in mine() || has_move(opponent)) }";
    for game in games(ROW, &format!("{PLACING} {legal}")) {
        assert_eq!(moves(&after(&game, "")), ["a1", "b1", "c1", "d1"]);
        // After d1, the only free cells that b1 leaves are offered and not legal.
        assert!(moves(&after(&game, "d1")) == ["a1"]);
    }
}

#[test]
fn a_question_within_a_question_counts_any_offer() {
    // A move must leave a reply. The third leaves one that is offered, and the second a third that is legal by that.
    for game in games(ROW, &format!("{PLACING} fn legal() {{ /**/ has_move(opponent) }}")) {
        let contest = Contest::new(&game, 1).unwrap();
        assert_eq!([1, 2, 3].map(|depth| perft(&contest, depth, 1).unwrap()), [4, 12, 0]);
    }
}

#[test]
fn asking_leaves_the_turn_and_the_moves_as_they_were() {
    let rhai = "fn moves() { offer(place, empty()); }
        fn place(at) { /**/ put(at, x); if !has_move(me) { win(`${me} filled it`); } if at == cell(1, 1) { again(); } }
        fn legal() { repetitions() == 0 }";
    for game in games(ROW, rhai) {
        assert_eq!(moves(&after(&game, "a1")), ["b1", "c1", "d1"]);
        assert!(position(&after(&game, "a1 b1 c1 d1")).ends_with("result=1 reason=One filled it"));
    }
}

#[test]
fn a_question_that_cannot_end_is_an_error_with_a_line() {
    for (rhai, wanted) in [
        ("fn moves() {\nif has_move(me) { offer(rest); } } fn rest() {}", "`moves` cannot call it"),
        (
            "fn moves() { let n = 0; for i in 0..20000 { n += i; } offer(rest); } fn rest() {}\nfn legal() { loop { has_move(me); } }",
            "millions of steps",
        ),
    ] {
        let error = Contest::new(&written(ROW, rhai, TIERS[0]), 1).err().unwrap().to_string();
        assert!(error.contains(wanted) && error.contains("rules.rhai:2:"), "{error}");
    }
}
