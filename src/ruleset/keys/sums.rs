//! Values that the TOML works out from options, as in `"$(2 * size + 1)"`.

use std::collections::HashMap;

use rhai::packages::Package;
use toml::de::DeValue;

use crate::ruleset::suggestion;

const MAX_SUMS: usize = 256;

pub(crate) type Sums = HashMap<String, Result<String, String>>;

/// The value of a Rhai expression, as TOML. Each of the `options` is a name, and its value as TOML.
fn work_out(sum: &str, options: &[(String, String)]) -> Result<String, String> {
    let (mut engine, mut scope) = (rhai::Engine::new_raw(), rhai::Scope::new());
    let packages = [
        rhai::packages::ArithmeticPackage::new().as_shared_module(),
        rhai::packages::LogicPackage::new().as_shared_module(),
    ];
    for package in packages {
        engine.register_global_module(package);
    }
    engine.set_max_operations(10_000).set_max_string_size(1000).set_max_array_size(1000).set_max_expr_depths(32, 32);
    for (name, value) in options.iter().filter(|(name, _)| sum.contains(name)) {
        scope.push_constant_dynamic(name, engine.eval_expression(value).unwrap_or_default());
    }
    let value: rhai::Dynamic = engine.eval_expression_with_scope(&mut scope, sum).map_err(|mut fault| {
        if let rhai::EvalAltResult::ErrorVariableNotFound(name, _) = &*fault {
            let help = suggestion(name, options.iter().map(|(name, _)| name)).map(|help| format!("; {help}"));
            return format!("there is no option called `{name}`{}", help.unwrap_or_default());
        }
        format!("this cannot be worked out: {}", fault.clear_position())
    })?;
    if value.is_string() {
        Ok(serde_json::Value::from(value.to_string()).to_string())
    } else if value.is_int() || value.is_float() || value.is_bool() {
        Ok(value.to_string())
    } else {
        Err(format!("this must give a number, a flag or a text, not `{}`", value.type_name()))
    }
}

/// Each sum in a tree, as it is written, with its value as TOML or why it has none.
pub(crate) fn all(item: &DeValue<'_>, options: &[(String, String)], found: &mut Sums) {
    match item {
        DeValue::Table(table) => table.values().for_each(|item| all(item.get_ref(), options, found)),
        DeValue::Array(items) => items.iter().for_each(|item| all(item.get_ref(), options, found)),
        DeValue::String(text) if text.starts_with("$(") && text.ends_with(')') && !found.contains_key(&**text) => {
            let value = match found.len() {
                ..MAX_SUMS => work_out(&text[1..], options),
                _ => Err(format!("a game can have at most {MAX_SUMS} different sums")),
            };
            found.insert(text.to_string(), value);
        }
        _ => {}
    }
}
