//! Rhai's run-time errors as diagnostics, in the words that native code uses too.

use std::any::type_name;

use rhai::EvalAltResult as Error;

use super::Code;
use super::values::{Scalar, Sets};
use crate::ruleset::{Diagnostic, Span};
use crate::script::limits::{NO_VALUE, OUT_OF_MEMORY, OUT_OF_STEPS, TOO_DEEP, bad_index};
use crate::script::parse;
use crate::script::syntax::{ENGINE_SUFFIX, Functions};

/// Places an error at the innermost line of the ruleset's own code. `start` is where the call began.
pub(super) fn diagnose(code: &Code, mut error: Error, start: Span, hook: Option<usize>) -> Diagnostic {
    let (sources, functions) = (&code.model.rules.sources, &code.functions);
    let (mut span, mut file) = (start, Some(sources.file_of(start)));
    loop {
        if let Some(file) = file.filter(|_| !error.position().is_none()) {
            span = parse::span(&sources.files()[file], error.position());
        }
        let Error::ErrorInFunctionCall(name, _, inner, _) = error else {
            break;
        };
        if let Some(function) = functions.named(&name).first().map(|&it| &functions.list[it]) {
            file = (!function.in_prelude).then(|| sources.file_of(function.span));
        }
        error = *inner;
    }
    let (message, culprit) = match error {
        Error::ErrorRuntime(value, _) => (value.to_string(), None),
        Error::ErrorArithmetic(message, _) => (message, None),
        Error::ErrorArrayBounds(len, index, _) => (bad_index(index, len as i64), None),
        Error::ErrorDataTooLarge(..) => (OUT_OF_MEMORY.to_owned(), None),
        Error::ErrorTerminated(..) => (OUT_OF_STEPS.to_owned(), bare_loop(functions, hook)),
        Error::ErrorStackOverflow(_) => (TOO_DEEP.to_owned(), recursive_call(functions, hook)),
        ref absent if is_about_absence(absent) => (NO_VALUE.to_owned(), None),
        Error::ErrorVariableNotFound(name, _) => {
            let error = sources.error(span, format!("there is nothing called `{name}`"));
            return error.maybe_help(parse::habits::in_name(&name).map(str::to_owned));
        }
        Error::ErrorDataRace(..) => {
            let error = sources.error(span, "a closure uses the variable whose method it is given to");
            return error.help("call the method on a copy: `let each = set; each.filter(|it| ... set ...)`");
        }
        mut other => {
            let text = other.clear_position().to_string().replace(ENGINE_SUFFIX, "");
            (text.replace(type_name::<Scalar>(), "this type").replace(type_name::<Sets>(), "this type"), None)
        }
    };
    sources.error(culprit.unwrap_or(span), message)
}

/// Whether `()` was used where a value is needed.
fn is_about_absence(error: &Error) -> bool {
    match error {
        Error::ErrorFunctionNotFound(call, _) => call.contains("(()") || call.contains(", ()"),
        Error::ErrorMismatchDataType(_, found, _) => found == "()",
        Error::ErrorIndexingType(call, _) => call.starts_with("()") || call.contains("[()]"),
        Error::ErrorDotExpr(message, _) => message.ends_with("'()'"),
        _ => false,
    }
}

// Rhai's own limit errors lose their position. They arise only where no variable is read, since
// reading one stops the script sooner, so the culprit can be found in the text.

fn bare_loop(functions: &Functions, hook: Option<usize>) -> Option<Span> {
    functions.reachable(hook).iter().find_map(|function| function.mentions.bare_loops.first().copied())
}

fn recursive_call(functions: &Functions, hook: Option<usize>) -> Option<Span> {
    functions.reachable(hook).iter().take(200).find_map(|caller| {
        let leads_back = |name: &str| {
            let reached = functions.reachable(functions.named(name).iter().copied());
            reached.iter().any(|it| it.name == caller.name)
        };
        caller.mentions.call_sites.iter().find(|site| leads_back(&site.1)).map(|site| site.0)
    })
}
pub(super) type RhaiResult<T> = Result<T, Box<rhai::EvalAltResult>>;
