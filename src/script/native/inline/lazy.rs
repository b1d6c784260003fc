//! Host calls that look at how their sets are made, and work out only what is asked.
//!
//! On a large board, one cell's neighbours stay a short list, so that a loop over cells is linear. A flood stops once it
//! has met what it is looking for.

use std::collections::BTreeMap;

use super::Site;
use super::probes::is_quiet;
use crate::board::{CellSet, Direction, Directions, bits};
use crate::script::host::{self, Effect, Function, Inline};
use crate::script::ir::{LocalId, Node, Op};
use crate::script::native::emitter::{Binding, Emitter, Flow};
use crate::script::native::runtime;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{LargeFlood, Lazy, Val, Words};
use crate::script::types::{Plain, Value};

impl Emitter<'_, '_> {
    pub(in crate::script::native) fn work_out(&mut self, lazy: Lazy) -> Val {
        match lazy {
            Lazy::Done(value) => value,
            Lazy::Flood(flood) => Val::Words(self.flood(&flood, false)),
            Lazy::Formula(formula) => self.store_set(&formula),
            Lazy::LargeFlood(flood) => {
                let reached = self.host(flood.function, &flood.args);
                let Some(goal) = flood.goal else { return reached };
                let [reached, goal] = [reached, goal].map(|set| self.formula_of(Lazy::Done(set)));
                self.store_set(&reached.and(goal))
            }
            Lazy::Few(cells) => {
                let (address, list) = (self.new_buffer(), self.stack(cells.len().max(1)));
                self.write_words(list, &cells);
                self.helper(runtime::gather as *const (), &[address, list.0, Known(cells.len() as i64)]);
                Val::Buffer { address, shared: false }
            }
        }
    }

    pub(in crate::script::native) fn host_lazily(
        &mut self,
        function: &'static Function,
        args: &[Node],
        node: &Node,
    ) -> Flow<Lazy> {
        let is_on_sets =
            function.parameters.first() == Some(&Plain::Set) && self.board().words() > 1 && self.has_room();
        let mut operands = Vec::new();
        match (function.inline.filter(|_| is_on_sets), args) {
            (Some(Inline::Contains), [set, cell]) if self.can_probe(set) && is_quiet(cell) => {
                let cell = self.emit(cell)?.word();
                return Ok(Lazy::Done(self.probe(set, cell)?.into()));
            }
            (Some(Inline::And), [set, other]) if self.can_probe(set) && is_quiet(other) && !self.can_probe(other) => {
                match self.emit_lazily(other)? {
                    Lazy::Few(cells) => return self.sift(&cells, true, |this, cell| this.probe(set, cell)),
                    other => operands = vec![self.emit_lazily(set)?, other],
                }
            }
            (Some(inline @ (Inline::And | Inline::Difference)), [first, set]) if self.can_probe(set) => {
                match self.emit_lazily(first)? {
                    Lazy::Few(cells) => {
                        return self.sift(&cells, inline == Inline::And, |this, cell| this.probe(set, cell));
                    }
                    first => operands = vec![first, self.emit_lazily(set)?],
                }
            }
            _ => {
                for (index, arg) in args.iter().enumerate() {
                    let operand = self.emit_lazily(arg)?;
                    let can_wait = !operand.reads_later() || self.changes_nothing(&args[index + 1..]);
                    operands.push(if can_wait { operand } else { Lazy::Done(self.work_out(operand)) });
                }
            }
        }
        self.span = node.span;
        if let Some(lazy) = function.inline.filter(|_| self.has_room()).and_then(|it| self.ask(it, function, &operands))
        {
            return Ok(lazy);
        }
        let is_constant = |operand: &Lazy| match operand {
            Lazy::Done(Val::Words(words)) => words.iter().all(|word| word.known().is_some()),
            other => matches!(other, Lazy::Done(Val::Fixed(_))),
        };
        let runs_at_load = function.effect == Effect::Pure && operands.iter().all(is_constant);
        if self.no_cells().is_none()
            && self.has_room()
            && !runs_at_load
            && let Some(lazy) = self.formulate(function, &operands)
        {
            return Ok(lazy);
        }
        let values: Vec<Val> = operands.into_iter().map(|operand| self.work_out(operand)).collect();
        Ok(self.defer(function, &values).unwrap_or_else(|| Lazy::Done(self.host(function, &values))))
    }

    /// `cells |= few` or `cells -= few` on a large board, which touches only those bits. Returns whether it was such.
    pub(in crate::script::native) fn change_in_place(&mut self, local: LocalId, value: &Node) -> bool {
        let (Binding::Buffer(buffer), Op::Host(function, args)) = (self.frame.locals[local].clone(), &value.op) else {
            return false;
        };
        let (Some(inline @ (Inline::Or | Inline::Difference)), [Node { op: Op::Get(first), .. }, other]) =
            (function.inline, &args[..])
        else {
            return false;
        };
        let cells = match &other.op {
            _ if *first != local || !self.has_room() => return false,
            Op::Get(few) if let Binding::Few(cells) = &self.frame.locals[*few] => cells.clone(),
            Op::Host(convert, cell)
                if let (Some(Inline::Singleton), [Node { op: Op::Get(cell), .. }]) = (convert.inline, &cell[..]) =>
            {
                Words::from_slice(&[self.local(*cell).word()])
            }
            _ => return false,
        };
        let (words, len) = (self.buffer_data(buffer), Known(self.board().words() as i64));
        for cell in cells {
            let (is_there, index) = (self.is_cell(cell), self.shift_right(cell, Known(6)));
            let (index, bit) = (self.select(is_there, index, Known(0)), self.shift_left(is_there, cell));
            let place = self.item_place(words, len, 1, index);
            let old = self.read_words(place, 1)[0];
            let new = if inline == Inline::Or { self.or(old, bit) } else { self.without(old, bit) };
            self.write_words(place, &[new]);
        }
        true
    }

    /// A call whose result can wait.
    fn defer(&mut self, function: &'static Function, args: &[Val]) -> Option<Lazy> {
        let (site, is_large) = (&Site::new(function, args), self.no_cells().is_none());
        match function.inline.filter(|&it| self.has_room() && self.suits_board(it))? {
            Inline::Singleton if is_large => Some(Lazy::Few(site.words[..].into())),
            Inline::Around if is_large && let Some(graph) = self.board().graph() => {
                self.links_of(graph, site.words[0]).map(Lazy::Few)
            }
            Inline::Around if is_large => {
                let directions = site.directions()?;
                Some(Lazy::Few(self.around(site.words[0], directions)))
            }
            Inline::Flood if is_large && args.iter().any(|arg| matches!(arg, Val::Buffer { .. })) => {
                Some(Lazy::LargeFlood(LargeFlood { function, args: args.to_vec(), goal: None }.into()))
            }
            // A flood of constants is worked out at load.
            Inline::Flood if args.iter().flat_map(Val::words).flatten().any(|word| word.known().is_none()) => {
                self.plan_flood(site).map(|flood| Lazy::Flood(flood.into()))
            }
            _ => None,
        }
    }

    /// A call on a set that has not been worked out, if it need not be.
    fn ask(&mut self, inline: Inline, function: &'static Function, operands: &[Lazy]) -> Option<Lazy> {
        let word = |word: Word| Some(Lazy::Done(word.into()));
        match (inline, operands) {
            (Inline::And, [Lazy::Few(cells), Lazy::Done(set)] | [Lazy::Done(set), Lazy::Few(cells)])
            | (Inline::Difference, [Lazy::Few(cells), Lazy::Done(set)]) => {
                self.sift(cells, inline == Inline::And, |this, cell| Ok(this.contains(set, cell))).ok()
            }
            (Inline::And, [Lazy::Few(cells), Lazy::Formula(set)] | [Lazy::Formula(set), Lazy::Few(cells)])
            | (Inline::Difference, [Lazy::Few(cells), Lazy::Formula(set)]) => {
                self.sift(cells, inline == Inline::And, |this, cell| Ok(this.set_has(set, cell))).ok()
            }
            (Inline::Shift, [Lazy::Few(cells), Lazy::Done(direction)]) => {
                let direction = Direction::from_index(direction.word().known()? as usize);
                // Several strides could put the cells out of order, unless there is only one.
                (cells.len() == 1 || self.board().strides(direction).len() == 1).then_some(())?;
                Some(Lazy::Few(
                    cells.iter().flat_map(|&cell| self.around(cell, Directions::from_iter([direction]))).collect(),
                ))
            }
            (Inline::Count, [Lazy::Few(cells)]) => word(self.count_few(cells)),
            (Inline::IsEmpty, [Lazy::Few(cells)]) => {
                let count = self.count_few(cells);
                word(self.equal(count, Known(0)))
            }
            (Inline::First, [Lazy::Few(cells)]) => word(cells.iter().rev().fold(Known(-1), |later, &cell| {
                let is_there = self.is_cell(cell);
                self.select(is_there, cell, later)
            })),
            (Inline::Contains, [Lazy::Few(cells), Lazy::Done(wanted)]) => {
                let matches: Words = cells.iter().map(|&cell| self.equal(cell, wanted.word())).collect();
                let (is_among, is_there) = (self.any(&matches), self.is_cell(wanted.word()));
                word(self.and(is_among, is_there))
            }
            (Inline::And, [Lazy::Flood(flood), Lazy::Done(set)] | [Lazy::Done(set), Lazy::Flood(flood)]) => {
                let (mut flood, set) = (flood.clone(), set.words()?);
                flood.goal = Some(flood.goal.map_or(set.into(), |goal| self.zip(&goal, set, Self::and)));
                Some(Lazy::Flood(flood))
            }
            (Inline::IsEmpty, [Lazy::Flood(flood)]) => {
                let met = self.flood(flood, true);
                word(self.measure(Inline::IsEmpty, &met))
            }
            (Inline::Contains, [Lazy::Flood(flood), Lazy::Done(cell)]) => {
                let only = Lazy::Done(self.singleton(cell.word())?);
                let Lazy::Flood(flood) = self.ask(Inline::And, function, &[Lazy::Flood(flood.clone()), only])? else {
                    return None;
                };
                let met = self.flood(&flood, true);
                let is_missed = self.measure(Inline::IsEmpty, &met);
                word(self.equal(is_missed, Known(0)))
            }
            (Inline::And, [Lazy::LargeFlood(flood), goal] | [goal, Lazy::LargeFlood(flood)])
                if flood.goal.is_none() =>
            {
                let goal = Some(self.work_out(goal.clone()));
                Some(Lazy::LargeFlood(LargeFlood { goal, ..*flood.clone() }.into()))
            }
            (Inline::IsEmpty, [Lazy::LargeFlood(flood)]) => {
                let has_met = self.meets(flood, flood.goal.clone()?);
                word(self.equal(has_met, Known(0)))
            }
            (Inline::Contains, [Lazy::LargeFlood(flood), Lazy::Done(cell)]) if flood.goal.is_none() => {
                let goal = self.work_out(Lazy::Few(Words::from_slice(&[cell.word()])));
                word(self.meets(flood, goal))
            }
            (Inline::Offer, _) => self.offer_few(function, operands),
            _ => None,
        }
    }

    /// 1 if a flood reaches a goal.
    fn meets(&mut self, flood: &LargeFlood, goal: Val) -> Word {
        let directions = flood.args.get(2).cloned().unwrap_or(Known(Directions::ALL.0.into()).into());
        let args = [flood.args[0].clone(), flood.args[1].clone(), directions, goal];
        self.host(host::named(host::MEETS)[0], &args).word()
    }

    /// An offer whose set is a few cells.
    fn offer_few(&mut self, function: &'static Function, operands: &[Lazy]) -> Option<Lazy> {
        let Lazy::Few(cells) = &operands[function.find(Plain::Set)?] else { return None };
        let args: Vec<Val> = operands.iter().map(Lazy::value).collect();
        self.offer_cells(&Site::new(function, &args), cells).map(Lazy::Done)
    }

    /// 1 for a cell, and 0 for -1.
    pub(in crate::script::native) fn is_cell(&mut self, word: Word) -> Word {
        let sign = self.shift_right(word, Known(63));
        self.xor(sign, Known(1))
    }

    fn count_few(&mut self, cells: &[Word]) -> Word {
        cells.iter().fold(Known(0), |count, &cell| {
            let is_there = self.is_cell(cell);
            self.add(count, is_there)
        })
    }

    /// Keeps the cells that pass a test, or those that fail it.
    fn sift(&mut self, cells: &[Word], passing: bool, test: impl Fn(&mut Self, Word) -> Flow<Word>) -> Flow<Lazy> {
        let mut kept = Words::new();
        for &cell in cells {
            let passes = test(self, cell)?;
            kept.push(if passing {
                self.select(passes, cell, Known(-1))
            } else {
                self.select(passes, Known(-1), cell)
            });
        }
        Ok(Lazy::Few(kept))
    }

    /// A word for each amount by which a step in these directions can change a cell's number.
    fn around(&mut self, cell: Word, directions: Directions) -> Words {
        let (board, is_there) = (self.board(), self.is_cell(cell));
        let targets = self.unit.targets_by_delta.entry(directions.0).or_insert_with(|| {
            let mut by_delta: BTreeMap<i64, CellSet> = BTreeMap::new();
            for stride in directions.iter().flat_map(|direction| board.strides(direction)) {
                bits::unite(by_delta.entry(stride.delta).or_insert_with(|| board.no_cells()), &stride.targets);
            }
            by_delta.into_iter().map(|(delta, cells)| (delta, Value::Words(cells[..].into()))).collect()
        });
        let targets = targets.clone();
        let step = |(delta, targets): (i64, Value)| {
            let target = self.add(cell, Known(delta));
            let arrives = self.contains(&Val::Fixed(targets), target);
            let arrives = self.and(arrives, is_there);
            self.select(arrives, target, Known(-1))
        };
        targets.into_iter().map(step).collect()
    }
}
