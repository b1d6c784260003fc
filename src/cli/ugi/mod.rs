//! `rulesmith ugi`: the Universal Game Interface, on standard input and output.

mod command;

use std::io::{BufRead, Read};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::Instant;

use super::common::GameArgs;
use super::output;
use crate::game::{Contest, Game, Start};
use crate::ruleset::{Catalog, Domain, OptionValue, Setting, decode, same_word};
use crate::script::DEEP_STACK;
use crate::search::{Agent, Blueprint, Stop, UNKNOWN_DISTANCE, WIN, suits_ugi};
use crate::state::{Chance, Ending};
use command::{Command, Go, Question};

const MAX_LINE: u64 = 16 << 20;
/// Two engines must mean the same by `startpos`, also in a game whose set-up is random.
const USUAL_SEED: u64 = 0;
const THREADS: &str = "Threads";
const AGENT: &str = "Agent";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level, one of the game's agents, or an algorithm
    #[arg(long, default_value = "expert")]
    agent: String,
    #[command(flatten)]
    game: GameArgs,
}

/// A search in progress, which prints its own answer.
struct Searching {
    thread: JoinHandle<Box<dyn Agent>>,
    stop: Stop,
    /// An endless search keeps its answer until this is dropped.
    hold: Option<Sender<()>>,
}

struct Engine<'a> {
    args: &'a Args,
    settings: Vec<Setting>,
    /// Options that the game refuses so far, and why. It may take them with those that come next.
    pending: Vec<Setting>,
    refusal: Option<String>,
    blueprint: Blueprint,
    threads: usize,
    seed: u64,
    /// What `startpos` means.
    start: Start,
    contest: Contest,
    /// Kept from move to move, with whether a `go` has changed its limits.
    agent: Option<Box<dyn Agent>>,
    is_limited: bool,
    searching: Option<Searching>,
}

/// Whoever has stopped reading will soon close the input too.
fn say(line: impl std::fmt::Display) {
    let _ = output::say(line);
}

fn inform(text: impl std::fmt::Display) {
    text.to_string().lines().for_each(|line| say(format!("info string {line}")));
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.game.flags.load_seeded(&args.game.game, Some(args.game.flags.seed.unwrap_or(USUAL_SEED)))?;
    suits_ugi(&loaded.game)?;
    let mut engine = Engine {
        settings: args.game.flags.settings.clone(),
        pending: Vec::new(),
        refusal: None,
        blueprint: Blueprint::new(&loaded.game, &args.agent)?,
        // A controller usually runs several games at once.
        threads: args.game.flags.threads_or_one(),
        contest: loaded.begin()?,
        seed: loaded.seed,
        start: loaded.start,
        agent: None,
        is_limited: false,
        searching: None,
        args,
    };
    let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
    while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        match Command::read(&decode(&std::mem::take(&mut line)).text) {
            Ok(Some(Command::Quit)) => {
                engine.finish(true);
                break;
            }
            Ok(Some(command)) => engine.obey(command).unwrap_or_else(inform),
            Ok(None) => {}
            Err(cause) => inform(cause),
        }
    }
    engine.finish(false);
    Ok(())
}

impl Engine<'_> {
    /// Waits for the search, if there is one. It is stopped if that is asked for, or if it would never end.
    fn finish(&mut self, stops: bool) {
        if let Some(Searching { thread, stop, hold }) = self.searching.take() {
            if stops || hold.is_some() {
                stop.raise();
            }
            drop(hold);
            self.agent = thread.join().ok();
        }
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        if !matches!(command, Command::IsReady | Command::Query(_) | Command::Greet) {
            self.finish(command == Command::Stop);
        }
        if !matches!(command, Command::SetOption(..)) {
            self.pending.clear();
            self.refusal.take().iter().for_each(inform);
        }
        match command {
            Command::Greet => self.greet(),
            Command::IsReady => say("readyok"),
            Command::SetOption(name, value) => self.set(&name, &value)?,
            Command::NewGame => (self.contest, self.agent) = (self.start.begin(self.contest.game(), self.seed)?, None),
            Command::Position(Start { position: None, moves }) => {
                let start = Start { moves: [&self.start.moves[..], &moves].concat(), ..self.start.clone() };
                self.contest = start.begin(self.contest.game(), self.seed)?;
            }
            Command::Position(start) => self.contest = start.begin(self.contest.game(), self.seed)?,
            Command::Go(go) => self.go(go)?,
            Command::Query(question) => say(format!("response {}", self.answer(question))),
            Command::Stop | Command::Quit => {}
        }
        Ok(())
    }

    fn greet(&self) {
        say(format!("id name Rulesmith {}\nid author The Rulesmith project", env!("CARGO_PKG_VERSION")));
        say(format!("option name {THREADS} type spin default {} min 1 max 256", self.threads));
        say(format!("option name {AGENT} type string default {}", self.blueprint.name()));
        for option in &self.contest.game().rules().options {
            let kind = match (&option.domain, &option.value) {
                (Domain::Integer(range), value) => {
                    format!("spin default {value} min {} max {}", range.start(), range.end())
                }
                (Domain::Choice(choices), OptionValue::Choice(word)) => {
                    format!("combo default {word} var {}", choices.join(" var "))
                }
                (Domain::Flag, value) => format!("check default {value}"),
                (_, value) => format!("string default {value}"),
            };
            say(format!("option name {} type {kind}", option.name).replace('\n', " "));
        }
        say("ugiok");
    }

    fn set(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let is_the_games = self.contest.game().rules().options.iter().any(|it| it.name == name);
        if name.eq_ignore_ascii_case(THREADS) && !is_the_games {
            let threads = value.parse().ok().filter(|it| (1..=256).contains(it));
            self.threads = threads.ok_or_else(|| anyhow::anyhow!("{THREADS} must be from 1 to 256"))?;
        } else if name.eq_ignore_ascii_case(AGENT) && !is_the_games {
            self.blueprint = Blueprint::new(self.contest.game(), value)?;
        } else {
            let setting: Setting = format!("{name}={value}").parse().map_err(anyhow::Error::msg)?;
            let options = &self.contest.game().rules().options;
            let is_allowed =
                options.iter().any(|it| same_word(&it.name, name) && it.domain.admit(&setting.value).is_some());
            match self.reload(&[&self.settings[..], &self.pending, std::slice::from_ref(&setting)].concat()) {
                Ok(()) => (self.pending, self.refusal) = (Vec::new(), None),
                Err(refusal) if is_allowed => {
                    self.pending.push(setting);
                    self.refusal = Some(refusal.to_string());
                }
                Err(refusal) => return Err(refusal),
            }
        }
        self.agent = None;
        Ok(())
    }

    /// Changes nothing if it fails.
    fn reload(&mut self, settings: &[Setting]) -> anyhow::Result<()> {
        let game = Game::load(&Catalog::standard(), &self.args.game.game, settings, self.args.game.flags.tier())?;
        (self.blueprint, self.contest) =
            (Blueprint::new(&game, self.blueprint.name())?, self.start.begin(&game, self.seed)?);
        self.settings = settings.to_vec();
        Ok(())
    }

    /// Whether the first of the two seats that move is to move.
    fn is_first(&self) -> bool {
        self.contest.game().rules().moving_seats().next() == Some(self.contest.state().turn())
    }

    fn answer(&self, question: Question) -> String {
        let won = |seats: crate::state::Seats| {
            self.contest.game().rules().moving_seats().map(|it| seats.contains(it)).collect::<Vec<_>>()
        };
        match (question, self.contest.state().outcome().map(|it| it.ending)) {
            (Question::FirstToMove, _) => self.is_first().to_string(),
            (Question::IsOver, ending) => ending.is_some().to_string(),
            (Question::Result, None) => "none".to_owned(),
            (Question::Result, Some(Ending::Won(seats))) if won(seats) == [true, false] => "p1win".to_owned(),
            (Question::Result, Some(Ending::Won(seats))) if won(seats) == [false, true] => "p2win".to_owned(),
            (Question::Result, Some(_)) => "draw".to_owned(),
        }
    }

    fn go(&mut self, go: Go) -> anyhow::Result<()> {
        let (began, limits) = (Instant::now(), go.limits(usize::from(!self.is_first())));
        let kept = self.agent.take().filter(|_| limits.is_some() || !self.is_limited);
        let mut agent = kept
            .unwrap_or_else(|| self.blueprint.clone().with_threads(self.threads).build(Chance::derive(self.seed, 1)));
        limits.into_iter().for_each(|limits| agent.limit(limits));
        self.is_limited = limits.is_some();
        let (game, view, stop, (hold, released)) =
            (self.contest.game().clone(), self.contest.view(self.contest.turn()), Stop::default(), channel());
        let own_stop = stop.clone();
        let thread = std::thread::Builder::new().stack_size(DEEP_STACK).spawn(move || {
            let choice = agent.choose(&view, &own_stop).map_err(inform);
            if let Ok(choice) = &choice {
                let score = choice.score.map_or(String::new(), |score| match WIN - score.abs() {
                    plies @ ..UNKNOWN_DISTANCE => format!(" score mate {}", score.signum() * plies),
                    _ => format!(" score cp {}", score.clamp(-30_000, 30_000)),
                });
                let (time, name) = (began.elapsed(), game.model().move_name(choice.best));
                let speed = choice.nodes as f64 / time.as_secs_f64().max(1e-6);
                say(format!(
                    "info depth {}{score} nodes {} time {} nps {speed:.0} pv {name}",
                    choice.depth,
                    choice.nodes,
                    time.as_millis()
                ));
            }
            let _: Result<(), _> = released.recv();
            say(format!("bestmove {}", choice.map_or("(none)".to_owned(), |it| game.model().move_name(it.best))));
            agent
        })?;
        self.searching = Some(Searching { thread, stop, hold: go.infinite.then_some(hold) });
        Ok(())
    }
}
