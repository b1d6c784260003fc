//! A run file: what a run is, and then each part of it as it is finished.
//!
//! The first line is a JSON header. Each later line is a checksum, a space, and a JSON pair of a
//! part's key and its counts. A last line that an interruption tore is dropped.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::LabError;
use crate::state::checksum;

const FORMAT: i64 = 1;
const MAX_LINE: u64 = 256 << 20;

/// A stage of a run, and a batch of its games.
pub(super) type Key = (u64, u64);

/// One of several equal shares of a run, written `2/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(super) number: u32,
    pub(super) of: u32,
}

impl Shard {
    pub(super) fn holds(self, (stage, batch): Key) -> bool {
        stage.wrapping_add(batch) % u64::from(self.of) + 1 == u64::from(self.number)
    }
}

impl std::str::FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, of): (&str, &str)| {
            Some(Self { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(read).filter(|it| (1..=it.of).contains(&it.number));
        shard.ok_or_else(|| "expected I/N with I from 1 to N, as in 2/4".to_owned())
    }
}

/// All that decides the results of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: i64,
    pub(super) command: String,
    pub seed: u64,
    pub shard: Option<Shard>,
    /// What the game was called, which may be a path that differs between machines.
    pub(super) game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) second_game: Option<String>,
    pub(super) plan: Value,
}

impl Header {
    pub(super) fn new(command: &str, game: &str, seed: u64, plan: Value) -> Self {
        Self {
            format: FORMAT,
            command: command.to_owned(),
            seed,
            shard: None,
            game: game.to_owned(),
            second_game: None,
            plan,
        }
    }

    /// The header of a run file.
    pub fn read(path: &Path) -> Result<Self, LabError> {
        read_header(&mut BufReader::new(File::open(path).map_err(failure(path))?), path).map(|it| it.0)
    }

    pub(super) fn unreadable(&self) -> LabError {
        LabError::Refused(format!("the run file of `{}` does not hold a run that can be merged", self.command))
    }

    /// The command that began the run.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// Equal for equal runs, on any machine.
    pub fn fingerprint(&self) -> u64 {
        checksum(serde_json::json!([self.command, self.seed, self.shard, self.plan]).to_string().as_bytes())
    }

    /// The first thing in which another run differs, its shard aside.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let mut keys =
            [self, other].into_iter().filter_map(|header| header.plan.as_object()).flat_map(|plan| plan.keys());
        let key = keys.find(|&key| self.plan.get(key) != other.plan.get(key)).cloned();
        (self.command != other.command)
            .then(|| "command".to_owned())
            .or(key)
            .or((self.seed != other.seed).then(|| "seed".to_owned()))
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> LabError {
    move |error| LabError::Refused(format!("cannot use the run file {}: {error}", path.display()))
}

fn next_line(reader: &mut impl BufRead, path: &Path) -> Result<Vec<u8>, LabError> {
    let mut line = Vec::new();
    reader.take(MAX_LINE).read_until(b'\n', &mut line).map_err(failure(path))?;
    Ok(line)
}

/// With its length in bytes.
fn read_header(reader: &mut impl BufRead, path: &Path) -> Result<(Header, u64), LabError> {
    let (line, name) = (next_line(reader, path)?, path.display());
    let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
    let format = serde_json::from_slice::<Value>(json).ok().and_then(|it| it["format"].as_i64());
    match (format, serde_json::from_slice(json)) {
        (Some(format @ 2..), _) => Err(LabError::Refused(format!(
            "{name} is in format {format}, from a newer version of Rulesmith; this one reads format {FORMAT}"
        ))),
        (_, Ok(header)) if line.ends_with(b"\n") => Ok((header, line.len() as u64)),
        _ => Err(LabError::Refused(format!("{name} is not a run file; `--run FILE` writes one"))),
    }
}

/// The parts of a run that are done. The default keeps none.
#[derive(Default)]
pub struct Journal {
    path: PathBuf,
    file: Option<File>,
    parts: HashMap<Key, Line>,
}

/// One part, as it was read.
struct Line {
    path: Arc<Path>,
    number: usize,
    json: Vec<u8>,
}

fn damage(path: &Path, line: usize) -> LabError {
    let name = path.display();
    LabError::Refused(format!("line {line} of {name} is damaged; delete that line, and its games are played again"))
}

impl Journal {
    /// Begins a run file, or goes on with one of the same run. Any other file is left alone.
    pub fn open(path: &Path, header: &Header) -> Result<Self, LabError> {
        let open = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::options().read(true).write(true).truncate(false).create(true).open(path)
        };
        let mut file = open().map_err(failure(path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(LabError::Refused(format!("another run is writing {}", path.display())));
        }
        if file.metadata().map_err(failure(path))?.len() == 0 {
            let line = serde_json::to_string(header).unwrap_or_default() + "\n";
            file.write_all(line.as_bytes()).inspect_err(|_| drop(file.set_len(0))).map_err(failure(path))?;
            return Ok(Self { path: path.to_owned(), file: Some(file), parts: HashMap::new() });
        }
        let (found, journal, whole) = Self::load(&file, path)?;
        if let Some(what) = header.difference(&found).or((header.shard != found.shard).then(|| "shard".to_owned())) {
            let name = path.display();
            return Err(LabError::Refused(format!(
                "{name} holds another run, which differs in its {what}; name a new file"
            )));
        }
        file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0))).map_err(failure(path))?;
        Ok(Self { file: Some(file), ..journal })
    }

    /// All that the shards of one run hold, with the first one's header. Nothing is written to them.
    pub fn merged(paths: &[PathBuf]) -> Result<(Header, Self), LabError> {
        let read = |path: &Path| Self::load(&File::open(path).map_err(failure(path))?, path);
        let [first, others @ ..] = paths else {
            return Err(LabError::Refused("there is no run file to merge".to_owned()));
        };
        let (header, mut whole, _) = read(first)?;
        for path in others {
            let (other, journal, _) = read(path)?;
            if let Some(what) = header.difference(&other) {
                let (one, two) = (first.display(), path.display());
                return Err(LabError::Refused(format!(
                    "{one} and {two} are not shards of one run: they differ in their {what}"
                )));
            }
            for (key, line) in journal.parts {
                if let Some(earlier) = whole.parts.insert(key, line) {
                    let (one, two) = (earlier.path.display(), path.display());
                    return Err(LabError::Refused(format!(
                        "{one} and {two} hold the same games; give each shard once"
                    )));
                }
            }
        }
        Ok((header, whole))
    }

    /// Also gives the length of the whole lines.
    fn load(file: &File, path: &Path) -> Result<(Header, Self, u64), LabError> {
        let (mut reader, mut journal) = (BufReader::new(file), Self { path: path.to_owned(), ..Self::default() });
        let (header, mut whole) = read_header(&mut reader, path)?;
        let shared_path: Arc<Path> = path.into();
        for number in 2.. {
            let line = next_line(&mut reader, path)?;
            if !line.ends_with(b"\n") {
                break;
            }
            whole += line.len() as u64;
            let checked = line
                .trim_ascii_end()
                .split_at_checked(17)
                .filter(|it| it.0 == format!("{:016x} ", checksum(it.1)).as_bytes());
            let json = checked.ok_or_else(|| damage(path, number))?.1;
            let (key, _): (Key, IgnoredAny) = serde_json::from_slice(json).map_err(|_| damage(path, number))?;
            journal.parts.insert(key, Line { path: Arc::clone(&shared_path), number, json: json.to_vec() });
        }
        Ok((header, journal, whole))
    }

    /// Whether it holds no finished part that is still to be used.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) fn take<T: DeserializeOwned>(&mut self, key: Key) -> Result<Option<T>, LabError> {
        let Some(line) = self.parts.remove(&key) else { return Ok(None) };
        serde_json::from_slice::<(Key, T)>(&line.json).map(|it| Some(it.1)).map_err(|_| damage(&line.path, line.number))
    }

    pub(super) fn write(&mut self, key: Key, part: &impl Serialize) -> Result<(), LabError> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let json = serde_json::to_string(&(key, part)).unwrap_or_default();
        file.write_all(format!("{:016x} {json}\n", checksum(json.as_bytes())).as_bytes()).map_err(failure(&self.path))
    }
}
