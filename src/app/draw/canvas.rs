//! The boards of one frame, queued until egui has finished its layout.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Align2, Painter, Rect, vec2};

use super::studio::{Coming, Studio};
use crate::app::style::{bold, ink};
use crate::scene::{Atlas, Label, Plan, Quad, Raster, Sketch, Sprite, Theme};
use crate::state::Model;

/// The sizes that sprites are rasterised at, so that zooming does not redraw them at every step.
const SIZES: [u32; 14] = [12, 16, 20, 26, 32, 40, 50, 64, 80, 100, 128, 160, 208, 272];

pub enum Job {
    Sprites { atlas: Rc<Atlas>, clip: Rect, quads: Vec<Quad> },
    Raster { clip: Rect, raster: Raster },
}

/// How long one frame may wait for new art, so that quick art never flickers.
const FRAME_PATIENCE: Duration = Duration::from_millis(150);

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
    pub jobs: Vec<Job>,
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
            jobs: Vec::new(),
        }
    }

    /// Begins a frame, and drops the art that the last one did not use.
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.slots.retain(|_, slot| std::mem::take(&mut slot.is_used));
        self.frame_began = Instant::now();
    }

    fn atlas(&mut self, model: &Model, theme: &Theme, size: u32) -> Rc<Atlas> {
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

    /// Queues a scene, on a `frame` of the theme's colour that reaches this far round its cells.
    pub fn show(&mut self, painter: &Painter, sketch: Sketch<'_>, frame: f32) {
        let Sketch { model, theme, scene } = sketch;
        let pixels = (scene.grid.cell * painter.pixels_per_point()).ceil() as u32;
        let size = SIZES.into_iter().find(|&size| size >= pixels).unwrap_or(SIZES[SIZES.len() - 1]);
        let atlas = &self.atlas(model, theme, size);
        let (window, color) = (scene.grid.window, scene.frame.unwrap_or(theme.background));
        // The frame's outer part is egui's, which can round its corners smoothly.
        painter.rect_stroke(
            window.expand(frame),
            frame.min(10.0),
            (frame.min(10.0), ink(color)),
            egui::StrokeKind::Inside,
        );
        let backing = Quad { sprite: Sprite::Block, rect: window.expand((frame - 4.0).max(1.0)), angle: 0.0, color };
        self.jobs.push(Job::Sprites { atlas: Rc::clone(atlas), clip: painter.clip_rect(), quads: vec![backing] });
        let clip = painter.clip_rect().intersect(window);
        self.jobs.extend(scene.raster.map(|raster| Job::Raster { clip, raster }));
        self.jobs.push(Job::Sprites { atlas: Rc::clone(atlas), clip, quads: scene.quads });
        for label in &scene.labels {
            write(&painter.with_clip_rect(clip), label);
        }
        for label in &scene.coordinates {
            write(painter, label);
        }
    }
}
