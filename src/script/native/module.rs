//! Driving Cranelift: from a list of hooks to finished machine code.

use std::sync::Arc;

use cranelift_codegen::Context;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::Playout;
use super::calls::{entry_signature, inner_signature};
use super::emitter::Emitter;
use super::machine_code::{Entry, MachineCode, Needs};
use super::unit::{Unit, Version};
use crate::ruleset::{MAX_SEATS, Seat};
use crate::script::hooks::Role;
use crate::script::host::Effects;
use crate::script::ir::{Instance, InstanceId};
use crate::script::limits::MAX_DEPTH;
use crate::script::probes::Probes;
use crate::script::types::REGISTER_WORDS;
use crate::state::Model;

/// Past this many nodes in all, compiling would take longer than anyone waits for a game to load.
const MAX_NODES: usize = 250_000;
/// Cranelift's time grows faster than a function does.
const MAX_NODES_IN_FUNCTION: usize = 40_000;
/// The same bounds on instructions. Inlining stops well below them.
const MAX_INSTRUCTIONS: usize = 500_000;
const MAX_INSTRUCTIONS_IN_FUNCTION: usize = 150_000;
/// In words. The register allocator is slow on a call with thousands.
const MAX_ARGUMENTS: usize = 1_000;
/// A hook with a larger frame asks for its stack. With a larger frame than the second, a function is not compiled.
const SMALL_FRAME: usize = 32 << 10;
const MAX_FRAME: usize = 256 << 10;
/// What host functions may use, below the deepest frame.
const HOST_STACK: usize = 256 << 10;
const TOO_LARGE: &str = "the scripts are too large to compile";
/// A playout is another copy of most of them, which large scripts go without.
const MAX_NODES_WITH_PLAYOUT: usize = 30_000;
const MAX_INSTRUCTIONS_WITH_PLAYOUT: usize = 100_000;

/// A hook to compile.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub instance: InstanceId,
    /// A function to run straight afterwards, in the same call.
    pub then: Option<InstanceId>,
    pub effects: Effects,
    /// Its result is a decimal, to be scaled to a whole number.
    pub is_scaled: bool,
    /// Its result is a set, to be stored as what `me` sees.
    pub is_sight: bool,
    /// It runs only for the seat to move, and so never for a passive one.
    pub is_for_mover: bool,
}

/// A compiled hook.
#[derive(Debug)]
pub struct Finished {
    /// By seat.
    pub entries: [Option<Entry>; MAX_SEATS],
    /// It may recurse or has a large frame, and so needs more stack than a thread can be trusted to have.
    pub deep: bool,
}

#[derive(Debug)]
pub struct Compiled {
    /// One for each request.
    pub hooks: Vec<Finished>,
    /// It has one entry, for all seats.
    pub playout: Option<Finished>,
}

/// Compiles each hook for each seat, and the playout if it can.
///
/// The error says why there can be no native code at all, and then the interpreter runs.
pub fn compile(
    model: &Arc<Model>,
    instances: &[Instance],
    requests: &[Request],
    playout: Option<&Playout>,
    probes: Option<&mut Probes>,
) -> Result<(MachineCode, Compiled), String> {
    let dials = probes.as_ref().map(|probes| Arc::clone(&probes.dials));
    let mut unit = Unit::new(model, instances, probes, new_module()?);
    let mut entries = Vec::new();
    let outcome = define_all(&mut unit, requests, playout, &mut entries);
    let Unit { module, sites, constants, functions, buffers, largest_frame, .. } = unit;
    let pointers = entries.iter().filter(|_| outcome.is_ok()).map(|&id| module.get_finalized_function(id)).collect();
    let frames = if functions.is_empty() { 1 } else { MAX_DEPTH + 2 };
    let needs = Needs { buffers: buffers * frames, stack_bytes: largest_frame * frames + HOST_STACK };
    // Built even after a failure, because dropping it is what frees the module.
    #[allow(unsafe_code)]
    // SAFETY: there are pointers only if `define_all` finalized them, and it declares each with `entry_signature`. The
    // unit holds every constant and dial that they refer to, and the most buffers that one frame uses.
    let code = unsafe { MachineCode::new(module, pointers, Arc::clone(model), sites, constants, dials, needs) };
    outcome.map(|hooks| (code, hooks))
}

fn new_module() -> Result<JITModule, String> {
    if !cfg!(all(target_pointer_width = "64", target_endian = "little")) {
        return Err("native code needs a 64-bit little-endian processor".to_owned());
    }
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).map_err(|error| error.to_string())?;
    }
    let isa = cranelift_native::builder()?.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())?;
    Ok(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())))
}

fn define_all(
    unit: &mut Unit<'_>,
    requests: &[Request],
    playout: Option<&Playout>,
    entries: &mut Vec<FuncId>,
) -> Result<Compiled, String> {
    let mut context = unit.module.make_context();
    let mut scratch = FunctionBuilderContext::new();
    let mut define = |unit: &mut Unit<'_>, version: Version, id: FuncId, entry: Option<&Request>| {
        context.func.signature =
            if entry.is_some() { entry_signature(unit) } else { inner_signature(unit, version.instance) };
        let emitter = Emitter::new(unit, FunctionBuilder::new(&mut context.func, &mut scratch), version);
        match entry {
            Some(request) => emitter.entry(request.then, request.is_scaled, request.is_sight),
            None => emitter.inner(),
        }
        if unit.emitted > MAX_NODES || unit.largest_function > MAX_NODES_IN_FUNCTION {
            return Err(TOO_LARGE.to_owned());
        }
        let frame = generate(unit, id, &mut context)?;
        unit.module.clear_context(&mut context);
        Ok(frame)
    };
    let mut hooks = Vec::new();
    for request @ &Request { instance, effects, .. } in requests {
        let (mut own, calls, mut frame, rules) = ([None; MAX_SEATS], unit.calls, 0, &unit.model.rules);
        for seat in rules.seats().filter(|&seat| !(request.is_for_mover && rules.player(seat).passive)) {
            let signature = entry_signature(unit);
            let id = unit.module.declare_anonymous_function(&signature).map_err(|error| error.to_string())?;
            frame = frame.max(define(unit, Version { instance, seat, effects }, id, Some(request))?);
            own[seat.index()] = Some(Entry(entries.len() as u32));
            entries.push(id);
        }
        let deep = unit.calls > calls || frame > SMALL_FRAME;
        hooks.push(Finished { entries: own, deep });
    }
    let calls = unit.calls;
    let playout = playout.map(|plan| define_playout(unit, plan)).transpose()?.flatten().map(|(id, frame)| {
        entries.push(id);
        Finished {
            entries: [Some(Entry(entries.len() as u32 - 1)); MAX_SEATS],
            deep: unit.calls > calls || frame > SMALL_FRAME,
        }
    });
    while let Some((version, id)) = unit.pending.pop() {
        define(unit, version, id, None)?;
    }
    unit.module.finalize_definitions().map_err(|error| error.to_string())?;
    Ok(Compiled { hooks, playout })
}

/// Turns an emitted function into machine code, and returns the most bytes of stack that it takes.
fn generate(unit: &mut Unit<'_>, id: FuncId, context: &mut Context) -> Result<usize, String> {
    let instructions = context.func.dfg.num_insts();
    unit.instructions += instructions;
    let signatures = context.func.dfg.signatures.values().chain([&context.func.signature]);
    let arguments = signatures.map(|it| it.params.len()).max().unwrap_or(0);
    let is_small = unit.instructions <= MAX_INSTRUCTIONS && instructions <= MAX_INSTRUCTIONS_IN_FUNCTION;
    if !is_small || arguments > MAX_ARGUMENTS {
        return Err(TOO_LARGE.to_owned());
    }
    unit.module.define_function(id, context).map_err(|error| format!("{error:?}"))?;
    let layout = context.compiled_code().and_then(|code| code.buffer.frame_layout()).ok_or(TOO_LARGE)?;
    // Arguments, the return address and the saved frame pointer lie outside the layout.
    let frame = layout.frame_to_fp_offset as usize + (arguments + 2) * size_of::<u64>();
    unit.largest_frame = unit.largest_frame.max(frame);
    if frame > MAX_FRAME { Err(TOO_LARGE.to_owned()) } else { Ok(frame) }
}

/// The playout's function and its frame, if there can be one.
fn define_playout(unit: &mut Unit<'_>, plan: &Playout) -> Result<Option<(FuncId, usize)>, String> {
    let (mut context, mut scratch) = (unit.module.make_context(), FunctionBuilderContext::new());
    context.func.signature = entry_signature(unit);
    let version = Version { instance: plan.moves, seat: Seat::FIRST, effects: Role::ACTION.effects };
    let is_small = unit.model.board().words() <= REGISTER_WORDS
        && unit.emitted < MAX_NODES_WITH_PLAYOUT
        && unit.instructions < MAX_INSTRUCTIONS_WITH_PLAYOUT;
    if !is_small || !Emitter::new(unit, FunctionBuilder::new(&mut context.func, &mut scratch), version).playout(plan) {
        return Ok(None);
    }
    let id = unit.module.declare_anonymous_function(&context.func.signature).map_err(|error| error.to_string())?;
    Ok(Some((id, generate(unit, id, &mut context)?)))
}
