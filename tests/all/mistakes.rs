//! Ordinary mistakes, and what is said about them: the file, the line, the cause and what to try.

use rulesmith::game::Contest;
use rulesmith::ruleset::Diagnostics;
use rulesmith::script::Tier;
use rulesmith::search::Blueprint;

use crate::support::*;

const SCRIPT: &str = "fn moves() { offer(place, empty()); }\nfn place(cell) { put(cell, stone); }\n";

/// Returns the whole message.
fn assert_says(faults: Diagnostics, place: &str, words: &[&str]) -> String {
    let text = faults.to_string();
    assert!(text.contains(&format!("--> {place}:")), "no {place} in:\n{text}");
    words.iter().for_each(|word| assert!(text.contains(word), "no {word:?} in:\n{text}"));
    text
}

#[test]
fn a_diagnostic_shows_the_line() {
    let faults =
        try_written(TOML, "fn moves() {\n    offer(place, emty());\n}\nfn place(cell) {}", Tier::Native).err().unwrap();
    let wanted = "error: there is no function called `emty`
 --> rules.rhai:2:18
  |
2 |     offer(place, emty());
  |                  ^^^^
  |
  = help: did you mean `empty`?";
    assert_eq!(faults.to_string(), wanted);
}

#[test]
fn in_toml() {
    #[rustfmt::skip]
    let cases: &[(&str, &[&str])] = &[
        ("name = \"Open", &["string"]),
        ("name: \"Colon\"", &["`key = value`"]),
        ("name = “Curly”", &["straight quotes"]),
        ("name\u{a0}= \"Wide\"", &["no-break space"]),
        ("format = 3", &["format 3", "newer"]),
        ("plyers = 2", &["unknown key `plyers`", "did you mean `players`"]),
        ("ply_limit = \"many\"", &["expected a whole number"]),
        ("ply_limit = 0", &["must be from 1"]),
        ("ply_limit = \"$sise\"", &["no option called `sise`", "`size`"]),
        ("passive = [\"Tow\"]", &["no player called `Tow`", "`Two`"]),
        ("extends = \"war9\"", &["no game called `war9`", "`war8`"]),
        ("extends = \"game.toml\"", &["circle"]),
        ("script = \"../other.rhai\"", &["outside the game's folder"]),
        ("script = \"absent.rhai\"", &["no such file"]),
        ("set.size = 10", &["`size` must be a whole number from 1 to 9, not 10"]),
        ("set.ties = \"green\"", &["one of blue, red"]),
        ("options.mode = { default = \"fast\" }", &["needs `choices`"]),
        ("options.spawn = { default = 1 }", &["`spawn`", "Rhai keeps this word"]),
        ("regions.goal = \"a1 e9\"", &["`e9` is off the board"]),
        ("regions.size = \"a1\"", &["both an option and a region"]),
        ("pieces.rock = { letter = \"s\" }", &["`stone` already has the letter"]),
        ("pieces.rock = { letter = \"7\" }", &["not a letter"]),
        ("pieces.rock = { leter = \"R\" }", &["unknown key `leter`", "`letter`"]),
        ("pieces.rock = { letter = \"R\", start = \"a1\" }", &["whose pieces", "neutral = true"]),
        ("pieces.rock = { letter = \"R\", start = { One = \"a1\", Two = \"a1\" } }", &["two pieces start on a1"]),
        ("pieces.rock = { letter = \"R\", art = \"/etc/passwd\" }", &["outside the game's folder"]),
        ("pieces.rock = { letter = \"R\", color = \"red\" }", &["not a colour"]),
        ("pieces.rock = { letter = \"R\", layer = \"top\" }", &["no layer called `top`"]),
        ("pieces.\"big rock\" = { letter = \"R\" }", &["could not use the name"]),
        ("variables.spot = { start = \"z9\" }", &["a variable starts as"]),
        ("layers.hand = { visible = \"owner\" }", &["per_player = true"]),
        ("hud.points = { label = \"Points\" }", &["no `fn points()`"]),
        ("actions.plaec = { secret = true }", &["no action called `plaec`", "`place`"]),
        ("agents.hard = \"alphabeta:depth\"", &["needs a value"]),
    ];
    let mut messages = Vec::new();
    for (line, words) in cases {
        let faults =
            try_written(&format!("{TOML}{line}"), SCRIPT, Tier::Native).err().unwrap_or_else(|| panic!("{line} loads"));
        messages.push(assert_says(faults, "game.toml:7", words));
    }
    insta::assert_snapshot!(messages.join("\n\n"));
    for (board, word) in [
        ("columns = 0, rows = 3", "from 1 to 2048"),
        ("rows = 3", "needs `columns`"),
        ("shape = \"round\"", "unknown value"),
    ] {
        let toml = TOML.replace("columns = 4, rows = 4", board);
        assert_says(try_written(&toml, SCRIPT, Tier::Native).err().unwrap(), "game.toml:2", &[word]);
    }
    let game = written(&format!("{TOML}agents.hard = \"alfabeta\""), SCRIPT, Tier::Native);
    assert_says(Blueprint::check_own(&game).unwrap_err().into(), "game.toml:7", &["did you mean `alphabeta`"]);
}

#[test]
fn in_rhai() {
    #[rustfmt::skip]
    let cases: &[(&str, &[&str])] = &[
        ("fn stuck() { let a = 1 let b = 2; }", &["Expecting ';'"]),
        ("fn stuck() { let spawn = 1; }", &["Rhai keeps this word"]),
        ("fn stuck() { import \"other\"; }", &["cannot load other code"]),
        ("fn stuck() { eval(\"1\"); }", &["cannot load other code"]),
        ("fn stuck() { sleep(9); }", &["no function called `sleep`"]),
        ("fn stuck() { switch piece_at(NOWHERE) { stone => 1 } }", &["`switch` case"]),
        ("let kept = 1;", &["only `fn` and `const`", "[variables]"]),
        ("fn stuck() { if false { lose(reason); } }", &["nothing called `reason`"]),
        ("fn unused(x) { mine(stoen) }", &["did you mean `stone`"]),
        ("fn stuck() { score += 1; }", &["write `game.score`"]),
        ("fn stuck() { game.scroe = 1; }", &["did you mean `score`"]),
        ("fn stuck() { game.score = true; }", &["number variable = flag"]),
        ("fn stuck() { let all = mine(); all += BORDER; }", &["no `cells + cells`", "`|` joins"]),
        ("fn stuck() { let some = [NOWHERE]; put(some, stone); }", &["no `put([cell], piece)`"]),
        ("fn stuck() { size = 4; }", &["`size` is a constant"]),
        ("fn stuck() { ALL.push(N); }", &["constant array"]),
        ("fn stuck() { put(stone, cell(1, 1)); }", &["no `put(piece, cell)`", "`put(cell, piece)`"]),
        ("fn stuck() { place(); }", &["takes 1 argument(s), not 0"]),
        ("fn stuck() { if mine() { } }", &["true or false", "is_empty"]),
        ("fn stuck() { if piece_at(NOWHERE) == 0 { } }", &["can never be true", "NOTHING"]),
        ("fn stuck() { if ties == \"bleu\" { } }", &["never \"bleu\"", "`blue`"]),
        ("fn stuck() { if NOWHERE in mine() | theirs() { } }", &["`cell in (a | b)`"]),
        ("fn stuck() { if mine() & theirs() == BOARD { } }", &["`(a & b) == c`"]),
        ("fn stuck() { cell(1, 1).place(); }", &["cannot be called with a dot"]),
        ("fn count() { mine().count() }", &["the script's own `count`"]),
        ("fn stuck() { mine().count; }", &["write `.count()`"]),
        ("fn stuck() { me(); }", &["without `()`"]),
        ("fn stuck() { for cell in size { } }", &["cannot go over `number`"]),
        ("fn stuck() { [1, 2][NOWHERE]; }", &["cell.index()"]),
        ("fn stuck() { scatter(stone, \"two\", me); }", &["a range needs numbers"]),
        ("fn evaluate() { random(1, 6) }", &["`evaluate` cannot draw at random"]),
        ("fn stuck() { if true and false { } }", &["`&&`"]),
        ("fn stuck() { remove(a1); }", &["`cell(\"a1\")`"]),
        ("fn stuck() { mine(BORDER); }", &["no part for each player"]),
        ("fn stuck() { [1, 2][me]; }", &["seat.number() - 1"]),
        ("fn other() { offer(\"place\", BOARD); }", &["no quotes"]),
        ("fn stuck() { fn more() {}", &["a `}` is missing"]),
        ("fn after_mvoe() { }", &["the hook `after_move`"]),
        ("fn verdict() { remove(BOARD); }", &["`verdict` cannot change"]),
        ("fn stuck(seat) { }", &["no arguments"]),
        ("fn evaluate() { remove(BOARD); 1 }", &["`evaluate` cannot change the position"]),
        ("fn evaluate() { mine() }", &["must give a number"]),
        ("fn after_move() { offer(place, BOARD); }", &["cannot offer moves"]),
        ("fn size() { 1 }", &["both a function and an option"]),
        ("const NOW = mine();", &["cannot look at the position"]),
        ("const BROKEN = 1 / (size - 3);", &["Division by zero"]),
        ("fn validate() { throw \"the option `size` is too odd\"; }", &["too odd"]),
    ];
    let messages = TIERS.map(|tier| {
        let message = |(line, words): &(&str, &[&str])| {
            let faults =
                try_written(TOML, &format!("{SCRIPT}{line}"), tier).err().unwrap_or_else(|| panic!("{line} loads"));
            assert_says(faults, "rules.rhai:3", words)
        };
        cases.iter().map(message).collect::<Vec<_>>().join("\n\n")
    });
    assert_eq!(messages[0], messages[1]);
    insta::assert_snapshot!(messages[0]);
    assert_says(try_written(TOML, "", Tier::Native).err().unwrap(), "rules.rhai:1", &["no `fn moves()`"]);
    let misfit = "fn act(cell) {}\nfn moves() { offer_steps(act, BOARD, N); }";
    assert_says(try_written(TOML, misfit, Tier::Native).err().unwrap(), "rules.rhai:2", &["`fn act(from, to)`"]);
}

#[test]
fn all_faults_are_reported_at_once() {
    let faults = try_written(TOML, "fn moves() { a(); }\nfn stuck() { b(); c }", Tier::Native).err().unwrap();
    assert_eq!(faults.0.iter().map(|it| it.location.as_ref().unwrap().line).collect::<Vec<_>>(), [1, 2, 2]);
}

#[test]
fn while_playing() {
    for (script, words) in [
        ("fn act(cell) {}\nfn moves() { offer(act, BOARD); offer(act, BORDER); }", "two moves are both called `a1`"),
        ("fn moves() {}\nfn setup() { scatter(stone, 17, me); }", "run out of empty cells"),
        ("fn moves() {}\nfn setup() { put(mine().first(), stone); }", "`put` needs a cell, but got NOWHERE"),
        ("fn moves() {}\nfn setup() { win(\"a\".to_upper()); }", "must be written out whole"),
        (
            "fn act() { remove(BOARD); }\nfn moves() { [1].map(|it| Fn(\"remove\").call(BOARD)); }",
            "`moves` cannot change the position",
        ),
    ] {
        for tier in TIERS {
            let error = Contest::new(&written(TOML, script, tier), 1).err().unwrap().to_string();
            assert!(error.contains(words) && error.contains("rules.rhai:2:"), "{error}");
        }
    }
}

#[test]
fn in_a_position() {
    let game = shipped("war8", &[]);
    for (text, words) in [
        ("", "as in `1m1m1m1m/"),
        ("8/8 1 0", "2 rows, but the board has 8"),
        ("8/8/8/8/8/8/8/7 1 0", "on rank 1, there are 7 cells"),
        ("8/8/8/8/8/8/8/8M 1 0", "9 cells"),
        ("8/8/8/8/8/8/8/99999999999999999999 1 0", "on rank 1"),
        ("é7/8/8/8/8/8/8/8 1 0", "on rank 8, `é` is not a piece; the pieces are M m"),
        ("M(3)7/8/8/8/8/8/8/8 1 0", "has 0 attribute(s)"),
        ("M(7/8/8/8/8/8/8/8 1 0", "never closed"),
        ("8/8/8/8/8/8/8/8 3 0", "must be 1 or 2"),
        ("8/8/8/8/8/8/8/8 1 -4", "whole number"),
        ("8/8/8/8/8/8/8/8 1 0 capture=1,1", "did you mean `captures`"),
        ("8/8/8/8/8/8/8/8 1 0 captures=1", "takes 2 value(s)"),
        ("8/8/8/8/8/8/8/8 1 0 result=1", "both `result=` and `reason=`"),
        ("8/8/8/8/8/8/8/8 1 0 result=1 reason=boredom", "never ends by `boredom`"),
    ] {
        let error = Contest::from_position(&game, text, 1).err().unwrap().to_string();
        assert!(error.starts_with("bad position") && error.contains(words), "{error}");
    }
}

#[test]
fn in_a_move() {
    let contest = after(&shipped("murus-gallicus", &[]), "d1d3 d7d5");
    for (text, reason) in [
        ("a1a2", "the moves from a1 are a1a3, a1c3"),
        ("a7a5", "the tower on a7 belongs to Gauls"),
        ("d2d4", "the wall on d2 has no move"),
        ("e4e6", "e4 is empty"),
        ("a1a9", "the board has no cell a9"),
        ("castle", "the legal moves are"),
    ] {
        assert!(contest.parse_move(text).unwrap_err().reason.starts_with(reason), "{:?}", contest.parse_move(text));
    }
    for text in ["A1A3", "a1-a3", "a1xa3", " a1 a3 ", "A1 - A3"] {
        assert_eq!(contest.parse_move(text), contest.parse_move("a1a3"));
    }
}
