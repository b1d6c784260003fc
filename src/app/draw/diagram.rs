//! A small picture of a position, which is not played on.

use egui::{Rect, Ui};

use super::canvas::Canvas;
use crate::game::Teller;
use crate::ruleset::Seat;
use crate::scene::{CardMarks, CardTable, Grid, Sketch, Theme, Zoom, with_alpha};
use crate::state::{Model, Move, State};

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
        if !model.rules.has_board {
            return 0.75 * width;
        }
        let room = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width - 2.0 * FRAME, 100.0 * width));
        Grid::new(model.board(), room, Zoom::default()).window.height() + 2.0 * FRAME
    }

    pub fn show(&self, ui: &Ui, room: Rect, theme: &Theme, canvas: &mut Canvas) {
        if ui.is_rect_visible(room) && room.size().min_elem() > 4.0 * FRAME {
            let grid = Grid::new(self.model.board(), room.shrink(FRAME), Zoom::default());
            let mut sketch = Sketch::in_room(self.model, theme, room.shrink(FRAME), grid);
            let (panel, side) = self.panel;
            if !self.model.rules.has_board {
                let mut seen = self.state.clone();
                self.model.conceal(&mut seen, Some(side));
                let (table, teller) = (
                    CardTable::new(self.model, &seen, room.shrink(2.0 * FRAME), side),
                    Teller::new(self.model, &canvas.language),
                );
                CardMarks { hints: self.moves, ..CardMarks::still(&table, &seen, &teller) }.add_to(&mut sketch);
            }
            if let Some(panel) = self.model.panels(side).get(panel) {
                sketch.add_pieces(self.state, panel, &[]);
            }
            for &mv in self.moves {
                sketch.add_move(mv, with_alpha(theme.legal, 255));
            }
            canvas.show(ui.painter(), sketch, FRAME);
        }
    }
}
