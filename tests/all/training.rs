//! What training learns, what it finds out about a game, and what it refuses.

use std::sync::Arc;

use rulesmith::game::{Game, Runner, Start};
use rulesmith::lab::train::{Length, Trained, Training};
use rulesmith::lab::{LabError, Series};
use rulesmith::network::{Network, Networks};
use rulesmith::script::Tier;
use rulesmith::search::learned::Evaluator;
use rulesmith::search::{Blueprint, Stop};
use rulesmith::state::Chance;

use crate::support::*;

/// Each throws a die or takes 2, and the first to 20 wins. A throw is better, but for the last step.
const RACE: (&str, &str) = (
    r#"players = ["One", "Two"]
    board = { columns = 2, rows = 2 }
    variables.steps = { start = 0, per_player = true }"#,
    "fn moves() { offer(walk); offer(roll); }
    fn advance(count) { steps[me] += count; if steps[me] >= 20 { win(\"done\"); } }
    fn walk() { advance(2); }
    fn roll() { advance(random(1, 8)); }",
);

fn try_training(game: &Game, earlier: Option<&Network>, games: u64) -> Result<Option<Trained>, LabError> {
    Training { game, earlier, length: Length::Games(games), threads: 1, seed: 1, stop: &Stop::default() }.run(|_| ())
}

fn train(game: &Game, games: u64) -> Trained {
    try_training(game, None, games).unwrap().unwrap()
}

fn with(game: &Game, network: Network) -> Game {
    let mut networks = Networks::default();
    networks.add(Arc::new(network));
    game.clone().with_networks(networks)
}

/// The first agent's score against copies of the second.
fn score(game: &Game, first: &str, others: &str, games: u64) -> f64 {
    let name = |place| if place == 0 { first } else { others };
    let agents: Vec<_> = (0..game.traits().movers).map(|place| Blueprint::new(game, name(place)).unwrap()).collect();
    let start = Start::default();
    let series = Series { game, start: &start, agents: &agents, games, opening: 2, rotate: true, seed: 1, sprt: None };
    series.run(1, |_| ()).unwrap().score(0)
}

#[test]
fn a_little_practice_beats_a_search_that_knows_nothing() {
    let game = shipped("connect-four", &[]);
    let game = with(&game, train(&game, 1500).network);
    let score = score(&game, "trained:search=alphabeta,nodes=200", "mcts:playouts=20,trust=0", 100);
    assert!(score > 0.7, "{score}");
}

#[test]
fn chance_is_learned() {
    let game = written(RACE.0, RACE.1, Tier::Native);
    let game = with(&game, train(&game, 3000).network);
    let score = score(&game, "trained:playouts=8", "random", 400);
    assert!(score > 0.65, "{score}");
}

#[test]
fn three_players_are_learned() {
    let game = shipped("connect-four/three-players", &[]);
    let trained = train(&game, 600);
    assert_eq!(trained.network.layout.outputs, 3);
    let score = score(&with(&game, trained.network), "trained:search=best-first,playouts=4", "random", 60);
    assert!(score > 0.8, "{score}");
}

#[test]
fn a_game_that_random_play_draws_starts_from_its_evaluate() {
    let game = shipped("chess", &[]);
    let game = with(&game, train(&game, 10).network);
    let score = score(&game, "trained:search=alphabeta,quiescence=true,selective=150,nodes=200", "greedy", 10);
    assert!(score > 0.8, "{score}");
}

#[test]
fn the_same_seed_learns_the_same_weights() {
    let game = shipped("tic-tac-toe", &[]);
    assert_eq!(train(&game, 500).network.weights, train(&game, 500).network.weights);
}

#[test]
fn symmetries_are_found() {
    for (id, symmetries) in [("tic-tac-toe", 8), ("connect-four", 2), ("breakthrough", 2), ("reversi", 8), ("hex", 2)] {
        let trained = train(&shipped(id, &[]), 10);
        assert_eq!(trained.symmetries, symmetries, "{id}");
        assert!(trained.are_seats_alike, "{id}");
    }
    let lopsided = "fn moves() { offer(place, empty()); }
        fn place(cell) { put(cell, stone); if me == One && cell == cell(2, 1) { win(\"done\"); } }
        fn stuck() { win(Two, \"done\"); }";
    let trained = train(&written(TOML, lopsided, Tier::Native), 10);
    assert_eq!((trained.symmetries, trained.are_seats_alike), (1, false));
}

#[test]
fn vector_instructions_change_no_value() {
    let game = shipped("reversi", &[]);
    let network = Arc::new(train(&game, 40).network);
    let mut fast = Evaluator::new(&game, Arc::clone(&network));
    let (mut runner, mut chance) = (Runner::new(&game), Chance::new(1));
    let (mut state, mut scores) = (runner.start(1).unwrap(), Vec::new());
    while let Some(mv) = runner.random_move(&mut state, &mut chance).unwrap() {
        // This one also adds up every row anew, where the other takes only those that have changed.
        let mut plain = Evaluator::new(&game, Arc::clone(&network)).without_vectors();
        scores.push(fast.score(&mut state, runner.last_offers(), FIRST));
        assert_eq!(scores.last(), Some(&plain.score(&mut state, runner.last_offers(), FIRST)));
        runner.apply(&mut state, mv).unwrap();
    }
    scores.dedup();
    assert!(scores.len() > 40, "{scores:?}");
}

#[test]
fn a_network_sees_no_secret() {
    let toml = r#"players = ["One", "Two"]
        board = { columns = 2, rows = 2 }
        variables.card = { start = 0, per_player = true, visible = "owner" }"#;
    let script = "fn setup() { for seat in SEATS { card[seat] = random(1, 9); } }
        fn moves() { offer(hold); offer(swap); }
        fn hold() { if me == Two { win(if card[One] > card[Two] { One } else { Two }, \"done\"); } }
        fn imagine() { card[opponent] = random(1, 9); }
        fn swap() { card[me] = random(1, 9); hold(); }";
    let game = written(toml, script, Tier::Native);
    let mut evaluator = Evaluator::new(&game, Arc::new(train(&game, 10_000).network));
    let (mut runner, mut by_own_card) = (Runner::new(&game), std::collections::BTreeMap::new());
    for seed in 0..200 {
        let contest = rulesmith::game::Contest::new(&game, seed).unwrap();
        let mut state = contest.state().clone();
        runner.settle(&mut state).unwrap();
        let value = evaluator.values(&mut state, runner.last_offers(), FIRST)[0];
        let view = contest.view(Some(FIRST));
        assert_eq!(*by_own_card.entry(game.model().position(view.seen())).or_insert(value), value);
    }
    let values: Vec<i16> = by_own_card.into_values().collect();
    assert!(values[values.len() - 1] > values[0] + 4000, "a high card is worth more: {values:?}");
}

#[test]
fn an_edited_game_starts_from_what_was_learned() {
    let earlier = train(&shipped("connect-four", &[]), 1500).network;
    let wider = shipped("connect-four", &["columns=8"]);
    let network = try_training(&wider, Some(&earlier), 10).unwrap().unwrap().network;
    assert!(network.card.games >= 1510);
    let score = score(&with(&wider, network), "trained:search=alphabeta,nodes=200", "mcts:playouts=20,trust=0", 100);
    assert!(score > 0.65, "{score}");
}

#[test]
fn a_game_that_cannot_be_learned_is_told_why() {
    let large = TOML.replace("columns = 4, rows = 4", "columns = 40, rows = 40");
    let fill = "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); }";
    for (toml, script, reason) in [
        (TOML, "fn moves() { offer(toss); } fn toss() { if chance(0.2) { win(\"done\"); } }", "never have a choice"),
        (TOML, &format!("{fill} fn stuck() {{ draw(\"done\"); }}"), "were drawn"),
        (TOML, &format!("{fill} fn stuck() {{ win(One, \"done\"); }}"), "had the same result"),
        (&large, fill, "too large, with 1600 cells"),
    ] {
        let fault = try_training(&written(toml, script, Tier::Native), None, 100).err().unwrap().to_string();
        assert!(fault.contains("cannot be learned") && fault.contains(reason), "{fault}");
    }
}
