//! Pictures as `data:` URIs.

use std::io::Cursor;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use image::{ImageFormat, RgbaImage};
use resvg::usvg::{Options, Tree, WriteOptions};

pub fn png_uri(image: &RgbaImage) -> Option<String> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).ok()?;
    Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file.into_inner())))
}

/// usvg's tree has no place for a script, a link or a style sheet, and its text is written as outlines.
pub(super) fn svg_uri(tree: &Tree) -> Option<String> {
    let written = tree.to_string(&WriteOptions { coordinates_precision: 4, ..WriteOptions::default() });
    // Without a view box, not every browser would scale it.
    let start = format!(r#"<svg viewBox="0 0 {} {}" "#, tree.size().width(), tree.size().height());
    let scalable = written.replacen("<svg ", &start, 1);
    // usvg does not escape every character that an id may have.
    Tree::from_str(&scalable, &Options::default()).ok()?;
    Some(format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(scalable)))
}
