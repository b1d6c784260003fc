//! Asking and answering on standard input and output.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};

use super::output;
use crate::game::Game;
use crate::ruleset::{Catalog, decode};
use crate::search::{Blueprint, HUMAN};

const MAX_LINE: u64 = 4096;

/// The conversation with the people at the keyboard.
pub struct Console {
    /// Standard output is kept for a JSON result, so the conversation goes to standard error.
    aside: bool,
}

impl Console {
    pub fn new(aside: bool) -> Self {
        Self { aside }
    }

    pub fn say(&self, text: impl Display) -> io::Result<()> {
        if self.aside {
            output::note(text);
            return Ok(());
        }
        output::say(text)
    }

    /// The next line of input, or `None` at its end.
    pub fn ask(&mut self, question: impl Display) -> io::Result<Option<String>> {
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
}
