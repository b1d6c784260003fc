//! Habits from JavaScript and Python, and what Rhai writes instead.

const FUNCTION: &str = "Rhai defines a function with `fn`, as in `fn place(cell) { ... }`";
const ANONYMOUS: &str = "Rhai writes a closure as `|cell| ...`, and defines a function with `fn`";
const MAP: &str = "a map begins with `#{`, as in `#{ attack: 2 }`";
const CLOSURE: &str = "Rhai writes a closure as `|cell| ...`, with no `=>`";
const NO_VALUE: &str = "the engine has `NOWHERE` for no cell, `NOTHING` for no piece and `NOBODY` for no seat";

fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    text.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
}

/// Advice on a syntax error, from the parts of its line before it and from it on.
pub(super) fn in_syntax(before: &str, here: &str) -> Option<&'static str> {
    let before = before.trim_end();
    let before_word = before.trim_end_matches(last_word(before)).trim_end();
    let before_key =
        before.strip_suffix('"').and_then(|it| it.rsplit_once('"')).map_or(before_word, |it| it.0.trim_end());
    let opens_arrow = |rest: &str| rest.split_once(')').is_some_and(|it| it.1.trim_start().starts_with("=>"));
    let defines = ["function", "def", "func"];
    Some(match first_word(here) {
        word if defines.contains(&word) || defines.contains(&last_word(before)) => FUNCTION,
        _ if before.contains("function(") || before.contains("function (") => ANONYMOUS,
        _ if here.starts_with(':') && before.contains("switch ") => "a `switch` arm is written `1 => value,`",
        "var" => "Rhai declares a variable with `let`",
        "null" | "nil" => NO_VALUE,
        _ if here.starts_with("===") || here.starts_with("!==") => "Rhai compares with `==` and `!=`",
        _ if here.starts_with("++") || here.starts_with("--") => "Rhai counts with `+= 1` and `-= 1`",
        _ if here.starts_with("=>") || (here.starts_with(',') && opens_arrow(here)) => CLOSURE,
        _ if here.starts_with(':') && before_key.ends_with('{') && !before_key.ends_with("#{") => MAP,
        // The first key of a map that runs over several lines.
        _ if here.starts_with(':') && before_key.is_empty() && !before.is_empty() => MAP,
        _ if here.starts_with('?') && here.contains(':') => "Rhai has no `a ? b : c`; write `if a { b } else { c }`",
        _ if before.contains("for (let ") || (before.ends_with("for (") && here.starts_with("let ")) => {
            "Rhai loops with `for i in 0..n { ... }` or `for cell in cells { ... }`"
        }
        _ => return None,
    })
}

/// Advice on a name that the script does not define.
pub fn in_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "Math" | "math" => "Rhai has no `Math`: write `max(a, b)`, `min(a, b)`, `abs(x)` or `random(low, high)`",
        "console" => "write `print(value)`",
        "True" | "False" => "Rhai writes `true` and `false` in lower case",
        "undefined" | "None" => NO_VALUE,
        _ => return None,
    })
}

/// Rhai's name for a method or a property of arrays.
pub fn in_method(name: &str) -> Option<&'static str> {
    Some(match name {
        "length" | "size" => "write `.len()` for an array, or `.count()` for a set of cells",
        "includes" => "write `item in items`",
        "indexOf" => "write `.index_of(item)`",
        "any" => "write `.some(|item| ...)`",
        "every" => "write `.all(|item| ...)`",
        "forEach" => "write `for item in items { ... }`",
        _ => return None,
    })
}
