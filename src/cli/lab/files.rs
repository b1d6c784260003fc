//! The files that a lab's result is written to, and the flags that name them.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::cli::common::{Failed, Usage};
use crate::cli::output::{self, note};
use crate::lab::{Failure, LabError, html};
use crate::search::HUMAN;
use crate::store::{GUEST, Save, Store, write_whole};

#[derive(Debug, clap::Args)]
pub struct FileFlags {
    /// Write the result as one page, with charts
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Write a report's games to watch, its remedy, and the save of any fault, here [default: under `lab` in the data folder]
    #[arg(long, value_name = "FOLDER")]
    saves: Option<PathBuf>,
}

/// A flag, and the file that it names if it was given.
pub(super) type Output<'a> = (&'static str, &'a Option<PathBuf>);

pub(super) fn must_differ(outputs: &[Output<'_>]) -> Result<(), Usage> {
    let whole = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
    for (place, (flag, path)) in outputs.iter().enumerate().filter(|(_, (_, path))| path.is_some()) {
        if let Some((earlier, _)) = outputs[..place].iter().find(|(_, other)| whole(other) == whole(path)) {
            return Err(Usage(format!("{earlier} and {flag} need a file each")));
        }
    }
    Ok(())
}

/// A slip of the keyboard must not put a page in place of a game's rules.
pub(super) fn may_write_page(path: &Path) -> Result<(), Usage> {
    let is_page = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
    if path.is_dir() || (!is_page && path.metadata().is_ok_and(|it| it.len() > 0)) {
        return Err(Usage(format!(
            "{} is there already, and is not a page; give --html a name that ends in .html",
            path.display()
        )));
    }
    Ok(())
}

/// The files of a result. One that cannot be written is reported, and the result is printed all the same.
pub(super) struct Files<'a> {
    flags: &'a FileFlags,
    pub folder: PathBuf,
    pub failed: bool,
}

impl FileFlags {
    pub(super) fn of(&self, game: &str) -> Files<'_> {
        Files {
            flags: self,
            folder: self.saves.clone().unwrap_or_else(|| Store::standard().lab_folder(game)),
            failed: false,
        }
    }
}

impl Files<'_> {
    pub(super) fn write(&mut self, path: &Path, text: &str) -> bool {
        let written = write_whole(path, text).map_err(|cause| note(format!("error: {cause}"))).is_ok();
        self.failed |= !written;
        written
    }

    pub(super) fn page(&mut self, page: impl FnOnce() -> Result<String, LabError>) -> Result<(), LabError> {
        if let Some(path) = &self.flags.html {
            let written = html::write(path, &page()?);
            self.failed |= written.is_err();
            match written {
                Ok(kept) => {
                    kept.iter().for_each(note);
                    note(format!("Wrote {}", path.display()));
                }
                Err(cause) => note(format!("error: {cause}")),
            }
        }
        Ok(())
    }

    pub(super) fn save(&mut self, name: &str, save: &Save) -> Option<String> {
        let path = self.folder.join(format!("{name}.toml"));
        // The lab's own samples give way to new ones, but not a game that somebody played.
        let is_a_persons = Save::read(&path)
            .is_ok_and(|earlier| earlier.players.iter().any(|it| [HUMAN, GUEST].contains(&it.agent.as_str())));
        let room = if is_a_persons { save.make_room(&path) } else { Save::may_replace(&path).map(|()| None) };
        let written =
            room.map(|kept| kept.iter().for_each(note)).and_then(|()| save.write(&path)).map_err(note).is_ok();
        self.failed |= !written && self.flags.saves.is_some();
        written.then(|| path.display().to_string())
    }

    /// Prints a result, and then the fault that some of its games met.
    pub(super) fn finish(
        mut self,
        as_json: bool,
        mut json: Value,
        text: String,
        failure: Option<&Failure>,
    ) -> anyhow::Result<()> {
        let path = failure.and_then(|it| self.save("fault", &it.save));
        path.iter().for_each(|path| json["error"]["save"] = json!(path));
        output::result(as_json, &json, || text)?;
        failure.iter().for_each(|it| note(format!("\n{}", it.message)));
        path.iter()
            .for_each(|path| note(format!("To see it again: rulesmith replay {} --terminal", output::quoted(path))));
        if self.failed || failure.is_some() { Err(Failed.into()) } else { Ok(()) }
    }
}
