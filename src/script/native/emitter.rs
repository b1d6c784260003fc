//! Emitting one function: its variables, its ways to fail, and the dispatch on each node.

use std::collections::HashMap;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, StackSlot, Value as Register};
use cranelift_frontend::{FunctionBuilder, Variable};
use cranelift_module::Module;
use smallvec::SmallVec;

use super::context_field::Field;
use super::traps::{Cause, Trap};
use super::unit::{Unit, Version};
use super::words::Word::{self, Computed, Known};
use super::words::{Lazy, Val, Words, registers};
use crate::board::Board;
use crate::ruleset::Span;
use crate::script::host::Effect;
use crate::script::ir::{Instance, LocalId, Node, Op};
use crate::script::types::{Type, for_seat};
use crate::state::Move;

/// Inlining and unrolling stop at this many nodes in one function,
const FUNCTION_BUDGET: usize = 6_000;
/// and at this many in all.
const UNIT_BUDGET: usize = 60_000;
/// One node can be hundreds of instructions, so those have budgets too.
const FUNCTION_INSTRUCTIONS: usize = 40_000;
const UNIT_INSTRUCTIONS: usize = 200_000;

/// Control has left the current block, so nothing that follows in it can run.
pub(super) struct Diverged;

pub(super) type Flow<T = Val> = Result<T, Diverged>;

#[derive(Clone)]
pub(super) enum Binding {
    /// A local that never changes is just its value, which may be a constant.
    Value(Val),
    Registers(SmallVec<[Variable; 4]>),
    Buffer(Word),
    /// As in [`Lazy::Few`].
    Few(Words),
}

/// A block that several paths may reach, each bringing a value.
pub(super) struct Merge {
    pub block: Block,
    /// Where the value goes, if it does not fit in the block's parameters.
    pub buffer: Option<Word>,
    pub reached: bool,
}

/// One place where `moves` offers, as in an offer.
pub(super) struct Slot {
    pub pattern: Move,
    pub targets: Variable,
}

#[derive(Default)]
pub(super) struct Slots {
    pub list: Vec<Slot>,
    /// Some offer has no slot, so there can be no playout.
    pub spoiled: bool,
}

/// The least and the most that a word can be.
pub(super) type Range = [i64; 2];

/// The script function being emitted, which may be inlined in another.
pub(super) struct Frame<'a> {
    pub instance: &'a Instance,
    pub locals: Vec<Binding>,
    /// Where `continue` and `break` lead, for each enclosing loop.
    pub loops: Vec<[Merge; 2]>,
    pub returns: Option<Merge>,
    /// The call in the ruleset's code that a failure in the prelude is blamed on.
    pub blame: Option<Span>,
}

pub(super) struct Emitter<'e, 'a> {
    pub unit: &'e mut Unit<'a>,
    pub builder: FunctionBuilder<'e>,
    pub version: Version,
    pub frame: Frame<'a>,
    /// The first three parameters of every function, and then the rest.
    pub context: Word,
    pub state: Word,
    pub buffers: Word,
    pub parameters: Vec<Word>,
    /// Buffers are handed out like a stack, and taken back at the end of a statement.
    pub buffers_used: usize,
    pub scratch: Vec<StackSlot>,
    /// The context's `cursor` and `total`, kept in registers by a hook that offers moves.
    pub offers: Option<[Variable; 2]>,
    /// In a playout, where offers go instead.
    pub slots: Option<Slots>,
    /// What is being emitted may run more than once.
    pub in_cycle: bool,
    pub ranges: HashMap<Register, Range>,
    /// The bits that a word may have.
    pub masks: HashMap<Register, u64>,
    /// The node being emitted.
    pub span: Span,
    /// In a profiled game, the spot that it is in.
    pub spot: Option<usize>,
    /// The nodes emitted so far, and those of them that are outside this function's budget.
    pub emitted: usize,
    pub uncounted: usize,
    /// The cell that was last made into a set, and that set.
    pub lone_cell: Option<(Word, Words)>,
    /// Records a site and its operands, and returns.
    trap: Option<Block>,
}

impl<'e, 'a> Emitter<'e, 'a> {
    pub fn new(unit: &'e mut Unit<'a>, mut builder: FunctionBuilder<'e>, version: Version) -> Self {
        let block = builder.create_block();
        builder.append_block_params_for_function_params(block);
        builder.switch_to_block(block);
        builder.seal_block(block);
        let parameters: Vec<Word> = builder.block_params(block).iter().map(|&it| Computed(it)).collect();
        let instance = &unit.instances[version.instance];
        let offers = version.effects.allow(Effect::Offer).then(|| [(); 2].map(|()| builder.declare_var(I64)));
        let mut emitter = Self {
            unit,
            builder,
            version,
            frame: Frame { instance, locals: Vec::new(), loops: Vec::new(), returns: None, blame: None },
            context: parameters[0],
            state: parameters[1],
            buffers: parameters[2],
            parameters: parameters[3..].to_vec(),
            buffers_used: 0,
            scratch: Vec::new(),
            offers,
            slots: None,
            in_cycle: false,
            ranges: HashMap::new(),
            masks: HashMap::new(),
            span: instance.body.span,
            spot: None,
            emitted: 0,
            uncounted: 0,
            lone_cell: None,
            trap: None,
        };
        emitter.read_offers();
        emitter
    }

    /// Returns `result` unless control has diverged, and completes the function.
    pub fn finish(mut self, result: Flow<Word>) {
        if let Ok(result) = result {
            self.write_offers();
            self.leave(result);
        }
        if let Some(trap) = self.trap {
            self.enter(trap);
            let values = self.builder.block_params(trap).to_vec();
            for (field, value) in [Field::TRAP].into_iter().chain(Field::OPERANDS).zip(values) {
                self.set_field(field, Computed(value));
            }
            self.leave(Known(0));
        }
        self.unit.emitted += self.emitted;
        self.unit.largest_function = self.unit.largest_function.max(self.emitted - self.uncounted);
        self.builder.seal_all_blocks();
        self.builder.finalize(self.unit.module.target_config());
    }

    pub fn leave(&mut self, result: Word) {
        let result = self.register(result);
        self.builder.ins().return_(&[result]);
    }

    pub fn board(&self) -> &'a Board {
        self.unit.model.board()
    }

    /// Whether this many more nodes may be spent on inlining or unrolling.
    pub fn can_afford(&self, nodes: usize) -> bool {
        self.emitted - self.uncounted + nodes < FUNCTION_BUDGET && self.unit.emitted < UNIT_BUDGET && self.has_room()
    }

    /// Whether there are so few instructions yet that more may be spent on speed.
    pub fn has_room(&self) -> bool {
        let own = self.builder.func.dfg.num_insts();
        own < FUNCTION_INSTRUCTIONS && self.unit.instructions + own < UNIT_INSTRUCTIONS
    }

    pub fn read_offers(&mut self) {
        for (variable, field) in self.offers.into_iter().flatten().zip([Field::CURSOR, Field::TOTAL]) {
            let value = self.field(field);
            self.define(variable, value);
        }
    }

    pub fn write_offers(&mut self) {
        for (variable, field) in self.offers.into_iter().flatten().zip([Field::CURSOR, Field::TOTAL]) {
            let value = self.current(variable);
            self.set_field(field, value);
        }
    }

    pub fn variable(&mut self, first: Word) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.define(variable, first);
        variable
    }

    pub fn define(&mut self, variable: Variable, value: Word) {
        let value = self.register(value);
        self.builder.def_var(variable, value);
    }

    pub fn current(&mut self, variable: Variable) -> Word {
        Computed(self.builder.use_var(variable))
    }

    /// Goes on in a block that nothing else will jump to.
    pub fn enter(&mut self, block: Block) {
        self.builder.switch_to_block(block);
        self.builder.seal_block(block);
    }

    /// If `test` is not 0, runs `rare` in a cold block, which it must leave.
    pub fn rarely(&mut self, test: Word, rare: impl FnOnce(&mut Self)) {
        if test != Known(0) {
            let [cold, next] = self.fork(test);
            self.builder.set_cold_block(cold);
            self.enter(cold);
            rare(self);
            self.enter(next);
        }
    }

    /// Branches to two new blocks: the first if `test` is not 0.
    pub fn fork(&mut self, test: Word) -> [Block; 2] {
        let (test, blocks) = (self.register(test), [(); 2].map(|()| self.builder.create_block()));
        self.builder.ins().brif(test, blocks[0], &[], blocks[1], &[]);
        blocks
    }

    pub fn fail_if(&mut self, test: Word, cause: Cause, operands: &[Word]) {
        self.rarely(test, |this| _ = this.fail(cause, operands));
    }

    pub fn fail(&mut self, cause: Cause, operands: &[Word]) -> Diverged {
        self.unit.sites.push(Trap { span: self.frame.blame.unwrap_or(self.span), cause });
        let values =
            [Known(self.unit.sites.len() as i64)].into_iter().chain(operands.iter().copied()).chain([Known(0); 3]);
        let args: Vec<BlockArg> = values.take(4).map(|word| self.register(word).into()).collect();
        let trap = *self.trap.get_or_insert_with(|| {
            let block = self.builder.create_block();
            self.builder.set_cold_block(block);
            for _ in &args {
                self.builder.append_block_param(block, I64);
            }
            block
        });
        self.builder.ins().jump(trap, &args);
        Diverged
    }

    /// Takes steps from the budget for `nodes` nodes, and fails if it has run out.
    pub fn charge(&mut self, nodes: usize) {
        let fuel = self.field(Field::FUEL);
        let fuel = self.subtract(fuel, Known(1 + nodes as i64 / 8));
        self.set_field(Field::FUEL, fuel);
        let spent = self.compare(cranelift_codegen::ir::condcodes::IntCC::SignedLessThan, fuel, Known(0));
        self.fail_if(spent, Cause::Steps, &[]);
    }

    pub fn new_buffer(&mut self) -> Word {
        self.buffers_used += 1;
        self.unit.buffers = self.unit.buffers.max(self.buffers_used);
        self.own_buffer(self.buffers_used - 1)
    }

    /// The same value, safe from later changes to the variable that it came from.
    pub fn detach(&mut self, value: Val) -> Val {
        let Val::Buffer { shared: true, .. } = value else {
            return value;
        };
        let address = self.new_buffer();
        self.copy_buffer(address, &value);
        Val::Buffer { address, shared: false }
    }

    /// Starts a local's life with a value.
    pub fn bind(&mut self, local: LocalId, value: Val) {
        let declared = &self.frame.instance.locals[local];
        self.frame.locals[local] = match (declared.changes, registers(self.board(), &declared.ty)) {
            (false, _) => Binding::Value(value),
            (true, Some(count)) => {
                let words = value.words().unwrap_or_default().iter().copied().chain(std::iter::repeat(Known(0)));
                Binding::Registers(words.take(count).map(|word| self.variable(word)).collect())
            }
            (true, None) => {
                let buffer = self.new_buffer();
                self.copy_buffer(buffer, &value);
                Binding::Buffer(buffer)
            }
        };
    }

    pub fn local(&mut self, local: LocalId) -> Val {
        match self.frame.locals[local].clone() {
            Binding::Value(value) => value,
            Binding::Registers(variables) => Val::Words(variables.iter().map(|&it| self.current(it)).collect()),
            Binding::Buffer(address) => Val::Buffer { address, shared: true },
            Binding::Few(cells) => self.work_out(Lazy::Few(cells)),
        }
    }

    pub fn set_local(&mut self, local: LocalId, value: Lazy) {
        if let (&Binding::Buffer(buffer), Lazy::Formula(set)) = (&self.frame.locals[local], &value)
            && set.is_local()
        {
            return self.store_set_in(buffer, set);
        }
        let value = &self.work_out(value);
        match self.frame.locals[local].clone() {
            Binding::Registers(variables) => {
                let words = value.words().unwrap_or_default();
                variables.iter().zip(words).for_each(|(&variable, &word)| self.define(variable, word));
            }
            Binding::Buffer(buffer) => self.copy_buffer(buffer, value),
            Binding::Value(_) | Binding::Few(_) => {}
        }
    }

    /// Evaluates operands in order, and then turns to the node that they belong to.
    pub fn operands(&mut self, operands: &[Node], of: &Node) -> Flow<Vec<Val>> {
        let values = operands.iter().map(|operand| self.emit(operand)).collect();
        self.span = of.span;
        values
    }

    pub fn emit(&mut self, node: &Node) -> Flow {
        self.emitted += 1;
        self.span = node.span;
        let value = match &node.op {
            Op::Constant(values) => Val::constant(self.board(), for_seat(values, self.version.seat), &node.ty),
            Op::Get(local) => self.local(*local),
            Op::Let(local, value) => {
                let changes = self.frame.instance.locals[*local].changes;
                match self.emit_lazily(value)? {
                    Lazy::Few(cells) if !changes => self.frame.locals[*local] = Binding::Few(cells),
                    // A new buffer can be the variable's own.
                    fresh @ (Lazy::Few(_) | Lazy::Formula(_)) if changes => {
                        let value = self.work_out(fresh);
                        self.frame.locals[*local] = Binding::Buffer(self.buffer(&value));
                    }
                    other => {
                        let value = self.work_out(other);
                        let value = if changes { value } else { self.detach(value) };
                        self.bind(*local, value);
                    }
                }
                Val::unit()
            }
            Op::Set(local, value) if self.change_in_place(*local, value) => Val::unit(),
            Op::Set(local, value) => {
                let value = self.emit_lazily(value)?;
                self.set_local(*local, value);
                Val::unit()
            }
            Op::Block(nodes) => {
                let value = self.block(nodes)?;
                self.work_out(value)
            }
            Op::If(parts) => {
                let value = self.branch(parts, &node.ty)?;
                self.work_out(value)
            }
            Op::Loop(it) => self.repeat(it, node)?,
            Op::For(it) => self.at_spot(node.span, |this| this.for_each(it, node))?,
            Op::Break(value) | Op::Return(value) => {
                let value = self.emit(value)?;
                return Err(self.jump_out(&node.op, &value));
            }
            Op::Continue => return Err(self.jump_out(&node.op, &Val::unit())),
            Op::Call(instance, args) => {
                let args = self.operands(args, node)?;
                self.call(*instance, args)?
            }
            Op::Host(function, args) => {
                let value = self.host_lazily(function, args, node)?;
                self.work_out(value)
            }
            Op::Array(items) => {
                let items = self.operands(items, node)?;
                self.array(&items, &node.ty)
            }
            Op::Pack(parts) => {
                let values = self.operands(parts, node)?;
                self.pack(parts.iter().map(|part| &part.ty).zip(&values))
            }
            Op::Part(whole, start) => {
                let whole = self.emit(whole)?;
                self.unpack(&whole, *start, &node.ty)
            }
            Op::Query(query, operands) => {
                let values = self.operands(operands, node)?;
                self.query(*query, &values, &operands[0].ty)
            }
            Op::Change(change, local, operands) => {
                let values = self.operands(operands, node)?;
                self.change(*change, *local, &values);
                Val::unit()
            }
            Op::Foreign => return Err(self.fail(Cause::Unreachable, &[])),
        };
        if node.ty == Type::Never { Err(self.fail(Cause::Unreachable, &[])) } else { Ok(value) }
    }

    /// As [`Emitter::emit`], but a set may be left to be worked out.
    pub fn emit_lazily(&mut self, node: &Node) -> Flow<Lazy> {
        let lazy = match &node.op {
            _ if node.ty != Type::SET => return self.emit(node).map(Lazy::Done),
            Op::Host(function, args) => self.host_lazily(function, args, node),
            Op::Block(nodes) => self.block(nodes),
            Op::If(parts) => self.branch(parts, &node.ty),
            Op::Call(instance, args) => self.operands(args, node).and_then(|args| self.call_lazily(*instance, args)),
            Op::Get(local) if let Binding::Few(cells) = &self.frame.locals[*local] => Ok(Lazy::Few(cells.clone())),
            _ => return self.emit(node).map(Lazy::Done),
        };
        self.emitted += 1;
        lazy
    }

    fn block(&mut self, nodes: &[Node]) -> Flow<Lazy> {
        let outer = self.buffers_used;
        let mut value = Lazy::Done(Val::unit());
        for (index, node) in nodes.iter().enumerate() {
            let before = self.buffers_used;
            value =
                self.at_spot(node.span, |this| this.emit_lazily(node)).inspect_err(|_| self.buffers_used = outer)?;
            if index + 1 < nodes.len() && !matches!(node.op, Op::Let(..)) {
                self.buffers_used = before;
            }
        }
        if !matches!(value, Lazy::Done(Val::Buffer { .. })) && !value.reads_later() {
            self.buffers_used = outer;
        }
        Ok(value)
    }
}
