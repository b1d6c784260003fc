//! One open page, as the game's thread knows it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hand::Hand;
use super::mailbox::Mailbox;
use super::protocol::{Letter, Look, Shape, Topic};
use crate::ruleset::Seat;
use crate::scene::{Tableau, starts_high};
use crate::session::Session;
use crate::state::Model;

pub struct Visitor {
    pub mailbox: Arc<Mailbox>,
    /// The seat that its token is for.
    pub ticket: Option<Seat>,
    pub look: Option<Look>,
    pub hand: Hand,
    /// The number of the position that the hand is of.
    pub hand_number: u64,
    /// What a spectator has called themselves. A seat's name is the session's.
    pub name: String,
    pub is_stale: bool,
    pub wants_rules: bool,
    sent: BTreeMap<Topic, Letter>,
}

impl Visitor {
    pub fn new(mailbox: Arc<Mailbox>, ticket: Option<Seat>) -> Self {
        Self {
            mailbox,
            ticket,
            look: None,
            hand: Hand::default(),
            hand_number: 0,
            name: String::new(),
            is_stale: true,
            wants_rules: false,
            sent: BTreeMap::new(),
        }
    }

    /// If its seat has gone to someone else, it only watches.
    pub fn seat(&self, session: &Session) -> Option<Seat> {
        self.ticket.filter(|&seat| session.seating().is_guest(seat))
    }

    /// Sends a letter unless the page has it already. So it does not even learn that something it cannot see has changed.
    pub fn update(&mut self, letter: &Letter) {
        if self.sent.get(&letter.topic) != Some(letter) {
            self.sent.insert(letter.topic, letter.clone());
            self.mailbox.post(letter.clone());
        }
    }
}

impl Look {
    /// A seat's own pieces start at the bottom.
    pub fn tableau(&self, model: &Model, seat: Option<Seat>) -> Tableau {
        let room = if self.shape == Shape::Tall { Tableau::narrow_room(&model.rules) } else { Tableau::WINDOW };
        let is_high = seat.is_some_and(|seat| starts_high(&model.rules, seat));
        Tableau::new(model, room, seat.unwrap_or(Seat::FIRST), is_high != self.flipped)
    }
}
