//! What the levels can be relied on for, with no training.

use rulesmith::script::Tier;

use crate::support::*;

/// So wide that a few hundred playouts miss what matters.
const WIDE: (&str, &str) = (
    r#"players = ["One", "Two"]
    board = { columns = 19, rows = 19 }
    pieces.stone = { letter = "S" }"#,
    "fn moves() { offer(place, empty()); }
    fn place(cell) { put(cell, stone); if mine().has_line(5) { win(\"done\"); } }",
);

#[test]
fn from_medium_up_a_win_in_one_is_taken_and_a_loss_in_one_is_blocked() {
    let game = written(WIDE.0, WIDE.1, Tier::Native);
    let threatened = after(&game, "a1 s19 b1 s17 c1 s15 d1");
    let winning = after(&game, "a1 s19 b1 s18 c1 s17 d1 s16");
    for level in ["medium", "hard", "expert"] {
        for seed in 0..3 {
            let agent = format!("{level}:playouts=20");
            assert_eq!(choice(&threatened, &agent, seed), "e1", "{level}");
            assert_eq!(choice(&winning, &agent, seed), "e1", "{level}");
        }
    }
}

#[test]
fn the_levels_follow_evaluate_with_three_players() {
    let toml = TOML.replace(r#""Two"]"#, r#""Two", "Three"]"#);
    let script = "fn moves() { offer(place, empty()); }
        fn place(cell) { put(cell, stone); }
        fn stuck() { draw(\"done\"); }
        fn evaluate() { if cell(2, 3) in mine() { 100 } else { 0 } }";
    let start = after(&written(&toml, script, Tier::Native), "");
    for agent in ["medium", "hard:playouts=500", "expert:playouts=500", "alphabeta:depth=3"] {
        assert_eq!(choice(&start, agent, 1), "b3", "{agent}");
    }
}

#[test]
fn the_levels_make_headway_in_a_race_of_three_that_random_play_never_ends() {
    let home = Home::new();
    let race = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/chinese-checkers");
    let series = home.json(&format!("match '{race}' medium:playouts=400 easy easy --games 3 --seed 1"));
    assert!(series["cut_off"] == 0 && series["wins"][0].as_u64() >= Some(2), "{series}");
}
