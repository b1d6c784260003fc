//! The log beside the boards: what has just happened, in sentences.

use egui::{Frame, Label, Margin, RichText, ScrollArea, Sense, Ui, vec2};

use crate::app::env::Env;
use crate::app::style::ink;
use crate::game::Teller;
use crate::ruleset::Seat;
use crate::session::Session;
use crate::words::Words;

/// The sentences of one event.
#[derive(PartialEq)]
struct Paragraph {
    seat: Option<Seat>,
    text: String,
}

#[derive(Default)]
pub struct Log {
    paragraphs: Vec<Paragraph>,
    /// The session's revision and the language that they are of.
    source: Option<(u64, String)>,
}

impl Log {
    fn catch_up(&mut self, session: &Session, words: &Words) {
        let language = &words.language;
        let source = Some((session.revision(), language.to_owned()));
        if self.source == source {
            return;
        }
        let teller = Teller::new(session.game().model(), language);
        let events = session.snapshot().log.chunk_by(|one, next| one.number == next.number);
        let paragraphs = events.map(|entries| {
            let sentences: Vec<String> = entries.iter().map(|entry| teller.tell(&entry.sentence)).collect();
            Paragraph { seat: entries[0].seat, text: sentences.join(" ") }
        });
        let mut paragraphs: Vec<Paragraph> = paragraphs.collect();
        paragraphs.dedup();
        // Until something has happened, the log says what the game is about.
        let about = words.of(session.game().rules()).about();
        if paragraphs.is_empty() && !about.is_empty() {
            paragraphs.push(Paragraph { seat: None, text: about });
        }
        *self = Self { paragraphs, source };
    }

    /// The newest is at the top. It shows nothing while the screen changes hands.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, height: f32, env: &Env) {
        self.catch_up(session, &env.words);
        if self.paragraphs.is_empty() || session.is_covered() {
            return;
        }
        let (theme, margin) = (&env.theme, 6);
        let inner = height - f32::from(2 * margin);
        Frame::NONE.fill(ink(theme.background)).corner_radius(8).inner_margin(Margin::same(margin)).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt("log").min_scrolled_height(inner).max_height(inner);
            area.auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                for (age, paragraph) in self.paragraphs.iter().rev().enumerate() {
                    // The last move of each player is still news.
                    let is_news = age < session.game().traits().movers;
                    let color = if is_news { theme.text } else { theme.muted };
                    ui.horizontal_top(|ui| {
                        let (stripe, _) = ui.allocate_exact_size(vec2(4.0, 0.0), Sense::hover());
                        let text =
                            ui.add(Label::new(RichText::new(&paragraph.text).size(13.0).color(ink(color))).wrap());
                        if let Some(seat) = paragraph.seat {
                            let own = ink(theme.seat_color(session.game().rules(), seat));
                            let stripe = stripe.with_min_y(text.rect.top() + 1.0).with_max_y(text.rect.bottom() - 1.0);
                            ui.painter().rect(stripe, 2.0, own, (0.5, ink(theme.muted)), egui::StrokeKind::Outside);
                        }
                    });
                }
            });
        });
    }
}
