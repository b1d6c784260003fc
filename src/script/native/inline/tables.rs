//! Pure functions of cells, directions and seats, as tables that their own bodies fill at load.

use std::ops::Range;

use super::Site;
use crate::script::host::Arg;
use crate::script::native::emitter::Emitter;
use crate::script::native::unit::Table;
use crate::script::native::words::Word::Known;
use crate::script::native::words::{Val, registers};
use crate::script::types::{Plain, Type, Value};

/// Enough for any two cells of an 11 by 11 board.
const MAX_ENTRIES: usize = 16_000;

impl Emitter<'_, '_> {
    pub(super) fn look_up(&mut self, site: &Site<'_>) -> Option<Val> {
        let width = registers(self.board(), &Type::Plain(site.function.result))?;
        let domains =
            site.words.iter().zip(site.function.parameters).map(|(word, plain)| match (word.known(), plain) {
                (Some(word), _) => Some(word..word.checked_add(1)?),
                (None, Plain::Cell) => Some(-1..self.board().geometry().area() as i64),
                (None, Plain::Seat) => Some(-1..self.unit.model.rules.players.len() as i64),
                (None, Plain::Kind) => Some(-1..self.unit.model.rules.kinds.len() as i64),
                (None, Plain::Direction) => Some(0..8),
                (None, _) => None,
            });
        let domains: Vec<Range<i64>> = domains.collect::<Option<_>>()?;
        let len = domains
            .iter()
            .try_fold(1, |len, domain| Some(len * size(domain) as usize).filter(|&it| it <= MAX_ENTRIES))?;
        let key = (std::ptr::from_ref(site.function).addr(), site.words.iter().map(|word| word.known()).collect());
        let table = match self.unit.tables.get(&key) {
            Some(&table) => table,
            None => self.fill(site, &domains, len, width),
        };
        self.unit.tables.insert(key, table);
        let table = table?;
        let index = site.words.iter().zip(&domains).fold(Known(0), |index, (&word, domain)| {
            let (row, offset) = (self.multiply(index, Known(size(domain))), self.subtract(word, Known(domain.start)));
            self.add(row, offset)
        });
        let mut entry = self.table_entry(table, index, len);
        if table.fallible {
            self.refuse_if(entry[width], site);
        }
        entry.truncate(width);
        Some(Val::Words(entry))
    }

    fn fill(&mut self, site: &Site<'_>, domains: &[Range<i64>], len: usize, width: usize) -> Option<Table> {
        let mut args = vec![Arg::default(); domains.len()];
        let mut results = Vec::with_capacity(len);
        for mut index in 0..len as i64 {
            for (arg, domain) in args.iter_mut().zip(domains).rev() {
                (arg.word, index) = (domain.start + index % size(domain), index / size(domain));
            }
            results.push(self.unit.evaluate(site.function, self.version.seat, &args));
            self.unit.can_evaluate().then_some(())?;
        }
        let fallible = results.contains(&None);
        let mut words = Vec::new();
        for result in &results {
            match result {
                Some(Value::Word(word)) => words.push(*word as u64),
                Some(Value::Words(set)) => words.extend_from_slice(set),
                _ => words.resize(words.len() + width, 0),
            }
            words.extend(fallible.then_some(u64::from(result.is_none())));
        }
        let address = self.unit.keep(words).data.expose_provenance();
        Some(Table { address, stride: width + usize::from(fallible), fallible })
    }
}

fn size(domain: &Range<i64>) -> i64 {
    domain.end - domain.start
}
