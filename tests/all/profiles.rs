//! `bench --profile`, and the notes of `check` on speed. Each game here spends nearly all its time in one place.

use crate::support::*;

const FIELD: &str =
    "players = ['One']\nboard = { columns = 60, rows = 60 }\npieces.x = { letter = 'X', attributes = { age = 0 } }";
const LOOPING: &str = "fn setup() { put(BOARD, x); }
fn moves() { offer(rest); }
fn rest() { grow_old(); if ply() == 300 { win(\"old\"); } }
fn grow_old() {
    for at in mine() { age[at] += 1; }
}";

#[test]
fn a_profile_names_the_function_and_the_line_that_take_the_time() {
    let home = Home::new();
    home.game("ageing", FIELD, LOOPING);
    let profile = home.json("bench ageing --profile --seconds 0.3")["profile"].clone();
    let share = |name: &str, key: &str| {
        let functions = profile["functions"].as_array().unwrap();
        functions.iter().find(|function| function["name"] == name).unwrap()[key].as_f64().unwrap()
    };
    assert!(share("grow_old", "own") > 0.5 && share("rest", "total") >= share("grow_old", "total"), "{profile}");
    assert!(share("rest", "own") < 0.5 && profile["lines"][0]["line"] == 5, "{profile}");
    assert!(home.run("bench ageing --profile --seconds 0.1").1.contains("rules.rhai:5  for at in mine()"));
}

#[test]
fn check_points_to_a_loop_that_a_set_function_could_replace() {
    let home = Home::new();
    home.game("ageing", FIELD, LOOPING);
    let (status, text) = home.run("check ageing");
    let wanted = ["`grow_old` is far slower than it need be", "3600 times a move", "rules.rhai:5:", "`add_all`"];
    assert!(status == 0 && wanted.iter().all(|it| text.contains(it)), "{text}");
    home.edit("rules/ageing/rules.rhai", "for at in mine() { age[at] += 1; }", "age.add_all(mine(), 1);");
    assert!(!home.run("check ageing").1.contains("far slower"));
}

#[test]
fn the_note_on_an_interpreted_hook_has_its_cause_and_its_measured_cost() {
    let home = Home::new();
    let rhai = "fn moves() { offer(rest); }\nfn rest() { if \"ab\".len() < ply() { win(\"done\"); } }\nfn evaluate() { \"abc\".len() }";
    home.game("slow", FIELD, rhai);
    for command in ["check slow", "bench slow --seconds 0.1"] {
        let text = home.run(command).1;
        let wanted =
            ["`rest` is interpreted, because `len(text)`", "% of their time in it", "rules.rhai:3:", "random moves"];
        assert!(wanted.iter().all(|it| text.contains(it)), "{text}");
    }
}
