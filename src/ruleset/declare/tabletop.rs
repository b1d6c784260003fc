//! Cards, stats, teams and fog, once they are validated.

use super::kind::Kind;
use crate::ruleset::{Named, OptionValue, Seat, Visibility};

/// A kind of card, by its place among a ruleset's. Its copies are all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u8);

impl Card {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    Clubs,
    Diamonds,
    Spades,
    Hearts,
}

impl Suit {
    /// In the order of a sorted hand, where the colours take turns.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Spades, Self::Hearts];

    pub fn name(self) -> &'static str {
        ["clubs", "diamonds", "spades", "hearts"][self as usize]
    }

    pub fn sign(self) -> char {
        ['♣', '♦', '♠', '♥'][self as usize]
    }

    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// What a card of the standard deck shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pips {
    pub suit: Suit,
    /// The ace is 1 or 14.
    pub rank: u8,
}

impl Pips {
    /// What its corner says.
    pub fn index(self) -> &'static str {
        ["K", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q"][usize::from(self.rank % 13)]
    }
}

#[derive(Clone, Debug)]
pub struct CardKind {
    pub name: Named,
    /// What moves and positions call it.
    pub code: String,
    /// What people call it.
    pub title: String,
    pub text: String,
    pub copies: u32,
    pub pips: Option<Pips>,
}

/// A zone of cards: a deck, a hand, a discard pile.
#[derive(Clone, Debug)]
pub struct CardZone {
    pub name: Named,
    pub per_player: bool,
    /// Otherwise its cards are kept sorted, and it has no top.
    pub is_ordered: bool,
    pub is_shuffled: bool,
    pub visible: Visibility,
    pub top: Visibility,
    pub capacity: usize,
    /// For each copy of it, from the bottom up.
    pub start: Vec<Vec<Card>>,
}

/// Something that has stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearer {
    Piece(Kind),
    Card(Card),
}

/// One column of the pieces' and the cards' stats. All its values have one type.
#[derive(Clone, Debug)]
pub struct Stat {
    pub name: Named,
    /// What scripts read where there is none.
    pub blank: OptionValue,
    pub pieces: Vec<Option<OptionValue>>,
    pub cards: Vec<Option<OptionValue>>,
}

impl Stat {
    pub fn of(&self, bearer: Bearer) -> Option<&OptionValue> {
        match bearer {
            Bearer::Piece(kind) => self.pieces.get(kind.index())?.as_ref(),
            Bearer::Card(card) => self.cards.get(card.index())?.as_ref(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Team {
    pub name: Named,
    pub seats: Vec<Seat>,
}

#[derive(Clone, Debug)]
pub struct Fog {
    /// The layers that it hides.
    pub layers: Vec<usize>,
}
