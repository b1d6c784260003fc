//! Playing on standard input and output.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::time::{Duration, Instant};

use super::record::Record;
use super::{diagram, output};
use crate::game::{Game, Match, PlayError};
use crate::ruleset::{Catalog, MAX_SEATS, Seat, decode};
use crate::search::{Agent, Blueprint, HUMAN, Stop};
use crate::state::{Chance, Move};

const MAX_LINE: u64 = 4096;
const HELP: &str = "Type a move, `moves` to list them, `board` to see it again, `rules`, or `quit`.";

/// Moves that come faster than this are saved and printed together, since a write takes longer than they do.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// The moves that have been played, and not yet saved or printed.
struct Backlog<'a> {
    record: Option<&'a Record<'a>>,
    lines: Vec<String>,
    since: Instant,
}

/// The conversation with the people at the keyboard.
pub struct Console {
    /// Standard output is kept for a JSON result, so the conversation goes to standard error.
    aside: bool,
}

impl Console {
    pub fn new(aside: bool) -> Self {
        Self { aside }
    }

    fn say(&self, text: impl Display) -> io::Result<()> {
        if self.aside {
            output::note(text);
            return Ok(());
        }
        output::say(text)
    }

    /// The next line of input, or `None` at its end.
    fn ask(&mut self, question: impl Display) -> io::Result<Option<String>> {
        if self.aside {
            output::note(question)
        } else {
            output::prompt(question)?
        }
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        let read = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)?;
        if read as u64 == MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let text = decode(&line).text.trim().to_owned();
        // Piped input is not echoed, and the transcript would be hard to follow without it.
        if !input.is_terminal() || read == 0 {
            self.say(&text)?;
        }
        Ok((read > 0).then_some(text))
    }

    /// Asks until `read` accepts the answer, which may be an entry's number or nothing for the default.
    fn choose<T, E: Display>(
        &mut self,
        question: &str,
        entries: &[String],
        default: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> io::Result<Option<T>> {
        self.say(question)?;
        (1..).zip(entries).try_for_each(|(number, entry)| self.say(format!("  {number}. {entry}")))?;
        while let Some(answer) = self.ask(format!("Choice [{default}]: "))?.filter(|it| it != "quit") {
            let numbered = answer.parse::<usize>().ok().and_then(|number| entries.get(number.checked_sub(1)?));
            match read(numbered.map_or(if answer.is_empty() { default } else { &answer }, String::as_str)) {
                Ok(chosen) => return Ok(Some(chosen)),
                Err(reason) => self.say(reason)?,
            }
        }
        Ok(None)
    }

    pub fn ask_game(&mut self) -> io::Result<Option<String>> {
        let catalog = Catalog::standard();
        let ids = catalog.ids();
        let first = ids.first().map_or("", String::as_str);
        self.choose("Which game?", &ids, first, |id| catalog.load(id, &[]).map(|_| id.to_owned()))
    }

    /// Who plays each seat that moves, where `None` is a person.
    pub fn ask_players(&mut self, game: &Game) -> io::Result<Option<Vec<Option<Blueprint>>>> {
        let entries: Vec<String> = [HUMAN.to_owned()].into_iter().chain(Blueprint::menu(game)).collect();
        let seats = game.rules().moving_seats().enumerate().map(|(place, seat)| {
            let question = format!("Who plays {}?", game.rules().player(seat).name);
            self.choose(&question, &entries, Blueprint::usual(game, place), |name| Blueprint::player(game, name))
        });
        seats.collect()
    }

    /// Plays until the game ends, the input does, or someone quits.
    pub fn play(
        &mut self,
        contest: &mut Match,
        players: &[Option<Blueprint>],
        seed: u64,
        record: Option<&Record<'_>>,
    ) -> anyhow::Result<()> {
        let mut backlog = Backlog { record, lines: Vec::new(), since: Instant::now() };
        let played = self.play_turns(contest, players, seed, &mut backlog);
        self.catch_up(&mut backlog, contest)?;
        played
    }

    /// Saves the game, and only then prints its new moves. However the process ends, it has saved all that it printed.
    fn catch_up(&self, backlog: &mut Backlog<'_>, contest: &Match) -> io::Result<()> {
        if let Some(record) = backlog.record.filter(|_| !backlog.lines.is_empty()) {
            record.write(contest).unwrap_or_else(output::note);
        }
        backlog.since = Instant::now();
        backlog.lines.drain(..).try_for_each(|line| self.say(line))
    }

    fn play_turns(
        &mut self,
        contest: &mut Match,
        players: &[Option<Blueprint>],
        seed: u64,
        backlog: &mut Backlog<'_>,
    ) -> anyhow::Result<()> {
        let mut last_thought = [Duration::MAX; MAX_SEATS];
        let game = contest.game().clone();
        let rules = game.rules();
        let seats = rules.moving_seats().zip(players);
        let outside: Vec<Seat> =
            seats.clone().filter(|it| it.1.as_ref().is_some_and(Blueprint::is_outside)).map(|it| it.0).collect();
        let build = |(seat, player): (Seat, &Option<Blueprint>)| {
            (seat, player.as_ref().map(|it| it.build(Chance::derive(seed, seat.number() as u64))))
        };
        let mut players: Vec<(Seat, Option<Box<dyn Agent>>)> = seats.map(build).collect();
        let people: Vec<Seat> = players.iter().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        // What is printed between turns must be fit for everyone who is watching.
        let audience = people.first().copied().filter(|_| people.len() == 1);
        let mut holder = audience;
        self.say(format!("{}. {}", rules.name, if people.is_empty() { "" } else { HELP }).trim_end())?;
        while let Some((seat, agent)) = players.iter_mut().find(|it| Some(it.0) == contest.turn()) {
            let is_quick = agent.is_some() && last_thought[seat.index()] < BATCH_TIME;
            if backlog.record.is_none() || !is_quick || backlog.since.elapsed() > BATCH_TIME {
                self.catch_up(backlog, contest)?;
            }
            let began = Instant::now();
            let chosen = match agent {
                Some(agent) => match agent.choose(&contest.view(Some(*seat)), &Stop::default()) {
                    Err(fault) if outside.contains(seat) => {
                        backlog.lines.push(format!("The game is forfeited: {}", fault.message));
                        contest.resign(*seat)?;
                        continue;
                    }
                    choice => Some(choice?.best),
                },
                None if rules.has_secrets()
                    && holder.replace(*seat) != Some(*seat)
                    && !self.hand_over(&game, *seat)? =>
                {
                    None
                }
                None => self.ask_move(contest, *seat)?,
            };
            let Some(mv) = chosen else {
                return Ok(self.say("The game was left unfinished.")?);
            };
            last_thought[seat.index()] = began.elapsed();
            contest.play(mv)?;
            contest.take_printed().iter().for_each(output::note);
            backlog.lines.extend(contest.last_line(audience));
        }
        self.catch_up(backlog, contest)?;
        let (view, end) = (contest.view(holder), contest.state().clone());
        Ok(self.say(format!("\n{}", diagram::scene(contest, &view, &end)?))?)
    }

    /// Scrolls one player's secrets away before the next player looks. False if the input ends.
    fn hand_over(&mut self, game: &Game, seat: Seat) -> io::Result<bool> {
        if !io::stdin().is_terminal() {
            return Ok(true);
        }
        self.say("\n".repeat(80))?;
        Ok(self.ask(format!("Pass the keyboard to {}, and press Enter. ", game.rules().player(seat).name))?.is_some())
    }

    fn ask_move(&mut self, contest: &mut Match, seat: Seat) -> Result<Option<Move>, anyhow::Error> {
        let (game, view) = (contest.game().clone(), contest.view(Some(seat)));
        let (rules, tick) = (game.rules(), contest.tick());
        let scene = format!("\n{}", diagram::scene(contest, &view, view.seen()).map_err(PlayError::from)?);
        self.say(&scene)?;
        let step =
            rules.look.real_time.as_ref().filter(|_| tick.is_some()).map(|it| format!(" (Enter for one {})", it.unit));
        while let Some(text) =
            self.ask(format!("{} to move{}> ", rules.player(seat).name, step.as_deref().unwrap_or_default()))?
        {
            // A game may have a move called `help`, and then that is what the word means.
            match (contest.parse_move(&text), text.to_lowercase().as_str()) {
                (Ok(mv), _) => return Ok(Some(mv)),
                (_, "") if tick.is_some() => return Ok(tick),
                (_, "quit" | "exit" | "q") => break,
                (_, "" | "help") => self.say(HELP)?,
                (_, "moves" | "?") => self.say(diagram::move_list(contest))?,
                (_, "board") => self.say(&scene)?,
                (_, "rules") => self.say(format!("{}\n{}", rules.about, rules.credit).trim())?,
                (Err(illegal), _) => self.say(illegal)?,
            }
        }
        Ok(None)
    }
}
