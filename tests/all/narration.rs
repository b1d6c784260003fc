//! The log: what scripts write, what the engine writes for them, and who may read it.

use rulesmith::game::{Chronicle, Contest, Game, Reader, Teller};
use rulesmith::network::Fingerprint;
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;

use crate::support::*;

fn log_in(language: &str, contest: &Contest, reader: Reader) -> Vec<String> {
    let (entries, fault) = Chronicle::whole(contest, reader);
    assert_eq!(fault, None);
    let teller = Teller::new(contest.game().model(), language);
    entries.iter().map(|entry| teller.tell(&entry.sentence)).collect()
}

fn log(contest: &Contest) -> Vec<String> {
    log_in("en", contest, Reader::Spectator)
}

fn placing(body: &str) -> String {
    format!("fn moves() {{ offer(place, empty()); }}\nfn place(cell) {{ put(cell, stone); {body} }}\n")
}

#[test]
fn a_ruleset_that_writes_nothing_gets_a_log_from_what_changed() {
    let chess = shipped("chess", &[]);
    assert_eq!(
        log(&at(&chess, "1r2k3/P7/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6 e8d7 a7b8q")),
        [
            "White moved the pawn from e5 to d6.",
            "Black lost the pawn on d5.",
            "Black moved the king from e8 to d7.",
            "White moved the pawn from a7 to b8.",
            "Black lost the rook on b8.",
            "The pawn on b8 became a queen.",
        ]
    );
    assert_eq!(
        log(&after(&shipped("reversi", &[]), "d3")),
        ["Black placed a disc on d3.", "Black took over the disc on d4."]
    );
}

#[test]
fn the_engine_tells_of_bars_of_other_pieces_that_move_and_of_moves_with_no_cell() {
    let toml = r#"players = ["One", "Two"]
        board = { columns = 9, rows = 2 }
        pieces.ogre = { letter = "O", attributes = { health = 9 }, bar = "health", start = { One = "a1", Two = "b1" } }
        pieces.rock = { letter = "R", neutral = true, start = "rank 2" }"#;
    let script = r#"fn moves() { offer(shove, mine().first(), theirs()); offer(call_quake); offer(rest); }
        fn shove(from, to) { health[from] -= 2; move_piece(to, to.shift(E)); health[to.shift(E)] -= 5; }
        fn call_quake() { remove(all(rock)); }
        fn rest() { health[mine().first()] += 1; put(cell("i1"), ogre); }"#;
    let mut contest = after(&written(toml, script, Tier::Native), "a1b1 call_quake rest");
    contest.resign(second()).unwrap();
    assert_eq!(
        log(&contest),
        [
            "One chose “shove”, from a1 to b1.",
            "The ogre on b1 went to c1.",
            "The health of the ogre on a1 fell from 9 to 7.",
            "The health of the ogre on c1 fell from 9 to 4.",
            "Two chose “call quake”.",
            "9 pieces are gone.",
            "One chose “rest”.",
            "One gained an ogre on i1.",
            "The health of the ogre on a1 rose from 7 to 8.",
            "Two resigned.",
        ]
    );
}

#[test]
fn every_hook_of_a_move_can_write_and_moves_on_trial_do_not() {
    let script = r#"fn setup() { log("Go!") }
        fn moves() { if me == One { offer(place, empty()); } }
        fn place(cell) {
            put(cell, stone);
            switch cell.file() { 1 => log(`${me} hugged the edge on ${cell}.`), _ => log("") }
        }
        fn legal() { true }
        fn after_move() { log(`Stones: ${occupied().count()}.`); }
        fn stuck() { log(`${me} passed.`); }"#;
    for tier in TIERS {
        let game = written(TOML, script, tier);
        assert_eq!(game.program().is_native(), tier == Tier::Native);
        assert_eq!(
            log(&after(&game, "a1 b1")),
            [
                "Go!",
                "One hugged the edge on a1.",
                "Stones: 1.",
                "Two passed.",
                "One placed a stone on b1.",
                "Stones: 2.",
                "Two passed."
            ]
        );
    }
}

#[test]
fn writing_a_log_keeps_the_compiled_playout_and_the_networks() {
    let plain = written(TOML, &placing(""), Tier::Native);
    let helper = "fn news(cell) { `Țintă: ${cell}`.to_upper() + [1, \"a\"] }";
    let narrated = written(TOML, &(placing("log(`é ${news(cell)}\n}`);") + helper), Tier::Native);
    assert!(narrated.program().has_playout() && narrated.program().warnings().is_empty());
    assert_eq!(Fingerprint::of(narrated.rules()), Fingerprint::of(plain.rules()));
    let changed = written(TOML, &placing("again();"), Tier::Native);
    assert_ne!(Fingerprint::of(changed.rules()), Fingerprint::of(plain.rules()));
}

#[test]
fn a_line_that_fails_or_meddles_is_reported_and_the_game_is_as_without_it() {
    for (line, cause) in
        [("log(`${1 / game.score}`);", "rules.rhai:2"), ("log(`${random(1, 6)}`);", "a call of `log` changes the game")]
    {
        for tier in TIERS {
            let contest = after(&written(TOML, &placing(line), tier), "a1 b1");
            assert_eq!(contest.state().ply(), 2);
            assert_eq!(contest.game().traits(), written(TOML, &placing(""), tier).traits());
            let (entries, fault) = Chronicle::whole(&contest, Reader::Spectator);
            assert!(fault.as_ref().unwrap().to_string().contains(cause), "{fault:?}");
            assert_eq!(entries.len(), 2);
        }
        let home = Home::new();
        let (status, output) = home.game("mine", TOML, &placing(line)).run("check mine");
        assert!(status == 1 && output.contains(cause), "{output}");
    }
}

#[test]
fn mistakes_in_a_line_are_found_at_load() {
    let fault = |script: &str| try_written(TOML, script, Tier::Native).err().unwrap().to_string();
    assert!(fault(&placing("log(`${sell}`);")).contains("did you mean `cell`?"));
    assert!(fault(&(placing("") + "fn legal() { log(\"no\"); true }")).contains("`legal` cannot write to the log"));
}

#[test]
fn logarithms_and_a_scripts_own_log_mean_what_they_did() {
    let logarithm = placing("game.score = digits(1000.0).round().to_int();") + "fn digits(x) { log(x); }";
    let own = placing("log(\"three\");") + "fn log(word) { game.score = 3; }";
    for script in [logarithm, own] {
        let contest = after(&written(TOML, &script, Tier::Native), "a1");
        assert!(position(&contest).contains("score=3"), "{}", position(&contest));
        assert_eq!(log(&contest), ["One placed a stone on a1."]);
    }
}

#[test]
fn an_older_variant_with_its_own_log_and_describe_keeps_its_parents_narration() {
    let home = Home::new();
    home.write("rules/mine/game.toml", "extends = \"murus-gallicus\"");
    let script =
        "fn log(a) { a + 1 } fn describe() { 1 } fn after_move() { if log(describe()) == ply() { win(\"two\"); } }";
    home.write("rules/mine/rules.rhai", script);
    let contest = after(&Game::load(&home.catalog(), "mine", &[], Tier::Native).unwrap(), "a1a3 a7a5");
    assert_eq!(winners(&contest), Some(vec![2]));
    assert_eq!(log(&contest)[0], "Romans spread the tower on a1 over a2 and a3.");
}

#[test]
fn a_line_can_be_for_some_seats_alone() {
    let contest = after(&written(TOML, &placing("log(opponent, \"Psst.\");"), Tier::Native), "a1");
    for (reader, wanted) in [
        (Reader::Seat(second()), "Psst."),
        (Reader::Omniscient, "Psst."),
        (Reader::Seat(FIRST), "One placed a stone on a1."),
        (Reader::Spectator, "One placed a stone on a1."),
    ] {
        assert_eq!(log_in("en", &contest, reader), [wanted]);
    }
}

#[test]
fn a_battleship_log_is_the_same_for_two_hidden_fleets() {
    let home = Home::new();
    let told = |hidden: &str, flag: &str| {
        let line = format!("show battleship --set fleet=[2,3] --moves 'a1h a3h c5h {hidden} c5 j1 d5' {flag}");
        home.json(&line)["log"].to_string()
    };
    assert_eq!(told("a9h", "--as South"), told("h2v", "--as South"));
    assert_ne!(told("a9h", ""), told("h2v", ""));
    let wanted = [
        "South placed a ship of length 2 at a1.",
        "South placed a ship of length 3 at a3.",
        "North made a secret move.",
        "North made a secret move.",
        "South fired at c5 and hit a ship.",
        "North fired at j1 and missed.",
        "South fired at d5 and hit a ship.",
        "A ship of length 2 was sunk!",
    ];
    assert_eq!(told("a9h", "--as South"), serde_json::json!(wanted).to_string());
}

#[test]
fn one_message_translates_a_sentence_for_every_seat_piece_and_cell() {
    let script = placing("log(`${me} laid a ${piece_at(cell)} on ${cell}, the ${ply()}. No stone is left.`);");
    let messages = "one = Unu\ntwo = Doi\nstone = piatră\nno-stone-is-left = Gata.\n\
        seat-laid-a-piece-on-cell-the-n = { $cell1 }, { $piece1 }, { $seat1 }, { NUMBER($n1) }.";
    let files = [("game.toml", TOML), ("rules.rhai", &script), ("text.ro.ftl", messages)];
    let game = Game::new(Catalog::shipped().load_files(&files, &[]).unwrap(), Tier::Native).unwrap();
    assert_eq!(
        log_in("ro", &after(&game, "a1 c2"), Reader::Spectator),
        ["a1, piatră, Unu, 1. Gata.", "c2, piatră, Doi, 2. Gata."]
    );
    let reversi = after(&shipped("reversi", &[]), "d3");
    assert_eq!(log_in("ro", &reversi, Reader::Spectator)[0], "Negru: disc la d3.");
}

#[test]
fn the_engines_sentences_are_all_in_both_languages() {
    let names = |text: &'static str| -> Vec<&str> {
        let messages = text.lines().filter_map(|line| Some(line.split_once(" = ")?.0));
        messages.filter(|name| !name.starts_with(' ')).collect()
    };
    let english = names(include_str!("../../src/game/narration/en.ftl"));
    assert_eq!(english, names(include_str!("../../src/game/narration/ro.ftl")));
    let code = [
        include_str!("../../src/game/narration/changes.rs"),
        include_str!("../../src/game/narration/differences.rs"),
        include_str!("../../src/game/narration/tabletop.rs"),
        include_str!("../../src/game/narration/happening.rs"),
    ]
    .concat();
    assert!(english.iter().all(|name| code.contains(&format!("\"{name}\""))));
}

#[test]
fn the_terminal_prints_the_log_and_a_legend() {
    let (status, output) = Home::new().run("play murus-gallicus --terminal --players random,random --seed 1");
    assert_eq!(status, 0);
    assert!(output.contains("\n   Romans spread the tower on "), "{output}");
    assert!(output.contains("Romans: W wall"), "{output}");
}

#[test]
fn the_engines_own_sentences_give_a_moves_parameter_and_a_throw_of_the_dice() {
    let toml = "players = [\"One\", \"Two\"]\nboard = { columns = 3, rows = 3 }\npieces.stone = { letter = \"S\" }
        variables.dice = { start = [] }\nlook.dice.variable = \"dice\"\nactions.twist.parameters.cw = \"clockwise\"";
    let script = "fn moves() { offer(twist, BOARD, \"cw\"); offer(roll); offer(spend); }
        fn twist(hub, way) {} fn roll() { game.dice = [3, 5]; again(); } fn spend() { game.dice.pop(); again(); }";
    let shown = Home::new().game("own", toml, script).json("show own --moves 'b2cw roll spend'");
    let wanted =
        ["One chose “twist” (clockwise) on b2.", "Two chose “roll”.", "The dice showed 3, 5.", "Two chose “spend”."];
    assert_eq!(shown["log"], serde_json::json!(wanted));
}

#[test]
fn dice_are_told_when_they_are_thrown_even_if_they_fall_the_same() {
    let toml = "format = 2\nplayers = ['A', 'B']\nvariables.die.start = 4\nlook.dice.variable = 'die'";
    let script =
        "fn moves() { offer(roll); offer(wait); } fn wait() {} fn roll() { game.die = 4 + random(0, 9) / 10; }";
    let game = written(toml, script, Tier::Native);
    let throws = |moves| log(&after(&game, moves)).iter().filter(|line| *line == "The dice showed 4.").count();
    assert_eq!([throws("roll roll"), throws("wait wait")], [2, 0]);
}
