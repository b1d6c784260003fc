//! Drawing scenes: the sprites with macroquad, and the labels with egui.

use std::collections::HashMap;

use egui::{Align2, Painter, Rect, vec2};
use macroquad::prelude as mq;

use super::atlas::{Atlas, Sprite};
use super::glue;
use super::scene::{Label, Picture, Quad, Scene};
use super::theme::{bold, ink};
use crate::ruleset::Color;

/// The sizes that sprites are rasterised at, so that zooming does not redraw them at every step.
const SIZES: [u32; 14] = [12, 16, 20, 26, 32, 40, 50, 64, 80, 100, 128, 160, 208, 272];

/// What a frame asked for. It is drawn once egui has finished the frame's layout.
enum Job {
    Sprites { atlas: (String, u32), clip: Rect, quads: Vec<Quad> },
    Picture { clip: Rect, picture: Picture },
}

#[derive(Default)]
pub struct Renderer {
    /// By game and size. An atlas that a frame does not use is dropped.
    atlases: HashMap<(String, u32), (Atlas, mq::Texture2D)>,
    /// A texture for each picture of a frame, which the next frame reuses.
    pictures: Vec<mq::Texture2D>,
    jobs: Vec<Job>,
}

fn color(Color(rgba): Color) -> mq::Color {
    rgba.into()
}

fn rect(rect: Rect) -> mq::Rect {
    mq::Rect::new(rect.left(), rect.top(), rect.width(), rect.height())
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

impl Renderer {
    /// Queues a scene, on a `frame` of the theme's colour that reaches this far round its cells.
    pub fn show(&mut self, painter: &Painter, scene: Scene<'_>, frame: f32) {
        let pixels = (scene.grid.cell * painter.pixels_per_point()).ceil() as u32;
        let size = SIZES.into_iter().find(|&size| size >= pixels).unwrap_or(SIZES[SIZES.len() - 1]);
        let key = (scene.model.rules.id.clone(), size);
        self.atlases.entry(key.clone()).or_insert_with(|| {
            let mut atlas = Atlas::new(scene.model, scene.theme, size);
            let texture =
                mq::Texture2D::from_rgba8(atlas.width as u16, atlas.height as u16, &std::mem::take(&mut atlas.pixels));
            (atlas, texture)
        });
        let (window, color) = (scene.grid.window, scene.theme.frame);
        // The frame's outer part is egui's, which can round its corners smoothly.
        painter.rect_stroke(
            window.expand(frame),
            frame.min(10.0),
            (frame.min(10.0), ink(color)),
            egui::StrokeKind::Inside,
        );
        let backing = Quad { sprite: Sprite::Block, rect: window.expand((frame - 4.0).max(1.0)), angle: 0.0, color };
        self.jobs.push(Job::Sprites { atlas: key.clone(), clip: painter.clip_rect(), quads: vec![backing] });
        let clip = painter.clip_rect().intersect(window);
        self.jobs.extend(scene.picture.map(|picture| Job::Picture { clip, picture }));
        self.jobs.push(Job::Sprites { atlas: key, clip, quads: scene.quads });
        scene.labels.iter().for_each(|label| write(&painter.with_clip_rect(clip), label));
    }

    /// Forgets the art, because the rules may have been loaded anew.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Draws all that was queued. `scale` is macroquad's units to a point.
    pub fn draw(&mut self, background: Color, scale: f32) {
        mq::clear_background(color(background));
        let jobs = std::mem::take(&mut self.jobs);
        let mut pictures = 0;
        for job in &jobs {
            match job {
                Job::Sprites { clip, .. } | Job::Picture { clip, .. } if !clip.is_positive() => {}
                Job::Sprites { atlas, clip, quads } => {
                    glue::clip(Some(*clip * scale));
                    self.atlases
                        .get(atlas)
                        .into_iter()
                        .for_each(|(atlas, texture)| draw_quads(atlas, texture, quads, scale));
                }
                Job::Picture { clip, picture } => {
                    glue::clip(Some(*clip * scale));
                    self.draw_picture(pictures, picture, scale);
                    pictures += 1;
                }
            }
        }
        glue::clip(None);
        self.atlases.retain(|key, _| jobs.iter().any(|job| matches!(job, Job::Sprites { atlas, .. } if atlas == key)));
        self.pictures.truncate(pictures);
    }

    fn draw_picture(&mut self, index: usize, picture: &Picture, scale: f32) {
        let Picture { columns, rows, pixels, parts } = picture;
        match self.pictures.get(index) {
            Some(texture) if texture.size() == mq::vec2(*columns as f32, *rows as f32) => {
                texture.update_from_bytes(*columns, *rows, pixels)
            }
            _ => {
                self.pictures.truncate(index);
                self.pictures.push(mq::Texture2D::from_rgba8(*columns as u16, *rows as u16, pixels));
            }
        }
        for &(source, screen) in parts {
            // Nearest keeps large cells sharp; below two pixels a cell it would make them uneven.
            let sharp = screen.width() * scale * mq::screen_dpi_scale() >= 2.0 * source.width();
            self.pictures[index].set_filter(if sharp { mq::FilterMode::Nearest } else { mq::FilterMode::Linear });
            let screen = rect(screen * scale);
            let params = mq::DrawTextureParams {
                dest_size: Some(screen.size()),
                source: Some(rect(source)),
                flip_y: true,
                ..Default::default()
            };
            mq::draw_texture_ex(&self.pictures[index], screen.x, screen.y, mq::WHITE, params);
        }
    }
}

fn draw_quads(atlas: &Atlas, texture: &mq::Texture2D, quads: &[Quad], scale: f32) {
    for quad in quads {
        let screen = rect(quad.rect * scale);
        let source = atlas.place(quad.sprite).map(rect);
        let params = mq::DrawTextureParams {
            dest_size: Some(screen.size()),
            source,
            rotation: quad.angle,
            ..Default::default()
        };
        if source.is_some() {
            mq::draw_texture_ex(texture, screen.x, screen.y, color(quad.color), params);
        }
    }
}
