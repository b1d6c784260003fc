//! Playing a session on standard input and output.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use super::console::Console;
use super::{diagram, output};
use crate::game::PlayError;
use crate::ruleset::{MAX_SEATS, Seat};
use crate::session::{Command, News, Session, Sight};
use crate::store::{Store, StoreError};

const HELP: &str = "Type a move, `moves` to list them, `board` to see it again, `hint`, `undo`, `redo`, `save [FILE]`, \
    `resign`, `rules`, or `quit`.";

/// Moves that come faster than this are saved and printed together, since a write takes longer than they do.
const BATCH_TIME: Duration = Duration::from_millis(50);

pub struct Terminal<'a> {
    console: &'a mut Console,
    session: &'a mut Session,
    /// What has happened, and is not yet saved or printed.
    backlog: Vec<String>,
    caught_up_at: Instant,
    /// The last person who was shown the board.
    viewer: Option<Seat>,
}

impl<'a> Terminal<'a> {
    pub fn new(console: &'a mut Console, session: &'a mut Session) -> Self {
        let viewer = session.seating().lone_person();
        Self { console, session, backlog: Vec::new(), caught_up_at: Instant::now(), viewer }
    }

    /// Plays until the game ends, the input does, or someone quits.
    pub fn play(&mut self) -> anyhow::Result<()> {
        let played = self.play_turns();
        self.catch_up()?;
        played
    }

    fn play_turns(&mut self) -> anyhow::Result<()> {
        let help = if self.session.seating().people().is_empty() { "" } else { HELP };
        self.console.say(format!("{}. {help}", self.session.game().rules().name).trim_end())?;
        let mut last_thought = [Duration::MAX; MAX_SEATS];
        self.tell(0);
        self.hear_news()?;
        while let Some(seat) = self.session.turn() {
            let is_agent = self.session.seating().agent(seat).is_some();
            let is_quick = is_agent && last_thought[seat.index()] < BATCH_TIME;
            if self.session.record_path().is_none() || !is_quick || self.caught_up_at.elapsed() > BATCH_TIME {
                self.catch_up()?;
            }
            if is_agent {
                let began = Instant::now();
                self.session.await_agent();
                last_thought[seat.index()] = began.elapsed();
            } else if let Some(command) = self.take_turn(seat)? {
                self.session.obey(command);
            } else {
                return Ok(self.console.say("The game was left unfinished.")?);
            }
            self.hear_news()?;
        }
        self.catch_up()?;
        let end = self.session.snapshot_for(self.viewer);
        Ok(self.console.say(format!("\n{}", diagram::position(self.session.game(), &end)))?)
    }

    /// A fault in the rules ends the game.
    fn hear_news(&mut self) -> Result<(), PlayError> {
        for news in self.session.take_news() {
            let line = match news {
                News::Moved { number, line, .. } => {
                    self.backlog.push(line);
                    self.tell(number);
                    continue;
                }
                News::DisplayFault(fault) => {
                    output::note(fault);
                    continue;
                }
                News::WentBack(events) => format!("Back to move {events}"),
                News::WentOn(events) => format!("On to move {events}"),
                News::CannotRedo(name) => format!("{name} cannot be played now."),
                News::Forfeited(cause) => format!("The game is forfeited: {cause}"),
                News::Printed(line) => {
                    output::note(line);
                    continue;
                }
                News::DrawDeclined | News::Noted(_) | News::RematchAgreed | News::Reloaded(_) | News::Ended(_) => {
                    continue;
                }
            };
            self.backlog.push(line);
        }
        self.session.take_fault().map_or(Ok(()), Err)
    }

    /// Adds an event's sentences, as everyone at the keyboard may know them.
    fn tell(&mut self, number: usize) {
        let entries = self.session.sentences_of(number, Sight::of(self.session.seating().lone_person()));
        let sentences = diagram::sentences(self.session.game().model(), &entries);
        self.backlog.extend(sentences.into_iter().map(|sentence| format!("   {sentence}")));
    }

    /// Saves the game, and only then prints its new moves. However the process ends, it has saved all that it printed.
    fn catch_up(&mut self) -> io::Result<()> {
        if !self.backlog.is_empty() {
            self.session.write_record().unwrap_or_else(output::note);
        }
        self.caught_up_at = Instant::now();
        self.backlog.drain(..).try_for_each(|line| self.console.say(line))
    }

    /// Scrolls one player's secrets away before the next player looks. False if the input ends.
    fn hand_over(&mut self, seat: Seat) -> io::Result<bool> {
        if io::stdin().is_terminal() {
            let name = &self.session.game().rules().player(seat).name;
            self.console.say("\n".repeat(80))?;
            if self.console.ask(format!("Pass the keyboard to {name}, and press Enter. "))?.is_none() {
                return Ok(false);
            }
        }
        while self.session.awaited().is_some() {
            self.session.obey(Command::HandOver);
        }
        Ok(true)
    }

    /// Shows a person the board, and answers them until they do something to the game. `None` if they leave.
    fn take_turn(&mut self, seat: Seat) -> anyhow::Result<Option<Command>> {
        if self.session.awaited().is_some() && !self.hand_over(seat)? {
            return Ok(None);
        }
        let (game, snapshot) = (self.session.game().clone(), self.session.snapshot_for(Some(seat)));
        let (model, rules) = (game.model(), game.rules());
        if game.traits().secrets {
            self.viewer = Some(seat);
        }
        if self.session.seating().people().len() > 1 && game.traits().secrets {
            // What was printed for everyone has scrolled away, and left out this person's own secrets.
            let own_turn = snapshot.log.iter().rposition(|entry| entry.seat == Some(seat));
            let since =
                own_turn.map_or(0, |last| snapshot.log.partition_point(|it| it.number < snapshot.log[last].number));
            diagram::sentences(model, &snapshot.log[since..])
                .iter()
                .try_for_each(|sentence| self.console.say(sentence))?;
        }
        let board = format!("\n{}", diagram::position(&game, &snapshot));
        self.console.say(&board)?;
        let real_time = rules.look.real_time.as_ref().filter(|_| snapshot.tick.is_some());
        let step = real_time.map_or(String::new(), |it| format!(" (Enter for one {})", it.unit));
        while let Some(text) = self.console.ask(format!("{} to move{step}> ", rules.player(seat).name))? {
            // A game may have a move called `help`, and then that is what the word means.
            let illegal = match game.parse_move(&snapshot.view, &snapshot.legal, &text) {
                Ok(mv) => return Ok(Some(Command::Play(mv))),
                Err(illegal) => illegal,
            };
            let (word, rest) = text.split_once(' ').unwrap_or((&text, ""));
            let answer = match (word.to_lowercase().as_str(), rest.trim()) {
                ("", _) if snapshot.tick.is_some() => return Ok(snapshot.tick.map(Command::Play)),
                ("quit" | "exit" | "q", "") => break,
                ("undo", "") if self.session.allows(&Command::Undo) => return Ok(Some(Command::Undo)),
                ("redo", "") if self.session.allows(&Command::Redo) => return Ok(Some(Command::Redo)),
                (word @ ("undo" | "redo"), "") => format!("There is nothing to {word}."),
                ("resign", "") => return Ok(Some(Command::Resign)),
                ("hint", "") => self.hint()?,
                ("save", file) => self.save(file).unwrap_or_else(|fault| fault.to_string()),
                ("" | "help", "") => HELP.to_owned(),
                ("moves" | "?", "") => diagram::move_list(model, &snapshot.legal),
                ("board", "") => board.clone(),
                ("rules", "") => format!("{}\n{}", rules.about, rules.credit).trim().to_owned(),
                _ => illegal.to_string(),
            };
            self.console.say(answer)?;
        }
        Ok(None)
    }

    fn hint(&mut self) -> Result<String, PlayError> {
        self.session.obey(Command::Hint);
        let hint = self.session.await_hint();
        self.hear_news()?;
        let name = hint.map(|mv| self.session.game().model().move_name(mv));
        Ok(name.map_or("There is no hint for this game.".to_owned(), |name| format!("Hint: {name}")))
    }

    /// To the file that is named, or else to the one given with `--save`, or else among the window's saves.
    fn save(&self, file: &str) -> Result<String, StoreError> {
        // A name with spaces in it may be quoted, as it would be in a shell.
        let named = Some(Path::new(file.trim_matches(['"', '\''])));
        let path = match named.filter(|_| !file.is_empty()).or(self.session.record_path()) {
            Some(path) => {
                self.session.save_to(path)?.iter().for_each(output::note);
                path.to_owned()
            }
            None => self.session.save_as(&Store::standard(), &self.session.game().rules().name)?,
        };
        Ok(format!("Saved to {}. `rulesmith replay` opens it.", path.display()))
    }
}
