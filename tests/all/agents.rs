//! The searches.

use std::sync::atomic::{AtomicU64, Ordering};

use rulesmith::game::Start;
use rulesmith::game::{Contest, Game, Runner};
use rulesmith::lab::{Series, Tally};
use rulesmith::ruleset::Seat;
use rulesmith::script::Tier;
use rulesmith::search::{Blueprint, Scorer, Stop, WIN};
use rulesmith::state::{Chance, State};

use crate::support::*;

/// Plain minimax: every move, to a fixed depth, with no pruning and no memory.
fn minimax(runner: &mut Runner, mut state: State, me: Seat, depth: u32, ply: u32) -> i32 {
    let mut moves = Vec::new();
    runner.legal_moves(&mut state, &mut moves).unwrap();
    if depth == 0 || moves.is_empty() {
        return Scorer::new(runner.game()).score(runner, &mut state, me, ply).unwrap();
    }
    let values = moves.into_iter().map(|mv| {
        let mut next = state.clone();
        runner.apply(&mut next, mv).unwrap();
        minimax(runner, next, me, depth - 1, ply + 1)
    });
    if state.turn() == me { values.max() } else { values.min() }.unwrap()
}

/// A game with extra turns, a ply limit and no `evaluate`.
fn hopping() -> Game {
    let script = "fn moves() { offer(place, empty() - mine().neighbours(ORTHOGONAL)); }
        fn place(cell) { put(cell, stone); remove(theirs() & cell.neighbours(DIAGONAL)); if cell.file() == 1 { again(); } }
        fn stuck() { lose(\"stuck\"); }";
    written(&format!("ply_limit = 14\n{TOML}"), script, Tier::Native)
}

#[test]
fn alphabeta_returns_plain_minimaxs_value() {
    let games = ["murus-gallicus", "murus-gallicus/advanced", "war8", "protect-our-planet"].map(|id| shipped(id, &[]));
    let (mut compared, mut decided) = (0, 0);
    for game in games.into_iter().chain([
        shipped("war8", &["max_plies=24"]),
        shipped("murus-gallicus", &["columns=4", "rows=5"]),
        hopping(),
    ]) {
        for (seed, depth) in (0..10).zip([1, 2, 3, 4, 5].into_iter().cycle()) {
            // One agent plays the whole game, so that its table is full of earlier searches.
            let mut agent = Blueprint::new(&game, &format!("alphabeta:depth={depth}")).unwrap().build(seed);
            let (mut contest, mut chance) = (Contest::new(&game, seed).unwrap(), Chance::new(seed));
            while let Some(me) = contest.turn().filter(|_| contest.state().ply() < 40) {
                let choice = agent.choose(&contest.view(Some(me)), &Stop::default()).unwrap();
                if contest.legal_moves().len().pow(depth) < 200_000 {
                    let mut runner = Runner::new(&game);
                    let value = minimax(&mut runner, contest.state().clone(), me, depth, 0);
                    assert_eq!(choice.score, Some(value), "depth {depth} at {}", position(&contest));
                    let mut next = contest.state().clone();
                    runner.apply(&mut next, choice.best).unwrap();
                    assert_eq!(minimax(&mut runner, next, me, depth - 1, 1), value, "the move must earn the value");
                    (compared, decided) = (compared + 1, decided + u32::from(value.abs() > WIN - 100));
                }
                wander(&mut contest, 1 + seed as usize % 3, &mut chance);
            }
        }
    }
    assert!(compared > 500 && decided > 50, "{compared} {decided}");
}

#[test]
fn searches_take_a_win_and_stop_a_loss() {
    let game = shipped("murus-gallicus", &[]);
    for agent in ["greedy", "maximax", "alphabeta:nodes=5000", "mcts:playouts=2000"] {
        let name = choice(&at(&game, "t6t/8/3T4/8/8/8/T7 1 10", ""), agent, 1);
        assert!(name.starts_with("d5") && name.ends_with('7'), "{agent} plays {name}");
    }
    // Only a stone on a2 keeps the tower on a3 from the home rank; c1 is taken already.
    let threatened = at(&game, "t6t/8/8/8/t7/2T5/2W4T 1 10", "");
    for agent in ["maximax", "alphabeta:nodes=20000", "mcts:playouts=5000"] {
        assert_eq!(choice(&threatened, agent, 1), "c2a2", "{agent}");
    }
}

#[test]
fn a_restless_agent_leaves_a_move_that_it_has_played_before() {
    let script = "fn moves() { offer(rest); offer(roam); } fn rest() { game.score = 9; } fn roam() { game.score = 0; }
        fn evaluate() { game.score }";
    let game = written(TOML, script, Tier::Native);
    let choices = ["", "rest rest", "rest roam rest rest"]
        .map(|moves| choice(&after(&game, moves), "alphabeta:depth=1,restless=5", 1));
    assert_eq!(choices, ["rest", "rest", "roam"]);
}

#[test]
fn a_raised_stop_ends_any_search_with_a_legal_move() {
    let contest = after(&shipped("war8", &[]), "");
    for agent in ["alphabeta:time=9999s", "alphabeta:depth=100", "mcts:time=9999s", "maximax:depth=50"] {
        let (mut agent, stop, view) =
            (Blueprint::new(contest.game(), agent).unwrap().build(1), Stop::default(), contest.view(contest.turn()));
        let choice = std::thread::scope(|scope| {
            let search = scope.spawn(|| agent.choose(&view, &stop));
            std::thread::sleep(std::time::Duration::from_millis(20));
            stop.raise();
            search.join().unwrap().unwrap()
        });
        assert!(contest.legal_moves().contains(&choice.best));
    }
}

#[test]
fn a_node_limit_is_kept_and_makes_a_search_reproducible() {
    let contest = after(&shipped("war8", &[]), "b2c3");
    for agent in ["hard:nodes=7000", "mcts:nodes=7000"] {
        let search = || {
            Blueprint::new(contest.game(), agent)
                .unwrap()
                .build(9)
                .choose(&contest.view(contest.turn()), &Stop::default())
                .unwrap()
        };
        assert_eq!((search(), search().nodes), (search(), 7000));
    }
}

pub fn series(game: &Game, agents: &[&str], games: u64, rotate: bool, threads: usize) -> Tally {
    let agents: Vec<_> = agents.iter().map(|it| Blueprint::new(game, it).unwrap()).collect();
    let (opening, played) = (rulesmith::lab::usual_opening(game), AtomicU64::new(0));
    let series =
        Series { game, start: &Start::default(), agents: &agents, games, opening, rotate, seed: 1, sprt: None };
    let tally = series.run(threads, |_| _ = played.fetch_add(1, Ordering::Relaxed)).unwrap();
    assert_eq!((tally.games, played.into_inner()), (games, games));
    tally
}

#[test]
fn each_level_beats_the_one_below() {
    for id in ["murus-gallicus", "murus-gallicus/advanced"] {
        for pair in ["random", "easy", "medium", "hard:nodes=30000"].windows(2) {
            let tally = series(&shipped(id, &[]), pair, 20, true, 2);
            assert!(tally.score(1) >= 0.7, "{id} {pair:?} {tally:?}");
        }
    }
}

#[test]
fn mcts_plays_three_players_and_dice() {
    let toml = TOML.replace("\"Two\"]", "\"Two\", \"Three\"]") + "variables.points = { start = 0, per_player = true }";
    let script = "fn moves() { offer(roll); offer(creep); } fn roll() { points[me] += random(0, 6); } fn creep() { points[me] += 1; }
        fn after_move() { if points[me] >= 20 { win(\"home\"); } }";
    let game = written(&toml, script, Tier::Native);
    assert!(Blueprint::new(&game, "alphabeta").is_err());
    assert!(series(&game, &["mcts:playouts=300", "random", "random"], 90, true, 2).score(0) > 0.55);
}

#[test]
fn a_series_is_the_same_on_any_number_of_threads() {
    let game = shipped("murus-gallicus", &[]);
    let [one, three] = [1, 3].map(|threads| series(&game, &["mcts:playouts=30", "greedy"], 12, true, threads));
    assert_eq!(one, three);
}

#[test]
fn bad_agents_are_explained() {
    let game = shipped("war8", &[]);
    for (text, words) in [
        ("hrad", "did you mean `hard`"),
        ("hard:tiem=1s", "did you mean `time`"),
        ("hard:time=soon", "not a time"),
        ("hard:time=-1", "not a time"),
        ("hard:time=1e999", "not a time"),
        ("alphabeta:depth=0", "from 1 to 100"),
        ("greedy:evaluate=moves", "`classic_score`"),
        ("script", "needs `choose="),
    ] {
        let error = Blueprint::new(&game, text).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}
