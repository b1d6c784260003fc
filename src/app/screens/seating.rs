//! Setting up who plays: the mode, the names, the levels, the sides and the timer.

use egui::{RichText, Ui};

use crate::app::env::Env;
use crate::app::style::ink;
use crate::app::widgets::{choice, muted, row, text_field};
use crate::game::Game;
use crate::ruleset::Seat;
use crate::search::{Blueprint, UnknownAgent};
use crate::session::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    People,
    Mixed,
    Computers,
}

#[derive(Clone, Debug)]
pub struct Seating {
    pub mode: Mode,
    /// The person's place among the seats that move, when they play the computer.
    side: usize,
    /// In the order of the people, and of the seats that move.
    pub names: Vec<String>,
    agents: Vec<String>,
    timer: String,
}

/// Reads `MM:SS`, or a bare number of seconds. Nothing, or no time, is no limit.
fn parse_timer(text: &str) -> Option<Option<u32>> {
    let number = |text: &str| text.trim().parse::<u32>().ok().filter(|&it| it < 6000);
    let seconds = match text.split_once(':') {
        _ if text.trim().is_empty() => 0,
        Some((minutes, seconds)) => {
            60 * number(minutes).filter(|&it| it < 100)? + number(seconds).filter(|&it| it < 60)?
        }
        None => number(text)?,
    };
    Some((seconds > 0).then_some(seconds))
}

impl Seating {
    pub fn new(env: &Env) -> Self {
        let names = (0..crate::ruleset::MAX_SEATS).map(|place| env.person_name(place)).collect();
        Self {
            mode: Mode::Mixed,
            side: 0,
            names,
            agents: vec![String::new(); crate::ruleset::MAX_SEATS],
            timer: String::new(),
        }
    }

    /// Which of the people has this place, if one does.
    fn person(&self, place: usize) -> Option<usize> {
        match self.mode {
            Mode::People => Some(place),
            Mode::Mixed => (place == self.side).then_some(0),
            Mode::Computers => None,
        }
    }

    pub fn has_computer(&self, game: &Game) -> bool {
        (0..game.traits().movers).any(|place| self.person(place).is_none())
    }

    fn agent<'a>(&'a self, game: &'a Game, place: usize) -> &'a str {
        if self.agents[place].is_empty() { Blueprint::usual(game, 1) } else { &self.agents[place] }
    }

    /// The seconds that a turn may take, or `None` if what is typed is not a time.
    pub fn limit(&self) -> Option<Option<u32>> {
        parse_timer(&self.timer)
    }

    pub fn players(&self, game: &Game) -> Result<Vec<Player>, UnknownAgent> {
        let player = |place| match self.person(place) {
            Some(person) => Ok(Player { agent: None, name: self.names[person].trim().to_owned() }),
            None => Ok(Player { agent: Some(Blueprint::new(game, self.agent(game, place))?), name: String::new() }),
        };
        (0..game.rules().moving_seats().count()).map(player).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, env: &Env, is_new: bool) {
        let (rules, words) = (game.rules(), &env.words);
        let (seats, game_words): (Vec<Seat>, _) = (rules.moving_seats().collect(), words.of(rules));
        self.side = self.side.min(seats.len() - 1);
        // The names come together, so that Tab goes from one to the next.
        for (person, seat) in
            seats.iter().enumerate().filter_map(|(place, &seat)| Some((self.person(place)?, seat))).collect::<Vec<_>>()
        {
            let label = if self.mode == Mode::People && seats.len() > 1 {
                game_words.seat(seat)
            } else {
                words.say("your-name")
            };
            let field =
                row(ui, &label, |ui, label| ui.add(text_field(&mut self.names[person], 220.0)).labelled_by(label));
            if is_new && person == 0 {
                field.request_focus();
            }
            if field.gained_focus() {
                select_all(ui, field.id, &self.names[person]);
            }
        }
        if self.mode == Mode::Mixed && seats.len() > 1 {
            row(ui, &words.say("your-side"), |ui, _| {
                for (place, &seat) in seats.iter().enumerate() {
                    self.side =
                        if choice(ui, self.side == place, game_words.seat(seat)).clicked() { place } else { self.side };
                }
            });
        }
        for (place, &seat) in seats.iter().enumerate().filter(|it| self.person(it.0).is_none()).collect::<Vec<_>>() {
            row(ui, &words.fill("level-of", [("side", game_words.seat(seat).into())]), |ui, _| {
                for agent in Blueprint::menu(game) {
                    if choice(ui, self.agent(game, place) == agent, game_words.label(&agent)).clicked() {
                        self.agents[place] = agent;
                    }
                }
            });
        }
        if rules.look.real_time.is_none() {
            row(ui, &words.say("turn-timer"), |ui, label| {
                ui.add(text_field(&mut self.timer, 70.0).hint_text("MM:SS")).labelled_by(label);
                match self.limit() {
                    Some(_) => ui.label(muted(words.say("timer-help"), &env.theme)),
                    None => {
                        ui.label(RichText::new(words.say("timer-wrong")).size(13.0).color(ink(env.theme.warning())))
                    }
                }
            });
        }
    }
}

/// So that typing replaces what a field holds.
fn select_all(ui: &Ui, id: egui::Id, text: &str) {
    let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(ui.ctx(), id);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_timer_is_minutes_and_seconds() {
        for (text, wanted) in [
            ("01:30", Some(Some(90))),
            (" 0:05 ", Some(Some(5))),
            ("45", Some(Some(45))),
            ("", Some(None)),
            ("00:00", Some(None)),
        ] {
            assert_eq!(super::parse_timer(text), wanted, "{text}");
        }
        assert!(["1:75", "-3", "1:2:3", "soon", ":", "100:00"].iter().all(|text| super::parse_timer(text).is_none()));
    }
}
