//! Loading games by id or by path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::folder::{Folder, GAME_FILE, GameFile, MAX_FILE_BYTES};
use super::files::lineage::{Lineage, Unsaved};
use super::files::roots::{Roots, variants_in};
use super::{Diagnostic, Diagnostics, Draft, Ruleset, Scenario, Setting, validate};

/// The folders that games are looked up in, first to last.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub(super) roots: Roots,
    data: Option<PathBuf>,
}

/// A file's name for messages, with its bytes or the reason that it cannot be read.
pub type Companion = (String, Result<Vec<u8>, String>);

/// A file of rules or of text that a person may edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFile {
    /// As messages give it.
    pub name: String,
    /// Within its game's folder.
    pub short_name: String,
    /// A file that is built in has none.
    pub path: Option<PathBuf>,
    /// Or why it cannot be read.
    pub text: Result<String, String>,
}

/// Where the user's own files are kept: `RULESMITH_HOME`, or else the platform's folder for data.
pub fn data_folder() -> Option<PathBuf> {
    let home = std::env::var_os("RULESMITH_HOME").filter(|home| !home.is_empty());
    home.map(PathBuf::from).or_else(|| Some(directories::ProjectDirs::from("", "", "rulesmith")?.data_dir().to_owned()))
}

impl Catalog {
    /// Only the games that are built into the library.
    pub fn shipped() -> Self {
        Self { roots: Roots(vec![Folder::Shipped(PathBuf::new())]), data: None }
    }

    /// `./rules`, then `rules` in the user's data folder, then the shipped games.
    pub fn standard() -> Self {
        Self::with_data(data_folder().as_deref())
    }

    /// As [`Catalog::standard`], with a data folder of the caller's choosing.
    pub fn with_data(data: Option<&Path>) -> Self {
        let shipped = Self { data: data.map(Path::to_owned), ..Self::shipped() };
        data.into_iter().fold(shipped, |catalog, data| catalog.with_folder(data.join("rules"))).with_folder("rules")
    }

    /// The user's data folder, if it looks there.
    pub fn data(&self) -> Option<&Path> {
        self.data.as_deref()
    }

    /// For each TOML file of a ruleset, the base game's first: the file of the same name with another extension, if
    /// there is one.
    pub fn companions(&self, rules: &Ruleset, extension: &str, most: u64) -> Vec<Option<Companion>> {
        let read = |toml: &GameFile| {
            let file = toml.beside(&format!("{}.{extension}", toml.stem())).ok().filter(GameFile::exists)?;
            Some((file.name(), file.read_bytes(most)))
        };
        rules.origins.iter().map(read).collect()
    }

    /// The folders on disk that it looks in, which need not exist.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.roots.0.iter().filter_map(Folder::on_disk)
    }

    /// Looks in a folder of games before all the others.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.roots.0.insert(0, Folder::Disk(folder.into()));
        self
    }

    /// Loads a game by id (`GAME`), variant id (`GAME/VARIANT`) or path, with options set.
    pub fn load(&self, game: &str, settings: &[Setting]) -> Result<Ruleset, Diagnostics> {
        self.draft(game, settings)?.finish()
    }

    /// As [`Catalog::load`], for a name that must not be taken as a path.
    pub fn load_listed(&self, id: &str, settings: &[Setting]) -> Option<Ruleset> {
        let (id, file) = self.roots.find(id)?;
        validate::draft(id, Lineage::read(&self.roots, file).ok()?, settings).ok()?.finish().ok()
    }

    /// As [`Catalog::load`], but keeps a ruleset whose faults do not stand in the way of finding more.
    pub fn draft(&self, game: &str, settings: &[Setting]) -> Result<Draft, Diagnostics> {
        let (id, file) = self.roots.locate(game)?;
        validate::draft(id, Lineage::read(&self.roots, file)?, settings)
    }

    /// As [`Catalog::draft`], with texts that are not on disk yet.
    pub fn draft_edited(&self, game: &str, unsaved: Unsaved) -> Result<Draft, Diagnostics> {
        let (id, file) = self.roots.locate(game)?;
        validate::draft(id, Lineage::read_edited(&self.roots, file, unsaved)?, &[])
    }

    /// A game's or a variant's own files, whether or not it loads: its TOML, its scripts, its pages and its texts.
    pub fn rule_files(&self, game: &str) -> Vec<RuleFile> {
        let Ok((_, main)) = self.roots.locate(game) else { return Vec::new() };
        let is_own = |name: &String| match main.path == GAME_FILE {
            true => !name.ends_with(".d.rhai"),
            false => name.strip_prefix(main.stem()).is_some_and(|rest| rest.starts_with('.')),
        };
        let beside: Vec<GameFile> =
            main.neighbours().into_iter().filter(is_own).filter_map(|name| main.beside(&name).ok()).collect();
        let mut files = vec![&main];
        for extension in [".rhai", ".md", ".ftl"] {
            files.extend(beside.iter().rev().filter(|file| file.ends_in(&[extension]) && file.exists()));
        }
        let describe = |file: &GameFile| RuleFile {
            name: file.name(),
            short_name: file.path.clone(),
            path: file.folder.on_disk().map(|folder| folder.join(&file.path)),
            text: file.read(),
        };
        files.into_iter().map(describe).collect()
    }

    /// Each variant in a game's folder, or its faults. A variant has none of its own.
    pub fn variants_of(&self, rules: &Ruleset) -> Vec<Result<Draft, Diagnostics>> {
        let Some(main) = rules.origins.last().filter(|it| it.path == GAME_FILE) else { return Vec::new() };
        self.variants_beside(&rules.id, main)
    }

    pub(super) fn variants_beside(&self, id: &str, main: &GameFile) -> Vec<Result<Draft, Diagnostics>> {
        let draft = |(stem, file)| validate::draft(format!("{id}/{stem}"), Lineage::read(&self.roots, file)?, &[]);
        variants_in(&main.folder).into_iter().map(draft).collect()
    }

    /// The folder that a game is in, if it is on disk, whether or not the game loads.
    pub fn folder_of(&self, game: &str) -> Option<PathBuf> {
        self.roots.locate(game).ok()?.1.folder.on_disk().map(Path::to_owned)
    }

    /// Every file in a game's folder, with its path there.
    pub fn copy(&self, game: &str) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        const MAX_DEPTH: usize = 8;
        let main = self.roots.locate(game)?.1;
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
        validate::draft(file.stem().to_owned(), Lineage::read(&self.roots, file)?, settings)?.finish()
    }

    /// The ids of all games, each followed by its variants.
    pub fn ids(&self) -> Vec<String> {
        self.roots.ids()
    }

    /// Loads the rules that a scenario is played under.
    pub fn load_for(&self, scenario: &Scenario) -> Result<Ruleset, Diagnostics> {
        let lineage = Lineage::read(&self.roots, scenario.subject.clone())?;
        validate::draft(scenario.subject.name(), lineage, &scenario.settings)?.finish()
    }
}
