//! Does a report find what is wrong with a game, and keep quiet about what is not?
//!
//! Each game under `tests/planted` has one flaw, and a twin without it, which is the option `mended`.

use serde_json::{Value, json};

use crate::support::*;

const PLANTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/planted");

/// Each game, with the kind and the subject of the warning that it must get.
const FLAWS: [(&str, &str, &str); 15] = [
    ("dominoes", "mirror", "Second"),
    ("heaps", "mirror", "Second"),
    ("fields", "mirror", "Second"),
    ("duel", "spam", "First"),
    ("raid", "spam", "Raider"),
    ("spells", "overpowered", "Comet"),
    ("tourney", "overpowered", "Champion"),
    ("harvest", "useless", "mule"),
    ("market", "useless", "Trinket"),
    ("standoff", "stall", "First"),
    ("chase", "stall", "Second"),
    ("floes", "stall", "Seal"),
    ("claims", "opening", "First"),
    ("sticks", "edge", "First"),
    ("sprint", "edge", "First"),
];

/// With `RULESMITH_WHOLE_REPORTS=1`, it is the default report. Otherwise it has fewer games, to be quick.
fn report(home: &Home, game: &str, flags: &str) -> Value {
    let games = if std::env::var_os("RULESMITH_WHOLE_REPORTS").is_some() { "" } else { "--games 200" };
    home.json(&format!("report '{PLANTED}/{game}' --seed 1 {games} {flags}"))
}

fn warnings(report: &Value) -> Vec<(&str, &str)> {
    let all = report["warnings"].as_array().unwrap().iter();
    all.map(|warning| (warning["kind"].as_str().unwrap(), warning["subject"].as_str().unwrap())).collect()
}

#[test]
fn each_planted_flaw_is_found_and_an_exploit_comes_with_its_game() {
    for (game, kind, subject) in FLAWS {
        let home = Home::new();
        let report = report(&home, game, "");
        assert!(warnings(&report).contains(&(kind, subject)), "{game}: {}", report["findings"]);
        let weights: Vec<f64> =
            report["warnings"].as_array().unwrap().iter().map(|it| it["weight"].as_f64().unwrap()).collect();
        assert!(weights.is_sorted_by(|one, next| one >= next), "{game}");
        for exploit in report["exploits"].as_array().unwrap() {
            let end = home.json(&format!("replay {}", shlex::try_quote(exploit["save"].as_str().unwrap()).unwrap()));
            let has_lost = end["winners"].as_array().unwrap().iter().any(|winner| *winner != exploit["seat"]);
            assert!(end["over"] == true && !has_lost && exploit["score"].as_f64() >= Some(0.45), "{game}: {exploit}");
        }
    }
}

#[test]
fn the_mended_twins_raise_at_most_one_alarm() {
    let mut alarms = Vec::new();
    for (game, ..) in FLAWS {
        let report = report(&Home::new(), game, "--set mended=true");
        alarms.extend(warnings(&report).into_iter().map(|warning| format!("{game}: {warning:?}")));
    }
    assert!(alarms.len() <= 1, "{alarms:?}");
}

#[test]
fn an_edge_that_only_skill_finds_is_not_called_real_without_saying_that_the_agents_disagree() {
    let report = report(&Home::new(), "sticks", "");
    let headline = report["findings"][0].as_str().unwrap();
    assert!(report["agents_agree"] == false && headline.starts_with("The agents disagree"), "{headline}");
    assert!(!report["findings"].to_string().contains("is real"));
}

#[test]
fn a_remedy_that_works_is_written_as_a_variant_which_is_even_on_other_seeds() {
    let home = Home::new();
    let source = |name: &str| std::fs::read_to_string(format!("{PLANTED}/sprint/{name}")).unwrap();
    home.game("sprint", &source("game.toml"), &source("rules.rhai"));
    let remedy = home.json("report sprint --games 400 --seed 1 --out rules/even.toml")["remedies"][0].clone();
    assert_eq!((&remedy["kind"], &remedy["works"]), (&json!("compensation"), &json!(true)), "{remedy}");
    let first_wins = |game: &str| {
        home.json(&format!("report {game} --quick --no-ladder --games 1000 --seed 2"))["seats"][0]["win_rate"]
            .as_f64()
            .unwrap()
    };
    assert!(first_wins("sprint") > 0.62 && (0.42..0.58).contains(&first_wins("even")));
}

#[test]
fn what_winners_only_do_more_of_is_told_from_what_wins() {
    // A player can gloat only when ahead, and that gains no more than digging does.
    let toml = "format = 2\nplayers = [\"One\", \"Two\"]\nvariables.gold = { start = 0, per_player = true }";
    let script = "fn moves() { offer(dig); offer(nap); if gold[me] > gold[next(me)] + 3 { offer(gloat); } }
        fn dig() { gold[me] += random(1, 6); } fn gloat() { dig(); } fn nap() { gold[me] -= 1; }
        fn evaluate() { gold[me] - gold[next(me)] }
        fn after_move() { if ply() == 12 { win(if gold[One] > gold[Two] { One } else { Two }, \"richer\"); } }";
    let home = Home::new();
    let report = home.game("dig", toml, script).json("report dig --agent greedy --games 400 --no-ladder --seed 1");
    let verdict = |name: &str| {
        report["worth"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["verdict"].clone()
    };
    assert_eq!(
        [verdict("gloat"), verdict("nap")],
        [json!("only goes with winning"), json!("useless")],
        "{}",
        report["worth"]
    );
    assert!(["matters", "overpowered"].contains(&verdict("dig").as_str().unwrap()));
}

#[test]
fn a_script_that_beats_the_best_agent_weakens_the_verdict() {
    let home = Home::new();
    let toml = "format = 2\nplayers = [\"One\", \"Two\"]\nvariables.pile = { start = 0 }\nagents.counter = \"script:choose=count\"";
    let script = "fn setup() { game.pile = random(60, 67); }
        fn moves() { for n in 1..=min(game.pile, 3) { offer(take, n); } }
        fn take(n) { game.pile -= n; if game.pile == 0 { win(\"last\"); } }
        fn count() { offer(take, max(game.pile % 4, 1)); }";
    let report = home.game("pile", toml, script).json("report pile --games 100 --rung mcts:playouts=10 --seed 1");
    assert!(warnings(&report).contains(&("weak_agent", "counter")), "{}", report["findings"]);
}

#[test]
fn too_few_games_are_said_to_be_too_few() {
    let report = Home::new().json(&format!("report '{PLANTED}/claims' --games 10 --seed 1"));
    assert_eq!((&report["warnings"], &report["exploits"]), (&json!([]), &json!([])));
    assert!(report["agents_agree"].is_null() && report["findings"].to_string().contains("too few to judge"));
}

#[test]
fn teams_and_other_numbers_of_players_are_reported_as_such() {
    let (home, flags) = (Home::new(), "--set rounds=2 --agent random --games 20 --no-ladder --seed 1");
    let teams = home.json(&format!("report skirmish/teams --quick {flags}"))["strengths"][0]["teams"].clone();
    let sizes: Vec<usize> =
        teams.as_array().unwrap().iter().map(|team| team["seats"].as_array().unwrap().len()).collect();
    assert_eq!(sizes, [2, 2], "{teams}");

    let toml = "format = 2\nplayers = [\"A\", \"B\", \"C\", \"D\"]\nseats = \"$party\"\noptions.party = { default = 3, min = 2, max = 4 }";
    let script = "fn moves() { offer(roll); } fn roll() { if random(1, 2) == 1 { win(\"luck\"); } }";
    let report = home.game("luck", toml, script).json("report luck --agent random --games 200 --no-ladder --seed 1");
    let seats: Vec<usize> =
        report["seatings"].as_array().unwrap().iter().map(|it| it["seats"].as_array().unwrap().len()).collect();
    assert_eq!(seats, [2, 4]);
    assert!(warnings(&report).contains(&("seating", "A")), "{}", report["findings"]);
}

#[test]
fn a_fault_that_only_another_agent_meets_comes_with_a_save() {
    let home = Home::new();
    let script = "fn moves() { offer(place, empty()); }\nfn place(cell) { put(cell, stone); }\nfn odd() { let n = 1 / (ply() - 4); moves(); }";
    home.game("odd", &format!("{TOML}agents.odd = \"script:choose=odd\""), script);
    let report = home.json("report odd --agent random --games 20 --no-ladder --seed 1 --saves out");
    assert_eq!((&report["games"], warnings(&report)[0].0), (&json!(20), "error"));
    let (status, output) = home.run("replay out/fault.toml --terminal");
    assert!(status == 1 && output.contains("Division by zero") && output.contains("rules.rhai:3"), "{output}");
}

#[test]
fn tune_suits_several_strengths_at_once_and_ends_in_its_time() {
    // A random player takes the sure gain half the time, and a greedy one always.
    let home = Home::new();
    let toml = "format = 2\nplayers = [\"One\", \"Two\"]\noptions.base = { default = 0, min = 0, max = 100 }\noptions.bonus = { default = 40, min = 0, max = 40 }\nvariables.edge = { start = 0 }";
    let script = "fn moves() { if me == One { offer(aim); offer(hurry); } else { offer(wait); } }
        fn aim() { game.edge = bonus; } fn hurry() {} fn evaluate() { if me == One { game.edge } else { -game.edge } }
        fn wait() { if random(1, 100) <= base + game.edge { lose(\"hit\"); } else { win(\"missed\"); } }";
    let line = "tune shot --vary base=10..70:10 --vary bonus=0,40 --strength random --strength greedy --seed 1";
    let tuned = home.game("shot", toml, script).json(&format!("{line} --games 2000"));
    assert_eq!((&tuned["best"]["options"], &tuned["met"]), (&json!({ "base": 50, "bonus": 0 }), &json!(true)));
    assert_eq!(tuned["strengths"].as_array().unwrap().len(), 2);

    let hurried = home.json(&format!("{line} --games 1000000000 --seconds 0.5"));
    // A busy machine may finish no game at all in that time.
    assert!(hurried["sweep"].is_array() && hurried["best"]["games"].as_u64() < Some(1_000_000_000), "{hurried}");
}

#[test]
fn tune_varies_a_stat_and_warns_when_that_makes_a_card_useless() {
    let home = Home::new();
    let toml = "format = 2\nplayers = [\"One\", \"Two\"]\nvariables.points = { start = 0, per_player = true }
        zones.box = { cards = \"all\" }\ncards.axe = { stats = { force = 3 } }\ncards.bow = { stats = { force = 6 } }";
    let script = "fn moves() { offer(strike, axe); if me == One { offer(strike, bow); } }
        fn strike(card) { points[me] += card.force * random(1, 3); if ply() == 12 { count(); } }
        fn evaluate() { points[me] - points[next(me)] }
        fn count() { if points[One] == points[Two] { draw(\"level\"); } else { win(if points[One] > points[Two] { One } else { Two }, \"more\"); } }";
    let tuned =
        home.game("arms", toml, script).json("tune arms --vary bow.force=0,6,9 --agent greedy --games 400 --seed 1");
    assert_eq!(tuned["best"]["options"]["bow.force"], 0, "{tuned}");
    assert!(tuned["warnings"][0]["text"].as_str().unwrap().contains("\"Bow\" useless"), "{}", tuned["warnings"]);
}

#[test]
fn skill_that_only_brings_draws_favours_nobody() {
    let report = Home::new().json("report tic-tac-toe --quick --games 200 --seed 1");
    assert!(report["skill_favours"].is_null(), "{}", report["findings"]);
}
