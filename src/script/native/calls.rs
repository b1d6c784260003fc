//! Calls: of script functions, inlined or not, and of the host and the runtime.
//!
//! Every compiled function takes the context, the state and its first buffer, and returns a word.
//! An entry then takes three words. An inner function takes its arguments, and a place for a
//! result that is not one word.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, InstBuilder, Signature};
use cranelift_module::Module;

use super::context_field::Field;
use super::emitter::{Binding, Emitter, Flow, Frame};
use super::memory::Place;
use super::runtime::{self, MAX_ARGS, WORD_ARGS};
use super::traps::Cause;
use super::unit::{Unit, Version};
use super::words::Word::{self, Computed, Known};
use super::words::{Lazy, Val, registers};
use crate::script::host::{self, Arg, Effect};
use crate::script::ir::InstanceId;
use crate::script::limits::MAX_DEPTH;
use crate::script::types::{Type, Value};
use crate::state::Move;

/// A function of more nodes than this is inlined only into a hook's entry.
const MAX_INLINED: usize = 1_500;

fn signature(unit: &Unit<'_>, parameters: usize) -> Signature {
    let mut signature = unit.module.make_signature();
    signature.params = vec![AbiParam::new(I64); parameters];
    signature.returns = vec![AbiParam::new(I64)];
    signature
}

pub(super) fn entry_signature(unit: &Unit<'_>) -> Signature {
    signature(unit, 6)
}

pub(super) fn inner_signature(unit: &Unit<'_>, instance: InstanceId) -> Signature {
    let types = unit.instances[instance].parameters.iter();
    signature(unit, 4 + types.map(|ty| registers(unit.model.board(), ty).unwrap_or(1)).sum::<usize>())
}

impl Emitter<'_, '_> {
    /// Emits a hook's entry.
    pub fn entry(mut self, then: Option<InstanceId>, is_scaled: bool, is_sight: bool) {
        let count = self.frame.instance.parameters.len();
        let mut words: Vec<Word> = self.parameters.iter().copied().take(count).collect();
        if count > words.len() {
            // See `Move::words`.
            let (packed, shift) = (self.register(words[0]), self.register(Known(Move::FROM_SHIFT.into())));
            words.push(Computed(self.builder.ins().sshr(packed, shift)));
            words[0] = self.and(words[0], Known(u32::MAX.into()));
        }
        let args = words.into_iter().map(Val::from).collect();
        let mut result = self.inline(self.version.instance, args);
        if let (Ok(_), Some(then)) = (&result, then) {
            self.buffers_used = 0;
            result = self.call(then, Vec::new());
        }
        if let (Ok(cells), true, [see]) = (&result, is_sight, host::named(host::SEE)) {
            let cells = cells.clone();
            result = Ok(self.call_body(see, &[cells]));
        }
        let result = result.map(|result| if is_scaled { self.scaled(&result) } else { result.word() });
        self.finish(result);
    }

    /// Emits a function that is called and not inlined.
    pub fn inner(mut self) {
        let instance = self.frame.instance;
        let mut words = self.parameters.iter().copied();
        let out = words.next().unwrap_or(Known(0));
        let args = instance.parameters.iter().map(|ty| match registers(self.board(), ty) {
            Some(count) => Val::Words(words.by_ref().take(count).collect()),
            // The caller's variables cannot change during the call.
            None => Val::Buffer { address: words.next().unwrap_or(Known(0)), shared: false },
        });
        let args = args.collect();
        self.charge(instance.size);
        let result = self.inline(self.version.instance, args).map(|result| {
            match registers(self.board(), &instance.result) {
                Some(0 | 1) => {}
                Some(_) => self.write_words(Place(out), result.words().unwrap_or_default()),
                None => self.copy_buffer(out, &result),
            }
            result.word()
        });
        self.finish(result);
    }

    pub fn call(&mut self, id: InstanceId, args: Vec<Val>) -> Flow {
        self.call_lazily(id, args).map(|result| self.work_out(result))
    }

    pub fn call_lazily(&mut self, id: InstanceId, args: Vec<Val>) -> Flow<Lazy> {
        let instance = &self.unit.instances[id];
        // The prelude is always inlined, so that its failures can name the ruleset's line.
        let can_be_inlined = !instance.recursive && instance.size < MAX_INLINED;
        if instance.in_prelude || (can_be_inlined && self.can_afford(instance.size)) {
            return self.inline_lazily(id, args);
        }
        self.spoil_slots();
        let version = Version { instance: id, ..self.version };
        if can_be_inlined && self.has_room() && self.unit.claim_only_copy(version) {
            return self.inline_only_copy(id, args);
        }
        let function = match self.unit.functions.get(&version) {
            Some(&function) => function,
            None => {
                let signature = inner_signature(self.unit, id);
                let Ok(function) = self.unit.module.declare_anonymous_function(&signature) else {
                    return Err(self.fail(Cause::Unreachable, &[]));
                };
                self.unit.functions.insert(version, function);
                self.unit.pending.push((version, function));
                function
            }
        };
        let count = registers(self.board(), &instance.result);
        let out = if count.is_some() { self.scratch(0).0 } else { self.new_buffer() };
        let mut words = vec![self.context, self.state, self.own_buffer(self.buffers_used), out];
        for (arg, ty) in args.iter().zip(&instance.parameters) {
            match registers(self.board(), ty) {
                Some(count) => words.extend(arg.words().unwrap_or_default().iter().take(count)),
                None => words.push(self.buffer(arg)),
            }
        }
        let result = self.deeper(|this| {
            let callee = this.unit.module.declare_func_in_func(function, this.builder.func);
            // The system may put two functions further apart than a relative call can reach.
            this.builder.func.dfg.ext_funcs[callee].colocated = false;
            let registers: Vec<_> = words.iter().map(|&word| this.register(word)).collect();
            let call = this.builder.ins().call(callee, &registers);
            Computed(this.builder.inst_results(call)[0])
        });
        self.show_spot();
        Ok(Lazy::Done(self.returned(count, result, out)))
    }

    /// A function that is called from one place adds no code by being inlined there, and takes a quarter of the time
    /// to compile. It has a budget of its own, as it would if it were called.
    fn inline_only_copy(&mut self, id: InstanceId, args: Vec<Val>) -> Flow<Lazy> {
        let (start, uncounted) = (self.emitted, self.uncounted);
        self.uncounted = start;
        let result = self.inline_lazily(id, args);
        self.uncounted = uncounted + (self.emitted - start);
        result
    }

    /// Makes a call one level deeper, and passes on its failure.
    fn deeper(&mut self, call: impl FnOnce(&mut Self) -> Word) -> Word {
        self.unit.calls += 1;
        let depth = self.field(Field::DEPTH);
        let too_deep = self.compare(IntCC::SignedGreaterThanOrEqual, depth, Known(MAX_DEPTH as i64));
        self.fail_if(too_deep, Cause::Depth, &[]);
        let deeper = self.add(depth, Known(1));
        self.set_field(Field::DEPTH, deeper);
        self.write_offers();
        let result = call(self);
        let failed = self.field(Field::TRAP);
        self.rarely(failed, |this| this.leave(Known(0)));
        self.read_offers();
        self.set_field(Field::DEPTH, depth);
        result
    }

    /// A call's result, which takes `count` registers: in its one word, or else at `out`.
    fn returned(&mut self, count: Option<usize>, word: Word, out: Word) -> Val {
        match count {
            Some(1) => word.into(),
            Some(count) => Val::Words(self.read_words(Place(out), count)),
            None => Val::Buffer { address: out, shared: false },
        }
    }

    pub fn inline(&mut self, id: InstanceId, args: Vec<Val>) -> Flow {
        self.inline_lazily(id, args).map(|result| self.work_out(result))
    }

    fn inline_lazily(&mut self, id: InstanceId, args: Vec<Val>) -> Flow<Lazy> {
        let instance = &self.unit.instances[id];
        let frame = Frame {
            instance,
            locals: vec![Binding::Value(Val::unit()); instance.locals.len()],
            loops: Vec::new(),
            returns: instance.has_return.then(|| self.merge(&instance.result)),
            blame: instance.in_prelude.then(|| self.frame.blame.unwrap_or(self.span)),
        };
        let caller = std::mem::replace(&mut self.frame, frame);
        args.into_iter().enumerate().for_each(|(local, arg)| self.bind(local, arg));
        let path = self.at_spot(instance.body.span, |this| this.emit_lazily(&instance.body));
        match std::mem::replace(&mut self.frame, caller).returns {
            Some(mut merge) => {
                self.arrive_lazily(&mut merge, path);
                self.resume(merge).inspect(|_| self.show_spot()).map(Lazy::Done)
            }
            None => path,
        }
    }

    /// Calls a function of the runtime with the context and `args`, and fails if it does.
    pub fn helper(&mut self, function: *const (), args: &[Word]) -> Word {
        let words: Vec<Word> = [self.context].into_iter().chain(args.iter().copied()).collect();
        let result = self.call_address(function, &words);
        let failed = self.field(Field::TRAP);
        self.fail_if(failed, Cause::Helper, &[]);
        result
    }

    /// Calls a function that takes some words and gives one.
    pub fn call_address(&mut self, function: *const (), args: &[Word]) -> Word {
        let signature = self.builder.import_signature(signature(self.unit, args.len()));
        let address = self.register(Known(function.expose_provenance() as i64));
        let registers: Vec<_> = args.iter().map(|&word| self.register(word)).collect();
        let call = self.builder.ins().call_indirect(signature, address, &registers);
        Computed(self.builder.inst_results(call)[0])
    }

    /// A host call: worked out now if it can be, else inlined, else a call of its body.
    pub fn host(&mut self, function: &'static host::Function, args: &[Val]) -> Val {
        let known = self.evaluate(function, args).or_else(|| self.inline_host(function, args));
        known.unwrap_or_else(|| self.call_body(function, args))
    }

    fn evaluate(&mut self, function: &host::Function, args: &[Val]) -> Option<Val> {
        if function.effect != Effect::Pure {
            return None;
        }
        let words = args.iter().map(|arg| match arg {
            Val::Words(words) => words.iter().map(|word| word.known().map(|it| it as u64)).collect(),
            Val::Fixed(Value::Words(words)) => Some(words.clone()),
            _ => None,
        });
        let words: Vec<std::sync::Arc<[u64]>> = words.collect::<Option<_>>()?;
        let args: Vec<Arg<'_>> = words.iter().map(|words| Arg { word: words[0] as i64, words }).collect();
        let value = self.unit.evaluate(function, self.version.seat, &args)?;
        Some(Val::constant(self.board(), &value, &Type::Plain(function.result)))
    }

    pub fn call_body(&mut self, function: &'static host::Function, args: &[Val]) -> Val {
        let (board, address) = (self.board(), Known(std::ptr::from_ref(function).expose_provenance() as i64));
        let has_sets = function.parameters.iter().chain([&function.result]).any(|it| it.set_words(board).is_some());
        if !has_sets && args.len() <= WORD_ARGS && function.effect != Effect::Offer {
            let padded = args.iter().map(Val::word).chain([Known(0); WORD_ARGS]).take(WORD_ARGS);
            let words: Vec<Word> = [address].into_iter().chain(padded).collect();
            let result = self.helper(runtime::host_of_words as *const (), &words);
            return if registers(board, &Type::Plain(function.result)) == Some(0) {
                Val::unit()
            } else {
                result.into()
            };
        }
        let words = args.iter().zip(function.parameters).enumerate().map(|(index, (arg, parameter))| {
            if parameter.set_words(board).is_some() { self.spill(arg, 2 + index).0 } else { arg.word() }
        });
        let words = Val::Words(words.take(MAX_ARGS).collect());
        let words = self.spill(&words, 1);
        let count = registers(board, &Type::Plain(function.result));
        let out = if count.is_some() { self.scratch(0).0 } else { self.new_buffer() };
        let offers = function.effect == Effect::Offer;
        if offers {
            self.spoil_slots();
            self.write_offers();
        }
        let result = self.helper(runtime::host as *const (), &[address, words.0, out]);
        if offers {
            self.read_offers();
        }
        match function.result.set_words(board) {
            Some(1) => Val::Words(self.read_words(Place(out), 1)),
            _ => self.returned(count, result, out),
        }
    }
}
