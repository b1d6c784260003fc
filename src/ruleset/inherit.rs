//! Following `extends` from a variant up to the game that it changes.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::Translation;
use super::bundle::{Bundle, Part};
use super::spanned::Spanned;
use serde::Deserialize;

use super::catalog::GAME_FILE;
use super::folder::GameFile;
use super::{Catalog, Diagnostic, FileKind, Sources, Span, document, mistaken_file};

/// The newest file format that this version reads.
const FORMAT: i64 = 1;
const MAX_DEPTH: usize = 16;
/// The most that one TOML file may bring with it. A file counts each time that it is named.
const MAX_TOTAL_BYTES: usize = 24 << 20;

/// The keys that belong to one file and are not inherited.
#[derive(Deserialize)]
struct Head {
    format: Option<Spanned<i64>>,
    extends: Option<Spanned<String>>,
    script: Option<Spanned<String>>,
    name: Option<String>,
}

/// One TOML file of a lineage.
pub(super) struct Generation {
    pub file: GameFile,
    /// Its index among the sources.
    pub source: usize,
    head: Head,
    /// All that has been read for it, by path.
    texts: RefCell<BTreeMap<String, String>>,
    bytes: Cell<usize>,
}

impl Generation {
    fn read(&self, file: &GameFile) -> Result<String, String> {
        let text = file.read()?;
        self.keep(file, text.clone()).map(|()| text)
    }

    /// Adds a file's text to what goes into saves.
    pub fn keep(&self, file: &GameFile, text: String) -> Result<(), String> {
        self.bytes.set(self.bytes.get() + text.len());
        if self.bytes.get() > MAX_TOTAL_BYTES {
            let (name, most) = (self.file.name(), MAX_TOTAL_BYTES >> 20);
            return Err(format!("the scripts, art and translations of {name} come to more than {most} MB"));
        }
        self.texts.borrow_mut().insert(file.path.clone(), text);
        Ok(())
    }
}

/// What to say of a TOML file that holds something other than rules.
fn mistaken(file: &GameFile) -> Option<Diagnostic> {
    mistaken_file(&file.folder.on_disk()?.join(&file.path), FileKind::Rules)
}

/// A ruleset's TOML files, the base game first, and its scripts in the same order.
#[derive(Default)]
pub(super) struct Lineage {
    pub sources: Sources,
    pub generations: Vec<Generation>,
    pub scripts: Vec<usize>,
}

impl Lineage {
    pub fn read(catalog: &Catalog, file: GameFile) -> Result<Self, Diagnostic> {
        let mut lineage = Self::default();
        let mut next = Some(file);
        while let Some(file) = next {
            let generation = lineage.read_toml(file)?;
            lineage.generations.insert(0, generation);
            next = lineage.parent(catalog)?;
        }
        lineage.with_scripts()
    }

    /// These files as they are, whatever their `extends` says.
    pub fn of(files: impl Iterator<Item = GameFile>) -> Result<Self, Diagnostic> {
        let mut lineage = Self::default();
        for file in files.take(MAX_DEPTH) {
            let generation = lineage.read_toml(file)?;
            lineage.generations.push(generation);
        }
        if lineage.generations.is_empty() {
            Err(Diagnostic::new("there are no rule files"))
        } else {
            lineage.with_scripts()
        }
    }

    fn with_scripts(mut self) -> Result<Self, Diagnostic> {
        (0..self.generations.len()).try_for_each(|index| self.read_scripts(index)).map(|()| self)
    }

    /// All that has been read so far.
    pub fn bundle(&self) -> Bundle {
        let part = |it: &Generation| Part { main: it.file.path.clone(), files: it.texts.borrow().clone() };
        Bundle { name: self.name(), parts: self.generations.iter().map(part).collect() }
    }

    /// Each `text.LANGUAGE.ftl` of a game, and each `NAME.LANGUAGE.ftl` beside a variant.
    pub fn read_translations(&self) -> Result<Vec<Translation>, Diagnostic> {
        let mut found = Vec::new();
        for generation in &self.generations {
            let stem = if generation.file.path == GAME_FILE { "text" } else { generation.file.stem() };
            for name in generation.file.neighbours() {
                if let Some(language) =
                    name.strip_prefix(stem).and_then(|it| it.strip_prefix('.')?.strip_suffix(".ftl"))
                {
                    let file = generation.file.beside(&name).map_err(Diagnostic::new)?;
                    let text = generation.read(&file).map_err(Diagnostic::new)?;
                    let inherited = self.generations.last().is_some_and(|it| it.source != generation.source);
                    found.push(Translation { inherited, ..Translation::new(language, file.name(), text)? });
                }
            }
        }
        Ok(found)
    }

    /// The name of a variant that gives none: its parent's, with its own file's.
    pub fn name(&self) -> String {
        self.generations.iter().fold(String::new(), |parent, it| {
            let name = it.file.name();
            let folder = name.rsplit(['/', '\\']).nth(1).filter(|_| it.file.path == GAME_FILE);
            let own = folder.unwrap_or(it.file.stem());
            match &it.head.name {
                Some(name) => name.clone(),
                None if parent.is_empty() => own.to_owned(),
                None => format!("{parent}: {own}"),
            }
        })
    }

    /// The file that a path in the TOML names. It is relative to the file that wrote it.
    pub fn locate(&self, path: &Spanned<String>) -> Result<(&Generation, GameFile), Diagnostic> {
        let source = self.sources.file_of(path.span().into());
        let writer = self.generations.iter().find(|it| it.source == source).unwrap_or(&self.generations[0]);
        Ok((writer, writer.file.beside(path.get_ref()).map_err(|cause| self.sources.error(path.span(), cause))?))
    }

    fn read_toml(&mut self, file: GameFile) -> Result<Generation, Diagnostic> {
        if let Some(mistake) = mistaken(&file) {
            return Err(mistake);
        }
        let text = file.read().map_err(Diagnostic::new)?;
        let texts = RefCell::new([(file.path.clone(), text.clone())].into());
        let source = self.sources.add(file.name(), text);
        let table = document::parse(&self.sources, source)?;
        let head: Head = document::deserialize(&self.sources, table)?;
        if let Some(format) = head.format.as_ref().filter(|it| *it.get_ref() != FORMAT) {
            let message = format!("this file is in format {}", format.get_ref());
            let help = format!("this version of Rulesmith reads format {FORMAT}; a newer file needs a newer version");
            return Err(self.sources.error(format.span(), message).help(help));
        }
        Ok(Generation { file, source, head, texts, bytes: Cell::new(0) })
    }

    /// The file that the oldest generation so far extends.
    fn parent(&self, catalog: &Catalog) -> Result<Option<GameFile>, Diagnostic> {
        let child = &self.generations[0];
        let Some(extends) = &child.head.extends else {
            return Ok(None);
        };
        let error = |message: String| self.sources.error(extends.span(), message);
        let id = extends.get_ref();
        let parent = if id.ends_with(".toml") {
            let file = child.file.beside(id).map_err(error)?;
            file.read().map_err(error)?;
            file
        } else {
            catalog.parent(&child.file, id).ok_or_else(|| self.sources.place(extends.span(), catalog.unknown(id)))?
        };
        if self.generations.iter().any(|it| it.file == parent) {
            let files = self.generations.iter().rev().map(|it| it.file.name());
            let circle: Vec<String> = files.chain([parent.name()]).collect();
            return Err(error("`extends` goes round in a circle".into()).help(circle.join(" extends ")));
        }
        if self.generations.len() >= MAX_DEPTH {
            return Err(error(format!("`extends` is more than {MAX_DEPTH} files deep")));
        }
        Ok(Some(parent))
    }

    /// A file's scripts are the one that it names, or else those with the usual names.
    fn read_scripts(&mut self, index: usize) -> Result<(), Diagnostic> {
        let generation @ Generation { file, source, head, .. } = &self.generations[index];
        let top: Span = self.sources.files()[*source].span(0..0);
        let is_game = file.path == GAME_FILE;
        let usual = if is_game { "rules" } else { file.stem() };
        let mut wanted = vec![match &head.script {
            Some(script) => (script.get_ref().clone(), script.span().into(), true),
            None => (format!("{usual}.rhai"), top, index == 0),
        }];
        wanted.extend(is_game.then(|| ("agents.rhai".to_owned(), top, false)));
        for (path, span, required) in wanted {
            let script = file
                .beside(&path)
                .and_then(|it| it.must_end_in(&[".rhai"]).map(|()| it))
                .map_err(|cause| self.sources.error(span, cause))?;
            if required || script.exists() {
                let help = (head.script.is_none() && !script.exists())
                    .then(|| "a game needs a script, and a variant needs `extends`".to_owned());
                let text =
                    generation.read(&script).map_err(|cause| self.sources.error(span, cause).maybe_help(help))?;
                self.scripts.push(self.sources.add(script.name(), text));
            }
        }
        Ok(())
    }
}
