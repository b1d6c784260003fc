//! Decimals in options and in `evaluate`.

use rulesmith::game::{Contest, Runner};
use rulesmith::script::Hook;
use serde_json::json;

use crate::support::*;

const RACE: &str = r#"players = ["One", "Two"]
    board = { columns = 3, rows = 1 }
    options.odds = { default = 0.25, min = 0, max = 1.0 }
    options.pace = { default = "1.5", choices = ["1.5", "2"] }
    options.laps = { default = 1 }"#;
const RULES: &str =
    r#"fn moves() { offer(run); } fn run() { if chance(odds) { win(`${odds}`); } else { lose("fell"); } }"#;

#[test]
fn an_option_may_be_a_decimal() {
    let home = Home::new();
    home.game("race", RACE, RULES);
    assert_eq!(home.json("show race --set odds=1 --set pace=1.5 --moves run")["reason"], "1.0");
    assert_eq!(home.json("show race --set odds=0.999999 --moves run --seed 1")["reason"], "0.999999");
    let games = home.json("list");
    let race = games["games"].as_array().unwrap().iter().find(|game| game["id"] == "race").unwrap();
    assert_eq!(race["options"][0], json!({ "name": "odds", "value": 0.25, "help": "", "min": 0.0, "max": 1.0 }));
    assert_eq!(home.run("check race").0, 0);
    for (setting, wanted) in [
        ("odds=1.5", "must be a number from 0 to 1, not 1.5"),
        ("odds=nan", "must be a number from 0 to 1"),
        ("odds=0,5", "must be a number from 0 to 1"),
        ("laps=1.5", "must be a whole number"),
    ] {
        let (status, text) = home.run(&format!("show race --set {setting}"));
        assert!(status != 0 && text.contains(wanted), "{text}");
    }
}

#[test]
fn a_decimal_where_only_whole_numbers_go_is_refused_with_advice() {
    for (line, wanted) in [
        ("options.n = { default = 1, min = 0.5 }", "`default = 3.0`"),
        ("options.n = { default = inf }", "expected a number"),
        ("variables.n = { start = 7.5 }", "keep 750 for 7.5"),
    ] {
        let error = try_written(&format!("{RACE}\n{line}"), RULES, TIERS[0]).err().unwrap().to_string();
        assert!(error.contains(wanted) && error.contains("game.toml:6:"), "{error}");
    }
}

#[test]
fn tune_searches_a_range_of_decimals_and_its_variant_loads() {
    let home = Home::new();
    home.game("race", RACE, RULES);
    let tuned =
        home.json("tune race --vary odds=0.1..0.9:0.2 --agent random --games 4000 --seed 1 --out rules/fair.toml");
    let tried: Vec<_> =
        tuned["sweep"].as_array().unwrap().iter().map(|trial| trial["options"]["odds"].clone()).collect();
    assert_eq!(tried, [0.1, 0.3, 0.5, 0.7, 0.9]);
    assert_eq!(tuned["best"]["options"]["odds"], 0.5);
    assert!(home.read("rules/fair.toml").contains("odds = 0.5"));
    assert_eq!(home.run("show fair").0, 0);
}

#[test]
fn evaluate_may_give_a_decimal_which_counts_in_thousandths() {
    for (body, wanted, is_native) in [
        ("0.1234 - ply()", 123, true),
        ("-1.0 / ply()", i64::MIN, true),
        ("0.0 / ply()", 0, true),
        ("if ply() == 0 { 2 } else { 0.5 }", 2000, true),
        ("print(1); if ply() == 0 { 2 } else { 0.5 }", 2000, false),
        ("(2.5 * 2).to_int()", 5, true),
        ("\"ab\".len()", 2, false),
    ] {
        let games = TIERS.map(|tier| written(RACE, &format!("{RULES} fn evaluate() {{ {body} }}"), tier));
        assert_eq!(games[0].program().is_native(), is_native, "{body}");
        for game in games {
            let (evaluate, mut state) =
                (game.program().hook(Hook::Evaluate).unwrap(), Runner::new(&game).start(1).unwrap());
            assert_eq!(Runner::new(&game).call(evaluate, FIRST, &mut state).unwrap(), wanted, "{body}");
        }
    }
}

#[test]
fn a_search_tells_small_decimal_scores_apart() {
    let toml = "players = ['One', 'Two']\nboard = { columns = 5, rows = 1 }\npieces.x.letter = 'X'";
    let rhai = "fn moves() { offer(place, empty()); } fn place(at) { put(at, x); }
        fn evaluate() { if cell(4, 1) in mine() { 0.02 } else { 0.01 } }";
    let contest = Contest::new(&written(toml, rhai, TIERS[0]), 1).unwrap();
    assert!((0..5).all(|seed| choice(&contest, "alphabeta:depth=1", seed) == "d1"));
}
