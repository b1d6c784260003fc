//! One quad, label or raster as SVG.

use emath::{Rect, Vec2, vec2};
use image::RgbaImage;

use crate::ruleset::{Color, plain_text};
use crate::scene::media::png_uri;
use crate::scene::{Label, MARKS, Raster, Sprite};

const HEX: [[f32; 2]; 6] = [[50.0, 0.0], [100.0, 25.0], [100.0, 75.0], [50.0, 100.0], [0.0, 75.0], [0.0, 25.0]];
/// About how wide a bold character is, for its size.
const CHARACTER_WIDTH: f32 = 0.7;

/// A length, to a hundredth of a point.
pub(super) fn number(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

/// A text that is safe between tags and in an attribute. XML has no way to write control characters.
pub fn escaped(text: &str) -> String {
    let printable = plain_text(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html_escape::encode_quoted_attribute(&printable).into_owned()
}

/// The attributes that give a `fill` or a `stroke` a colour.
pub(super) fn paint(property: &str, Color([r, g, b, alpha]): Color) -> String {
    let solid = format!(r##"{property}="#{r:02x}{g:02x}{b:02x}""##);
    if alpha == 255 { solid } else { format!(r#"{solid} {property}-opacity="{}""#, number(f32::from(alpha) / 255.0)) }
}

pub(super) fn place(rect: Rect) -> String {
    let [x, y, width, height] = [rect.left(), rect.top(), rect.width().max(0.0), rect.height().max(0.0)].map(number);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

pub(super) fn view_box(rect: Rect) -> String {
    let [x, y, width, height] = [rect.left(), rect.top(), rect.width(), rect.height()].map(number);
    format!(r#"viewBox="{x} {y} {width} {height}""#)
}

/// An element that has not been closed yet, so that it can be turned or given a note.
pub(super) struct Element {
    pub name: &'static str,
    pub attributes: String,
}

/// One of the engine's plain shapes. A piece is none.
pub(super) fn shape(sprite: Sprite, rect: Rect, color: Color) -> Option<Element> {
    let fill = paint("fill", color);
    let circle = |share: f32| {
        let [x, y, radius] = [rect.center().x, rect.center().y, share * rect.width()].map(number);
        format!(r#"cx="{x}" cy="{y}" r="{radius}""#)
    };
    let polygon = |corners: &[[f32; 2]]| {
        let points = corners.iter().map(|&corner| rect.lerp_inside(Vec2::from(corner) / 100.0));
        let points: Vec<String> = points.map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
        format!(r#"points="{}" {fill}"#, points.join(" "))
    };
    let (name, attributes) = match sprite {
        Sprite::Block => ("rect", format!("{} {fill}", place(rect))),
        Sprite::Die => ("rect", format!(r#"{} rx="{}" {fill}"#, place(rect), number(0.18 * rect.width()))),
        Sprite::Card => ("rect", format!(r#"{} rx="{}" {fill}"#, place(rect), number(0.08 * rect.width()))),
        Sprite::Emblem(emblem) => {
            let (scale, [x, y]) = (rect.width() / 100.0, [rect.left(), rect.top()].map(number));
            (
                "path",
                format!(r#"d="{}" transform="matrix({scale:.4} 0 0 {scale:.4} {x} {y})" {fill}"#, emblem.outline()),
            )
        }
        Sprite::Hex => ("polygon", polygon(&HEX)),
        Sprite::Mark(seat) => ("polygon", polygon(MARKS[seat.index()])),
        Sprite::Disc => ("circle", format!("{} {fill}", circle(0.49))),
        Sprite::Ring => {
            let (stroke, width) = (paint("stroke", color), number(0.08 * rect.width()));
            ("circle", format!(r#"{} fill="none" {stroke} stroke-width="{width}""#, circle(0.45)))
        }
        Sprite::Piece(_)
        | Sprite::Guise(..)
        | Sprite::Overlay(_)
        | Sprite::CardArt(_)
        | Sprite::Ground
        | Sprite::Background
        | Sprite::Joined(..) => return None,
    };
    Some(Element { name, attributes })
}

pub(super) fn label(Label { text, centre, size, color, tag }: &Label) -> String {
    let extent = vec2(CHARACTER_WIDTH * text.chars().count() as f32, 1.16) * *size;
    let tag = tag.map_or(String::new(), |tag| {
        let rect = Rect::from_center_size(*centre, extent).expand2(vec2(5.0, 2.0));
        format!(r#"<rect {} rx="6" {}/>"#, place(rect), paint("fill", tag))
    });
    let [x, baseline, size] = [centre.x, centre.y + 0.35 * size, *size].map(number);
    format!(
        r#"{tag}<text x="{x}" y="{baseline}" font-size="{size}" {}>{}</text>"#,
        paint("fill", *color),
        escaped(text)
    )
}

/// An image for each of its parts.
pub(super) fn raster(raster: &Raster) -> String {
    let row_bytes = 4 * raster.columns as usize;
    let mut images = String::new();
    for part in &raster.parts {
        let rows = raster.pixels.chunks(row_bytes).skip(part.pixels.top() as usize).take(part.pixels.height() as usize);
        let top_first: Vec<u8> = rows.rev().flatten().copied().collect();
        let image = RgbaImage::from_raw(raster.columns, part.pixels.height() as u32, top_first);
        if let Some(uri) = image.as_ref().and_then(png_uri) {
            let sharp =
                r#"preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
            images += &format!("<image {} {sharp} href=\"{uri}\"/>\n", place(part.place));
        }
    }
    images
}
