//! Loops, unrolled where their items are known.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::emitter::{Diverged, Emitter, Flow, Merge};
use super::words::Word::{self, Known};
use super::words::{Lazy, Val};
use crate::script::ir::{For, Loop, Node, Op, Sequence, Stepping};
use crate::script::types::{Type, Value};

/// The most rounds of a loop over a constant list that are unrolled, and of a constant range.
const MAX_UNROLLED_ITEMS: usize = 16;
const MAX_UNROLLED_NUMBERS: i64 = 4;

impl Emitter<'_, '_> {
    /// Emits `round` over and over. It gets the targets of `continue` and `break`, and gives them back.
    pub fn cycle(&mut self, exit: Merge, round: impl FnOnce(&mut Self, &mut [Merge; 2]) -> Flow<()>) -> Flow {
        let (span, emitted, buffers) = (self.span, self.emitted, self.buffers_used);
        let header = self.builder.create_block();
        self.builder.ins().jump(header, &[]);
        self.builder.switch_to_block(header);
        let mut targets = [self.merge(&Type::UNIT), exit];
        let in_cycle = std::mem::replace(&mut self.in_cycle, true);
        let path = round(self, &mut targets).map(|()| Val::unit());
        self.in_cycle = in_cycle;
        let [mut latch, exit] = targets;
        self.arrive(&mut latch, path);
        if self.resume(latch).is_ok() {
            self.span = span;
            self.charge(self.emitted - emitted);
            self.builder.ins().jump(header, &[]);
        }
        self.builder.seal_block(header);
        self.buffers_used = buffers;
        self.resume(exit)
    }

    /// Emits a loop's body, in which `continue` and `break` lead to `targets`.
    fn body(&mut self, body: &Node, targets: &mut [Merge; 2]) -> Flow<()> {
        let spare = [(); 2].map(|()| self.merge(&Type::UNIT));
        self.frame.loops.push(std::mem::replace(targets, spare));
        let path = self.emit(body);
        if let Some(used) = self.frame.loops.pop() {
            *targets = used;
        }
        path.map(drop)
    }

    pub fn repeat(&mut self, it: &Loop, node: &Node) -> Flow {
        let exit = self.merge(&node.ty);
        self.cycle(exit, |this, targets| {
            let test = |this: &mut Self, now: bool, exit: &mut Merge| match it.test.as_ref().filter(|_| now) {
                Some(test) => this.emit(test).and_then(|test| this.leave_unless(test.word(), exit)),
                None => Ok(()),
            };
            test(this, it.test_first, &mut targets[1])?;
            this.body(&it.body, targets)?;
            // As in Rhai, `continue` in a `do` loop skips the test.
            test(this, !it.test_first, &mut targets[1])
        })
    }

    pub fn for_each(&mut self, it: &For, node: &Node) -> Flow {
        let can_unroll = |this: &Self, rounds: usize| rounds <= MAX_UNROLLED_ITEMS && this.can_afford(rounds * it.size);
        match &it.over {
            Sequence::Range(bounds, stepping) => {
                let bounds = self.operands(bounds, node)?;
                let (from, to) = (bounds[0].word(), bounds[1].word());
                match few_numbers(from, to, *stepping).filter(|numbers| can_unroll(self, numbers.len())) {
                    Some(numbers) => self.unroll(it, node, numbers),
                    None => self.over_range(it, node, [from, to], *stepping),
                }
            }
            Sequence::Items(Node { op: Op::Array(items), .. }) if can_unroll(self, items.len()) => {
                let items = self.operands(items, node)?;
                let items = items.into_iter().map(|item| self.detach(item)).collect();
                self.unroll(it, node, items)
            }
            Sequence::Items(array) => match (self.emit(array)?, array.ty.item()) {
                (_, None | Some(Type::Never)) => Ok(Val::unit()),
                (Val::Fixed(Value::List(items)), Some(ty)) if can_unroll(self, items.len()) => {
                    self.unroll(it, node, items.iter().map(|item| Val::constant(self.board(), item, ty)).collect())
                }
                (items, _) => {
                    let items = self.detach(items);
                    let (len, index) = (self.len(&items, &array.ty), self.variable(Known(0)));
                    self.rounds(it, node, |this, exit| {
                        let index = this.next_index(index, len, exit)?;
                        Ok(this.item(&items, &array.ty, index))
                    })
                }
            },
            Sequence::Cells(cells) => match self.emit_lazily(cells)? {
                Lazy::Few(cells) => self.over_few(it, node, &cells),
                other => {
                    let cells = self.work_out(other);
                    self.over_cells(it, node, cells)
                }
            },
        }
    }

    /// Leaves if the variable has reached `len`; otherwise returns it and adds one to it.
    pub fn next_index(&mut self, variable: cranelift_frontend::Variable, len: Word, exit: &mut Merge) -> Flow<Word> {
        let index = self.current(variable);
        let more = self.compare(IntCC::SignedLessThan, index, len);
        self.leave_unless(more, exit)?;
        let next = self.add(index, Known(1));
        self.define(variable, next);
        Ok(index)
    }

    fn unroll(&mut self, it: &For, node: &Node, items: Vec<Val>) -> Flow {
        let mut exit = self.merge(&node.ty);
        let (mut path, buffers) = (Ok(Val::unit()), self.buffers_used);
        for (index, item) in (0..).zip(items) {
            let mut targets = [self.merge(&Type::UNIT), exit];
            it.counter.into_iter().for_each(|counter| self.bind(counter, Known(index).into()));
            self.bind(it.item, item);
            let round = self.body(&it.body, &mut targets).map(|()| Val::unit());
            let [mut next, after] = targets;
            self.arrive(&mut next, round);
            (exit, path, self.buffers_used) = (after, self.resume(next), buffers);
            if path.is_err() {
                break;
            }
        }
        self.arrive(&mut exit, path);
        self.resume(exit)
    }

    /// A `for` loop whose `next` gives the next item, or leaves by the merge that it is given.
    fn rounds(&mut self, it: &For, node: &Node, next: impl FnOnce(&mut Self, &mut Merge) -> Flow) -> Flow {
        let (exit, count) = (self.merge(&node.ty), self.variable(Known(0)));
        self.span = node.span;
        let rounds = self.counter_for(&it.body);
        self.cycle(exit, |this, targets| {
            let item = next(this, &mut targets[1])?;
            if let Some(rounds) = rounds {
                this.count_round(rounds);
            }
            if let Some(counter) = it.counter {
                let index = this.current(count);
                let after = this.add(index, Known(1));
                this.define(count, after);
                this.bind(counter, index.into());
            }
            this.bind(it.item, item);
            this.body(&it.body, targets)
        })
    }

    fn over_range(&mut self, it: &For, node: &Node, [from, to]: [Word; 2], stepping: Stepping) -> Flow {
        let number = self.variable(from);
        let any = self.compare(IntCC::SignedLessThanOrEqual, from, to);
        // An inclusive range may end at the largest number, so it cannot count past its end.
        let going = self.variable(any);
        self.rounds(it, node, |this, exit| {
            let now = this.current(number);
            let (step, more) = match stepping {
                Stepping::Inclusive => {
                    let (more, later) = (this.current(going), this.compare(IntCC::NotEqual, now, to));
                    this.define(going, later);
                    (1, more)
                }
                // Rhai stops before a number whose successor would overflow.
                Stepping::By(step @ 1..) => {
                    let end = this.min(to, Known(i64::MAX - step + 1));
                    (step, this.compare(IntCC::SignedLessThan, now, end))
                }
                Stepping::By(step) => {
                    let end = this.max(to, Known(i64::MIN - (step + 1)));
                    (step, this.compare(IntCC::SignedGreaterThan, now, end))
                }
            };
            this.leave_unless(more, exit)?;
            let next = this.add(now, Known(step));
            this.define(number, next);
            Ok(now.into())
        })
    }

    fn over_few(&mut self, it: &For, node: &Node, cells: &[Word]) -> Flow {
        // Each is written over the one before it, if that was no cell.
        let (room, mut count) = (Known(cells.len() as i64 + 1), Known(0));
        let list = self.stack(cells.len() + 1);
        for &cell in cells {
            let (place, is_there) = (self.item_place(list, room, 1, count), self.is_cell(cell));
            self.write_words(place, &[cell]);
            count = self.add(count, is_there);
        }
        let index = self.variable(Known(0));
        self.rounds(it, node, |this, exit| {
            let index = this.next_index(index, count, exit)?;
            let place = this.item_place(list, room, 1, index);
            Ok(Val::Words(this.read_words(place, 1)))
        })
    }

    fn over_cells(&mut self, it: &For, node: &Node, cells: Val) -> Flow {
        let cells = self.detach(cells);
        let (first, place) = match cells.words() {
            Some(&[only]) => (only, None),
            Some(words) => {
                let place = self.stack(words.len());
                self.write_words(place, words);
                (Known(0), Some(place))
            }
            None => (Known(0), Some(self.spill(&cells, 0))),
        };
        // `index` is that of the word after the one whose remaining bits are in `rest`.
        let (rest, index) = (self.variable(first), self.variable(Known(i64::from(place.is_none()))));
        let len = Known(self.board().words() as i64);
        self.rounds(it, node, |this, exit| {
            if let Some(place) = place {
                let found = this.merge(&Type::UNIT);
                this.cycle(found, |this, [_, found]| {
                    let bits = this.current(rest);
                    let empty = this.equal(bits, Known(0));
                    this.leave_unless(empty, found)?;
                    let index = this.next_index(index, len, exit)?;
                    let word = this.item_place(place, len, 1, index);
                    let word = this.read_words(word, 1)[0];
                    this.define(rest, word);
                    Ok::<(), Diverged>(())
                })?;
            }
            let bits = this.current(rest);
            this.leave_unless(bits, exit)?;
            let (bit, below) = (this.trailing_zeros(bits), this.subtract(bits, Known(1)));
            let remaining = this.and(bits, below);
            this.define(rest, remaining);
            let word = if place.is_some() { this.current(index) } else { Known(1) };
            let end = this.shift_left(word, Known(6));
            let base = this.subtract(end, Known(64));
            let cell = this.add(base, bit);
            Ok(this.on_board(cell).into())
        })
    }
}

/// The numbers of a short constant range that counts up by one.
fn few_numbers(from: Word, to: Word, stepping: Stepping) -> Option<Vec<Val>> {
    let (from, to) = (from.known()?, to.known()?);
    let end = match stepping {
        Stepping::By(1) => to,
        Stepping::Inclusive => to.checked_add(1)?,
        Stepping::By(_) => return None,
    };
    (end.checked_sub(from)? <= MAX_UNROLLED_NUMBERS).then(|| (from..end).map(|it| Known(it).into()).collect())
}
