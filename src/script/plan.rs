//! Finding the functions that the engine calls, checking each for its role, and compiling them.

use std::collections::BTreeSet;

use super::check::{Checker, Summary};
use super::facts::{Conduct, Facts, Scripts};
use super::hooks::{Hook, Role, wrong_result};
use super::interpreter::Code;
use super::ir::InstanceId;
use super::native::{self, Request};
use super::parse::ConstantDeclaration;
use super::probes::Probes;
use super::program::{Compiled, Routine, Tier};
use super::syntax::{ENGINE_SUFFIX, Function, written_name};
use super::types::{Plain, Type};
use super::{host, lost, unused};
use crate::ruleset::{
    Diagnostic, Diagnostics, Display, DisplayFunction, MAX_SEATS, Named, NamedAgent, Severity, suggestion,
};
use crate::state::{Action, Form};

/// The routines, and their machine code if they have any.
pub(super) struct Built {
    pub routines: Vec<Compiled>,
    pub native: Option<native::MachineCode>,
    pub playout: Option<native::Entry>,
    pub probes: Option<Probes>,
}

struct Planned {
    routine: Compiled,
    instance: InstanceId,
}

/// A function that has been checked for some role.
struct Checked {
    instance: InstanceId,
    summary: Summary,
    is_scaled: bool,
}

/// The routines found so far, with what checking them has shown.
pub(super) struct Plan<'a> {
    code: &'a Code,
    checker: Checker<'a>,
    routines: Vec<Planned>,
    /// The forms of move that some routine offers.
    forms: BTreeSet<Form>,
    faults: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    pub fn new(code: &'a Code, checker: Checker<'a>) -> Self {
        Self { code, checker, routines: Vec::new(), forms: BTreeSet::new(), faults: Vec::new() }
    }

    fn check(&mut self, function: usize, role: Role, args: Vec<Type>) -> Checked {
        let source = &self.code.functions.list[function];
        let name = written_name(&source.name);
        let instance = self.checker.instantiate(function, args, role.result != Plain::Unit);
        let mut summary = self.checker.summarise(instance, name, role.effects);
        let result = &self.checker.instances[instance].result;
        let ignored = role.result == Plain::Unit || (role.result == Plain::Text && *result == Type::UNIT);
        // What the checker cannot follow may give whole numbers and decimals by turns, which must then count alike.
        let is_scaled = role == Role::SCORE
            && (matches!(*result.present(), Type::FLOAT | Type::Number)
                || (*result == Type::Any && summary.has_decimal));
        if !ignored && matches!(result, Type::Optional(_)) {
            let note = format!("`{name}` is interpreted, because its result may be `()`");
            let note = self.code.model.rules.sources.error(source.span, note).severity(Severity::Note);
            summary.foreign.get_or_insert(note.help("give it a value to fall back on, with `??`"));
        } else if !is_scaled && *result == Type::Number && role.result == Plain::Int {
            let note = format!("`{name}` is interpreted, because its result may be a decimal");
            summary
                .foreign
                .get_or_insert(self.code.model.rules.sources.error(source.span, note).severity(Severity::Note));
        } else if !ignored
            && !is_scaled
            && result.plain() != Some(role.result)
            && !matches!(result, Type::Never | Type::Any)
        {
            summary
                .faults
                .push(self.code.model.rules.sources.error(source.span, wrong_result(name, role.result, result)));
        }
        Checked { instance, summary, is_scaled }
    }

    fn add(&mut self, function: usize, role: Role, Checked { instance, summary, is_scaled }: Checked) -> Routine {
        self.faults.extend(summary.faults);
        self.forms.extend(summary.forms);
        let compiled = Compiled {
            function,
            role,
            effects: summary.effects,
            entries: [None; MAX_SEATS],
            deep: false,
            fused: false,
            is_scaled,
            foreign: summary.foreign,
        };
        self.routines.push(Planned { routine: compiled, instance });
        Routine(self.routines.len() - 1)
    }

    /// The routine for a function with no parameters, if the script has one of that name.
    fn routine(&mut self, name: &str, role: Role) -> Option<Routine> {
        let functions = &self.code.functions;
        let Some(function) = functions.find(name, 0) else {
            let other = &functions.list[*functions.named(name).first()?];
            let error =
                self.code.model.rules.sources.error(other.span, format!("the engine calls `{name}` with no arguments"));
            self.faults.push(error.help(format!("write `fn {name}()`, or give this function another name")));
            return None;
        };
        let checked = self.check(function, role, Vec::new());
        Some(self.add(function, role, checked))
    }

    pub fn hook(&mut self, hook: Hook) -> Option<Routine> {
        let rules = &self.code.model.rules;
        let why = match hook {
            Hook::Moves => Some("every game needs one, to offer its moves"),
            Hook::Imagine if rules.hides_fields() => {
                Some("a game with secrets needs one, to fill in what a player cannot see")
            }
            _ => None,
        };
        if let (Some(why), []) = (why, self.code.functions.named(hook.name())) {
            let top = rules.scripts.first().map(|&it| rules.sources.files()[it].span(0..0)).unwrap_or_default();
            self.faults.push(rules.sources.error(top, format!("the script has no `fn {}()`", hook.name())).help(why));
        }
        let own = self.routine(hook.name(), hook.role());
        if own.is_none() && hook == Hook::Legal && rules.minimised.is_some() {
            return self.routine(&format!("allow_all{ENGINE_SUFFIX}"), hook.role());
        }
        own
    }

    /// The routine for a function that the TOML names.
    fn named(&mut self, name: &Named, role: Role) -> Option<Routine> {
        let functions = &self.code.functions;
        let linked = functions.linked_name(name, &self.code.model.rules.sources);
        if functions.named(&linked).is_empty() {
            let is_hook = |name: &str| Hook::ALL.iter().any(|it| it.name() == name);
            let own =
                functions.list.iter().filter(|it| !it.in_prelude && it.parameters.is_empty() && !is_hook(&it.name));
            let error = self.code.model.rules.sources.error(name.span, format!("the script has no `fn {name}()`"));
            self.faults.push(error.maybe_help(suggestion(&name.text, own.map(|it| written_name(&it.name)))));
        }
        self.routine(&linked, role)
    }

    pub fn tidy(&mut self) -> Option<Routine> {
        self.named(self.code.model.rules.positions.tidy.as_ref()?, Role::TIDY)
    }

    pub fn minimised(&mut self) -> Option<Routine> {
        self.named(self.code.model.rules.minimised.as_ref()?, Role::SCORE)
    }

    pub fn sight(&mut self) -> Option<Routine> {
        let rules = &self.code.model.rules;
        self.named(rules.sight.as_ref()?, Role::SIGHT).filter(|_| rules.fog.is_some())
    }

    pub fn gauge(&mut self, name: &Named) -> Option<super::Gauge> {
        let variable = self.code.model.rules.variables.iter().position(|it| it.name.text == name.text);
        match variable.filter(|_| self.code.functions.named(&name.text).is_empty()) {
            Some(variable) => Some(super::Gauge::Variable(variable)),
            None => self.named(name, Role::METER).map(super::Gauge::Function),
        }
    }

    pub fn agent_routines(&mut self) -> Vec<(String, Routine)> {
        let mut found: Vec<(String, Routine)> = Vec::new();
        for NamedAgent { spec, span, .. } in &self.code.model.rules.agents {
            for (key, role) in [("evaluate", Role::SCORE), ("choose", Role::CHOICE)] {
                let has_role = |&Routine(index): &Routine| self.routines[index].routine.role == role;
                let is_new = |name: &&str| !found.iter().any(|(known, routine)| known == name && has_role(routine));
                if let Some(name) = spec.get(key).filter(is_new) {
                    let routine = self.named(&Named { text: name.to_owned(), span: *span }, role);
                    found.extend(routine.map(|routine| (name.to_owned(), routine)));
                }
            }
        }
        found
    }

    /// Adds a routine for each form of move, and returns them by form.
    pub fn actions(&mut self) -> Vec<Option<u16>> {
        let offered = std::mem::take(&mut self.forms);
        // Where `moves` is interpreted its offers may be untyped, so guess that they are of cells.
        let actions = self.code.model.actions.iter().enumerate();
        let guessed = actions.filter(|it| it.1.arity <= 2).map(|(index, it)| Form::new(index, it.arity, None));
        let untyped = self
            .routines
            .iter()
            .any(|it| it.routine.role.effects.allow(host::Effect::Offer) && it.routine.foreign.is_some());
        let guessed: Vec<Form> = guessed.filter(|form| untyped && !offered.contains(form)).collect();
        let mut by_form = vec![None; Form::COUNT];
        for form in offered.iter().chain(&guessed) {
            let function = self.code.actions[form.action()];
            let checked = self.check(function, Role::ACTION, Plain::arguments_of(*form).map(Type::Plain).collect());
            if offered.contains(form) || checked.summary.faults.is_empty() {
                by_form[usize::from(form.0)] = Some(self.add(function, Role::ACTION, checked).0 as u16);
            } else {
                // The guess may be wrong, but what is a fault for any types is one all the same.
                let untyped = self.checker.instantiate(function, vec![Type::Any; form.cells()], false);
                self.faults.extend(self.checker.faults_in(untyped));
            }
        }
        by_form
    }

    pub fn footprint(&mut self, action: usize, forms: &[Option<u16>]) -> Option<usize> {
        self.companion(action, self.code.model.notes_on(action)?.footprint.as_ref()?, Role::FOOTPRINT, forms)
    }

    pub fn label(&mut self, action: usize, forms: &[Option<u16>]) -> Option<usize> {
        let (sources, wanted) = (&self.code.model.rules.sources, self.code.model.notes_on(action)?.label.as_ref()?);
        // A variant in an older format may have made something else of its parent's action.
        let defined = self.code.functions.list[self.code.actions[action]].span;
        if sources.format_at(defined) < sources.format_at(wanted.span) {
            return None;
        }
        self.companion(action, wanted, Role::LABEL, forms)
    }

    /// A function with an action's parameters, checked for each form of its moves.
    fn companion(&mut self, action: usize, wanted: &Named, role: Role, forms: &[Option<u16>]) -> Option<usize> {
        let (rules, Action { name, arity, .. }) = (&self.code.model.rules, &self.code.model.actions[action]);
        let Some(function) = self.code.functions.find(&self.code.functions.linked_name(wanted, &rules.sources), *arity)
        else {
            self.faults.push(
                rules
                    .sources
                    .error(wanted.span, format!("the script has no `{wanted}` with the same parameters as `{name}`")),
            );
            return None;
        };
        let played = (0..).map(Form).zip(forms).filter_map(|(form, routine)| routine.map(|_| form));
        for form in played.filter(|form| form.action() == action) {
            let checked = self.check(function, role, Plain::arguments_of(form).map(Type::Plain).collect());
            self.faults.extend(checked.summary.faults);
        }
        Some(function)
    }

    pub fn display(&mut self, named: &DisplayFunction) -> Option<(Display, usize)> {
        let (sources, functions) = (&self.code.model.rules.sources, &self.code.functions);
        let (name, parameters) = (&named.function, named.display.parameters());
        let Some(function) = functions.find(&functions.linked_name(name, sources), parameters.len()) else {
            let fitting = functions.list.iter().filter(|it| !it.in_prelude && it.parameters.len() == parameters.len());
            let error = sources.error(name.span, format!("the script has no `fn {name}({})`", parameters.join(", ")));
            self.faults.push(error.maybe_help(suggestion(&name.text, fitting.map(|it| written_name(&it.name)))));
            return None;
        };
        let parameter = if named.display == Display::CardRefusal { Type::CARD } else { Type::CELL };
        let checked = self.check(function, Role::of_display(named.display), vec![parameter; parameters.len()]);
        self.faults.extend(checked.summary.faults);
        Some((named.display, function))
    }

    /// What the routines that have been found can do.
    pub fn facts(&self, hooks: &[Option<Routine>], forms: &[Option<u16>], constants: &[ConstantDeclaration]) -> Facts {
        let conduct = |index: usize| self.routines[index].routine.conduct();
        let hook = |hook: Hook| hooks[hook as usize].map(|routine| conduct(routine.0));
        let life = [Hook::Moves, Hook::Legal, Hook::AfterMove, Hook::Stuck, Hook::Verdict];
        let mut moving: Vec<Conduct> = life.into_iter().filter_map(hook).collect();
        moving.extend(forms.iter().flatten().map(|&routine| conduct(routine.into())));
        if hook(Hook::Moves).is_some_and(|moves| moves.is_foreign) {
            // It may offer any action, in a form that the checker has not seen.
            moving.extend(self.code.actions.iter().map(|&function| Conduct {
                function,
                allowed: Role::ACTION.effects,
                found: host::Effects::default(),
                is_foreign: true,
            }));
        }
        let routines = self.routines.iter().map(|planned| &planned.routine);
        let scorers: Vec<Conduct> = routines.filter(|it| it.role == Role::SCORE).map(Compiled::conduct).collect();
        let facts = Scripts { functions: &self.code.functions, constants }.facts(&moving, hook(Hook::Setup), &scorers);
        Facts { repetitions: facts.repetitions && !self.code.model.rules.has_secrets(), ..facts }
    }

    /// Agents are given the keys of earlier positions, which would tell them what was hidden there.
    pub fn check_repetitions(&mut self) {
        let (rules, functions) = (&self.code.model.rules, &self.code.functions);
        if rules.has_secrets() && functions.named("repetitions").is_empty() {
            let calls = functions.list.iter().flat_map(|it| &it.mentions.call_sites).filter(|it| it.1 == "repetitions");
            self.faults
                .extend(calls.map(|it| rules.sources.error(it.0, "a game with secrets cannot use `repetitions`")));
        }
    }

    /// Looks for mistakes in the functions that no hook calls, and returns the warnings.
    pub fn check_the_rest(&mut self, constants: &[ConstantDeclaration]) -> Vec<Diagnostic> {
        let (seen, functions) = (self.checker.has_seen(), &self.code.functions);
        let rest: Vec<usize> =
            (0..functions.list.len()).filter(|&it| !functions.list[it].in_prelude && !seen(it)).collect();
        for &index in &rest {
            let instance =
                self.checker.instantiate(index, vec![Type::Any; functions.list[index].parameters.len()], false);
            self.faults.extend(self.checker.faults_in(instance));
        }
        let rules = &self.code.model.rules;
        // An older variant has no use for what its parent has gained, and its author need not hear of that.
        let is_new = |function: &Function| {
            let format = rules.sources.format_at(function.span);
            rules.additions.iter().any(|addition| addition.name == function.name && addition.format <= format)
        };
        let unreached: Vec<usize> = rest.into_iter().filter(|&index| !is_new(&functions.list[index])).collect();
        let found = unused::find(&rules.sources, functions, constants, &unreached);
        let (faults, mut warnings): (Vec<_>, _) = found.into_iter().partition(|it| it.is_error());
        self.faults.extend(faults);
        let routines = self.routines.iter().map(|planned| &planned.routine);
        let unheard: Vec<usize> = routines.filter(|it| it.role.result == Plain::Unit).map(|it| it.function).collect();
        warnings.extend(lost::find(&self.code.model.rules.sources, functions, &unheard));
        warnings
    }

    /// What a compiled playout would consist of, if every part is native and no hook must come between them.
    pub fn playout(&self, hooks: &[Option<Routine>], forms: &[Option<u16>]) -> Option<native::Playout> {
        let instance =
            |index: usize| self.routines[index].routine.foreign.is_none().then_some(self.routines[index].instance);
        let has_second = (0..).map(Form).zip(forms).any(|(form, routine)| routine.is_some() && form.second().is_some());
        if hooks[Hook::Legal as usize].or(hooks[Hook::Verdict as usize]).is_some() || has_second {
            return None;
        }
        let actions =
            (0..).map(Form).zip(forms).filter_map(|(form, routine)| Some((form, instance((*routine)?.into())?)));
        Some(native::Playout {
            moves: instance(hooks[Hook::Moves as usize]?.0)?,
            actions: actions.collect(),
            after_move: hooks[Hook::AfterMove as usize].map_or(Some(None), |it| instance(it.0).map(Some))?,
            repeats: self
                .code
                .functions
                .list
                .iter()
                .flat_map(|it| &it.mentions.calls)
                .any(|it| written_name(it) == "again"),
        })
    }

    /// Reports the faults, or compiles. `after_move` is to be fused with the actions in `forms`. Those, and the
    /// routines in `for_mover`, run only for the seat to move.
    pub fn finish(
        mut self,
        tier: Tier,
        forms: &[Option<u16>],
        after_move: Option<Routine>,
        for_mover: &[Routine],
        playout: Option<&native::Playout>,
    ) -> Result<Built, Diagnostics> {
        let place = |it: &Diagnostic| it.location.as_ref().map(|at| (at.file.clone(), at.line, at.column));
        self.faults.sort_by_cached_key(|it| (place(it), it.message.clone()));
        self.faults.dedup();
        Diagnostics::check(self.faults)?;
        let after_move =
            after_move.map(|it| &self.routines[it.0]).filter(|it| it.routine.foreign.is_none()).map(|it| it.instance);
        let (mut wanted, mut requests) = (Vec::new(), Vec::new());
        for (index, Planned { routine, instance }) in (0..).zip(&mut self.routines) {
            if tier != Tier::Interpreted && routine.foreign.is_none() && routine.role.result != Plain::Text {
                let then = after_move.filter(|_| forms.contains(&Some(index)));
                requests.push(Request {
                    instance: *instance,
                    then,
                    effects: routine.role.effects,
                    is_scaled: routine.is_scaled,
                    is_sight: routine.role == Role::SIGHT,
                    is_for_mover: forms.contains(&Some(index)) || for_mover.contains(&Routine(index.into())),
                });
                wanted.push(routine);
            }
        }
        let spans = self.code.functions.list.iter().map(|function| function.span);
        let mut probes = (tier == Tier::Profiled).then(|| Probes::new(spans));
        let (mut machine_code, mut playout_entry) = (None, None);
        match (!requests.is_empty())
            .then(|| native::compile(&self.code.model, &self.checker.instances, &requests, playout, probes.as_mut()))
        {
            Some(Ok((code, compiled))) => {
                // A playout that calls functions would need a deep stack, which the runner's own loop asks for.
                playout_entry = compiled.playout.filter(|it| !it.deep).and_then(|it| it.entries[0]);
                for ((routine, hook), request) in wanted.into_iter().zip(compiled.hooks).zip(&requests) {
                    routine.fused = request.then.is_some();
                    routine.entries = hook.entries;
                    routine.deep = hook.deep;
                }
                machine_code = Some(code);
            }
            Some(Err(cause)) => {
                wanted[0].foreign =
                    Some(Diagnostic::new(format!("everything is interpreted: {cause}")).severity(Severity::Note))
            }
            None => {}
        }
        Ok(Built {
            routines: self.routines.into_iter().map(|planned| planned.routine).collect(),
            native: machine_code,
            playout: playout_entry,
            probes,
        })
    }
}
