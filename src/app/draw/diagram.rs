//! Showing a small picture of a position.

use egui::{Rect, Ui};

use super::canvas::Canvas;
use crate::scene::{Diagram, Theme};

impl<'a> Diagram<'a> {
    pub fn show(&self, ui: &Ui, room: Rect, theme: &'a Theme, canvas: &mut Canvas) {
        if ui.is_rect_visible(room) && room.size().min_elem() > 4.0 * Self::FRAME {
            let sketch = self.sketch(room, theme, &canvas.language);
            canvas.show(ui.painter(), sketch, Self::FRAME);
        }
    }
}
