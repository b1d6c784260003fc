//! The boards of one frame, queued until egui has finished its layout.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use egui::{Align2, Painter, Rect, vec2};

use super::atlas::{Atlas, Sprite};
use super::scene::{Label, Picture, Quad, Scene};
use crate::app::style::{bold, ink};

/// The sizes that sprites are rasterised at, so that zooming does not redraw them at every step.
const SIZES: [u32; 14] = [12, 16, 20, 26, 32, 40, 50, 64, 80, 100, 128, 160, 208, 272];

pub enum Job {
    Sprites { atlas: Rc<Atlas>, clip: Rect, quads: Vec<Quad> },
    Picture { clip: Rect, picture: Picture },
}

#[derive(Default)]
pub struct Canvas {
    /// By a hash of the game, the theme and the size, each with whether this frame has used it.
    atlases: HashMap<u64, (Rc<Atlas>, bool)>,
    hasher: RandomState,
    pub jobs: Vec<Job>,
}

/// Draws a label. egui keeps the glyphs of every size that it is asked for, so sizes are few.
pub fn write(painter: &Painter, label: &Label) {
    let size = if label.size > 16.0 { (label.size / 4.0).round() * 4.0 } else { label.size.round().max(9.0) };
    let text = painter.layout_no_wrap(label.text.clone(), bold(size), ink(label.color));
    let place = Align2::CENTER_CENTER.anchor_size(label.centre, text.size());
    if let Some(tag) = label.tag {
        painter.rect_filled(place.expand2(vec2(5.0, 2.0)), 6.0, ink(tag));
    }
    painter.galley(place.min, text, ink(label.color));
}

impl Canvas {
    /// Begins a frame, and drops the art that the last one did not use.
    pub fn clear(&mut self) {
        self.jobs.clear();
        self.atlases.retain(|_, (_, used)| std::mem::take(used));
    }

    /// Queues a scene, on a `frame` of the theme's colour that reaches this far round its cells.
    pub fn show(&mut self, painter: &Painter, scene: Scene<'_>, frame: f32) {
        let pixels = (scene.grid.cell * painter.pixels_per_point()).ceil() as u32;
        let size = SIZES.into_iter().find(|&size| size >= pixels).unwrap_or(SIZES[SIZES.len() - 1]);
        let key = self.hasher.hash_one((scene.model.serial, scene.theme, size));
        let (atlas, used) =
            self.atlases.entry(key).or_insert_with(|| (Rc::new(Atlas::new(scene.model, scene.theme, size)), true));
        *used = true;
        let (window, color) = (scene.grid.window, scene.theme.frame);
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
        self.jobs.extend(scene.picture.map(|picture| Job::Picture { clip, picture }));
        self.jobs.push(Job::Sprites { atlas: Rc::clone(atlas), clip, quads: scene.quads });
        scene.labels.iter().for_each(|label| write(&painter.with_clip_rect(clip), label));
    }
}
