//! Who plays each seat, and whose eyes are on the screen.

use crate::game::Game;
use crate::ruleset::Seat;
use crate::search::{Blueprint, HUMAN};
use crate::store::{GUEST, Participant};

/// Who plays a seat that moves.
#[derive(Clone, Default)]
pub struct Player {
    /// `None` for a person.
    pub agent: Option<Blueprint>,
    /// A person's name, which may be empty.
    pub name: String,
    /// The person plays by link, and not at this screen.
    pub is_guest: bool,
}

impl Player {
    /// A person at this screen.
    pub fn person(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn guest() -> Self {
        Self { is_guest: true, ..Self::default() }
    }

    /// With no agent, a person who has given no name.
    pub fn of(agent: Option<Blueprint>) -> Self {
        Self { agent, ..Self::default() }
    }

    pub fn is_at_screen(&self) -> bool {
        self.agent.is_none() && !self.is_guest
    }

    pub fn participant(&self) -> Participant {
        let person = if self.is_guest { GUEST } else { HUMAN };
        Participant { agent: self.agent.as_ref().map_or(person, Blueprint::name).to_owned(), name: self.name.clone() }
    }

    /// One for each seat of a game that moves. The usual player stands in for one who is missing or unknown.
    pub(super) fn all(game: &Game, known: &[Participant]) -> Vec<Self> {
        let player = |place: usize| {
            let name = known.get(place).map(|it| it.name.clone()).unwrap_or_default();
            if known.get(place).is_some_and(|it| it.agent == GUEST) {
                return Self { name, ..Self::guest() };
            }
            let agent = known.get(place).and_then(|it| Blueprint::player(game, &it.agent).ok());
            let agent = agent.or_else(|| Blueprint::player(game, Blueprint::usual(game, place)).ok());
            Self { name, ..Self::of(agent.flatten()) }
        };
        (0..game.traits().movers).map(player).collect()
    }
}

pub struct Seating {
    /// The seats that move, and a player for each.
    seats: Vec<Seat>,
    players: Vec<Player>,
    has_secrets: bool,
    /// Among several people with secrets, the one who has the screen.
    holder: Option<Seat>,
}

impl Seating {
    pub(super) fn new(game: &Game, players: Vec<Player>) -> Self {
        Self { seats: game.model().turns.movers().to_vec(), players, has_secrets: game.traits().secrets, holder: None }
    }

    /// The same players, as far as other rules allow.
    pub(super) fn under(&self, game: &Game) -> Self {
        let mut players = Player::all(game, &self.participants());
        for (player, old) in players.iter_mut().zip(&self.players) {
            // Another program that the command line named plays on.
            let outside = old.agent.as_ref().filter(|agent| agent.is_outside());
            if let Some(agent) = outside.and_then(|agent| Blueprint::trusted(game, agent.name()).ok()) {
                player.agent = Some(agent);
            }
        }
        let holder = self.holder.filter(|seat| seat.index() < game.rules().players.len());
        Self { holder, ..Self::new(game, players) }
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub(super) fn participants(&self) -> Vec<Participant> {
        self.players.iter().map(Player::participant).collect()
    }

    pub(super) fn chairs(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.seats.iter().copied().zip(&self.players)
    }

    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.chairs().find(|(chair, _)| *chair == seat).map(|(_, player)| player)
    }

    /// The agent in a seat, if it has one.
    pub fn agent(&self, seat: Seat) -> Option<&Blueprint> {
        self.player(seat)?.agent.as_ref()
    }

    fn seats_where(&self, holds: impl Fn(&Player) -> bool) -> Vec<Seat> {
        self.chairs().filter(|(_, player)| holds(player)).map(|(seat, _)| seat).collect()
    }

    /// Those at this screen.
    pub fn people(&self) -> Vec<Seat> {
        self.seats_where(Player::is_at_screen)
    }

    pub fn guests(&self) -> Vec<Seat> {
        self.seats_where(|player| player.is_guest)
    }

    /// The people and the guests.
    pub fn humans(&self) -> Vec<Seat> {
        self.seats_where(|player| player.agent.is_none())
    }

    pub fn is_guest(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| player.is_guest)
    }

    pub fn has_guests(&self) -> bool {
        self.players.iter().any(|player| player.is_guest)
    }

    /// The only person at this screen, if there is just one.
    pub fn lone_person(&self) -> Option<Seat> {
        if let [only] = self.people()[..] { Some(only) } else { None }
    }

    /// Whether there is one seat that moves.
    pub(super) fn is_solo(&self) -> bool {
        self.players.len() == 1
    }

    /// Whether a seat's moves are the ones that undo and redo step through. With no people, all are.
    pub(super) fn is_followed(&self, seat: Seat) -> bool {
        self.agent(seat).is_none() || self.humans().is_empty()
    }

    pub(super) fn player_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.players.get_mut(self.seats.iter().position(|&it| it == seat)?)
    }

    /// A person keeps the name that they had in this seat, but a guest is somebody else.
    pub(super) fn seat(&mut self, seat: Seat, Player { agent, name, is_guest }: Player) {
        let Some(player) = self.player_mut(seat) else { return };
        if (agent.is_none() && player.name.is_empty()) || is_guest != player.is_guest {
            player.name = name;
        }
        (player.agent, player.is_guest) = (agent, is_guest);
    }

    /// Whose view the screen shows. `None` is a spectator's.
    pub(super) fn viewer(&self) -> Option<Seat> {
        let holder = self.holder.filter(|&seat| self.has_secrets && self.people().contains(&seat));
        self.lone_person().or(holder)
    }

    /// Whether a seat's person must be given the screen before they can move.
    pub(super) fn awaits(&self, seat: Seat) -> bool {
        let people = self.people();
        self.has_secrets && people.len() > 1 && people.contains(&seat) && self.holder != Some(seat)
    }

    pub(super) fn is_held(&self) -> bool {
        self.holder.is_some()
    }

    /// The first call takes the screen from its holder, and the second gives it to the next.
    pub(super) fn hand_over(&mut self, next: Seat) {
        self.holder = if self.is_held() { None } else { Some(next) };
    }
}
