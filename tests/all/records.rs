//! `record`: the designer's own numbers, in a report and nowhere else.

use rulesmith::script::Tier;
use serde_json::json;

use crate::support::*;

const KEYS: &str = r#"format = 2
players = ["One", "Two"]
board = { columns = 4, rows = 1 }
pieces.stone = { letter = "S" }
"#;

fn script(recording: &str) -> String {
    format!("fn moves() {{ offer(place, empty()); }}\nfn place(cell) {{ put(cell, stone);\n{recording} }}")
}

#[test]
fn only_the_moves_that_are_played_are_recorded_and_not_those_that_an_agent_tries() {
    let home = Home::new();
    let recording = r#"record("stones"); record("weight", stone, 2.5); record("by ply", ply(), ply() * 10);"#;
    home.game("row", KEYS, &script(recording));
    let report = home.json("report row --quick --agent mcts:playouts=20 --games 30 --no-ladder --seed 1");
    let rows = |table: &str| {
        let table = report["records"].as_array().unwrap().iter().find(|it| it["name"] == table).unwrap();
        let rows = table["rows"].as_array().unwrap().iter();
        json!(rows.map(|row| json!([row["name"], row["count"], row["per_game"]["value"]])).collect::<Vec<_>>())
    };
    assert_eq!(rows("stones"), json!([["One", 60, 2.0], ["Two", 60, 2.0]]));
    assert_eq!(rows("weight"), json!([["stone", 120, 10.0]]));
    assert_eq!(rows("by ply"), json!([["4", 30, 40.0], ["3", 30, 30.0], ["2", 30, 20.0], ["1", 30, 10.0]]));
}

#[test]
fn outside_the_lab_the_call_is_left_out_and_in_it_a_fault_comes_with_its_line() {
    let failing = script("record(\"ratio\", 1 / (ply() - 2));");
    for tier in TIERS {
        let game = written(KEYS, &failing, tier);
        assert!(after(&game, "a1 b1 c1 d1").state().is_over());
        assert_eq!(game.program().is_native(), tier == Tier::Native);
    }
    let home = Home::new();
    let (status, output) = home.game("row", KEYS, &failing).run("report row --agent random --games 5 --no-ladder");
    assert!(status == 1 && output.contains("Division by zero") && output.contains("rules.rhai:3"), "{output}");
}

#[test]
fn a_recorded_name_cannot_become_a_formula() {
    let home = Home::new();
    let names = ["=1+1", "+1", "-x", "@SUM(A1)", "a;=1", "a,\\\"=1", "plain"];
    let recording: String = names.iter().map(|name| format!("record(\"=table\", \"{name}\", -1);")).collect();
    home.game("row", KEYS, &script(&recording));
    let line = "report row --quick --agent random --games 5 --no-ladder --csv";
    assert_eq!(home.run(&format!("{line} out.csv")).0, 0);
    let text = home.read("out.csv");
    let totals: Vec<csv::StringRecord> = csv::Reader::from_reader(text.as_bytes())
        .records()
        .map(Result::unwrap)
        .filter(|row| &row[2] == "total")
        .collect();
    assert!(totals.iter().all(|row| (&row[0], &row[3]) == ("'=table", "-20")), "{text}");
    let written: Vec<&str> = totals.iter().map(|row| &row[1]).collect();
    assert_eq!(written, ["'+1", "'-x", "'=1+1", "'@SUM(A1)", "a,\"=1", "a;=1", "plain"]);
    assert!(text.contains("\"a;=1\""), "{text}");

    home.write("units.csv", "name,health\n");
    assert_eq!((home.run(&format!("{line} units.csv")).0, home.read("units.csv").as_str()), (2, "name,health\n"));
    assert_eq!(home.run(&format!("{line} out.csv")).0, 0);
}
