//! `new`, `check` and `editor`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rulesmith::lab::check::{Check, Report};
use rulesmith::ruleset::{Block, Catalog, Severity};
use rulesmith::script::Tier;
use serde_json::{Value, json};

use crate::support::*;

const SCRIPT: &str = "fn moves() { offer(place, empty()); }\nfn place(cell) { put(cell, stone); }\n";

fn check(catalog: &Catalog, id: &str) -> Report {
    rulesmith::script::with_deep_stack(|| {
        Check { catalog, id, settings: &[], tier: Tier::Native, seed: 1, only: None }.run()
    })
}

fn assert_clean(id: &str, report: &Report) {
    assert!(report.is_native() && report.scenarios > 0 && report.games > 0, "{id}");
    assert!(report.findings.iter().all(|it| it.severity == Severity::Note), "{id}: {:?}", report.findings);
}

fn home_with(toml: &str, script: &str) -> Home {
    let home = Home::new();
    home.write("rules/my game/game.toml", &format!("{TOML}{toml}"));
    home.write("rules/my game/rules.rhai", script);
    home
}

/// The one error that `check` finds, after seeing that each command that it gives meets the error again.
fn reproduced_error(home: &Home) -> Value {
    let report = home.json("check 'my game' --seed 1");
    let errors: Vec<&Value> =
        report["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error").collect();
    let ([error], false) = (&errors[..], report["ok"] == true) else { panic!("{report:#}") };
    let commands: Vec<&str> =
        error["help"].as_str().unwrap().lines().filter_map(|it| Some(it.split_once(": rulesmith ")?.1)).collect();
    assert!(!commands.is_empty());
    for command in commands {
        let (status, output) = home.run(command);
        assert!(status == 1 && output.contains(&format!("rules.rhai:{}:", error["line"])), "{command}\n{output}");
    }
    (*error).clone()
}

#[test]
fn every_shipped_ruleset_passes_and_is_taught_in_both_languages() {
    let catalog = Catalog::shipped();
    for id in catalog.ids() {
        let report = check(&catalog, &id);
        assert_clean(&id, &report);
        let rules = report.game.as_ref().unwrap().rules();
        assert_eq!(rules.lesson_languages(), ["en", "ro"], "{id}");
        assert!(rules.look.translations.iter().any(|it| it.language == "ro" && !it.inherited), "{id}");
        let examples = |language| -> Vec<String> {
            let blocks = rules.lesson(language).blocks.into_iter();
            blocks
                .filter_map(|it| if let Block::Example(_, scenario) = it { Some(scenario.name) } else { None })
                .collect()
        };
        assert!(!examples("en").is_empty() && examples("en") == examples("ro"), "{id}");
        let inspection = rulesmith::scene::media::inspect(&mut rulesmith::scene::media::Helper::new(PROGRAM), rules);
        assert_eq!([inspection.faults, inspection.look_alikes], [[], []]);
    }
}

#[test]
fn games_written_from_the_docs_pass_and_are_native() {
    let catalog = Catalog::shipped().with_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games"));
    for id in ["lasca", "ferries"] {
        assert_clean(id, &check(&catalog, id));
    }
    for id in ["pentago", "crazy-eights", "cant-stop", "hidden-ranks", "chinese-checkers"] {
        let report = check(&catalog, id);
        assert!(report.is_ok() && report.is_native(), "{id}: {:?}", report.findings);
    }
}

#[test]
fn new_writes_a_game_a_variant_or_a_copy_and_overwrites_nothing() {
    let home = Home::new();
    assert_eq!(home.json("new 'Țară nouă'")["path"], json!(std::path::Path::new("rules").join("Țară nouă")));
    assert_clean("new", &check(&home.catalog(), "Țară nouă"));
    home.edit("rules/Țară nouă/rules.rhai", "// remove(", "remove(");
    assert!(check(&home.catalog(), "Țară nouă").is_ok());

    home.run("new narrow --from murus-gallicus");
    home.edit("rules/narrow/game.toml", "# columns = 8", "columns = 3");
    assert_eq!(home.json("show narrow")["position"], "ttt/3/3/3/3/3/TTT 1 0");
    assert!(home.read("rules/narrow/rules.rhai").contains("spread(from, to)"));
    home.run("new mine --copy war8");
    assert_clean("copy", &check(&home.catalog(), "mine"));

    for refused in [
        "new narrow",
        "new ../outside",
        "new .hidden",
        "new ''",
        "new war8 --from war8",
        "new x --from war9",
        "new x --copy art-of-war/soup",
    ] {
        assert_eq!(home.run(refused).0, 1, "{refused}");
    }
    assert_eq!(std::fs::read_dir(home.path("rules")).unwrap().count(), 3);
    assert!(home.read("rules/narrow/game.toml").contains("\ncolumns = 3"));
}

#[test]
fn editors_get_every_key_and_every_function() {
    let home = Home::new();
    home.run("new a");
    assert!(home.read("rules/a/game.toml").starts_with("#:schema ./game.schema.json\n"));
    let schema: Value = serde_json::from_str(&home.read("rules/a/game.schema.json")).unwrap();
    let manual = [include_str!("../../docs/toml.md"), include_str!("../../docs/presenting.md")].concat();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let keys: Vec<(&String, &Value)> = tables.filter_map(|it| it["properties"].as_object()).flatten().collect();
    assert!(keys.len() > 60);
    for (key, entry) in keys {
        assert!(entry["description"].is_string(), "{key} has no help");
        assert!(
            [format!("`{key}`"), format!("[{key}]"), format!("{key} = ")].iter().any(|it| manual.contains(it)),
            "{key} is not in the manual"
        );
    }
    let definitions = home.read("rules/a/engine.d.rhai");
    for row in rulesmith::script::api_reference().lines().filter_map(|it| it.strip_prefix("| `")?.split_once('(')) {
        assert!(row.0.contains('`') || definitions.contains(&format!("fn {}(", row.0)), "{}", row.0);
    }
    home.run("editor");
    assert_eq!(home.read("engine.d.rhai"), definitions);
}

#[test]
fn faults_in_the_toml_the_art_and_the_script_come_together() {
    let toml = "ply_limt = 5\npieces.rock = { leter = \"R\", art = \"rok.svg\" }\nregions.far = \"z9\"\nlook.checkerd = true\n";
    let home = home_with(toml, "fn moves() { offer(place, far); }\nfn place(cell) { if false { put(cell, rok); } }\n");
    home.write("rules/my game/rock.svg", "");
    let (status, output) = home.run("check 'my game'");
    assert_eq!(status, 1);
    insta::assert_snapshot!(output.replace('\\', "/"));
}

#[test]
fn a_script_error_in_any_hook_comes_with_a_command() {
    for (hook, words) in [
        ("fn after_move() { if ply() == 9 { game.score = 1 / (ply() - 9); } }", "Division by zero"),
        ("fn evaluate() { [1, 2][mine().count()] }", "outside an array"),
        ("fn status() { if ply() > 5 { throw \"no words\"; } \"\" }", "no words"),
        ("fn timeout() { put(NOWHERE, stone); }", "NOWHERE"),
        // Only under another value of an option.
        ("fn after_move() { game.score = 1 / if ties == \"red\" { 0 } else { 1 }; }", "Division by zero"),
    ] {
        let error = reproduced_error(&home_with("", &format!("{SCRIPT}{hook}")));
        assert!(error["line"] == 3 && error["message"].as_str().unwrap().contains(words), "{error}");
    }
}

#[test]
fn twin_moves_endless_games_and_leaks_are_found() {
    let hidden = "layers.under = { visible = \"nobody\" }\npieces.bomb = { letter = \"B\", layer = \"under\", neutral = true }\n";
    let bury = "fn setup() { put(BOARD.random(), bomb); }\nfn imagine() { put(BOARD.random(), bomb); }\n";
    for (toml, script, words) in [
        (
            "",
            SCRIPT.replace("empty());", "empty()); if ply() == 6 { offer(place, empty()); }"),
            "two moves are both called",
        ),
        ("", SCRIPT.replace("empty()", "BOARD"), "had not ended after 10000 moves"),
        (hidden, SCRIPT.replace("empty()", "empty() - all(bomb)") + bury, "a secret leaks"),
        (
            hidden,
            SCRIPT.replace("empty()", "BOARD").replace("stone", "bomb") + "fn imagine() {}",
            "names what it hides",
        ),
        (hidden, SCRIPT.to_owned() + "fn imagine() { game.score = 1; }", "changes something that One can see"),
    ] {
        let error = reproduced_error(&home_with(toml, &script));
        assert!(error["message"].as_str().unwrap().contains(words), "{error}");
    }
    assert_eq!(home_with(hidden, &(SCRIPT.to_owned() + bury)).json("check 'my game'")["ok"], true);
}

#[test]
fn notes_and_warnings_do_not_fail_a_check() {
    let home = home_with(
        "",
        &format!(
            "{SCRIPT}fn after_move() {{ print(`at ${{ply()}}`); }}\nfn spare() {{}}\nfn validate() {{ if size > 3 {{ throw \"big\"; }} }}"
        ),
    );
    home.write("rules/my game/tests/a.toml", "[one]\nmoves = [\"a1\"]\nexpect.cells.a1 = \"S\"");
    home.write("rules/my game/text.ro.ftl", "name = Jocul meu");
    let (status, output) = home.run("check 'my game' --seed 1");
    assert_eq!(status, 0);
    for words in [
        "at 1\n",
        "`after_move` is interpreted, because",
        "nothing calls `spare`",
        "\n        stone = stone",
        "the script refused",
    ] {
        assert!(output.contains(words) || output.contains(words.trim_start()), "no {words:?} in {output}");
    }
    assert_eq!(home.json("check 'my game'")["native"], false);
}

#[test]
fn each_unmet_expectation_says_what_is_so_instead() {
    let home = home_with("sounds.move = \"rules.rhai\"\npieces.stone.art = \"stone.svg\"", SCRIPT);
    home.write("rules/my game/stone.svg", SCRIPT);
    home.edit("rules/my game/game.toml", "pieces.stone = { letter = \"S\" }", "pieces.stone.letter = \"S\"");
    home.write("rules/my game/about.en.md", "![Look.](#wrnog)");
    let wrong = [
        "legal = \"a1\"",
        "illegal = \"b1\"",
        "moves = \"a1 b1\"",
        "move_count = 3",
        "cells.a1 = \"s\"",
        "cells.z9 = \".\"",
        "variables.score = 2",
        "variables.scroe = 0",
        "position = \"4/4/4/4 1 0\"",
        "turn = \"One\"",
        "over = true",
        "winners = []",
        "reason = \"luck\"",
        "perft = [15, 1]",
    ];
    let scenarios = format!(
        "[wrong]\nmoves = \"a1\"\n{}\n[twice]\nmoves = \"a1 a1\"\nexpect.over = false",
        wrong.map(|it| format!("expect.{it}")).join("\n")
    );
    home.write("rules/my game/tests/a.toml", &scenarios);
    let report = home.json("check 'my game'");
    let findings = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}: {}", it["line"], it["message"].as_str().unwrap()));
    insta::assert_snapshot!(findings.collect::<Vec<_>>().join("\n"));
}

#[test]
fn watch_checks_again_on_each_save() {
    let home = home_with("", SCRIPT);
    let mut child =
        home.command("check 'my game' --watch --json").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut verdicts = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(|it| serde_json::from_str::<Value>(&it.unwrap()).unwrap()["ok"] == true);
    assert_eq!(verdicts.next(), Some(true));
    home.edit("rules/my game/rules.rhai", "stone", "stoen");
    assert!(verdicts.any(|ok| !ok));
    home.edit("rules/my game/rules.rhai", "stoen", "stone");
    assert!(verdicts.any(|ok| ok));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_stuck_player_can_throw_again_and_an_array_can_be_searched() {
    let script = "fn moves() { if game.score == 6 { offer(stop); } }\nfn stuck() { game.score = random(1, 6); }
        fn stop() { let list = [4, 6, 6]; list.pad(20, 9); game.score = 100 * list.index_of(9) + 10 * [4, 6, 6].index_of(game.score) + list.index_of(5); draw(\"six\"); }";
    for tier in TIERS {
        let game = written(&format!("{TOML}hud.score.label = \"Score\""), script, tier);
        let mut contest = after(&game, "stop");
        assert_eq!(contest.readings(&contest.view(None)).unwrap()[0].value, 309);
        assert_eq!(game.program().is_native(), tier == Tier::Native);
    }
}
