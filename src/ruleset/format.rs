//! The formats of rule files, by which a game can gain names without breaking its variants.

/// The format of a file that names none.
pub const FIRST_FORMAT: u32 = 1;
/// The newest format that this version reads.
pub const LATEST_FORMAT: u32 = 2;

/// A name that came with a format. A file in an older one may have its own use for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addition {
    pub name: String,
    pub format: u32,
}
