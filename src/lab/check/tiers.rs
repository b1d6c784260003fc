//! One random game on both tiers, which must agree in everything.

use std::time::Instant;

use crate::game::{Game, Runner};
use crate::ruleset::Diagnostic;
use crate::script::{Hook, NO_VALUE, is_limit};
use crate::state::{Chance, Move, State};

const MAX_MOVES: usize = 400;

/// Where the tiers part.
#[derive(Debug)]
pub(super) struct Split {
    pub what: &'static str,
    /// The moves that lead there.
    pub moves: Vec<String>,
}

/// All that a settled position shows.
struct Standing {
    state: State,
    legal: Vec<Move>,
    score: Option<i64>,
}

fn settle(runner: &mut Runner, mut state: State) -> Result<Standing, Diagnostic> {
    let mut legal = Vec::new();
    runner.legal_moves(&mut state, &mut legal)?;
    let evaluate = runner.game().program().hook(Hook::Evaluate).filter(|_| !state.is_over());
    let score = evaluate.map(|evaluate| runner.call(evaluate, state.turn(), &mut state)).transpose()?;
    Ok(Standing { state, legal, score })
}

/// Returns how many moves were compared.
pub(super) fn compare(games: [&Game; 2], seed: u64, deadline: Instant) -> Result<u64, Split> {
    let (mut runners, mut chance) = (games.map(Runner::new), Chance::new(Chance::derive(seed, 1)));
    let mut standings = runners.each_mut().map(|runner| runner.start(seed).and_then(|state| settle(runner, state)));
    let mut moves = Vec::new();
    loop {
        let [native, interpreted] = match standings {
            [Ok(one), Ok(other)] => [one, other],
            [Err(fault), _] | [_, Err(fault)] if is_limit(&fault) => break,
            [Err(one), Err(other)] if one.message == other.message || one.message == NO_VALUE => break,
            _ => return Err(Split { what: "whether the script fails", moves }),
        };
        let differences = [
            (native.state != interpreted.state, "the position"),
            (native.legal != interpreted.legal, "the legal moves"),
            (native.score != interpreted.score, "what `evaluate` gives"),
        ];
        if let Some((_, what)) = differences.into_iter().find(|&(differs, _)| differs) {
            return Err(Split { what, moves });
        }
        let drawn = native.legal.get(chance.below(native.legal.len() as u64) as usize);
        let Some(&mv) = drawn.filter(|_| moves.len() < MAX_MOVES && (moves.is_empty() || Instant::now() < deadline))
        else {
            break;
        };
        moves.push(games[0].model().move_name(mv));
        let step =
            |runner: &mut Runner, mut state: State| runner.apply(&mut state, mv).and_then(|()| settle(runner, state));
        standings = [step(&mut runners[0], native.state), step(&mut runners[1], interpreted.state)];
    }
    Ok(moves.len() as u64)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::ruleset::Catalog;
    use crate::script::Tier;

    fn game(script: &str) -> Game {
        let toml = "players = [\"A\", \"B\"]\nboard = { columns = 2, rows = 2 }\npieces.x.letter = \"X\"\nvariables.n.start = 0";
        let rules = Catalog::shipped().load_files(&[("game.toml", toml), ("rules.rhai", script)], &[]);
        Game::new(rules.unwrap(), Tier::Native).unwrap()
    }

    /// Two scripts stand in for a compiler that has gone wrong.
    #[test]
    fn each_kind_of_difference_is_found() {
        let script = "fn moves() { offer(act, empty()); } fn act(at) { put(at, x); game.n += 1; } fn evaluate() { 7 }";
        let deadline = Instant::now() + Duration::from_secs(600);
        assert_eq!(compare([&game(script), &game(script)], 1, deadline).unwrap(), 4);
        for (old, new, what, length) in [
            ("+= 1", "+= ply()", "the position", 2),
            ("empty()", "BOARD", "the legal moves", 1),
            ("7", "7 + ply() / 3", "what `evaluate` gives", 3),
            ("+= 1", "+= 1 / (2 - ply())", "whether the script fails", 2),
        ] {
            let split = compare([&game(script), &game(&script.replace(old, new))], 1, deadline).unwrap_err();
            assert_eq!((split.what, split.moves.len()), (what, length));
        }
    }
}
