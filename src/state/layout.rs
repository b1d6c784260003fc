//! Where each part of a position lies in the state's words.
//!
//! In order: the header, the variables, the reserves, the cards, the seats, the sheets, the counters, and what the
//! players remember. Those two come last so that the position key is the hash of one unbroken run of words.

use std::ops::Range;

use super::decks::Deck;
use super::words::HEADER;
use crate::ruleset::{Kind, Ruleset, Seat, Viewers};

/// The words of one seat's sealed order: a tag, and then the move.
pub(super) const ORDER_WORDS: usize = 3;

/// Where the fog's words lie. Each seat has a set of the cells in sight, and then a copy of each of the `sets`.
#[derive(Debug)]
pub struct FogWords {
    pub first: usize,
    /// The offsets of the sets of the sheets that fog hides.
    pub sets: Vec<usize>,
    pub set_words: usize,
}

impl FogWords {
    pub(super) fn words_a_seat(&self) -> usize {
        (1 + self.sets.len()) * self.set_words
    }
}

/// A sheet's place in [`Layout::sheets`]. Sheet 0 is the main layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SheetId(pub usize);

/// A layer, or one player's copy of it. It holds at most one piece a cell.
///
/// A piece is a bit in the set of its kind and a bit in the set of its owner. Attributes take 32
/// bits a cell, and are zero wherever no piece has them, so equal positions have equal words.
#[derive(Debug)]
pub struct Sheet {
    pub layer: usize,
    /// Whose copy this is, if each player has one.
    pub holder: Option<Seat>,
    pub kinds: Vec<Stored<Kind>>,
    /// `None` owns the neutral pieces.
    pub owners: Vec<Stored<Option<Seat>>>,
    /// By index into the ruleset's attributes.
    pub attributes: Vec<Stored<usize>>,
    pub words: Range<usize>,
    /// The length of one set.
    pub set_words: usize,
    /// The length of one attribute's table.
    pub table_words: usize,
}

/// Where the set or the table of something begins, among the state's words.
#[derive(Clone, Copy, Debug)]
pub struct Stored<T> {
    pub of: T,
    pub offset: usize,
}

fn offset_of<T: PartialEq>(table: &[Stored<T>], wanted: &T) -> Option<usize> {
    table.iter().find(|entry| entry.of == *wanted).map(|entry| entry.offset)
}

impl Sheet {
    pub fn kind_set(&self, kind: Kind) -> Option<usize> {
        offset_of(&self.kinds, &kind)
    }

    pub fn owner_set(&self, owner: Option<Seat>) -> Option<usize> {
        offset_of(&self.owners, &owner)
    }

    pub fn attribute_table(&self, attribute: usize) -> Option<usize> {
        offset_of(&self.attributes, &attribute)
    }

    /// The offsets of all the sets, of kinds and of owners.
    pub fn sets(&self) -> impl Iterator<Item = usize> + '_ {
        let kinds = self.kinds.iter().map(|entry| entry.offset);
        kinds.chain(self.owners.iter().map(|entry| entry.offset))
    }

    /// The fewest sets whose union is the occupied cells.
    pub fn covering_sets(&self) -> impl Iterator<Item = usize> + '_ {
        let (kinds, owners) = (self.kinds.len(), self.owners.len());
        let (skip, take) = if kinds <= owners { (0, kinds) } else { (kinds, owners) };
        self.sets().skip(skip).take(take)
    }
}

#[derive(Clone, Copy, Debug)]
struct LayerSheets {
    first: usize,
    per_player: bool,
}

#[derive(Debug)]
pub struct Layout {
    pub sheets: Vec<Sheet>,
    layers: Vec<LayerSheets>,
    /// Each variable's first word, or the first seat's.
    pub variables: Vec<usize>,
    /// The same for each reserve, which has a word for each kind that it can hold.
    pub reserves: Vec<usize>,
    pub decks: Vec<Deck>,
    /// The first seat's sealed order, in a game that has simultaneous moves.
    pub orders: Option<usize>,
    /// The first seat's flag for being out, in a game that eliminates players.
    pub out: Option<usize>,
    pub fog: Option<FogWords>,
    pub counters_start: usize,
    pub memory_start: usize,
    pub len: usize,
}

impl Layout {
    pub fn new(rules: &Ruleset) -> Self {
        let mut layout = Self {
            sheets: Vec::new(),
            layers: Vec::new(),
            variables: vec![0; rules.variables.len()],
            reserves: Vec::new(),
            decks: Vec::new(),
            orders: None,
            out: None,
            fog: None,
            counters_start: 0,
            memory_start: 0,
            len: HEADER,
        };
        layout.add_variables(rules, false);
        for reserve in &rules.reserves {
            let first = layout.reserve(reserve.start.len() * rules.copies(reserve.per_player));
            layout.reserves.push(first);
        }
        layout.decks = Deck::all(rules, |words| layout.reserve(words));
        layout.orders = rules.has_simultaneous_moves().then(|| layout.reserve(ORDER_WORDS * rules.players.len()));
        layout.out = rules.eliminates.then(|| layout.reserve(rules.players.len()));
        for (index, layer) in rules.layers.iter().enumerate() {
            layout.layers.push(LayerSheets { first: layout.sheets.len(), per_player: layer.per_player });
            if layer.per_player {
                rules.seats().for_each(|seat| layout.add_sheet(rules, index, Some(seat)));
            } else {
                layout.add_sheet(rules, index, None);
            }
        }
        layout.counters_start = layout.len;
        layout.add_variables(rules, true);
        layout.memory_start = layout.len;
        layout.add_memory(rules);
        layout
    }

    fn add_memory(&mut self, rules: &Ruleset) {
        for index in 0..self.decks.len() {
            let is_hidden = self.decks[index].viewers != Viewers::ALL;
            self.decks[index].bounds =
                is_hidden.then(|| self.reserve(rules.players.len() * rules.cards.len().div_ceil(8)));
        }
        if let Some(fog) = &rules.fog {
            let sets =
                self.sheets.iter().filter(|sheet| fog.layers.contains(&sheet.layer)).flat_map(Sheet::sets).collect();
            let words = FogWords { first: self.len, sets, set_words: rules.board.words() };
            self.reserve(rules.players.len() * words.words_a_seat());
            self.fog = Some(words);
        }
    }

    /// The sheet of a layer that holds this owner's pieces.
    pub fn sheet_id(&self, layer: usize, owner: Option<Seat>) -> SheetId {
        let LayerSheets { first, per_player } = self.layers[layer];
        SheetId(first + owner.filter(|_| per_player).map_or(0, Seat::index))
    }

    pub fn sheet(&self, id: SheetId) -> &Sheet {
        &self.sheets[id.0]
    }

    fn reserve(&mut self, words: usize) -> usize {
        self.len += words;
        self.len - words
    }

    fn add_variables(&mut self, rules: &Ruleset, counters: bool) {
        for (index, variable) in rules.variables.iter().enumerate() {
            if variable.counter == counters {
                let copies = rules.copies(variable.per_player);
                self.variables[index] = self.reserve(copies * variable.start.len());
            }
        }
    }

    fn add_sheet(&mut self, rules: &Ruleset, layer: usize, holder: Option<Seat>) {
        let (start, set_words) = (self.len, rules.board.words());
        let kinds: Vec<Kind> = rules.all_kinds().filter(|&it| rules.kind(it).layer == layer).collect();
        let any = |neutral: bool| kinds.iter().any(|&it| rules.kind(it).neutral == neutral);
        let seats = rules.seats().filter(|&seat| any(false) && holder.is_none_or(|it| it == seat));
        let owners: Vec<_> = seats.map(Some).chain(any(true).then_some(None)).collect();
        let attributes = (0..rules.attributes.len()).filter(|&it| rules.attributes[it].layer == layer);
        let table_words = rules.board.geometry().area().div_ceil(2);
        let sheet = Sheet {
            layer,
            holder,
            kinds: kinds.iter().map(|&of| Stored { of, offset: self.reserve(set_words) }).collect(),
            owners: owners.iter().map(|&of| Stored { of, offset: self.reserve(set_words) }).collect(),
            attributes: attributes.map(|of| Stored { of, offset: self.reserve(table_words) }).collect(),
            words: start..self.len,
            set_words,
            table_words,
        };
        self.sheets.push(sheet);
    }
}
