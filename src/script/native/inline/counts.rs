//! Choosing cells by their counts of neighbours.

use super::Site;
use crate::script::host::Bounds;
use crate::script::native::emitter::Emitter;
use crate::script::native::formula::Formula;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{Val, Words};

/// A bit for each count from 0 to 8 that a call asks for, if its bounds are constants.
pub(super) fn wanted(bounds: Bounds, site: &Site<'_>) -> Option<u16> {
    let (first, last) = (site.words[1].known()?, site.words.last()?.known()?);
    let range = match bounds {
        Bounds::Equal | Bounds::Both => first..=last,
        Bounds::Above => first..=8,
        Bounds::Below => 0..=last,
    };
    Some((0..=8).filter(|count| range.contains(count)).map(|count| 1 << count).sum())
}

impl Emitter<'_, '_> {
    /// For counts in registers.
    pub(super) fn select_by_count(&mut self, bounds: Bounds, site: &Site<'_>) -> Option<Val> {
        let (wanted, counts, board) = (wanted(bounds, site)?, site.args[0].words()?, self.board());
        let mut selected = Words::new();
        for (index, &cells) in board.cells().iter().enumerate() {
            let planes = [0, 1, 2, 3].map(|plane| Formula::Stored(counts[plane * board.words() + index]));
            selected.push(self.one_word(&Formula::counted(&planes, wanted), Known(cells as i64)));
        }
        Some(Val::Words(selected))
    }

    fn one_word(&mut self, formula: &Formula<Word>, cells: Word) -> Word {
        match formula {
            Formula::Empty | Formula::Slid(..) => Known(0),
            Formula::Board => cells,
            Formula::Stored(word) => *word,
            Formula::Pair(logic, parts) => {
                let (first, second) = (self.one_word(&parts[0], cells), self.one_word(&parts[1], cells));
                self.apply(*logic, first, second)
            }
        }
    }
}
