//! Reading a game's files, from disk, from a pack or from the binary, without leaving its folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::pack::Pack;

pub(crate) const GAME_FILE: &str = "game.toml";
pub(crate) const VARIANTS: &str = "variants";
pub(crate) const PICTURE_EXTENSIONS: [&str; 4] = [".svg", ".png", ".jpg", ".jpeg"];

/// The largest file of rules or text that a ruleset may hold.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 20;
/// It has room for the largest graph, and the largest map.
const MAX_TOML_BYTES: u64 = 8 << 20;

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// A folder of files. Paths inside one are relative and use `/`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Folder {
    Disk(PathBuf),
    /// A folder of the shipped rules, which is all of them if the path is empty.
    Shipped(PathBuf),
    /// A folder of a pack, by what the paths in it begin with: nothing, or a name and `/`.
    Packed(Arc<Pack>, String),
    Memory(Arc<BTreeMap<String, String>>),
}

impl Folder {
    pub fn child(&self, name: &str) -> Self {
        match self {
            Self::Disk(path) => Self::Disk(path.join(name)),
            Self::Shipped(path) => Self::Shipped(path.join(name)),
            Self::Packed(pack, prefix) => Self::Packed(Arc::clone(pack), format!("{prefix}{name}/")),
            Self::Memory(files) => {
                let inside = |(path, text): (&String, &String)| {
                    Some((path.strip_prefix(name)?.strip_prefix('/')?.to_owned(), text.clone()))
                };
                Self::Memory(Arc::new(files.iter().filter_map(inside).collect()))
            }
        }
    }

    pub fn on_disk(&self) -> Option<&Path> {
        if let Self::Disk(path) = self { Some(path) } else { None }
    }

    /// The names of the files and folders in this one, sorted.
    pub fn entries(&self) -> Vec<String> {
        let paths: Vec<PathBuf> = match self {
            Self::Disk(path) => {
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                entries.map(|entry| entry.path()).collect()
            }
            Self::Shipped(path) => {
                let root = path.as_os_str().is_empty().then_some(&SHIPPED);
                let dir = root.or_else(|| SHIPPED.get_dir(path));
                let entries = dir.map_or(&[][..], Dir::entries);
                entries.iter().map(|entry| entry.path().to_owned()).collect()
            }
            Self::Packed(pack, prefix) => {
                let inside = pack.files.keys().filter_map(|path| path.strip_prefix(prefix)?.split('/').next());
                inside.map(PathBuf::from).collect()
            }
            Self::Memory(files) => files.keys().filter_map(|path| path.split('/').next()).map(PathBuf::from).collect(),
        };
        let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
        let mut names: Vec<String> = names.map(str::to_owned).collect();
        names.sort();
        names.dedup();
        names
    }
}

/// A file of a game: the game's folder, and the path within it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameFile {
    pub folder: Folder,
    pub path: String,
}

impl GameFile {
    /// Whether it is neither a game folder's main file nor one of its variants.
    pub fn is_loose(&self) -> bool {
        self.path != GAME_FILE && !self.path.contains('/')
    }

    pub fn new(folder: Folder, path: impl Into<String>) -> Self {
        let path = path.into();
        Self { folder, path }
    }

    /// The TOML file of the game that a pack is of.
    pub fn of_pack(pack: Pack) -> Self {
        let (prefix, path) = match pack.main.split_once('/') {
            Some((folder, path)) => (format!("{folder}/"), path.to_owned()),
            None => (String::new(), pack.main.clone()),
        };
        Self::new(Folder::Packed(Arc::new(pack), prefix), path)
    }

    /// The name that messages use.
    pub fn name(&self) -> String {
        match &self.folder {
            Folder::Disk(folder) => {
                let path = folder.join(&self.path);
                path.strip_prefix(".").unwrap_or(&path).display().to_string()
            }
            Folder::Shipped(folder) => format!("(built in) {}/{}", folder.display(), self.path),
            Folder::Packed(pack, prefix) => format!("{}/{prefix}{}", pack.name, self.path),
            Folder::Memory(_) => self.path.clone(),
        }
    }

    /// The file's name without its folder and extension.
    pub fn stem(&self) -> &str {
        let stem = Path::new(&self.path).file_stem();
        stem.and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The file that `relative` names when it is written in this one.
    pub fn beside(&self, relative: &str) -> Result<Self, String> {
        let outside = || format!("`{relative}` is outside the game's folder");
        if relative.starts_with(['/', '\\']) || relative.contains(':') {
            return Err(outside());
        }
        let mut parts: Vec<&str> = self.path.split('/').collect();
        parts.pop();
        for part in relative.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or_else(outside)?),
                _ => parts.push(part),
            }
        }
        Ok(Self::new(self.folder.clone(), parts.join("/")))
    }

    /// What is read goes into saves, so a lone TOML file must not be able to name just any file that lies near it.
    pub fn must_end_in(&self, extensions: &[&str]) -> Result<(), String> {
        let refusal = || format!("this must name a file that ends in `{}`", extensions.join("` or `"));
        self.ends_in(extensions).then_some(()).ok_or_else(refusal)
    }

    pub fn ends_in(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|extension| self.path.to_lowercase().ends_with(extension))
    }

    pub fn exists(&self) -> bool {
        match &self.folder {
            Folder::Disk(folder) => folder.join(&self.path).is_file(),
            Folder::Shipped(folder) => SHIPPED.get_file(folder.join(&self.path)).is_some(),
            Folder::Packed(pack, prefix) => pack.files.contains_key(&format!("{prefix}{}", self.path)),
            Folder::Memory(files) => files.contains_key(&self.path),
        }
    }

    /// The names of all that lies in the same folder.
    pub fn neighbours(&self) -> Vec<String> {
        let folders = self.path.rsplit_once('/').into_iter().flat_map(|it| it.0.split('/'));
        folders.fold(self.folder.clone(), |folder, name| folder.child(name)).entries()
    }

    /// The file's text, or a sentence that says why it cannot be read.
    pub fn read(&self) -> Result<String, String> {
        let text = crate::ruleset::decode(&self.read_bytes(if self.ends_in(&[".toml"]) {
            MAX_TOML_BYTES
        } else {
            MAX_FILE_BYTES
        })?);
        text.whole().map_err(|cause| format!("cannot read {}: {cause}", self.name()))
    }

    pub fn read_bytes(&self, most: u64) -> Result<Vec<u8>, String> {
        let bytes = self.read_start(most)?;
        if bytes.len() as u64 > most {
            return Err(format!("cannot read {}: it is larger than {} MB", self.name(), most >> 20));
        }
        Ok(bytes)
    }

    /// All of the file, or more than `most` bytes of it.
    pub fn read_start(&self, most: u64) -> Result<Vec<u8>, String> {
        let missing = || "there is no such file".to_owned();
        let bytes = match &self.folder {
            _ if !self.exists() => Err(missing()),
            Folder::Disk(folder) => read_inside(folder, &self.path, most),
            Folder::Shipped(folder) => {
                SHIPPED.get_file(folder.join(&self.path)).map(|it| it.contents().to_vec()).ok_or_else(missing)
            }
            Folder::Packed(pack, prefix) => {
                pack.files.get(&format!("{prefix}{}", self.path)).cloned().ok_or_else(missing)
            }
            Folder::Memory(files) => files.get(&self.path).map(|it| it.clone().into_bytes()).ok_or_else(missing),
        };
        bytes.map_err(|cause| format!("cannot read {}: {cause}", self.name()))
    }
}

/// Reads one byte past `most`, if there is one.
fn read_inside(folder: &Path, path: &str, most: u64) -> Result<Vec<u8>, String> {
    let real = |path: &Path| path.canonicalize().map_err(|error| error.to_string());
    let file = real(&folder.join(path))?;
    if !file.starts_with(real(folder)?) {
        return Err("it is a link to a place outside the game's folder".to_owned());
    }
    let mut bytes = Vec::new();
    fs::File::open(file)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}
