//! From a ruleset to a [`Program`]: link, check, and compile what can be compiled.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::check::{Checker, Summary};
use super::hooks::{Hook, Role, wrong_result};
use super::interpreter::{Code, Interpreter};
use super::ir::InstanceId;
use super::names::{self, Names};
use super::native::{self, Request};
use super::parse::{self, ConstantDeclaration, Script};
use super::program::{Compiled, Facts, Program, Routine};
use super::syntax::{Functions, written_name};
use super::types::{Plain, Type};
use super::{host, limits, unused};
use crate::ruleset::{Diagnostic, Diagnostics, Domain, MAX_SEATS, Named, Ruleset, Severity, suggestion};
use crate::state::{Action, Form, MAX_ACTIONS, Model, Texts};

/// How scripts are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    /// As native code, except the hooks that leave the compiled subset.
    #[default]
    Native,
    Interpreted,
}

impl Program {
    /// Checks a ruleset's scripts, and reports every fault that it finds. Both tiers check alike.
    pub fn load(rules: Ruleset, tier: Tier) -> Result<Self, Diagnostics> {
        limits::with_stack(|| load(rules, tier))
    }
}

fn load(mut rules: Ruleset, tier: Tier) -> Result<Program, Diagnostics> {
    let hosts = host::all().into_iter().flat_map(|group| group.1).map(|it| it.name);
    let script = parse::link(&mut rules, hosts.chain(names::engine_names()).map(str::to_owned))?;
    let (actions, declared) = actions(&rules, &script)?;
    let texts = texts(&rules, &script);
    let model = Arc::new(Model::new(rules, texts, declared));
    let Script { functions, ast, constants } = script;
    let code = Arc::new(Code { model: Arc::clone(&model), functions, actions });

    let mut faults = Vec::new();
    let mut names = Names::new(&model, &code.functions, &mut faults);
    Diagnostics::check(faults)?;
    let interpreter = Interpreter::new(Arc::clone(&code), ast, &names);
    interpreter.define_constants(&constants, &mut names)?;

    let checker = Checker::new(&model, &code.functions, &names, &code.actions);
    let mut plan = Plan { code: &code, checker, routines: Vec::new(), forms: BTreeSet::new(), faults: Vec::new() };
    let hooks = Hook::ALL.map(|hook| plan.hook(hook));
    let counters = model.rules.look.counters.iter().filter_map(|it| plan.gauge(&it.function)).collect();
    let agent_routines = plan.agent_routines();
    let forms = plan.actions();
    let footprints = (0..model.actions.len()).map(|action| plan.footprint(action, &forms)).collect();
    plan.check_repetitions();
    let warnings = plan.check_the_rest(&constants);
    let (native, routines) =
        plan.finish(tier, &forms, hooks[Hook::AfterMove as usize].filter(|_| hooks[Hook::Legal as usize].is_none()))?;
    let facts = facts(&code.functions);
    Ok(Program {
        model: Arc::clone(&model),
        code: Arc::clone(&code),
        interpreter,
        native,
        routines,
        hooks,
        forms,
        footprints,
        counters,
        agent_routines,
        facts,
        warnings,
    })
}

/// Every string that a script or an option can produce without building it.
fn texts(rules: &Ruleset, script: &Script) -> Texts {
    let choices = rules.options.iter().flat_map(|option| match &option.domain {
        Domain::Choice(choices) => &choices[..],
        _ => &[],
    });
    let mut texts = Texts::default();
    for text in choices.chain(script.mentions().flat_map(|it| &it.texts)) {
        texts.add(text);
    }
    texts
}

/// The functions that the scripts use by their bare names, and so may offer as moves.
fn actions(rules: &Ruleset, script: &Script) -> Result<(Vec<usize>, Vec<Action>), Diagnostic> {
    let functions = &script.functions;
    let named = script.mentions().flat_map(|it| &it.names).flat_map(|name| functions.named(name));
    let named: BTreeSet<usize> = named.copied().filter(|&it| !functions.list[it].in_prelude).collect();
    let mut actions = Vec::new();
    for function in named.iter().map(|&it| &functions.list[it]) {
        let name = written_name(&function.name);
        if functions.named(&function.name).len() > 1 {
            let error = rules
                .sources
                .error(function.span, format!("`{name}` is used as an action, but two functions have that name"));
            return Err(error.help("rename one of them"));
        } else if actions.len() == MAX_ACTIONS {
            return Err(rules.sources.error(function.span, format!("a game can have at most {MAX_ACTIONS} actions")));
        }
        let notes = rules.actions.iter().find(|it| it.name.text == name);
        let (secret, has_footprint) = notes.map_or((false, false), |it| (it.secret, it.footprint.is_some()));
        actions.push(Action { name: name.to_owned(), arity: function.parameters.len(), secret, has_footprint });
    }
    let mut mentioned = rules.actions.iter().map(|it| &it.name).chain(rules.look.named_actions());
    if let Some(unknown) = mentioned.find(|name| actions.iter().all(|it| it.name != name.text)) {
        let error = rules.sources.error(unknown.span, format!("the script offers no action called `{unknown}`"));
        return Err(error.maybe_help(suggestion(&unknown.text, actions.iter().map(|it| &it.name))));
    }
    Ok((named.into_iter().collect(), actions))
}

fn facts(functions: &Functions) -> Facts {
    let calls = |hooks: &[Hook], name: &str| {
        let roots = hooks.iter().filter_map(|hook| functions.find(hook.name(), 0));
        let reached = functions.reachable(roots, true);
        reached.iter().flat_map(|it| &it.mentions.calls).any(|it| written_name(it) == name)
    };
    Facts {
        chance: calls(&[Hook::Moves, Hook::AfterMove, Hook::Stuck], "random"),
        random_setup: calls(&[Hook::Setup], "random"),
        repetitions: functions.list.iter().any(|it| it.mentions.calls.contains("repetitions")),
        reads_ply: functions.list.iter().any(|it| it.mentions.calls.contains("ply")),
    }
}

/// The routines found so far, with what checking them has shown.
struct Plan<'a> {
    code: &'a Code,
    checker: Checker<'a>,
    routines: Vec<(Compiled, InstanceId)>,
    /// The forms of move that some routine offers.
    forms: BTreeSet<Form>,
    faults: Vec<Diagnostic>,
}

impl Plan<'_> {
    fn check(&mut self, function: usize, role: Role, args: Vec<Type>) -> (InstanceId, Summary) {
        let source = &self.code.functions.list[function];
        let name = written_name(&source.name);
        let instance = self.checker.instantiate(function, args, role.result != Plain::Unit);
        let mut summary = self.checker.summarise(instance, name, role.effects);
        let result = &self.checker.instances[instance].result;
        let ignored = role.result == Plain::Unit || (role.result == Plain::Text && *result == Type::UNIT);
        if !ignored && result.plain() != Some(role.result) && !matches!(result, Type::Never | Type::Any) {
            summary
                .faults
                .push(self.code.model.rules.sources.error(source.span, wrong_result(name, role.result, result)));
        }
        (instance, summary)
    }

    fn add(&mut self, function: usize, role: Role, (instance, summary): (InstanceId, Summary)) -> Routine {
        self.faults.extend(summary.faults);
        self.forms.extend(summary.forms);
        let compiled = Compiled {
            function,
            role,
            entries: [None; MAX_SEATS],
            deep: false,
            fused: false,
            foreign: summary.foreign,
        };
        self.routines.push((compiled, instance));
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

    fn hook(&mut self, hook: Hook) -> Option<Routine> {
        let rules = &self.code.model.rules;
        let why = match hook {
            Hook::Moves => Some("every game needs one, to offer its moves"),
            Hook::Imagine if rules.has_secrets() => {
                Some("a game with secrets needs one, to fill in what a player cannot see")
            }
            _ => None,
        };
        if let (Some(why), []) = (why, self.code.functions.named(hook.name())) {
            let top = rules.scripts.first().map(|&it| rules.sources.files()[it].span(0..0)).unwrap_or_default();
            self.faults.push(rules.sources.error(top, format!("the script has no `fn {}()`", hook.name())).help(why));
        }
        self.routine(hook.name(), hook.role())
    }

    /// The routine for a function that the TOML names.
    fn named(&mut self, name: &Named, role: Role) -> Option<Routine> {
        let functions = &self.code.functions;
        if functions.named(&name.text).is_empty() {
            let is_hook = |name: &str| Hook::ALL.iter().any(|it| it.name() == name);
            let own =
                functions.list.iter().filter(|it| !it.in_prelude && it.parameters.is_empty() && !is_hook(&it.name));
            let error = self.code.model.rules.sources.error(name.span, format!("the script has no `fn {name}()`"));
            self.faults.push(error.maybe_help(suggestion(&name.text, own.map(|it| written_name(&it.name)))));
        }
        self.routine(&name.text, role)
    }

    fn gauge(&mut self, name: &Named) -> Option<super::Gauge> {
        let variable = self.code.model.rules.variables.iter().position(|it| it.name.text == name.text);
        match variable.filter(|_| self.code.functions.named(&name.text).is_empty()) {
            Some(variable) => Some(super::Gauge::Variable(variable)),
            None => self.named(name, Role::COUNTER).map(super::Gauge::Function),
        }
    }

    fn agent_routines(&mut self) -> Vec<(String, Routine)> {
        let mut found: Vec<(String, Routine)> = Vec::new();
        for (_, spec, span) in &self.code.model.rules.agents {
            for (key, role) in [("evaluate", Role::SCORE), ("choose", Role::CHOICE)] {
                let is_new = |name: &&str| found.iter().all(|it| it.0 != *name || self.routines[it.1.0].0.role != role);
                if let Some(name) = spec.get(key).filter(is_new) {
                    let routine = self.named(&Named { text: name.to_owned(), span: *span }, role);
                    found.extend(routine.map(|routine| (name.to_owned(), routine)));
                }
            }
        }
        found
    }

    /// Adds a routine for each form of move, and returns them by form.
    fn actions(&mut self) -> Vec<Option<u16>> {
        let offered = std::mem::take(&mut self.forms);
        // Where `moves` is interpreted its offers may be untyped, so guess that they are of cells.
        let actions = self.code.model.actions.iter().enumerate();
        let guessed = actions.filter(|it| it.1.arity <= 2).map(|(index, it)| Form::new(index, it.arity, None));
        let untyped =
            self.routines.iter().any(|it| it.0.role.effects.allow(host::Effect::Offer) && it.0.foreign.is_some());
        let guessed: Vec<Form> = guessed.filter(|form| untyped && !offered.contains(form)).collect();
        let mut by_form = vec![None; Form::COUNT];
        for form in offered.iter().chain(&guessed) {
            let function = self.code.actions[form.action()];
            let checked = self.check(function, Role::ACTION, Plain::arguments_of(*form).map(Type::Plain).collect());
            if offered.contains(form) || checked.1.faults.is_empty() {
                by_form[usize::from(form.0)] = Some(self.add(function, Role::ACTION, checked).0 as u16);
            }
        }
        by_form
    }

    /// The function that gives an action's footprint, checked for each form of its moves.
    fn footprint(&mut self, action: usize, forms: &[Option<u16>]) -> Option<usize> {
        let (rules, Action { name, arity, .. }) = (&self.code.model.rules, &self.code.model.actions[action]);
        let wanted = rules.actions.iter().find(|it| it.name.text == *name)?.footprint.as_ref()?;
        let Some(function) = self.code.functions.find(&wanted.text, *arity) else {
            self.faults.push(
                rules
                    .sources
                    .error(wanted.span, format!("the script has no `{wanted}` with the same parameters as `{name}`")),
            );
            return None;
        };
        for form in (0..).map(Form).zip(forms).filter(|it| it.1.is_some() && it.0.action() == action).map(|it| it.0) {
            let checked = self.check(function, Role::FOOTPRINT, Plain::arguments_of(form).map(Type::Plain).collect());
            self.faults.extend(checked.1.faults);
        }
        Some(function)
    }

    /// Agents are given the keys of earlier positions, which would tell them what was hidden there.
    fn check_repetitions(&mut self) {
        let (rules, functions) = (&self.code.model.rules, &self.code.functions);
        if rules.has_secrets() && functions.named("repetitions").is_empty() {
            let calls = functions.list.iter().flat_map(|it| &it.mentions.call_sites).filter(|it| it.1 == "repetitions");
            self.faults
                .extend(calls.map(|it| rules.sources.error(it.0, "a game with secrets cannot use `repetitions`")));
        }
    }

    /// Looks for mistakes in the functions that no hook calls, and returns the warnings.
    fn check_the_rest(&mut self, constants: &[ConstantDeclaration]) -> Vec<Diagnostic> {
        let (seen, functions) = (self.checker.has_seen(), &self.code.functions);
        let rest: Vec<usize> =
            (0..functions.list.len()).filter(|&it| !functions.list[it].in_prelude && !seen(it)).collect();
        for &index in &rest {
            let instance =
                self.checker.instantiate(index, vec![Type::Any; functions.list[index].parameters.len()], false);
            self.faults.extend(self.checker.faults_in(instance));
        }
        let found = unused::find(&self.code.model.rules.sources, functions, constants, &rest);
        let (faults, warnings): (Vec<_>, _) = found.into_iter().partition(|it| it.is_error());
        self.faults.extend(faults);
        warnings
    }

    /// Reports the faults, or compiles. `after_move` is to be fused with the actions in `forms`.
    fn finish(
        mut self,
        tier: Tier,
        forms: &[Option<u16>],
        after_move: Option<Routine>,
    ) -> Result<(Option<native::MachineCode>, Vec<Compiled>), Diagnostics> {
        let place = |it: &Diagnostic| it.location.as_ref().map(|at| (at.file.clone(), at.line, at.column));
        self.faults.sort_by_cached_key(|it| (place(it), it.message.clone()));
        self.faults.dedup();
        Diagnostics::check(self.faults)?;
        let after_move = after_move.map(|it| &self.routines[it.0]).filter(|it| it.0.foreign.is_none()).map(|it| it.1);
        let (mut wanted, mut requests) = (Vec::new(), Vec::new());
        for (index, (routine, instance)) in (0..).zip(&mut self.routines) {
            if tier == Tier::Native && routine.foreign.is_none() && routine.role.result != Plain::Text {
                let then = after_move.filter(|_| forms.contains(&Some(index)));
                requests.push(Request { instance: *instance, then, effects: routine.role.effects });
                wanted.push(routine);
            }
        }
        let mut machine_code = None;
        match (!requests.is_empty()).then(|| native::compile(&self.code.model, &self.checker.instances, &requests)) {
            Some(Ok((code, hooks))) => {
                for ((routine, hook), request) in wanted.into_iter().zip(hooks).zip(&requests) {
                    routine.fused = request.then.is_some();
                    routine.entries = std::array::from_fn(|seat| hook.entries.get(seat).copied());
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
        Ok((machine_code, self.routines.into_iter().map(|it| it.0).collect()))
    }
}
