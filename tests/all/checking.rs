//! What `check` must find, what it must let pass, and where a syntax error is said to be.

use rulesmith::script::Tier;
use serde_json::Value;

use crate::support::*;

const PLACING: &str = "fn moves() { offer(place, empty()); }\nfn place(cell) { put(cell, stone); }\n";

fn checked(toml: &str, script: &str) -> Value {
    Home::new().game("own", toml, script).json("check own --seed 1")
}

/// Each as `SEVERITY LINE: MESSAGE`.
fn findings(report: &Value) -> Vec<String> {
    let line = |it: &Value| {
        format!("{} {}: {}", it["severity"].as_str().unwrap(), it["line"], it["message"].as_str().unwrap())
    };
    report["findings"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_value_that_is_thrown_away_is_named() {
    let warnings = |script: String| written(TOML, &script, Tier::Interpreted).program().warnings().to_vec();
    let with = |body: &str| format!("{PLACING}fn after_move() {{ game.score = worth(); }} fn worth() {{\n{body}\n}}");
    for (script, advice) in [
        (with("if me == One { 10 } else { 20 } - 3"), "parentheses"),
        (with("switch ply() { 1 => 10, _ => 20 } + 3"), "parentheses"),
        (with("if me == One { random(1, 2) } else { random(3, 4) } - 3"), "parentheses"),
        (with("if ply() > 3 { 10 } 20"), "`return`"),
        (with("for cell in mine() { cell.file() } 0"), "`return`"),
        (with("let all = mine(); all.shift(N); all.count()"), "in a variable"),
        (format!("{PLACING}fn after_move() {{\ngame.score == 1;\n}}"), "write `=`"),
    ] {
        let found = warnings(script.clone());
        assert!(found.len() == 1 && found[0].location.as_ref().unwrap().line == 4, "{script}\n{found:?}");
        assert!(
            found[0].message.contains("thrown away") && found[0].help.as_ref().unwrap().contains(advice),
            "{found:?}"
        );
    }
    for body in ["(if me == One { 10 } else { 20 }) - 3", "random(1, 6); 1", "let all = [1, 2]; all.shift(); all.len()"]
    {
        assert_eq!(warnings(with(body)), []);
    }
    let report = checked(TOML, &with("if me == One { 10 } else { 20 } - 3"));
    assert_eq!(findings(&report), ["warning 4: this value is thrown away"]);
}

#[test]
fn a_games_check_loads_its_variants_and_compares_the_tiers() {
    let home = Home::new();
    home.game("own", TOML, PLACING).write("rules/own/variants/big.toml", "extends = \"own\"\nset.size = 5");
    let report = home.json("check own");
    assert!(
        report["ok"] == true && report["variants"] == 1 && report["moves_compared"].as_u64().unwrap() > 0,
        "{report}"
    );
    for (name, text, words) in [
        ("odd.toml", "extends = \"../game.toml\"\nset.sise = 5", "variants/odd.toml:2"),
        ("big.rhai", "fn place(cell) { parent_plase(cell); }", "variants/big.rhai:1"),
    ] {
        home.write(&format!("rules/own/variants/{name}"), text);
        let (status, output) = home.run("check own");
        assert!(status == 1 && output.contains(words), "{output}");
    }
}

#[test]
fn moves_have_names_of_their_own_that_read_back() {
    let toml = TOML.replace("= 4", "= 30");
    let actions = "fn one(cell, text) {} fn two(from, to) {} fn three(from, to, text) {} fn plain(cell) {} fn a1() {}";
    let with = |offers: &str| format!("const A1 = cell(1, 1); fn moves() {{ {offers} }} {actions}");
    for offers in [
        "offer(one, A1, \"a1\"); offer(two, A1, A1);",
        "offer(three, A1, A1, \"1\"); offer(two, A1, cell(1, 11));",
        "offer(a1); offer(plain, A1);",
    ] {
        let found = findings(&checked(&toml, &with(offers)));
        assert!(found.iter().any(|it| it.starts_with("error 1: two moves are both called")), "{found:?}");
    }
    let script =
        with("offer(one, A1, \"1\"); offer(one, A1, \"2nd\"); offer(plain, cell(1, 11)); offer(one, A1, \"b2\");");
    let contest = after(&written(&toml, &script, Tier::Native), "");
    assert_eq!(moves(&contest), ["a11", "a1:1", "a1:2nd", "a1b2"]);
    for &mv in contest.legal_moves() {
        assert_eq!(contest.parse_move(&contest.game().model().move_name(mv)), Ok(mv));
    }
}

#[test]
fn a_legal_that_reads_a_draw_is_named_as_the_cause() {
    let script = "fn moves() { offer(place, empty()); } fn stuck() { lose(\"stuck\"); }
        fn place(cell) { put(cell, stone); game.score = random(0, 1); }
        fn legal() { game.score == 0 }";
    let home = Home::new();
    for line in ["check own", "match own random random --games 20", "match own mcts:playouts=9 greedy --games 20"] {
        let (status, output) = home.game("own", TOML, script).run(&format!("{line} --seed 1"));
        assert!(status == 1 && output.contains("depends on chance") && output.contains("rules.rhai:3"), "{output}");
    }
    assert_eq!(checked(TOML, &script.replace("game.score == 0", "mine().count() < 5"))["ok"], true);
}

#[test]
fn playing_a_card_in_the_open_is_no_leak_but_hiding_one_in_the_open_is() {
    let toml = r#"players = ["One", "Two"]
        board = { columns = 3, rows = 1 }
        layers.hand = { per_player = true, visible = "owner" }
        pieces.card = { letter = "C", layer = "hand" }"#;
    let cards = "fn deal(seat) { put(empty(hand.of(seat)).first(), card, seat); }
        fn setup() { deal(One); deal(One); deal(Two); }
        fn imagine() { deal(opponent); }
        fn moves() { offer(play, occupied(hand)); }
        fn play(at) { remove(at, hand); deal(opponent); if ply() > 20 { draw(\"tired\"); } }";
    assert_eq!(findings(&checked(toml, cards)), [""; 0]);
    let hiding = "fn imagine() {} fn moves() { offer(hide, empty(hand)); } fn hide(at) { put(at, card); }";
    assert!(findings(&checked(toml, hiding))[0].starts_with("error 1: a secret may leak"));
    let by_two_actions = r#"fn imagine() {} fn left(at) { put(at, card); } fn right(at) { put(at, card); }
        fn moves() { if ply() < 2 { offer(left, cell("a1")); offer(right, cell("c1")); } }"#;
    assert!(findings(&checked(toml, by_two_actions))[0].starts_with("error 1: a secret may leak"));
}

#[test]
fn a_long_game_is_told_from_an_endless_one() {
    let toml = format!("{TOML}ply_limit = 300");
    let walk = "fn moves() { offer(climb); for n in 0..9 { offer(fall, n); } }
        fn climb() { game.score += 1; if game.score > 12 { win(\"top\"); } }
        fn fall(n) { if me == One { game.score = 0; } }
        fn evaluate() { game.score }";
    let long = checked(&toml, walk);
    assert!(long["ok"] == true && findings(&long)[0].starts_with("note 1: "), "{long}");
    let endless = walk.replace("> 12", "< 0");
    assert!(findings(&checked(&toml, &endless))[0].starts_with("error 1: "));
    assert_eq!(findings(&checked(&format!("{toml}\nlong_games = true"), &endless)), [""; 0]);
}

#[test]
fn a_variant_in_english_alone_hears_nothing_of_translations() {
    let home = Home::new();
    home.write("rules/wide.toml", "extends = \"tic-tac-toe\"\noptions.extra = { default = 1, help = \"More.\" }");
    assert_eq!(findings(&home.json("check wide --seed 1")), [""; 0]);
    home.write("rules/wide.ro.ftl", "name = Lat");
    assert!(findings(&home.json("check wide --seed 1"))[0].contains("wide.ro.ftl lacks"));
}

#[test]
fn a_bracket_that_is_never_closed_is_pointed_at() {
    let fault = |toml: &str, script: &str| try_written(toml, script, Tier::Interpreted).err().unwrap().to_string();
    for (toml, place) in [
        ("players = [\"One\", \"Two\"\n\n[board]\ncolumns = 3", "1:11"),
        ("players = [\"One\"]\nboard = { columns = 3, rows = 3\n\n[pieces]", "2:9"),
        ("players = [\"One\"]\nboard = { columns = 3, holes = [1 }", "2:32"),
        ("players = [\"One\"]\n[board\ncolumns = 3", "2:1"),
    ] {
        let text = fault(toml, PLACING);
        assert!(text.contains("is never closed") && text.contains(&format!("game.toml:{place}\n")), "{text}");
    }
    for (script, place) in [
        ("fn moves() { offer(place, empty(); }", "1:19"),
        ("fn moves() {\n    offer(place, empty()\n}", "2:10"),
        ("fn moves() { let all = [1, 2;\n}", "1:24"),
        ("fn moves() { if is_over( { } }", "1:24"),
        ("fn moves() { if min(1, 2 { } }", "1:20"),
        ("fn moves() {\n    offer(place);\n\nfn place() {}", "1:12"),
        ("const ALL = [1, 2\nfn moves() {}", "1:13"),
        ("fn moves() {", "1:12"),
        ("fn moves() {\n    let all = [1, 2\n\n    offer(place);\n}", "2:15"),
        ("fn moves() {\n    offer(place, 1\n    offer(place);\n}", "2:10"),
    ] {
        let text = fault(TOML, script);
        assert!(text.contains("is never closed") && text.contains(&format!("rules.rhai:{place}\n")), "{text}");
    }
    assert!(!fault("players = [\"One\" \"Two\"]", PLACING).contains("never closed"));
    assert!(!fault(TOML, "fn moves() { min(1\n2); }").contains("never closed"));
}

#[test]
fn habits_from_javascript_get_rhais_way() {
    for (script, advice) in [
        ("function place(cell) { }", "with `fn`"),
        ("fn f() { let g = function(a) { a }; }", "`|cell| ...`"),
        ("fn f() { switch 1 { 1: 2, _: 3 } }", "`1 => value,`"),
        ("const UNIT = { attack: 2 };", "`#{`"),
        ("const UNIT = {\n    attack: 2,\n};", "`#{`"),
        ("fn f() { let unit = { \"attack\": 2 }; }", "`#{`"),
        ("fn f() { [1].map(n => n + 1) }", "`|cell|"),
        ("fn f() { [1].map((n) => n + 1) }", "`|cell|"),
        ("fn f() { let add = (a, b) => a + b; }", "`|cell|"),
        ("fn f() { ply() === 1 }", "`==`"),
        ("fn f() { ply() !== 1 }", "`!=`"),
        ("fn f() { Math.max(1, 2) }", "`max(a, b)`"),
        ("const MOST = Math.max(1, 2);", "`max(a, b)`"),
        ("fn f() { var n = 1; }", "with `let`"),
        ("fn f(n) { n++; }", "`+= 1`"),
        ("fn f() { for (let i = 0; i < 3; i += 1) {} }", "`for i in 0..n"),
        ("fn f() { is_over() ? 1 : 2 }", "`if a { b } else { c }`"),
        ("fn f() { [1].length }", "`.len()`"),
    ] {
        let text = try_written(TOML, &format!("{script}\n{PLACING}"), Tier::Interpreted).err().unwrap().to_string();
        assert!(text.split("help:").nth(1).is_some_and(|help| help.contains(advice)), "{text}");
    }
}

#[test]
fn a_broken_translation_is_an_error_for_its_file_alone() {
    let home = Home::new();
    for text in [
        "name = {\"\\u00ț\"}",
        "name = {\"\\Uț\"}",
        "name = {\"\\ț\"}",
        "name = { ț }",
        "name = { 99999999999999999999999 ->\n [one] a\n *[other] b\n}",
    ] {
        home.game("own", TOML, PLACING).write("rules/own/text.ro.ftl", text);
        let (status, output) = home.run("check own");
        assert!(status == 1 && output.contains("text.ro.ftl:1"), "{text}: {output}");
    }
    let (_, listed) = home.run("list");
    assert!(listed.contains("tic-tac-toe") && !listed.contains("panicked"), "{listed}");
}

#[test]
fn a_file_of_the_wrong_kind_is_told_what_it_is() {
    let home = Home::new();
    home.game("own", TOML, PLACING).run("play own --terminal --players human,human --save kept.toml");
    home.run("report own --games 1 --agent random --no-ladder --run a.run");
    home.write("game.pgn", "[Event \"Club night\"]\n\n1. e4 e5");
    home.write("record.txt", "\u{feff}(;FF[4]SZ[9];B[aa])");
    home.write("dark.toml", include_str!("../../themes/dark.toml"));
    for (line, words) in [
        ("replay game.pgn", ["is a game record in PGN", "--moves"]),
        ("play game.pgn --terminal", ["is a game record in PGN", "--moves"]),
        ("replay record.txt", ["is a game record in SGF", "--moves"]),
        ("play kept.toml --terminal", ["is a saved game", "rulesmith replay kept.toml"]),
        ("check kept.toml", ["is a saved game", "rulesmith replay kept.toml"]),
        ("replay rules/own/game.toml", ["is a game's rules", "rulesmith play rules/own/game.toml"]),
        ("replay rules/own", ["is a game's rules", "rulesmith play rules/own"]),
        ("replay a.run", ["is a run of the lab", "rulesmith merge a.run"]),
        ("show dark.toml", ["is a theme", "Themes"]),
    ] {
        let (status, output) = home.run(line);
        assert!(status == 1 && words.iter().all(|it| output.contains(it)), "{line}: {output}");
    }
}

#[test]
fn an_imagine_that_guesses_nothing_is_named() {
    let toml = "players = [\"One\", \"Two\"]\nboard = { columns = 3, rows = 3 }\npieces.stone = { letter = \"S\" }
        layers.ground = { visible = \"nobody\" }\npieces.gem = { letter = \"G\", layer = \"ground\", neutral = true }";
    let warnings = |imagine: &str| {
        let script = format!("{PLACING}fn setup() {{ put(BOARD.random(), gem); }}\nfn imagine() {{ {imagine} }}");
        findings(&checked(toml, &script)).into_iter().filter(|it| it.starts_with("warning")).collect::<Vec<_>>()
    };
    assert_eq!(warnings(""), ["warning 4: `imagine` leaves the hidden layer `ground` empty, though it has pieces"]);
    assert!(warnings("put(BOARD.random(), gem);").is_empty());
}

#[test]
fn a_mistake_in_a_tables_keys_is_named_once_and_not_for_each_row() {
    let home = Home::new();
    let toml = format!("{TOML}\n[tables.\"units.csv\"]\nof = \"pieces\"\nvisible = \"owner\"");
    home.game("own", &toml, PLACING).write("rules/own/units.csv", "name\nArcher\nKnight\nPike");
    assert_eq!(findings(&home.json("check own")).len(), 1);
}
