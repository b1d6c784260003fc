//! A small picture of a position, which is not played on.

use egui::{Rect, Ui};

use super::canvas::Canvas;
use super::layout::{Grid, Zoom};
use super::scene::Scene;
use crate::app::style::with_alpha;
use crate::ruleset::Seat;
use crate::state::{Model, Move, State};
use crate::store::Theme;

const FRAME: f32 = 6.0;

pub struct Diagram<'a> {
    pub model: &'a Model,
    pub state: &'a State,
    /// Which of the game's panels, and from whose side.
    pub panel: (usize, Seat),
    pub moves: &'a [Move],
}

impl<'a> Diagram<'a> {
    pub fn new(model: &'a Model, state: &'a State) -> Self {
        Self { model, state, panel: (0, Seat::FIRST), moves: &[] }
    }

    /// How tall a picture of this width is.
    pub fn height(model: &Model, width: f32) -> f32 {
        let room = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width - 2.0 * FRAME, 100.0 * width));
        Grid::new(model.board(), room, Zoom::default()).window.height() + 2.0 * FRAME
    }

    pub fn show(&self, ui: &Ui, room: Rect, theme: &Theme, canvas: &mut Canvas) {
        if ui.is_rect_visible(room) && room.size().min_elem() > 4.0 * FRAME {
            let mut scene =
                Scene::new(self.model, theme, Grid::new(self.model.board(), room.shrink(FRAME), Zoom::default()));
            self.model
                .panels(self.panel.1)
                .get(self.panel.0)
                .into_iter()
                .for_each(|it| scene.add_pieces(self.state, it, &[]));
            self.moves.iter().for_each(|&mv| scene.add_move(mv, with_alpha(theme.legal, 255)));
            canvas.show(ui.painter(), scene, FRAME);
        }
    }
}
