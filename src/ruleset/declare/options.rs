//! Options: the numbers and switches of a game that can be set without touching its rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::keys::values::{Bound, Decimal};
use crate::ruleset::{Diagnostic, Diagnostics, OptionValue, Sources, Span, same_word, suggestion, with_typing_mistake};
use serde::Deserialize;

use super::limit::at_most;
use crate::ruleset::keys::schema::{OptionKeys, OptionTables, Text};

/// The range of an option that gives no `min` or `max`.
pub(super) const DEFAULT_RANGE: RangeInclusive<i64> = -1_000_000_000..=1_000_000_000;
const MAX_OPTIONS: usize = 256;
const MAX_LIST: usize = 1000;

/// The values that an option accepts. It displays as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    Integer(RangeInclusive<i64>),
    Decimal(RangeInclusive<Decimal>),
    Flag,
    Choice(Vec<String>),
    /// A list, with the range of each number in it.
    List(RangeInclusive<i64>),
}

impl Domain {
    /// The value as the domain spells it, if it is allowed.
    pub fn admit(&self, value: &OptionValue) -> Option<OptionValue> {
        let allowed = match (self, value) {
            (Self::Integer(range), OptionValue::Integer(number)) => range.contains(number),
            (Self::Decimal(range), number) => {
                return number.decimal().filter(|it| range.contains(it)).map(OptionValue::Decimal);
            }
            // A word such as "1.5" is typed without its quotes.
            (Self::Choice(choices), OptionValue::Decimal(number)) => {
                return choices.iter().find(|it| it.parse() == Ok(number.get())).cloned().map(OptionValue::Choice);
            }
            (Self::Flag, OptionValue::Flag(_)) => true,
            (Self::List(range), OptionValue::List(numbers)) => {
                numbers.len() <= MAX_LIST && numbers.iter().all(|it| range.contains(it))
            }
            (Self::Choice(choices), OptionValue::Choice(word)) => {
                let exact = choices.iter().find(|it| *it == word);
                let found = exact.or_else(|| choices.iter().find(|it| same_word(it, word)));
                return found.cloned().map(OptionValue::Choice);
            }
            _ => false,
        };
        allowed.then(|| value.clone())
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(range) => {
                write!(f, "a whole number from {} to {}", range.start(), range.end())
            }
            Self::Decimal(range) => write!(f, "a number from {} to {}", range.start().get(), range.end().get()),
            Self::Flag => write!(f, "true or false"),
            Self::Choice(choices) => write!(f, "one of {}", choices.join(", ")),
            Self::List(range) => {
                write!(
                    f,
                    "a list in [brackets] of up to {MAX_LIST} whole numbers, each from {} to {}",
                    range.start(),
                    range.end()
                )
            }
        }
    }
}

/// An option of a loaded ruleset.
#[derive(Clone, Debug)]
pub struct GameOption {
    pub name: String,
    pub span: Span,
    pub help: String,
    pub domain: Domain,
    pub value: OptionValue,
}

impl GameOption {
    fn assign(&mut self, value: &OptionValue) -> Result<(), String> {
        let Self { name, domain, .. } = self;
        let typed = if let OptionValue::Choice(word) = value { word.as_str() } else { "" };
        let refusal = || with_typing_mistake(format!("the option `{name}` must be {domain}, not {value}"), typed);
        self.value = domain.admit(value).ok_or_else(refusal)?;
        Ok(())
    }
}

/// A value for an option, read from `NAME=VALUE`: a TOML value, or a bare word for a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    pub value: OptionValue,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or_else(|| with_typing_mistake("expected NAME=VALUE", text))?;
        let value = value.trim();
        let read = |text: &str| OptionValue::deserialize(toml::de::ValueDeserializer::parse(text).ok()?).ok();
        let parsed = read(value).or_else(|| read(&value.to_lowercase()));
        Ok(Self {
            name: name.trim().to_owned(),
            value: parsed.unwrap_or_else(|| OptionValue::Choice(value.to_owned())),
        })
    }
}

/// Gives each option its default, then the value in `[set]`, then the one in `settings`.
pub(crate) fn resolve(
    sources: &Sources,
    tables: &OptionTables,
    settings: &[Setting],
) -> Result<Vec<GameOption>, Diagnostics> {
    at_most(sources, tables.options.keys().map(|it| it.span()), MAX_OPTIONS, "options")?;
    at_most(sources, tables.set.keys().map(|it| it.span()), MAX_OPTIONS, "options")?;
    let declared = tables.options.iter().map(|(name, keys)| declare(sources, name, keys));
    let mut options = declared.collect::<Result<Vec<_>, _>>()?;
    let mut faults = Vec::new();
    for (name, value) in &tables.set {
        let outcome = match find(&mut options, name.get_ref()) {
            Ok(option) => option.assign(value.get_ref()).map_err(|it| sources.error(value.span(), it)),
            Err(unknown) => Err(sources.place(name.span(), unknown)),
        };
        faults.extend(outcome.err());
    }
    for Setting { name, value } in settings {
        let outcome = find(&mut options, name).and_then(|it| it.assign(value).map_err(Diagnostic::new));
        faults.extend(outcome.err());
    }
    Diagnostics::check(faults).map(|()| options)
}

fn find<'a>(options: &'a mut [GameOption], name: &str) -> Result<&'a mut GameOption, Diagnostic> {
    let exact = options.iter().position(|it| it.name == name);
    match exact.or_else(|| options.iter().position(|it| same_word(&it.name, name))) {
        Some(index) => Ok(&mut options[index]),
        None => {
            let help = suggestion(name, options.iter().map(|it| &it.name));
            Err(Diagnostic::new(format!("this game has no option called `{name}`")).maybe_help(help))
        }
    }
}

fn whole_range(sources: &Sources, keys: &OptionKeys) -> Result<RangeInclusive<i64>, Diagnostic> {
    let end = |given: &Option<Spanned<Bound>>, usual: i64| match given.as_ref().map(|it| (*it.get_ref(), it.span())) {
        None => Ok(usual),
        Some((Bound::Integer(number), _)) => Ok(number),
        Some((Bound::Decimal(_), span)) => {
            let error = sources.error(span, "an option of whole numbers needs whole bounds");
            Err(error.help("to allow decimals, give it a default with a point, such as `default = 3.0`"))
        }
    };
    Ok(end(&keys.min, *DEFAULT_RANGE.start())?..=end(&keys.max, *DEFAULT_RANGE.end())?)
}

fn decimal_range(keys: &OptionKeys) -> RangeInclusive<Decimal> {
    let end = |given: &Option<Spanned<Bound>>, usual: i64| match given.as_ref().map(|it| *it.get_ref()) {
        None => usual.into(),
        Some(Bound::Integer(number)) => number.into(),
        Some(Bound::Decimal(number)) => number,
    };
    end(&keys.min, *DEFAULT_RANGE.start())..=end(&keys.max, *DEFAULT_RANGE.end())
}

fn declare(sources: &Sources, name: &Text, keys: &OptionKeys) -> Result<GameOption, Diagnostic> {
    let default = keys.default.get_ref();
    let domain = match (default, &keys.choices) {
        (_, Some(choices)) => Domain::Choice(choices.get_ref().clone()),
        (OptionValue::Integer(_), None) => Domain::Integer(whole_range(sources, keys)?),
        (OptionValue::Decimal(_), None) => Domain::Decimal(decimal_range(keys)),
        (OptionValue::List(_), None) => Domain::List(whole_range(sources, keys)?),
        (OptionValue::Flag(_), None) => Domain::Flag,
        (OptionValue::Choice(_), None) => {
            let error = sources.error(keys.default.span(), "an option that is a word needs `choices`");
            return Err(error.help(format!("add `choices = [{default}, ...]`")));
        }
    };
    let mut option = GameOption {
        name: name.get_ref().clone(),
        span: name.span().into(),
        help: keys.help.clone(),
        domain,
        value: default.clone(),
    };
    option.assign(default).map_err(|cause| sources.error(keys.default.span(), cause))?;
    Ok(option)
}
