//! Every picture that one game needs, rasterised at one size into one image.

use std::collections::HashMap;

use egui::{Rect, pos2, vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::svg::parse;
use crate::app::style::WHITE;
use crate::ruleset::{Color, Diagnostic, MAX_SEATS, Ruleset, Seat, Svg};
use crate::state::{Model, Piece};
use crate::store::{GameColors, Theme};

/// The widest and tallest image that every graphics card takes.
const MAX_SIDE: u32 = 4096;
const PADDING: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    // These are white, and take their colour when drawn.
    Block,
    Hex,
    Disc,
    Ring,
    /// The shape that tells a seat's pieces apart without colour.
    Mark(Seat),
    Piece(Piece),
    /// A piece that covers this many cells of a rank.
    Joined(Piece, u32),
}

const SHAPES: [(Sprite, &str); 4] = [
    (Sprite::Block, r#"<rect x="-9" y="-9" width="118" height="118"/>"#),
    (Sprite::Hex, r#"<path d="M50 0 100 25V75L50 100 0 75V25z"/>"#),
    (Sprite::Disc, r#"<circle cx="50" cy="50" r="49"/>"#),
    (Sprite::Ring, r##"<circle cx="50" cy="50" r="45" fill="none" stroke="#fff" stroke-width="8"/>"##),
];

/// The corners of each seat's mark, in a box 100 wide. The first seat goes unmarked on the board.
pub const MARKS: [&[[f32; 2]]; MAX_SEATS] = [
    &[],
    &[[50.0, 2.0], [98.0, 50.0], [50.0, 98.0], [2.0, 50.0]],
    &[[50.0, 4.0], [96.0, 84.0], [4.0, 84.0]],
    &[[16.0, 16.0], [84.0, 16.0], [84.0, 84.0], [16.0, 84.0]],
    &[[4.0, 16.0], [96.0, 16.0], [50.0, 96.0]],
    &[[4.0, 34.0], [96.0, 34.0], [96.0, 66.0], [4.0, 66.0]],
    &[[34.0, 4.0], [66.0, 4.0], [66.0, 96.0], [34.0, 96.0]],
    &[[72.0, 6.0], [94.0, 28.0], [28.0, 94.0], [6.0, 72.0]],
];

/// A piece with no art is a token, on which its letter is written.
const TOKEN: &str = r#"<circle cx="50" cy="53" r="40" fill="black" opacity=".25"/>
    <circle class="side line" cx="50" cy="50" r="39" stroke-width="3"/>
    <circle class="accent" cx="50" cy="50" r="31" fill="none" stroke-width="1.5" opacity=".45"/>"#;

pub struct Atlas {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha, not premultiplied.
    pub pixels: Vec<u8>,
    places: HashMap<Sprite, Rect>,
}

fn document(shapes: &str) -> String {
    format!(r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" fill="#fff">{shapes}</svg>"##)
}

/// The art that cannot be drawn. Such pieces are drawn as tokens.
pub fn faults(rules: &Ruleset) -> Vec<Diagnostic> {
    let all = rules.look.art.iter().flat_map(|art| art.svgs.iter().chain(&art.joined));
    let fault = |svg: &Svg| Some(rules.sources.error(svg.span, parse(&svg.text, WHITE).err()?));
    all.filter_map(fault).collect()
}

/// Every sprite of a game: its SVG text, its owner's colour and its width in cells.
fn sources(model: &Model, theme: &Theme) -> Vec<(Sprite, String, Color, u32)> {
    let rules = &model.rules;
    let mut all: Vec<_> = SHAPES.map(|(sprite, shape)| (sprite, document(shape), WHITE, 1)).into();
    for seat in rules.seats().skip(1) {
        let points: Vec<String> = MARKS[seat.index()].iter().map(|[x, y]| format!("{x},{y}")).collect();
        all.push((Sprite::Mark(seat), document(&format!(r#"<polygon points="{}"/>"#, points.join(" "))), WHITE, 1));
    }
    for kind in rules.all_kinds() {
        let owners: Vec<Seat> = rules.seats().take(if rules.kind(kind).neutral { 1 } else { usize::MAX }).collect();
        for piece in owners.into_iter().map(|seat| model.piece(kind, seat)) {
            let (art, color) = (&rules.look.art[kind.index()], theme.piece_color(rules, piece));
            let text =
                art.svg(piece.owner).or(art.joined.first()).map_or_else(|| document(TOKEN), |svg| svg.text.clone());
            all.push((Sprite::Piece(piece), text, color, 1));
            all.extend(
                (1..=8)
                    .zip(&art.joined)
                    .map(|(length, svg)| (Sprite::Joined(piece, length), svg.text.clone(), color, length)),
            );
        }
    }
    all
}

impl Atlas {
    /// Draws the sprites `size` pixels to a cell, or smaller if there are too many for that.
    pub fn new(model: &Model, theme: &Theme, size: u32) -> Self {
        let sources = sources(model, theme);
        // Rows are at least half full, so twice the cells are sure to fit.
        let across = ((2 * sources.iter().map(|it| it.3).sum::<u32>()).isqrt() + 1).max(8);
        let size = size.clamp(4, MAX_SIDE / across - PADDING);
        let (pitch, mut column, mut row) = (size + PADDING, 0, 0);
        let spots: Vec<(u32, u32)> = sources
            .iter()
            .map(|source| {
                if column + source.3 > across {
                    (column, row) = (0, row + 1);
                }
                column += source.3;
                ((column - source.3) * pitch + 1, row * pitch + 1)
            })
            .collect();
        let (width, height) = (across * pitch, (row + 1) * pitch);
        let mut atlas = Self { width, height, pixels: vec![0; (4 * width * height) as usize], places: HashMap::new() };
        for ((sprite, text, color, cells), (x, y)) in sources.into_iter().zip(spots) {
            if let Ok(tree) = parse(&text, color).or_else(|_| parse(&document(TOKEN), color)) {
                atlas.draw(sprite, &tree, [x, y], [cells * size, size]);
            }
        }
        if theme.game_colors == GameColors::None {
            for [r, g, b, _] in atlas.pixels.as_chunks_mut().0 {
                let level = ((3 * u32::from(*r) + 6 * u32::from(*g) + u32::from(*b)) / 10) as u8;
                (*r, *g, *b) = (level, level, level);
            }
        }
        atlas
    }

    fn draw(&mut self, sprite: Sprite, tree: &Tree, [left, top]: [u32; 2], [width, height]: [u32; 2]) {
        let Some(mut pixmap) = Pixmap::new(width, height) else {
            return;
        };
        let (room, drawn) = (vec2(width as f32, height as f32), vec2(tree.size().width(), tree.size().height()));
        let scale = (room / drawn).min_elem();
        let offset = (room - drawn * scale) / 2.0;
        resvg::render(tree, Transform::from_row(scale, 0.0, 0.0, scale, offset.x, offset.y), &mut pixmap.as_mut());
        let is_shape = !matches!(sprite, Sprite::Piece(_) | Sprite::Joined(..));
        for (index, pixel) in (0..).zip(pixmap.pixels()) {
            let (color, at) =
                (pixel.demultiply(), 4 * ((top + index / width) * self.width + left + index % width) as usize);
            // Filtering blends in the colour of clear pixels, which would give a shape a dark fringe.
            let [r, g, b] = if is_shape { [255; 3] } else { [color.red(), color.green(), color.blue()] };
            self.pixels[at..at + 4].copy_from_slice(&[r, g, b, color.alpha()]);
        }
        let place = Rect::from_min_size(pos2(left as f32, top as f32), room);
        self.places.insert(sprite, if sprite == Sprite::Block { place.shrink(1.0) } else { place });
    }

    /// Where a sprite is, in pixels.
    pub fn place(&self, sprite: Sprite) -> Option<Rect> {
        self.places.get(&sprite).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::ruleset::Catalog;
    use crate::script::Tier;

    #[test]
    fn all_shipped_art_draws() {
        let (catalog, theme) = (Catalog::shipped(), Theme::shipped().remove(0));
        for id in catalog.ids() {
            let game = Game::new(catalog.load(&id, &[]).unwrap(), Tier::Interpreted).unwrap();
            assert_eq!(faults(game.rules()), [], "{id}");
            let atlas = Atlas::new(game.model(), &theme, 32);
            for (sprite, ..) in sources(game.model(), &theme) {
                let place = atlas.place(sprite).unwrap();
                let row = place.center().y as u32 * atlas.width;
                let alpha = |x: u32| atlas.pixels[4 * (row + x) as usize + 3];
                assert!(
                    (place.left() as u32..place.right() as u32).any(|x| alpha(x) > 128),
                    "{id}: {sprite:?} is blank"
                );
            }
        }
    }
}
