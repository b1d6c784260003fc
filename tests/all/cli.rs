//! The commands, run as a user runs them.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn run_in(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulesmith"));
    let command =
        command.args(args).current_dir(folder).env("RULESMITH_HOME", folder.join("home")).env_remove("DISPLAY");
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs in an empty folder, so only the games built into the binary are found.
fn run(args: &[&str], input: &str) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), args, input)
}

fn ask(args: &[&str]) -> Value {
    let run = run(&[args, &["--json"]].concat(), "");
    assert_eq!(run.code, 0, "{}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn list_show_best_and_perft() {
    let ids: Vec<Value> = ask(&["list"])["games"].as_array().unwrap().iter().map(|it| it["id"].clone()).collect();
    assert!(ids.contains(&json!("war8")) && ids.contains(&json!("murus-gallicus/advanced")));
    let start = ask(&["show", "murus-gallicus", "--moves", ""]);
    assert_eq!(
        (&start["position"], &start["turn"], &start["reason"]),
        (&json!("tttttttt/8/8/8/8/8/TTTTTTTT 1 0"), &json!(1), &Value::Null)
    );
    let win = ["murus-gallicus", "--position", "t6t/8/T7/8/8/8/8 1 10"];
    assert_eq!(ask(&[&["best"], &win[..], &["--agent", "expert:time=50ms,threads=1"]].concat())["move"], "a5c7");
    let end = ask(&[&["show"], &win[..], &["--moves", "A5-C7"]].concat());
    assert_eq!(
        [&end["over"], &end["turn"], &end["winners"], &end["reason"], &end["moves"]],
        [&json!(true), &Value::Null, &json!([1]), &json!("breakthrough"), &json!([])]
    );
    assert_eq!(ask(&["perft", "war8", "--depth", "3", "--interpret"])["nodes"], 441);
}

#[test]
fn bench_and_match() {
    let speed = ask(&["bench", "war8", "--seconds", "0.05"]);
    assert!(
        speed["native"] == true
            && ["playouts_per_second", "moves_per_second", "mean_length", "load_ms"]
                .iter()
                .all(|key| speed[key].as_f64().unwrap() > 0.0)
    );
    assert_eq!(ask(&["bench", "murus-gallicus", "--seconds", "0.01", "--interpret"])["native"], false);
    let series = ask(&["match", "murus-gallicus", "random", "alphabeta:depth=3", "--games", "10", "--seed", "1"]);
    assert_eq!([&series["wins"], &series["draws"], &series["cut_off"]], [&json!([0, 10]), &json!(0), &json!(0)]);
}

#[test]
fn a_seats_view_is_the_same_bytes_whatever_is_hidden() {
    for format in [&["--json"][..], &[]] {
        let show = |north: &str, seat| {
            run(
                &[&["show", "battleship", "--as", seat, "--moves", &format!("a1h a2h a3h a4h a5h {north}")], format]
                    .concat(),
                "",
            )
            .out
        };
        assert_eq!(show("a1h a2h", "South"), show("f6v c3v", "1"));
        assert_ne!(show("a1h a2h", "2"), show("f6v c3v", "2"));
    }
}

#[test]
fn a_fresh_seed_is_printed_and_gives_the_same_game_again() {
    let first = run(&["show", "protect-our-planet"], "");
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(run(&["show", "protect-our-planet", "--seed", seed], "").out, first.out);
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    for (args, code, words) in [
        (&["show", "war9"][..], 1, "did you mean `war8`"),
        (&["show", "war8", "--set", "max_plies=0"], 1, "`max_plies` must be"),
        (&["show", "war8", "--set", "plies=3"], 1, "no option called `plies`"),
        (&["show", "war8", "--moves", "b2c3 b2c3"], 1, "b2 is empty (it is move 2 of the list)"),
        (&["show", "war8", "--position", "8/8 1 0"], 1, "bad position"),
        (&["show", "war8", "--as", "3"], 1, "no seat `3`"),
        (&["best", "war8", "--agent", "wizard"], 1, "no agent called"),
        (&["best", "war8", "--position", "8/8/8/8/8/8/8/8 1 0"], 1, "the game is over"),
        (&["match", "war8", "easy"], 2, "needs 2 agent(s)"),
        (&["play", "war8", "--terminal", "--players", "human"], 2, "needs 2 player(s)"),
        (&["show", "war8", "--set", "max_plies"], 2, "NAME=VALUE"),
        (&["perft", "war8"], 2, "--depth"),
        (&["bench", "war8", "--seconds", "nan"], 2, "not a time"),
        (&["shwo"], 2, "show"),
    ] {
        let run = run(args, "");
        assert_eq!((run.code, run.out.as_str(), run.err.contains(words)), (code, "", true), "{args:?}: {}", run.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_message_points_to_the_terminal() {
    for args in [&[][..], &["play", "war8"]] {
        let run = run(args, "");
        assert_eq!((run.code, run.err.contains("--terminal")), (1, true), "{}", run.err);
    }
}

#[test]
fn the_terminal_has_a_menu_a_move_list_and_reasons() {
    let run = run(
        &["play", "murus-gallicus", "--terminal", "--seed", "1"],
        "\nwizard\n2\nmoves\na7a5\n\u{1b}[2J\nd1 d3\nquit\n",
    );
    for words in [
        "Who plays Romans?\n  1. human\n  2. easy",
        "no agent called `wizard`",
        "1  T T T T T T T T\n   a b c d e f g h",
        "Moves: a1a3 a1c3",
        "the tower on a7 belongs to Gauls\nRomans to move> ",
        "1. Romans: d1d3\n   Romans spread the tower on d1 over d2 and d3.\n2. Gauls: ",
        "left unfinished",
    ] {
        assert!(run.out.contains(words), "no {words:?} in:\n{}", run.out);
    }
    assert_eq!((run.code, run.out.contains('\u{1b}')), (0, false));
}

#[test]
fn every_game_plays_to_its_end_in_the_terminal() {
    for (game, players) in [
        ("murus-gallicus/advanced", "easy,alphabeta:depth=2,nodes=999"),
        ("war8", "easy,easy"),
        ("protect-our-planet", "classic,easy"),
        ("battleship", "hard,expert"),
    ] {
        let out = run(&["play", game, "--terminal", "--players", players, "--seed", "1"], "").out;
        assert!(out.contains("Winner: ") || out.contains("Draw ("), "{out}");
    }
    let steps = run(
        &["play", "art-of-war", "--terminal", "--players", "human", "--set", "max_generations=3", "--json"],
        "e5\n\n\n\n",
    );
    assert!(steps.err.contains("Enter for one generation"));
    assert_eq!(serde_json::from_str::<Value>(&steps.out).unwrap()["reason"], "generation limit");
}

#[test]
fn the_terminal_keeps_the_computers_fleet_secret() {
    let out = run(&["play", "battleship", "--terminal", "--players", "human,hard"], "a1h\na2h\na3h\na4h\na5h\n").out;
    let last = out.rsplit("10. North: (secret)").next().unwrap();
    assert!(last.contains("North's sea") && last.contains(" S S S S S") && !last.contains(" s s"), "{last}");
}

#[test]
fn editing_a_rule_file_changes_the_game_with_no_build() {
    let folder = tempfile::tempdir().unwrap();
    let count = || {
        serde_json::from_str::<Value>(&run_in(folder.path(), &["perft", "war8", "--depth", "1", "--json"], "").out)
            .unwrap()["nodes"]
            .clone()
    };
    assert_eq!(count(), 7);
    // The user's data folder wins over the binary, and ./rules over both.
    for (root, directions, wanted) in [("home/rules", "[NE]", 3), ("rules", "[N]", 8)] {
        let (from, to) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("rules/war8"), folder.path().join(root).join("war8"));
        fs::create_dir_all(to.join("art")).unwrap();
        for name in ["game.toml", "agents.rhai", "art/man.svg"] {
            fs::copy(from.join(name), to.join(name)).unwrap();
        }
        fs::write(
            to.join("rules.rhai"),
            fs::read_to_string(from.join("rules.rhai")).unwrap().replacen("DIAGONAL", directions, 1),
        )
        .unwrap();
        assert_eq!(count(), wanted);
    }
    fs::write(folder.path().join("rules/war8/game.toml"), "name = \"\\u001b[2J\"\nbroken").unwrap();
    let listed = run_in(folder.path(), &["list"], "");
    assert!(listed.code == 0 && listed.out.contains("(broken;") && listed.out.contains("Murus Gallicus"));
}
