//! The pieces' pictures, ready to be embedded.

use std::collections::HashMap;

use emath::Rect;

use super::elements::{Element, number};
use crate::ruleset::{Color, Picture};
use crate::scene::media::{Drawing, Helper, own_uri};
use crate::scene::sprites::{Backdrop, Source};
use crate::scene::{GameColors, Scene, Sprite, Theme};
use crate::state::Model;

/// The side of a cell in a picture's own units, and in pixels for art that is a bitmap.
const SIDE: u32 = 256;
/// The weights of red, green and blue that the window's greys have.
const GREY: &str = r#"<filter id="grey" color-interpolation-filters="sRGB"><feColorMatrix values=".3 .6 .1 0 0 .3 .6 .1 0 0 .3 .6 .1 0 0 0 0 0 1 0"/></filter>"#;

struct Exhibit {
    id: usize,
    width: u32,
    height: u32,
}

#[derive(Default)]
pub struct Gallery {
    exhibits: HashMap<Sprite, Exhibit>,
    /// What goes into `<defs>`.
    pub definitions: String,
    /// A sentence for each picture that a token stands in for.
    pub faults: Vec<String>,
}

impl Gallery {
    /// The pieces that some scenes show, and no others.
    pub fn new(model: &Model, theme: &Theme, scenes: &[Scene], helper: &mut Helper) -> Self {
        let is_shown = |sprite: Sprite| {
            scenes.iter().flat_map(|scene| scene.quads.iter().chain(&scene.outer)).any(|quad| quad.sprite == sprite)
        };
        Self::of(model, theme, is_shown, helper)
    }

    /// All that a game can show. It says nothing of any position.
    pub fn whole(model: &Model, theme: &Theme, helper: &mut Helper) -> Self {
        Self::of(model, theme, |_| true, helper)
    }

    fn of(model: &Model, theme: &Theme, is_shown: impl Fn(Sprite) -> bool, helper: &mut Helper) -> Self {
        let mut gallery = Self::default();
        let is_grey = theme.game_colors == GameColors::None;
        let filter = if is_grey { r#" filter="url(#grey)""# } else { "" };
        gallery.definitions += if is_grey { GREY } else { "" };
        for source in Source::all(model, theme) {
            if source.sprite.is_shape() || !is_shown(source.sprite) {
                continue;
            }
            let drawing = Drawing { width: source.cells * SIDE, height: SIDE, owner: source.owner };
            let art = source.picture.as_ref().and_then(|picture| gallery.embed(helper, picture, drawing));
            if let Some(uri) = art.or_else(|| own_uri(&source.own_svg(SIDE), drawing)) {
                gallery.hang(source.sprite, drawing, filter, &uri);
            }
        }
        if let Some(backdrop) = Backdrop::of(model, theme).filter(|_| is_shown(Sprite::Background)) {
            let drawing = backdrop.drawing(SIDE / 2);
            if let Some(uri) = gallery.embed(helper, &backdrop.picture, drawing) {
                gallery.hang(Sprite::Background, drawing, filter, &uri);
            }
        }
        gallery
    }

    fn hang(&mut self, sprite: Sprite, Drawing { width, height, .. }: Drawing, filter: &str, uri: &str) {
        let id = self.exhibits.len();
        self.definitions +=
            &format!("<image id=\"piece-{id}\" width=\"{width}\" height=\"{height}\"{filter} href=\"{uri}\"/>\n");
        self.exhibits.insert(sprite, Exhibit { id, width, height });
    }

    fn embed(&mut self, helper: &mut Helper, picture: &Picture, drawing: Drawing) -> Option<String> {
        let embedded = helper.embed(picture, drawing);
        if let Err(cause) = &embedded {
            let fault = format!("{} is drawn as a token, because {cause}", picture.file);
            if !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
        embedded.ok()
    }

    /// A piece that fills a rectangle, as solid as the colour is.
    pub(super) fn piece(&self, sprite: Sprite, rect: Rect, Color([.., alpha]): Color) -> Option<Element> {
        let Exhibit { id, width, height } = self.exhibits.get(&sprite)?;
        let (across, down) = (rect.width() / *width as f32, rect.height() / *height as f32);
        let [x, y] = [rect.left(), rect.top()].map(number);
        let mut attributes = format!(r##"href="#piece-{id}" transform="matrix({across:.5} 0 0 {down:.5} {x} {y})""##);
        if alpha < 255 {
            attributes += &format!(r#" opacity="{}""#, number(f32::from(alpha) / 255.0));
        }
        Some(Element { name: "use", attributes })
    }
}
