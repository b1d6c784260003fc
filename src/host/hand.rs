//! From a guest's pointer to their moves.

use emath::Pos2;

use super::protocol::Gesture;
use crate::board::Cell;
use crate::game::Runner;
use crate::scene::{Click, Grip, Laid, Offered, Pointer, Refusal, Slot, Tableau, aim, is_at_hand};
use crate::session::Snapshot;
use crate::state::{Deed, Model, Move};
use crate::words::GameWords;

/// On smaller cells than this, a finger may well have missed.
const SURE_CELL: f32 = 30.0;

/// A position as one page shows it.
pub struct Table<'a> {
    pub model: &'a Model,
    pub snapshot: &'a Snapshot,
    pub tableau: &'a Tableau,
    pub runner: &'a mut Runner,
}

#[derive(Clone, Copy)]
pub enum Pointed {
    /// With its panel.
    Cell(usize, Cell),
    Card(Laid),
    Slot(Slot),
}

/// What one page has begun to do.
#[derive(Clone, Default)]
pub struct Hand {
    pub grip: Grip,
    /// The moves that the guest must choose among.
    pub choices: Vec<Move>,
    /// Why the last click did nothing.
    pub refusal: Option<Refusal>,
    /// A tap has shown a move, and another in the same place will make it.
    pub is_confirming: bool,
}

impl Table<'_> {
    pub fn offered(&self) -> Vec<Offered> {
        let panels = self.model.panels(self.snapshot.side());
        panels.iter().map(|panel| Offered::new(self.model, panel, &self.snapshot.legal)).collect()
    }

    /// A script that fails here only leaves the engine's own answer standing.
    fn with_pointer<T>(&mut self, offered: &Offered, ask: impl FnOnce(&mut Pointer<'_>) -> T) -> T {
        ask(&mut Pointer { runner: self.runner, view: &self.snapshot.view, offered, faults: &mut Vec::new() })
    }

    /// What there is to say of it, which may be nothing.
    pub fn describe(&mut self, pointed: Pointed, words: &GameWords<'_>) -> String {
        match pointed {
            Pointed::Cell(panel, cell) => {
                let own = self.runner.describe(&self.snapshot.view, cell).ok().flatten();
                words.cell(self.model, self.snapshot, (panel, cell), own.as_deref())
            }
            Pointed::Card(Laid { card: Some(card), .. }) if self.model.rules.card(card).pips.is_none() => {
                [vec![words.card(card)], words.card_lines(self.model, card)].concat().join("\n")
            }
            Pointed::Card(_) | Pointed::Slot(_) => String::new(),
        }
    }
}

impl Hand {
    pub fn locate(&self, table: &Table<'_>, point: Pos2) -> Option<Pointed> {
        let Table { model, tableau, snapshot, .. } = table;
        if let Some(laid) = tableau.cards(model, &snapshot.shown).and_then(|cards| cards.card_at(point)) {
            return Some(Pointed::Card(laid));
        } else if let Some(slot) = tableau.slots.iter().find(|slot| slot.rect.contains(point)) {
            return Some(Pointed::Slot(*slot));
        }
        let panels = tableau.grids.iter().zip(table.offered()).enumerate();
        panels.filter(|(_, (grid, _))| model.rules.has_board && grid.window.contains(point)).find_map(
            |(panel, (grid, offered))| {
                Some(Pointed::Cell(panel, aim(model.board(), grid, &offered, &self.grip.selection, point)?))
            },
        )
    }

    pub fn let_go(&mut self) {
        self.grip.selection.let_go();
        *self = Self {
            grip: Grip { selection: std::mem::take(&mut self.grip.selection), ..Grip::default() },
            ..Self::default()
        };
    }

    /// In a turn that only the piece which has just moved can go on with, that piece stays in the hand.
    pub fn begin_position(&mut self, table: &mut Table<'_>) {
        self.let_go();
        let last = table.snapshot.view.events().last().filter(|event| Some(event.seat) == table.snapshot.view.viewer());
        let Some(Deed::Move(mv)) = last.map(|event| event.deed) else { return };
        if let Some(offered) =
            table.offered().iter().find(|offered| mv.to().is_some_and(|cell| offered.is_only_from(cell)))
        {
            self.grip.selection.from = mv.to();
            table.with_pointer(offered, |pointer| pointer.follow_on(&mut self.grip.selection));
        }
    }

    /// Returns whether it points at something else than before.
    pub fn hover(&mut self, pointed: Option<Pointed>, table: &mut Table<'_>) -> bool {
        let (before, selection) = ((self.grip.cell, self.grip.card), &self.grip.selection);
        (self.grip.cell, self.grip.card, self.grip.foreseen) = (None, None, Vec::new());
        match pointed {
            Some(Pointed::Card(laid)) => self.grip.card = Some(laid),
            Some(Pointed::Cell(panel, cell)) => {
                let offered = &table.offered()[panel];
                let meant = table.with_pointer(offered, |pointer| pointer.meant(selection.from, cell));
                let mv = offered
                    .between(selection.from, meant)
                    .into_iter()
                    .find(|&mv| table.model.card_of(mv) == selection.card);
                if let Some(mv) = mv.filter(|_| table.model.rules.look.preview) {
                    self.grip.foreseen = table.runner.preview(&table.snapshot.view, mv).unwrap_or_default();
                }
                self.grip.cell = Some((panel, meant));
            }
            Some(Pointed::Slot(_)) | None => {}
        }
        before != (self.grip.cell, self.grip.card)
    }

    fn click(&mut self, pointed: Pointed, table: &mut Table<'_>) -> Click {
        let (model, snapshot, offered) = (table.model, table.snapshot, table.offered());
        let selection = &mut self.grip.selection;
        match pointed {
            Pointed::Cell(panel, _) if offered[panel].is_empty() => Click::Refused(Refusal::OtherBoard),
            Pointed::Cell(panel, cell) => table.with_pointer(&offered[panel], |pointer| pointer.click(selection, cell)),
            Pointed::Card(laid @ Laid { card: Some(card), .. }) if is_at_hand(model, &snapshot.shown, laid) => {
                match selection.click_card(model, &snapshot.legal, card) {
                    Click::Refused(refusal) => {
                        let told = table.runner.card_refusal(&snapshot.view, card).ok().flatten();
                        Click::Refused(told.map_or(refusal, Refusal::Told))
                    }
                    click => click,
                }
            }
            Pointed::Card(laid) => laid.card.map_or(Click::Selected, |card| Click::Refused(Refusal::Unplayable(card))),
            Pointed::Slot(slot) => {
                let (stock, was_held) = ((slot.reserve.index, slot.kind), selection.stock);
                let is_own = model.reserve_id(slot.reserve.index, snapshot.side()) == slot.reserve;
                let can_go = is_own && offered.iter().any(|offered| offered.drops(model, stock).next().is_some());
                selection.let_go();
                selection.stock = Some(stock).filter(|_| can_go && was_held != Some(stock));
                if can_go { Click::Selected } else { Click::Refused(Refusal::Shelved) }
            }
        }
    }

    /// A finger cannot hover, so its first tap shows what hovering would, where that matters.
    fn needs_second_tap(&self, pointed: Pointed, table: &Table<'_>) -> bool {
        match pointed {
            Pointed::Cell(panel, _) => {
                let covers_several = !table.offered()[panel].turnings.is_empty() && self.grip.selection.from.is_none();
                covers_several || !self.grip.foreseen.is_empty() || table.tableau.grids[panel].cell < SURE_CELL
            }
            Pointed::Card(_) => true,
            Pointed::Slot(_) => false,
        }
    }

    /// Returns the moves to make, in order. It must be the guest's turn.
    pub fn press(&mut self, gesture: Gesture, pointed: Option<Pointed>, table: &mut Table<'_>) -> Vec<Move> {
        let (held, was_confirming) = (self.grip.selection.clone(), self.is_confirming);
        let has_moved = self.hover(pointed, table);
        let is_carrying = held.from.is_some() || held.stock.is_some() || held.card.is_some();
        let is_put_down = matches!(pointed, Some(Pointed::Cell(_, cell)) if is_carrying && Some(cell) != held.from);
        if gesture == Gesture::Drop && !is_put_down {
            return Vec::new();
        }
        (self.refusal, self.choices, self.is_confirming) = (None, Vec::new(), false);
        let Some(pointed) = pointed else {
            self.let_go();
            return Vec::new();
        };
        let moves = match self.click(pointed, table) {
            Click::Play(mv) => vec![mv],
            Click::Chain(moves) => moves,
            Click::Choose(moves) => {
                self.choices = moves;
                Vec::new()
            }
            Click::Refused(refusal) => {
                self.refusal = Some(refusal);
                Vec::new()
            }
            Click::Selected => Vec::new(),
        };
        self.is_confirming = gesture == Gesture::Tap
            && !moves.is_empty()
            && (has_moved || !was_confirming)
            && self.needs_second_tap(pointed, table);
        if self.is_confirming {
            self.grip.selection = held;
            return Vec::new();
        }
        moves
    }
}
