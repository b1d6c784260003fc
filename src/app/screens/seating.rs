//! Setting up who plays: the mode, the names, the sides and the levels.

use egui::Ui;

use crate::app::env::Env;
use crate::app::widgets::{choice, help_line, muted, pressed_digit, row, select_on_focus, text_field};
use crate::game::Game;
use crate::ruleset::Seat;
use crate::search::{Blueprint, UnknownAgent};
use crate::session::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    People,
    Mixed,
    Computers,
    /// Each seat is chosen for by itself.
    ByLink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Occupant {
    Person,
    Guest,
    Computer,
}

#[derive(Clone, Debug)]
pub struct Seating {
    mode: Mode,
    /// The person's place among the seats that move, when they play the computer.
    side: usize,
    /// In the order of the people, and of the seats that move.
    pub names: Vec<String>,
    agents: Vec<String>,
    /// In a game by link.
    occupants: Vec<Occupant>,
}

impl Seating {
    pub fn new(env: &Env) -> Self {
        let names = (0..crate::ruleset::MAX_SEATS).map(|place| env.person_name(place)).collect();
        let mut occupants = vec![Occupant::Guest; crate::ruleset::MAX_SEATS];
        occupants[0] = Occupant::Person;
        Self { mode: Mode::Mixed, side: 0, names, agents: vec![String::new(); crate::ruleset::MAX_SEATS], occupants }
    }

    /// Which of the people has this place, if one does.
    fn person(&self, place: usize) -> Option<usize> {
        match self.mode {
            Mode::People => Some(place),
            Mode::Mixed => (place == self.side).then_some(0),
            Mode::ByLink if self.occupants[place] == Occupant::Person => {
                Some(self.occupants[..place].iter().filter(|&&earlier| earlier == Occupant::Person).count())
            }
            Mode::Computers | Mode::ByLink => None,
        }
    }

    fn is_guest(&self, place: usize) -> bool {
        self.mode == Mode::ByLink && self.occupants[place] == Occupant::Guest
    }

    fn is_computer(&self, place: usize) -> bool {
        self.person(place).is_none() && !self.is_guest(place)
    }

    pub fn has_computer(&self, game: &Game) -> bool {
        (0..game.traits().movers).any(|place| self.is_computer(place))
    }

    fn agent<'a>(&'a self, game: &'a Game, place: usize) -> &'a str {
        if self.agents[place].is_empty() { Blueprint::usual(game, 1) } else { &self.agents[place] }
    }

    pub fn players(&self, game: &Game) -> Result<Vec<Player>, UnknownAgent> {
        let player = |place| match self.person(place) {
            Some(person) => Ok(Player::person(self.names[person].trim().to_owned())),
            None if self.is_guest(place) => Ok(Player::guest()),
            None => Ok(Player::of(Some(Blueprint::new(game, self.agent(game, place))?))),
        };
        (0..game.rules().moving_seats().count()).map(player).collect()
    }

    /// The digits choose among the modes too.
    fn choose_mode(&mut self, ui: &mut Ui, game: &Game, env: &Env) {
        let modes: &[(Mode, &str)] = match game.traits().movers {
            1 => &[(Mode::Mixed, "mode-alone"), (Mode::Computers, "mode-watch"), (Mode::ByLink, "mode-link")],
            _ => &[
                (Mode::People, "mode-people"),
                (Mode::Mixed, "mode-mixed"),
                (Mode::Computers, "mode-computers"),
                (Mode::ByLink, "mode-link"),
            ],
        };
        if modes.iter().all(|&(mode, _)| mode != self.mode) {
            self.mode = Mode::Mixed;
        }
        row(ui, &env.words.say("who-plays"), |ui, _| {
            for (place, &(mode, name)) in modes.iter().enumerate() {
                if choice(ui, self.mode == mode, env.words.say(name)).clicked() || pressed_digit(ui.ctx(), place) {
                    self.mode = mode;
                }
            }
        });
    }

    fn choose_occupants(&mut self, ui: &mut Ui, game: &Game, env: &Env) {
        let kinds =
            [(Occupant::Person, "seat-here"), (Occupant::Guest, "seat-by-link"), (Occupant::Computer, "mode-watch")];
        for (occupant, seat) in self.occupants.iter_mut().zip(game.rules().moving_seats()) {
            row(ui, &env.words.of(game.rules()).seat(seat), |ui, _| {
                for (kind, name) in kinds {
                    if choice(ui, *occupant == kind, env.words.say(name)).clicked() {
                        *occupant = kind;
                    }
                }
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, env: &Env) {
        self.choose_mode(ui, game, env);
        if self.mode == Mode::ByLink {
            self.choose_occupants(ui, game, env);
        }
        let (rules, words) = (game.rules(), &env.words);
        let (seats, game_words): (Vec<Seat>, _) = (rules.moving_seats().collect(), words.of(rules));
        self.side = self.side.min(seats.len() - 1);
        // Another variant may lack an agent that was chosen.
        let menu = Blueprint::menu(game);
        self.agents.iter_mut().filter(|agent| !menu.contains(agent)).for_each(String::clear);
        // The names come together, so that Tab goes from one to the next.
        for (person, seat) in
            seats.iter().enumerate().filter_map(|(place, &seat)| Some((self.person(place)?, seat))).collect::<Vec<_>>()
        {
            let label = if (0..seats.len()).filter_map(|place| self.person(place)).count() > 1 {
                game_words.seat(seat)
            } else {
                words.say("your-name")
            };
            let field =
                row(ui, &label, |ui, label| ui.add(text_field(&mut self.names[person], 220.0)).labelled_by(label));
            select_on_focus(&field, &self.names[person]);
        }
        if self.mode == Mode::Mixed && seats.len() > 1 {
            row(ui, &words.say("your-side"), |ui, _| {
                for (place, &seat) in seats.iter().enumerate() {
                    self.side =
                        if choice(ui, self.side == place, game_words.seat(seat)).clicked() { place } else { self.side };
                }
            });
        }
        for (place, &seat) in seats.iter().enumerate().filter(|it| self.is_computer(it.0)).collect::<Vec<_>>() {
            row(ui, &words.fill("level-of", [("side", game_words.seat(seat).into())]), |ui, _| {
                for agent in Blueprint::menu(game) {
                    let button = choice(ui, self.agent(game, place) == agent, game_words.label(&agent));
                    if button.on_hover_text(game_words.agent_help(&agent)).clicked() {
                        self.agents[place] = agent;
                    }
                }
            });
            help_line(ui, muted(game_words.agent_help(self.agent(game, place)), &env.theme));
        }
    }
}
