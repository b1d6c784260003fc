//! A game's texts in another language, as Fluent messages.
//!
//! The rules are written in English alone. A phrase's message is named after the English, so that
//! `Move 3 of 200.` is `move-n-of-n`, with the numbers as `$n1` and `$n2`.

use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::ruleset::files::folder::GAME_FILE;
use crate::ruleset::files::lineage::Lineage;
use crate::ruleset::{Diagnostic, Sources};

/// One Fluent file.
#[derive(Clone, Debug)]
pub struct Translation {
    pub language: String,
    pub file: String,
    /// It came with a parent, and so names another game.
    pub inherited: bool,
    pub(crate) resource: Arc<FluentResource>,
}

impl Translation {
    pub fn new(language: &str, file: String, text: String) -> Result<Self, Diagnostic> {
        // The parser calls itself for each level of braces and brackets.
        const MAX_NESTING: i32 = 32;
        let step = |byte: u8| i32::from(b"{(".contains(&byte)) - i32::from(b"})".contains(&byte));
        let depths = text.bytes().scan(0, |depth, byte| {
            *depth = (*depth + step(byte)).max(0);
            Some(*depth)
        });
        let fault = |text: &str, at: usize, cause: String| {
            let mut sources = Sources::default();
            sources.add(file.clone(), text.to_owned());
            sources.error(at..at, format!("this is not Fluent: {cause}")).help("write each message as `name = text`")
        };
        if let Some(at) = depths.into_iter().position(|depth| depth > MAX_NESTING) {
            return Err(fault(&text, at, "it is nested too deeply".to_owned()));
        }
        if let Some(at) = overlong_number(&text) {
            return Err(fault(&text, at, "this number has too many digits".to_owned()));
        }
        let parse = |source: String| {
            FluentResource::try_new(source).map_err(|(_, errors)| {
                let (at, cause) = errors.first().map(|it| (it.pos.start, it.to_string())).unwrap_or_default();
                fault(&text, at, cause)
            })
        };
        // To word an error, the parser may cut a character in two, and panic. So errors are first looked for in a
        // copy that has a plain character for each byte.
        parse(text.bytes().map(|byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect())?;
        let resource = parse(text.clone())?;
        Ok(Self { language: language.to_owned(), file, inherited: false, resource: Arc::new(resource) })
    }
}

/// The offset of a number that stands where a selector could, with more digits than the plural rules can hold.
fn overlong_number(text: &str) -> Option<usize> {
    const MAX_DIGITS: usize = 15;
    let mut starts = text.match_indices(['{', ':']).map(|(at, _)| at + 1);
    starts.find(|&start| {
        let number = text[start..].trim_start().trim_start_matches('-').bytes();
        number.take(MAX_DIGITS + 1).take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count() > MAX_DIGITS
    })
}

/// The plural rules that Fluent comes with take Romanian's 101 to 119, 201 to 219 and so on for `other`, where they are
/// `few`. Every number with decimals is `few`, so these are given some, which are then left out in writing.
const UNWRITTEN_DECIMALS: usize = 17;

fn as_romanian<'a>(value: &FluentValue<'a>) -> FluentValue<'a> {
    let mut value = value.clone();
    if let FluentValue::Number(number) = &mut value
        && number.value > 100.0
        && number.value.fract() == 0.0
        && (1.0..20.0).contains(&(number.value % 100.0))
    {
        number.options.minimum_fraction_digits = Some(UNWRITTEN_DECIMALS);
    }
    value
}

fn without_unwritten_decimals<M>(value: &FluentValue<'_>, _: &M) -> Option<String> {
    let FluentValue::Number(FluentNumber { value, options }) = value else { return None };
    (options.minimum_fraction_digits == Some(UNWRITTEN_DECIMALS)).then(|| value.to_string())
}

/// The messages of one language.
pub struct Phrasebook(FluentBundle<Arc<FluentResource>>);

impl Phrasebook {
    /// Takes the files in that language. Later ones replace the messages of earlier ones.
    pub fn new<'a>(language: &str, translations: impl IntoIterator<Item = &'a Translation>) -> Self {
        let mut bundle =
            FluentBundle::new_concurrent(vec![language.parse::<unic_langid::LanguageIdentifier>().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(without_unwritten_decimals));
        // A new bundle has no function that these could clash with.
        let _ = bundle.add_builtins();
        for translation in translations.into_iter().filter(|it| it.language == language) {
            bundle.add_resource_overriding(Arc::clone(&translation.resource));
        }
        Self(bundle)
    }

    pub fn message(&self, key: &str, args: Option<&FluentArgs<'_>>) -> Option<String> {
        let is_romanian = self.0.locales.iter().any(|locale| locale.language.as_str() == "ro");
        let mended: Option<FluentArgs<'_>> = args
            .filter(|_| is_romanian)
            .map(|args| args.iter().map(|(name, value)| (name, as_romanian(value))).collect());
        let pattern = self.0.get_message(key)?.value()?;
        Some(self.0.format_pattern(pattern, mended.as_ref().or(args), &mut Vec::new()).into_owned())
    }

    /// One English phrase or sentence in this language. `{me}` and the like are kept as they are.
    pub fn phrase(&self, english: &str) -> Option<String> {
        let mut args = Self::numbers(english);
        ["me", "opponent"].into_iter().for_each(|name| args.set(name, format!("{{{name}}}")));
        self.message(&phrase_key(english), Some(&args))
    }

    /// A phrase's numbers, as `$n1`, `$n2` and so on.
    pub fn numbers(english: &str) -> FluentArgs<'static> {
        let numbers = english.split(|c: char| !c.is_alphanumeric()).filter_map(|it| it.parse::<i64>().ok());
        (1..).zip(numbers).map(|(place, number)| (format!("n{place}"), number)).collect()
    }
}

/// The name of the message for an English phrase.
pub fn phrase_key(english: &str) -> String {
    let lower = english.to_lowercase().replace(['\'', '’'], "");
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let key =
        words.map(|it| if it.bytes().all(|it| it.is_ascii_digit()) { "n" } else { it }).collect::<Vec<_>>().join("-");
    if key.starts_with(|c: char| c.is_ascii_digit()) { format!("n{key}") } else { key }
}

/// A text's sentences, each of which is a phrase of its own.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let ends = text.match_indices(' ').filter(|it| text[..it.0].ends_with(['.', '!', '?'])).map(|it| it.0);
    let starts = std::iter::once(0).chain(ends.clone());
    starts.zip(ends.chain([text.len()])).map(|(start, end)| text[start..end].trim()).filter(|it| !it.is_empty())
}

/// Each `text.LANGUAGE.ftl` of a game, and each `NAME.LANGUAGE.ftl` beside a variant.
pub(crate) fn read_all(lineage: &Lineage) -> Result<Vec<Translation>, Diagnostic> {
    let mut found = Vec::new();
    for generation in &lineage.generations {
        let stem = if generation.file.path == GAME_FILE { "text" } else { generation.file.stem() };
        for name in generation.file.neighbours() {
            if let Some(language) = name.strip_prefix(stem).and_then(|it| it.strip_prefix('.')?.strip_suffix(".ftl")) {
                let file = generation.file.beside(&name).map_err(Diagnostic::new)?;
                let text = generation.read(&file).map_err(Diagnostic::new)?;
                let inherited = lineage.generations.last().is_some_and(|it| it.source != generation.source);
                found.push(Translation { inherited, ..Translation::new(language, file.name(), text)? });
            }
        }
    }
    Ok(found)
}
