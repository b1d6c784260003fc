//! A pack: a game's files in one zip. It is read into memory, and never unpacked onto the disk.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::ruleset::{Diagnostic, decode, read_toml};

pub const PACK_EXTENSION: &str = "rulesmith";
const MANIFEST: &str = "pack.toml";
const FORMAT: i64 = 1;
/// Of the file, and of all that is in it.
const MAX_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 2000;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: i64,
    /// The path of the game's TOML file.
    game: String,
}

/// Its files lie as they would in a folder of games.
#[derive(Debug)]
pub(crate) struct Pack {
    /// For messages.
    pub name: String,
    pub main: String,
    pub files: BTreeMap<String, Vec<u8>>,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(PACK_EXTENSION))
}

fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|part| !["", ".", ".."].contains(&part))
}

fn too_large() -> String {
    format!("a pack can hold at most {MAX_FILES} files, and {} MB", MAX_BYTES >> 20)
}

/// The sizes that a zip states are not believed.
fn unzip(source: impl Read + Seek) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let mut archive =
        ZipArchive::new(source).map_err(|cause| format!("it is not a pack, or is not whole ({cause})"))?;
    if archive.len() > MAX_FILES {
        return Err(too_large());
    }
    let (mut files, mut room) = (BTreeMap::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| format!("it is damaged ({cause})"))?;
        let path = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if entry.is_dir() {
            continue;
        } else if !stays_inside(&path) || entry.is_symlink() {
            return Err(format!("`{path}` leads outside the pack"));
        }
        let mut bytes = Vec::new();
        entry.take(room + 1).read_to_end(&mut bytes).map_err(|cause| format!("`{path}` is damaged ({cause})"))?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        files.insert(path, bytes);
    }
    Ok(files)
}

impl Pack {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let (name, mut bytes) = (path.strip_prefix(".").unwrap_or(path).display().to_string(), Vec::new());
        let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|cause| Diagnostic::new(format!("cannot read {name}: {cause}")))?;
        Self::from_bytes(name, &bytes)
    }

    pub fn from_bytes(name: String, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let refusal = |cause: String| Diagnostic::new(format!("cannot open {name}: {cause}"));
        if bytes.len() as u64 > MAX_BYTES {
            return Err(refusal(too_large()));
        }
        let mut files = unzip(Cursor::new(bytes)).map_err(refusal)?;
        let manifest = files.remove(MANIFEST).ok_or_else(|| {
            refusal(format!("it has no {MANIFEST}")).help("`rulesmith pack` makes a pack from a game's folder")
        })?;
        let text = decode(&manifest).whole().map_err(refusal)?;
        let Manifest { format, game } = read_toml(&format!("{name}/{MANIFEST}"), &text)?;
        if format > FORMAT {
            return Err(refusal(format!("it is in format {format}, from a newer version of Rulesmith")));
        } else if !files.contains_key(&game) {
            return Err(refusal(format!("it lacks `{game}`, which its {MANIFEST} names")));
        }
        Ok(Self { name, main: game, files })
    }

    /// The same files always give the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        let write = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
            let manifest = toml::to_string(&Manifest { format: FORMAT, game: self.main.clone() })?.into_bytes();
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
            for (path, bytes) in [(&MANIFEST.to_owned(), &manifest)].into_iter().chain(&self.files) {
                zip.start_file(path.as_str(), options)?;
                zip.write_all(bytes)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(|cause| Diagnostic::new(format!("cannot make {}: {cause}", self.name)))
    }
}
