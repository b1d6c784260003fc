//! Painting scenes as SVG, for files and for pages.
//!
//! Every text is escaped. A ruleset's art is never copied in: the media helper redraws it as bare shapes or pixels,
//! and it is embedded as an image, which cannot run a script or fetch anything.

mod elements;
mod gallery;
mod painter;

pub use elements::escaped;
pub use gallery::Gallery;
pub use painter::{GENERATOR, cutout, document, extent, figure, icon, inline};
