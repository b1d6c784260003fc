//! A ruleset's scripts, ready to be called.

use std::sync::Arc;

use super::facts::{Conduct, Facts, Scripts};
use super::hooks::{Hook, Role};
use super::host::{Effects, LOG, RECORD};
use super::interpreter::{Answer, Code, Interpreter};
use super::limits::MAX_MOVES;
use super::native::{Entry, MachineCode};
use super::probes::{Cost, Probes, Spot};
use super::stack;
use super::syntax::{ADDED_SUFFIX, REPLACED_SUFFIX, written_name};
use super::types::Plain;
use super::workspace::Workspace;
use crate::ruleset::{Diagnostic, Display, MAX_SEATS, Seat};
use crate::state::{Chance, Model, Move, State};

/// A script function that the engine can call: a hook, an action, a meter or an agent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routine(pub(super) usize);

/// What a meter beside the board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    Function(Routine),
    /// By its index in the ruleset.
    Variable(usize),
}

#[derive(Debug)]
pub(super) struct Compiled {
    pub function: usize,
    pub role: Role,
    /// The effects that the checker found in it, and in all that it calls.
    pub effects: Effects,
    /// For each seat, its native code if it has any.
    pub entries: [Option<Entry>; MAX_SEATS],
    /// It may need more stack than a thread can be trusted to have.
    pub deep: bool,
    /// It is an action whose native code goes on to run `after_move`, which saves a call.
    pub fused: bool,
    /// It scores positions in decimals, which are scaled to whole numbers.
    pub is_scaled: bool,
    /// Why it is interpreted, if that was not asked for.
    pub foreign: Option<Diagnostic>,
}

impl Compiled {
    pub fn conduct(&self) -> Conduct {
        Conduct {
            function: self.function,
            allowed: self.role.effects,
            found: self.effects,
            is_foreign: self.foreign.is_some(),
        }
    }
}

/// A ruleset with its scripts checked and compiled. Threads can share one.
pub struct Program {
    pub(super) model: Arc<Model>,
    pub(super) code: Arc<Code>,
    pub(super) interpreter: Interpreter,
    pub(super) native: Option<MachineCode>,
    /// Whole random games in one call, where the script allows it.
    pub(super) playout: Option<Entry>,
    pub(super) probes: Option<Probes>,
    pub(super) routines: Vec<Compiled>,
    pub(super) hooks: [Option<Routine>; Hook::ALL.len()],
    /// The action for each form of move that the checker foresaw.
    pub(super) forms: Vec<Option<u16>>,
    /// For each action, the function that gives its footprint.
    pub(super) footprints: Vec<Option<usize>>,
    /// For each action, the function that says what its moves are called.
    pub(super) labels: Vec<Option<usize>>,
    /// The functions that the look names.
    pub(super) displays: Vec<(Display, usize)>,
    /// The same scripts with their calls of `log` and `record`, if they have any. It is interpreted, and has the same model.
    pub(super) narrating: Option<Arc<Program>>,
    pub(super) meters: Vec<Gauge>,
    pub(super) tidy: Option<Routine>,
    pub(super) minimised: Option<Routine>,
    /// The fog's function.
    pub(super) sight: Option<Routine>,
    pub(super) is_steered: bool,
    /// The functions that the ruleset's agents name.
    pub(super) agent_routines: Vec<(String, Routine)>,
    pub(super) facts: Facts,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Program {
    #[inline]
    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn facts(&self) -> Facts {
        self.facts
    }

    #[inline]
    pub fn hook(&self, hook: Hook) -> Option<Routine> {
        self.hooks[hook as usize]
    }

    pub fn narrating(&self) -> Option<&Arc<Self>> {
        self.narrating.as_ref()
    }

    /// Whether a hook, or something that it calls, writes to the log or calls `record`.
    pub fn may_log(&self, hook: Hook) -> bool {
        let reached = self.code.functions.reachable(self.hook(hook).map(|routine| self.routines[routine.0].function));
        reached
            .iter()
            .flat_map(|function| &function.mentions.calls)
            .any(|name| [LOG, RECORD].contains(&written_name(name)))
    }

    /// Whether any function calls the engine's `record`.
    pub fn calls_record(&self) -> bool {
        let scripts = Scripts { functions: &self.code.functions, constants: &[] };
        scripts.may_call_engine(RECORD)
    }

    /// The function whose number a whole turn must leave as low as it can. A game with one always has a `legal`.
    #[inline]
    pub fn minimised(&self) -> Option<Routine> {
        self.minimised
    }

    /// Whether there is more to the end of a move than passing the turn round: fog, sealed orders, or a say in who is next.
    #[inline]
    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    /// Stores in the state what the fog's function gives for a seat.
    pub fn look(&self, seat: Seat, state: &mut State, workspace: &mut Workspace) -> Result<(), Diagnostic> {
        let Some(sight) = self.sight else { return Ok(()) };
        let Compiled { function, role, entries, .. } = self.routines[sight.0];
        if entries[seat.index()].is_some() {
            self.call(sight, seat, state, workspace)?;
        } else if let Answer::Cells(cells) = self.interpret(function, role, seat, Move::default(), state, workspace)? {
            self.model.set_sight(state, seat, &cells);
        }
        Ok(())
    }

    /// The function that the TOML names to tidy or refuse a typed position.
    pub fn tidy(&self) -> Option<Routine> {
        self.tidy
    }

    /// Where each of the look's meters gets its number.
    pub fn meters(&self) -> &[Gauge] {
        &self.meters
    }

    /// The functions that the ruleset's agents score positions with.
    pub fn scorers(&self) -> impl Iterator<Item = (&str, Routine)> {
        self.agent_routines_as(Role::SCORE)
    }

    /// The functions that the ruleset's agents choose moves with.
    pub fn choosers(&self) -> impl Iterator<Item = (&str, Routine)> {
        self.agent_routines_as(Role::CHOICE)
    }

    fn agent_routines_as(&self, role: Role) -> impl Iterator<Item = (&str, Routine)> {
        let fitting = self.agent_routines.iter().filter(move |it| self.routines[it.1.0].role == role);
        fitting.map(|(name, routine)| (name.as_str(), *routine))
    }

    /// Whether everything that runs during a game or a search is native code.
    pub fn is_native(&self) -> bool {
        self.routines.iter().all(|it| !it.role.plays || it.entries.iter().any(Option::is_some))
    }

    /// The tier to load other rules in, so that they run as these do.
    pub fn tier(&self) -> Tier {
        if self.native.is_some() { Tier::Native } else { Tier::Interpreted }
    }

    pub fn is_compiled(&self, routine: Routine) -> bool {
        self.routines[routine.0].foreign.is_none()
    }

    /// Why each such function that is not native is interpreted, with the line.
    pub fn interpreted(&self) -> impl Iterator<Item = &Diagnostic> {
        self.routines.iter().filter(|it| it.role.plays).filter_map(|it| it.foreign.as_ref())
    }

    pub fn probes(&self) -> Option<&Probes> {
        self.probes.as_ref()
    }

    /// In a profiled game, what the calls have cost so far of each function in [`Program::interpreted`].
    pub fn interpreted_costs(&self) -> Vec<Cost> {
        let interpreted = self.routines.iter().filter(|it| it.role.plays && it.foreign.is_some());
        interpreted.filter_map(|routine| Some(self.probes.as_ref()?.cost(routine.function))).collect()
    }

    /// The name of the function that a spot is in. A closure has none.
    pub fn function_at(&self, spot: &Spot) -> Option<&str> {
        Some(&self.code.functions.list[spot.function].name).filter(|it| !it.contains('$')).map(|it| written_name(it))
    }

    /// What is allowed, but is likely to be a mistake.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The ruleset's own functions, as `name(parameters)`. A variant can replace any of them.
    pub fn functions(&self) -> impl Iterator<Item = String> {
        let own = self.code.functions.list.iter().filter(|it| {
            !it.in_prelude
                && !it.name.contains('$')
                && !it.name.contains(REPLACED_SUFFIX)
                && !it.name.ends_with(ADDED_SUFFIX)
        });
        own.map(|it| format!("{}({})", it.name, it.parameters.join(", ")))
    }

    /// The texts of the functions that can end the game, which include every reason that they give.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let ends = |name: &String| ["win", "lose", "draw"].contains(&name.as_str()) || name.ends_with("_win");
        let enders = self.code.functions.list.iter().filter(move |it| it.mentions.calls.iter().any(ends));
        enders.flat_map(|it| &it.mentions.texts).map(String::as_str)
    }

    /// An error that points at a routine's definition.
    pub fn blame(&self, routine: Routine, message: String) -> Diagnostic {
        let function = &self.code.functions.list[self.routines[routine.0].function];
        self.model.rules.sources.error(function.span, message)
    }

    /// An error that points at the definition of the function with this name, if there is one.
    pub fn blame_function(&self, name: &str, message: String) -> Diagnostic {
        match self.code.functions.list.iter().find(|function| function.name == name) {
            Some(function) => self.model.rules.sources.error(function.span, message),
            None => Diagnostic::new(message),
        }
    }

    /// An error that points at the definition of a move's action.
    pub fn blame_action(&self, mv: Move, message: String) -> Diagnostic {
        let span = self.code.actions.get(mv.action()).map(|&it| self.code.functions.list[it].span);
        self.model.rules.sources.error(span.unwrap_or_default(), message)
    }

    /// Runs a routine that takes no arguments. A flag comes back as 0 or 1.
    #[inline(always)]
    pub fn call(
        &self,
        routine: Routine,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<i64, Diagnostic> {
        self.run(&self.routines[routine.0], me, Move::default(), state, workspace)
    }

    /// Runs a routine that offers moves, and leaves only those in the workspace.
    #[inline(always)]
    pub fn offer(
        &self,
        routine: Routine,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<(), Diagnostic> {
        workspace.machine.offers.clear();
        self.call(routine, me, state, workspace)?;
        if workspace.offers().len() > MAX_MOVES {
            return Err(self.blame(routine, format!("the script offers more than {MAX_MOVES} moves in one position")));
        }
        Ok(())
    }

    /// Runs a move's action. Returns whether `after_move` has run too, which never happens in a
    /// game that has a `legal`.
    #[inline(always)]
    pub fn act(&self, mv: Move, me: Seat, state: &mut State, workspace: &mut Workspace) -> Result<bool, Diagnostic> {
        let Some(&Some(routine)) = self.forms.get(usize::from(mv.form().0)) else {
            return self.act_unforeseen(mv, me, state, workspace).map(|()| false);
        };
        let routine = &self.routines[usize::from(routine)];
        self.run(routine, me, mv, state, workspace).map(|_| routine.fused)
    }

    /// An interpreted `moves` can offer forms that the checker could not see.
    #[cold]
    fn act_unforeseen(
        &self,
        mv: Move,
        me: Seat,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<(), Diagnostic> {
        let function =
            self.code.actions.get(mv.action()).ok_or_else(|| Diagnostic::new("this move belongs to another game"))?;
        self.interpret(*function, Role::ACTION, me, mv, state, workspace).map(drop)
    }

    pub fn has_playout(&self) -> bool {
        self.playout.is_some()
    }

    /// Plays random moves in native code, if there is any for that, up to a ply at the most. It stops
    /// sooner for a finished game or a seat with no move. [`Offers::played`](super::Offers::played) then has the moves.
    #[inline]
    pub(crate) fn play_on(
        &self,
        state: &mut State,
        chance: &mut Chance,
        until: u64,
        workspace: &mut Workspace,
    ) -> Result<(), Diagnostic> {
        let Workspace { machine, heap } = workspace;
        machine.offers.clear();
        if let (Some(native), Some(entry)) = (&self.native, self.playout) {
            let until = until.min(state.ply() + machine.offers.room_for_playout());
            machine.again = false;
            chance.0 =
                native.call(entry, state.turn(), [chance.0 as i64, until as i64, 0], state, machine, heap)? as u64;
        }
        Ok(())
    }

    /// The usual case, which is inlined into every loop that plays moves.
    #[inline(always)]
    fn run(
        &self,
        routine: &Compiled,
        me: Seat,
        mv: Move,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<i64, Diagnostic> {
        match (&self.native, routine.entries[me.index()]) {
            (Some(native), Some(entry)) if !routine.deep => {
                native.call(entry, me, mv.words(), state, &mut workspace.machine, &mut workspace.heap)
            }
            _ => self.run_slowly(routine, me, mv, state, workspace),
        }
    }

    #[inline(never)]
    fn run_slowly(
        &self,
        routine: &Compiled,
        me: Seat,
        mv: Move,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<i64, Diagnostic> {
        let (Some(native), Some(entry)) = (&self.native, routine.entries[me.index()]) else {
            let role = if routine.is_scaled { Role { result: Plain::Float, ..routine.role } } else { routine.role };
            return self.interpret(routine.function, role, me, mv, state, workspace).map(Answer::word);
        };
        let Workspace { machine, heap } = workspace;
        stack::with_room(native.stack_bytes(), || native.call(entry, me, mv.words(), state, machine, heap))
    }

    pub(super) fn interpret(
        &self,
        function: usize,
        role: Role,
        me: Seat,
        mv: Move,
        state: &mut State,
        workspace: &mut Workspace,
    ) -> Result<Answer, Diagnostic> {
        self.model.must_own(state)?;
        let args = Plain::arguments_of(mv.form()).zip(mv.arguments());
        let call = || self.interpreter.call(function, role, me, args, state, &mut workspace.machine);
        match &self.probes {
            Some(probes) => probes.time(function, call),
            None => call(),
        }
    }
}

/// How scripts are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    /// As native code, except the hooks that leave the compiled subset.
    #[default]
    Native,
    Interpreted,
    /// As `Native`, with [`Probes`]. It is a little slower, and for one thread.
    Profiled,
}
