//! Answers that were once wrong, each with others of its kind.

use rulesmith::game::{Contest, Runner, Start};
use rulesmith::lab::{Comparison, Crew, Subject};
use rulesmith::script::Tier;
use rulesmith::search::Blueprint;
use serde_json::json;

use crate::support::*;

#[test]
fn chance_is_seen_by_whatever_route_it_is_reached() {
    let toss = "fn toss() { if random(0, 1) == 0 { win(\"heads\"); } else { lose(\"tails\"); } }";
    let via = |body: &str| format!("fn moves() {{ offer(act); }} fn act() {{ {body} }}");
    let home = Home::new();
    for script in [
        "const ACTIONS = [toss]; fn moves() { for action in ACTIONS { offer(action); } }".to_owned(),
        "const ACTIONS = #{ first: toss }; fn moves() { offer(ACTIONS.first); }".to_owned(),
        format!("const LATER = || toss(); {}", via("LATER.call();")),
        format!("const NAME = \"toss\"; {}", via("Fn(NAME).call();")),
        via("Fn(\"toss\").call();"),
        via("Fn(\"to\" + \"ss\").call();"),
        via("if Fn(\"ran\" + \"dom\").call(0, 1) == 0 { win(\"heads\"); } else { lose(\"tails\"); }"),
        via("[1].map(\"each\");") + "fn each(item) { toss(); }",
        via("scatter(stone, 1, me); draw(\"placed\");"),
    ] {
        let (status, output) = home.game("coin", TOML, &format!("{script} {toss}")).run("solve coin --seed 1");
        assert!(status == 1 && output.contains("no chance after the set-up"), "{script}\n{output}");
    }
}

#[test]
fn interpreted_code_that_cannot_draw_is_still_solved_and_searched() {
    let rules = "fn setup() { scatter(stone, 2, me); } fn moves() { offer(act); } fn finish() { win(\"done\"); }";
    let home = Home::new();
    let plain = "fn act() { let least = 1; if [1, 2].filter(|n| n > least).some(|n| n > 1.5) { finish(); } }";
    assert_eq!(home.game("calm", TOML, &format!("{rules} {plain}")).json("solve calm")["value"], "win");
    let built = written(TOML, &format!("{rules} fn act() {{ Fn(\"fin\" + \"ish\").call(); }}"), Tier::Native);
    assert!(built.program().facts().chance && Blueprint::new(&built, "alphabeta").is_ok());
}

#[test]
fn the_ply_and_repetitions_are_seen_behind_a_name() {
    let script = "fn moves() { offer(act); } fn act() {}
        fn verdict() { if Fn(\"repetitions\").call() > 0 { draw(\"again\"); } } fn evaluate() { Fn(\"ply\").call() }";
    let game = written(TOML, script, Tier::Native);
    assert!(game.program().facts().reads_ply && after(&game, "act act").state().is_over());
}

#[test]
fn maximax_under_a_limit_still_takes_a_win_in_one() {
    let script = "fn moves() { offer(place, empty()); }
        fn place(cell) { put(cell, stone); if mine().has_line(5) { win(\"five\"); } }";
    let game = written(&TOML.replace("= 4", "= 15"), script, Tier::Native);
    let contest = after(&game, "c3 a1 d3 a2 e3 a3 f3 b9");
    for (agent, seed) in
        ["maximax:nodes=20000", "maximax:nodes=300", "maximax:depth=4,nodes=60000"].into_iter().zip(1..)
    {
        assert!(["b3", "g3"].contains(&choice(&contest, agent, seed).as_str()), "{agent}");
    }
}

/// What one action leaves in `game.score`, which both tiers must agree on.
fn score(board: &str, body: &str) -> String {
    let toml = TOML.replace("columns = 4, rows = 4", board);
    let script =
        format!("fn moves() {{ offer(act); }} fn act() {{ game.score = {{ {body} }}; }} fn is_two(n) {{ n == 2 }}");
    let [native, interpreted] = TIERS.map(|tier| {
        let contest = after(&written(&toml, &script, tier), "act");
        contest.game().model().named_text(contest.state(), "score").unwrap()
    });
    assert_eq!(native, interpreted, "{body}");
    native
}

#[test]
fn a_line_that_wraps_uses_no_cell_twice() {
    let longest = "put(BOARD, stone); let n = 1; while mine().has_line(n + 1) { n += 1; } n";
    let fixed = "put(BOARD, stone); mine().line_starts(E, 5).count() + if mine().has_line(5) { 100 } else { 0 }";
    assert_eq!(score("columns = 4, rows = 4, wrap = true", longest), "4");
    assert_eq!(score("columns = 4, rows = 4, wrap = true", fixed), "0");
    assert_eq!(score("columns = 4, rows = 3, wrap = true", longest), "12");
    assert_eq!(score("columns = 4, rows = 3, wrap = true", fixed), "100");
    assert_eq!(score("columns = 20, rows = 20, wrap = true", longest), "20");
}

#[test]
fn between_goes_the_long_way_round_a_hole() {
    let (board, ends) =
        ("columns = 8, rows = 2, wrap = true, holes = \"h1 h2\"", "cell(1, 1 + ply() / 9), cell(\"f1\")");
    assert_eq!(score(board, &format!("between({ends}).count()")), "4");
    assert_eq!(score(board, &format!("if direction({ends}) == E {{ 1 }} else {{ 0 }}")), "1");
}

#[test]
fn index_of_looks_for_a_text_and_calls_nothing() {
    for (body, wanted) in [
        ("[\"play\", \"draw\"].index_of(\"draw\")", "1"),
        ("[\"play\"].index_of(\"is_two\")", "-1"),
        ("let names = [\"a\", \"b\"]; index_of(names, \"b\")", "1"),
        ("[\"a\", \"b\", \"a\"].index_of(\"a\", 1)", "2"),
        ("[1, \"b\"].index_of(\"b\")", "1"),
        // With no text to find, Rhai's meaning stands.
        ("[1.5, 2].index_of(\"is_two\")", "1"),
    ] {
        assert_eq!(score("columns = 4, rows = 4", body), wanted, "{body}");
    }
}

#[test]
fn a_bare_declaration_in_a_switch_arm_is_refused() {
    for arm in ["let y = 0", "const Y = 0"] {
        for script in [
            format!("fn moves() {{ let a = 1;\nswitch a {{ 9 => {arm}, _ => 0 }} }}"),
            format!("fn moves() {{}} fn status() {{ let a = 1;\nswitch a {{ 9 => {arm}, _ => 0 }} `${{a}}` }}"),
        ] {
            let fault = try_written(TOML, &script, Tier::Interpreted).err().unwrap().to_string();
            assert!(fault.contains("bare declaration") && fault.contains("rules.rhai:2:"), "{fault}");
        }
    }
    assert_eq!(score("columns = 4, rows = 4", "let a = 1; let b = 2; switch a { 9 => { let y = 0; } _ => {} } b"), "2");
}

/// A game of one move that ends at once as chance has it, after a number of moves that chance decides too.
fn lottery(wins_in_100: u32, extra_moves: u32, offset: u32) -> Subject {
    let script = format!(
        "fn setup() {{ for skipped in 0..{offset} {{ random(0, 1); }} game.score = {extra_moves} + random(1, 6); }}
        fn moves() {{ offer(act); }}
        fn act() {{
            if ply() < game.score {{ return; }}
            if random(1, 100) <= {wins_in_100} {{ win(One, \"luck\"); }} else {{ win(Two, \"luck\"); }}
        }}"
    );
    Subject::new(written(TOML, &script, Tier::Native), Start::default(), &["random".to_owned()]).unwrap()
}

#[test]
fn the_intervals_of_compare_cover_a_large_change_and_none_about_95_times_in_100() {
    const RUNS: u64 = 1000;
    for (first, second, changes) in
        [(lottery(15, 0, 0), lottery(85, 6, 1), [0.7, 6.0]), (lottery(40, 0, 0), lottery(40, 0, 1), [0.0, 0.0])]
    {
        let mut covered = [0; 2];
        for seed in 0..RUNS {
            let comparison = Comparison { subjects: [first.clone(), second.clone()], games: 40, seed };
            let contrast = comparison.run(&mut Crew::default(), |_| {}).unwrap();
            for ((id, wanted), covered) in ["wins.1", "length"].into_iter().zip(changes).zip(&mut covered) {
                let change = contrast.differences.iter().find(|it| it.id == id).unwrap().change;
                *covered += u64::from((change.low..=change.high).contains(&wanted));
            }
            let mut rates = contrast.differences.iter().filter(|it| it.is_rate);
            assert!(rates.all(|it| it.change.low >= -1.0 && it.change.high <= 1.0));
        }
        println!("changes of {changes:?} covered {covered:?} times in {RUNS}");
        assert!(covered.iter().all(|it| (930..=975).contains(it)), "{covered:?}");
    }
}

#[test]
fn a_change_that_every_pair_shows_has_no_spread_and_is_not_called_the_same() {
    let script = "fn moves() { offer(act); } fn act() { if ply() >= size { win(One, \"done\"); } }";
    let home = Home::new();
    let output = home.game("fixed", TOML, script).run("compare fixed --set-b size=9 --agent random --games 60").1;
    let row = |name: &str| output.lines().find(|it| it.starts_with(name)).unwrap();
    assert!(row("Length").contains("+6.0 ± 0.0") && row("Length").ends_with("real"), "{output}");
    assert!(row("Draws").ends_with("the same"), "{output}");
    assert!(home.run("compare fixed --agent random --games 1").1.contains("too few games"));
}

#[test]
fn chess_tidies_a_typed_position_or_refuses_it() {
    let game = shipped("chess", &[]);
    let shuffled = at(&game, "k3r3/8/8/3pP3/8/8/8/4K2N 1 0", "h1g3 a8b8 g3h1 b8a8 h1g3 a8b8 g3h1 b8a8");
    assert!(position(&shuffled).ends_with("reason=threefold repetition"));
    for (typed, may_take) in [
        ("k7/8/8/3pP3/8/8/8/4K3 1 0 en_passant=d6", true),
        ("k3r3/8/8/3pP3/8/8/8/4K3 1 0 en_passant=d6", false),
        ("k7/8/8/3nP3/8/8/8/4K3 1 0 en_passant=d6", false),
        ("k7/8/8/8/3pP3/8/8/4K3 1 0 en_passant=d5", false),
    ] {
        assert_eq!(position(&at(&game, typed, "")).contains("en_passant"), may_take, "{typed}");
    }
    for typed in ["4k3/8/8/8/8/8/4R3/4K3 1 0", "8/8/8/8/8/8/4k3/4K3 2 1", "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1"] {
        let refusal = Contest::from_position(&game, typed, 1).err().unwrap().to_string();
        assert_eq!(refusal, "bad position: the player who is not to move is in check");
    }
    let home = Home::new();
    home.write("rules/stale.toml", "extends = \"chess\"\nposition = \"4k3/8/8/8/8/8/4R3/4K3 1 0\"");
    assert!(home.run("show stale").1.contains("stale.toml:2"));
    home.write("rules/stale.rhai", "fn legal() { true }");
    assert!(home.json("show stale")["moves"].as_array().unwrap().contains(&json!("e2e8")));
}

#[test]
fn chess_reads_a_fen() {
    let game = shipped("chess", &[]);
    for (fen, played) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", ""),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", ""),
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1", "e2e4"),
        ("rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3", "e2e4 a7a6 e4e5 d7d5"),
        ("1nbqkbnr/rppppppp/p7/8/8/7P/PPPPPPPR/RNBQKBN1 w Qk - 2 3", "h2h3 a7a6 h1h2 a8a7"),
    ] {
        assert_eq!(position(&at(&game, fen, "")), position(&after(&game, played)), "{fen}");
    }
    for (rest, words) in
        [("w KX - 0 1", "letters KQkq"), ("w - z9 0 1", "a cell"), ("w - - 0 x", "round"), ("w - - 0 1 2", "too many")]
    {
        let refusal = Contest::from_position(&game, &format!("4k3/8/8/8/8/8/7P/4K3 {rest}"), 1).err().unwrap();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
    assert!(Home::new().run("show tic-tac-toe --position '3/3/3 w - - 0 1'").1.contains("looks like a FEN"));
}

#[test]
fn an_unfinished_game_keeps_its_secrets_unless_they_are_asked_for() {
    let home = Home::new();
    let played = home.json("play battleship --terminal --players random,human --seed 77001 --save a.toml");
    let whole = home.json("replay a.toml --reveal");
    assert!(whole["position"].as_str().unwrap().contains("sea.1="), "{whole}");
    for seen in [played, home.json("replay a.toml")] {
        assert!(!seen["position"].as_str().unwrap().contains("sea.1=") && seen["moves"] == whole["moves"], "{seen}");
    }
    let first_move = rulesmith::store::Save::read(&home.path("a.toml")).unwrap().start().moves.remove(0);
    let [hidden, revealed] = ["", "--reveal"].map(|flag| home.run(&format!("replay a.toml --terminal {flag}")).1);
    assert!(revealed.contains(&format!("Moves: {first_move}")) && revealed.contains("77001"), "{revealed}");
    assert!(hidden.contains("Moves: (secret)") && !hidden.contains("77001"), "{hidden}");
    let shared = home.json(&format!("play battleship --terminal --players human,human --moves {first_move}"));
    assert!(!shared["position"].as_str().unwrap().contains("sea."), "{shared}");
}

#[test]
fn a_state_of_another_game_of_the_same_size_is_refused() {
    let script = "fn moves() { offer(act); } fn act() {}";
    for tier in TIERS {
        let mut state = after(&written(&TOML.replace("= 4", "= 8"), script, tier), "").state().clone();
        let refusal = Runner::new(&written(TOML, script, tier)).settle(&mut state).unwrap_err();
        assert_eq!(refusal.message, "this state belongs to another game");
    }
}
