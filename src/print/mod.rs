//! A game on paper: its rules, its board in tiles, and its counters and cards with cut marks, as one PDF.

mod booklet;
mod components;
mod cutouts;
mod edition;
mod pdf;
mod prose;
mod tiles;

pub use edition::{Edition, Printed};
pub use pdf::{MARK, Paper, PrintError};
