//! Alpha-beta and `solve`, against brute force on small games that are drawn at random.
//!
//! A game is a graph. It has extra turns and passes, and one of several rules about repeating a position.

use std::time::Duration;

use rulesmith::game::{Contest, Game};
use rulesmith::lab::{Value, solve};
use rulesmith::script::Tier;
use rulesmith::search::{Blueprint, Choice, Stop, WIN};
use rulesmith::state::Chance;

use crate::support::*;

const TOML: &str = r#"players = ["A", "B"]
board = { columns = 1, rows = 1 }
variables.node = { start = 0 }
"#;
const EXITS: usize = 3;
const LAST_PLY: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    /// Only the number of moves ends a game that goes round.
    PlyLimit,
    Draws {
        times: usize,
    },
    /// The node says who wins.
    Decides {
        times: usize,
    },
    /// A pass can still lead round, so the number of moves is limited too.
    Forbidden,
}

#[derive(Clone, Copy, PartialEq)]
struct Spot {
    node: usize,
    seat: usize,
}

#[derive(Clone, Copy)]
struct Exit {
    to: Option<usize>,
    again: bool,
}

struct Node {
    /// For each seat.
    exits: [[Exit; EXITS]; 2],
    /// For the first seat.
    estimate: i32,
    /// A seat, or 2 for a draw.
    winner: usize,
    is_end: bool,
}

struct Graph {
    nodes: Vec<Node>,
    rule: Rule,
}

enum Settled {
    Over { winner: usize },
    Open { spot: Spot, moves: Vec<(usize, Spot)> },
}

impl Graph {
    fn drawn(seed: u64) -> Self {
        let mut chance = Chance::new(seed);
        let mut below = |bound: usize| chance.below(bound as u64) as usize;
        let (count, times) = (3 + below(3), 1 + below(2));
        let rule = [Rule::PlyLimit, Rule::Draws { times }, Rule::Decides { times }, Rule::Forbidden][below(4)];
        let nodes = (0..count).map(|index| Node {
            exits: [(); 2].map(|()| {
                [(); EXITS].map(|()| Exit { to: Some(below(count)).filter(|_| below(9) > 3), again: below(5) == 0 })
            }),
            estimate: below(61) as i32 - 30,
            winner: below(3),
            is_end: index > 2 && below(2) == 0,
        });
        Self { nodes: nodes.collect(), rule }
    }

    fn game(&self) -> Game {
        let exits = || self.nodes.iter().flat_map(|node| node.exits.iter().flatten());
        let to: Vec<i64> = exits().map(|exit| exit.to.map_or(-1, |it| it as i64)).collect();
        let again: Vec<bool> = exits().map(|exit| exit.again).collect();
        let estimates: Vec<i32> = self.nodes.iter().map(|it| it.estimate).collect();
        let winners: Vec<usize> = self.nodes.iter().map(|it| it.winner).collect();
        let ends: Vec<bool> = self.nodes.iter().map(|it| it.is_end).collect();
        let by_ply = format!("fn verdict() {{ if ply() >= {LAST_PLY} {{ decide(); }} }}");
        let rule = match self.rule {
            Rule::PlyLimit => by_ply,
            Rule::Draws { times } => format!("fn verdict() {{ if repetitions() >= {times} {{ draw(\"again\"); }} }}"),
            Rule::Decides { times } => format!("fn verdict() {{ if repetitions() >= {times} {{ decide(); }} }}"),
            Rule::Forbidden => format!("fn legal() {{ repetitions() == 0 }} {by_ply}"),
        };
        let script = format!(
            "const TO = {to:?}; const AGAIN = {again:?};
            const ESTIMATE = {estimates:?}; const WINNER = {winners:?}; const IS_END = {ends:?};
            fn at(exit) {{ (game.node * 2 + number(me) - 1) * {EXITS} + exit }}
            fn moves() {{ for exit in 0..{EXITS} {{ if TO[at(exit)] >= 0 {{ offer(take, exit); }} }} }}
            fn take(exit) {{
                if AGAIN[at(exit)] {{ again(); }}
                game.node = TO[at(exit)];
                if IS_END[game.node] {{ decide(); }}
            }}
            fn decide() {{ if WINNER[game.node] == 2 {{ draw(\"even\"); }} else {{ win(SEATS[WINNER[game.node]], \"won\"); }} }}
            fn stuck() {{}}
            fn evaluate() {{ if me == A {{ ESTIMATE[game.node] }} else {{ -ESTIMATE[game.node] }} }}
            {rule}"
        );
        written(TOML, &script, Tier::Native)
    }

    /// `past` has the position that each earlier move was made in.
    fn settle(&self, arrival: Spot, past: &[Spot]) -> Settled {
        let node = &self.nodes[arrival.node];
        if node.is_end {
            return Settled::Over { winner: node.winner };
        }
        for spot in [arrival, Spot { seat: 1 - arrival.seat, ..arrival }] {
            let lead = |(index, exit): (usize, &Exit)| {
                Some((index, Spot { node: exit.to?, seat: if exit.again { spot.seat } else { 1 - spot.seat } }))
            };
            let is_allowed =
                |(_, next): &(usize, Spot)| self.rule != Rule::Forbidden || !(past.contains(next) || *next == spot);
            let moves: Vec<_> = node.exits[spot.seat].iter().enumerate().filter_map(lead).filter(is_allowed).collect();
            let stood = past.iter().filter(|&&it| it == spot).count();
            return match self.rule {
                _ if moves.is_empty() => continue,
                Rule::PlyLimit | Rule::Forbidden if past.len() >= LAST_PLY => Settled::Over { winner: node.winner },
                Rule::Draws { times } if stood >= times => Settled::Over { winner: 2 },
                Rule::Decides { times } if stood >= times => Settled::Over { winner: node.winner },
                _ => Settled::Open { spot, moves },
            };
        }
        Settled::Over { winner: 2 }
    }

    /// Plain minimax for `me`, where the search began after `root` moves.
    fn minimax(&self, arrival: Spot, past: &mut Vec<Spot>, depth: usize, me: usize, root: usize) -> i32 {
        let (spot, moves) = match self.settle(arrival, past) {
            Settled::Over { winner: 2 } => return 0,
            Settled::Over { winner } => return (WIN - (past.len() - root) as i32) * if winner == me { 1 } else { -1 },
            Settled::Open { spot, .. } if depth == 0 => return self.nodes[spot.node].estimate * (1 - 2 * me as i32),
            Settled::Open { spot, moves } => (spot, moves),
        };
        past.push(spot);
        let scores = moves.iter().map(|&(_, next)| self.minimax(next, past, depth - 1, me, root));
        let best = if spot.seat == me { scores.max() } else { scores.min() };
        past.pop();
        best.unwrap()
    }
}

/// A game, and the model of it, at one position.
struct Case<'a> {
    seed: u64,
    graph: &'a Graph,
    contest: &'a Contest,
    spot: Spot,
    moves: &'a [(usize, Spot)],
    past: &'a [Spot],
}

impl Case<'_> {
    /// Each move's name and score.
    fn scores(&self, depth: usize) -> Vec<(String, i32)> {
        let mut past = [self.past, &[self.spot]].concat();
        let mut score = |next| self.graph.minimax(next, &mut past, depth - 1, self.spot.seat, self.past.len());
        self.moves.iter().map(|&(exit, next)| (format!("take:{exit}"), score(next))).collect()
    }

    fn choose(&self, agent: &str) -> (String, Choice) {
        let mut agent = Blueprint::new(self.contest.game(), agent).unwrap().build(self.seed);
        let choice = agent.choose(&self.contest.view(self.contest.turn()), &Stop::default()).unwrap();
        (self.contest.game().model().move_name(choice.best), choice)
    }

    fn name(&self) -> String {
        format!("seed {}, {:?}, after {:?}", self.seed, self.graph.rule, self.contest.transcript().moves)
    }
}

/// Tests the first few positions of each game.
fn each_case(games: u64, mut test: impl FnMut(&Case<'_>)) {
    for seed in 0..games {
        let (graph, mut chance) = (Graph::drawn(seed), Chance::new(seed));
        let (mut contest, mut past) = (Contest::new(&graph.game(), 1).unwrap(), Vec::new());
        let mut arrival = Spot { node: 0, seat: 0 };
        while past.len() < 3 {
            let Settled::Open { spot, moves } = graph.settle(arrival, &past) else {
                assert!(contest.state().is_over(), "seed {seed}");
                break;
            };
            assert_eq!((contest.legal_moves().len(), contest.state().turn().index()), (moves.len(), spot.seat));
            test(&Case { seed, graph: &graph, contest: &contest, spot, moves: &moves, past: &past });
            let (exit, next) = moves[chance.below(moves.len() as u64) as usize];
            play(&mut contest, &format!("take:{exit}"));
            past.push(spot);
            arrival = next;
        }
    }
}

#[test]
fn alphabeta_to_a_depth_gives_the_score_and_a_move_of_minimax() {
    let mut searches = 0;
    each_case(400, |case| {
        for depth in [1, 2, 5, 8, 12] {
            let (scores, (name, choice)) =
                (case.scores(depth), case.choose(&format!("alphabeta:depth={depth},memory=1")));
            let best = scores.iter().map(|it| it.1).max().unwrap();
            let is_right = choice.score == Some(best) && scores.contains(&(name, best));
            assert!(is_right, "{}, depth {depth}: {choice:?} {scores:?}", case.name());
            searches += 1;
        }
    });
    assert!(searches > 4000, "{searches}");
}

#[test]
fn solve_and_a_long_search_give_the_result_of_brute_force() {
    let mut results = [0; 3];
    each_case(400, |case| {
        let scores = case.scores(usize::MAX);
        let result = scores.iter().map(|it| it.1.signum()).max().unwrap();
        let keeps_result = |name: &String| scores.iter().any(|it| it.0 == *name && it.1.signum() == result);
        let solution = solve(case.contest, Duration::from_secs(600), 1 << 20).unwrap();
        let wanted = [Value::Loss, Value::Draw, Value::Win][(result + 1) as usize];
        assert!(
            solution.value == wanted && keeps_result(&solution.line[0]),
            "{}: {solution:?} {scores:?}",
            case.name()
        );
        results[(result + 1) as usize] += 1;
        // Where a repetition draws, this search takes the first one for the draw, and so need not be exact.
        if !matches!(case.graph.rule, Rule::Draws { .. }) {
            let (name, choice) = case.choose("alphabeta:nodes=300000");
            assert!(keeps_result(&name), "{}: {choice:?} {scores:?}", case.name());
        }
    });
    assert!(results.iter().all(|&it| it > 100), "{results:?}");
}
