//! Entering generated code, and explaining why it failed.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::sync::Arc;

use cranelift_jit::JITModule;

use super::buffer::Buffer;
use super::runtime::{Accounts, Context, MAX_ARGS};
use super::traps::{Cause, Trap};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::host::{Arg, Call, Machine};
use crate::script::limits::{self, OUT_OF_STEPS, TOO_DEEP};
use crate::script::probes::Dials;
use crate::state::{Model, State};

/// One thread's buffers. Each place in the code that makes an array or a large set has one of
/// its own, which it reuses, so a warm game allocates nothing.
#[derive(Debug, Default)]
pub struct Heap {
    buffers: Vec<Buffer>,
    accounts: Accounts,
}

type Signature = unsafe extern "C" fn(*mut Context<'_>, *mut u64, *mut Buffer, i64, i64, i64) -> i64;

/// A hook compiled for one seat: its place in one [`MachineCode`].
#[derive(Clone, Copy, Debug)]
pub struct Entry(pub(super) u32);

/// What the deepest call needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Needs {
    pub buffers: usize,
    pub stack_bytes: usize,
}

/// Compiled hooks, with everything that their code points to.
pub struct MachineCode {
    module: ManuallyDrop<JITModule>,
    entries: Vec<Signature>,
    model: Arc<Model>,
    sites: Vec<Trap>,
    _constants: Vec<Arc<Buffer>>,
    _dials: Option<Arc<Dials>>,
    needs: Needs,
    /// The model's, which each of its states carries.
    serial: u64,
    steps: i64,
}

// SAFETY: the module is used again only to free it, and the finished code changes nothing but what
// is passed to it.
unsafe impl Send for MachineCode {}
// SAFETY: as above.
unsafe impl Sync for MachineCode {}

impl Drop for MachineCode {
    fn drop(&mut self) {
        // SAFETY: the function pointers never leave this value, and each call borrows it.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() };
    }
}

impl MachineCode {
    /// # Safety
    ///
    /// `entries` must be finished functions of `module`, generated for `model` with the entry
    /// signature, that refer to no data but `constants` and `dials`, and use at most `needs.buffers` buffers.
    pub(super) unsafe fn new(
        module: JITModule,
        entries: Vec<*const u8>,
        model: Arc<Model>,
        sites: Vec<Trap>,
        constants: Vec<Arc<Buffer>>,
        dials: Option<Arc<Dials>>,
        needs: Needs,
    ) -> Self {
        // SAFETY: the caller promises that each entry has this signature.
        let entries = entries.into_iter().map(|code| unsafe { std::mem::transmute::<*const u8, Signature>(code) });
        Self {
            module: ManuallyDrop::new(module),
            entries: entries.collect(),
            serial: model.serial,
            steps: limits::steps(model.board()),
            model,
            sites,
            _constants: constants,
            _dials: dials,
            needs,
        }
    }

    /// The stack that a hook needs if it is `deep`.
    pub fn stack_bytes(&self) -> usize {
        self.needs.stack_bytes
    }

    /// Runs a hook.
    #[inline(always)]
    pub fn call(
        &self,
        entry: Entry,
        me: Seat,
        args: [i64; 3],
        state: &mut State,
        machine: &mut Machine,
        heap: &mut Heap,
    ) -> Result<i64, Diagnostic> {
        loop {
            if state.serial != self.serial || heap.buffers.len() < self.needs.buffers {
                self.prepare(state, heap)?;
            }
            machine.fuel = self.steps;
            let (seed, words) = (state.seed(), state.words.as_mut_ptr());
            let (cursor, limit) = (std::ptr::null_mut(), std::ptr::null_mut());
            let (model, accounts) = (&*self.model, &mut heap.accounts);
            let mut context = Context {
                fuel: 0,
                cursor,
                limit,
                total: 0,
                cards_offered: 0,
                is_watched: u64::from(!state.is_unwatched),
                depth: 0,
                trap: 0,
                operands: [0; 3],
                model,
                state,
                machine,
                accounts,
                me: me.index() as u64,
            };
            context.read_machine();
            let function = self.entries[entry.0 as usize];
            // SAFETY: the state is of the model, and the heap of the size, that the code was generated for, host
            // functions never resize a state, and the code checks every index that is not a constant.
            let result =
                unsafe { function(&raw mut context, words, heap.buffers.as_mut_ptr(), args[0], args[1], args[2]) };
            if context.trap == 0 {
                context.write_machine();
                machine.spent = machine.spent.wrapping_add(self.steps - machine.fuel);
                return Ok(result);
            }
            // A hook that ran out of room for offers has changed nothing else, so it can run again.
            self.explain(&mut context).inspect_err(|_| *heap = Heap::default())?;
            machine.offers.clear();
            state.reseed(seed);
        }
    }

    #[cold]
    fn prepare(&self, state: &State, heap: &mut Heap) -> Result<(), Diagnostic> {
        self.model.must_own(state)?;
        heap.buffers.resize_with(self.needs.buffers.max(heap.buffers.len()), || Buffer::new(&[]));
        Ok(())
    }

    /// Turns a trap into an error, unless it was for lack of room for offers and more can be made.
    #[cold]
    fn explain(&self, context: &mut Context<'_>) -> Result<(), Diagnostic> {
        let (model, me, operands) = (context.model, Seat::from_index(context.me as usize), context.operands);
        let (state, machine) = (&mut *context.state, &mut *context.machine);
        let site = self.sites[context.trap as usize - 1];
        let message = match site.cause {
            Cause::Helper => context.accounts.message.take(),
            Cause::Steps => Some(OUT_OF_STEPS.to_owned()),
            Cause::Depth => Some(TOO_DEEP.to_owned()),
            Cause::Index => Some(limits::bad_index(operands[0], operands[1])),
            Cause::OffersFull => match machine.offers.grow() {
                Ok(()) => return Ok(()),
                Err(message) => Some(message),
            },
            // The body knows the words for what is wrong with these arguments.
            Cause::Arguments(function) => {
                let words = vec![0; model.board().words()];
                let args = operands.into_iter().chain([0; MAX_ARGS]).map(|word| Arg { word, words: &words });
                let args: Vec<Arg<'_>> = args.take(function.parameters.len()).collect();
                Call { model, state, machine, me, out: &mut words.clone() }.run(function, &args).err()
            }
            Cause::Unreachable => None,
        };
        let message = message.unwrap_or_else(|| "the compiler has a fault here; try --interpret".to_owned());
        Err(model.rules.sources.error(site.span, message))
    }
}
