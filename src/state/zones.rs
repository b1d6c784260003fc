//! Taking pieces from reserves, heaps and stacks, and adding them. A cell with no zone is a heap of at most one.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{Model, Piece, SheetId, State};
use crate::board::Cell;
use crate::ruleset::{Kind, MAX_SEATS, Piles, Seat};

/// Runs of like pieces, from the bottom up.
pub type Handful = SmallVec<[(Piece, u32); 8]>;

/// One player's copy of a reserve. A shared one has only the first seat's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReserveId {
    pub index: usize,
    pub seat: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Cell(Cell),
    Reserve(ReserveId),
}

impl Zone {
    /// A cell has its own number, and the reserves count down from below `NOWHERE`.
    pub(crate) fn to_word(self) -> i64 {
        match self {
            Self::Cell(cell) => cell.0.into(),
            Self::Reserve(id) => -2 - (id.index * MAX_SEATS + id.seat.index()) as i64,
        }
    }
}

/// Which pieces to take from a zone.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    Top(u32),
    /// One of this kind: the uppermost.
    One(Kind),
}

fn amount_in(pieces: &[(Piece, u32)]) -> u64 {
    pieces.iter().map(|&(_, amount)| u64::from(amount)).sum()
}

fn lay_on(pile: &mut Handful, piece: Piece, amount: u32) {
    match pile.last_mut() {
        _ if amount == 0 => {}
        Some((top, run)) if *top == piece => *run += amount,
        _ => pile.push((piece, amount)),
    }
}

impl Model {
    /// The inverse of [`Zone::to_word`], for any word.
    pub(crate) fn zone(&self, word: i64) -> Option<Zone> {
        if (0..self.board().geometry().area() as i64).contains(&word) {
            return Some(Zone::Cell(Cell(word as u32)));
        }
        let place = usize::try_from((-2_i64).checked_sub(word)?).ok()?;
        let (index, seat) = (place / MAX_SEATS, self.rules.seats().nth(place % MAX_SEATS)?);
        (index < self.rules.reserves.len()).then(|| Zone::Reserve(self.reserve_id(index, seat)))
    }

    pub fn reserve_id(&self, index: usize, seat: Seat) -> ReserveId {
        ReserveId { index, seat: if self.rules.reserves[index].per_player { seat } else { Seat::FIRST } }
    }

    /// Where a reserve's counts lie, one for each kind that it can hold.
    pub(crate) fn reserve_words(&self, id: ReserveId) -> Range<usize> {
        let len = self.rules.reserves[id.index].start.len();
        let first = self.layout.reserves[id.index] + id.seat.index() * len;
        first..first + len
    }

    /// Where it counts one kind, if it can hold that.
    pub(crate) fn reserve_word(&self, id: ReserveId, kind: Kind) -> Option<usize> {
        let place = self.rules.reserves[id.index].start.iter().position(|&(held, _)| held == kind)?;
        Some(self.reserve_words(id).start + place)
    }

    /// What a zone holds. The pieces of a shared reserve count as `taker`'s.
    pub fn contents(&self, state: &State, zone: Zone, taker: Seat) -> Handful {
        match zone {
            Zone::Cell(cell) => self.pile(state, cell),
            Zone::Reserve(id) => {
                let reserve = &self.rules.reserves[id.index];
                let owner = if reserve.per_player { id.seat } else { taker };
                let counts =
                    reserve.start.iter().zip(&state.words[self.reserve_words(id)]).filter(|(_, amount)| **amount > 0);
                counts.map(|(&(kind, _), &amount)| (self.piece(kind, owner), amount as u32)).collect()
            }
        }
    }

    pub fn zone_name(&self, zone: Zone) -> String {
        match zone {
            Zone::Cell(cell) => self.board().name(cell),
            Zone::Reserve(id) => match &self.rules.reserves[id.index] {
                reserve if reserve.per_player => format!("{}'s `{}`", self.rules.player(id.seat).name, reserve.name),
                reserve => format!("`{}`", reserve.name),
            },
        }
    }

    /// The zone that a piece lies in when it is on the board, if there is one.
    pub fn piles_of(&self, piece: Piece) -> Option<&Piles> {
        self.rules.piles.as_ref().filter(|_| self.rules.kind(piece.kind).layer == 0)
    }

    /// The pieces on a cell of the main layer.
    pub fn pile(&self, state: &State, cell: Cell) -> Handful {
        let sheet = self.layout.sheet(SheetId(0));
        let Some(top) = sheet.piece_at(state, cell) else { return Handful::new() };
        let (Some(piles), [height, buried @ ..]) = (&self.rules.piles, &sheet.attributes[..]) else {
            return smallvec![(top, 1)];
        };
        let height = state.attribute(height.offset, cell) as u32;
        if !piles.is_ordered {
            return smallvec![(top, height)];
        }
        let mut pile = Handful::new();
        for bit in (0..height.saturating_sub(1)).map(|level| level * piles.bits) {
            let code =
                state.attribute(buried[bit as usize / 32].offset, cell) as u32 >> (bit % 32) & ((1 << piles.bits) - 1);
            let (kind, owner) = piles.pieces[code as usize];
            lay_on(&mut pile, Piece { kind, owner }, 1);
        }
        lay_on(&mut pile, top, 1);
        pile
    }

    /// Makes a cell of the main layer hold some pieces, which must fit there.
    pub(super) fn set_pile(&self, state: &mut State, cell: Cell, pile: &[(Piece, u32)]) {
        let sheet = self.layout.sheet(SheetId(0));
        let Some(&(top, _)) = pile.last() else { return sheet.remove(state, cell) };
        self.put(state, cell, top);
        let (Some(piles), [height, buried @ ..]) = (&self.rules.piles, &sheet.attributes[..]) else { return };
        let amount = amount_in(pile);
        state.set_attribute(height.offset, cell, amount as i32);
        let pieces = pile.iter().flat_map(|&(piece, amount)| std::iter::repeat_n(piece, amount as usize));
        for (level, piece) in (0..).zip(pieces.take(if piles.is_ordered { amount as usize - 1 } else { 0 })) {
            let code = piles.pieces.iter().position(|&known| known == (piece.kind, piece.owner)).unwrap_or(0) as u32;
            let (table, shift) = (buried[(level * piles.bits) as usize / 32].offset, level * piles.bits % 32);
            state.set_attribute(table, cell, state.attribute(table, cell) | (code << shift) as i32);
        }
    }

    /// Moves pieces from one heap to another, if nothing stands against that. Returns whether it did.
    pub(crate) fn move_between_heaps(&self, state: &mut State, from: Cell, to: Cell, amount: u32) -> bool {
        let sheet = self.layout.sheet(SheetId(0));
        let (Some(piles), [height], Some(piece)) =
            (&self.rules.piles, &sheet.attributes[..], sheet.piece_at(state, from))
        else {
            return false;
        };
        let [source, target] = [from, to].map(|cell| state.attribute(height.offset, cell) as u32);
        let fits = (1..=source).contains(&amount) && target + amount <= piles.capacity;
        if !fits || from == to || (target > 0 && sheet.piece_at(state, to) != Some(piece)) {
            return false;
        }
        if target == 0 {
            self.put(state, to, piece);
        }
        state.set_attribute(height.offset, to, (target + amount) as i32);
        state.set_attribute(height.offset, from, (source - amount) as i32);
        if amount == source {
            sheet.remove(state, from);
        }
        true
    }

    /// Adds pieces on top of those in a zone, or `under` them.
    pub(crate) fn add_to(
        &self,
        state: &mut State,
        zone: Zone,
        pieces: &[(Piece, u32)],
        under: bool,
    ) -> Result<(), String> {
        match zone {
            Zone::Cell(cell) => self.add_to_cell(state, cell, pieces, under),
            Zone::Reserve(id) => {
                pieces.iter().try_for_each(|&(piece, amount)| self.add_to_reserve(state, id, piece.kind, amount))
            }
        }
    }

    pub(super) fn add_to_reserve(
        &self,
        state: &mut State,
        id: ReserveId,
        kind: Kind,
        amount: u32,
    ) -> Result<(), String> {
        let (capacity, name) = (self.rules.reserves[id.index].capacity, || self.zone_name(Zone::Reserve(id)));
        let Some(word) = self.reserve_word(id, kind) else {
            return Err(format!(
                "{} cannot hold a {}, which its `start` does not list",
                name(),
                self.rules.kind(kind).name
            ));
        };
        if state.words[self.reserve_words(id)].iter().sum::<u64>() + u64::from(amount) > capacity.into() {
            return Err(format!("{} is full: its `capacity` is {capacity}", name()));
        }
        state.words[word] += u64::from(amount);
        Ok(())
    }

    pub(super) fn add_to_cell(
        &self,
        state: &mut State,
        cell: Cell,
        pieces: &[(Piece, u32)],
        under: bool,
    ) -> Result<(), String> {
        let Some(&(first, _)) = pieces.iter().find(|(_, amount)| *amount > 0) else { return Ok(()) };
        let name = || self.board().name(cell);
        let Some(piles) = self.piles_of(first) else {
            if amount_in(pieces) > 1 || self.sheet_of(first).piece_at(state, cell).is_some() {
                return Err(format!(
                    "{} has room for one piece; for more, declare a zone with `per_cell = true`",
                    name()
                ));
            }
            self.put(state, cell, first);
            return Ok(());
        };
        let (old, mut pile) = (self.pile(state, cell), Handful::new());
        if amount_in(&old) + amount_in(pieces) > piles.capacity.into() {
            return Err(format!("{} is full: the `capacity` of `{}` is {}", name(), piles.name, piles.capacity));
        }
        let layers: [&[(Piece, u32)]; 2] = if under { [pieces, &old] } else { [&old, pieces] };
        layers.into_iter().flatten().for_each(|&(piece, amount)| lay_on(&mut pile, piece, amount));
        if let Some((stray, _)) = pile.iter().find(|(piece, _)| self.piles_of(*piece).is_none()) {
            return Err(format!("a {} lies on another layer than `{}`", self.rules.kind(stray.kind).name, piles.name));
        } else if pile.len() > 1 && !piles.is_ordered {
            return Err(format!("the pieces on {} must be alike, because `{}` is not `ordered`", name(), piles.name));
        }
        self.set_pile(state, cell, &pile);
        Ok(())
    }

    /// Takes pieces out of a zone. Those of a shared reserve become `taker`'s.
    pub(crate) fn take_from(
        &self,
        state: &mut State,
        zone: Zone,
        wanted: Wanted,
        taker: Seat,
    ) -> Result<Handful, String> {
        let (mut left, name) = (self.contents(state, zone, taker), || self.zone_name(zone));
        let mut taken = Handful::new();
        match wanted {
            Wanted::Top(0) => return Ok(taken),
            _ if left.is_empty() => return Err(format!("{} is empty, so nothing can be taken from it", name())),
            Wanted::One(kind) => {
                let found = left.iter_mut().rfind(|(piece, _)| piece.kind == kind);
                let (piece, amount) =
                    found.ok_or_else(|| format!("{} has no {}", name(), self.rules.kind(kind).name))?;
                *amount -= 1;
                taken.push((*piece, 1));
            }
            Wanted::Top(amount) if u64::from(amount) > amount_in(&left) => {
                return Err(format!(
                    "{} has {} piece(s), so {amount} cannot be taken from it",
                    name(),
                    amount_in(&left)
                ));
            }
            Wanted::Top(amount)
                if matches!(zone, Zone::Reserve(_)) && left.len() > 1 && u64::from(amount) < amount_in(&left) =>
            {
                return Err(format!("{} holds several kinds of piece in no order, so say which to take", name()));
            }
            Wanted::Top(mut amount) => {
                for (piece, run) in left.iter_mut().rev() {
                    let part = amount.min(*run);
                    (*run, amount) = (*run - part, amount - part);
                    lay_on(&mut taken, *piece, part);
                }
                taken.reverse();
            }
        }
        match zone {
            Zone::Cell(cell) => {
                left.retain(|(_, amount)| *amount > 0);
                self.set_pile(state, cell, &left);
            }
            Zone::Reserve(id) => {
                for (word, amount) in
                    left.iter().filter_map(|&(piece, amount)| Some((self.reserve_word(id, piece.kind)?, amount)))
                {
                    state.words[word] = amount.into();
                }
            }
        }
        Ok(taken)
    }
}
