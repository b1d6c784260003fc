//! Every picture that one game needs, rasterised at one size into one image.

use std::collections::HashMap;

use emath::{Rect, pos2, vec2};

use super::color::grey;
use super::media::{Drawing, draw_own};
use super::sprites::{Backdrop, Source, Sprite};
use super::{GameColors, Theme};
use crate::ruleset::Color;
use crate::ruleset::Picture;
use crate::state::Model;

/// The widest and tallest image that every graphics card takes.
const MAX_SIDE: u32 = 4096;
const PADDING: u32 = 2;
pub struct Atlas {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha, not premultiplied.
    pub pixels: Vec<u8>,
    places: HashMap<Sprite, Rect>,
}

/// All that it takes to make an atlas, which another thread can do.
#[derive(Clone)]
pub struct Plan {
    sources: Vec<Source>,
    backdrop: Option<Backdrop>,
    /// Pixels to a cell.
    size: u32,
    is_grey: bool,
}

impl Plan {
    pub fn new(model: &Model, theme: &Theme, size: u32) -> Self {
        Self {
            sources: Source::all(model, theme),
            backdrop: Backdrop::of(model, theme),
            size,
            is_grey: theme.game_colors == GameColors::None,
        }
    }

    pub fn has_pictures(&self) -> bool {
        self.backdrop.is_some() || self.sources.iter().any(|it| it.picture.is_some())
    }

    /// Draws the sprites, smaller than planned if there are too many. Where `draw` gives no pixels there is a token.
    pub fn draw(&self, mut draw: impl FnMut(&Picture, Drawing) -> Option<Vec<u8>>) -> Atlas {
        // Rows are at least half full, so twice the cells are sure to fit.
        let across = ((2 * self.sources.iter().map(|it| it.cells).sum::<u32>()).isqrt() + 1).max(8);
        let backdrop = self.backdrop.as_ref().map(|backdrop| (backdrop, backdrop.drawing(self.size)));
        let [wide, high] = backdrop.map_or([0; 2], |(_, drawing)| [drawing.width + PADDING, drawing.height + PADDING]);
        let size = self.size.clamp(4, ((MAX_SIDE - high) / across - PADDING).max(4));
        let (pitch, mut column, mut row) = (size + PADDING, 0, 0);
        let mut corners = Vec::new();
        for source in &self.sources {
            if column + source.cells > across {
                (column, row) = (0, row + 1);
            }
            corners.push([column * pitch + 1, row * pitch + 1]);
            column += source.cells;
        }
        let (width, height) = ((across * pitch).max(wide), (row + 1) * pitch + high);
        let mut atlas = Atlas { width, height, pixels: vec![0; (4 * width * height) as usize], places: HashMap::new() };
        for (source, corner) in self.sources.iter().zip(corners) {
            let drawing = Drawing { width: source.cells * size, height: size, owner: source.owner };
            let art = source.picture.as_ref().and_then(|picture| draw(picture, drawing));
            if let Some(pixels) = art.or_else(|| draw_own(&source.own_svg(size), drawing)) {
                atlas.paste(source.sprite, &pixels, corner, drawing);
            }
        }
        if let Some((backdrop, drawing)) = backdrop {
            let pixels = draw(&backdrop.picture, drawing).unwrap_or_else(|| Backdrop::plain(drawing));
            atlas.paste(Sprite::Background, &pixels, [1, height - high + 1], drawing);
        }
        if self.is_grey {
            for [r, g, b, _] in atlas.pixels.as_chunks_mut().0 {
                Color([*r, *g, *b, _]) = grey(Color([*r, *g, *b, 255]));
            }
        }
        atlas
    }
}

impl Atlas {
    fn paste(&mut self, sprite: Sprite, pixels: &[u8], [left, top]: [u32; 2], Drawing { width, height, .. }: Drawing) {
        let is_shape = sprite.is_shape();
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
                }
                if picture.is_some() && !matches!(sprite, Sprite::Ground | Sprite::Overlay(_)) {
                    assert_ne!(middle_row(&lettered, *sprite), middle_row(&blank, *sprite), "{id}: {sprite:?}");
                }
            }
        }
    }
}
