//! Finding a game's file by id or by path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{Folder, GAME_FILE, GameFile, VARIANTS};
use super::pack::{Pack, is_pack};
use crate::ruleset::{Diagnostic, FileKind, mistaken_file, suggestion};

/// The folders that games are looked up in, first to last.
#[derive(Clone, Debug)]
pub(crate) struct Roots(pub Vec<Folder>);

impl Roots {
    /// The ids of all games, each followed by its variants.
    pub fn ids(&self) -> Vec<String> {
        let mut all: Vec<String> = self.0.iter().flat_map(files_of).map(|(id, _)| id).collect();
        for (id, path) in self.packs() {
            let variants = Pack::read(&path).map(|pack| variants_of(&GameFile::of_pack(pack))).unwrap_or_default();
            all.extend(variants.into_iter().map(|(stem, _)| format!("{id}/{stem}")));
            all.push(id);
        }
        let ids: BTreeSet<Vec<String>> = all.iter().map(|id| id.split('/').map(str::to_owned).collect()).collect();
        ids.into_iter().map(|parts| parts.join("/")).collect()
    }

    pub fn locate(&self, game: &str) -> Result<(String, GameFile), Diagnostic> {
        let by_path = match pack_at(game) {
            Some((path, variant)) => in_pack(path, variant)?,
            None => at_path(Path::new(game)),
        };
        match by_path.map(|file| (game.to_owned(), file)).or_else(|| self.find_unpacked(game)) {
            Some(found) => Ok(found),
            None => self.find_packed(game)?.ok_or_else(|| self.unknown(game)),
        }
    }

    /// Each pack in these folders, with its id. That is its file's name, without the extension unless another game has it.
    fn packs(&self) -> Vec<(String, PathBuf)> {
        let mut packs: Vec<(String, PathBuf)> = Vec::new();
        for (root, folder) in self.0.iter().filter_map(|root| Some((root, root.on_disk()?))) {
            for name in root.entries().into_iter().filter(|name| is_pack(Path::new(name)) && !name.starts_with('.')) {
                let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
                let is_taken =
                    self.find_unpacked(stem).is_some() || packs.iter().any(|(id, _)| id.eq_ignore_ascii_case(stem));
                packs.push((if is_taken { name.clone() } else { stem.to_owned() }, folder.join(&name)));
            }
        }
        packs
    }

    fn find_packed(&self, id: &str) -> Result<Option<(String, GameFile)>, Diagnostic> {
        let (game, variant) = id.split_once('/').unwrap_or((id, ""));
        let Some((own, path)) = self.packs().into_iter().find(|(own, _)| own.to_lowercase() == game.to_lowercase())
        else {
            return Ok(None);
        };
        let id = if variant.is_empty() { own } else { format!("{own}/{variant}") };
        Ok(in_pack(&path, variant)?.map(|file| (id, file)))
    }

    /// The game that `child` extends by id. Games that lie beside it come first, and a variant in its own folder last.
    pub(crate) fn parent(&self, child: &GameFile, id: &str) -> Option<GameFile> {
        let sibling = || child.beside(&format!("{id}.toml")).ok().filter(|file| file.exists() && file != child);
        // A pack plays the same on every machine, whatever games that has of its own.
        if let Folder::Packed(pack, _) = &child.folder {
            let own = Self(vec![Folder::Packed(Arc::clone(pack), String::new()), Folder::Shipped(PathBuf::new())]);
            let mut files = own.0.iter().flat_map(files_of);
            let found = files.find(|(own, file)| own.to_lowercase() == id.to_lowercase() && file != child);
            return found.map(|(_, file)| file).or_else(sibling);
        }
        let beside = match &child.folder {
            Folder::Disk(folder) if child.is_loose() => Some(folder.clone()),
            Folder::Disk(folder) => Some(folder.join("..")),
            _ => None,
        };
        let here = self.find(id).map(|it| it.1);
        // A game of the catalog keeps the catalog's order, so an edited parent reaches it.
        let listed = here.is_some() && self.0.iter().any(|root| holds(root, child));
        let near = beside.filter(|_| !listed).and_then(|folder| Self(vec![Folder::Disk(tidy(&folder))]).find(id));
        near.map(|it| it.1).or(here).or_else(sibling)
    }

    pub fn find(&self, id: &str) -> Option<(String, GameFile)> {
        self.find_unpacked(id).or_else(|| self.find_packed(id).ok()?)
    }

    fn find_unpacked(&self, id: &str) -> Option<(String, GameFile)> {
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

/// Those of the game whose TOML file this is. A variant has none of its own.
fn variants_of(main: &GameFile) -> Vec<(String, GameFile)> {
    if main.path == GAME_FILE { variants_in(&main.folder) } else { Vec::new() }
}

/// The pack that a path on the command line names, as `FILE` or as `FILE/VARIANT`.
fn pack_at(game: &str) -> Option<(&Path, &str)> {
    let with_variant = game.rsplit_once('/').map(|(file, variant)| (Path::new(file), variant));
    [(Path::new(game), "")].into_iter().chain(with_variant).find(|(path, _)| is_pack(path) && path.is_file())
}

/// A pack's game, or its variant of this name.
fn in_pack(path: &Path, variant: &str) -> Result<Option<GameFile>, Diagnostic> {
    let main = GameFile::of_pack(Pack::read(path)?);
    if variant.is_empty() {
        return Ok(Some(main));
    }
    Ok(variants_of(&main).into_iter().find(|(stem, _)| stem.eq_ignore_ascii_case(variant)).map(|(_, file)| file))
}

fn holds(root: &Folder, file: &GameFile) -> bool {
    files_of(root).iter().any(|it| it.1 == *file)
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
