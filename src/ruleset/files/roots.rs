//! Finding a game's file by id or by path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::folder::{Folder, GAME_FILE, GameFile, VARIANTS};
use crate::ruleset::{Diagnostic, FileKind, mistaken_file, suggestion};

/// The folders that games are looked up in, first to last.
#[derive(Clone, Debug)]
pub(crate) struct Roots(pub Vec<Folder>);

impl Roots {
    /// The ids of all games, each followed by its variants.
    pub fn ids(&self) -> Vec<String> {
        let files = self.0.iter().flat_map(files_of);
        let ids: BTreeSet<Vec<String>> = files.map(|(id, _)| id.split('/').map(str::to_owned).collect()).collect();
        ids.into_iter().map(|parts| parts.join("/")).collect()
    }

    pub fn locate(&self, game: &str) -> Result<(String, GameFile), Diagnostic> {
        let found = at_path(Path::new(game)).map(|file| (game.to_owned(), file));
        found.or_else(|| self.find(game)).ok_or_else(|| self.unknown(game))
    }

    /// The game that `child` extends by id. Games that lie beside it come first, and a variant in its own folder last.
    pub(crate) fn parent(&self, child: &GameFile, id: &str) -> Option<GameFile> {
        let beside = match &child.folder {
            Folder::Disk(folder) if is_loose(child) => Some(folder.clone()),
            Folder::Disk(folder) => Some(folder.join("..")),
            _ => None,
        };
        let here = self.find(id).map(|it| it.1);
        // A game of the catalog keeps the catalog's order, so an edited parent reaches it.
        let listed = here.is_some() && self.0.iter().any(|root| holds(root, child));
        let near = beside.filter(|_| !listed).and_then(|folder| Self(vec![Folder::Disk(tidy(&folder))]).find(id));
        let sibling = || child.beside(&format!("{id}.toml")).ok().filter(|file| file.exists() && file != child);
        near.map(|it| it.1).or(here).or_else(sibling)
    }

    pub fn find(&self, id: &str) -> Option<(String, GameFile)> {
        let wanted = id.trim_end_matches('/').to_lowercase();
        let mut files = self.0.iter().flat_map(files_of);
        files.find(|(id, _)| id.to_lowercase() == wanted)
    }

    pub(crate) fn unknown(&self, id: &str) -> Diagnostic {
        let (folder, name) = id.rsplit_once(['/', '\\']).unwrap_or((".", id));
        if Path::new(folder).join(GAME_FILE).is_file() && !Path::new(id).is_dir() {
            let variant = format!("{folder}/{VARIANTS}/{name}.toml");
            let meant = if Path::new(&variant).is_file() {
                Some(variant.as_str())
            } else {
                id.ends_with(".rhai").then_some(folder)
            };
            if let Some(meant) = meant {
                return Diagnostic::new(format!("there is no game called `{id}`"))
                    .help(format!("did you mean `{meant}`?"));
            }
        }
        if let Some(mistake) = mistaken_file(Path::new(id), FileKind::Rules) {
            return mistake;
        }
        let message = if Path::new(id).is_dir() {
            format!("the folder `{id}` has no {GAME_FILE}")
        } else {
            format!("there is no game called `{id}`")
        };
        Diagnostic::new(message).maybe_help(suggestion(id, self.ids()))
    }
}

/// The games of a folder of games, by id. A lone TOML file there is a variant of its own.
fn files_of(root: &Folder) -> Vec<(String, GameFile)> {
    let mut files = Vec::new();
    for name in root.entries() {
        if let Some(id) = name.strip_suffix(".toml") {
            files.push((id.to_owned(), GameFile::new(root.clone(), &name)));
            continue;
        }
        let folder = root.child(&name);
        files.push((name.clone(), GameFile::new(folder.clone(), GAME_FILE)));
        files.extend(variants_in(&folder).into_iter().map(|(stem, file)| (format!("{name}/{stem}"), file)));
    }
    files.retain(|(id, file)| !id.starts_with('.') && file.exists());
    files
}

/// The variants of a game's folder, by name.
pub(crate) fn variants_in(folder: &Folder) -> Vec<(String, GameFile)> {
    let variant = |name: String| {
        let stem = name.strip_suffix(".toml").filter(|it| !it.starts_with('.'))?;
        Some((stem.to_owned(), GameFile::new(folder.clone(), format!("{VARIANTS}/{name}"))))
    };
    folder.child(VARIANTS).entries().into_iter().filter_map(variant).collect()
}

fn holds(root: &Folder, file: &GameFile) -> bool {
    files_of(root).iter().any(|it| it.1 == *file)
}

/// Whether a file is neither a game folder's main file nor one of its variants.
fn is_loose(file: &GameFile) -> bool {
    file.path != GAME_FILE && !file.path.contains('/')
}

/// Drops a trailing `name/..`, so that messages show the short path.
fn tidy(folder: &Path) -> PathBuf {
    let named = folder.parent().filter(|it| folder.ends_with("..") && it.file_name().is_some());
    match named.and_then(Path::parent) {
        Some(parent) => or_here(parent),
        None => folder.to_owned(),
    }
}

fn or_here(folder: &Path) -> PathBuf {
    if folder.as_os_str().is_empty() { ".".into() } else { folder.to_owned() }
}

/// The game that a path on the command line names: a game's folder or a TOML file.
fn at_path(path: &Path) -> Option<GameFile> {
    if path.join(GAME_FILE).is_file() && !path.as_os_str().is_empty() {
        return Some(GameFile::new(Folder::Disk(path.to_owned()), GAME_FILE));
    }
    file_at(path).filter(|_| path.is_file())
}

/// The TOML file at a path, which need not exist yet.
pub(crate) fn file_at(path: &Path) -> Option<GameFile> {
    path.extension().filter(|it| it.eq_ignore_ascii_case("toml"))?;
    let (name, folder) = (path.file_name()?.to_str()?, or_here(path.parent()?));
    Some(if folder.canonicalize().as_ref().unwrap_or(&folder).ends_with(VARIANTS) {
        GameFile::new(Folder::Disk(tidy(&folder.join(".."))), format!("{VARIANTS}/{name}"))
    } else {
        GameFile::new(Folder::Disk(folder), name)
    })
}
