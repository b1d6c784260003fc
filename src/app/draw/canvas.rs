//! The boards of one frame, queued until egui has finished its layout.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Align2, Context, Painter, Pos2, Rect, TextureHandle, Vec2, vec2};

use super::studio::{Coming, Studio};
use crate::app::style::{bold, ink};
use crate::ruleset::Color;
use crate::scene::{Atlas, Label, Plan, Quad, Raster, Sketch, Sprite, Theme};
use crate::state::Model;

/// The sizes that sprites are rasterised at, so that zooming does not redraw them at every step.
const SIZES: [u32; 14] = [12, 16, 20, 26, 32, 40, 50, 64, 80, 100, 128, 160, 208, 272];

pub enum Job {
    Sprites {
        atlas: Rc<Atlas>,
        clip: Rect,
        quads: Vec<Quad>,
    },
    Raster {
        clip: Rect,
        raster: Raster,
    },
    /// It is convex.
    Polygon {
        clip: Rect,
        corners: Vec<Pos2>,
        color: Color,
    },
}

/// How long one frame may wait for new art, so that quick art never flickers.
const FRAME_PATIENCE: Duration = Duration::from_millis(150);

/// The size in points that pieces are drawn for, where they stand among the controls.
const PORTRAIT: f32 = 56.0;

/// One game's sprites, in one theme and size.
struct Slot {
    /// Its model's.
    serial: u64,
    /// While the right one is `coming`, this is an earlier one of the game's, or has tokens.
    atlas: Rc<Atlas>,
    coming: Option<Coming>,
    is_used: bool,
}

pub struct Canvas {
    /// By a hash of the game, the theme and the size.
    slots: HashMap<u64, Slot>,
    hasher: RandomState,
    studio: Studio,
    frame_began: Instant,
    /// The atlas that egui has a copy of.
    lent: Option<(Rc<Atlas>, TextureHandle)>,
    pub jobs: Vec<Job>,
    /// What the cards in diagrams are written in.
    pub language: String,
}

/// Draws a label. egui keeps the glyphs of every size that it is asked for, so sizes are few.
fn write(painter: &Painter, label: &Label) {
    let size = if label.size > 16.0 { (label.size / 4.0).round() * 4.0 } else { label.size.round().max(9.0) };
    let text = painter.layout_no_wrap(label.text.clone(), bold(size), ink(label.color));
    let place = Align2::CENTER_CENTER.anchor_size(label.centre, text.size());
    if let Some(tag) = label.tag {
        painter.rect_filled(place.expand2(vec2(5.0, 2.0)), 6.0, ink(tag));
    }
    painter.galley(place.min, text, ink(label.color));
}

impl Canvas {
    /// `program` is Rulesmith's binary, which draws the rulesets' pictures.
    pub fn new(program: PathBuf) -> Self {
        Self {
            slots: HashMap::new(),
            hasher: RandomState::new(),
            studio: Studio::new(program),
            frame_began: Instant::now(),
            lent: None,
            jobs: Vec::new(),
            language: String::new(),
        }
    }

    /// Begins a frame, and drops the art that the last one did not use.
    pub fn clear(&mut self, language: &str) {
        language.clone_into(&mut self.language);
        self.jobs.clear();
        self.slots.retain(|_, slot| std::mem::take(&mut slot.is_used));
        self.frame_began = Instant::now();
    }

    fn atlas(&mut self, model: &Model, theme: &Theme, cell_pixels: f32) -> Rc<Atlas> {
        let size = SIZES.into_iter().find(|&size| size as f32 >= cell_pixels).unwrap_or(SIZES[SIZES.len() - 1]);
        let key = self.hasher.hash_one((model.serial, theme, size));
        let mut slot = self.slots.remove(&key).unwrap_or_else(|| self.new_slot(model, theme, size));
        if let Some(atlas) = slot.coming.as_ref().and_then(|coming| coming.wait(Duration::ZERO)) {
            (slot.atlas, slot.coming) = (Rc::new(atlas), None);
        }
        let atlas = Rc::clone(&slot.atlas);
        self.slots.insert(key, Slot { is_used: true, ..slot });
        atlas
    }

    fn new_slot(&self, model: &Model, theme: &Theme, size: u32) -> Slot {
        let plan = Plan::new(model, theme, size);
        let tokens = || Rc::new(plan.draw(|_, _| None));
        let slot = |atlas, coming| Slot { serial: model.serial, atlas, coming, is_used: true };
        let Some(coming) = plan.has_pictures().then(|| self.studio.order(plan.clone())).flatten() else {
            return slot(tokens(), None);
        };
        if let Some(earlier) = self.slots.values().find(|it| it.serial == model.serial) {
            return slot(Rc::clone(&earlier.atlas), Some(coming));
        }
        match coming.wait(FRAME_PATIENCE.saturating_sub(self.frame_began.elapsed())) {
            Some(atlas) => slot(Rc::new(atlas), None),
            None => slot(tokens(), Some(coming)),
        }
    }

    /// A sprite for egui to draw, which is needed wherever a panel would cover the canvas.
    pub fn portrait(
        &mut self,
        context: &Context,
        model: &Model,
        theme: &Theme,
        sprite: Sprite,
    ) -> Option<egui::Image<'static>> {
        let atlas = self.atlas(model, theme, PORTRAIT * context.pixels_per_point());
        let (place, extent) = (atlas.place(sprite)?, vec2(atlas.width as f32, atlas.height as f32));
        if extent.max_elem() > context.input(|input| input.max_texture_side) as f32 {
            return None;
        }
        self.lent.take_if(|(lent, _)| !Rc::ptr_eq(lent, &atlas));
        let (_, texture) = self.lent.get_or_insert_with(|| {
            let image =
                egui::ColorImage::from_rgba_unmultiplied([atlas.width as usize, atlas.height as usize], &atlas.pixels);
            (Rc::clone(&atlas), context.load_texture("pieces", image, egui::TextureOptions::LINEAR))
        });
        let share = |point: Pos2| (point.to_vec2() / extent).to_pos2();
        let image = egui::Image::new((texture.id(), Vec2::splat(PORTRAIT))).maintain_aspect_ratio(false);
        Some(image.uv(Rect::from_min_max(share(place.min), share(place.max))))
    }

    /// Queues a scene, on a `frame` that reaches this far round its cells.
    pub fn show(&mut self, painter: &Painter, sketch: Sketch<'_>, frame: f32) {
        let Sketch { model, theme, scene } = sketch;
        let atlas = &self.atlas(model, theme, scene.largest_sprite * painter.pixels_per_point());
        let (window, color) = (scene.grid.window, scene.frame.unwrap_or(theme.background));
        // The frame's outer part is egui's, which can draw its corners smoothly.
        let mut surround = Vec::new();
        if let Some(corners) = scene.rim(frame - 1.5) {
            painter.add(egui::Shape::closed_line(corners.clone(), (3.0, ink(color))));
            self.jobs.push(Job::Polygon { clip: painter.clip_rect(), corners, color });
        } else {
            let rounding = frame.min(10.0);
            painter.rect_stroke(window.expand(frame), rounding, (rounding, ink(color)), egui::StrokeKind::Inside);
            surround.push(Quad {
                sprite: Sprite::Block,
                rect: window.expand((frame - 4.0).max(1.0)),
                angle: 0.0,
                color,
            });
        }
        surround.extend(scene.surround);
        self.jobs.push(Job::Sprites { atlas: Rc::clone(atlas), clip: painter.clip_rect(), quads: surround });
        let clip = painter.clip_rect().intersect(window);
        self.jobs.extend(scene.raster.map(|raster| Job::Raster { clip, raster }));
        self.jobs.push(Job::Sprites { atlas: Rc::clone(atlas), clip, quads: scene.quads });
        self.jobs.push(Job::Sprites { atlas: Rc::clone(atlas), clip: painter.clip_rect(), quads: scene.outer });
        for label in &scene.labels {
            write(&painter.with_clip_rect(clip), label);
        }
        for label in scene.coordinates.iter().chain(&scene.outer_labels) {
            write(painter, label);
        }
    }
}
