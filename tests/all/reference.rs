//! Results computed by other programs; tests/reference/README.md says which.

use rulesmith::game::Contest;
use rulesmith::game::Start;
use rulesmith::lab::perft;
use rulesmith::script::Tier;
use serde_json::{Value, json};

use crate::support::*;

/// The rows of a position, with each run of empty cells as dots.
fn board(position: &str) -> String {
    let (mut rows, mut run, mut inside) = (String::new(), 0, false);
    for letter in position.split(' ').next().unwrap().chars() {
        inside = letter == '(' || (inside && letter != ')');
        match letter.to_digit(10).filter(|_| !inside) {
            Some(digit) => run = 10 * run + digit as usize,
            None => rows += &format!("{}{letter}", ".".repeat(std::mem::take(&mut run))),
        }
    }
    rows + ".".repeat(run).as_str()
}

fn begin(case: &Value, tier: Tier) -> Contest {
    let set = case["set"].as_object().into_iter().flatten().map(|(name, value)| format!("{name}={value}"));
    let set: Vec<String> = set.collect();
    let game = try_shipped(case["game"].as_str().unwrap(), &set.iter().map(String::as_str).collect::<Vec<_>>(), tier);
    let moves = case["play"].as_str().unwrap_or_default().split_whitespace().map(str::to_owned).collect();
    Start { position: case["position"].as_str().map(str::to_owned), moves }.begin(&game.unwrap(), 1).unwrap()
}

fn check(cases: &str, tier: Tier) {
    // The interpreter takes hours over the deepest counts, so it leaves out those above this.
    let interpreted = std::env::var("RULESMITH_PERFT_NODES").map_or(25_000, |it| it.parse().unwrap());
    let most_nodes = if tier == Tier::Native { u64::MAX } else { interpreted };
    for (line, case) in (1..).zip(cases.lines()) {
        let case: Value = serde_json::from_str(case).unwrap();
        let contest = begin(&case, tier);
        for (key, wanted) in case["expect"].as_object().unwrap() {
            if key == "perft" {
                let counts = (1..).zip(wanted.as_array().unwrap().iter().map(|it| it.as_u64().unwrap()));
                for (depth, nodes) in counts.take_while(|&(depth, nodes)| depth == 1 || nodes <= most_nodes) {
                    assert_eq!(perft(&contest, depth, 1).unwrap(), nodes, "line {line}, depth {depth}, {tier:?}");
                }
                continue;
            }
            let got = match key.as_str() {
                "moves" => json!(moves(&contest)),
                "move_count" => json!(contest.legal_moves().len()),
                "board" => json!(board(&position(&contest))),
                "over" => json!(contest.state().is_over()),
                "winners" => json!(winners(&contest).unwrap_or_default()),
                _ => panic!("unknown key {key}"),
            };
            assert_eq!(got, *wanted, "line {line}, {key}, {tier:?}");
        }
    }
}

macro_rules! cases {
    ($($name:ident: $file:literal,)*) => {$(
        #[test]
        fn $name() {
            deep(|| TIERS.into_iter().for_each(|tier| check(include_str!(concat!("../reference/", $file)), tier)));
        }
    )*};
}

cases! {
    murus_gallicus: "murus-gallicus.jsonl",
    war8: "war8.jsonl",
    protect_our_planet: "protect-our-planet.jsonl",
    battleship: "battleship.jsonl",
    art_of_war: "art-of-war.jsonl",
    tic_tac_toe: "tic-tac-toe.jsonl",
    connect_four: "connect-four.jsonl",
    breakthrough: "breakthrough.jsonl",
    reversi: "reversi.jsonl",
    hex: "hex.jsonl",
    chess: "chess.jsonl",
    chess_positions: "chess-positions.jsonl",
}
