//! Type inference: from syntax trees to the typed IR.
//!
//! Each function is checked once for each list of argument types that it is called with. A
//! mistake is a fault, which stops the ruleset from loading. Rhai that is valid but outside the
//! compiled subset only makes its function *foreign*, and the hooks that reach it are interpreted.

mod arrays;
mod body;
mod calls;
mod chains;
mod control;
mod summary;

use std::collections::HashMap;

use super::host::Effect;
use super::ir::{Instance, InstanceId, Node, Op};
use super::names::Names;
use super::syntax::Functions;
use super::types::Type;
use crate::ruleset::Span;
use crate::state::{Form, Model};
use body::Body;
pub use summary::Summary;

/// How many nodes the checker will build, over all its passes.
const MAX_WORK: usize = 2_000_000;
/// How many functions may be under inspection at once.
const MAX_CHAIN: usize = 120;

/// A mistake in a script.
#[derive(Clone, Debug)]
struct Fault {
    span: Span,
    message: String,
    help: Option<String>,
}

/// What checking an instance found, besides its IR.
#[derive(Debug, Default)]
struct Findings {
    faults: Vec<Fault>,
    /// The first thing in it that cannot be compiled.
    foreign: Option<(Span, String)>,
    /// The first host call with each effect.
    effects: Vec<(Effect, Span)>,
    callees: Vec<(InstanceId, Span)>,
    forms: Vec<Form>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Key {
    function: usize,
    args: Vec<Type>,
    /// If the result is not used, the branches of a function's last `if` may differ in type.
    used: bool,
}

pub struct Checker<'a> {
    /// How many more misspelt names get a suggestion, which is slow to find in a large script.
    advice_left: std::cell::Cell<usize>,
    model: &'a Model,
    functions: &'a Functions,
    names: &'a Names,
    /// The function behind each of the model's actions.
    actions: &'a [usize],
    pub instances: Vec<Instance>,
    findings: Vec<Findings>,
    known: HashMap<Key, InstanceId>,
    /// The instances being checked, outermost first.
    open: Vec<InstanceId>,
    work: usize,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Model, functions: &'a Functions, names: &'a Names, actions: &'a [usize]) -> Self {
        Self {
            advice_left: 300.into(),
            model,
            functions,
            names,
            actions,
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

    /// Checks a function for these argument types, unless that has been done or is under way.
    pub fn instantiate(&mut self, function: usize, args: Vec<Type>, used: bool) -> InstanceId {
        let key = Key { function, args, used };
        if let Some(&id) = self.known.get(&key) {
            self.instances[id].recursive |= self.open.contains(&id);
            return id;
        }
        let (id, source) = (self.instances.len(), &self.functions.list[function]);
        self.known.insert(key.clone(), id);
        self.findings.push(Findings::default());
        self.instances.push(Instance {
            locals: Vec::new(),
            parameters: key.args.clone(),
            result: Type::Never,
            body: Node { op: Op::Foreign, ty: Type::Any, span: source.span },
            size: 0,
            has_return: false,
            recursive: false,
            in_prelude: source.in_prelude,
        });
        self.open.push(id);
        self.infer(id, &key);
        self.open.pop();
        id
    }

    /// Checks the body until the types of its locals and of its result stop widening.
    fn infer(&mut self, id: InstanceId, key: &Key) {
        let source = &self.functions.list[key.function];
        let mut hints = HashMap::new();
        while self.work < MAX_WORK && self.open.len() < MAX_CHAIN {
            let mut body = Body::new(self, &mut hints, key.used);
            let node = body.function(source, &key.args);
            let Body { locals, findings, result, size, has_return, widened, .. } = body;
            self.work += size;
            let instance = &mut self.instances[id];
            let result = instance.result.join(&result);
            // Recursive calls were given the result known so far.
            let misled = instance.recursive && result != instance.result;
            instance.result = result;
            if misled {
                self.forget_after(id);
            } else if !widened {
                (instance.locals, instance.body, instance.size, instance.has_return) = (locals, node, size, has_return);
                self.findings[id] = findings;
                return;
            }
        }
        self.instances[id].result = Type::Any;
        self.findings[id].faults.push(Fault {
            span: source.span,
            message: "the script is too large or too tangled to check".to_owned(),
            help: Some("use fewer functions, or shorter chains of calls".to_owned()),
        });
    }

    fn forget_after(&mut self, id: InstanceId) {
        self.instances.truncate(id + 1);
        self.findings.truncate(id + 1);
        self.work += self.known.len() / 16;
        self.known.retain(|_, known| *known <= id);
    }
}
