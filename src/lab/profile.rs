//! Where the time of random games goes. A second thread looks again and again at which statement is running.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::game::{Game, PlayError, Start};
use crate::ruleset::{Diagnostic, Location, Severity};
use crate::script::{Advice, Cost, Hook, Probes, Program, with_deep_stack};
use crate::state::Chance;

const SAMPLE_EVERY: Duration = Duration::from_micros(100);
/// A loop is worth a note if it goes round this often a move, and takes this share of the time.
const MANY_ROUNDS: f64 = 100.0;
const MOST_OF_THE_TIME: f64 = 0.5;
/// How often a function that only agents call is timed.
const AGENT_CALLS: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct FunctionShare {
    pub name: String,
    pub interpreted: bool,
    /// Of the time: in its own lines, and with all that it calls.
    pub own: f64,
    pub total: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct LineShare {
    pub file: String,
    pub line: usize,
    pub text: String,
    pub own: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    pub samples: u64,
    /// The share outside scripts: drawing moves, copying positions and keeping the turn.
    pub engine: f64,
    /// Both lists have the largest share first.
    pub functions: Vec<FunctionShare>,
    pub lines: Vec<LineShare>,
    /// What is far slower than it need be: each interpreted hook, and loops that sets could replace.
    #[serde(skip)]
    pub notes: Vec<Diagnostic>,
}

/// What a spell of random play has shown.
struct Run<'a> {
    program: &'a Program,
    probes: &'a Probes,
    /// By spot, and outside them all.
    hits: Vec<u64>,
    engine_hits: u64,
    moves: u64,
    elapsed: Duration,
}

/// Plays random moves of a game that was loaded with [`Tier::Profiled`](crate::script::Tier), until `time` is up.
pub fn profile(game: &Game, start: &Start, time: Duration, seed: u64) -> Result<Profile, PlayError> {
    let program = game.program();
    let probes = program.probes().ok_or_else(|| Diagnostic::new("this game was not loaded for a profile"))?;
    let (mut hits, mut engine_hits, is_done) = (vec![0; probes.spots().len()], 0, AtomicBool::new(false));
    let (moves, elapsed) = std::thread::scope(|scope| {
        let sample = || {
            while !is_done.load(Relaxed) {
                std::thread::sleep(SAMPLE_EVERY);
                *probes.current().and_then(|spot| hits.get_mut(spot)).unwrap_or(&mut engine_hits) += 1;
            }
        };
        let sampler = std::thread::Builder::new().spawn_scoped(scope, sample);
        sampler.map_err(|error| Diagnostic::new(format!("cannot start a thread: {error}")))?;
        let played = with_deep_stack(|| play(game, start, time, seed));
        is_done.store(true, Relaxed);
        played
    })?;
    let run = Run { program, probes, hits, engine_hits, moves, elapsed };
    let in_games = program.interpreted_costs();
    with_deep_stack(|| call_agents_functions(game, start, seed))?;
    Ok(Profile {
        samples: run.samples(),
        engine: run.share(run.engine_hits),
        functions: run.functions(),
        lines: run.lines(),
        notes: run.interpreted_notes(&in_games).into_iter().chain(run.loop_note()).collect(),
    })
}

/// Returns how many moves it played, and in what time. One game may be too long, so the last is left unfinished.
fn play(game: &Game, start: &Start, time: Duration, seed: u64) -> Result<(u64, Duration), PlayError> {
    let contest = start.begin(game, seed)?;
    let (root, sets_up) = (contest.state(), start.is_set_up() && game.traits().random_start);
    let (mut runner, mut chance, mut state) = (contest.runner(), Chance::new(seed), root.clone());
    let (began, mut moves) = (Instant::now(), 0);
    while began.elapsed() < time {
        // Reading the clock costs as much as a quick move, so it is read ever more seldom.
        let mut left = 1 + moves / 16;
        while left > 0 {
            if state.is_over() && sets_up {
                state = runner.start(chance.draw())?;
            } else if state.is_over() {
                state.clone_from(root);
                state.reseed(chance.draw());
            }
            let before = state.ply();
            runner.roll_out(&mut state, &mut chance, before + left, |_, _| {})?;
            moves += state.ply() - before;
            left = left.saturating_sub((state.ply() - before).max(1));
        }
    }
    Ok((moves, began.elapsed()))
}

/// Random games call none of these, and an interpreted one has a cost to be told.
fn call_agents_functions(game: &Game, start: &Start, seed: u64) -> Result<(), PlayError> {
    let (program, contest) = (game.program(), start.begin(game, seed)?);
    let (mut runner, mut chance, mut state) = (contest.runner(), Chance::new(seed), contest.state().clone());
    for _ in 0..AGENT_CALLS {
        if program.is_native() || runner.play_random(&mut state, &mut chance)?.is_none() {
            break;
        }
        for scorer in program.hook(Hook::Evaluate).into_iter().chain(program.scorers().map(|(_, it)| it)) {
            runner.call(scorer, state.turn(), &mut state)?;
        }
        for (_, chooser) in program.choosers() {
            runner.offers(chooser, state.turn(), &mut state)?;
        }
    }
    Ok(())
}

impl Run<'_> {
    fn samples(&self) -> u64 {
        self.engine_hits + self.hits.iter().sum::<u64>()
    }

    fn share(&self, hits: u64) -> f64 {
        hits as f64 / self.samples().max(1) as f64
    }

    /// The spots that were seen running, with their shares of the time.
    fn seen(&self) -> impl Iterator<Item = (usize, f64)> {
        self.hits.iter().enumerate().filter(|&(_, &hits)| hits > 0).map(|(spot, &hits)| (spot, self.share(hits)))
    }

    /// A spot and those that it runs within, from the inside out.
    fn chain(&self, spot: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(spot), |&inner| self.probes.spots()[inner].outer)
    }

    /// The same, as the names of their functions.
    fn callers(&self, spot: usize) -> impl Iterator<Item = &str> {
        self.chain(spot).filter_map(|spot| self.program.function_at(&self.probes.spots()[spot]))
    }

    fn note_at(&self, spot: usize, message: String) -> Diagnostic {
        self.program.model().rules.sources.error(self.probes.spots()[spot].span, message).severity(Severity::Note)
    }

    fn functions(&self) -> Vec<FunctionShare> {
        let mut by_name: BTreeMap<&str, FunctionShare> = BTreeMap::new();
        for (spot, share) in self.seen() {
            let names: indexmap::IndexSet<&str> = self.callers(spot).collect();
            for (depth, name) in names.into_iter().enumerate() {
                let blank = || FunctionShare { name: name.to_owned(), interpreted: false, own: 0.0, total: 0.0 };
                let function = by_name.entry(name).or_insert_with(blank);
                function.total += share;
                if depth == 0 {
                    function.own += share;
                    function.interpreted |= self.probes.spots()[spot].is_interpreted;
                }
            }
        }
        let mut functions: Vec<FunctionShare> = by_name.into_values().collect();
        functions.sort_by(|a, b| b.total.total_cmp(&a.total));
        functions
    }

    fn lines(&self) -> Vec<LineShare> {
        let mut by_place: BTreeMap<(String, usize), LineShare> = BTreeMap::new();
        for (spot, share) in self.seen() {
            let Some(Location { file, line, source_line, .. }) = self.note_at(spot, String::new()).location.clone()
            else {
                continue;
            };
            let blank = LineShare { file: file.clone(), line, text: source_line.trim().to_owned(), own: 0.0 };
            by_place.entry((file, line)).or_insert(blank).own += share;
        }
        let mut lines: Vec<LineShare> = by_place.into_values().collect();
        lines.sort_by(|a, b| b.own.total_cmp(&a.own));
        lines
    }

    /// `in_games` has what each had cost when the random games stopped.
    fn interpreted_notes(&self, in_games: &[Cost]) -> Vec<Diagnostic> {
        let costs = self.program.interpreted_costs().into_iter().zip(in_games);
        let note = |(why, (all, played)): (&Diagnostic, (Cost, &Cost))| {
            let each = all.time.div_f64(all.calls.max(1) as f64);
            let measured = if played.calls > 0 {
                let share = (100.0 * played.time.div_duration_f64(self.elapsed)).min(100.0);
                format!("it works, but a call takes {each:.1?}, and random games spend {share:.1}% of their time in it")
            } else if all.calls > 0 {
                let moves = each.div_duration_f64(self.elapsed) * self.moves as f64;
                format!("it works, but a call takes {each:.1?}, which is as long as {moves:.1} random moves")
            } else {
                "it works, and did not run in the games that were timed".to_owned()
            };
            let lines: Vec<String> = [measured].into_iter().chain(why.help.clone()).collect();
            why.clone().severity(Severity::Note).help(lines.join("\n"))
        };
        self.program.interpreted().zip(costs).map(note).collect()
    }

    /// For the loop that goes round most often, of those that take most of the time.
    fn loop_note(&self) -> Option<Diagnostic> {
        let spots = self.probes.spots();
        // Each seat and each caller has its own copy of a loop.
        let mut loops: indexmap::IndexMap<_, CellLoop> = indexmap::IndexMap::new();
        for (index, spot) in spots.iter().enumerate() {
            if let Some((rounds, advice)) = self.probes.rounds(spot) {
                let found = loops.entry(spot.span).or_insert(CellLoop { spot: index, advice, rounds: 0.0, share: 0.0 });
                found.rounds += rounds as f64 / self.moves.max(1) as f64;
                found.share += self
                    .seen()
                    .filter(|&(inner, _)| self.chain(inner).any(|it| it == index))
                    .map(|it| it.1)
                    .sum::<f64>();
            }
        }
        let slow = loops.into_values().filter(|it| it.rounds >= MANY_ROUNDS && it.share >= MOST_OF_THE_TIME);
        let CellLoop { spot, advice, rounds, share } = slow.max_by(|a, b| a.rounds.total_cmp(&b.rounds))?;
        let message = format!(
            "`{}` is far slower than it need be: this loop goes round {rounds:.0} times a move, and takes {:.0}% of the time",
            self.callers(spot).next()?,
            100.0 * share
        );
        Some(self.note_at(spot, message).help(advice.text()))
    }
}

struct CellLoop {
    spot: usize,
    advice: Advice,
    /// In a move.
    rounds: f64,
    share: f64,
}
