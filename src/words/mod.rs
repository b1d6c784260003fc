//! What people read, in their own language: the interface's texts, a game's, and its rules. The window, the page and print share them.

mod describing;
mod phrases;
mod primer;

pub use phrases::{GameWords, LANGUAGES, Words, capitalised};
pub use primer::{Example, Primer};
