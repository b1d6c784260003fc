//! Calls and operators: which function each one means, and in what order its arguments run.

use super::body::Body;
use super::operators::is_comparison;
use crate::ruleset::{Domain, Span, closest, suggestion};
use crate::script::host::{self, Conversion, Effect};
use crate::script::ir::{LocalId, Node, Op, Query, Stepping};
use crate::script::parse;
use crate::script::syntax::{ENGINE_SUFFIX, Expr, ExprKind, written_name};
use crate::script::types::{Plain, Type};

impl Body<'_, '_> {
    /// Checks operands that run left to right. If one changes a variable, they all go to `before`.
    pub fn operands(&mut self, args: &[Expr], before: &mut Vec<Node>) -> Vec<Node> {
        let changes = self.changes;
        let nodes: Vec<Node> = args.iter().map(|arg| self.any_value(arg)).collect();
        if self.changes == changes {
            return nodes;
        }
        nodes.into_iter().map(|node| self.hoist(node, before)).collect()
    }

    pub fn operator(&mut self, name: &str, args: &[Expr], span: Span) -> Node {
        if let ("==" | "!=", [left, right]) = (name, args) {
            self.check_choice(left, right);
            self.check_choice(right, left);
        }
        let mut before = Vec::new();
        let operands = self.operands(args, &mut before);
        let node = self.operate(name, operands, span);
        self.after(before, node)
    }

    /// Reports a comparison of an option with a word that is not among its choices.
    pub fn check_choice(&mut self, option: &Expr, word: &Expr) {
        let (ExprKind::Name(name), ExprKind::Text(text), None) = (&option.kind, &word.kind, self.variable(option))
        else {
            return;
        };
        let option = self.checker.model.rules.options.iter().find(|it| it.name == *name);
        if let Some(Domain::Choice(choices)) = option.map(|it| &it.domain)
            && !choices.contains(text)
        {
            self.fault(word.span, format!("the option `{name}` is never \"{text}\""), suggestion(text, choices));
        }
    }

    pub fn call(&mut self, name: &str, args: &[Expr], used: bool, span: Span) -> Node {
        let function = self.checker.functions.find(name, args.len());
        if let (None, "contains", [range, item]) = (function, name, args)
            && let ExprKind::Operator(..) = range.kind
            && let Some((from, to, stepping)) = self.range(range)
        {
            return self.range_contains([from, to], stepping, item, span);
        }
        // Rhai reads a variable that is the first argument last, and passes it by reference.
        let mut before = Vec::new();
        let receiver = args.first().and_then(|first| self.variable(first));
        let mut rest = |this: &mut Self| this.operands(&args[usize::from(receiver.is_some())..], &mut before);
        let ends_game = function.is_none() && host::named(name).iter().any(|it| it.effect == Effect::End);
        let mut operands = if ends_game { self.as_reason(rest) } else { rest(self) };
        let changes = self.changes;
        if let Some(local) = receiver {
            operands.insert(0, self.get(local, span));
        }
        let node = match function {
            Some(function) => self.script_call(function, operands, used, span),
            None => self.builtin(name, operands, receiver, span),
        };
        self.changed_by_call.extend(receiver.filter(|_| self.changes > changes).map(|local| (local, span)));
        self.after(before, node)
    }

    /// `item in from..to`, where the range runs first.
    fn range_contains(&mut self, bounds: [&Expr; 2], stepping: Stepping, item: &Expr, span: Span) -> Node {
        let mut before = Vec::new();
        let mut hoisted = |this: &mut Self, expr| {
            let node = this.value(expr);
            this.temporary(node, &mut before)
        };
        let bounds = bounds.map(|bound| hoisted(self, bound));
        let item = hoisted(self, item);
        let bounds = bounds.map(|bound| self.get(bound, span)).into();
        let node = self.in_range(item, bounds, stepping == Stepping::Inclusive, span);
        self.after(before, node)
    }

    pub fn script_call(&mut self, function: usize, args: Vec<Node>, used: bool, span: Span) -> Node {
        if args.iter().any(|arg| arg.ty == Type::Never) {
            return self.node(Op::Block(args), Type::Never, span);
        }
        let types = args.iter().map(|arg| arg.ty.clone()).collect();
        let id = self.checker.instantiate(function, types, used);
        self.findings.callees.push((id, span));
        let ty = self.checker.instances[id].result.clone();
        self.node(Op::Call(id, args), ty, span)
    }

    /// A call of anything but a script function. `receiver` is the variable that it may change.
    pub fn builtin(&mut self, name: &str, args: Vec<Node>, receiver: Option<LocalId>, span: Span) -> Node {
        let name = name.strip_suffix(ENGINE_SUFFIX).unwrap_or(name);
        match self.array_function(name, args, receiver, span).or_else(|args| self.record_function(name, args, span)) {
            Ok(node) => node,
            Err(args) => {
                let node = if matches!(name, "min" | "max") {
                    self.operate(name, args, span)
                } else if name == "to_string" && args.len() == 1 && self.can_spell(&args) {
                    self.spell(args, span)
                } else {
                    self.host(name, args, span)
                };
                // The rest of Rhai's library can put anything into an array or a map.
                let array = receiver.filter(|&it| self.locals[it].ty.is_container());
                if let (Op::Foreign, Type::Any, Some(array)) = (&node.op, &node.ty, array) {
                    self.widen(array, &Type::Any);
                }
                node
            }
        }
    }

    /// A call of a host function, or else of Rhai's own library.
    pub fn host(&mut self, name: &str, args: Vec<Node>, span: Span) -> Node {
        let args: Vec<Node> = args.into_iter().map(|arg| self.without_tuples(arg)).collect();
        let types: Vec<Type> = args.iter().map(|arg| arg.ty.clone()).collect();
        let overloads = host::named(name);
        if types.contains(&Type::Never) && (!overloads.is_empty() || parse::standard_names().any(|it| it == name)) {
            return self.node(Op::Block(args), Type::Never, span);
        }
        if let Some(place) = types.iter().position(|ty| *ty == Type::Number).filter(|_| !overloads.is_empty()) {
            return self.for_each_kind(args, place, span, |this, args| this.host(name, args, span));
        }
        let Some(function) = host::resolve(overloads, &types) else {
            let present: Vec<Type> = types.iter().map(|ty| ty.present().clone()).collect();
            let may_fit = host::resolve(overloads, &present).is_some()
                || (present.contains(&Type::Number) && !overloads.is_empty());
            if may_fit && !is_comparison(name) {
                return self.with_present(args, span, |this, args| this.host(name, args, span));
            }
            return self.unresolved(name, &types, span);
        };
        self.note_effect(function.effect, span);
        let args = match self.call_with_cards(function, args, span) {
            Ok(node) => return node,
            Err(args) => args,
        };
        if function.effect == Effect::Offer {
            self.note_offer(function, &types, span);
        }
        let pairs = args.into_iter().zip(function.parameters);
        let args = pairs.map(|(arg, &to)| self.convert(arg, to, span)).collect();
        self.node(Op::Host(function, args), Type::Plain(function.result), span)
    }

    fn convert(&mut self, arg: Node, to: Plain, span: Span) -> Node {
        match Conversion::find(&arg.ty, to) {
            Some(Conversion::Call(function)) => self.node(Op::Host(function, vec![arg]), Type::Plain(to), span),
            Some(Conversion::Mask) => self.node(Op::Query(Query::Mask, vec![arg]), Type::Plain(to), span),
            Some(Conversion::None | Conversion::Each) | None => arg,
        }
    }

    fn note_effect(&mut self, effect: Effect, span: Span) {
        if self.findings.effects.iter().all(|it| it.0 != effect) {
            self.findings.effects.push((effect, span));
        }
    }

    /// Records the forms that an offer makes, which tell how each action is called.
    fn note_offer(&mut self, function: &host::Function, types: &[Type], span: Span) {
        let Some(&Type::Action(actions)) = types.first() else {
            return;
        };
        let first = function.find(Plain::Parameter).unwrap_or(types.len());
        let parameter = [first, first + 1].map(|place| types.get(place)?.plain()?.as_parameter());
        for action in crate::board::bits::ones(actions) {
            match host::form_of(self.checker.model, action as usize, function.move_cells(), parameter) {
                Ok(form) => self.findings.forms.push(form),
                Err(message) => drop(self.fault(span, message, None)),
            }
        }
    }

    /// No host function takes these types: it is Rhai's own, or depends on run time, or is wrong.
    fn unresolved(&mut self, name: &str, types: &[Type], span: Span) -> Node {
        let overloads = host::named(name);
        let fits = |function: &&&host::Function| {
            let accepts = |(ty, &to): (&Type, &Plain)| *ty == Type::Any || Conversion::find(ty.present(), to).is_some();
            function.parameters.len() == types.len() && types.iter().zip(function.parameters).all(accepts)
        };
        let possible: Vec<_> = overloads.iter().filter(fits).collect();
        let is_loose =
            |ty: &Type| matches!(ty, Type::Any | Type::Optional(_) | Type::Record(_) | Type::Map(_) | Type::Number);
        // A field that every map has may still be compared with `()`.
        let asks_for_field = types.contains(&Type::UNIT) && !self.checker.records.0.is_empty();
        let are_numbers = types.contains(&Type::FLOAT) && types.iter().all(|ty| matches!(*ty, Type::INT | Type::FLOAT));
        let dynamic_operator =
            (types.iter().any(is_loose) || asks_for_field || are_numbers) && !name.contains(char::is_alphabetic);
        let standard = dynamic_operator || parse::is_standard(name, types);
        if let (false, [first, rest @ ..]) = (standard, &possible[..])
            && rest.iter().all(|it| it.effect == first.effect)
        {
            self.note_effect(first.effect, span);
        }
        if standard || !possible.is_empty() {
            return self.foreign_with(types, span, format!("`{}`", host::describe_call(name, types)));
        }
        let functions = self.checker.functions;
        let (message, help) = match functions.named(name).first().map(|&it| &functions.list[it]) {
            Some(own) => (
                format!("`{}` takes {} argument(s), not {}", written_name(name), own.parameters.len(), types.len()),
                Some(format!(
                    "it is `{}`",
                    host::describe_call(written_name(name), own.parameters.iter().map(|it| written_name(it)))
                )),
            ),
            None if !overloads.is_empty() => {
                let (message, help) = host::mismatch(name, types);
                (message, Some(help))
            }
            None if parse::standard_names().any(|it| it == name) => {
                let help = match (name, types) {
                    ("len", [Type::SET]) => Some("write `.count()`"),
                    ("push" | "insert", [Type::SET, ..]) => Some("add to a set with `set |= cell`"),
                    _ => None,
                };
                (format!("there is no `{}`", host::describe_call(name, types)), help.map(str::to_owned))
            }
            None => (format!("there is no function called `{name}`"), self.advice_on_function(name)),
        };
        self.fault(span, message, help)
    }

    fn advice_on_function(&self, name: &str) -> Option<String> {
        if self.checker.names.constants.contains_key(name) {
            return Some(format!("`{name}` is a constant: write it without `()`"));
        }
        if self.scope.iter().any(|(variable, ..)| variable == name) {
            return Some(format!("a closure in a variable is called as `{name}.call(...)`"));
        }
        if let Some(advice) = parse::habits::in_method(name) {
            return Some(advice.to_owned());
        }
        if let Some(own) = name.strip_prefix("parent_") {
            return Some(format!("`{name}` exists only in a variant's script that replaces `{own}`"));
        }
        self.checker.advice_left.set(self.checker.advice_left.get().checked_sub(1)?);
        let hosts = host::all().into_iter().flat_map(|group| group.1).map(|it| it.name);
        let own = self.checker.functions.list.iter().map(|it| written_name(&it.name));
        let mut standard: Vec<&str> = parse::standard_names().collect();
        standard.sort_unstable();
        closest(name, own.chain(hosts).chain(standard)).map(|near| format!("did you mean `{near}`?"))
    }
}
