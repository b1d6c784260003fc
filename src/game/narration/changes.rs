//! The sentences that a move gets when its ruleset writes none, from the difference between two views.

use super::differences::{Difference, MAX_NAMED, account_for, journey, lone_journey, one_piece, tell_differences};
use super::sentence::{Sentence, Value};
use crate::board::Cell;
use crate::state::{Deed, Event, Model, Move, Parameter, Piece, Sheet, State};

/// An event, and the position before and after it, all as one viewer sees them.
pub(super) struct Changes<'a> {
    pub model: &'a Model,
    pub event: Event,
    pub before: &'a State,
    pub after: &'a State,
    pub has_used_chance: bool,
}

/// What a move did with the piece that it was about.
#[derive(Clone, Copy)]
enum Lead<'a> {
    Stepped { sheet: &'a Sheet, piece: Piece, from: Cell, to: Cell },
    Placed { sheet: &'a Sheet, piece: Piece, cell: Cell },
}

impl<'a> Changes<'a> {
    /// What the player did.
    pub fn deed(&self) -> Sentence {
        let sentence = match (self.event.deed, self.lead()) {
            (Deed::Hidden, _) => Sentence::stock("secret"),
            (Deed::Agreement, _) => Sentence::stock("agreement"),
            (Deed::Timeout | Deed::FlagFall, _) => Sentence::stock("timeout"),
            (Deed::Resignation, _) => Sentence::stock("resignation"),
            (Deed::Move(_), Some(Lead::Stepped { piece, from, to, .. })) => journey("moved", piece, from, to),
            (Deed::Move(_), Some(Lead::Placed { piece, cell, .. })) => one_piece("placed", piece, cell),
            (Deed::Move(mv), None) => self.choice(mv),
        };
        sentence.with("seat", Value::Seat(self.event.seat))
    }

    fn choice(&self, mv: Move) -> Sentence {
        let parameters = self.parameters(mv);
        let stock = |plain, with_parameters| match parameters {
            Some(parameters) => Sentence::stock(with_parameters).with("parameter", parameters),
            None => Sentence::stock(plain),
        };
        let sentence = match (mv.from(), mv.to()) {
            (Some(from), Some(to)) => {
                stock("chose-between", "chose-between-with").with("from", Value::Cell(from)).with("to", Value::Cell(to))
            }
            (None, Some(cell)) => stock("chose-on", "chose-on-with").with("cell", Value::Cell(cell)),
            (_, None) => stock("chose", "chose-with"),
        };
        sentence.with("action", Value::Name(self.model.actions[mv.action()].name.clone()))
    }

    /// In the ruleset's own words for them, where it has any.
    fn parameters(&self, mv: Move) -> Option<Value> {
        if let (Parameter::Card(card), None) = (mv.parameter()?, mv.second_parameter()) {
            return Some(Value::Cards(vec![card]));
        }
        let name = |parameter: Parameter| {
            let written = self.model.parameter_name(parameter);
            let own = self.model.notes_on(mv.action()).and_then(|notes| notes.parameters.get(&written));
            own.cloned().unwrap_or(written)
        };
        Some(Value::Name(mv.parameters().map(name).collect::<Vec<_>>().join(", ")))
    }

    /// What the dice show, if they have been thrown. The same faces may have been thrown again, or only left lying.
    fn throw(&self) -> Option<Sentence> {
        let (before, after) = (self.model.dice(self.before), self.model.dice(self.after));
        let is_thrown = self.model.has_rolled(self.before, self.after) && (after != before || self.has_used_chance);
        let faces: Vec<String> = after.iter().map(i64::to_string).collect();
        (!faces.is_empty() && is_thrown && !self.after.is_over())
            .then(|| Sentence::stock("dice").with("faces", Value::Name(faces.join(", "))))
    }

    fn lead(&self) -> Option<Lead<'a>> {
        let Deed::Move(mv) = self.event.deed else { return None };
        let to = mv.to()?;
        self.model.layout.sheets.iter().find_map(|sheet| {
            let arrival = sheet.piece_at(self.after, to).filter(|&now| sheet.piece_at(self.before, to) != Some(now))?;
            let Some(from) = mv.from() else { return Some(Lead::Placed { sheet, piece: arrival, cell: to }) };
            let piece = sheet.piece_at(self.before, from).filter(|piece| piece.owner == arrival.owner)?;
            sheet.piece_at(self.after, from).is_none().then_some(Lead::Stepped { sheet, piece, from, to })
        })
    }

    /// What else came of it.
    /// `others` are the orders that were played together with it.
    pub fn effects(&self, others: &[Self]) -> Vec<Sentence> {
        let (lead, mut sentences) = (self.lead(), Vec::new());
        for sheet in &self.model.layout.sheets {
            let mut differences = self.differences(sheet);
            if self.holds_stacks(sheet) {
                sentences.extend(self.stacks(lead));
                // What comes off a stack, or goes onto one, is neither gained nor lost.
                let is_restacking = differences.iter().any(|difference| self.is_stacked(difference.cell));
                let is_all_there = self.all_pieces(self.before) == self.all_pieces(self.after);
                differences.retain(|difference| !(self.is_stacked(difference.cell) || is_restacking && is_all_there));
            }
            let mut journeys = Vec::new();
            for lead in [lead].into_iter().chain(others.iter().map(Self::lead)) {
                match lead {
                    Some(Lead::Stepped { sheet: own, piece, from, to }) if std::ptr::eq(own, sheet) => {
                        account_for(&mut differences, piece, Some(from), to);
                        journeys.push((from, to));
                    }
                    Some(Lead::Placed { sheet: own, piece, cell }) if std::ptr::eq(own, sheet) => {
                        account_for(&mut differences, piece, None, cell);
                    }
                    _ => {}
                }
            }
            while let Some((piece, from, to)) = lone_journey(&differences) {
                account_for(&mut differences, piece, Some(from), to);
                journeys.push((from, to));
                sentences.push(journey("went", piece, from, to));
            }
            sentences.extend(tell_differences(&differences, self.model.rules.fog.is_some()));
            if !self.holds_stacks(sheet) {
                sentences.extend(self.bars(sheet, &journeys));
            }
        }
        sentences.extend(super::tabletop::effects(self.model, self.before, self.after));
        sentences.extend(self.throw());
        sentences
    }

    fn holds_stacks(&self, sheet: &Sheet) -> bool {
        let is_main = std::ptr::eq(sheet, &self.model.layout.sheets[0]);
        is_main && self.model.rules.piles.as_ref().is_some_and(|piles| piles.is_ordered)
    }

    /// Whether a cell has several pieces, before or after. Another top piece there was covered or uncovered, and not lost or changed.
    fn is_stacked(&self, cell: Cell) -> bool {
        self.height(self.before, cell).max(self.height(self.after, cell)) > 1
    }

    fn all_pieces(&self, state: &State) -> u32 {
        self.model.board().cells().cells().map(|cell| self.height(state, cell)).sum()
    }

    fn height(&self, state: &State, cell: Cell) -> u32 {
        self.model.pile(state, cell).iter().map(|&(_, amount)| amount).sum()
    }

    /// What has become of each stack, unless it only went where the move took it.
    fn stacks(&self, lead: Option<Lead<'_>>) -> Vec<Sentence> {
        let origin = |cell: Cell| match lead {
            Some(Lead::Stepped { from, to, .. }) if to == cell => from,
            _ => cell,
        };
        let tell = |cell: Cell| {
            let top = self.model.layout.sheets[0].piece_at(self.after, cell)?;
            let has_changed = self.model.pile(self.before, origin(cell)) != self.model.pile(self.after, cell);
            (has_changed && self.is_stacked(cell)).then(|| {
                let count = Value::Number(self.height(self.after, cell).into());
                match top.owner {
                    Some(seat) => one_piece("stacked", top, cell).with("seat", Value::Seat(seat)),
                    None => one_piece("stacked-neutral", top, cell),
                }
                .with("count", count)
            })
        };
        self.model.board().cells().cells().filter_map(tell).take(MAX_NAMED).collect()
    }

    fn differences(&self, sheet: &Sheet) -> Vec<Difference> {
        let mut changed = self.model.board().no_cells();
        for offset in sheet.sets() {
            let pairs = sheet.set(self.before, offset).iter().zip(sheet.set(self.after, offset));
            changed.iter_mut().zip(pairs).for_each(|(word, (was, now))| *word |= was ^ now);
        }
        let difference =
            |cell| Difference { cell, was: sheet.piece_at(self.before, cell), now: sheet.piece_at(self.after, cell) };
        changed.cells().map(difference).collect()
    }

    /// The changes in the numbers that pieces show.
    fn bars(&self, sheet: &Sheet, journeys: &[(Cell, Cell)]) -> Vec<Sentence> {
        let (model, mut occupied) = (self.model, self.model.board().no_cells());
        sheet.occupied(self.after, &mut occupied);
        let change = |cell: Cell| {
            let piece = sheet.piece_at(self.after, cell)?;
            let bar = model.watched(piece.kind)?;
            let origin = journeys.iter().find(|(_, to)| *to == cell).map_or(cell, |&(from, _)| from);
            let was = model.attribute(self.before, piece, origin, bar);
            let now = model.attribute(self.after, piece, cell, bar);
            (sheet.piece_at(self.before, origin) == Some(piece) && was != now).then(|| {
                let is_pile = model.piles_of(piece).is_some();
                one_piece(
                    if is_pile {
                        "piled"
                    } else if now > was {
                        "rose"
                    } else {
                        "fell"
                    },
                    piece,
                    cell,
                )
                .with("attribute", Value::Name(model.rules.attributes[bar].name.text.clone()))
                .with("was", Value::Number(was.into()))
                .with("now", Value::Number(now.into()))
            })
        };
        let changes: Vec<Sentence> = occupied.cells().filter_map(change).collect();
        if changes.len() > MAX_NAMED {
            return vec![Sentence::stock("many-changed").with("count", Value::Number(changes.len() as i64))];
        }
        changes
    }
}
