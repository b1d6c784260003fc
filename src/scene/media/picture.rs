//! Drawing an SVG, a PNG or a JPEG. Only the engine's own may be drawn outside the helper.

use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Tree};

use super::fonts;
use super::protocol::{Drawing, Failure, Made};
use super::uri::{png_uri, svg_uri};
use crate::ruleset::Color;
use crate::scene::color::{BLACK, WHITE, contrast, mix};

/// resvg samples an embedded bitmap without averaging, so a picture with one is drawn about this high and then shrunk.
const BITMAP_HEIGHT: u32 = 512;

/// An SVG that is 100 units square, and white unless its shapes say otherwise.
pub fn svg_document(shapes: &str) -> String {
    format!(r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" fill="#fff">{shapes}</svg>"##)
}

/// Draws an SVG of the engine's own, which needs no bounds.
pub fn draw_own(svg: &str, drawing: Drawing) -> Option<Vec<u8>> {
    let tree = Tree::from_str(svg, &options(drawing.owner)).ok()?;
    render(&tree, drawing.width, drawing.height).map(straight_bytes)
}

pub(super) fn draw(bytes: &[u8], drawing: Drawing) -> Result<Made, Failure> {
    let made = match image::guess_format(bytes) {
        Ok(_) => Made { bytes: straight_bytes(draw_bitmap(bytes, drawing)?), left_out: Vec::new() },
        Err(_) => draw_svg(bytes, drawing)?,
    };
    if made.bytes.as_chunks().0.iter().all(|&[_, _, _, alpha]| alpha == 0) {
        let without: String = made.left_out.iter().take(1).map(|part| format!(" without {part}")).collect();
        return Err(Failure::Unfit(format!("it shows nothing{without}")));
    }
    Ok(made)
}

/// An SVG of the engine's own, as a `data:` URI.
pub fn own_uri(svg: &str, drawing: Drawing) -> Option<String> {
    svg_uri(&Tree::from_str(svg, &options(drawing.owner)).ok()?)
}

/// Shapes stay shapes. It is drawn first all the same, so that what the window refuses is refused here.
pub(super) fn embed(bytes: &[u8], drawing: Drawing) -> Result<Made, Failure> {
    let Made { bytes: pixels, left_out } = draw(bytes, drawing)?;
    let is_plain = |svg: &Svg| !svg.contents.has_bitmap;
    let shapes = read_svg(bytes, drawing.owner).ok().filter(is_plain).and_then(|svg| svg_uri(&svg.tree));
    let uri = shapes.or_else(|| png_uri(&RgbaImage::from_raw(drawing.width, drawing.height, pixels)?));
    Ok(Made { bytes: uri.ok_or(Failure::broken("it has no size"))?.into_bytes(), left_out })
}

/// The classes outrank a style that an editor has written on the shape itself.
fn options<'a>(owner: Color) -> Options<'a> {
    let css = |Color([r, g, b, _])| format!("#{r:02x}{g:02x}{b:02x}");
    let rules = [
        ("side", "fill", owner),
        ("shade", "fill", mix(owner, BLACK, 0.25)),
        ("light", "fill", mix(owner, WHITE, 0.35)),
        ("trim", "fill", contrast(owner)),
        ("line", "stroke", Color([0x20, 0x24, 0x2c, 255])),
        ("accent", "stroke", contrast(owner)),
    ];
    let sheet = rules.map(|(class, property, color)| format!(".{class} {{ {property}: {} !important }}", css(color)));
    Options { style_sheet: Some(sheet.join("\n")), fontdb: Arc::clone(&fonts::BUILT_IN), ..Options::default() }
}

struct Svg {
    tree: Tree,
    contents: Contents,
    left_out: Vec<String>,
}

fn read_svg(bytes: &[u8], owner: Color) -> Result<Svg, Failure> {
    let left_out = Mutex::new(Vec::new());
    let leave_out = |part: String| left_out.lock().unwrap_or_else(PoisonError::into_inner).push(part);
    let embedded = ImageHrefResolver::default_data_resolver();
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|kind, data, options| {
            let image = embedded(kind, data, options);
            if image.is_none() {
                leave_out(format!("an embedded `{kind:.40}` that cannot be read"));
            }
            image
        }),
        // The usual resolver would read any file on this machine that the picture names.
        resolve_string: Box::new(|name, _| {
            leave_out(format!("the other file that it refers to, `{name:.80}`"));
            None
        }),
    };
    let options = Options { image_href_resolver, font_resolver: fonts::with_system_fonts(), ..options(owner) };
    let tree = Tree::from_data(bytes.trim_ascii_start(), &options);
    drop(options);
    let tree = tree.map_err(|error| {
        Failure::Broken(format!("it is not an SVG, PNG or JPEG picture, or is a damaged one ({error})"))
    })?;
    let mut contents = Contents::default();
    contents.add(tree.root());
    let mut left_out = left_out.into_inner().unwrap_or_else(PoisonError::into_inner);
    left_out.dedup();
    left_out.truncate(3);
    Ok(Svg { tree, contents, left_out })
}

fn draw_svg(bytes: &[u8], drawing: Drawing) -> Result<Made, Failure> {
    let Svg { tree, contents, left_out } = read_svg(bytes, drawing.owner)?;
    if let Some(text) = contents.missing_glyph {
        return Err(Failure::Unfit(format!("no font on this machine has `{text}`")));
    }
    let Drawing { width, height, .. } = drawing;
    let factor = if contents.has_bitmap { BITMAP_HEIGHT.div_ceil(height) } else { 1 };
    let large = render(&tree, factor * width, factor * height).ok_or(Failure::broken("it has no size"))?;
    let image = if factor == 1 { large } else { imageops::resize(&large, width, height, FilterType::Triangle) };
    Ok(Made { bytes: straight_bytes(image), left_out })
}

#[derive(Default)]
struct Contents {
    has_bitmap: bool,
    /// The first character that no font has.
    missing_glyph: Option<String>,
}

impl Contents {
    fn add(&mut self, group: &Group) {
        for node in group.children() {
            match node {
                Node::Group(inner) => self.add(inner),
                Node::Image(_) => self.has_bitmap = true,
                Node::Text(text) => {
                    let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                    let missing = glyphs.find(|glyph| glyph.id.0 == 0 && !glyph.text.trim().is_empty());
                    self.missing_glyph = self.missing_glyph.take().or(missing.map(|glyph| glyph.text.clone()));
                }
                Node::Path(_) => {}
            }
            node.subroots(|root| self.add(root));
        }
    }
}

/// The picture in the middle of so many pixels, as large as fits, and premultiplied.
fn render(tree: &Tree, width: u32, height: u32) -> Option<RgbaImage> {
    let (mut pixmap, size) = (Pixmap::new(width, height)?, tree.size());
    let scale = (width as f32 / size.width()).min(height as f32 / size.height());
    let (left, top) = ((width as f32 - size.width() * scale) / 2.0, (height as f32 - size.height() * scale) / 2.0);
    resvg::render(tree, Transform::from_row(scale, 0.0, 0.0, scale, left, top), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take())
}

/// As [`render`], for a PNG or a JPEG.
fn draw_bitmap(bytes: &[u8], Drawing { width, height, .. }: Drawing) -> Result<RgbaImage, Failure> {
    let mut image = read_bitmap(bytes).map_err(|error| match error {
        ImageError::Limits(_) => Failure::Unfit("it has too many pixels".to_owned()),
        other => Failure::broken(other),
    })?;
    // Clear pixels must not lend their colour to their neighbours.
    for [r, g, b, alpha] in image.pixels_mut().map(|pixel| &mut pixel.0) {
        for part in [r, g, b] {
            *part = ((u32::from(*part) * u32::from(*alpha) + 127) / 255) as u8;
        }
    }
    let fitted = DynamicImage::from(image).resize(width, height, FilterType::CatmullRom).into_rgba8();
    let (left, top) = (width.saturating_sub(fitted.width()) / 2, height.saturating_sub(fitted.height()) / 2);
    let mut whole = RgbaImage::new(width, height);
    imageops::replace(&mut whole, &fitted, left.into(), top.into());
    Ok(whole)
}

/// The right way up, which a camera only notes beside the pixels.
fn read_bitmap(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

fn straight_bytes(mut premultiplied: RgbaImage) -> Vec<u8> {
    for [r, g, b, alpha] in premultiplied.pixels_mut().map(|pixel| &mut pixel.0) {
        let alpha = u32::from(*alpha).max(1);
        for part in [r, g, b] {
            *part = ((u32::from(*part) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
    premultiplied.into_raw()
}
