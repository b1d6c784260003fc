//! The design lab: are its figures right, and do they stay the same however a run is divided?

use std::time::Duration;

use rulesmith::game::{Game, Start};
use rulesmith::lab::report::Study;
use rulesmith::lab::{Comparison, Crew, Subject, Value, solve};
use rulesmith::script::Tier;
use serde_json::json;

use crate::support::*;

fn at_random(game: &Game) -> Subject {
    Subject::new(game.clone(), Start::default(), &["random".to_owned()]).unwrap()
}

/// A result without the paths of its files.
fn figures(home: &Home, line: &str) -> serde_json::Value {
    let mut json = home.json(line);
    for key in ["samples", "exploits"] {
        let games = json.get_mut(key).and_then(|games| games.as_array_mut());
        games.into_iter().flatten().for_each(|game| game["save"] = json!(null));
    }
    json
}

#[test]
fn intervals_cover_the_exact_rates_about_95_times_in_100() {
    let (subject, exact) = (at_random(&shipped("tic-tac-toe", &[])), [737.0 / 1260.0, 121.0 / 420.0, 8.0 / 63.0]);
    let (mut covered, mut sums) = ([0; 3], [0.0; 3]);
    for seed in 0..400 {
        let study = Study::new(subject.clone(), 250, &[], seed).unwrap();
        let report = study.report(&study.run(&mut Crew::default(), |_| {}).unwrap());
        let found = [report.seats[0].estimate(), report.seats[1].estimate(), report.strengths[0].draws];
        for (place, rate) in found.into_iter().enumerate() {
            covered[place] += usize::from((rate.low..=rate.high).contains(&exact[place]));
            sums[place] += rate.value / 400.0;
        }
    }
    println!("covered {covered:?} of 400; means {sums:?}");
    assert!(covered.iter().all(|it| (368..=392).contains(it)), "{covered:?}");
    assert!(sums.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < 0.005), "{sums:?}");
}

#[test]
fn compare_raises_false_alarms_no_more_often_than_it_says_and_finds_a_real_change() {
    let script = |offers: &str, line: u32| {
        let place = format!("fn place(cell) {{ put(cell, stone); if mine().has_line({line}) {{ win(\"line\"); }} }}");
        at_random(&written(TOML, &format!("fn moves() {{ {offers} }} {place}"), Tier::Native))
    };
    // The same game, whose moves come in another order, so that no pair of games is alike.
    let reordered = "for n in 0..16 { offer(place, empty() & cell(1 + n * 7 % 16 % 4, 1 + n * 7 % 16 / 4)); }";
    let (plain, twin) = (script("offer(place, empty());", 3), script(reordered, 3));
    let contrast = |other: &Subject, seed| {
        let comparison = Comparison { subjects: [plain.clone(), other.clone()], games: 150, seed };
        comparison.run(&mut Crew::default(), |_| {}).unwrap()
    };
    let alarms = |other: &Subject, seeds| {
        (0..seeds).filter(|&it| contrast(other, it).differences.iter().any(|it| it.real)).count()
    };
    assert!(contrast(&twin, 0).differences.iter().any(|it| it.change.value != 0.0));
    assert_eq!((alarms(&plain, 20), contrast(&plain, 0).false_alarm_rate), (0, 0.05));
    let false_alarms = alarms(&twin, 400);
    println!("{false_alarms} false alarms in 400");
    assert!(false_alarms <= 20, "{false_alarms}");
    assert_eq!(alarms(&script("offer(place, empty());", 4), 10), 10);
}

#[test]
fn small_games_are_solved_and_the_line_leads_to_the_result() {
    for (id, options, moves, value, end) in [
        ("tic-tac-toe", &[][..], "", Value::Draw, vec![]),
        ("tic-tac-toe", &[], "a1 a2", Value::Win, vec![1]),
        ("connect-four", &["columns=4", "rows=4"], "", Value::Draw, vec![]),
        ("connect-four", &["columns=5", "rows=4"], "", Value::Draw, vec![]),
        ("connect-four", &["columns=6", "rows=4"], "", Value::Loss, vec![2]),
    ] {
        let mut contest = after(&shipped(id, options), moves);
        let solution = solve(&contest, Duration::from_secs(3600), 64 << 20).unwrap();
        play(&mut contest, &solution.line.join(" "));
        assert_eq!((solution.value, winners(&contest)), (value, Some(end)), "{id} {options:?}");
    }
    let home = Home::new();
    let unknown = home.json("solve chess --seconds 0.05");
    assert_eq!((&unknown["value"], &unknown["limit"]), (&json!("unknown"), &json!("time")));
    assert!(home.run("solve battleship").1.contains("no secrets"));
}

const RUN: &str =
    "report connect-four --quick --games 60 --seed 5 --agent mcts:playouts=30 --rung random --rung alphabeta:nodes=80";

/// Leaves `1.run`, `2.run` and `3.run`.
fn play_three_shards(home: &Home, line: &str) {
    let shard = format!("{} {line} --shard {{}}/3 --run {{}}.run", shlex::try_quote(PROGRAM).unwrap());
    let mut parallel = std::process::Command::new("parallel");
    parallel.args([&shard, ":::", "1", "2", "3"]).current_dir(home.path(""));
    let output = parallel.env("RULESMITH_HOME", home.path("")).env("PARALLEL_HOME", home.path("")).output();
    assert!(output.expect("this test needs GNU parallel").status.success(), "{line}");
}

#[test]
fn a_whole_report_a_comparison_and_a_match_are_the_same_however_they_are_divided() {
    let planted = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/planted");
    for line in [
        format!("report '{planted}/duel' --games 60 --seed 5 --rung random --rung mcts:playouts=20"),
        "compare connect-four --set-b columns=5 --agent mcts:playouts=10 --games 50 --seed 5".to_owned(),
        "match connect-four mcts:playouts=20 greedy --games 50 --seed 5".to_owned(),
    ] {
        let home = Home::new();
        let whole = figures(&home, &format!("{line} --threads 1 --run whole.run"));
        assert!(whole["games"].as_u64() >= Some(50), "{line}: {whole}");
        assert_eq!(figures(&home, &format!("{line} --threads 3")), whole, "{line}");

        play_three_shards(&home, &line);
        assert_eq!(figures(&home, "merge 2.run 3.run 1.run"), whole, "{line}");
        assert!(home.run("merge 1.run 2.run").1.contains("a shard is missing"), "{line}");

        let text = home.read("whole.run");
        home.write("torn.run", &text[..text.len() - (text.len() - text.find('\n').unwrap()) / 2]);
        assert_eq!(figures(&home, &format!("{line} --run torn.run")), whole, "{line}");
        assert_eq!(home.read("torn.run").lines().count(), text.lines().count(), "no game is played twice");
    }
}

#[test]
fn threads_shards_and_interruptions_change_nothing() {
    let home = Home::new();
    let whole = figures(&home, &format!("{RUN} --threads 1 --run whole.run"));
    assert_eq!((&whole["games"], &whole["complete"]), (&json!(60), &json!(true)));
    assert_eq!(figures(&home, &format!("{RUN} --threads 3")), whole);

    let text = home.read("whole.run");
    home.write("torn.run", &text[..text.len() - (text.len() - text.find('\n').unwrap()) / 2]);
    assert!(home.run(&format!("{RUN} --run torn.run --threads 2")).1.contains("Going on"));
    assert_eq!(figures(&home, "merge torn.run"), whole);
    assert_eq!(home.read("torn.run").lines().count(), text.lines().count(), "no game is played twice");

    play_three_shards(&home, RUN);
    assert_eq!(figures(&home, "merge 3.run 1.run 2.run"), whole);
    assert_eq!(home.json("merge 1.run 2.run")["complete"], false);

    home.run(&format!("{RUN} --set columns=8 --shard 2/3 --run wide.run"));
    home.run("new connect-four --copy connect-four");
    home.write("rules/connect-four/rules.rhai", &(home.read("rules/connect-four/rules.rhai") + "// edited\n"));
    home.run(&format!("{RUN} --shard 2/3 --run edited.run"));
    for (line, words) in [
        ("merge 1.run wide.run", "differ in their options"),
        ("merge 1.run edited.run", "differ in their rules"),
        ("merge 1.run 2.run 1.run", "the same games"),
        ("merge 1.run whole.run", "the same games"),
        ("merge rules/connect-four/game.toml", "not a run file"),
        ("report hex --run whole.run", "holds another run"),
    ] {
        let (status, output) = home.run(line);
        assert!(status == 1 && output.contains(words), "{line}: {output}");
    }
    assert_eq!(home.read("whole.run"), text);
}

#[test]
fn a_script_error_is_no_result_and_its_save_meets_it_again() {
    let home = Home::new();
    home.write("rules/odd/game.toml", TOML);
    home.write(
        "rules/odd/rules.rhai",
        "fn moves() { offer(place, empty()); }\nfn place(cell) {\nif ply() == 2 { game.score = 1 / cell.index(); win(\"second\"); } }",
    );
    let line = "report odd --quick --agent random --games 400 --no-ladder --seed 1 --saves out";
    let (report, (status, _)) = (home.json(line), home.run(line));
    let (games, errors) = (report["games"].as_u64().unwrap(), report["errors"].as_u64().unwrap());
    assert!(status == 1 && games + errors == 400 && (10..50).contains(&errors), "{report}");
    assert_eq!(report["seats"][1]["win_rate"], 1.0);
    std::fs::remove_dir_all(home.path("rules")).unwrap();
    let (status, output) = home.run("replay out/fault.toml --terminal");
    assert!(status == 1 && output.contains("Division by zero") && output.contains("rules.rhai:3"), "{output}");
}

#[test]
fn every_ruleset_can_be_reported_on_and_its_sample_games_open() {
    let home = Home::new();
    for id in home.catalog().ids() {
        let short = if id.starts_with("art-of-war") { "--set max_generations=60" } else { "" };
        let report = home.json(&format!("report {id} {short} --agent random --games 6 --no-ladder --html page.html"));
        assert_eq!((&report["games"], &report["errors"]), (&json!(6), &json!(0)), "{id}");
        let page = home.read("page.html");
        assert!(
            page.contains("<svg") && !page.contains("http:") && !page.contains("https:") && !page.contains("NaN"),
            "{id}"
        );
        let save = shlex::try_quote(report["samples"][2]["save"].as_str().unwrap()).unwrap();
        assert_eq!(home.json(&format!("replay {save}"))["over"], true, "{id}");
    }
}

#[test]
fn findings_name_what_is_never_used_and_a_game_that_is_always_drawn() {
    let home = Home::new();
    home.write("rules/dull/game.toml", &format!("{TOML}pieces.crown = {{ letter = \"C\" }}"));
    home.write("rules/dull/rules.rhai", "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }");
    let (_, text) = home.run("report dull --agent random --games 50 --no-ladder");
    for words in ["The crown", "says nothing of fairness", "most games have no winner", "lasts 16 moves"] {
        assert!(text.contains(words), "{words}\n{text}");
    }
}

#[test]
fn names_stay_text_in_every_page() {
    let (home, bad) = (Home::new(), "<script>x</script>'");
    home.write(
        "rules/odd/game.toml",
        &format!(
            r#"name = "{bad}"
            players = ["{bad}", "Two"]
            board = {{ columns = 3, rows = 3 }}
            options.word = {{ default = "{bad}", choices = ["{bad}", "plain"] }}
            options.size = {{ default = 1, min = 1, max = 3 }}
            pieces.stone = {{ letter = "S" }}
            hud.worth = {{ label = "{bad}", per_player = true }}
            look.panels = [{{ title = "{bad}", layers = ["main"] }}]"#
        ),
    );
    home.write(
        "rules/odd/rules.rhai",
        &format!(
            r#"fn moves() {{ offer(place, empty(), "{bad}"); }} fn worth() {{ mine().count() }}
        fn place(cell, text) {{ put(cell, stone); record("{bad}", text); if ply() == 3 {{ win("{bad}"); }} }}"#
        ),
    );
    for command in ["report odd", "compare odd --set-b word=plain", "tune odd --vary size=1..3"] {
        assert_eq!(home.run(&format!("{command} --agent random --games 20 --html page.html")).0, 0);
        let page = home.read("page.html");
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script"), "{command}");
    }
}

#[test]
fn tune_finds_the_fair_setting_and_writes_a_variant_that_plays_it() {
    let home = Home::new();
    home.write("rules/coin/game.toml", &format!("{TOML}options.odds = {{ default = 10, min = 0, max = 1000 }}"));
    home.write(
        "rules/coin/rules.rhai",
        "fn moves() { offer(toss); } fn toss() { if random(1, 600) <= odds { win(\"heads\"); } else { lose(\"tails\"); } }",
    );
    let line =
        "tune coin --vary ODDS=0..1000 --target one=50% --agent random --games 4000 --seed 1 --out rules/fair.toml";
    let tuned = home.json(line);
    let odds = tuned["best"]["options"]["odds"].as_i64().unwrap();
    assert!((285..=315).contains(&odds) && tuned["met"] == true, "{odds}");
    let games: Vec<u64> = tuned["sweep"].as_array().unwrap().iter().map(|it| it["games"].as_u64().unwrap()).collect();
    assert_eq!((games.iter().min(), games.iter().max()), (Some(&250), Some(&4000)));
    assert_eq!(home.json(&format!("{line} --threads 1")), tuned);
    assert_eq!(home.json("report fair --games 1 --no-ladder")["options"]["odds"], odds);

    let twice = home.json("tune coin --vary odds=600,600,1 --target one=0 --agent random --games 64");
    assert_eq!(twice["best"]["options"]["odds"], 1);
    assert_eq!(home.run("tune coin --vary odds=1..5 --moves toss --out never.toml").0, 2);
    assert_eq!(home.run("report coin --run same.html --html ./same.html").0, 2);

    for (flags, words) in [
        ("--vary ods=1..5", "did you mean `odds`"),
        ("--vary odds=5..1", "is empty"),
        ("--vary odds=0..2000", "from 0 to 1000"),
        ("--vary odds=1..5 --target Three=50%", "names no seat"),
        ("--vary odds=1..5 --out rules/coin/game.toml", "made from that file"),
    ] {
        let (status, output) = home.run(&format!("tune coin {flags} --run never.run"));
        assert!(status == 1 && output.contains(words) && !home.path("never.run").exists(), "{output}");
    }
}

#[test]
fn the_balanced_forest_is_balanced() {
    let report = Home::new()
        .json("report protect-our-planet/balanced --quick --agent greedy --games 2000 --no-ladder --seed 77");
    assert!(
        report["seats"][0]["low"].as_f64() > Some(0.4) && report["seats"][0]["high"].as_f64() < Some(0.6),
        "{}",
        report["seats"]
    );
}

#[test]
fn an_opening_favours_no_seat_and_an_even_game_may_have_draws() {
    for (id, opening) in [("tic-tac-toe", 0), ("connect-four", 2), ("connect-four/three-players", 3), ("battleship", 0)]
    {
        assert_eq!(at_random(&shipped(id, &[])).opening, opening, "{id}");
    }
    let home = Home::new();
    home.write("rules/die/game.toml", TOML);
    home.write(
        "rules/die/rules.rhai",
        "fn moves() { offer(roll); } fn roll() { let n = random(1, 20); if n <= size { win(\"low\"); } else if n > 16 { lose(\"high\"); } else { draw(\"between\"); } }",
    );
    let tuned = home.json("tune die --vary size=1..9 --agent random --games 4000 --seed 1");
    assert_eq!((&tuned["best"]["options"]["size"], &tuned["met"]), (&json!(4), &json!(true)));
}

#[test]
fn the_fair_forest_is_fair_at_two_strengths() {
    for agent in ["medium", "hard:nodes=1000"] {
        let line = format!("report protect-our-planet/fair --quick --agent {agent} --games 600 --no-ladder --seed 77");
        let natives = Home::new().json(&line)["seats"][0].clone();
        assert!(natives["low"].as_f64() > Some(0.4) && natives["high"].as_f64() < Some(0.6), "{agent}: {natives}");
    }
}

#[test]
fn a_reports_files_must_differ_and_a_huge_label_is_printed() {
    let (home, label) = (Home::new(), "x".repeat(70_000));
    let toml = format!("players = ['A', 'B']\nply_limit = 4\nhud.moved.label = '{label}'");
    home.game("own", &toml, "fn moves() { offer(wait); } fn wait() {} fn moved() { ply() }");
    let line = "report own --agent random --games 20 --quick --no-ladder";
    let (status, output) = home.run(line);
    assert!(status == 0 && output.contains(&label));
    let (status, output) = home.run(&format!("{line} --run same --csv ./same"));
    assert!(status == 2 && output.contains("--run and --csv need a file each") && !home.path("same").exists());
}
