//! A file of one kind that was given where another is wanted: what it is, and what to do with it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::folder::GAME_FILE;
use super::pack::PACK_EXTENSION;
use crate::ruleset::{Diagnostic, decode};

/// Each kind shows itself this near to its start.
const GLANCE_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Rules,
    Script,
    Save,
    Theme,
    LabRun,
    Pgn,
    Sgf,
    /// A picture, a page, or anything else that Rulesmith does not read.
    Foreign,
}

impl FileKind {
    fn of(path: &Path) -> Option<Self> {
        if !path.is_file() {
            return path.join(GAME_FILE).is_file().then_some(Self::Rules);
        }
        let mut start = Vec::new();
        File::open(path).and_then(|file| file.take(GLANCE_BYTES).read_to_end(&mut start)).ok()?;
        let text = decode(&start).text;
        let top_lines = || text.lines().take_while(|line| !line.starts_with('['));
        let has_key = |key: &str| top_lines().any(|line| line.split_once('=').is_some_and(|it| it.0.trim() == key));
        let is_named = |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        Some(match text.trim_start() {
            _ if is_named(PACK_EXTENSION) => Self::Rules,
            _ if has_key("match") && has_key("seed") => Self::Save,
            _ if has_key("players") || has_key("extends") => Self::Rules,
            _ if has_key("background") && has_key("panel") => Self::Theme,
            _ if is_named("rhai") => Self::Script,
            start if start.starts_with("{\"format\":") => Self::LabRun,
            start if start.starts_with("[Event ") || is_named("pgn") => Self::Pgn,
            start if start.starts_with("(;") || is_named("sgf") => Self::Sgf,
            start if !is_named("toml") && !start.is_empty() && !start.contains("format =") => Self::Foreign,
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Rules => "a game's rules",
            Self::Script => "a game's script",
            Self::Save => "a saved game",
            Self::Theme => "a theme",
            Self::LabRun => "a run of the lab",
            Self::Pgn => "a game record in PGN",
            Self::Sgf => "a game record in SGF",
            Self::Foreign => "some other kind of file",
        }
    }

    fn advice(self, path: &str) -> String {
        let path = shlex::Quoter::new().allow_nul(true).quote(path).unwrap_or_default();
        match self {
            Self::Rules => format!("to play it, run: rulesmith play {path}"),
            Self::Script => format!("give `rulesmith play` the folder that holds it and its {GAME_FILE}"),
            Self::Save => format!("to open it, run: rulesmith replay {path}"),
            Self::Theme => "put it in a `themes` folder, and choose it under Themes in the window".to_owned(),
            Self::LabRun => format!("to see a report's results, run: rulesmith merge {path}"),
            Self::Foreign => "Rulesmith keeps rules and saves in files that end in .toml".to_owned(),
            Self::Pgn | Self::Sgf => "Rulesmith does not read this format. To go through the game, give its moves by \
                their cells, as in: rulesmith play GAME --moves \"e2e4 e7e5\""
                .to_owned(),
        }
    }
}

/// An error, if the file can be seen to be of another kind than is `wanted`.
pub fn mistaken_file(path: &Path, wanted: FileKind) -> Option<Diagnostic> {
    let kind = FileKind::of(path).filter(|&kind| kind != wanted)?;
    let path = path.strip_prefix(".").ok().filter(|it| it.file_name().is_some()).unwrap_or(path).display().to_string();
    Some(Diagnostic::new(format!("{path} is {}, not {}", kind.name(), wanted.name())).help(kind.advice(&path)))
}
