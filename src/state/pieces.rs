//! Reading and changing the pieces of a state.

use super::{Model, Sheet, SheetId, State, Stored};
use crate::board::tables::Change;
use crate::board::{Cell, CellSet, bits, tables};
use crate::ruleset::{Kind, Seat};

/// The words of a set on a board whose attribute tables are quick to go over whole.
const SMALL_WORDS: usize = 32;

/// A kind of piece and its owner, who is `None` for a neutral piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub kind: Kind,
    pub owner: Option<Seat>,
}

impl Sheet {
    pub fn set<'a>(&self, state: &'a State, offset: usize) -> &'a [u64] {
        &state.words[offset..offset + self.set_words]
    }

    fn set_mut<'a>(&self, state: &'a mut State, offset: usize) -> &'a mut [u64] {
        &mut state.words[offset..offset + self.set_words]
    }

    pub fn piece_at(&self, state: &State, cell: Cell) -> Option<Piece> {
        let holds = |offset: usize| bits::contains(self.set(state, offset), cell);
        let kind = self.kinds.iter().find(|it| holds(it.offset))?.of;
        let owner = self.owners.iter().find(|it| holds(it.offset))?.of;
        Some(Piece { kind, owner })
    }

    /// Writes the occupied cells to `out`.
    pub fn occupied(&self, state: &State, out: &mut [u64]) {
        out.fill(0);
        self.covering_sets().for_each(|offset| bits::unite(out, self.set(state, offset)));
    }

    pub fn remove(&self, state: &mut State, cell: Cell) {
        self.sets().for_each(|offset| bits::remove(self.set_mut(state, offset), cell));
        self.attributes.iter().for_each(|it| state.set_attribute(it.offset, cell, 0));
    }

    pub fn remove_all(&self, state: &mut State, cells: &[u64]) {
        // An empty cell's attributes are zero already. On a large board, that is worth finding out.
        let held = (!self.attributes.is_empty() && self.set_words > SMALL_WORDS).then(|| {
            let mut held = CellSet::from(cells);
            self.occupied(state, &mut held);
            bits::intersect(&mut held, cells);
            held
        });
        for table in &self.attributes {
            let numbers = &mut state.words[table.offset..][..self.table_words];
            tables::update(numbers, held.as_deref().unwrap_or(cells), Change::Set(0));
        }
        self.sets().for_each(|offset| bits::subtract(self.set_mut(state, offset), cells));
    }

    /// Makes `to` hold whatever `from` holds, and leaves `from` empty.
    pub fn carry(&self, state: &mut State, from: Cell, to: Cell) {
        for offset in self.sets() {
            let set = self.set_mut(state, offset);
            let held = bits::contains(set, from);
            bits::remove(set, from);
            if held { bits::insert(set, to) } else { bits::remove(set, to) }
        }
        for &Stored { offset: table, .. } in &self.attributes {
            let value = state.attribute(table, from);
            state.set_attribute(table, from, 0);
            state.set_attribute(table, to, value);
        }
    }

    /// The two sets that hold a piece's bits.
    pub fn sets_of(&self, piece: Piece) -> impl Iterator<Item = usize> + use<> {
        self.kind_set(piece.kind).into_iter().chain(self.owner_set(piece.owner))
    }
}

impl State {
    /// A cell's entry in the attribute table at `table`.
    pub(crate) fn attribute(&self, table: usize, cell: Cell) -> i32 {
        tables::get(&self.words[table..], cell)
    }

    pub(crate) fn set_attribute(&mut self, table: usize, cell: Cell, value: i32) {
        tables::set(&mut self.words[table..], cell, value);
    }
}

impl Model {
    /// The position that the TOML declares, before the script's `setup`.
    pub(crate) fn declared_state(&self) -> State {
        self.declared.get_or_init(|| self.lay_out()).clone()
    }

    fn lay_out(&self) -> State {
        let mut state = self.blank_state();
        for kind in self.rules.all_kinds() {
            for (owner, cells) in &self.rules.kind(kind).start {
                self.put_all(&mut state, cells, Piece { kind, owner: *owner });
            }
        }
        self.publish_pieces(&mut state);
        self.lay_out_cards(&mut state);
        state
    }

    /// A piece of this kind for a seat, which is ignored if the kind is neutral.
    pub fn piece(&self, kind: Kind, seat: Seat) -> Piece {
        let owner = (!self.rules.kind(kind).neutral).then_some(seat);
        Piece { kind, owner }
    }

    /// The sheet that a piece lies on.
    pub(crate) fn sheet_of(&self, piece: Piece) -> &Sheet {
        let layer = self.rules.kind(piece.kind).layer;
        self.layout.sheet(self.layout.sheet_id(layer, piece.owner))
    }

    /// Every piece that a sheet can hold.
    pub(super) fn pieces_on<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = Piece> + 'a {
        let all = sheet
            .kinds
            .iter()
            .flat_map(|kind| sheet.owners.iter().map(|owner| Piece { kind: kind.of, owner: owner.of }));
        all.filter(|piece| self.rules.kind(piece.kind).neutral == piece.owner.is_none())
    }

    /// The piece on a cell of the main layer.
    pub fn piece_at(&self, state: &State, cell: Cell) -> Option<Piece> {
        self.layout.sheet(SheetId(0)).piece_at(state, cell)
    }

    /// The cells that hold exactly this piece.
    pub fn cells_of(&self, state: &State, piece: Piece) -> CellSet {
        let mut cells = self.board().no_cells();
        self.add_cells_of(state, piece, &mut cells);
        cells
    }

    pub(crate) fn add_cells_of(&self, state: &State, piece: Piece, out: &mut [u64]) {
        let sheet = self.sheet_of(piece);
        if let (Some(kind), Some(owner)) = (sheet.kind_set(piece.kind), sheet.owner_set(piece.owner)) {
            let sets = sheet.set(state, kind).iter().zip(sheet.set(state, owner));
            out.iter_mut().zip(sets).for_each(|(out, (kind, owner))| *out |= kind & owner);
        }
    }

    /// Whether the pieces of a kind have the same cells and owners in two states.
    pub(crate) fn stands_alike(&self, kind: Kind, one: &State, other: &State) -> bool {
        self.layout.sheets.iter().filter_map(|sheet| Some((sheet, sheet.kind_set(kind)?))).all(|(sheet, kind)| {
            let cells = sheet.set(one, kind);
            let same_owners = |&Stored { offset: owner, .. }: &Stored<Option<Seat>>| {
                sheet
                    .set(one, owner)
                    .iter()
                    .zip(sheet.set(other, owner))
                    .zip(cells)
                    .all(|((a, b), cells)| (a ^ b) & cells == 0)
            };
            cells == sheet.set(other, kind) && sheet.owners.iter().all(same_owners)
        })
    }

    /// How many pieces a seat has, on all layers.
    pub fn piece_count(&self, state: &State, seat: Seat) -> u64 {
        let sets = self.layout.sheets.iter().filter_map(|it| Some(it.set(state, it.owner_set(Some(seat))?)));
        sets.map(bits::count).sum()
    }

    /// The attribute of a kind of piece whose changes are pointed out.
    pub fn watched(&self, kind: Kind) -> Option<usize> {
        let piles = self.rules.piles.as_ref().filter(|_| self.rules.kind(kind).layer == 0);
        piles.map(|piles| piles.height).or(self.rules.look.art[kind.index()].watched())
    }

    /// One of a piece's attributes, by its index in the ruleset.
    pub fn attribute(&self, state: &State, piece: Piece, cell: Cell, attribute: usize) -> i32 {
        let table = self.sheet_of(piece).attribute_table(attribute);
        table.map_or(0, |table| state.attribute(table, cell))
    }

    /// Puts a new piece on a cell, in place of whatever its sheet held there.
    pub(crate) fn put(&self, state: &mut State, cell: Cell, piece: Piece) {
        let sheet = self.sheet_of(piece);
        sheet.remove(state, cell);
        sheet.sets_of(piece).for_each(|offset| bits::insert(sheet.set_mut(state, offset), cell));
        self.new_attributes(piece).for_each(|(table, value)| state.set_attribute(table, cell, value));
    }

    pub(crate) fn put_all(&self, state: &mut State, cells: &[u64], piece: Piece) {
        let sheet = self.sheet_of(piece);
        sheet.remove_all(state, cells);
        sheet.sets_of(piece).for_each(|offset| bits::unite(sheet.set_mut(state, offset), cells));
        for (table, value) in self.new_attributes(piece).filter(|&(_, value)| value != 0) {
            tables::update(&mut state.words[table..][..sheet.table_words], cells, Change::Set(value));
        }
    }

    /// The attribute tables of a piece, in declared order, with a new piece's values.
    pub(crate) fn new_attributes(&self, piece: Piece) -> impl Iterator<Item = (usize, i32)> + '_ {
        let sheet = self.sheet_of(piece);
        let declared = self.rules.kind(piece.kind).attributes.iter();
        declared.filter_map(|&(attribute, value)| Some((sheet.attribute_table(attribute)?, value)))
    }
}
