//! Reading and writing the state: pieces, attributes and variables.

use super::Site;
use crate::ruleset::{Kind, Seat};
use crate::script::host::{self, Inline};
use crate::script::native::emitter::Emitter;
use crate::script::native::formula::Formula;
use crate::script::native::memory::StatePlace;
use crate::script::native::sweeps::Use;
use crate::script::native::traps::Cause;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{LargeSet, Lazy, Val, Words};
use crate::script::types::{Plain, Type};
use crate::state::{Piece, Sheet};

/// A sheet with more sets than this is changed by the function's body, which has a loop.
pub(super) const MAX_SETS: usize = 16;

impl<'a> Emitter<'_, 'a> {
    fn sheet(&self, site: &Site<'_>) -> Option<&'a Sheet> {
        self.unit.model.layout.sheets.get(site.known_or(Plain::Layer, 0)? as usize)
    }

    pub(super) fn seat(&self, site: &Site<'_>) -> Option<Seat> {
        let index = site.known_or(Plain::Seat, self.version.seat.index() as i64)?;
        self.unit.model.rules.seats().nth(usize::try_from(index).ok()?)
    }

    pub(super) fn kind(&self, word: Word) -> Option<Kind> {
        self.unit.model.rules.all_kinds().nth(usize::try_from(word.known()?).ok()?)
    }

    /// For a call that gives pieces, or for `empty`: groups of the state's sets. A cell has such a piece if it is in all
    /// the sets of some group.
    pub(super) fn piece_sets(&self, site: &Site<'_>) -> Option<Vec<Vec<usize>>> {
        let model = self.unit.model;
        let owners = match site.function.inline? {
            Inline::Empty | Inline::Occupied => {
                return Some(self.sheet(site)?.covering_sets().map(|set| vec![set]).collect());
            }
            Inline::Pieces(owners) => owners.of(&model.rules, self.seat(site)?),
            _ => return None,
        };
        let Some(kind) = site.arg(Plain::Kind) else {
            let sheet = self.sheet(site)?;
            return Some(owners.filter_map(|owner| sheet.owner_set(owner)).map(|set| vec![set]).collect());
        };
        let kind = self.kind(kind)?;
        let group = |owner| {
            let sheet = model.sheet_of(Piece { kind, owner });
            let owned = sheet.owner_set(owner)?;
            // Where a sheet has one kind of piece, the owner's set says it all.
            Some(if sheet.kinds.len() == 1 { vec![owned] } else { vec![owned, sheet.kind_set(kind)?] })
        };
        Some(owners.filter(|owner| model.rules.kind(kind).neutral == owner.is_none()).filter_map(group).collect())
    }

    /// One word of the cells that such groups hold.
    fn word_of(&mut self, groups: &[Vec<usize>], place: StatePlace, word: usize) -> Word {
        let mut any = Known(0);
        for group in groups {
            let mut all = Known(-1);
            for &offset in group {
                let set = self.state_word(place, offset + word);
                all = self.and(all, set);
            }
            any = self.or(any, all);
        }
        any
    }

    pub(super) fn pieces(&mut self, site: &Site<'_>) -> Option<Val> {
        let (words, groups) = (self.no_cells()?.len(), self.piece_sets(site)?);
        let mut cells = Words::new();
        for (word, &possible) in self.board().cells().iter().enumerate().take(words) {
            let held = self.word_of(&groups, self.whole_state(), word);
            cells.push(self.confined(held, possible));
        }
        if site.function.inline == Some(Inline::Empty) { self.complement(&cells) } else { Some(Val::Words(cells)) }
    }

    /// 1 if such groups hold a cell, which may be -1.
    pub(super) fn holds_piece(&mut self, groups: &[Vec<usize>], cell: Word) -> Word {
        let nowhere = self.outside(cell, Known(self.board().geometry().area() as i64));
        let somewhere = self.select(nowhere, Known(0), cell);
        let place = self.state_at_cell(somewhere, (Cause::Unreachable, &[]));
        let word = self.word_of(groups, place, 0);
        let (shifted, mask) = (self.shift_right(word, somewhere), self.xor(nowhere, Known(1)));
        self.and(shifted, mask)
    }

    /// A cell's bit in the set at `offset`, as 0 or 1.
    fn bit(&mut self, place: StatePlace, offset: usize, cell: Word) -> Word {
        let word = self.state_word(place, offset);
        let shifted = self.shift_right(word, cell);
        self.and(shifted, Known(1))
    }

    /// `piece_at` or `owner_at`.
    pub(super) fn piece_at(&mut self, site: &Site<'_>) -> Option<Val> {
        let sheet = self.sheet(site).filter(|it| it.sets().count() <= MAX_SETS)?;
        let sets: Vec<(usize, usize)> = match site.function.result {
            Plain::Kind => sheet.kinds.iter().map(|it| (it.of.index(), it.offset)).collect(),
            _ => sheet.owners.iter().filter_map(|it| Some((it.of?.index(), it.offset))).collect(),
        };
        let nowhere = self.outside(site.words[0], Known(self.board().geometry().area() as i64));
        let cell = self.select(nowhere, Known(0), site.words[0]);
        let place = self.state_at_cell(cell, site.blame());
        let found = sets.into_iter().fold(Known(-1), |other, (index, offset)| {
            let here = self.bit(place, offset, cell);
            self.select(here, Known(index as i64), other)
        });
        Some(self.select(nowhere, Known(-1), found).into())
    }

    fn is_small(sheet: &&Sheet) -> bool {
        sheet.sets().count() + sheet.attributes.len() <= MAX_SETS
    }

    /// The sheet that `put` or `remove` changes, and for each of its sets whether the cells join it.
    fn membership(&mut self, site: &Site<'_>) -> Option<(&'a Sheet, Vec<Word>)> {
        let model = self.unit.model;
        let Some(kind) = site.arg(Plain::Kind) else {
            let sheet = self.sheet(site).filter(Self::is_small)?;
            return Some((sheet, sheet.sets().map(|_| Known(0)).collect()));
        };
        let seat = self.seat(site)?;
        if let Some(kind) = self.kind(kind) {
            let piece = model.piece(kind, seat);
            let sheet = Some(model.sheet_of(piece)).filter(Self::is_small)?;
            let joins = |offset| Known(sheet.sets_of(piece).any(|it| it == offset).into());
            return Some((sheet, sheet.sets().map(joins).collect()));
        }
        // The kind is chosen at run time, so all kinds must share one sheet and one owner.
        let uniform = model.layout.sheets.len() == 1 && model.rules.kinds.iter().all(|it| !it.neutral);
        let sheet = model.layout.sheets.first().filter(Self::is_small).filter(|_| uniform)?;
        let mut joins: Vec<Word> = sheet.kinds.iter().map(|it| self.equal(kind, Known(it.of.index() as i64))).collect();
        joins.extend(sheet.owners.iter().map(|it| Known((it.of == Some(seat)).into())));
        Some((sheet, joins))
    }

    /// Each attribute table of the sheet that `put` or `remove` changes, and the value that the cells get in it.
    fn new_values(&self, sheet: &Sheet, site: &Site<'_>) -> Option<Vec<(usize, i32)>> {
        let declared: &[(usize, i32)] = match site.arg(Plain::Kind).filter(|_| !sheet.attributes.is_empty()) {
            Some(kind) => &self.unit.model.rules.kind(self.kind(kind)?).attributes,
            None => &[],
        };
        let value =
            |attribute: usize| declared.iter().find(|(own, _)| *own == attribute).map_or(0, |&(_, value)| value);
        Some(sheet.attributes.iter().map(|table| (table.offset, value(table.of))).collect())
    }

    pub(super) fn put_or_remove(&mut self, site: &Site<'_>) -> Option<Val> {
        let (sheet, joins) = self.membership(site)?;
        let values = self.new_values(sheet, site).filter(|it| it.is_empty() || site.arg(Plain::Cell).is_some())?;
        for (table, value) in values {
            let entry = self.state_at_attribute(site.words[0], site.blame());
            self.set_attribute(entry, table, Known(value.into()));
        }
        let (place, cells) = match site.arg(Plain::Cell) {
            Some(cell) => {
                (self.state_at_cell(cell, site.blame()), Words::from_slice(&[self.shift_left(Known(1), cell)]))
            }
            None => (self.whole_state(), Words::from_slice(site.args[0].words()?)),
        };
        if let Some(kind) = site.arg(Plain::Kind) {
            self.require_below(kind, self.unit.model.rules.kinds.len(), site);
        }
        for (offset, joins) in sheet.sets().zip(joins) {
            for (word, &cells) in cells.iter().enumerate() {
                let old = self.state_word(place, offset + word);
                let (with, without) = (self.or(old, cells), self.without(old, cells));
                let new = self.select(joins, with, without);
                self.set_state_word(place, offset + word, new);
            }
        }
        Some(Val::unit())
    }

    pub(super) fn put_or_remove_large(&mut self, site: &Site<'_>, cells: Lazy) -> Option<Val> {
        let (sheet, joins) = self.membership(site)?;
        let values = self.new_values(sheet, site)?;
        if let Some(kind) = site.arg(Plain::Kind) {
            self.require_below(kind, self.unit.model.rules.kinds.len(), site);
        }
        let cells = self.formula_of(cells);
        let cells = if cells.is_local() && values.is_empty() { cells } else { self.stored(&cells) };
        for (table, value) in values {
            self.fill_table(sheet, table, &cells, value);
        }
        self.sweep(&cells, Use::Update, |this, at, cells| {
            for (offset, &joins) in sheet.sets().zip(&joins) {
                let place = this.set_in_state(offset);
                let old = this.read_stretch(place, at, 0);
                let (with, without) = (this.or(old, cells), this.without(old, cells));
                let new = this.select(joins, with, without);
                this.write_stretch(place, at, new);
            }
        });
        Some(Val::unit())
    }

    /// Gives some cells a value in an attribute's table, before their pieces change.
    fn fill_table(&mut self, sheet: &Sheet, table: usize, cells: &LargeSet, value: i32) {
        // An empty cell's attributes are zero already, and most new pieces land on such.
        let occupied = sheet.covering_sets().map(|offset| Formula::Stored(self.set_in_state(offset)));
        let occupied = occupied.fold(Formula::Empty, Formula::or);
        let changing = if value == 0 { cells.clone().and(occupied) } else { cells.clone() };
        let (is_idle, mut done) = (self.is_empty_set(&changing), self.merge(&Type::UNIT));
        let has_work = self.equal(is_idle, Known(0));
        let path = self.leave_unless(has_work, &mut done).map(|()| {
            let args = [Known(table as i64).into(), self.store_set(&changing), Known(value.into()).into()];
            self.call_body(host::named(host::FILL)[0], &args)
        });
        self.arrive(&mut done, path);
        self.enter(done.block);
    }

    pub(super) fn move_piece(&mut self, site: &Site<'_>) -> Option<Val> {
        let (sheet, from, to) = (self.sheet(site).filter(Self::is_small)?, site.words[0], site.words[1]);
        let places = [from, to].map(|cell| self.state_at_cell(cell, site.blame()));
        let bits = [from, to].map(|cell| self.shift_left(Known(1), cell));
        for table in &sheet.attributes {
            let [source, target] = [from, to].map(|cell| self.state_at_attribute(cell, site.blame()));
            let value = self.attribute(source, table.offset);
            self.set_attribute(source, table.offset, Known(0));
            self.set_attribute(target, table.offset, value);
        }
        for offset in sheet.sets() {
            let held = self.bit(places[0], offset, from);
            let arrivals = [Known(0), self.shift_left(held, to)];
            for ((place, bit), arrival) in places.into_iter().zip(bits).zip(arrivals) {
                let old = self.state_word(place, offset);
                let cleared = self.without(old, bit);
                let new = self.or(cleared, arrival);
                self.set_state_word(place, offset, new);
            }
        }
        Some(Val::unit())
    }

    pub(super) fn access_variable(&mut self, site: &Site<'_>) -> Option<Val> {
        let offset = site.words[0].known()? as usize;
        let place = match site.arg(Plain::Seat) {
            Some(seat) => self.state_at_seat(seat, site.blame()),
            None => self.whole_state(),
        };
        if site.function.result != Plain::Unit {
            return Some(self.state_word(place, offset).into());
        }
        self.set_state_word(place, offset, *site.words.last()?);
        Some(Val::unit())
    }
}
