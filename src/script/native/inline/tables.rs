//! Pure functions of cells, directions and seats, as tables that their own bodies fill at load.

use std::ops::Range;

use cranelift_codegen::ir::InstBuilder;

use super::Site;
use crate::board::Shape;
use crate::ruleset::MAX_SEATS;
use crate::script::host::Arg;
use crate::script::native::emitter::Emitter;
use crate::script::native::formula::Formula;
use crate::script::native::unit::Table;
use crate::script::native::words::Word::{self, Computed, Known};
use crate::script::native::words::{LargeSet, Val, registers};
use crate::script::types::{Plain, Type, Value};

/// Enough for any two cells of an 11 by 11 board.
const MAX_ENTRIES: usize = 16_000;
/// Enough for a set for each cell of a 50 by 50 board.
const MAX_WORDS: usize = 128 << 10;

impl Emitter<'_, '_> {
    /// The table for a call's arguments that are not constants. Each result takes `width` words.
    fn tabulate(&mut self, site: &Site<'_>, width: usize) -> Option<(Table, Vec<Range<i64>>)> {
        let domain = |(word, plain): (&Word, &Plain)| match (word.known(), plain) {
            (Some(word), _) => Some(word..word.checked_add(1)?),
            (None, Plain::Cell) => Some(-1..self.board().geometry().area() as i64),
            (None, Plain::Seat) => Some(-1..self.unit.model.rules.players.len() as i64),
            (None, Plain::Kind) => Some(-1..self.unit.model.rules.kinds.len() as i64),
            (None, Plain::Card) => Some(-1..self.unit.model.rules.cards.len() as i64),
            (None, Plain::Direction) => Some(0..8),
            (None, Plain::Int) => Some(self.tabled_steps(site)),
            (None, Plain::Track) => Some(0..(self.unit.model.rules.tracks.len() * MAX_SEATS) as i64),
            (None, _) => None,
        };
        let domains: Vec<Range<i64>> =
            site.words.iter().zip(site.function.parameters).map(domain).collect::<Option<_>>()?;
        let most = MAX_ENTRIES.min(MAX_WORDS / width.max(1));
        let len =
            domains.iter().try_fold(1, |len, domain| Some(len * size(domain) as usize).filter(|&it| it <= most))?;
        let key = (std::ptr::from_ref(site.function).addr(), site.words.iter().map(|word| word.known()).collect());
        let table = match self.unit.tables.get(&key) {
            Some(&table) => table,
            None => self.fill(site, &domains, len, width),
        };
        self.unit.tables.insert(key, table);
        Some((table?, domains))
    }

    /// A number of steps is looked up as far as the board or a track is long. The body deals with any other.
    fn tabled_steps(&self, site: &Site<'_>) -> Range<i64> {
        let geometry = self.board().geometry();
        if site.arg(Plain::Track).is_some() {
            let routes = self.unit.model.rules.tracks.iter().flat_map(|track| &track.routes);
            return -1..routes.map(|route| route.cells.len() as i64).max().unwrap_or(0) + 2;
        }
        -1..i64::from(geometry.columns.max(geometry.rows)) + 1
    }

    /// A large set, where it lies in its table.
    pub(super) fn look_up_set(&mut self, site: &Site<'_>) -> Option<LargeSet> {
        (site.function.result == Plain::Set).then_some(())?;
        site.known_or(Plain::Int, 0)?;
        let (table, domains) = self.tabulate(site, self.board().words()).filter(|(table, _)| !table.fallible)?;
        let (index, len) = self.entry_index(site, &domains);
        Some(Formula::Stored(self.set_in_table(table, index, len)))
    }

    pub(super) fn look_up(&mut self, site: &Site<'_>) -> Option<Val> {
        let width = registers(self.board(), &Type::Plain(site.function.result))?;
        let (table, domains) = self.tabulate(site, width)?;
        let mut is_beyond = Known(0);
        if let Some(steps) = site.arg(Plain::Int).filter(|steps| steps.known().is_none()) {
            let tabled = self.tabled_steps(site);
            let place = self.add(steps, Known(-tabled.start));
            is_beyond = self.outside(place, Known(size(&tabled)));
        }
        if is_beyond == Known(0) {
            return Some(self.entry_for(site, &domains, table, width));
        }
        let mut result = self.merge(&Type::Plain(site.function.result));
        self.rarely(is_beyond, |this| {
            let value = this.call_body(site.function, site.args);
            this.jump(&mut result, &value);
        });
        let value = self.entry_for(site, &domains, table, width);
        self.jump(&mut result, &value);
        self.resume(result).ok()
    }

    /// Which entry a call needs, and how many there are.
    fn entry_index(&mut self, site: &Site<'_>, domains: &[Range<i64>]) -> (Word, usize) {
        let len = domains.iter().map(size).product::<i64>() as usize;
        let index = site.words.iter().zip(domains).fold(Known(0), |index, (&word, domain)| {
            let (row, offset) = (self.multiply(index, Known(size(domain))), self.subtract(word, Known(domain.start)));
            self.add(row, offset)
        });
        (index, len)
    }

    fn entry_for(&mut self, site: &Site<'_>, domains: &[Range<i64>], table: Table, width: usize) -> Val {
        let (index, len) = self.entry_index(site, domains);
        let mut entry = self.table_entry(table, index, len);
        if table.fallible {
            self.refuse_if(entry[width], site);
        }
        entry.truncate(width);
        Val::Words(entry)
    }

    /// For a board with too many pairs of cells for a table.
    pub(super) fn distance(&mut self, site: &Site<'_>) -> Option<Val> {
        let geometry = Some(self.board().geometry()).filter(|it| !it.wrap && it.extra == 0)?;
        let columns = Known(geometry.columns.into());
        let [(from_column, from_row), (to_column, to_row)] = [site.words[0], site.words[1]].map(|cell| {
            self.require_below(cell, geometry.area(), site);
            let (number, divisor) = (self.register(cell), self.register(columns));
            let row = Computed(self.builder.ins().udiv(number, divisor));
            let (mut start, next_row) = (self.multiply(row, columns), self.add(row, Known(1)));
            if geometry.shape == Shape::HexRectangle {
                let slant = self.shift_right(next_row, Known(1));
                start = self.add(start, slant);
            }
            (self.subtract(cell, start), row)
        });
        let (across, up) = (self.subtract(to_column, from_column), self.subtract(to_row, from_row));
        let third = if geometry.shape == Shape::Square { Known(0) } else { self.add(across, up) };
        let mut longest = Known(0);
        for length in [across, up, third] {
            let opposite = self.subtract(Known(0), length);
            let size = self.max(length, opposite);
            longest = self.max(longest, size);
        }
        Some(self.bounded(longest, [0, (geometry.columns + geometry.rows).into()]).into())
    }

    /// `cell(file, rank)`
    pub(super) fn cell_at(&mut self, site: &Site<'_>) -> Option<Val> {
        let (board, geometry) = (self.board(), self.board().geometry());
        let (columns, rows) = (Known(geometry.columns.into()), Known(geometry.rows.into()));
        let [column, row] = [site.words[0], site.words[1]].map(|number| self.subtract(number, Known(1)));
        let (is_aside, is_beyond) = (self.outside(column, columns), self.outside(row, rows));
        let (is_off, row_start) = (self.or(is_aside, is_beyond), self.multiply(row, columns));
        let index = self.add(row_start, column);
        let mut cell = self.select(is_off, Known(-1), index);
        if board.has_holes() {
            let cells = Val::constant(board, &Value::Words(board.cells()[..].into()), &Type::SET);
            let is_there = self.contains(&cells, cell);
            cell = self.select(is_there, cell, Known(-1));
        }
        Some(self.bounded(cell, [-1, geometry.area() as i64 - 1]).into())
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
