//! The boards as one page shows them, and what can be done on them.

use emath::Pos2;
use serde::Serialize;

use super::hand::{Hand, Table};
use crate::game::Game;
use crate::scene::svg::{self, Gallery};
use crate::scene::{Grip, Offered, Still, Theme, is_at_hand};
use crate::state::{Deed, Move};
use crate::words::Words;

/// The rest can only be clicked.
const MAX_LISTED: usize = 400;
/// With more moves than this that have no cell, they are only in the list.
const MAX_BUTTONS: usize = 4;

type Point = [f32; 2];

#[derive(Serialize)]
pub struct Choice {
    name: String,
    title: String,
    /// Where it is picked up, and where it is put down.
    from: Option<Point>,
    to: Option<Point>,
}

/// A button that makes random moves of one action.
#[derive(Serialize)]
pub struct RandomButton {
    action: usize,
    title: String,
}

#[derive(Serialize)]
pub struct Picture {
    svg: String,
    /// The width of a cell, in the picture's units.
    cell: f32,
    /// The piece that is in the hand, which a drag carries.
    held: Option<Point>,
    /// Where the last move went from and to, for the page to slide its piece.
    slide: Option<[Point; 2]>,
    advice: String,
    is_warning: bool,
    moves: Vec<Choice>,
    buttons: Vec<Choice>,
    random: Vec<RandomButton>,
    /// The moves that a click could have meant.
    choices: Vec<Choice>,
    rotate: Option<String>,
    can_flip: bool,
}

pub struct Painter<'a> {
    pub game: &'a Game,
    pub table: Table<'a>,
    pub hand: &'a Hand,
    pub words: &'a Words,
}

fn point(place: Pos2) -> Point {
    [place.x, place.y].map(|length| (10.0 * length).round() / 10.0)
}

impl Painter<'_> {
    /// A game that is running has too many moves, too often, for a list of them to be any use.
    pub fn paint(mut self, theme: &Theme, gallery: &Gallery, is_running: bool) -> Picture {
        let Table { model, snapshot, tableau, .. } = self.table;
        let hand = self.hand;
        let (rules, names, offered) = (&model.rules, self.words.of(&model.rules), self.table.offered());
        let grip = Grip { legal: snapshot.legal.clone(), ..hand.grip.clone() };
        let still = Still { game: self.game, view: &snapshot.view, shown: &snapshot.shown, flipped: false };
        let mut scenes = still.scenes_on(tableau, theme, &self.words.language, &grip, self.table.runner);
        names.retitle(model, &mut scenes, snapshot.view.viewer());
        for (scene, _) in scenes.iter_mut().zip(&offered).filter(|(_, offered)| !offered.is_empty()) {
            scene.title.iter_mut().for_each(|title| title.color = theme.accent);
        }

        let playable = || snapshot.legal.iter().copied().filter(|&mv| Some(mv) != snapshot.tick);
        let plain: Vec<Move> = playable().filter(|&mv| mv.to().is_none() && model.card_of(mv).is_none()).collect();
        let listed: Vec<Move> = playable().filter(|mv| !is_running || mv.to().is_none()).take(MAX_LISTED).collect();
        let random_button = |action: usize| {
            let title = model
                .notes_on(action)?
                .random_button
                .as_ref()
                .filter(|_| playable().any(|mv| mv.action() == action))?;
            Some(RandomButton { action, title: names.label(title) })
        };
        let last = snapshot
            .view
            .events()
            .last()
            .and_then(|event| if let Deed::Move(mv) = event.deed { Some(mv) } else { None });
        let slide = last.filter(|mv| mv.from().is_some() && tableau.grids.len() == 1).and_then(|mv| self.ends(mv));
        Picture {
            svg: svg::inline(&scenes, gallery, tableau.extent(rules)),
            cell: tableau.grids.first().map_or(0.0, |grid| grid.cell),
            held: self.held(&offered).map(point),
            slide: slide.and_then(|(from, to)| Some([from?, to?])),
            advice: self.advice(&offered),
            is_warning: hand.refusal.is_some(),
            moves: self.named(&listed),
            buttons: self.named(if plain.len() <= MAX_BUTTONS { &plain } else { &[] }),
            random: (0..model.actions.len()).filter_map(random_button).collect(),
            choices: self.named(&hand.choices),
            rotate: self.rotate_title(&offered),
            can_flip: rules.has_board && !rules.look.upright && tableau.grids.iter().all(|grid| grid.can_flip()),
        }
    }

    fn held(&self, offered: &[Offered]) -> Option<Pos2> {
        let from = self.hand.grip.selection.from?;
        Some(self.table.tableau.grids[offered.iter().position(|offered| offered.sources.contains(from))?].centre(from))
    }

    /// A move with a card is picked up at the card.
    fn ends(&self, mv: Move) -> Option<(Option<Point>, Option<Point>)> {
        let Table { model, snapshot, tableau, .. } = self.table;
        let panel = model.panels(snapshot.side()).iter().position(|panel| panel.takes(mv.action())).unwrap_or(0);
        let grid = tableau.grids.get(panel)?;
        let card = model.card_of(mv).and_then(|card| {
            let cards = tableau.cards(model, &snapshot.shown)?.cards;
            let laid =
                cards.into_iter().find(|&laid| laid.card == Some(card) && is_at_hand(model, &snapshot.shown, laid))?;
            Some(laid.rect.left_center() + emath::vec2(laid.exposed / 2.0, 0.0))
        });
        Some((
            mv.from().map(|cell| grid.centre(cell)).or(card).map(point),
            mv.to().map(|cell| point(grid.centre(cell))),
        ))
    }

    fn named(&mut self, moves: &[Move]) -> Vec<Choice> {
        let (model, names) = (self.table.model, self.words.of(&self.table.model.rules));
        let is_choosing = moves == self.hand.choices;
        let mut choices = Vec::new();
        for &mv in moves {
            let own =
                (is_choosing || mv.to().is_none()).then(|| self.table.runner.own_label(&self.table.snapshot.view, mv));
            let title = match own.and_then(|label| label.ok().flatten()) {
                Some(label) => names.text(model, &label),
                None if is_choosing => names.move_title(model, mv),
                None => names.deed(model, Deed::Move(mv), None),
            };
            let (from, to) = self.ends(mv).unwrap_or_default();
            choices.push(Choice { name: model.move_name(mv), title, from, to });
        }
        choices
    }

    fn rotate_title(&self, offered: &[Offered]) -> Option<String> {
        let turnable = offered.iter().find(|offered| offered.turnings.len() > 1)?;
        Some(
            self.words
                .of(&self.table.model.rules)
                .turning(self.table.model, self.hand.grip.selection.turning(turnable)?),
        )
    }

    fn advice(&self, offered: &[Offered]) -> String {
        let (Table { model, snapshot, .. }, names) = (&self.table, self.words.of(&self.table.model.rules));
        match &self.hand.refusal {
            Some(crate::scene::Refusal::Turn(_)) => self.words.say("page-turn-it"),
            Some(refusal) => names.refusal(model, refusal),
            None if self.hand.is_confirming => self.words.say("page-tap-again"),
            None if snapshot.turn.is_none() => String::new(),
            None if !snapshot.status.is_empty() => names.text(model, &snapshot.status),
            None => names.advice(model, &self.hand.grip.selection, offered, &snapshot.legal).unwrap_or_default(),
        }
    }
}
