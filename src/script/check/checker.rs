//! What is known so far of a script's functions.

use std::collections::HashMap;

use crate::ruleset::Span;
use crate::script::host::Effect;
use crate::script::ir::{Instance, InstanceId};
use crate::script::names::Names;
use crate::script::syntax::Functions;
use crate::script::types::{Records, Type};
use crate::state::{Form, Model};

/// A mistake in a script.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) span: Span,
    pub(super) message: String,
    pub(super) help: Option<String>,
}

/// Something that only the interpreter can run.
#[derive(Clone, Debug)]
pub(super) struct Foreign {
    pub(super) span: Span,
    pub(super) what: String,
    /// It only meets a value of unknown type, so the cause lies elsewhere.
    pub(super) is_consequence: bool,
    pub(super) help: Option<&'static str>,
}

/// What checking an instance found, besides its IR.
#[derive(Debug, Default)]
pub(super) struct Findings {
    pub(super) faults: Vec<Fault>,
    /// The first thing in it that cannot be compiled.
    pub(super) foreign: Option<Foreign>,
    /// The first host call with each effect.
    pub(super) effects: Vec<(Effect, Span)>,
    pub(super) callees: Vec<(InstanceId, Span)>,
    pub(super) forms: Vec<Form>,
    pub(super) has_decimal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) function: usize,
    pub(super) args: Vec<Type>,
    /// If the result is not used, the branches of a function's last `if` may differ in type.
    pub(super) used: bool,
}

pub struct Checker<'a> {
    /// How many more misspelt names get a suggestion, which is slow to find in a large script.
    pub(super) advice_left: std::cell::Cell<usize>,
    pub(super) model: &'a Model,
    pub(super) functions: &'a Functions,
    pub(super) names: &'a Names,
    /// The function behind each of the model's actions.
    pub(super) actions: &'a [usize],
    /// The constants' maps, and those that functions write out.
    pub(super) records: Records,
    /// Some script asks whether a value is `()`, so it may mean to read a field that is not there.
    pub(super) expects_absence: bool,
    pub instances: Vec<Instance>,
    pub(super) findings: Vec<Findings>,
    pub(super) known: HashMap<Key, InstanceId>,
    /// The instances being checked, outermost first.
    pub(super) open: Vec<InstanceId>,
    pub(super) work: usize,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Model, functions: &'a Functions, names: &'a Names, actions: &'a [usize]) -> Self {
        Self {
            advice_left: 300.into(),
            model,
            functions,
            names,
            actions,
            records: names.records.clone(),
            expects_absence: functions.list.iter().any(|it| it.mentions.expects_absence),
            instances: Vec::new(),
            findings: Vec::new(),
            known: HashMap::new(),
            open: Vec::new(),
            work: 0,
        }
    }

    /// Whether a function has been checked for any argument types.
    pub fn has_seen(&self) -> impl Fn(usize) -> bool + use<> {
        let seen: std::collections::HashSet<usize> = self.known.keys().map(|key| key.function).collect();
        move |function| seen.contains(&function)
    }
}
