//! `rulesmith new`

use std::fs;
use std::path::Path;

use anyhow::{Context as _, bail};
use serde_json::json;

use super::editor::{self, SCHEMA_LINE};
use super::output;
use crate::game::Game;
use crate::ruleset::Catalog;
use crate::script::Tier;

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

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The new game's id, which is the name of its folder under ./rules
    name: String,
    /// Write a variant of this game, which holds only what differs
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
    /// Write a whole copy of this game, to change as you like
    #[arg(long, value_name = "GAME", conflicts_with = "from")]
    copy: Option<String>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
}

type Files = Vec<(String, Vec<u8>)>;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (name, catalog) = (args.name.as_str(), Catalog::standard());
    let is_allowed = |c: char| c.is_alphanumeric() || "-_ ".contains(c);
    if !name.starts_with(char::is_alphanumeric) || name.ends_with(' ') || !name.chars().all(is_allowed) {
        bail!("`{name}` cannot be a game's id; use letters, digits, spaces, `-` and `_`, as in `my-game`");
    }
    if crate::store::is_reserved_name(name) {
        bail!("Windows allows no folder called `{name}`; choose another name");
    }
    let path = Path::new("rules").join(name);
    if path.symlink_metadata().is_ok() {
        bail!("{} exists already; choose another name", path.display());
    }
    let mut files = match (&args.from, &args.copy) {
        (Some(parent), _) => variant(&catalog, name, parent)?,
        (_, Some(original)) => catalog.copy(original)?,
        _ => filled(&GAME, &[("{name}", quoted(&title(name)))]),
    };
    files.extend(editor::files().map(|(name, text)| (name.to_owned(), text.into_bytes())));
    for (_, text) in files.iter_mut().filter(|it| it.0 == "game.toml" && it.1.first().is_some_and(u8::is_ascii)) {
        if !text.starts_with(b"#:schema") {
            text.splice(..0, format!("{SCHEMA_LINE}\n").into_bytes());
        }
    }
    write(&path, &files).with_context(|| format!("cannot write {}", path.display()))?;
    let id = output::quoted(name);
    output::result(args.json, &json!({ "path": path }), || {
        format!(
            "Wrote {}. Next:\n  rulesmith play {id}     and edit it while you play\n  rulesmith check {id}    to test it",
            path.display()
        )
    })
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
