//! The game library: a card for each game, with a button for each of its variants.

use egui::{Align, Button, Context, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::filter::Filter;
use crate::app::creator::Creator;
use crate::app::env::Env;
use crate::app::faults::plain_sentence;
use crate::app::go::Go;
use crate::app::style::bold;
use crate::app::widgets::{focus_first, muted, name_button, page, paint_card, pressed_digit, primary, scroll, warning};
use crate::lab::scaffold::Basis;
use crate::scene::Diagram;

const CARD: egui::Vec2 = vec2(460.0, 176.0);
const GAP: f32 = 14.0;

pub struct Games {
    is_for_workshop: bool,
    creator: Option<Creator>,
    filter: Filter,
}

impl Games {
    pub fn to_play() -> Self {
        Self { is_for_workshop: false, creator: None, filter: Filter::default() }
    }

    pub fn to_change() -> Self {
        Self { is_for_workshop: true, creator: None, filter: Filter::default() }
    }

    fn open(&self, id: &str) -> Go {
        if self.is_for_workshop { Go::Workshop(id.to_owned()) } else { Go::Start(id.to_owned()) }
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        let (words, theme) = env.look();
        let families: Vec<Vec<String>> =
            env.library.families.iter().filter(|family| self.filter.admits(family, env)).cloned().collect();
        let mut next = Creator::ask(&mut self.creator, context, env);
        let title = words.say(if self.is_for_workshop { "pick-for-workshop" } else { "pick-a-game" });
        let back = page(context, &words, &title, 1500.0, |ui| {
            ui.horizontal(|ui| {
                ui.add_space(4.0);
                if !self.is_for_workshop {
                    ui.add(Label::new(muted(words.say("pick-help"), &theme)).truncate());
                } else if ui.add(primary(words.say("new-game"), &theme)).clicked() {
                    self.creator = Some(Creator::new(Basis::Starter));
                }
            });
            self.filter.show(ui, env);
            if families.is_empty() {
                ui.label(muted(words.say("no-game-found"), &theme));
            }
            scroll(ui, "games", |ui| {
                let columns = ((ui.available_width() + GAP) / (CARD.x + GAP)).max(1.0) as usize;
                let size = vec2((ui.available_width() + GAP) / columns as f32 - GAP, CARD.y);
                ui.spacing_mut().item_spacing.y = GAP;
                for row in families.chunks(columns) {
                    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), size.y));
                    for (column, family) in row.iter().enumerate() {
                        let rect = Rect::from_min_size(strip.min + vec2(column as f32 * (size.x + GAP), 0.0), size);
                        next = self.card(ui, rect, family, env).or(next.take());
                    }
                }
            });
        });
        let numbered = families.iter().enumerate().find(|(place, _)| pressed_digit(context, *place));
        next.or(numbered.map(|(_, family)| self.open(&family[0]))).or(back.then_some(Go::Menu))
    }

    fn card(&self, ui: &mut Ui, rect: Rect, family: &[String], env: &mut Env) -> Option<Go> {
        let ((words, theme), id) = (env.look(), &family[0]);
        let (card, name) = (ui.interact(rect, ui.id().with(id), Sense::click()), env.library.name(id, &words));
        let mut next = card.clicked().then(|| self.open(id));
        name_button(&card, &name);
        focus_first(&card);
        paint_card(ui, rect, card.hovered(), &theme);
        let (picture, text) = rect.shrink(14.0).split_left_right_at_x(rect.left() + CARD.y - 14.0);
        let about = match env.library.get(id) {
            Some(Ok(sample)) => {
                Diagram::new(sample.game.model(), &sample.state).show(ui, picture, &theme, &mut env.canvas);
                muted(words.of(sample.game.rules()).about(), &theme)
            }
            Some(Err(faults)) => {
                warning(format!("{}: {}", words.say("fault-rules"), plain_sentence(&faults.0[0])), &theme)
            }
            None => RichText::default(),
        };
        let mut ui = ui.new_child(UiBuilder::new().id_salt(id).max_rect(text.with_min_x(text.left() + 18.0)));
        ui.set_clip_rect(ui.clip_rect().intersect(rect));
        let spacing = ui.spacing_mut();
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
            (vec2(5.0, 5.0), vec2(8.0, 3.0), 24.0);
        let small = |text: String| Button::new(RichText::new(text).size(13.0)).wrap_mode(egui::TextWrapMode::Extend);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !self.is_for_workshop {
                    let button = ui.add(small(words.say("set-up")));
                    name_button(&button, &format!("{} {name}", words.say("set-up")));
                    next = button.clicked().then(|| Go::Setup(id.clone())).or(next.take());
                }
                let title = Label::new(RichText::new(&name).font(bold(19.0))).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
            });
        });
        let mut job =
            egui::WidgetText::from(about).into_layout_job(ui.style(), egui::FontSelection::Default, Align::Min);
        job.wrap.max_rows = [7, 5, 4, 3][(family.len() - 1).min(3)];
        ui.add(Label::new(job).wrap());
        ui.horizontal_wrapped(|ui| {
            for variant in &family[1..] {
                let about = env.library.sample(variant).map(|it| words.of(it.game.rules()).about()).unwrap_or_default();
                if ui.add(small(env.library.short_name(variant, &words))).on_hover_text(about).clicked() {
                    next = Some(self.open(variant));
                }
            }
        });
        next
    }
}
