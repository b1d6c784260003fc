//! Telling a person of a fault. The source that it quotes is shown only to someone who asks.

use egui::{Context, Id, Label, RichText, ScrollArea, Ui};

use super::widgets::{dialog, focus_first, follow_page_keys};
use crate::ruleset::{Diagnostic, without_source};
use crate::words::{Words, capitalised};

pub struct FaultText<'a> {
    whole: &'a str,
    gist: String,
    /// Under which it is noted that the details were asked for.
    id: Id,
}

impl<'a> FaultText<'a> {
    /// Details that are asked for stay open for every fault with the same `salt`.
    pub fn new(whole: &'a str, salt: &str) -> Self {
        Self { whole, gist: without_source(whole), id: Id::new(("details", salt)) }
    }

    fn has_details(&self) -> bool {
        self.gist.lines().count() < self.whole.lines().count()
    }

    fn is_open(&self, ui: &Ui) -> bool {
        self.has_details() && ui.data(|data| data.get_temp(self.id)) == Some(true)
    }

    pub fn show(&self, ui: &mut Ui) {
        let text = match self.is_open(ui) {
            true => RichText::new(self.whole).monospace(),
            false if self.has_details() => RichText::new(capitalised(&self.gist)),
            false => RichText::new(self.whole),
        };
        ui.add(Label::new(text).wrap());
    }

    pub fn details_button(&self, ui: &mut Ui, words: &Words) {
        let is_open = self.is_open(ui);
        if self.has_details() && ui.button(words.say(if is_open { "hide-details" } else { "details" })).clicked() {
            ui.data_mut(|data| data.insert_temp(self.id, !is_open));
        }
    }
}

/// A fault as one sentence, with no sign of code in it.
pub fn plain_sentence(fault: &Diagnostic) -> String {
    let words = fault.message.replace('`', "").replace('_', " ");
    format!("{}.", capitalised(words.trim_end_matches('.')))
}

/// A message over the screen. Returns whether the person has dismissed it.
pub fn notice(context: &Context, words: &Words, title: &str, text: &str) -> bool {
    let fault = FaultText::new(text, text);
    let closed = dialog(context, title, 720.0, |ui| {
        let area = ScrollArea::vertical().max_height((context.screen_rect().height() - 200.0).max(80.0));
        area.show(ui, |ui| {
            fault.show(ui);
            follow_page_keys(ui);
        });
        let buttons = ui.horizontal(|ui| {
            let close = ui.button(words.say("close"));
            focus_first(&close);
            fault.details_button(ui, words);
            close.clicked()
        });
        buttons.inner
    });
    closed.unwrap_or(true)
}
