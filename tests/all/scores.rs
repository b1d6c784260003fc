//! Results that carry a score.

use serde_json::json;

use crate::support::*;

const TOML: &str = r#"players = ["One", "Two"]
    board = { columns = 3, rows = 1 }
    options.stake = { default = 3.5 }"#;
/// At random, the first seat gains `stake` in one game of three, loses 1 in another, and draws the third.
const RULES: &str = r#"fn moves() { offer(take); offer(give); offer(split); }
    fn take() { win("took", stake); lose("too late", 9); }
    fn give() { lose(me, "gave", 1); }
    fn split() { draw("split"); }"#;

#[test]
fn a_score_is_shown_and_reads_back() {
    for tier in TIERS {
        let game = written(TOML, RULES, tier);
        for (played, wanted) in [("take", "result=1+3.5 reason=took"), ("give", "result=2+1 reason=gave")] {
            let end = position(&after(&game, played));
            assert!(end.ends_with(wanted), "{end}");
            assert_eq!(position(&at(&game, &end, "")), end);
        }
    }
    let home = Home::new();
    home.game("bet", TOML, RULES);
    assert!(home.run("show bet --moves take").1.contains("Winner: One, by 3.5 (took)"));
    assert_eq!(home.json("show bet --moves take")["score"], 3.5);
    assert_eq!(home.json("show bet --moves split")["score"], json!(null));
    home.write(
        "rules/bet/tests/score.toml",
        "[right]\nmoves = 'give'\nexpect.score = 1\n[wrong]\nmoves = 'take'\nexpect.score = 3",
    );
    let (status, text) = home.run("check bet --set stake=3.5");
    assert!(status != 0 && text.contains("the score is 3.5") && !text.contains("the score is 1"), "{text}");
}

#[test]
fn a_score_that_makes_no_sense_is_refused() {
    let home = Home::new();
    home.game("bet", TOML, RULES);
    for (flags, wanted) in [
        ("--set stake=-2 --moves take", "cannot be -2"),
        ("--set stake=-2 --moves take --interpret", "cannot be -2"),
        ("--position '3 1 1 result=draw+2 reason=split'", "only a game that was won or lost"),
        ("--position '3 1 1 result=1+nan reason=took'", "cannot be NaN"),
    ] {
        let (status, text) = home.run(&format!("show bet {flags}"));
        assert!(status != 0 && text.contains(wanted), "{text}");
    }
}

#[test]
fn matches_and_the_lab_average_scores() {
    let home = Home::new();
    home.game("bet", TOML, RULES);
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    let series = home.json("match bet random random --no-rotate --opening 0 --games 200 --seed 1");
    let mean = (3.5 * number(&series["wins"][0]) - number(&series["wins"][1])) / 200.0;
    assert!(
        (number(&series["mean_points"][0]) - mean).abs() < 1e-9
            && (number(&series["mean_points"][1]) + mean).abs() < 1e-9
    );
    assert_eq!(home.json("match tic-tac-toe random random --games 2")["mean_points"], json!(null));

    let report = home.json("report bet --agent random --games 600 --seed 1 --html report.html");
    let (seats, score) = (&report["seats"], &report["seats"][0]["mean_points"]);
    assert!(
        (number(&score["value"]) - (3.5 * number(&seats[0]["wins"]) - number(&seats[1]["wins"])) / 600.0).abs() < 1e-9
    );
    assert!(number(&score["low"]) < 2.5 / 3.0 && 2.5 / 3.0 < number(&score["high"]), "{score}");
    assert_eq!(report["endings"].as_array().unwrap().len(), 3);
    assert!(home.read("report.html").contains("Mean score"));

    let contrast = home.json("compare bet bet --set-b stake=6.5 --agent random --games 600 --seed 1");
    let row = contrast["differences"].as_array().unwrap().iter().find(|row| row["id"] == "points.1").unwrap();
    assert!(
        row["real"] == true && number(&row["change"]["low"]) < 1.0 && 1.0 < number(&row["change"]["high"]),
        "{row}"
    );
}
