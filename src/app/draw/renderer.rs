//! Drawing a canvas with macroquad.

use std::rc::Rc;

use egui::Rect;
use macroquad::prelude as mq;

use super::canvas::Job;
use crate::app::glue;
use crate::ruleset::Color;
use crate::scene::{Atlas, Quad, Raster, RasterPart};

#[derive(Default)]
pub struct Renderer {
    /// A texture lasts for as long as the canvas keeps its atlas.
    atlases: Vec<(Rc<Atlas>, mq::Texture2D)>,
    /// A texture for each raster of a frame, which the next frame reuses.
    rasters: Vec<mq::Texture2D>,
}

fn color(Color(rgba): Color) -> mq::Color {
    rgba.into()
}

fn rect(rect: Rect) -> mq::Rect {
    mq::Rect::new(rect.left(), rect.top(), rect.width(), rect.height())
}

impl Renderer {
    /// `scale` is macroquad's units to a point.
    pub fn draw(&mut self, jobs: &[Job], background: Color, scale: f32) {
        mq::clear_background(color(background));
        self.atlases.retain(|it| Rc::strong_count(&it.0) > 1);
        let mut rasters = 0;
        for job in jobs {
            match job {
                Job::Sprites { clip, .. } | Job::Raster { clip, .. } | Job::Polygon { clip, .. }
                    if !clip.is_positive() => {}
                Job::Sprites { atlas, clip, quads } => {
                    let texture = self.texture(atlas);
                    glue::clip(Some(*clip * scale));
                    draw_quads(atlas, &texture, quads, scale);
                }
                Job::Polygon { clip, corners, color: fill } => {
                    glue::clip(Some(*clip * scale));
                    let point = |corner: egui::Pos2| mq::vec2(corner.x, corner.y) * scale;
                    for side in corners.windows(2).skip(1) {
                        mq::draw_triangle(point(corners[0]), point(side[0]), point(side[1]), color(*fill));
                    }
                }
                Job::Raster { clip, raster } => {
                    glue::clip(Some(*clip * scale));
                    self.draw_raster(rasters, raster, scale);
                    rasters += 1;
                }
            }
        }
        glue::clip(None);
        self.rasters.truncate(rasters);
    }

    fn texture(&mut self, atlas: &Rc<Atlas>) -> mq::Texture2D {
        self.atlases.iter().find(|it| Rc::ptr_eq(&it.0, atlas)).map(|it| it.1.clone()).unwrap_or_else(|| {
            let texture = mq::Texture2D::from_rgba8(atlas.width as u16, atlas.height as u16, &atlas.pixels);
            self.atlases.push((Rc::clone(atlas), texture.clone()));
            texture
        })
    }

    fn draw_raster(&mut self, index: usize, raster: &Raster, scale: f32) {
        let Raster { columns, rows, pixels, parts } = raster;
        match self.rasters.get(index) {
            Some(texture) if texture.size() == mq::vec2(*columns as f32, *rows as f32) => {
                texture.update_from_bytes(*columns, *rows, pixels)
            }
            _ => {
                self.rasters.truncate(index);
                self.rasters.push(mq::Texture2D::from_rgba8(*columns as u16, *rows as u16, pixels));
            }
        }
        for &RasterPart { pixels: source, place: screen } in parts {
            // Nearest keeps large cells sharp; below two pixels a cell it would make them uneven.
            let sharp = screen.width() * scale * mq::screen_dpi_scale() >= 2.0 * source.width();
            self.rasters[index].set_filter(if sharp { mq::FilterMode::Nearest } else { mq::FilterMode::Linear });
            let screen = rect(screen * scale);
            let params = mq::DrawTextureParams {
                dest_size: Some(screen.size()),
                source: Some(rect(source)),
                flip_y: true,
                ..Default::default()
            };
            mq::draw_texture_ex(&self.rasters[index], screen.x, screen.y, mq::WHITE, params);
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
