//! From a ruleset to a [`Program`]: link, check, and compile what can be compiled.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::check::Checker;
use super::facts::Scripts;
use super::hooks::Hook;
use super::interpreter::{Code, Interpreter};
use super::names::{self, Names};
use super::parse::{self, Linked, Script};
use super::program::{Program, Tier};
use super::syntax::written_name;
use super::{host, stack};
use crate::ruleset::{Diagnostic, Diagnostics, Domain, OptionValue, Ruleset, suggestion};
use crate::state::{Action, MAX_ACTIONS, Model, Texts};

use super::plan::{Built, Plan};

impl Program {
    /// Checks a ruleset's scripts, and reports every fault that it finds. Both tiers check alike.
    pub fn load(rules: Ruleset, tier: Tier) -> Result<Self, Diagnostics> {
        stack::for_scripts(|| load(rules, tier))
    }
}

fn load(mut rules: Ruleset, tier: Tier) -> Result<Program, Diagnostics> {
    let hosts = host::all().into_iter().flat_map(|group| group.1).map(|it| it.name);
    let linked = parse::link(&mut rules, hosts.chain(names::engine_names()).map(str::to_owned))?;
    let scripts = Scripts { functions: &linked.playing.functions, constants: &linked.playing.constants };
    rules.declared.eliminates = scripts.may_call_engine(host::ELIMINATE);
    let (actions, declared) = actions(&rules, &linked.playing)?;
    let texts = texts(&rules, &linked);
    let model = Arc::new(Model::new(rules, texts, declared));
    let Linked { playing, narrating, .. } = linked;
    let Some(written) = narrating else { return build(model, playing, actions, tier) };

    // The script as it is written has all the faults and warnings that its author should hear of.
    let same_action = |&action: &usize| {
        let function = &playing.functions.list[action];
        written.functions.find(&function.name, function.parameters.len())
    };
    let written_actions = actions.iter().filter_map(same_action).collect();
    let narrating = build(Arc::clone(&model), written, written_actions, Tier::Interpreted)?;
    let warnings = narrating.warnings.clone();
    Ok(Program { narrating: Some(Arc::new(narrating)), warnings, ..build(model, playing, actions, tier)? })
}

fn build(model: Arc<Model>, script: Script, actions: Vec<usize>, tier: Tier) -> Result<Program, Diagnostics> {
    let Script { functions, ast, constants } = script;
    let code = Arc::new(Code { model: Arc::clone(&model), functions, actions });

    let mut faults = Vec::new();
    let mut names = Names::new(&model, &code.functions, &mut faults);
    Diagnostics::check(faults)?;
    let interpreter = Interpreter::new(Arc::clone(&code), ast, &names);
    interpreter.define_constants(&constants, &mut names)?;

    let checker = Checker::new(&model, &code.functions, &names, &code.actions);
    let mut plan = Plan::new(&code, checker);
    let hooks = Hook::ALL.map(|hook| plan.hook(hook));
    let meters = model.rules.look.meters.iter().filter_map(|it| plan.gauge(&it.function)).collect();
    let (tidy, minimised, sight) = (plan.tidy(), plan.minimised(), plan.sight());
    let agent_routines = plan.agent_routines();
    let forms = plan.actions();
    let footprints = (0..model.actions.len()).map(|action| plan.footprint(action, &forms)).collect();
    let labels = (0..model.actions.len()).map(|action| plan.label(action, &forms)).collect();
    let displays = model.rules.look.displays.iter().filter_map(|named| plan.display(named)).collect();
    plan.check_repetitions();
    let warnings = plan.check_the_rest(&constants);
    let facts = plan.facts(&hooks, &forms, &constants);
    let is_steered =
        facts.gives_turn || model.rules.eliminates || sight.is_some() || model.rules.has_simultaneous_moves();
    let playout = plan.playout(&hooks, &forms).filter(|_| !facts.repetitions && !is_steered);
    let follows_at_once = hooks[Hook::Legal as usize].is_none() && !model.rules.has_simultaneous_moves();
    let after_move = hooks[Hook::AfterMove as usize].filter(|_| follows_at_once);
    let life = [Hook::Moves, Hook::Legal, Hook::AfterMove, Hook::Stuck, Hook::Verdict, Hook::Timeout];
    let for_mover: Vec<_> = life.into_iter().filter_map(|hook| hooks[hook as usize]).collect();
    let Built { routines, native, playout, probes } =
        plan.finish(tier, &forms, after_move, &for_mover, playout.as_ref())?;
    Ok(Program {
        model: Arc::clone(&model),
        code: Arc::clone(&code),
        interpreter,
        native,
        playout,
        probes,
        routines,
        hooks,
        forms,
        footprints,
        labels,
        displays,
        narrating: None,
        meters,
        tidy,
        minimised,
        sight,
        is_steered,
        agent_routines,
        facts,
        warnings,
    })
}

/// Every string that a script or an option can produce without building it.
fn texts(rules: &Ruleset, linked: &Linked) -> Texts {
    let script = &linked.playing;
    let choices = rules.options.iter().flat_map(|option| match &option.domain {
        Domain::Choice(choices) => &choices[..],
        _ => &[],
    });
    let mut texts = Texts::default();
    let is_shown = |name: &str| name == Hook::Status.name() || linked.display_functions.contains(name);
    let mut playing = script.functions.list.iter().filter(|it| !is_shown(written_name(&it.name)));
    texts.has_templates =
        playing.any(|it| it.mentions.has_template) || script.constants.iter().any(|it| it.mentions.has_template);
    let keys = script.mentions().flat_map(|it| &it.keys);
    for text in choices.chain(script.mentions().flat_map(|it| &it.texts)).chain(keys) {
        texts.add(text);
    }
    for text in linked.narrating.iter().flat_map(Script::mentions).flat_map(|it| &it.texts) {
        texts.add(text);
    }
    // These come last, so that they change the number of no other.
    texts.add(Texts::AGREEMENT);
    if rules.eliminates {
        texts.add(Texts::ELIMINATION);
    }
    for stat in &rules.stats {
        for value in stat.pieces.iter().chain(&stat.cards).flatten().chain([&stat.blank]) {
            if let OptionValue::Choice(word) = value {
                texts.add(word);
            }
        }
    }
    for (name, _) in &rules.patterns {
        texts.add(&name.text);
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
        actions.push(Action {
            name: name.to_owned(),
            arity: function.parameters.len(),
            secret: notes.is_some_and(|it| it.secret),
            simultaneous: notes.is_some_and(|it| it.simultaneous),
            always_legal: notes.is_some_and(|it| it.always_legal),
            reserve: notes.and_then(|it| it.reserve),
            has_footprint: notes.is_some_and(|it| it.footprint.is_some()),
        });
    }
    let mut mentioned = rules.actions.iter().map(|it| &it.name).chain(rules.look.named_actions());
    if let Some(unknown) = mentioned.find(|name| actions.iter().all(|it| it.name != name.text)) {
        let error = rules.sources.error(unknown.span, format!("the script offers no action called `{unknown}`"));
        return Err(error.maybe_help(suggestion(&unknown.text, actions.iter().map(|it| &it.name))));
    }
    Ok((named.into_iter().collect(), actions))
}
