//! Finding games by id or by path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Draft;
use super::folder::MAX_FILE_BYTES;
use super::folder::{Folder, GameFile};
use super::inherit::Lineage;
use super::{Diagnostic, Diagnostics, FileKind, Ruleset, Setting, mistaken_file, suggestion, validate};

pub(super) const GAME_FILE: &str = "game.toml";
pub(super) const VARIANTS: &str = "variants";

/// The folders that games are looked up in, first to last.
#[derive(Clone, Debug)]
pub struct Catalog {
    roots: Vec<Folder>,
}

/// Where the user's own files are kept: `RULESMITH_HOME`, or else the platform's folder for data.
pub fn data_folder() -> Option<PathBuf> {
    let home = std::env::var_os("RULESMITH_HOME").filter(|home| !home.is_empty());
    home.map(PathBuf::from).or_else(|| Some(directories::ProjectDirs::from("", "", "rulesmith")?.data_dir().to_owned()))
}

impl Catalog {
    /// Only the games that are built into the library.
    pub fn shipped() -> Self {
        Self { roots: vec![Folder::Shipped(PathBuf::new())] }
    }

    /// `./rules`, then `rules` in the user's data folder, then the shipped games.
    pub fn standard() -> Self {
        Self::with_data(data_folder().as_deref())
    }

    /// As [`Catalog::standard`], with a data folder of the caller's choosing.
    pub fn with_data(data: Option<&Path>) -> Self {
        data.into_iter()
            .fold(Self::shipped(), |catalog, data| catalog.with_folder(data.join("rules")))
            .with_folder("rules")
    }

    /// The folders on disk that it looks in, which need not exist.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.roots.iter().filter_map(Folder::on_disk)
    }

    /// Looks in a folder of games before all the others.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.roots.insert(0, Folder::Disk(folder.into()));
        self
    }

    /// The ids of all games, each followed by its variants.
    pub fn ids(&self) -> Vec<String> {
        let files = self.roots.iter().flat_map(files_of);
        let ids: BTreeSet<Vec<String>> = files.map(|(id, _)| id.split('/').map(str::to_owned).collect()).collect();
        ids.into_iter().map(|parts| parts.join("/")).collect()
    }

    /// Loads a game by id (`GAME`), variant id (`GAME/VARIANT`) or path, with options set.
    pub fn load(&self, game: &str, settings: &[Setting]) -> Result<Ruleset, Diagnostics> {
        self.draft(game, settings)?.finish()
    }

    /// As [`Catalog::load`], for a name that must not be taken as a path.
    pub fn load_listed(&self, id: &str, settings: &[Setting]) -> Option<Ruleset> {
        let (id, file) = self.find(id)?;
        validate::draft(id, Lineage::read(self, file).ok()?, settings).ok()?.finish().ok()
    }

    /// As [`Catalog::load`], but keeps a ruleset whose faults do not stand in the way of finding more.
    pub fn draft(&self, game: &str, settings: &[Setting]) -> Result<Draft, Diagnostics> {
        let (id, file) = self.locate(game)?;
        validate::draft(id, Lineage::read(self, file)?, settings)
    }

    /// Each variant in a game's folder, or its faults. A variant has none of its own.
    pub fn variants_of(&self, rules: &Ruleset) -> Vec<Result<Draft, Diagnostics>> {
        let Some(main) = rules.origins.last().filter(|it| it.path == GAME_FILE) else { return Vec::new() };
        let draft = |(stem, file)| validate::draft(format!("{}/{stem}", rules.id), Lineage::read(self, file)?, &[]);
        variants_in(&main.folder).into_iter().map(draft).collect()
    }

    fn locate(&self, game: &str) -> Result<(String, GameFile), Diagnostic> {
        let found = at_path(Path::new(game)).map(|file| (game.to_owned(), file));
        found.or_else(|| self.find(game)).ok_or_else(|| self.unknown(game))
    }

    /// The folder that a game is in, if it is on disk, whether or not the game loads.
    pub fn folder_of(&self, game: &str) -> Option<PathBuf> {
        self.locate(game).ok()?.1.folder.on_disk().map(Path::to_owned)
    }

    /// Every file in a game's folder, with its path there.
    pub fn copy(&self, game: &str) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        const MAX_DEPTH: usize = 8;
        let main = self.locate(game)?.1;
        if main.path != GAME_FILE {
            return Err(Diagnostic::new(format!("`{game}` is a variant, which has no folder of its own to copy")));
        }
        let (mut files, mut folders) = (Vec::new(), vec![(String::new(), main.folder.clone())]);
        while let Some((prefix, folder)) = folders.pop() {
            for name in folder.entries().into_iter().filter(|it| !it.starts_with('.')) {
                let file = GameFile::new(main.folder.clone(), format!("{prefix}{name}"));
                if file.exists() {
                    files.push((file.path.clone(), file.read_bytes(64 * MAX_FILE_BYTES).map_err(Diagnostic::new)?));
                } else if prefix.matches('/').count() < MAX_DEPTH
                    && !folder.child(&name).on_disk().is_some_and(Path::is_symlink)
                {
                    folders.push((format!("{}/", file.path), folder.child(&name)));
                }
            }
        }
        Ok(files)
    }

    /// Loads a game from file names and their texts. The first file is its TOML.
    pub fn load_files(&self, files: &[(&str, &str)], settings: &[Setting]) -> Result<Ruleset, Diagnostics> {
        let texts = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned()));
        let folder = Folder::Memory(Arc::new(texts.collect()));
        let file = GameFile::new(folder, files.first().map_or(GAME_FILE, |it| it.0));
        validate::draft(file.stem().to_owned(), Lineage::read(self, file)?, settings)?.finish()
    }

    /// The game that `child` extends by id. Games that lie beside it come first.
    pub(super) fn parent(&self, child: &GameFile, id: &str) -> Option<GameFile> {
        let beside = match &child.folder {
            Folder::Disk(folder) if is_loose(child) => Some(folder.clone()),
            Folder::Disk(folder) => Some(folder.join("..")),
            _ => None,
        };
        let here = self.find(id).map(|it| it.1);
        // A game of the catalog keeps the catalog's order, so an edited parent reaches it.
        let listed = here.is_some() && self.roots.iter().any(|root| holds(root, child));
        let near = beside.filter(|_| !listed).and_then(|folder| {
            let roots = vec![Folder::Disk(tidy(&folder))];
            Self { roots }.find(id)
        });
        near.map(|it| it.1).or(here)
    }

    fn find(&self, id: &str) -> Option<(String, GameFile)> {
        let wanted = id.trim_end_matches('/').to_lowercase();
        let mut files = self.roots.iter().flat_map(files_of);
        files.find(|(id, _)| id.to_lowercase() == wanted)
    }

    pub(super) fn unknown(&self, id: &str) -> Diagnostic {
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
fn variants_in(folder: &Folder) -> Vec<(String, GameFile)> {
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
pub(super) fn file_at(path: &Path) -> Option<GameFile> {
    path.extension().filter(|it| it.eq_ignore_ascii_case("toml"))?;
    let (name, folder) = (path.file_name()?.to_str()?, or_here(path.parent()?));
    Some(if folder.canonicalize().as_ref().unwrap_or(&folder).ends_with(VARIANTS) {
        GameFile::new(Folder::Disk(tidy(&folder.join(".."))), format!("{VARIANTS}/{name}"))
    } else {
        GameFile::new(Folder::Disk(folder), name)
    })
}
