//! The neighbours and lines of a graph, which has no strides to shift by.

use std::collections::BTreeMap;

use super::Site;
use crate::board::{Cell, Graph, bits};
use crate::script::host::Inline;
use crate::script::native::emitter::Emitter;
use crate::script::native::unit::Table;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{Val, Words, known_words};

/// The most neighbours of one point that are kept as a list.
const MAX_FEW: usize = 16;
/// The most runs of points that are tested one by one.
const MAX_RUNS: usize = 64;
/// The most shifts that are written out for the neighbours of a set.
const MAX_SHIFTS: usize = 24;

impl Emitter<'_, '_> {
    /// Whether an inline form holds on this board. Those that go by rows and strides do not know a graph.
    pub(super) fn suits_board(&self, inline: Inline) -> bool {
        let by_strides = matches!(
            inline,
            Inline::Shift
                | Inline::Neighbours
                | Inline::Within
                | Inline::Flood
                | Inline::Rays
                | Inline::LineStarts
                | Inline::HasLine
                | Inline::Counts
                | Inline::OfferSteps
        );
        !by_strides || self.board().graph().is_none()
    }

    /// The forms that a small graph has in place of those.
    pub(super) fn on_graph(&mut self, inline: Inline, site: &Site<'_>) -> Option<Val> {
        let (graph, set) = (self.board().graph()?, site.args.first()?.words()?);
        match inline {
            Inline::Neighbours => self.linked(graph, set).map(Val::Words),
            Inline::InLines => self.runs_on(graph, set, site.words[1]).map(Val::Words),
            Inline::HasLine => {
                let runs = self.runs_on(graph, set, site.words[1])?;
                let is_empty = self.measure(Inline::IsEmpty, &runs);
                Some(self.xor(is_empty, Known(1)).into())
            }
            _ => None,
        }
    }

    fn linked(&mut self, graph: &Graph, set: &[Word]) -> Option<Words> {
        let mut targets: BTreeMap<i64, Vec<u64>> = BTreeMap::new();
        for from in self.board().cells().cells() {
            for &to in graph.links(from) {
                bits::insert(
                    targets.entry(to.index() as i64 - from.index() as i64).or_insert_with(|| vec![0; set.len()]),
                    to,
                );
            }
        }
        (targets.len() <= MAX_SHIFTS).then(|| self.spend(targets.len()))??;
        let mut reached = self.no_cells()?;
        for (delta, targets) in targets {
            let moved = self.slide(set, delta);
            let kept = self.zip(&moved, &known_words(&targets), Self::and);
            reached = self.zip(&reached, &kept, Self::or);
        }
        Some(reached)
    }

    fn runs_on(&mut self, graph: &Graph, set: &[Word], length: Word) -> Option<Words> {
        let length = usize::try_from(length.known()?).ok().filter(|&length| length > 1)?;
        let runs: Vec<&[Cell]> = graph.lines.iter().flat_map(|line| line.windows(length)).take(MAX_RUNS + 1).collect();
        (runs.len() <= MAX_RUNS).then(|| self.spend(runs.len()))??;
        let mut found = self.no_cells()?;
        for run in runs {
            let mut cells = self.board().no_cells();
            cells.extend(run.iter().copied());
            let cells = known_words(&cells);
            let lacking = self.zip(&cells, set, Self::without);
            let lacks_any = self.any(&lacking);
            let whole: Words = cells.iter().map(|&word| self.select(lacks_any, Known(0), word)).collect();
            found = self.zip(&found, &whole, Self::or);
        }
        Some(found)
    }

    /// A point's neighbours, the lowest first, and then -1s.
    pub(super) fn links_of(&mut self, graph: &Graph, cell: Word) -> Option<Words> {
        let (width, rows) =
            (Some(graph.most_links()).filter(|width| (1..=MAX_FEW).contains(width))?, graph.points.len() + 1);
        let table = self.unit.links.unwrap_or_else(|| {
            // The first row is that of `NOWHERE`.
            let mut words = vec![u64::MAX; width * rows];
            for (row, cell) in words.chunks_mut(width).skip(1).zip(self.board().cells().cells()) {
                row.iter_mut().zip(graph.links(cell)).for_each(|(word, link)| *word = link.index() as u64);
            }
            Table { address: self.unit.keep(words).data.expose_provenance(), stride: width, fallible: false }
        });
        self.unit.links = Some(table);
        let row = self.wrapping_add(cell, Known(1));
        Some(self.table_entry(table, row, rows))
    }
}
