//! Rule tests: the scenarios in a game's `tests/` folder.

use std::sync::Arc;

use serde::Deserialize;

use crate::ruleset::files::folder::{GAME_FILE, GameFile, VARIANTS};
use crate::ruleset::keys::schema::{Map, Number, Text};
use crate::ruleset::keys::spanned::Spanned;
use crate::ruleset::keys::{document, typed};
use crate::ruleset::{Decimal, Diagnostic, OptionValue, Setting, Sources, Span};

const TESTS: &str = "tests";

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected words in quotes, as in \"a1 b2\", or a list of them")]
enum Words {
    Spaced(String),
    Listed(Vec<String>),
}

impl Words {
    fn split(self) -> Vec<String> {
        match self {
            Self::Spaced(text) => text.split_whitespace().map(str::to_owned).collect(),
            Self::Listed(words) => words,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario: a table with `moves` and `expect`, under a [name]")]
struct ScenarioKeys {
    variant: Option<Text>,
    #[serde(default)]
    set: Map<OptionValue>,
    seed: Option<u64>,
    position: Option<Text>,
    moves: Option<Spanned<Words>>,
    expect: ExpectKeys,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { over = true }")]
struct ExpectKeys {
    legal: Option<Spanned<Words>>,
    illegal: Option<Spanned<Words>>,
    moves: Option<Spanned<Words>>,
    move_count: Option<Number>,
    #[serde(default)]
    cells: Map<Text>,
    #[serde(default)]
    variables: Map<Spanned<toml::Value>>,
    position: Option<Text>,
    turn: Option<Text>,
    over: Option<Spanned<bool>>,
    winners: Option<Spanned<Words>>,
    reason: Option<Text>,
    score: Option<Spanned<Decimal>>,
    perft: Option<Spanned<Vec<u64>>>,
}

/// One thing that must hold after a scenario's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expectation {
    Legal(Vec<String>),
    Illegal(Vec<String>),
    /// All the legal moves.
    Moves(Vec<String>),
    MoveCount(i64),
    /// A cell, perhaps after a layer's name, and what it holds, as in a position.
    Cell(String, String),
    /// A variable and its value, as in a position.
    Variable(String, String),
    Position(String),
    Turn(String),
    Over(bool),
    Winners(Vec<String>),
    Reason(String),
    Score(Decimal),
    Perft(Vec<u64>),
}

/// A position, some moves, and what to expect then.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub settings: Vec<Setting>,
    pub seed: u64,
    pub position: Option<(String, Span)>,
    pub moves: (Vec<String>, Span),
    pub expectations: Vec<(Expectation, Span)>,
    /// Where its name is.
    pub span: Span,
    /// The file that the spans are in.
    pub sources: Arc<Sources>,
    /// The TOML file of the game or variant that it tests.
    pub(crate) subject: GameFile,
}

impl Scenario {
    /// Whether two scenarios are played under the same rules.
    pub fn shares_rules_with(&self, other: &Self) -> bool {
        self.subject == other.subject && self.settings == other.settings
    }
}

/// Every scenario in the folder of a game's or a variant's file.
pub(crate) fn all_beside(own: &GameFile) -> (Vec<Scenario>, Vec<Diagnostic>) {
    let (mut scenarios, mut faults) = (Vec::new(), Vec::new());
    for file in files_beside(own) {
        match read(&file, own, &mut faults) {
            Ok(found) => scenarios.extend(found),
            Err(fault) => faults.push(fault),
        }
    }
    (scenarios, faults)
}

pub(crate) fn files_beside(own: &GameFile) -> Vec<GameFile> {
    let names =
        own.folder.child(TESTS).entries().into_iter().filter(|it| it.ends_with(".toml") && !it.starts_with('.'));
    names.map(|name| GameFile::new(own.folder.clone(), format!("{TESTS}/{name}"))).collect()
}

fn read(file: &GameFile, own: &GameFile, faults: &mut Vec<Diagnostic>) -> Result<Vec<Scenario>, Diagnostic> {
    let mut sources = Sources::default();
    sources.add(file.name(), file.read().map_err(Diagnostic::new)?);
    let sources = Arc::new(sources);
    let tables: Option<Map<ScenarioKeys>> = typed::deserialize_all(&sources, document::parse(&sources, 0)?, faults);
    let scenario = |(name, keys): (Text, ScenarioKeys)| {
        let subject = match &keys.variant {
            None => GameFile::new(own.folder.clone(), GAME_FILE),
            Some(variant) if variant.get_ref() == own.stem() => own.clone(),
            Some(variant) => GameFile::new(own.folder.clone(), GAME_FILE)
                .beside(&format!("{VARIANTS}/{}.toml", variant.get_ref()))
                .ok()
                .filter(GameFile::exists)
                .ok_or_else(|| {
                    sources.error(variant.span(), format!("this game has no variant `{}`", variant.get_ref()))
                })?,
        };
        let expectations = expectations(&keys.expect);
        if expectations.is_empty() {
            return Err(sources
                .error(name.span(), "this scenario expects nothing")
                .help("add `expect.over = true`, say"));
        }
        let setting = |(name, value): (Text, OptionValue)| Setting { name: name.get_ref().clone(), value };
        Ok(Scenario {
            name: name.get_ref().clone(),
            settings: keys.set.into_iter().map(setting).collect(),
            seed: keys.seed.unwrap_or(1),
            position: keys.position.map(|it| (it.get_ref().clone(), it.span().into())),
            moves: keys
                .moves
                .map_or((Vec::new(), name.span().into()), |it| (it.get_ref().clone().split(), it.span().into())),
            expectations,
            span: name.span().into(),
            sources: Arc::clone(&sources),
            subject,
        })
    };
    Ok(tables.into_iter().flatten().filter_map(|it| scenario(it).map_err(|fault| faults.push(fault)).ok()).collect())
}

fn expectations(keys: &ExpectKeys) -> Vec<(Expectation, Span)> {
    fn one<T: Clone>(value: &Option<Spanned<T>>, make: impl Fn(T) -> Expectation) -> Option<(Expectation, Span)> {
        value.as_ref().map(|it| (make(it.get_ref().clone()), it.span().into()))
    }
    fn plain(value: &toml::Value) -> String {
        match value {
            toml::Value::String(text) => text.clone(),
            toml::Value::Array(values) => values.iter().map(plain).collect::<Vec<_>>().join(","),
            other => other.to_string(),
        }
    }
    let single = [
        one(&keys.legal, |it| Expectation::Legal(it.split())),
        one(&keys.illegal, |it| Expectation::Illegal(it.split())),
        one(&keys.moves, |it| Expectation::Moves(it.split())),
        one(&keys.move_count, Expectation::MoveCount),
        one(&keys.position, Expectation::Position),
        one(&keys.turn, Expectation::Turn),
        one(&keys.over, Expectation::Over),
        one(&keys.winners, |it| Expectation::Winners(it.split())),
        one(&keys.reason, Expectation::Reason),
        one(&keys.score, Expectation::Score),
        one(&keys.perft, Expectation::Perft),
    ];
    let cells = keys
        .cells
        .iter()
        .map(|(cell, it)| (Expectation::Cell(cell.get_ref().clone(), it.get_ref().clone()), it.span().into()));
    let variables = keys
        .variables
        .iter()
        .map(|(name, it)| (Expectation::Variable(name.get_ref().clone(), plain(it.get_ref())), it.span().into()));
    single.into_iter().flatten().chain(cells).chain(variables).collect()
}
