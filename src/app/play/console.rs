//! The console: what scripts print, and faults in files that the game goes on without.

use std::collections::VecDeque;

use egui::{Align, Context, Frame, Key, Label, Layout, Margin, RichText, ScrollArea};

use crate::app::draw::layout::CONSOLE;
use crate::app::env::Env;
use crate::app::faults::FaultText;
use crate::app::style::{bold, ink};
use crate::app::widgets::{follow_page_keys, keyed_button};

const MAX_LINES: usize = 300;

#[derive(Default)]
pub struct Console {
    pub is_open: bool,
    lines: VecDeque<String>,
    /// The name of its title's message, and its text.
    fault: Option<(&'static str, String)>,
}

impl Console {
    /// The first line opens it.
    pub fn print(&mut self, line: String) {
        self.is_open |= self.lines.is_empty();
        self.lines.push_back(line);
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    /// It opens for a new fault, and closes when that is mended.
    pub fn set_fault(&mut self, fault: Option<(&'static str, String)>) {
        if fault != self.fault {
            self.is_open = fault.is_some() || (self.is_open && !self.lines.is_empty());
            self.fault = fault;
        }
    }

    /// Takes away the fault, if it has this title.
    pub fn clear_fault(&mut self, title: &str) {
        if self.fault.as_ref().is_some_and(|(shown, _)| *shown == title) {
            self.set_fault(None);
        }
    }

    pub fn show(&mut self, context: &Context, env: &Env) {
        if !self.is_open {
            return;
        }
        let frame = Frame::NONE.fill(ink(env.theme.panel)).inner_margin(Margin::symmetric(12, 6));
        let fault = self.fault.as_ref().map(|(_, text)| FaultText::new(text, "console"));
        egui::TopBottomPanel::bottom("console").exact_height(CONSOLE).frame(frame).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.is_open = !keyed_button(ui, env.words.say("close"), Key::C);
                    fault.iter().for_each(|fault| fault.details_button(ui, &env.words));
                    let (title, color) =
                        self.fault.as_ref().map_or(("console", env.theme.text), |it| (it.0, env.theme.warning()));
                    let title =
                        Label::new(RichText::new(env.words.say(title)).font(bold(14.0)).color(ink(color))).truncate();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
                });
            });
            let area = ScrollArea::new([fault.is_none(), true])
                .id_salt(self.fault.is_some())
                .auto_shrink(false)
                .stick_to_bottom(self.fault.is_none());
            area.show(ui, |ui| {
                if let Some(fault) = &fault {
                    fault.show(ui);
                } else {
                    let text = self.lines.make_contiguous().join("\n");
                    ui.add(Label::new(RichText::new(text).font(egui::FontId::monospace(12.0))).extend());
                }
                follow_page_keys(ui);
            });
        });
    }
}
