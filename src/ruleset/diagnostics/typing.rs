//! Allowances for how people type: letter case, and habits from word processors and other languages.

/// Whether two names differ at most in letter case.
pub fn same_word(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

pub(crate) const STRAIGHT_QUOTES: &str = "use straight quotes (\"), not curly ones";
pub(crate) const NO_BREAK_SPACE: &str = "this has a no-break space, as text from a web page may; type a plain space";
pub(crate) const NO_COMMA: &str =
    "a number cannot have a comma in it: write `1500` or, where fractions are allowed, `1.5`";

pub(crate) fn has_curly_quotes(text: &str) -> bool {
    text.contains(['“', '”', '‘', '’', '„', '«', '»'])
}

fn has_decimal_comma(text: &str) -> bool {
    let is_decimal = |it: &[u8]| it[0].is_ascii_digit() && it[1] == b',' && it[2].is_ascii_digit();
    !text.contains(['[', '(']) && text.as_bytes().windows(3).any(is_decimal)
}

/// The likely cause, when a value or a `key = value` that was refused shows one of those habits.
pub fn typing_mistake(text: &str) -> Option<&'static str> {
    if has_curly_quotes(text) {
        Some(STRAIGHT_QUOTES)
    } else if text.contains('\u{a0}') {
        Some(NO_BREAK_SPACE)
    } else if text.contains(':') && !text.contains('=') {
        Some("write `key = value`, with an equals sign and not a colon")
    } else if has_decimal_comma(text) {
        Some(NO_COMMA)
    } else {
        None
    }
}

/// A refusal of some typed text, followed by its likely cause.
pub fn with_typing_mistake(refusal: impl std::fmt::Display, text: &str) -> String {
    typing_mistake(text).map_or_else(|| refusal.to_string(), |cause| format!("{refusal}; {cause}"))
}
