//! Whole scenes as SVG.

use emath::{Rect, Vec2, vec2};

use super::Gallery;
use super::elements::{self, Element, escaped, number, paint, place, view_box};
use crate::ruleset::Color;
use crate::scene::{FRAME, Quad, Scene, TITLE};
use crate::scene::{Sprite, WHITE};

/// What each file says of itself.
pub const GENERATOR: &str = "<!-- Drawn by Rulesmith. -->";
const MARGIN: f32 = 14.0;
const TYPE: &str = r#"font-family="DejaVu Sans, Verdana, sans-serif" font-weight="bold" text-anchor="middle""#;

/// A file of its own, with a game's panels where the window has them.
pub fn document(name: &str, scenes: &[Scene], gallery: &Gallery, background: Color) -> String {
    let whole = scenes.iter().map(extent).fold(Rect::NOTHING, Rect::union).expand(MARGIN);
    let size = format!(r#"width="{}" height="{}""#, number(whole.width()), number(whole.height()));
    let mut svg = format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {} {TYPE}>\n", view_box(whole));
    svg += &format!("{GENERATOR}\n<title>{}</title>\n<defs>\n{}</defs>\n", escaped(name), gallery.definitions);
    svg += &format!("<rect {} {}/>\n", place(whole), paint("fill", background));
    for scene in scenes {
        svg += &board(scene, gallery);
    }
    svg + "</svg>\n"
}

/// A part of an HTML page, for a scene with no pieces.
pub fn figure(name: &str, scene: &Scene) -> String {
    let (name, area) = (escaped(name), view_box(extent(scene)));
    format!("<svg role=\"img\" aria-label=\"{name}\" {area} {TYPE}>\n{}</svg>", board(scene, &Gallery::default()))
}

/// Some area of a scene as a file of its own, with nothing behind it.
pub fn cutout(scene: &Scene, gallery: &Gallery, area: Rect) -> String {
    let size = format!(r#"width="{}" height="{}""#, number(area.width()), number(area.height()));
    let (area, definitions, body) = (view_box(area), &gallery.definitions, board(scene, gallery));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {area} {TYPE}>\n<defs>\n{definitions}</defs>\n{body}</svg>\n"
    )
}

/// A part of an HTML page that has the gallery's definitions elsewhere.
pub fn inline(scenes: &[Scene], gallery: &Gallery, area: Rect) -> String {
    let boards: String = scenes.iter().map(|scene| board(scene, gallery)).collect();
    format!("<svg {} {TYPE}>\n{boards}</svg>", view_box(area))
}

/// The same for one piece, which is so many cells wide.
pub fn icon(sprite: Sprite, cells: u32, gallery: &Gallery) -> String {
    let rect = Rect::from_min_size(emath::Pos2::ZERO, vec2(100.0 * cells as f32, 100.0));
    let piece = quad(&Quad { sprite, rect, angle: 0.0, color: WHITE }, None, gallery).unwrap_or_default();
    format!("<svg {}>{piece}</svg>", view_box(rect))
}

/// What a scene covers, with its frame and its title.
pub fn extent(scene: &Scene) -> Rect {
    let labels = scene.outer_labels.iter().map(|label| Rect::from_center_size(label.centre, Vec2::splat(label.size)));
    let framed =
        scene.outer.iter().map(|quad| quad.rect).chain(labels).fold(scene.grid.window.expand(FRAME), Rect::union);
    if scene.title.is_some() { framed.union(framed.translate(vec2(0.0, -TITLE))) } else { framed }
}

fn board(scene: &Scene, gallery: &Gallery) -> String {
    let (window, mut svg) = (scene.grid.window, String::new());
    if let Some(fill) = scene.frame.map(|color| paint("fill", color)) {
        svg += &match scene.rim(FRAME) {
            Some(corners) => {
                let points: Vec<String> = corners.iter().map(|it| format!("{:.1},{:.1}", it.x, it.y)).collect();
                format!("<path d=\"M{}z\" {fill}/>\n", points.join(" "))
            }
            None => format!("<rect {} rx=\"10\" {fill}/>\n", place(window.expand(FRAME))),
        };
    }
    svg.extend(scene.surround.iter().filter_map(|strip| quad(strip, None, gallery)));
    // An inner `svg` cuts off what reaches past the cells, as the window does.
    svg += &format!("<svg {} {}>\n", place(window), view_box(window));
    svg.extend(scene.raster.as_ref().map(elements::raster));
    for (index, quad) in scene.quads.iter().enumerate() {
        svg.extend(self::quad(quad, scene.notes.get(&index), gallery));
    }
    svg.extend(scene.labels.iter().map(elements::label));
    svg += "</svg>\n";
    svg.extend(scene.outer.iter().filter_map(|beside| quad(beside, None, gallery)));
    svg.extend(scene.coordinates.iter().chain(&scene.outer_labels).chain(&scene.title).map(elements::label));
    svg + "\n"
}

fn quad(&Quad { sprite, rect, angle, color }: &Quad, note: Option<&String>, gallery: &Gallery) -> Option<String> {
    let Element { name, attributes } =
        elements::shape(sprite, rect, color).or_else(|| gallery.piece(sprite, rect, color))?;
    let element = match note {
        Some(note) => format!("<{name} {attributes}><title>{}</title></{name}>", escaped(note)),
        None => format!("<{name} {attributes}/>"),
    };
    if angle == 0.0 {
        return Some(element + "\n");
    }
    let [degrees, x, y] = [angle.to_degrees(), rect.center().x, rect.center().y].map(number);
    Some(format!("<g transform=\"rotate({degrees} {x} {y})\">{element}</g>\n"))
}
