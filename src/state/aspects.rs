//! All that a position holds, as sets of cells and numbers with names. Learning reads a state only through these, so
//! a new kind of field needs only to say here what it amounts to.

use super::{Content, DeckId, Field, Model, Share, Sheet, State};
use crate::board::{Cell, CellMap, bits};
use crate::ruleset::{Card, Purpose, Seat, VariableType, Viewers};

/// One thing that can be told of a position. Those that differ only in their owner share a name.
#[derive(Clone, Debug)]
pub struct Aspect {
    pub name: String,
    pub owner: Option<Seat>,
    pub place: Place,
    /// Its numbers are codes, whose size means nothing.
    pub is_packed: bool,
}

/// Where an aspect lies among the state's words.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// The cells that are in both of two sets.
    Cells([usize; 2]),
    /// A number for each such cell.
    Amounts {
        cells: [usize; 2],
        table: usize,
    },
    Number(usize),
    /// One cell, or none.
    Cell(usize),
    /// How many of a card a deck is known to hold.
    Copies(DeckId, Card),
}

/// The first words of a long list stand for it.
const MAX_LISTED: usize = 32;

fn aspects_of_share(field: &Field, Share { owner, words, .. }: &Share) -> Vec<Aspect> {
    let aspect = |name: String, place: Place| Aspect { name, owner: *owner, place, is_packed: false };
    let place = match field.content {
        Content::Value(VariableType::Cell) => Place::Cell(words.start),
        Content::Value(VariableType::Cells) => Place::Cells([words.start; 2]),
        Content::Value(VariableType::Integer | VariableType::Flag) => Place::Number(words.start),
        _ => {
            let part = |(index, word): (usize, usize)| Aspect {
                is_packed: index > MAX_LISTED,
                ..aspect(format!("{}.{index}", field.name), Place::Number(word))
            };
            return words.clone().enumerate().map(part).collect();
        }
    };
    vec![aspect(field.name.clone(), place)]
}

impl Model {
    pub fn aspects(&self) -> Vec<Aspect> {
        let of_field = |field: &Field| match field.content {
            Content::Pieces(sheet) => self.aspects_of_sheet(self.layout.sheet(sheet)),
            Content::Cards(zone) => self.aspects_of_cards(zone),
            Content::Order => Vec::new(),
            _ => field.shares.iter().flat_map(|share| aspects_of_share(field, share)).collect(),
        };
        self.fields.iter().flat_map(of_field).collect()
    }

    /// Each deck's size, and the cards of those that someone sees.
    fn aspects_of_cards(&self, zone: usize) -> Vec<Aspect> {
        let (mut aspects, name) = (Vec::new(), &self.rules.card_zones[zone].name);
        for (index, deck) in self.decks().iter().enumerate().filter(|(_, deck)| deck.zone == zone) {
            let aspect = |name: String, place: Place| Aspect { name, owner: deck.owner, place, is_packed: false };
            aspects.push(aspect(name.to_string(), Place::Number(deck.words.start)));
            let is_seen = |&card: &Card| self.rules.card(card).copies > 0 && deck.top_viewers != Viewers::NONE;
            for card in self.rules.all_cards().filter(is_seen) {
                aspects
                    .push(aspect(format!("{name}.{}", self.rules.card(card).name), Place::Copies(DeckId(index), card)));
            }
        }
        aspects
    }

    fn aspects_of_sheet(&self, sheet: &Sheet) -> Vec<Aspect> {
        let mut aspects = Vec::new();
        for piece in self.pieces_on(sheet) {
            let (kind, owner) = (self.rules.kind(piece.kind), piece.owner);
            let Some(cells) = sheet.kind_set(piece.kind).zip(sheet.owner_set(owner)).map(<[usize; 2]>::from) else {
                continue;
            };
            aspects.push(Aspect { name: kind.name.to_string(), owner, place: Place::Cells(cells), is_packed: false });
            for &(attribute, _) in &kind.attributes {
                let name = format!("{}.{}", kind.name, self.rules.attributes[attribute].name);
                let place = sheet.attribute_table(attribute).map(|table| Place::Amounts { cells, table });
                let is_packed = self.rules.attributes[attribute].purpose == Purpose::Buried;
                aspects.extend(place.map(|place| Aspect { name, owner, place, is_packed }));
            }
        }
        aspects
    }

    /// The cells that are in both of two sets of a state.
    #[inline]
    pub(crate) fn cells_in<'a>(
        &self,
        state: &'a State,
        [one, other]: [usize; 2],
    ) -> impl Iterator<Item = Cell> + use<'a> {
        (0..self.board().words()).flat_map(move |word| {
            let both = state.words[one + word] & state.words[other + word];
            bits::ones(both).map(move |bit| Cell(64 * word as u32 + bit))
        })
    }

    /// A position with its cells moved, and all that each seat has handed to another. Its outcome is left as it was.
    pub(crate) fn mirrored(
        &self,
        aspects: &[Aspect],
        state: &State,
        cells: &CellMap,
        seats: impl Fn(Seat) -> Seat,
    ) -> State {
        let mut image = state.clone();
        for share in self.fields.iter().flat_map(|field| &field.shares) {
            image.words[share.words.clone()].fill(0);
        }
        image.set_turn(seats(state.turn()));
        for aspect in aspects {
            let twin = aspects.iter().find(|it| it.owner == aspect.owner.map(&seats) && it.name == aspect.name);
            match (aspect.place, twin.unwrap_or(aspect).place) {
                (Place::Cells(from), Place::Cells(to)) => {
                    for cell in self.cells_in(state, from) {
                        for set in to {
                            bits::insert(&mut image.words[set..], cells[cell.index()]);
                        }
                    }
                }
                (Place::Amounts { cells: among, table: from }, Place::Amounts { table: to, .. }) => {
                    for cell in self.cells_in(state, among) {
                        image.set_attribute(to, cells[cell.index()], state.attribute(from, cell));
                    }
                }
                (Place::Cell(from), Place::Cell(to)) => {
                    let moved = Cell::from_word(state.words[from] as i64).and_then(|cell| cells.get(cell.index()));
                    image.words[to] = Cell::to_word(moved.copied()) as u64;
                }
                (Place::Number(from), Place::Number(to)) => image.words[to] = state.words[from],
                _ => {}
            }
        }
        if self.rules.piles.as_ref().is_some_and(|piles| piles.is_ordered) {
            for cell in self.board().cells().cells() {
                let mut pile = self.pile(state, cell);
                pile.iter_mut().for_each(|(piece, _)| piece.owner = piece.owner.map(&seats));
                self.set_pile(&mut image, cells[cell.index()], &pile);
            }
        }
        image
    }
}
