//! The game library: a card for each game, with a button for each of its variants.

use egui::{Align, Context, Label, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use crate::app::draw::diagram::Diagram;
use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::style::{bold, ink};
use crate::app::widgets::{focus_first, muted, page, pressed_digit, scroll};

const CARD: egui::Vec2 = vec2(460.0, 176.0);
const GAP: f32 = 14.0;

pub fn show(context: &Context, env: &mut Env, title: &str, open: fn(String) -> Go) -> Option<Go> {
    let (words, families, mut picked) = (env.look().0, env.library.families.clone(), None);
    let back = page(context, &words, &words.say(title), 1500.0, |ui| {
        scroll(ui, "games", |ui| {
            let columns = ((ui.available_width() + GAP) / (CARD.x + GAP)).max(1.0) as usize;
            let size = vec2((ui.available_width() + GAP) / columns as f32 - GAP, CARD.y);
            ui.spacing_mut().item_spacing.y = GAP;
            for row in families.chunks(columns) {
                let (_, strip) = ui.allocate_space(vec2(ui.available_width(), size.y));
                for (column, family) in row.iter().enumerate() {
                    let rect = Rect::from_min_size(strip.min + vec2(column as f32 * (size.x + GAP), 0.0), size);
                    picked = card(ui, rect, family, env).or(picked);
                }
            }
        });
    });
    let numbered = families.iter().enumerate().find(|it| pressed_digit(context, it.0)).map(|it| &it.1[0]);
    picked.or(numbered).cloned().map(open).or(back.then_some(Go::Menu))
}

/// Returns the id that was picked, if one was.
fn card<'a>(ui: &mut Ui, rect: Rect, family: &'a [String], env: &mut Env) -> Option<&'a String> {
    let ((words, theme), id) = (env.look(), &family[0]);
    let (response, name) = (ui.interact(rect, ui.id().with(id), Sense::click()), env.library.name(id, &words));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
    focus_first(&response);
    // The board is drawn underneath egui, so the card must let it through.
    let edge = (1.5, ink(if response.contains_pointer() { theme.accent } else { theme.control }));
    ui.painter().rect(rect, 12.0, ink(theme.text).gamma_multiply(0.035), edge, egui::StrokeKind::Inside);
    let (picture, text) = rect.shrink(14.0).split_left_right_at_x(rect.left() + CARD.y - 14.0);
    let about = match env.library.get(id) {
        Some(Ok(sample)) => {
            Diagram::new(sample.game.model(), &sample.state).show(ui, picture, &theme, &mut env.canvas);
            muted(words.of(sample.game.rules()).about(), &theme)
        }
        Some(Err(faults)) => {
            muted(format!("{}: {}", words.say("fault-rules"), faults.0[0].message), &theme).color(ink(theme.warning()))
        }
        None => RichText::default(),
    };
    let mut ui = ui.new_child(UiBuilder::new().id_salt(id).max_rect(text.with_min_x(text.left() + 18.0)));
    ui.set_clip_rect(ui.clip_rect().intersect(rect));
    ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
    ui.add(Label::new(RichText::new(&name).font(bold(19.0))).truncate());
    let mut job = egui::WidgetText::from(about).into_layout_job(ui.style(), egui::FontSelection::Default, Align::Min);
    job.wrap.max_rows = [7, 5, 4, 3][(family.len() - 1).min(3)];
    ui.add(Label::new(job).wrap());
    let variants = ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size.y) = (vec2(8.0, 3.0), 24.0);
        let is_picked = |id: &&String| {
            let about = env.library.sample(id).map(|it| words.of(it.game.rules()).about()).unwrap_or_default();
            ui.add(
                egui::Button::new(RichText::new(env.library.short_name(id, &words)).size(13.0))
                    .wrap_mode(egui::TextWrapMode::Extend),
            )
            .on_hover_text(about)
            .clicked()
        };
        family[1..].iter().filter(is_picked).last()
    });
    variants.inner.or(response.clicked().then_some(id))
}
