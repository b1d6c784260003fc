//! Writing the first files of a new game or variant.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail};

use crate::game::Game;
use crate::ruleset::{Catalog, json_schema};
use crate::script::{Tier, api_definitions};

/// The line that makes a TOML editor use the schema.
pub const SCHEMA_LINE: &str = "#:schema ./game.schema.json";

const GAME: [(&str, &str); 4] = [
    ("game.toml", include_str!("templates/game/game.toml")),
    ("rules.rhai", include_str!("templates/game/rules.rhai")),
    ("tests/rules.toml", include_str!("templates/game/tests/rules.toml")),
    ("about.en.md", include_str!("templates/game/about.en.md")),
];
const VARIANT: [(&str, &str); 2] = [
    ("game.toml", include_str!("templates/variant/game.toml")),
    ("rules.rhai", include_str!("templates/variant/rules.rhai")),
];

type Files = Vec<(String, Vec<u8>)>;

/// What a new game begins as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A small game that is meant to be rewritten.
    Starter,
    /// Only what differs from the game with this id.
    VariantOf(String),
    CopyOf(String),
}

/// The names and texts of the files that editors read.
pub fn editor_files() -> [(&'static str, String); 2] {
    [("game.schema.json", json_schema()), ("engine.d.rhai", api_definitions())]
}

/// Writes a game with the id `name` into a folder of games, and returns its own folder.
pub fn write_game(catalog: &Catalog, games: &Path, name: &str, basis: &Basis) -> anyhow::Result<PathBuf> {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_ ".contains(c);
    if !name.starts_with(char::is_alphanumeric) || name.ends_with(' ') || !name.chars().all(is_allowed) {
        bail!("`{name}` cannot be a game's id; use letters, digits, spaces, `-` and `_`, as in `my-game`");
    }
    if crate::store::is_reserved_name(name) {
        bail!("Windows allows no folder called `{name}`; choose another name");
    }
    let path = games.join(name);
    if path.symlink_metadata().is_ok() {
        bail!("{} exists already; choose another name", path.display());
    }
    let mut files = match basis {
        Basis::VariantOf(parent) => variant(catalog, name, parent)?,
        Basis::CopyOf(original) => catalog.copy(original)?,
        Basis::Starter => filled(&GAME, &[("{name}", quoted(&title(name)))]),
    };
    files.extend(editor_files().map(|(name, text)| (name.to_owned(), text.into_bytes())));
    for (_, text) in files.iter_mut().filter(|it| it.0 == "game.toml" && it.1.first().is_some_and(u8::is_ascii)) {
        if !text.starts_with(b"#:schema") {
            text.splice(..0, format!("{SCHEMA_LINE}\n").into_bytes());
        }
    }
    write(&path, &files).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// The folder appears whole or not at all.
fn write(path: &Path, files: &Files) -> std::io::Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let draft = scratch.path().join("game");
    for (name, bytes) in files {
        let file = draft.join(name);
        fs::create_dir_all(file.parent().unwrap_or(&draft))?;
        fs::write(file, bytes)?;
    }
    fs::rename(draft, path)
}

/// `my-game` as `My game`.
fn title(name: &str) -> String {
    let spaced = name.replace(['-', '_'], " ");
    let mut letters = spaced.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn filled(templates: &[(&str, &str)], values: &[(&str, String)]) -> Files {
    let fill = |text: &str| values.iter().fold(text.to_owned(), |text, (gap, value)| text.replacen(gap, value, 1));
    templates.iter().map(|(path, text)| ((*path).to_owned(), fill(text).into_bytes())).collect()
}

fn variant(catalog: &Catalog, name: &str, parent: &str) -> anyhow::Result<Files> {
    let game = Game::load(catalog, parent, &[], Tier::Interpreted)?;
    // A variant names its parent by id, so a path will do only if it leads to a game that has one.
    let same_rules = |id: &String| catalog.load(id, &[]).is_ok_and(|it| it.bundle == game.rules().bundle);
    let ids = catalog.ids();
    let Some(id) = ids.iter().find(|it| **it == game.rules().id).or_else(|| ids.iter().find(|it| same_rules(it)))
    else {
        bail!("a variant names its parent by id, and `{parent}` has none; move it into ./rules first");
    };
    if id.split('/').next().is_some_and(|it| it.to_lowercase() == name.to_lowercase()) {
        bail!("a variant needs another name than its parent's");
    }
    let one_line = |text: String| text.replace(char::is_control, " ").trim_end().to_owned();
    let options = game
        .rules()
        .options
        .iter()
        .map(|it| one_line(format!("# {} = {}  # {} ({})", it.name, it.value, it.help, it.domain)));
    let functions = game.program().functions().map(|it| format!("//   {it}"));
    let values = [
        ("{options}", options.collect::<Vec<_>>().join("\n")),
        ("{functions}", functions.collect::<Vec<_>>().join("\n")),
        ("{name}", quoted(&title(name))),
        ("{parent}", quoted(id)),
    ];
    Ok(filled(&VARIANT, &values))
}
