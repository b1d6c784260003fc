//! Every picture that one game needs, rasterised at one size into one image.

use std::collections::HashMap;

use egui::{Rect, pos2, vec2};

use crate::app::style::WHITE;
use crate::media::{Drawing, draw_own, svg_document};
use crate::ruleset::{Color, MAX_SEATS, Picture, Seat};
use crate::state::{Model, Piece};
use crate::store::{GameColors, Theme};

/// The widest and tallest image that every graphics card takes.
const MAX_SIDE: u32 = 4096;
const PADDING: u32 = 2;
/// A smaller token has no room for its letter.
const SMALLEST_LETTERED: u32 = 22;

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

/// A piece with no art, or with art that cannot be drawn, is a token.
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

/// What one sprite is drawn from.
#[derive(Clone)]
struct Source {
    sprite: Sprite,
    picture: Option<Picture>,
    /// The engine's own shapes, for when there is no picture or it fails.
    shapes: String,
    letter: Option<char>,
    owner: Color,
    /// Its width.
    cells: u32,
}

impl Source {
    fn shape(sprite: Sprite, shapes: String) -> Self {
        Self { sprite, picture: None, shapes, letter: None, owner: WHITE, cells: 1 }
    }

    fn draw_own(&self, drawing: Drawing) -> Option<Vec<u8>> {
        let letter = self.letter.filter(|_| drawing.height >= SMALLEST_LETTERED).map(|letter| {
            let style = r#"font-family="sans-serif" font-weight="bold" font-size="36" text-anchor="middle""#;
            format!(r#"<text class="trim" x="50" y="63" {style}>&#{};</text>"#, u32::from(letter))
        });
        draw_own(&svg_document(&format!("{}{}", self.shapes, letter.unwrap_or_default())), drawing)
    }
}

/// All that it takes to make an atlas, which another thread can do.
#[derive(Clone)]
pub struct Plan {
    sources: Vec<Source>,
    /// Pixels to a cell.
    size: u32,
    is_grey: bool,
}

impl Plan {
    pub fn new(model: &Model, theme: &Theme, size: u32) -> Self {
        let rules = &model.rules;
        let mut sources: Vec<Source> = SHAPES.map(|(sprite, shape)| Source::shape(sprite, shape.to_owned())).into();
        for seat in rules.seats().skip(1) {
            let points: Vec<String> = MARKS[seat.index()].iter().map(|[x, y]| format!("{x},{y}")).collect();
            sources.push(Source::shape(Sprite::Mark(seat), format!(r#"<polygon points="{}"/>"#, points.join(" "))));
        }
        for kind in rules.all_kinds() {
            let art = &rules.look.art[kind.index()];
            let owners = rules.seats().take(if rules.kind(kind).neutral { 1 } else { usize::MAX });
            for piece in owners.map(|seat| model.piece(kind, seat)) {
                let source = |sprite, picture: Option<&Picture>, cells| Source {
                    sprite,
                    picture: picture.cloned(),
                    shapes: TOKEN.to_owned(),
                    // The only kind of piece needs no letter, unless it stands in for art.
                    letter: (picture.is_some() || rules.kinds.len() > 1).then_some(rules.kind(kind).letter),
                    owner: theme.piece_color(rules, piece),
                    cells,
                };
                sources.push(source(Sprite::Piece(piece), art.picture(piece.owner).or(art.joined.first()), 1));
                let joined = (1..=8).zip(&art.joined);
                sources
                    .extend(joined.map(|(cells, picture)| source(Sprite::Joined(piece, cells), Some(picture), cells)));
            }
        }
        Self { sources, size, is_grey: theme.game_colors == GameColors::None }
    }

    pub fn has_pictures(&self) -> bool {
        self.sources.iter().any(|it| it.picture.is_some())
    }

    /// Draws the sprites, smaller than planned if there are too many. Where `draw` gives no pixels there is a token.
    pub fn draw(&self, mut draw: impl FnMut(&Picture, Drawing) -> Option<Vec<u8>>) -> Atlas {
        // Rows are at least half full, so twice the cells are sure to fit.
        let across = ((2 * self.sources.iter().map(|it| it.cells).sum::<u32>()).isqrt() + 1).max(8);
        let size = self.size.clamp(4, MAX_SIDE / across - PADDING);
        let (pitch, mut column, mut row) = (size + PADDING, 0, 0);
        let mut corners = Vec::new();
        for source in &self.sources {
            if column + source.cells > across {
                (column, row) = (0, row + 1);
            }
            corners.push([column * pitch + 1, row * pitch + 1]);
            column += source.cells;
        }
        let (width, height) = (across * pitch, (row + 1) * pitch);
        let mut atlas = Atlas { width, height, pixels: vec![0; (4 * width * height) as usize], places: HashMap::new() };
        for (source, corner) in self.sources.iter().zip(corners) {
            let drawing = Drawing { width: source.cells * size, height: size, owner: source.owner };
            let art = source.picture.as_ref().and_then(|picture| draw(picture, drawing));
            if let Some(pixels) = art.or_else(|| source.draw_own(drawing)) {
                atlas.paste(source.sprite, &pixels, corner, drawing);
            }
        }
        if self.is_grey {
            for [r, g, b, _] in atlas.pixels.as_chunks_mut().0 {
                let level = ((3 * u32::from(*r) + 6 * u32::from(*g) + u32::from(*b)) / 10) as u8;
                (*r, *g, *b) = (level, level, level);
            }
        }
        atlas
    }
}

impl Atlas {
    fn paste(&mut self, sprite: Sprite, pixels: &[u8], [left, top]: [u32; 2], Drawing { width, height, .. }: Drawing) {
        let is_shape = !matches!(sprite, Sprite::Piece(_) | Sprite::Joined(..));
        for (index, &[r, g, b, alpha]) in (0..width * height).zip(pixels.as_chunks().0) {
            let at = 4 * ((top + index / width) * self.width + left + index % width) as usize;
            // Filtering blends in the colour of clear pixels, which would give a shape a dark fringe.
            let [r, g, b] = if is_shape { [255; 3] } else { [r, g, b] };
            self.pixels[at..at + 4].copy_from_slice(&[r, g, b, alpha]);
        }
        let place = Rect::from_min_size(pos2(left as f32, top as f32), vec2(width as f32, height as f32));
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

    fn middle_row(atlas: &Atlas, sprite: Sprite) -> &[u8] {
        let place = atlas.place(sprite).unwrap();
        let start = 4 * (place.center().y as u32 * atlas.width + place.left() as u32) as usize;
        &atlas.pixels[start..start + 4 * place.width() as usize]
    }

    #[test]
    fn every_shipped_sprite_has_a_place_and_art_that_fails_is_a_lettered_token() {
        let (catalog, theme) = (Catalog::shipped(), Theme::shipped().remove(0));
        for id in catalog.ids() {
            let game = Game::new(catalog.load(&id, &[]).unwrap(), Tier::Interpreted).unwrap();
            let mut plan = Plan::new(game.model(), &theme, 32);
            let (filled, lettered) =
                (plan.draw(|_, it| Some(vec![200; (4 * it.width * it.height) as usize])), plan.draw(|_, _| None));
            plan.sources.iter_mut().for_each(|source| source.letter = None);
            let blank = plan.draw(|_, _| None);
            for Source { sprite, picture, .. } in &plan.sources {
                assert!(middle_row(&filled, *sprite).chunks(4).any(|it| it[3] > 128), "{id}: {sprite:?} is blank");
                if picture.is_some() {
                    assert!(middle_row(&filled, *sprite).iter().all(|&it| it == 200), "{id}: {sprite:?}");
                    assert_ne!(middle_row(&lettered, *sprite), middle_row(&blank, *sprite), "{id}: {sprite:?}");
                }
            }
        }
    }
}
