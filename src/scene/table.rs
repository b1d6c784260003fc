//! Where the cards lie: round a table in a game with no board, and otherwise in a strip below the board.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use crate::ruleset::{Card, Drawn, Seat};
use crate::state::{Deck, DeckId, Model, State};

/// A card's width for its height. One with words on it is wider than one of the standard deck.
const NARROW: f32 = 0.7;
const WIDE: f32 = 0.78;
/// The room for a line of text under some cards, in a table of the usual size.
const CAPTION: f32 = 20.0;
/// Between two decks, in cards' widths.
const GAP: f32 = 0.3;
/// A stack is drawn as so many cards at the most.
const MAX_STACKED: usize = 3;

/// One card on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laid {
    pub deck: DeckId,
    /// `None` is face down.
    pub card: Option<Card>,
    pub rect: Rect,
    /// How much of its width, from the left, no other card covers.
    pub exposed: f32,
}

/// What is written under a deck.
#[derive(Clone, Copy, Debug)]
pub struct Caption {
    pub deck: DeckId,
    pub centre: Pos2,
    pub width: f32,
    /// Where its cards would be, if it has none.
    pub vacancy: Option<Rect>,
}

#[derive(Clone, Debug, Default)]
pub struct CardTable {
    /// From the bottom up.
    pub cards: Vec<Laid>,
    pub captions: Vec<Caption>,
    /// Where each player's name goes.
    pub plates: Vec<(Seat, Pos2)>,
    /// The size of its texts.
    pub type_size: f32,
}

struct Dealer<'a> {
    model: &'a Model,
    state: &'a State,
    aspect: f32,
    caption: f32,
    table: CardTable,
}

impl CardTable {
    /// The `near` seat's cards are the largest, and at the bottom.
    pub fn new(model: &Model, state: &State, room: Rect, near: Seat) -> Self {
        let is_standard = model.rules.cards.iter().all(|card| card.pips.is_some());
        let caption = if model.rules.has_board { CAPTION } else { (room.height() / 30.0).min(1.3 * CAPTION) };
        let table = Self { type_size: 0.62 * caption, ..Self::default() };
        let mut dealer = Dealer { model, state, aspect: if is_standard { NARROW } else { WIDE }, caption, table };
        let after_near = model.rules.seats().cycle().skip(near.number()).take(model.rules.players.len() - 1);
        let others: Vec<Seat> = after_near.filter(|&seat| !model.rules.player(seat).passive).collect();
        if model.rules.has_board {
            dealer.lay_strip(room, near, &others)
        } else {
            dealer.lay_table(room, near, &others)
        }
        dealer.table
    }

    /// The uppermost card at a point.
    pub fn card_at(&self, point: Pos2) -> Option<Laid> {
        self.cards.iter().rev().find(|laid| laid.rect.contains(point)).copied()
    }
}

/// A part of a rectangle, by shares of its width and its height.
fn part(whole: Rect, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Rect {
    Rect::from_min_max(whole.lerp_inside(vec2(left, top)), whole.lerp_inside(vec2(right, bottom)))
}

impl<'a> Dealer<'a> {
    fn deck(&self, id: DeckId) -> &'a Deck {
        &self.model.decks()[id.0]
    }

    fn drawn(&self, id: DeckId) -> Drawn {
        self.model.rules.look.card_zones[self.deck(id).zone]
    }

    /// An owner's decks that are drawn. Only a shared one keeps its place when it is empty.
    fn decks_of(&self, owner: Option<Seat>) -> Vec<DeckId> {
        let is_shown = |&id: &DeckId| {
            let deck = self.deck(id);
            deck.owner == owner && self.drawn(id) != Drawn::Hidden && (owner.is_none() || deck.len(self.state) > 0)
        };
        (0..self.model.decks().len()).map(DeckId).filter(is_shown).collect()
    }

    fn lay_strip(&mut self, room: Rect, near: Seat, others: &[Seat]) {
        let own = part(room, [0.24, 0.76], [0.0, 1.0]);
        self.lay_row(&self.decks_of(None), part(room, [0.0, 0.23], [0.2, 1.0]));
        self.lay_row(&self.decks_of(Some(near)), own);
        let theirs: Vec<DeckId> = others.iter().flat_map(|&seat| self.decks_of(Some(seat))).collect();
        self.lay_row(&theirs, part(room, [0.77, 1.0], [0.45, 1.0]));
    }

    fn lay_table(&mut self, room: Rect, near: Seat, others: &[Seat]) {
        let share = |place: usize| place as f32 / others.len() as f32;
        let (seats, centre) = match *others {
            [left, across, right] => {
                let sides =
                    [(left, part(room, [0.0, 0.24], [0.2, 0.68])), (right, part(room, [0.76, 1.0], [0.2, 0.68]))];
                (
                    [&sides[..], &[(across, part(room, [0.25, 0.75], [0.0, 0.22]))]].concat(),
                    part(room, [0.25, 0.75], [0.22, 0.68]),
                )
            }
            _ => {
                let in_a_row = (0..)
                    .zip(others)
                    .map(|(place, &seat)| (seat, part(room, [share(place), share(place + 1)], [0.0, 0.26])));
                (in_a_row.collect(), part(room, [0.0, 1.0], [0.26, 0.68]))
            }
        };
        let (shared, has_tricks) = (self.decks_of(None), self.model.rules.look.card_zones.contains(&Drawn::Trick));
        let trick_room = if shared.is_empty() { centre } else { part(centre, [0.45, 0.9], [0.0, 1.0]) };
        self.lay_row(&shared, part(centre, if has_tricks { [0.05, 0.48] } else { [0.0, 1.0] }, [0.13, 0.9]));
        for (seat, place) in seats.into_iter().chain([(near, part(room, [0.0, 1.0], [0.68, 1.0]))]) {
            let (tricks, held): (Vec<DeckId>, _) =
                self.decks_of(Some(seat)).into_iter().partition(|&id| self.drawn(id) == Drawn::Trick);
            self.lay_seat(seat, &held, place.shrink2(vec2(0.01 * room.width(), 0.0)));
            let towards = ((place.center() - centre.center()) / room.size()).normalized();
            let height = (0.47 * centre.height()).min(0.3 * centre.width() / self.aspect);
            for id in tricks {
                let middle = trick_room.center() + towards * vec2(1.12 * self.aspect, 0.53) * height;
                self.lay_deck(
                    id,
                    Rect::from_center_size(middle, vec2(self.aspect * self.spread(id).min(2.0), 1.0) * height),
                );
            }
        }
    }

    /// A name, and below it the decks: side by side, or in a tall place one under another.
    fn lay_seat(&mut self, seat: Seat, decks: &[DeckId], place: Rect) {
        self.table.plates.push((seat, place.center_top() + vec2(0.0, 0.6 * self.caption)));
        let below = place.with_min_y(place.top() + 1.35 * self.caption);
        if below.width() > below.height() {
            return self.lay_row(decks, below);
        }
        let rows = decks.len().max(3) as f32;
        for (row, &id) in (0_u8..).zip(decks) {
            self.lay_row(&[id], part(below, [0.0, 1.0], [f32::from(row) / rows, f32::from(row + 1) / rows]));
        }
    }

    /// How many cards' widths a deck would like.
    fn spread(&self, id: DeckId) -> f32 {
        let slots = self.deck(id).slots(self.state);
        let pitch = match self.drawn(id) {
            Drawn::Stack | Drawn::Heap => 0.0,
            _ if slots.iter().all(|slot| slot.card().is_none()) => 0.2,
            _ if self.aspect == NARROW => 0.45,
            _ => 1.06,
        };
        1.0 + pitch * slots.len().saturating_sub(1) as f32
    }

    /// In the middle of a place. Where there is too little room, fans close up, and then the cards shrink.
    fn lay_row(&mut self, decks: &[DeckId], place: Rect) {
        let closed = decks.len() as f32 * (1.0 + GAP) - GAP;
        let fanned: f32 = decks.iter().map(|&id| self.spread(id) - 1.0).sum();
        let least_opening = if self.aspect == NARROW { 0.62 } else { 0.9 };
        let tallest = (place.height() - self.caption).max(1.0);
        let height = (place.width() / (closed + least_opening * fanned) / self.aspect)
            .max(0.6 * tallest)
            .min(tallest)
            .min(place.width() / closed / self.aspect);
        let width = self.aspect * height;
        let opening = ((place.width() / width - closed) / fanned.max(f32::EPSILON)).clamp(0.0, 1.0);
        let mut left = place.center().x - width * (closed + opening * fanned) / 2.0;
        let top = place.center().y - (height + self.caption) / 2.0;
        for &id in decks {
            let rect =
                Rect::from_min_size(pos2(left, top), vec2(width * (1.0 + opening * (self.spread(id) - 1.0)), height));
            self.lay_deck(id, rect);
            let (centre, vacancy) = (
                rect.center_bottom() + vec2(0.0, 0.55 * self.caption),
                (self.deck(id).len(self.state) == 0).then_some(rect),
            );
            let room = if decks.len() == 1 { place.width() } else { rect.width() + GAP * width };
            self.table.captions.push(Caption { deck: id, centre, width: room, vacancy });
            left = rect.right() + GAP * width;
        }
    }

    fn lay_deck(&mut self, id: DeckId, rect: Rect) {
        let (slots, size) = (self.deck(id).slots(self.state), vec2(self.aspect, 1.0) * rect.height());
        let is_stack = matches!(self.drawn(id), Drawn::Stack | Drawn::Heap);
        let shown = if is_stack { &slots[slots.len().saturating_sub(MAX_STACKED)..] } else { slots };
        let pitch = (rect.width() - size.x).max(0.0) / shown.len().saturating_sub(1).max(1) as f32;
        let step = if is_stack { Vec2::splat(-0.015 * size.y) } else { vec2(pitch, 0.0) };
        for (place, slot) in shown.iter().enumerate() {
            let exposed = if place + 1 == shown.len() { size.x } else { step.x.clamp(0.0, size.x) };
            self.table.cards.push(Laid {
                deck: id,
                card: slot.card(),
                rect: Rect::from_min_size(rect.min + step * place as f32, size),
                exposed,
            });
        }
    }
}
