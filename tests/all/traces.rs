//! Random games of OpenSpiel's and Fairy-Stockfish's, compared move list for move list. `benches/peers/traces.py` writes them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use rulesmith::game::{Game, Runner};
use rulesmith::script::Hook;
use rulesmith::state::State;
use serde_json::{Value, json};

use crate::support::*;

fn adler32(text: &str) -> u64 {
    let (low, high) = text.bytes().fold((1, 0), |(low, high), byte| {
        let low = (low + u64::from(byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    high << 16 | low
}

/// The boards that a whole turn can end with.
fn ends(game: &Game, start: State) -> BTreeSet<String> {
    let (mut runner, mover, moves) = (Runner::new(game), start.turn(), game.program().hook(Hook::Moves).unwrap());
    let (mut pending, mut seen, mut ends) = (vec![start], HashSet::new(), BTreeSet::new());
    while let Some(mut state) = pending.pop() {
        if !seen.insert(game.model().search_key(&state)) {
            continue;
        } else if state.is_over()
            || state.turn() != mover
            || runner.offers(moves, mover, &mut state).unwrap().is_empty()
        {
            ends.insert(game.model().position(&state).split(' ').next().unwrap().to_owned());
            continue;
        }
        let mut legal = Vec::new();
        runner.legal_moves(&mut state, &mut legal).unwrap();
        for mv in legal {
            pending.push(state.clone());
            runner.apply(pending.last_mut().unwrap(), mv).unwrap();
        }
    }
    ends
}

fn compare(game: &Game, trace: &Value, place: &str) {
    let mut contest = trace["start"].as_str().map_or_else(|| after(game, ""), |start| at(game, start, ""));
    for step in trace["steps"].as_array().unwrap() {
        if let Some(position) = step["position"].as_str() {
            let ends = ends(game, game.read_position(position).unwrap());
            let digest: u64 = ends.iter().map(|board| adler32(board)).sum();
            assert_eq!(json!([ends.len(), digest]), json!([step["ends"], step["digest"]]), "{place}: {position}");
            continue;
        }
        let mut names: Vec<String> = contest.legal_moves().iter().map(|&mv| game.model().move_name(mv)).collect();
        names.sort();
        let found = json!([contest.state().turn().number(), names.join(" ")]);
        assert_eq!(found, json!([step["turn"], step["legal"]]), "{place}: {}", position(&contest));
        play(&mut contest, step["play"].as_str().unwrap());
    }
    for (name, wanted) in trace["variables"].as_object().into_iter().flatten() {
        assert_eq!(&json!(game.model().named_text(contest.state(), name)), wanted, "{place}");
    }
    if let Some(wanted) = trace.get("winners") {
        assert_eq!(&json!(winners(&contest)), wanted, "{place}: {}", position(&contest));
    }
}

fn check(id: &str) {
    let sample = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/traces"));
    let folder = std::env::var_os("RULESMITH_TRACES").map_or(sample, PathBuf::from);
    let text = std::fs::read_to_string(folder.join(format!("{id}.jsonl"))).unwrap();
    let traces: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut games = HashMap::new();
    for (line, trace) in (1..).zip(&traces) {
        let set: Vec<&str> = trace["set"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let game = games.entry(set.clone()).or_insert_with(|| shipped(id, &set));
        compare(game, trace, &format!("{id}, line {line}"));
    }
}

macro_rules! games {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(&stringify!($name).replace('_', "-"));
        }
    )*};
}

games!(go draughts morris kalah backgammon quoridor dots_and_boxes minishogi amazons hearts);
