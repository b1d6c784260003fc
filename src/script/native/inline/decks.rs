//! Reading decks, also where only the running script knows which one is meant.

use cranelift_codegen::ir::condcodes::IntCC;

use super::Site;
use crate::script::host::Inline;
use crate::script::native::emitter::Emitter;
use crate::script::native::unit::Table;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Known};
use crate::script::types::Plain;
use crate::state::{Deck, Slot};

/// What is fixed about a deck.
struct Shape {
    /// The offset of its first word in the state.
    start: Word,
    /// The most cards with which it has a top and a bottom.
    most_with_ends: Word,
}

fn row(deck: &Deck) -> [u64; 2] {
    [deck.words.start as u64, if deck.is_ordered { deck.capacity as u64 } else { 1 }]
}

impl Emitter<'_, '_> {
    fn shape(&mut self, id: Word) -> Option<Shape> {
        let decks = self.unit.model.decks();
        if let Some(index) = id.known() {
            let [start, most_with_ends] = row(decks.get(index as usize)?).map(|word| Known(word as i64));
            return Some(Shape { start, most_with_ends });
        }
        self.unit.spend_words(2 * decks.len()).then_some(())?;
        let address = self.unit.keep(decks.iter().flat_map(row).collect()).data.expose_provenance();
        let entry = self.table_entry(Table { address, stride: 2, fallible: false }, id, decks.len());
        Some(Shape { start: entry[0], most_with_ends: entry[1] })
    }

    /// A deck's size, whether it is empty, or one of its cards.
    pub(super) fn read_deck(&mut self, inline: Inline, site: &Site<'_>) -> Option<Val> {
        let decks = self.unit.model.decks();
        // The first slot of an empty deck reads as no card, so there must be one.
        let end = decks.last().filter(|_| decks.iter().all(|deck| deck.capacity > 0))?.words.end;
        let Shape { start, most_with_ends } = self.shape(site.words[0])?;
        let header = self.state_at_item(start, end, site.blame());
        let len = self.state_word(header, 0);
        let (place, is_refused) = match inline {
            Inline::DeckLength if site.function.result == Plain::Bool => return Some(self.equal(len, Known(0)).into()),
            Inline::DeckLength => return Some(len.into()),
            Inline::CardAt => (site.words[1], self.outside(site.words[1], len)),
            _ => {
                let last = if inline == Inline::TopCard { self.wrapping_add(len, Known(-1)) } else { Known(0) };
                (self.max(last, Known(0)), self.compare(IntCC::UnsignedGreaterThan, len, most_with_ends))
            }
        };
        self.refuse_if(is_refused, site);
        let first = self.shift_left(start, Known(1));
        let index = self.wrapping_add(first, place);
        let entry = self.state_at_slot(index, 2 * (end - 1), site.blame());
        let slot = self.attribute(entry, 1);
        let number = self.and(slot, Known(Slot::NUMBER_MASK));
        Some(self.subtract(number, Known(1)).into())
    }
}
