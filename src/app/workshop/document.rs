//! One file in the editor. It is never written over a version that the person has not seen.

use std::path::{Path, PathBuf};

use crate::ruleset::{RuleFile, decode};
use crate::store::{StoreError, write_beside, write_whole};

pub struct Document {
    /// As it was when the person began to change it.
    pub file: RuleFile,
    pub text: String,
    /// It has changed on disk as well as here.
    pub is_in_conflict: bool,
}

impl Document {
    pub fn new(file: RuleFile) -> Self {
        Self { text: file.text.clone().unwrap_or_default(), file, is_in_conflict: false }
    }

    /// Where it is, if it can be changed.
    pub fn path(&self) -> Option<&Path> {
        self.file.path.as_deref().filter(|_| self.file.text.is_ok())
    }

    pub fn is_unsaved(&self) -> bool {
        self.file.text.as_ref().is_ok_and(|saved| *saved != self.text)
    }

    /// Takes up what is on disk now, unless that would lose the person's changes.
    pub fn follow(&mut self, file: RuleFile) {
        if !self.is_unsaved() || file.text.as_ref() == Ok(&self.text) {
            *self = Self::new(file);
        } else {
            self.is_in_conflict = file.text != self.file.text;
        }
    }

    pub fn drop_changes(&mut self) {
        *self = Self::new(self.file.clone());
    }

    /// If the file has changed on disk, this only notes the conflict.
    pub fn save(&mut self) -> Result<(), StoreError> {
        let Some(path) = self.path().filter(|_| self.is_unsaved()).map(Path::to_owned) else { return Ok(()) };
        let on_disk = match std::fs::read(&path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
            Err(error) => return Err(StoreError::Read { path, cause: error.to_string() }),
        };
        self.is_in_conflict = on_disk.as_ref().is_some_and(|bytes| decode(bytes).whole() != self.file.text);
        if !self.is_in_conflict {
            let line_end = if on_disk.is_some_and(|bytes| bytes.contains(&b'\r')) { "\r\n" } else { "\n" };
            write_whole(&path, &self.text.replace('\n', line_end))?;
            self.file.text = Ok(self.text.clone());
        }
        Ok(())
    }

    /// Writes the person's version beside the file, and returns where.
    pub fn write_copy(&self) -> Option<Result<PathBuf, StoreError>> {
        Some(write_beside(self.path()?, &self.text))
    }
}
