//! A script that would never stop, or never stop growing, ends in an error on both tiers.

use rulesmith::game::{Contest, PlayError};
use rulesmith::script::Tier;

use crate::support::*;

/// The line and the message of the error that starting a game gives on each tier.
fn failure(script: &str) -> [(usize, String); 2] {
    TIERS.map(|tier| match Contest::new(&written(TOML, script, tier), 1) {
        Err(PlayError::Script(fault)) => (fault.location.as_ref().unwrap().line, fault.message.clone()),
        other => panic!("{tier:?} gave {:?}", other.map(|it| position(&it))),
    })
}

fn assert_stops(script: &str, line: usize, words: &str) {
    for (found, message) in failure(script) {
        assert_eq!((found, message.contains(words)), (line, true), "{message}");
    }
}

#[test]
fn an_endless_loop() {
    assert_stops("fn moves() {\nlet n = 0;\nwhile n >= 0 { n = 1; }\n}", 3, "does a loop never end");
}

#[test]
fn an_endless_loop_with_nothing_in_it() {
    assert_stops("fn moves() { spin(); }\nfn spin() {\nloop {}\n}", 3, "does a loop never end");
}

#[test]
fn runaway_recursion() {
    assert_stops("fn moves() { down(1); }\nfn down(n) { down(n + 1) + 1 }", 2, "does a recursion never end");
    assert_stops(
        "fn moves() { ping(); }\nfn ping() { pong(); } fn pong() { ping(); }",
        2,
        "does a recursion never end",
    );
}

#[test]
fn recursion_within_the_limit_works() {
    let script = "fn moves() { if down(90) == 90 { offer(act); } } fn act() {} fn down(n) { if n == 0 { 0 } else { down(n - 1) + 1 } }";
    for tier in TIERS {
        assert_eq!(moves(&after(&written(TOML, script, tier), "")), ["act"]);
    }
}

#[test]
fn a_tree_of_calls_with_no_loop_and_no_recursion() {
    // Inlining all of it would never end, and nor would running it.
    let calls: String = (0..60).map(|it| format!(" fn f{it}() {{ f{0}() + f{0}() }}", it + 1)).collect();
    let script = format!("fn moves() {{ f0(); }} fn f60() {{ ply() }}{calls}");
    assert!(written(TOML, &script, Tier::Native).program().is_native());
    assert_stops(&script, 1, "does a loop never end");
}

#[test]
fn an_array_that_never_stops_growing() {
    for growth in ["loop { all.pad(all.len() + 999, 1); }", "all.pad(9223372036854775807, 1);"] {
        // Rhai does not say where data grew too large, so the interpreter names the hook.
        let [native, interpreted] = failure(&format!("fn moves() {{\nlet all = [1];\n{growth}\n}}"));
        assert_eq!((native.0, interpreted.0, &native.1), (3, 1, &interpreted.1));
        assert!(native.1.contains("too much data"));
    }
}

#[test]
fn text_and_arrays_that_double() {
    for script in ["let it = \"ab\"; loop { it += it; }", "let it = [1]; loop { it += it; }"] {
        assert!(failure(&format!("fn moves() {{ {script} }}")).iter().all(|it| it.1.contains("too much data")));
    }
}

#[test]
fn catching_the_error_does_not_help() {
    assert_stops("fn moves() { let n = 0; loop { try { n = n; } catch {} } }", 1, "does a loop never end");
}

#[test]
fn endless_offers() {
    let script = "fn act() {}\nfn moves() { loop { offer(act); } }";
    assert_stops(script, 2, "offers in one position");
}

#[test]
fn a_hundred_thousand_moves_can_be_offered_one_by_one() {
    let script = "fn bid(n) {} fn moves() { for n in 0..100000 { offer(bid, n); } }";
    for tier in TIERS {
        let contest = after(&written(TOML, script, tier), "");
        assert_eq!(contest.legal_moves().len(), 100_000);
        assert!(contest.parse_move("bid:99999").is_ok());
    }
}

#[test]
fn a_failed_move_leaves_the_match_as_it_was() {
    let script = "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); game.score = 1 / (2 - cell.file()); }";
    for tier in TIERS {
        let mut contest = after(&written(TOML, script, tier), "a1");
        let before = (position(&contest), moves(&contest));
        assert!(contest.play_named("b1").unwrap_err().to_string().contains("Division by zero"));
        assert_eq!((position(&contest), moves(&contest)), before);
        play(&mut contest, "a2");
    }
}

#[test]
fn a_state_of_another_game_is_refused() {
    let mut state = after(&written(TOML, "fn moves() { offer(act); } fn act() {}", Tier::Native), "").state().clone();
    let refusal = rulesmith::game::Runner::new(&shipped("art-of-war", &[])).settle(&mut state).unwrap_err();
    assert_eq!(refusal.message, "this state belongs to another game");
}

#[test]
fn nesting_and_arrays_end_where_the_manual_says() {
    let parentheses = |count: usize| format!("fn moves() {{ let n = {}1{}; }}", "(".repeat(count), ")".repeat(count));
    assert!(try_written(TOML, &parentheses(90), Tier::Native).is_ok());
    assert!(try_written(TOML, &parentheses(99), Tier::Native).is_err());
    let nested = "fn moves() { let row = []; row.pad(30000, 0); let rows = [row]; rows.push(row); }";
    assert!(failure(nested).iter().all(|it| it.1.contains("too much data")));
}

#[test]
fn a_function_too_long_to_inline_more_still_agrees_with_the_interpreter() {
    let term =
        |it| format!("fn term{it}(sum) {{ if sum % 7 == {} {{ return 3; }} twice(empty().count()) + {it} }}\n", it % 7);
    let (terms, sum): (String, String) = (0..700).map(|it| (term(it), format!("sum += term{it}(sum);\n"))).unzip();
    let script = format!(
        "fn moves() {{ offer(place, empty()); }} fn twice(n) {{ 2 * n }}\n{terms}\
        fn place(cell) {{ put(cell, stone); let sum = ply();\n{sum}game.score = sum % 97 + last(cell); }}\n\
        fn last(cell) {{ 1 / (3 - cell.file()) }}"
    );
    let [native, interpreted] = TIERS.map(|tier| {
        let mut contest = after(&written(TOML, &script, tier), "a1 b2");
        assert_eq!(contest.game().program().is_native(), tier == Tier::Native);
        let Err(PlayError::Script(fault)) = contest.play_named("c1") else { panic!("it divides by zero") };
        (position(&contest), fault.location.as_ref().unwrap().line)
    });
    assert_eq!((&native, native.1), (&interpreted, 1404));
}
