//! Another program as an agent, spoken to in the Universal Game Interface.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

use super::{Agent, Choice, Limits, Stop, parse_duration};
use crate::game::{Contest, Game};
use crate::ruleset::{Diagnostic, GameOption, OptionValue, decode, same_word};
use crate::state::View;

/// How long an engine may take to start, and how late a move may be, unless `grace` says otherwise.
const START_TIME: Duration = Duration::from_secs(20);
const GRACE: Duration = Duration::from_secs(2);
/// What an engine gets for a move if it is given no limit, and how long one that has no time is waited for.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const UNTIMED: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(20);
const MAX_LINE: u64 = 1 << 16;
/// How many lines before an answer are kept, which is enough for any list of options.
const MAX_LINES: usize = 1000;

/// What follows `ugi:`: some settings, each with a comma after it, and then a command line.
#[derive(Clone, Debug)]
pub(super) struct Invocation {
    words: Vec<String>,
    limits: Limits,
    grace: Option<Duration>,
}

impl Invocation {
    pub fn read(mut text: &str) -> Result<Self, String> {
        let (mut limits, mut grace) = (Limits::default(), None);
        while let Some(((key, value), rest)) =
            text.split_once(',').and_then(|it| Some((it.0.trim().split_once('=')?, it.1)))
        {
            let refuse = |_| format!("`{key}` must be a whole number, not `{value}`");
            match key {
                "time" => limits.time = Some(parse_duration(value)?),
                "grace" => grace = Some(parse_duration(value)?),
                "depth" => limits.depth = Some(value.parse().map_err(refuse)?),
                "nodes" => limits.nodes = Some(value.parse().map_err(refuse)?),
                _ => break,
            }
            text = rest;
        }
        limits.time = limits.time.or((limits == Limits::default()).then_some(DEFAULT_TIME));
        // A backslash is part of a path on Windows, and escapes nothing.
        let words = shlex::split(&if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() })
            .filter(|it| !it.is_empty());
        Ok(Self {
            words: words.ok_or("`ugi:` needs a command, as in `ugi:time=100ms,./engine --flag`")?,
            limits,
            grace,
        })
    }
}

/// A running engine. Threads of its own do the reading and writing, so that an engine that hangs holds nobody up.
struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let deadline = Instant::now() + 10 * GLANCE;
        self.send("quit");
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(GLANCE / 10);
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Process {
    fn start(words: &[String]) -> std::io::Result<Self> {
        let mut child = Command::new(&words[0])
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let ((input, to_write), (read, output), pipes) =
            (channel::<String>(), sync_channel(256), child.stdin.take().zip(child.stdout.take()));
        let process = Self { child, input, output };
        let (mut stdin, stdout) = pipes.ok_or(std::io::ErrorKind::BrokenPipe)?;
        std::thread::Builder::new()
            .spawn(move || to_write.into_iter().try_for_each(|line| stdin.write_all(format!("{line}\n").as_bytes())))?;
        std::thread::Builder::new().spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while stdout.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|it| it > 0)
                && read.send(decode(&line).text).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(process)
    }

    /// An engine that has gone is noticed when its answer is awaited.
    fn send(&self, line: &str) {
        let _ = self.input.send(line.to_owned());
    }

    /// The lines up to the next one that begins with `wanted`, which comes last. The engine is told to stop once
    /// `must_stop` holds.
    fn await_line(
        &self,
        wanted: &str,
        patience: Duration,
        must_stop: impl Fn() -> bool,
    ) -> Result<Vec<String>, String> {
        let (began, mut has_stopped, mut lines) = (Instant::now(), false, Vec::new());
        while began.elapsed() < patience {
            if must_stop() && !std::mem::replace(&mut has_stopped, true) {
                self.send("stop");
            }
            match self.output.recv_timeout(GLANCE) {
                Ok(line) if line.split_whitespace().next() == Some(wanted) => {
                    lines.push(line);
                    return Ok(lines);
                }
                Ok(line) => lines.extend((lines.len() < MAX_LINES).then_some(line)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(format!("ended before it said `{wanted}`")),
            }
        }
        Err(format!("did not say `{wanted}` within {patience:.1?}"))
    }

    fn await_ready(&self, patience: Duration) -> Result<(), String> {
        self.send("isready");
        self.await_line("readyok", patience, || false).map(drop)
    }
}

/// The line that gives an engine our value of one of the game's options, if its greeting lists another.
fn setting_for(option: &GameOption, greeting: &[String]) -> Option<String> {
    let value = match &option.value {
        OptionValue::Choice(word) => word.clone(),
        other => other.to_string(),
    };
    greeting.iter().find_map(|line| {
        let (name, rest) = line.trim().strip_prefix("option name ")?.split_once(" type ")?;
        let default = rest.split_once(" default ").map_or("", |it| it.1);
        let default =
            [" min ", " max ", " var "].into_iter().fold(default, |text, key| text.split(key).next().unwrap_or(text));
        // A ruleset's word must not become a command of its own.
        let line = format!("setoption name {name} value {}", value.replace(char::is_control, " "));
        (same_word(name, &option.name) && default != value).then_some(line)
    })
}

pub(super) struct Outside {
    game: Game,
    invocation: Invocation,
    process: Option<Process>,
}

impl Outside {
    pub fn new(game: &Game, invocation: Invocation) -> Self {
        Self { game: game.clone(), invocation, process: None }
    }

    /// How long the engine may take over anything but a search.
    fn patience(&self) -> Duration {
        self.invocation.grace.map_or(START_TIME, |grace| START_TIME.min(10 * grace))
    }

    /// Starts the engine, gives it the game's options, and begins a game.
    fn start(&self) -> Result<Process, String> {
        let process = Process::start(&self.invocation.words).map_err(|error| format!("cannot be started: {error}"))?;
        process.send("ugi");
        let greeting = process.await_line("ugiok", self.patience(), || false)?;
        let options = self.game.rules().options.iter();
        options.filter_map(|option| setting_for(option, &greeting)).for_each(|line| process.send(&line));
        process.await_ready(self.patience())?;
        process.send("uginewgame");
        process.await_ready(self.patience())?;
        Ok(process)
    }

    /// Fails if the program does not start, or does not speak the protocol.
    pub fn try_out(&self) -> Result<(), String> {
        self.start().map(drop).map_err(|cause| self.blame(&cause))
    }

    fn blame(&self, cause: &str) -> String {
        format!("the engine `{}` {cause}", self.invocation.words.join(" "))
    }

    /// The game as the viewer knows it, and the command that describes it: by its moves, if they lead here from the set-up.
    fn position(&self, view: &View) -> Result<(Contest, String), String> {
        let model = self.game.model();
        let replayed = Contest::new(&self.game, 0)
            .and_then(|mut contest| view.events().iter().try_for_each(|&it| contest.enact(it)).map(|()| contest));
        let is_plain = !self.game.traits().random_start
            && view.events().iter().all(|it| matches!(it.deed, crate::state::Deed::Move(_)));
        if let Some(contest) = replayed.ok().filter(|it| is_plain && it.view(view.viewer()).seen() == view.seen()) {
            let moves = contest.transcript().moves.join(" ");
            return Ok((
                contest,
                if moves.is_empty() {
                    "position startpos".to_owned()
                } else {
                    format!("position startpos moves {moves}")
                },
            ));
        }
        let text = model.position(view.seen());
        Ok((Contest::from_position(&self.game, &text, 0).map_err(|it| it.to_string())?, format!("position fen {text}")))
    }

    fn ask(&mut self, view: &View, stop: &Stop) -> Result<Choice, String> {
        let ((contest, position), Limits { time, depth, nodes }) = (self.position(view)?, self.invocation.limits);
        let process = self.process.take().map_or_else(|| self.start(), Ok)?;
        process.send(&position);
        process.await_ready(self.patience())?;
        // A `go` has one kind of limit. A time beside another is kept by saying `stop`.
        let (limit, stop_after) = match (nodes, depth, time) {
            (Some(nodes), ..) => (format!("nodes {}", nodes.max(1)), time),
            (_, Some(depth), _) => (format!("depth {depth}"), time),
            (_, _, Some(time)) => (format!("movetime {}", time.as_millis().max(1)), None),
            _ => ("infinite".to_owned(), None),
        };
        process.send(&format!("go {limit}"));
        let began = Instant::now();
        let must_stop = || stop.is_raised() || stop_after.is_some_and(|time| began.elapsed() >= time);
        let patience = time.unwrap_or(UNTIMED) + self.invocation.grace.unwrap_or(GRACE);
        let lines = process.await_line("bestmove", patience, must_stop)?;
        let name = lines.last().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default();
        let best = contest.parse_move(name).map_err(|illegal| format!("played a move that it may not: {illegal}"))?;
        self.process = Some(process);
        Ok(best.into())
    }
}

impl Agent for Outside {
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        self.ask(view, stop).map_err(|cause| Diagnostic::new(self.blame(&cause)))
    }

    fn limit(&mut self, limits: Limits) {
        self.invocation.limits = limits;
    }
}
