//! All the cards of a position, with the marks of those that can be played.

use emath::{Rect, vec2};

use super::color::{BLACK, WHITE, contrast, mix, with_alpha};
use super::faces::{SMALLEST_TYPE, fitted};
use super::table::{Caption, CardTable, Laid};
use super::{Grid, Label, Sketch, Sprite, Theme, Zoom};
use crate::game::Teller;
use crate::ruleset::{Card, Color, Drawn, Seat};
use crate::state::{Model, Move, Order, State};

const FELT: Color = Color([0x2c, 0x6a, 0x49, 255]);

/// The cards of one position, and what the person is doing to them.
pub struct CardMarks<'a> {
    pub table: &'a CardTable,
    pub shown: &'a State,
    pub teller: &'a Teller<'a>,
    /// What the person can play.
    pub legal: &'a [Move],
    pub held: Option<Card>,
    pub hovered: Option<Laid>,
    pub hints: &'a [Move],
    /// Where the cards lay before the last move, and how far they have come since, from 0 to 1.
    pub arriving: Option<(&'a CardTable, f32)>,
}

/// Whether a card lies where the seat to move could play it from: not with another player.
pub fn is_at_hand(model: &Model, shown: &State, laid: Laid) -> bool {
    let deck = &model.decks()[laid.deck.0];
    let is_held = |card: Card| {
        model.decks().iter().any(|own| own.owner == Some(shown.turn()) && own.cards(shown).any(|held| held == card))
    };
    laid.exposed > 0.0 && deck.owner.map_or(!laid.card.is_some_and(is_held), |owner| owner == shown.turn())
}

impl<'a> Sketch<'a> {
    /// A board with nothing on it yet, or in a game with none, a cloth that fills the room.
    pub fn in_room(model: &'a Model, theme: &'a Theme, room: Rect, grid: Grid) -> Self {
        if model.rules.has_board {
            return Self::new(model, theme, grid);
        }
        let mut grid = Grid::new(model.board(), room, Zoom::default());
        (grid.window, grid.cell) = (room, 0.25 * room.height());
        let mut sketch = Self::framed(model, theme, grid);
        let cloth = sketch.cloth();
        sketch.add(Sprite::Block, room, cloth);
        sketch
    }

    /// What the cards lie on.
    fn cloth(&self) -> Color {
        let rules = &self.model.rules;
        if rules.has_board {
            self.theme.background
        } else {
            self.theme.game_cell(rules).unwrap_or(self.card_color(FELT))
        }
    }
}

impl<'a> CardMarks<'a> {
    /// Of a position that nobody is playing on.
    pub fn still(table: &'a CardTable, shown: &'a State, teller: &'a Teller<'a>) -> Self {
        Self { table, shown, teller, legal: &[], held: None, hovered: None, hints: &[], arriving: None }
    }

    pub fn add_to(&self, sketch: &mut Sketch<'_>) {
        sketch.outside(|sketch| {
            self.table.captions.iter().for_each(|caption| self.add_caption(sketch, caption));
            for (laid, rect) in self.table.cards.iter().zip(self.places()) {
                self.add_card(sketch, *laid, rect);
            }
            for &(seat, centre) in self.table.plates.iter().filter(|_| self.table.type_size >= SMALLEST_TYPE) {
                let (text, tag) = self.plate(sketch, seat);
                sketch.labels.push(Label {
                    text,
                    centre,
                    size: 1.1 * self.table.type_size,
                    color: contrast(tag),
                    tag: Some(tag),
                });
            }
        });
    }

    /// Where each card is now. One that has come from elsewhere is on its way.
    fn places(&self) -> Vec<Rect> {
        let Some((before, moment)) = self.arriving else {
            return self.table.cards.iter().map(|laid| laid.rect).collect();
        };
        let (mut left, mut origins): (Vec<Laid>, _) = (before.cards.clone(), vec![None; self.table.cards.len()]);
        let tests: [fn(&Laid, &Laid) -> bool; 3] = [
            |old, new| old.card == new.card && old.deck == new.deck,
            |old, new| old.card == new.card,
            |old, new| old.card.is_none() && new.card.is_some(),
        ];
        for is_same in tests {
            for (origin, new) in origins.iter_mut().zip(&self.table.cards).filter(|(origin, _)| origin.is_none()) {
                *origin = left.iter().position(|old| is_same(old, new)).map(|place| left.remove(place).rect);
            }
        }
        let eased = 1.0 - (1.0 - moment).powi(2);
        origins
            .into_iter()
            .zip(&self.table.cards)
            .map(|(origin, laid)| origin.map_or(laid.rect, |from| from.lerp_towards(&laid.rect, eased)))
            .collect()
    }

    fn add_card(&self, sketch: &mut Sketch<'_>, laid: Laid, rect: Rect) {
        let (model, theme) = (sketch.model, sketch.theme);
        let is_of = |mv: Move| laid.card.is_some() && model.card_of(mv) == laid.card;
        let is_near = is_at_hand(model, self.shown, laid);
        let is_playable = is_near && self.legal.iter().any(|&mv| is_of(mv));
        let order = model.decks()[laid.deck.0].owner.and_then(|owner| model.order(self.shown, owner));
        let is_chosen = matches!(order, Some(Order::Known(mv)) if is_of(mv)) || (is_playable && self.held == laid.card);
        let is_hinted = is_near && self.hints.iter().any(|&mv| is_of(mv));
        let is_hovered = is_playable && self.hovered == Some(laid);
        let lift = if is_chosen || is_hinted {
            0.1
        } else if is_hovered {
            0.06
        } else {
            0.0
        };
        let edge = if is_hinted { Some(theme.legal) } else { is_chosen.then_some(theme.accent) };
        let rect = rect.translate(vec2(0.0, -lift * rect.height()));
        sketch.add_card(Laid { rect, ..laid }, edge.map(|color| with_alpha(color, 255)), self.teller);
        let is_in_hand = is_near
            && model.decks()[laid.deck.0].owner.is_some()
            && model.rules.look.card_zones[model.decks()[laid.deck.0].zone] == Drawn::Row;
        if is_in_hand && !is_playable && !self.legal.is_empty() {
            sketch.add(Sprite::Card, rect, with_alpha(BLACK, 80));
        }
    }

    fn add_caption(&self, sketch: &mut Sketch<'_>, &Caption { deck, centre, width, vacancy }: &Caption) {
        let (rules, deck, cloth) = (&sketch.model.rules, &sketch.model.decks()[deck.0], sketch.cloth());
        let color = mix(cloth, contrast(cloth), 0.8);
        if let Some(rect) = vacancy {
            sketch.add(Sprite::Card, rect, mix(cloth, contrast(cloth), 0.25));
            sketch.add(Sprite::Card, rect.shrink(1.5), cloth);
        }
        // Round a table, the owner's name is above their cards.
        let name = match deck.owner.filter(|_| rules.has_board) {
            Some(owner) => self.teller.name(&rules.player(owner).name.text),
            None => self.teller.name(&rules.card_zones[deck.zone].name.text),
        };
        let (count, size) = (deck.len(self.shown), self.table.type_size);
        let is_countable =
            count < 2 || (rules.look.card_zones[deck.zone] == Drawn::Row && deck.cards(self.shown).count() == count);
        let suffix = if is_countable { String::new() } else { format!(" {count}") };
        let room = width - 0.6 * size * suffix.len() as f32;
        for name in fitted(&name, 0.9 * size, room, 1).into_iter().filter(|_| size >= SMALLEST_TYPE) {
            sketch.labels.push(Label { text: name + suffix.as_str(), centre, size, color, tag: None });
        }
    }

    /// A name, with a tick once its order is sealed, and the colour of its tag.
    fn plate(&self, sketch: &Sketch<'_>, seat: Seat) -> (String, Color) {
        let (model, shown) = (sketch.model, self.shown);
        let name = self.teller.name(&model.rules.player(seat).name.text);
        let dim = mix(sketch.cloth(), BLACK, 0.4);
        match model.order(shown, seat) {
            _ if !model.turns.is_in_play(shown, seat) => (format!("{name} ✕"), dim),
            Some(_) => (format!("{name} ✓"), dim),
            None if shown.turn() == seat && !shown.is_over() => (name, WHITE),
            None => (name, dim),
        }
    }
}
