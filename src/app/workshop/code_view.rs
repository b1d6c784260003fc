//! A file's text on the screen, with its lines numbered and its faults marked.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, FontId, Rect, ScrollArea, TextEdit, Ui, pos2, vec2};

use super::document::Document;
use super::highlight::highlight;
use crate::app::style::ink;
use crate::ruleset::{Diagnostic, Location};
use crate::scene::{Theme, with_alpha};

/// The width of the lines' numbers.
const GUTTER: f32 = 44.0;

pub struct CodeView<'a> {
    pub document: &'a mut Document,
    pub faults: &'a [Diagnostic],
    /// A place to put the cursor on.
    pub jump: Option<Location>,
}

impl CodeView<'_> {
    /// Returns whether the person has changed the text.
    pub fn show(self, ui: &mut Ui, label: egui::Id, theme: &Theme) -> bool {
        let (name, is_writable) = (self.document.file.name.clone(), self.document.path().is_some());
        let (font, room) = (FontId::monospace(13.0), ui.available_size());
        let mut layouter =
            |ui: &Ui, text: &str, _: f32| ui.fonts(|fonts| fonts.layout_job(highlight(&name, text, &font, theme)));
        let before_jump = self.jump.as_ref().map(|place| {
            let lines = self.document.text.split_inclusive('\n').take(place.line.saturating_sub(1));
            lines.map(|line| line.chars().count()).sum::<usize>() + place.column.saturating_sub(1)
        });
        let area = ScrollArea::both().id_salt(&name).auto_shrink(false).drag_to_scroll(false).animated(false);
        let shown = area.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.add_space(GUTTER);
                let mut read_only: &str = &self.document.text.clone();
                let buffer: &mut dyn egui::TextBuffer =
                    if is_writable { &mut self.document.text } else { &mut read_only };
                let field =
                    TextEdit::multiline(buffer).id_salt(&name).code_editor().frame(false).layouter(&mut layouter);
                let mut output = field.desired_width(f32::INFINITY).min_size(room - vec2(GUTTER + 24.0, 16.0)).show(ui);
                let (galley, origin) = (&output.galley, output.galley_pos.to_vec2());
                for (number, row) in (1..).zip(&galley.rows) {
                    let rect = Rect::from_x_y_ranges(ui.clip_rect().x_range(), row.rect.translate(origin).y_range());
                    if !ui.is_rect_visible(rect) {
                        continue;
                    }
                    let is_here = |fault: &&Diagnostic| {
                        fault.location.as_ref().is_some_and(|at| at.file == name && at.line == number)
                    };
                    if let Some(fault) = self.faults.iter().find(is_here) {
                        let color = if fault.is_error() { theme.illegal } else { theme.accent };
                        ui.painter().rect_filled(rect, 0.0, ink(with_alpha(color, 50)));
                    }
                    let place = pos2(origin.x - 12.0, rect.center().y);
                    ui.painter().text(place, Align2::RIGHT_CENTER, number, FontId::monospace(11.0), ink(theme.muted));
                }
                if let Some(cursor) = before_jump.map(CCursor::new) {
                    ui.scroll_to_rect(galley.pos_from_ccursor(cursor).translate(origin).expand(40.0), None);
                    output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
                    output.state.store(ui.ctx(), output.response.id);
                    output.response.request_focus();
                }
                output.response.labelled_by(label).changed()
            })
        });
        shown.inner.inner
    }
}
