//! What all the functions of one compilation share: budgets, constants and places that can fail.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use cranelift_jit::JITModule;
use cranelift_module::FuncId;

use super::buffer::Buffer;
use super::traps::Trap;
use super::words::SetPlace;
use crate::board::Direction;
use crate::ruleset::Seat;
use crate::script::host::{self, Arg, Call, Effects, Machine};
use crate::script::ir::{Instance, InstanceId, Op};
use crate::script::probes::Probes;
use crate::script::types::Value;
use crate::state::{Model, State};

/// The steps that host functions may take at load, all together.
const LOAD_STEPS: i64 = 4_000_000;
/// The words that they may produce.
const LOAD_WORDS: usize = 2 << 20;

/// One compiled copy of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Version {
    pub instance: InstanceId,
    pub seat: Seat,
    /// Those of the hook that it runs under.
    pub effects: Effects,
}

/// The results of a host function for all values of its variable arguments.
#[derive(Clone, Copy, Debug)]
pub(super) struct Table {
    pub address: usize,
    /// The words of each entry. If `fallible`, the last is not 0 where the function fails.
    pub stride: usize,
    pub fallible: bool,
}

/// Some steps in one direction, as one slide of a set's bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leap {
    /// What they add to a cell's number.
    pub delta: i64,
    /// The cells that they arrive at.
    pub targets: SetPlace,
}

/// A constant that has a buffer.
struct Kept {
    /// While it lives, no other value has its address.
    _value: Value,
    /// Among the unit's constants.
    index: usize,
}

pub(super) struct Unit<'a> {
    pub model: &'a Model,
    pub instances: &'a [Instance],
    pub probes: Option<&'a mut Probes>,
    pub module: JITModule,
    pub sites: Vec<Trap>,
    pub constants: Vec<Arc<Buffer>>,
    /// By the address of the value.
    kept: HashMap<usize, Kept>,
    /// By the function's address and its constant arguments.
    pub tables: HashMap<(usize, Vec<Option<i64>>), Option<Table>>,
    /// Each cell's ray in a direction.
    pub rays: HashMap<Direction, Table>,
    /// For each mask of directions: the cells that a step arrives at, by what it adds to a cell's number.
    pub targets_by_delta: HashMap<u8, Vec<(i64, Value)>>,
    /// The neighbours of each point of a graph.
    pub links: Option<Table>,
    /// By the direction's index and the number of steps.
    leaps: HashMap<(usize, u32), Leap>,
    /// The functions that are called and not inlined, and those of them still to be compiled.
    pub functions: HashMap<Version, FuncId>,
    pub pending: Vec<(Version, FuncId)>,
    /// By instance: how many places in the scripts call it.
    callers: Vec<usize>,
    /// Those with one caller that have been inlined there, beyond its budget.
    only_copies: HashSet<Version>,
    /// How many calls have been emitted.
    pub calls: usize,
    /// The nodes emitted so far, in all functions.
    pub emitted: usize,
    /// The most that count against one function.
    pub largest_function: usize,
    /// The instructions of the functions that are finished.
    pub instructions: usize,
    /// The most bytes of stack that one of them takes.
    pub largest_frame: usize,
    /// The most buffers that any one function uses.
    pub buffers: usize,
    machine: Machine,
    words_left: usize,
}

fn count_callers(instances: &[Instance]) -> Vec<usize> {
    let mut callers = vec![0; instances.len()];
    let mut pending: Vec<_> = instances.iter().map(|instance| &instance.body).collect();
    while let Some(node) = pending.pop() {
        if let Op::Call(callee, _) = node.op {
            callers[callee] += 1;
        }
        pending.extend(node.parts());
    }
    callers
}

impl<'a> Unit<'a> {
    pub fn new(model: &'a Model, instances: &'a [Instance], probes: Option<&'a mut Probes>, module: JITModule) -> Self {
        Self {
            model,
            instances,
            probes,
            module,
            sites: Vec::new(),
            constants: Vec::new(),
            kept: HashMap::new(),
            tables: HashMap::new(),
            rays: HashMap::new(),
            targets_by_delta: HashMap::new(),
            links: None,
            leaps: HashMap::new(),
            functions: HashMap::new(),
            pending: Vec::new(),
            callers: count_callers(instances),
            only_copies: HashSet::new(),
            calls: 0,
            emitted: 0,
            largest_function: 0,
            instructions: 0,
            largest_frame: 0,
            buffers: 0,
            machine: Machine { fuel: LOAD_STEPS, ..Machine::default() },
            words_left: LOAD_WORDS,
        }
    }

    /// Whether one place calls a function, and this is the first time that the place is emitted.
    pub fn claim_only_copy(&mut self, version: Version) -> bool {
        self.callers[version.instance] == 1
            && !self.functions.contains_key(&version)
            && self.only_copies.insert(version)
    }

    /// Whether there is budget left to run host functions at load.
    pub fn can_evaluate(&self) -> bool {
        self.machine.fuel > 0 && self.words_left > 0
    }

    /// Takes room for a table from the budget, if there is any left.
    pub fn spend_words(&mut self, words: usize) -> bool {
        self.words_left = self.words_left.saturating_sub(words);
        self.can_evaluate()
    }

    /// Runs a pure host function now. If it fails, it must be left to fail at run time.
    pub fn evaluate(&mut self, function: &host::Function, me: Seat, args: &[Arg<'_>]) -> Option<Value> {
        let set_words = function.result.set_words(self.model.board());
        if !self.spend_words(set_words.unwrap_or(0)) {
            return None;
        }
        let mut out = vec![0; set_words.unwrap_or(0)];
        let mut call =
            Call { model: self.model, state: &mut State::default(), machine: &mut self.machine, me, out: &mut out };
        let word = call.run(function, args).ok()?;
        Some(if set_words.is_some() { Value::Words(out.into()) } else { Value::Word(word) })
    }

    /// Keeps some words for as long as the code lives.
    pub fn keep(&mut self, words: Vec<u64>) -> &Buffer {
        self.constants.push(Arc::new(Buffer::new(&words)));
        &self.constants[self.constants.len() - 1]
    }

    /// The words of a constant array or large set, which are kept for as long as the code lives.
    pub fn words_of(&mut self, value: &Value) -> &[u64] {
        self.constant(value).words()
    }

    /// `None` if steps in that direction do not all change a cell's number alike, or if there is no budget left.
    pub fn leap(&mut self, direction: Direction, steps: u32) -> Option<Leap> {
        let (board, key) = (self.model.board(), (direction.index(), steps));
        if let ([stride], 1) = (board.strides(direction), steps) {
            return Some(Leap { delta: stride.delta, targets: SetPlace::of_model(&stride.targets) });
        }
        if !self.leaps.contains_key(&key) {
            self.can_evaluate().then_some(())?;
            let (targets, back) = host::steps_on_board(board, direction, steps)?;
            self.spend_words(board.words() * (1 + steps as usize / 8));
            let targets = SetPlace::of_model(self.keep(targets.to_vec()).words());
            self.leaps.insert(key, Leap { delta: -back, targets });
        }
        self.leaps.get(&key).copied()
    }

    /// The address of a [`Buffer`] that holds a constant array or large set.
    pub fn buffer_of(&mut self, value: &Value) -> usize {
        std::ptr::from_ref(self.constant(value)).expose_provenance()
    }

    fn constant(&mut self, value: &Value) -> &Buffer {
        let (key, items) = match value {
            Value::List(items) => (items.as_ptr().addr(), &items[..]),
            Value::Words(words) => (words.as_ptr().addr(), std::slice::from_ref(value)),
            Value::Word(_) => (0, &[][..]),
        };
        if let Some(known) = self.kept.get(&key) {
            return &self.constants[known.index];
        }
        let mut words = Vec::new();
        for item in items {
            match item {
                Value::Word(word) => words.push(*word as u64),
                Value::Words(set) => words.extend_from_slice(set),
                Value::List(_) => words.push(self.buffer_of(item) as u64),
            }
        }
        self.kept.insert(key, Kept { _value: value.clone(), index: self.constants.len() });
        self.keep(words)
    }
}
