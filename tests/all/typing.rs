//! Text as people type it.

use crate::support::*;

#[test]
fn habits_from_elsewhere_get_a_message_that_names_them() {
    let home = Home::new();
    let script = "fn moves() { offer(act); } fn act() {}";
    let refuses = |line: &str, words: &str| {
        let (status, output) = home.run(line);
        assert!(status != 0 && output.contains(words), "{line}: {output}");
    };
    for (toml, rhai, words) in [
        ("about = “Hello”", "", "straight quotes"),
        ("ply_limit: 50", "", "not a colon"),
        ("ply_limit = 1,5", "", "cannot have a comma"),
        ("", "fn stuck() { lose(‘stuck’); }", "straight quotes"),
        ("", "fn stuck() { let worth: 3; }", "no colon"),
        ("", "fn stuck() { let worth = 1,5; }", "cannot have a comma"),
        ("", "fn stuck() { let\u{a0}worth = 1; }", "no-break space"),
    ] {
        home.write("rules/odd/game.toml", &format!("{TOML}{toml}"));
        home.write("rules/odd/rules.rhai", &format!("{script}\n{rhai}"));
        refuses("show odd", words);
    }
    for (line, words) in [
        ("show hex --set rows:5", "not a colon"),
        ("show hex --set rows=5,5", "cannot have a comma"),
        ("show art-of-war --set ties=“blue”", "straight quotes"),
        ("bench hex --seconds 0,5", "cannot have a comma"),
        ("best hex --agent mcts:time=0,5s", "cannot have a comma"),
        ("best hex --agent mcts:playouts:5", "not a colon"),
        ("tune hex --vary rows:3..5", "not a colon"),
        ("tune hex --vary rows=3..5 --target 1=47,5%", "cannot have a comma"),
    ] {
        refuses(line, words);
    }
}

#[test]
fn letter_case_does_not_matter_in_any_alphabet() {
    let home = Home::new();
    home.write(
        "rules/Țintă/game.toml",
        &format!("{TOML}options.side = {{ default = \"roșu\", choices = [\"roșu\", \"închis\"] }}"),
    );
    home.write(
        "rules/Țintă/rules.rhai",
        "fn moves() { if side == \"închis\" { offer(act, BOARD); } } fn act(cell) { put(cell, stone); }",
    );
    assert_eq!(home.json("show țINTĂ --set SIDE=ÎNCHIS --moves A1")["position"], "4/4/4/S3 2 1");
}
