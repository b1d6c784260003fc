//! Checking one function for one list of argument types.

use super::body::{Body, Hints};
use super::checker::{Checker, Fault, Findings, Key};
use crate::script::ir::{Instance, InstanceId, Node, Op};
use crate::script::types::Type;

/// How many nodes the checker will build, over all its passes.
const MAX_WORK: usize = 2_000_000;
/// How many functions may be under inspection at once.
const MAX_CHAIN: usize = 120;

impl Checker<'_> {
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
            function,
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
        let (mut hints, mut cause) = (Hints::default(), None);
        while self.work < MAX_WORK && self.open.len() < MAX_CHAIN {
            let so_far = Some(self.instances[id].result.clone()).filter(|ty| *ty != Type::Any).unwrap_or(Type::Never);
            let known_tuples = hints.tuples.len();
            let mut body = Body::new(self, &mut hints, key.used);
            body.result = so_far;
            let node = body.function(source, &key.args);
            let Body { locals, mut findings, result, size, has_return, widened, .. } = body;
            self.work += size;
            if hints.tuples.len() > known_tuples {
                // All that this pass has found holds only for arrays.
                hints.types.clear();
                cause = None;
                continue;
            }
            // Once a variable has lost its type, a pass meets only the consequences of what took it.
            match &findings.foreign {
                Some(foreign) if foreign.is_consequence => findings.foreign = cause.clone().or(findings.foreign),
                other => cause.clone_from(other),
            }
            let instance = &mut self.instances[id];
            let result = if instance.result == Type::Any { Type::Any } else { result };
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
