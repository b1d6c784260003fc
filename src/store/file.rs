//! Reading and writing one stored file, so that nothing is lost.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ruleset::{Diagnostic, decode, read_toml};

/// The version of every stored file.
const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 256 << 20;
/// Each takes a hundred bytes or so once it is parsed. A save's moves and files are a few long ones.
const MAX_TOKENS: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: String },
    #[error("{} is damaged\n{cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} is in format {format}, from a newer version of Rulesmith; this one reads format {FORMAT}", path.display())]
    Newer { path: PathBuf, format: i64 },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: String },
    /// Not a failure: what was asked for has been written.
    #[error("{} was damaged, and is kept as {}", path.display(), kept.display())]
    SetAside { path: PathBuf, kept: PathBuf },
}

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| StoreError::Write { path: path.to_owned(), cause: error.to_string() }
}

/// Reads a file that may be a stranger's.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, StoreError> {
    let text = read_text(path)?;
    if toml_parser::Source::new(&text).lex().nth(MAX_TOKENS).is_some() {
        return Err(StoreError::Damaged {
            path: path.to_owned(),
            cause: "it has far too many keys and values".to_owned(),
        });
    }
    parse(path, &text)
}

fn read_text(path: &Path) -> Result<String, StoreError> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| StoreError::Read { path: path.to_owned(), cause: error.to_string() })?;
    decode(&bytes).whole().map_err(|cause| StoreError::Damaged { path: path.to_owned(), cause })
}

/// Reads one of the app's own files, which holds the default if it is not there.
pub(super) fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T, StoreError> {
    if path.exists() { parse(path, &read_text(path)?) } else { Ok(T::default()) }
}

pub(super) fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, StoreError> {
    #[derive(Deserialize)]
    struct Head {
        format: i64,
    }
    let name = path.display().to_string();
    let damaged = |fault: Diagnostic| StoreError::Damaged { path: path.to_owned(), cause: fault.to_string() };
    match read_toml::<Head>(&name, text).map_err(damaged)?.format {
        ..=FORMAT => read_toml(&name, text).map_err(damaged),
        format => Err(StoreError::Newer { path: path.to_owned(), format }),
    }
}

pub(super) fn text<T: Serialize>(value: &T) -> io::Result<String> {
    Ok(format!("format = {FORMAT}\n{}", toml::to_string(value).map_err(io::Error::other)?))
}

pub(super) fn write<T: Serialize>(path: &Path, value: &T) -> Result<(), StoreError> {
    write_whole(path, &text(value).map_err(cannot_write(path))?)
}

/// Replaces a file with a text or other bytes, wholly or not at all. A link to it stays a link, and it keeps its permissions.
pub fn write_whole(path: &Path, bytes: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), StoreError> {
    let write = || {
        let old = path.metadata().ok();
        // A device or a pipe cannot be replaced.
        if old.as_ref().is_some_and(|it| !it.is_file()) {
            return fs::write(path, bytes);
        }
        let target = behind_links(path)?;
        let folder = target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes.as_ref())?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|it| it.error)
    };
    write().map_err(cannot_write(path))
}

/// Where a path leads, even if no file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A copy of a file that is about to be replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    pub path: PathBuf,
    pub copy: PathBuf,
}

impl std::fmt::Display for Kept {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "What was in {} is kept as {}", self.path.display(), self.copy.display())
    }
}

/// Copies `NAME.EXTENSION` to the first free `NAME.earlier-1.EXTENSION`, `NAME.earlier-2.EXTENSION` and so on.
pub fn keep_earlier(path: &Path) -> Result<Kept, StoreError> {
    let extension = path.extension().map_or(String::new(), |it| format!(".{}", it.display()));
    let copy = unused_name(|number| path.with_extension(format!("earlier-{number}{extension}")));
    fs::copy(path, &copy).map_err(cannot_write(&copy))?;
    Ok(Kept { path: path.to_owned(), copy })
}

/// Writes a person's own version of a file beside it, as `NAME.mine-1.txt` or the next that is free.
pub fn write_beside(path: &Path, text: &str) -> Result<PathBuf, StoreError> {
    let copy = unused_name(|number| path.with_added_extension(format!("mine-{number}.txt")));
    write_whole(&copy, text).map(|()| copy)
}

/// The bytes of a file that is about to be replaced. There are none if it is not there, or is a device.
pub(super) fn earlier_bytes(path: &Path) -> Result<Vec<u8>, StoreError> {
    let read = if path.is_file() { fs::read(path) } else { Ok(Vec::new()) };
    read.map_err(|error| StoreError::Read { path: path.to_owned(), cause: error.to_string() })
}

/// The file that is locked in place of this one.
pub(super) fn lock_file(path: &Path) -> io::Result<fs::File> {
    // Windows cannot lock a file that is open only for appending.
    fs::File::options().create(true).read(true).append(true).open(path.with_extension("lock"))
}

/// Writes a file that has a `mark` in it. If a file without the mark is there already, a copy of that is kept.
pub fn write_marked(path: &Path, bytes: &(impl AsRef<[u8]> + ?Sized), mark: &str) -> Result<Option<Kept>, StoreError> {
    let earlier = earlier_bytes(path)?;
    let is_unrelated = !earlier.is_empty() && !decode(&earlier).text.contains(mark);
    let kept = is_unrelated.then(|| keep_earlier(path)).transpose()?;
    write_whole(path, bytes).map(|()| kept)
}

/// Changes a file while no other process can. A damaged one is copied aside and begun afresh.
pub(super) fn update<T>(path: &Path, change: impl FnOnce(&mut T)) -> Result<(), StoreError>
where
    T: Serialize + DeserializeOwned + Default,
{
    let lock = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let lock = lock_file(path)?;
        lock.lock().map(|()| lock)
    };
    let _lock = lock().map_err(cannot_write(path))?;
    let (mut value, kept) = match read_or_default(path) {
        Err(StoreError::Damaged { .. }) => {
            let kept = unused_name(|number| path.with_extension(format!("damaged-{number}")));
            fs::copy(path, &kept).map_err(cannot_write(path))?;
            (T::default(), Some(kept))
        }
        other => (other?, None),
    };
    change(&mut value);
    write(path, &value)?;
    kept.map_or(Ok(()), |kept| Err(StoreError::SetAside { path: path.to_owned(), kept }))
}

/// The first of the numbered names, from 1, that nothing has.
pub(super) fn unused_name(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..u32::MAX).map(&name).find(|it| it.symlink_metadata().is_err()).unwrap_or_else(|| name(0))
}

/// A new file in a folder for something that a person has named. Any system accepts its name.
pub(super) fn new_path(folder: &Path, name: &str) -> PathBuf {
    unused_name(|number| folder.join(format!("{}-{number}.toml", file_stem(name))))
}

/// A name in lower case, with `-` between its words and nothing else.
pub fn file_stem(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(40).collect();
    match stem.as_str() {
        "" => "unnamed".to_owned(),
        name if is_reserved_name(name) => format!("{name}-1"),
        _ => stem,
    }
}

/// Whether Windows keeps a name for a device, so that no file or folder can have it.
pub fn is_reserved_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_port = name.strip_suffix(char::is_numeric).is_some_and(|it| ["com", "lpt"].contains(&it));
    is_port || ["con", "prn", "aux", "nul"].contains(&name.as_str())
}

/// The TOML files of a folder, sorted.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let is_hidden = |path: &PathBuf| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> =
        paths.filter(|it| it.extension().is_some_and(|it| it == "toml") && !is_hidden(it)).collect();
    paths.sort();
    paths
}
