//! The first tier: Rhai's own interpreter, which defines what a script means.

mod bindings;
mod cards;
mod code;
mod collections;
mod errors;
mod lists;
mod session;
mod values;

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use rhai::{AST, CallFnOptions, Dynamic, Engine, Scope};

use super::hooks::{DECIMAL_SCALE, Role, wrong_result};
use super::host::{Effects, Machine};
use super::limits::{self, MAX_DEPTH, OUT_OF_STEPS, TOO_DEEP};
use super::names::Names;
use super::parse::{self, ConstantDeclaration};
use super::types::{Plain, Type, Value, for_seat};
use crate::board::CellSet;
use crate::ruleset::{Diagnostic, Seat};
use crate::state::State;
pub use code::Code;
use session::Session;

/// Each constant's value for all seats, or for each. It changes only while a ruleset loads.
type Globals = Arc<RwLock<HashMap<String, Vec<Dynamic>>>>;

/// The result of an interpreted call. Native code can give only a word.
pub enum Answer {
    Word(i64),
    Text(String),
    Cells(CellSet),
}

impl Answer {
    pub fn word(self) -> i64 {
        if let Self::Word(word) = self { word } else { 0 }
    }

    /// Its text, unless that is empty.
    pub fn text(self) -> Option<String> {
        match self {
            Self::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }
}

pub struct Interpreter {
    engine: Engine,
    ast: AST,
    globals: Globals,
    code: Arc<Code>,
}

impl Interpreter {
    pub fn new(code: Arc<Code>, ast: AST, names: &Names) -> Self {
        let globals = names.constants.iter().map(|(name, constant)| {
            let values = constant.values.iter().map(|it| values::from_value(&code.model, &constant.ty, it));
            (name.clone(), values.collect())
        });
        let globals: Globals = Arc::new(RwLock::new(globals.collect()));
        let mut engine = parse::engine();
        bindings::install(&mut engine, &code.model);
        let budget = limits::steps(code.model.board()) as u64;
        engine.on_progress(move |steps| session::must_stop(steps, budget).then_some(Dynamic::UNIT));
        let shared = Arc::clone(&globals);
        // Rhai marks this function deprecated to say that it is unstable.
        #[expect(deprecated)]
        engine.on_var(move |name, index, context| {
            // Rhai drops the position of its own limit errors, but keeps that of an error here.
            if context.call_level() > MAX_DEPTH {
                return Err(TOO_DEEP.into());
            } else if session::is_exhausted() {
                return Err(OUT_OF_STEPS.into());
            } else if index > 0 || context.scope().contains(name) {
                return Ok(None);
            }
            let globals = shared.read().unwrap_or_else(PoisonError::into_inner);
            // Rhai marks what it gets here read-only, and the mark would follow the value into
            // arrays and parameters. On a shared value it marks only the wrapper.
            Ok(globals.get(name).map(|values| for_seat(values, session::me()).clone().into_shared()))
        });
        Self { engine, ast, globals, code }
    }

    /// Works out the scripts' own constants, once for each seat, and adds them to `names`.
    pub fn define_constants(&self, declarations: &[ConstantDeclaration], names: &mut Names) -> Result<(), Diagnostic> {
        let Code { model, functions, .. } = &*self.code;
        let mut scopes: HashMap<(usize, Seat), Scope<'_>> = HashMap::new();
        for ConstantDeclaration { name, file, ast, .. } in declarations {
            let mut values = Vec::new();
            for me in model.rules.seats() {
                let scope = scopes.entry((*file, me)).or_default();
                let session = Session { code: &self.code, hook: &name.text, effects: Effects::PURE, me };
                let run = || self.engine.run_ast_with_scope(scope, ast);
                let outcome = session.run(&mut State::default(), &mut Machine::default(), run);
                outcome.map_err(|error| errors::diagnose(&self.code, *error, name.span, None))?;
                values.push(scope.get(&name.text).map_or(Dynamic::UNIT, Dynamic::flatten_clone));
            }
            let constant =
                values.iter().map(|value| values::to_constant(&self.code, value, &mut names.records)).collect();
            names.declare(model, functions, name, "a constant", constant)?;
            self.globals.write().unwrap_or_else(PoisonError::into_inner).insert(name.text.clone(), values);
        }
        Ok(())
    }

    fn run(
        &self,
        function: usize,
        effects: Effects,
        me: Seat,
        args: impl Iterator<Item = (Plain, i64)>,
        state: &mut State,
        machine: &mut Machine,
    ) -> Result<Dynamic, Diagnostic> {
        let (model, source) = (&self.code.model, &self.code.functions.list[function]);
        let args: Vec<Dynamic> = args.map(|(plain, word)| values::from_word(model, plain, word)).collect();
        let hook = super::syntax::written_name(&source.name);
        let session = Session { code: &self.code, hook, effects, me };
        let result = session.run(state, machine, || {
            let options = CallFnOptions::new().eval_ast(false);
            self.engine.call_fn_with_options::<Dynamic>(options, &mut Scope::new(), &self.ast, &source.name, args)
        });
        Ok(result.map_err(|error| errors::diagnose(&self.code, *error, source.span, Some(function)))?.flatten())
    }

    /// Calls a function that only reads, and must give a list of one type.
    pub fn list(
        &self,
        function: usize,
        item: Plain,
        me: Seat,
        state: &mut State,
        machine: &mut Machine,
    ) -> Result<Vec<i64>, Diagnostic> {
        let result = self.run(function, Effects::READ, me, std::iter::empty(), state, machine)?;
        let word = |value: &Dynamic| {
            let fits = values::type_of(&self.code, value).plain() == Some(item);
            values::to_word(&self.code, value).ok().filter(|_| fits)
        };
        let words = result.read_lock::<rhai::Array>().and_then(|items| items.iter().map(word).collect());
        words.ok_or_else(|| {
            let source = &self.code.functions.list[function];
            let (name, got) = (super::syntax::written_name(&source.name), values::describe(&self.code, &result));
            let message = format!("`{name}` must give a list of `{item}`, but it gives `{got}`");
            self.code.model.rules.sources.error(source.span, message)
        })
    }

    /// Calls a function, whose result must suit its role.
    pub fn call(
        &self,
        function: usize,
        role: Role,
        me: Seat,
        args: impl Iterator<Item = (Plain, i64)>,
        state: &mut State,
        machine: &mut Machine,
    ) -> Result<Answer, Diagnostic> {
        let result = self.run(function, role.effects, me, args, state, machine)?;
        let (model, source) = (&self.code.model, &self.code.functions.list[function]);
        let hook = super::syntax::written_name(&source.name);
        let ty = values::type_of(&self.code, &result);
        match role.result {
            Plain::Unit => Ok(Answer::Word(0)),
            Plain::Text if ty == Type::TEXT || ty == Type::UNIT => Ok(Answer::Text(result.to_string())),
            Plain::Float if let Ok(score) = result.as_float().or(result.as_int().map(|whole| whole as f64)) => {
                Ok(Answer::Word((score * DECIMAL_SCALE).round_ties_even() as i64))
            }
            wanted if ty.plain() == Some(wanted) => Ok(match values::to_value(&self.code, &result) {
                Some(Value::Words(cells)) => Answer::Cells(cells[..].into()),
                _ => Answer::Word(values::to_word(&self.code, &result).unwrap_or(0)),
            }),
            wanted => Err(model
                .rules
                .sources
                .error(source.span, wrong_result(hook, wanted, &values::describe(&self.code, &result)))),
        }
    }
}
