//! The part of Rhai that rulesets get: its language and its data types, but no clock, no
//! `sleep`, no `exit`, no `eval` and no `import`.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::LazyLock;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, BitFieldPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, ImmutableString, Module, NativeCallContext,
    OptimizationLevel, RhaiFunc, Shared,
};

use crate::script::limits::{MAX_DEPTH, MAX_ITEMS, MAX_NESTING};
use crate::script::types::Type;

/// Functions that are part of the language, and so are in no package.
const KEYWORDS: [&str; 8] = ["call", "curry", "Fn", "type_of", "is_def_fn", "is_def_var", "is_shared", "to_string"];

/// The methods that take a closure, and work on a set of cells as on an array.
pub const SET_METHODS: [&str; 8] = ["filter", "map", "some", "all", "find", "reduce", "sum", "count"];

static LIBRARY: LazyLock<Shared<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    for init in [
        ArithmeticPackage::init,
        BasicArrayPackage::init,
        BasicFnPackage::init,
        BasicIteratorPackage::init,
        BasicMapPackage::init,
        BasicMathPackage::init,
        BasicStringPackage::init,
        BitFieldPackage::init,
        LogicPackage::init,
        MoreStringPackage::init,
    ] {
        init(&mut module);
    }
    // Left lazy, each package is searched from end to end whenever a call is resolved.
    module.register_lazy_functions().build_index();
    module.into()
});

/// The parameter types of each overload of each function in the library.
static SIGNATURES: LazyLock<HashMap<String, Vec<Vec<TypeId>>>> = LazyLock::new(|| {
    let describe = |it: rhai::FuncInfo<'_>| Some((it.metadata.name.to_string(), it.metadata.param_types.to_vec()));
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    for (name, types) in engine().collect_fn_metadata(None, describe, true) {
        by_name.entry(name).or_default().push(types);
    }
    by_name
});

/// An engine with the allowed packages and the limits, and nothing of any game.
pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(LIBRARY.clone())
        // The optimiser would delete branches that the checker must see.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_call_levels(MAX_DEPTH + 2)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_string_size(16 * MAX_ITEMS);
    for symbol in ["eval", "import", "export"] {
        engine.disable_symbol(symbol);
    }
    engine
}

/// Adds a function that takes its arguments untyped, and may be called on constants.
pub fn register(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    body: impl Fn(&mut [&mut Dynamic]) -> Result<Dynamic, Box<EvalAltResult>> + Send + Sync + 'static,
) {
    // After a `Method`, Rhai would write its receiver back: `game.cell.shift(N)` would set `game.cell`.
    let function = RhaiFunc::Pure {
        func: Shared::new(move |_: Option<NativeCallContext<'_>>, args: &mut [&mut Dynamic]| body(args)),
        has_context: false,
        is_pure: true,
        is_volatile: true,
    };
    FuncRegistration::new(name).in_global_namespace().set_into_module_raw(module, types, function);
}

/// Whether a script can use `text` as the name of a constant.
pub fn is_name(text: &str) -> bool {
    rhai::is_valid_function_name(text) && rhai::Token::lookup_symbol_from_syntax(text).is_none()
}

pub fn standard_names() -> impl Iterator<Item = &'static str> {
    SIGNATURES.keys().map(String::as_str).chain(KEYWORDS).chain(SET_METHODS)
}

/// Whether Rhai itself may have a function or an operator for these arguments.
pub fn is_standard(name: &str, args: &[Type]) -> bool {
    let fits = |(arg, &parameter): (&Type, &TypeId)| {
        parameter == TypeId::of::<Dynamic>()
            || matches!(arg, Type::Any | Type::Optional(_) | Type::Number)
            || rhai_type(arg) == Some(parameter)
    };
    let mut overloads = SIGNATURES.get(name).into_iter().flatten();
    let built_in = match (name, args) {
        ("<" | "<=" | ">" | ">=", [Type::BOOL, Type::BOOL] | [Type::TEXT, Type::TEXT]) => true,
        ("+" | "-" | "contains", [Type::TEXT, Type::TEXT]) | (".." | "..=", [Type::INT, Type::INT]) => true,
        ("sum", [Type::Array(_) | Type::Any]) => true,
        (_, [Type::SET | Type::Array(_) | Type::Any, Type::Any | Type::Action(_), ..])
            if SET_METHODS.contains(&name) =>
        {
            true
        }
        _ => KEYWORDS.contains(&name),
    };
    built_in || overloads.any(|types| types.len() == args.len() && args.iter().zip(types).all(fits))
}

fn rhai_type(ty: &Type) -> Option<TypeId> {
    Some(match ty {
        &Type::UNIT => TypeId::of::<()>(),
        &Type::BOOL => TypeId::of::<bool>(),
        &Type::INT => TypeId::of::<i64>(),
        &Type::FLOAT => TypeId::of::<f64>(),
        Type::Record(_) | Type::Map(_) => TypeId::of::<rhai::Map>(),
        &Type::TEXT => TypeId::of::<ImmutableString>(),
        Type::Array(_) | Type::Tuple(_) => TypeId::of::<Array>(),
        Type::Action(_) => TypeId::of::<FnPtr>(),
        _ => return None,
    })
}
