//! A whole random game as one function: `moves`, the draw, the action and the next seat, in a loop.
//!
//! It suits a `moves` whose offers are all outside loops, so that each has a slot of its own with
//! constant cells. It makes the same draws as `Runner::play_random`, and returns to the runner for
//! all that is rare: the end of the game, and a seat with no move.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder};
use cranelift_frontend::Variable;

use super::context_field::Field;
use super::emitter::{Diverged, Emitter, Flow, Slot, Slots};
use super::runtime;
use super::tally::Found;
use super::unit::Table;
use super::words::Word::{self, Computed, Known};
use super::words::{Val, Words};
use crate::ruleset::Seat;
use crate::script::ir::InstanceId;
use crate::script::limits;
use crate::script::offers::Offer;
use crate::script::types::Type;
use crate::state::{Form, Move, OUTCOME, PLY, TURN};

const MAX_SLOTS: usize = 128;

/// The functions that a move's life consists of.
#[derive(Clone, Debug)]
pub struct Playout {
    pub moves: InstanceId,
    pub actions: Vec<(Form, InstanceId)>,
    pub after_move: Option<InstanceId>,
    /// Whether any of them may call `again`.
    pub repeats: bool,
}

/// The move that was drawn.
#[derive(Clone, Copy)]
struct Drawn {
    head: Word,
    from: Word,
    to: Word,
}

/// What the turns of all the seats share.
struct Round<'p> {
    plan: &'p Playout,
    chance: Variable,
    turns: Vec<Block>,
    exit: Block,
}

impl Emitter<'_, '_> {
    pub fn spoil_slots(&mut self) {
        self.slots.iter_mut().for_each(|slots| slots.spoiled = true);
    }

    pub fn fill_slot(&mut self, head: Word, cells: Word, targets: Word) {
        let (Known(head), Known(cells), false) = (head, cells, self.in_cycle) else {
            return self.spoil_slots();
        };
        if targets != Known(0) {
            let slot = Slot { pattern: Move::from_words(head as u64, cells as u64), targets: self.variable(targets) };
            self.slots.get_or_insert_default().list.push(slot);
        }
    }

    /// Emits a function that takes a generator's word and a ply to stop at, and gives the generator back.
    /// It leaves each move in the offers, with its seat as the `start`. Returns false if it cannot be made.
    pub fn playout(mut self, plan: &Playout) -> bool {
        let (rules, chance) = (&self.unit.model.rules, self.variable(self.parameters[0]));
        let round = Round {
            plan,
            chance,
            turns: rules.seats().map(|_| self.builder.create_block()).collect(),
            exit: self.builder.create_block(),
        };
        let turn = self.state_word(self.whole_state(), TURN);
        for seat in rules.moving_seats() {
            let is_theirs = self.equal(turn, Known(seat.index() as i64));
            self.jump_if(is_theirs, round.turns[seat.index()]);
        }
        self.builder.ins().jump(round.exit, &[]);
        if !rules.moving_seats().all(|seat| self.turn(&round, seat)) {
            return false;
        }
        self.enter(round.exit);
        let result = self.current(chance);
        self.finish(Ok(result));
        true
    }

    fn jump_if(&mut self, test: Word, target: Block) {
        let (test, next) = (self.register(test), self.builder.create_block());
        self.builder.ins().brif(test, target, &[], next, &[]);
        self.enter(next);
    }

    fn turn(&mut self, round: &Round<'_>, seat: Seat) -> bool {
        self.builder.switch_to_block(round.turns[seat.index()]);
        self.unit.emitted += std::mem::take(&mut self.emitted);
        self.uncounted = 0;
        (self.version.seat, self.buffers_used) = (seat, 0);
        let [outcome, ply] = [OUTCOME, PLY].map(|word| self.state_word(self.whole_state(), word));
        self.jump_if(outcome, round.exit);
        let is_late = self.compare(IntCC::UnsignedGreaterThanOrEqual, ply, self.parameters[1]);
        self.jump_if(is_late, round.exit);
        self.set_field(Field::ME, Known(seat.index() as i64));
        self.set_field(Field::FUEL, Known(limits::steps(self.board())));

        // A slot that a branch skips must be empty, but the slots are known only once `moves` is emitted.
        let [clearing, body] = [(); 2].map(|()| self.builder.create_block());
        self.builder.ins().jump(clearing, &[]);
        self.builder.switch_to_block(body);
        self.slots = Some(Slots::default());
        let offered = self.inline(round.plan.moves, Vec::new());
        let Slots { list: slots, spoiled } = self.slots.take().unwrap_or_default();
        let has_action = |slot: &Slot| round.plan.actions.iter().any(|it| it.0 == slot.pattern.form());
        if spoiled || slots.len() > MAX_SLOTS || !slots.iter().all(has_action) {
            return false;
        }
        let _: Flow<Diverged> = offered.and_then(|_| self.draw_and_play(round, &slots, ply));
        self.enter(clearing);
        slots.iter().for_each(|slot| self.define(slot.targets, Known(0)));
        self.builder.ins().jump(body, &[]);
        self.builder.seal_block(body);
        true
    }

    fn draw_and_play(&mut self, round: &Round<'_>, slots: &[Slot], ply: Word) -> Flow<Diverged> {
        if slots.is_empty() {
            self.builder.ins().jump(round.exit, &[]);
            return Ok(Diverged);
        }
        let (seat, drawn) = (self.version.seat, self.draw(round, slots));
        self.log(drawn);
        let next_ply = self.add(ply, Known(1));
        self.set_state_word(self.whole_state(), PLY, next_ply);
        self.act(round.plan, slots, drawn)?;
        if let Some(after_move) = round.plan.after_move {
            self.buffers_used = 0;
            self.call(after_move, Vec::new())?;
        }
        if round.plan.repeats {
            let again = self.again();
            self.set_again(false);
            self.jump_if(again, round.turns[self.unit.model.turns.after_move(seat, true).index()]);
        }
        let next = self.unit.model.turns.after_move(seat, false).index();
        self.set_state_word(self.whole_state(), TURN, Known(next as i64));
        self.builder.ins().jump(round.turns[next], &[]);
        Ok(Diverged)
    }

    /// Leaves if there is no move.
    fn draw(&mut self, round: &Round<'_>, slots: &[Slot]) -> Drawn {
        let targets: Words = slots.iter().map(|slot| self.current(slot.targets)).collect();
        let tally = self.tally(&targets);
        let is_stuck = self.equal(tally.total, Known(0));
        self.jump_if(is_stuck, round.exit);
        let before = self.current(round.chance);
        let (after, number) = self.draw_below(before, tally.total);
        self.define(round.chance, after);

        let Found { index, word, before } = self.find(&tally, number);
        let rank = self.subtract(number, before);
        let bit = self.call_address(runtime::select_bit(), &[word, rank]);
        let [head, base, from, relative] = self.constants_of(slots, index);
        let to = self.add(base, bit);
        let origin = self.and(to, relative);
        let from = self.add(origin, from);
        Drawn { head, from: self.on_board(from), to: self.on_board(to) }
    }

    /// A slot's head, first cell, `from`, and a mask that is all ones if `from` is relative to `to`.
    fn constants_of(&mut self, slots: &[Slot], index: Word) -> [Word; 4] {
        let row = |slot: &Slot| {
            let pattern = slot.pattern;
            let mask = -i64::from(pattern.is_relative());
            [pattern.head() as i64, pattern.target_bits().into(), (pattern.origin_bits() as i32).into(), mask]
        };
        let rows: Vec<[i64; 4]> = slots.iter().map(row).collect();
        let address =
            self.unit.keep(rows.as_flattened().iter().map(|&it| it as u64).collect()).data.expose_provenance();
        let entry = self.table_entry(Table { address, stride: 4, fallible: false }, index, rows.len());
        std::array::from_fn(|column| {
            if rows.iter().all(|it| it[column] == rows[0][column]) { Known(rows[0][column]) } else { entry[column] }
        })
    }

    fn log(&mut self, Drawn { head, from, to }: Drawn) {
        let (cursor, high) = (self.field(Field::CURSOR), self.shift_left(from, Known(Move::FROM_SHIFT.into())));
        let cells = self.or(high, to);
        self.write_offer(cursor, [head, cells, Known(1), Known(self.version.seat.index() as i64)]);
        let next = self.add(cursor, Known(size_of::<Offer>() as i64));
        self.set_field(Field::CURSOR, next);
    }

    fn act(&mut self, plan: &Playout, slots: &[Slot], Drawn { head, from, to }: Drawn) -> Flow {
        let actions: Vec<_> =
            plan.actions.iter().filter(|it| slots.iter().any(|slot| slot.pattern.form() == it.0)).collect();
        let (form, mut done) = (self.and(head, Known(Move::FORM_MASK as i64)), self.merge(&Type::UNIT));
        let (packed, shift) = (self.register(head), self.register(Known(Move::PARAMETER_SHIFT.into())));
        let parameter = Computed(self.builder.ins().sshr(packed, shift));
        for (place, &&(wanted, instance)) in actions.iter().enumerate() {
            let other = (place + 1 < actions.len()).then(|| {
                let is_it = self.equal(form, Known(wanted.0.into()));
                let [this, other] = self.fork(is_it);
                self.enter(this);
                other
            });
            let args = [from, to, parameter].into_iter().skip(2 - wanted.cells().min(2));
            self.buffers_used = 0;
            let path =
                self.call(instance, args.take(self.unit.instances[instance].parameters.len()).map(Val::from).collect());
            self.arrive(&mut done, path);
            other.into_iter().for_each(|block| self.enter(block));
        }
        self.resume(done)
    }
}
