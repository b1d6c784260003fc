//! Finding, reading, watching and copying a game's files.

pub(super) mod bundle;
pub(super) mod folder;
pub(super) mod lineage;
pub(super) mod mistaken;
pub(super) mod pack;
pub(super) mod roots;
pub(super) mod spreadsheet;
mod tables;
pub(super) mod text;
pub(super) mod watch;
