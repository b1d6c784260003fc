//! Following `extends` from a variant up to the game that it changes.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexMap;
use serde::Deserialize;

use super::bundle::{Bundle, Part};
use super::folder::{GAME_FILE, GameFile};
use super::roots::Roots;
use super::spreadsheet;
use super::tables::Sheet;
use crate::ruleset::keys::spanned::{Map, Spanned};
use crate::ruleset::keys::tabletop::TableKeys;
use crate::ruleset::keys::{document, typed};
use crate::ruleset::{Addition, Diagnostic, FIRST_FORMAT, FileKind, LATEST_FORMAT, Sources, Span, mistaken_file};

const MAX_DEPTH: usize = 16;
/// The most that one TOML file may bring with it. A file counts each time that it is named.
const MAX_TOTAL_BYTES: usize = 24 << 20;

/// Texts that stand in for files, by the names that messages give those.
pub type Unsaved = BTreeMap<String, String>;

fn read_text(unsaved: &Unsaved, file: &GameFile) -> Result<String, String> {
    unsaved.get(&file.name()).cloned().map_or_else(|| file.read(), Ok)
}

/// The keys that belong to one file and are not inherited.
#[derive(Deserialize)]
struct Head {
    format: Option<Spanned<i64>>,
    extends: Option<Spanned<String>>,
    script: Option<Spanned<String>>,
    name: Option<String>,
    #[serde(default)]
    added: IndexMap<Spanned<String>, Vec<String>>,
    #[serde(default)]
    unset: Vec<Spanned<String>>,
    #[serde(default)]
    tables: Map<TableKeys>,
}

/// One TOML file of a lineage.
pub(crate) struct Generation {
    pub file: GameFile,
    /// Its index among the sources.
    pub source: usize,
    head: Head,
    sheets: Vec<Sheet>,
    /// All that has been read for it, by path.
    texts: RefCell<BTreeMap<String, String>>,
    bytes: Cell<usize>,
    unsaved: Rc<Unsaved>,
}

impl Generation {
    pub fn read(&self, file: &GameFile) -> Result<String, String> {
        let text = read_text(&self.unsaved, file)?;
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
pub(crate) struct Lineage {
    pub sources: Sources,
    pub generations: Vec<Generation>,
    pub scripts: Vec<usize>,
    /// The generation that names each CSV file, by that file's index among the sources.
    sheet_writers: BTreeMap<usize, usize>,
    unsaved: Rc<Unsaved>,
}

impl Lineage {
    pub fn read(roots: &Roots, file: GameFile) -> Result<Self, Diagnostic> {
        Self::read_edited(roots, file, Unsaved::new())
    }

    pub fn read_edited(roots: &Roots, file: GameFile, unsaved: Unsaved) -> Result<Self, Diagnostic> {
        let mut lineage = Self { unsaved: Rc::new(unsaved), ..Self::default() };
        let mut next = Some(file);
        while let Some(file) = next {
            let generation = lineage.read_toml(file)?;
            lineage.generations.insert(0, generation);
            next = lineage.parent(roots)?;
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
        for index in 0..self.generations.len() {
            self.read_scripts(index)?;
            self.read_sheets(index)?;
        }
        Ok(self)
    }

    fn read_sheets(&mut self, index: usize) -> Result<(), Diagnostic> {
        let (generation, mut sheets) = (&self.generations[index], Vec::new());
        for (path, TableKeys { of }) in &generation.head.tables {
            let file =
                generation.file.beside(path.get_ref()).and_then(|it| it.must_end_in(&[".csv", ".tsv"]).map(|()| it));
            let read = file.and_then(|file| Ok((file.name(), generation.read(&file)?)));
            let (name, text) = read.map_err(|cause| self.sources.error(path.span(), cause))?;
            let source = self.sources.add(name, text);
            self.sources.set_format(source, LATEST_FORMAT);
            sheets.push(Sheet {
                path: path.get_ref().clone(),
                sort: *of,
                rows: spreadsheet::read(&self.sources, source, *of)?,
            });
            self.sheet_writers.insert(source, index);
        }
        self.generations[index].sheets = sheets;
        Ok(())
    }

    /// All that has been read so far.
    pub fn bundle(&self) -> Bundle {
        let part = |it: &Generation| Part { main: it.file.path.clone(), files: it.texts.borrow().clone() };
        Bundle { name: self.name(), parts: self.generations.iter().map(part).collect() }
    }

    /// The names under each file's `[added]`.
    pub fn additions(&self) -> Result<Vec<Addition>, Diagnostic> {
        let mut additions = Vec::new();
        for generation in &self.generations {
            let known = FIRST_FORMAT + 1..=self.sources.files()[generation.source].format;
            for (key, names) in &generation.head.added {
                let Some(format) = key.get_ref().parse().ok().filter(|format| known.contains(format)) else {
                    let message = "each key of `added` is a format after the first, up to this file's own";
                    let help =
                        format!("write `format = {LATEST_FORMAT}` at the top, and `{LATEST_FORMAT} = [...]` here");
                    return Err(self.sources.error(key.span(), message).help(help));
                };
                additions.extend(names.iter().map(|name| Addition { name: name.clone(), format }));
            }
        }
        Ok(additions)
    }

    /// All the TOML files as one table.
    pub fn merged(&self) -> Result<document::Table<'_>, Diagnostic> {
        let mut merged = self.tree_of(&self.generations[0])?;
        if let Some(path) = self.generations[0].head.unset.first() {
            return Err(self.sources.error(path.span(), "only a variant has keys to unset"));
        }
        for generation in &self.generations[1..] {
            for path in &generation.head.unset {
                document::remove(merged.get_mut(), path.get_ref()).map_err(|it| self.sources.place(path.span(), it))?;
            }
            document::merge(merged.get_mut(), self.tree_of(generation)?.into_inner());
        }
        for sheet in self.generations.iter().flat_map(|generation| &generation.sheets) {
            sheet.give_letters(merged.get_mut());
        }
        Ok(merged)
    }

    /// One TOML file, over the rows of its tables.
    fn tree_of<'a>(&'a self, generation: &'a Generation) -> Result<document::Table<'a>, Diagnostic> {
        let mut written = document::parse(&self.sources, generation.source)?;
        let mut whole = toml::de::DeTable::new();
        for sheet in &generation.sheets {
            document::merge(&mut whole, sheet.tree(written.get_mut()));
        }
        document::merge(&mut whole, std::mem::take(written.get_mut()));
        *written.get_mut() = whole;
        Ok(written)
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

    /// Which generation wrote something.
    pub fn writer_of(&self, span: Span) -> usize {
        let source = self.sources.file_of(span);
        let own = self.generations.iter().position(|it| it.source == source);
        own.or(self.sheet_writers.get(&source).copied()).unwrap_or(0)
    }

    /// The file that a path in the TOML names. It is relative to the file that wrote it.
    pub fn locate(&self, path: &Spanned<String>) -> Result<(&Generation, GameFile), Diagnostic> {
        let writer = &self.generations[self.writer_of(path.span().into())];
        Ok((writer, writer.file.beside(path.get_ref()).map_err(|cause| self.sources.error(path.span(), cause))?))
    }

    fn read_toml(&mut self, file: GameFile) -> Result<Generation, Diagnostic> {
        if let Some(mistake) = mistaken(&file) {
            return Err(mistake);
        }
        let text = read_text(&self.unsaved, &file).map_err(Diagnostic::new)?;
        let texts = RefCell::new([(file.path.clone(), text.clone())].into());
        let source = self.sources.add(file.name(), text);
        let table = document::parse(&self.sources, source)?;
        let head: Head = typed::deserialize(&self.sources, table)?;
        if let Some(written) = &head.format {
            let known = u32::try_from(*written.get_ref()).ok().filter(|it| (FIRST_FORMAT..=LATEST_FORMAT).contains(it));
            let Some(format) = known else {
                let message = format!("this file is in format {}", written.get_ref());
                let help = format!(
                    "this version of Rulesmith reads formats {FIRST_FORMAT} to {LATEST_FORMAT}; a newer file needs a newer version"
                );
                return Err(self.sources.error(written.span(), message).help(help));
            };
            self.sources.set_format(source, format);
        }
        Ok(Generation {
            file,
            source,
            head,
            sheets: Vec::new(),
            texts,
            bytes: Cell::new(0),
            unsaved: Rc::clone(&self.unsaved),
        })
    }

    /// The file that the oldest generation so far extends.
    fn parent(&self, roots: &Roots) -> Result<Option<GameFile>, Diagnostic> {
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
            roots.parent(&child.file, id).ok_or_else(|| self.sources.place(extends.span(), roots.unknown(id)))?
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
                let script = self.sources.add(script.name(), text);
                self.sources.set_format(script, self.sources.files()[*source].format);
                self.scripts.push(script);
            }
        }
        Ok(())
    }
}
