//! The main menu.

use egui::text::LayoutJob;
use egui::{Align, Button, Context, FontId, Frame, Key, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use super::saves;
use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::library::Sample;
use crate::app::style::{bold, ink};
use crate::app::widgets::{focus_first, muted, name_button, paint_card, pressed, primary};
use crate::scene::Diagram;
use crate::store::Shelved;

const ENTRIES: [&str; 9] =
    ["play", "continue", "saved-games", "learn", "workshop", "leaderboard", "themes", "settings", "quit"];
const WIDTH: f32 = 290.0;

pub struct Menu {
    /// The game that was last left unfinished.
    latest: Option<Box<Shelved>>,
}

impl Menu {
    pub fn new(env: &mut Env) -> Self {
        let (saves, faults) = env.store.saves();
        env.report(faults);
        let is_ended = |id: &str| saves.iter().any(|it| it.save.over && it.save.match_id == id);
        Self { latest: saves.iter().find(|it| !is_ended(&it.save.match_id)).cloned().map(Box::new) }
    }

    pub fn show(&self, context: &Context, env: &mut Env) -> Option<Go> {
        let mut picked = None;
        let panel = egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let screen = ui.max_rect();
            let pitch = ((screen.height() - 110.0) / ENTRIES.len() as f32).clamp(34.0, 62.0);
            let height = 92.0 + pitch * ENTRIES.len() as f32;
            let side = (screen.width() - WIDTH - 84.0).clamp(0.0, height);
            let whole = Rect::from_center_size(screen.center(), vec2(WIDTH + 36.0 + side, height));
            let column =
                UiBuilder::new().max_rect(whole.with_max_x(whole.left() + WIDTH)).layout(Layout::top_down(Align::Min));
            let entry = self.entries(&mut ui.new_child(column), pitch, env);
            let size = vec2(side, height.min(1.2 * side));
            picked = collage(ui, Rect::from_center_size(whole.right_center() - vec2(side / 2.0, 0.0), size), env);
            entry
        });
        if let Some(id) = picked {
            return Some(Go::Start(id));
        }
        match panel.inner.or(pressed(context, Key::Escape).then_some("quit"))? {
            "play" => Some(Go::Games),
            "continue" => saves::open(self.latest.as_ref()?, false, env),
            "saved-games" => Some(Go::Saves),
            "learn" => Some(Go::Learn(None)),
            "workshop" => Some(Go::Workshops),
            "leaderboard" => Some(Go::Leaderboard),
            "themes" => Some(Go::Themes),
            "settings" => Some(Go::Settings),
            _ => Some(Go::Quit),
        }
    }

    fn entries(&self, ui: &mut Ui, pitch: f32, env: &Env) -> Option<&'static str> {
        let (words, theme, mut chosen) = (&env.words, &env.theme, None);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new("Rulesmith").font(bold(48.0)).color(ink(theme.accent)));
        ui.label(muted(words.say("tagline"), theme).size(15.0));
        ui.add_space(16.0);
        ui.spacing_mut().item_spacing.y = pitch / 6.0;
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().button_padding.y = 2.0;
        for entry in ENTRIES {
            let text = match self.latest.as_ref().filter(|_| entry == "continue") {
                Some(latest) => format!("{}: {}", words.say(entry), saves::game_name(&latest.save, env)),
                None => words.say(entry),
            };
            let button = if entry == "play" { primary(text, theme) } else { Button::new(text) };
            let is_possible = entry != "continue" || self.latest.is_some();
            let button =
                ui.add_enabled_ui(is_possible, |ui| ui.add_sized([WIDTH, pitch * 5.0 / 6.0], button.truncate())).inner;
            focus_first(&button);
            chosen = chosen.or(button.clicked().then_some(entry));
        }
        chosen
    }
}

/// The boards of nine games, or of four in a small window. Returns the id of one that was pressed.
fn collage(ui: &Ui, room: Rect, env: &mut Env) -> Option<String> {
    const CAPTION: f32 = 20.0;
    const GAP: f32 = 10.0;
    let ((words, theme), across) = (env.look(), if room.width() < 380.0 { 2 } else { 3 });
    let mut samples: Vec<&Sample> =
        env.library.families.iter().filter_map(|family| env.library.sample(&family[0])).collect();
    // Featured games come first, and then those with the most to them: by their pieces, meters, agents and variants.
    let variants = |id: &String| env.library.families.iter().find(|family| family[0] == *id).map_or(0, Vec::len);
    samples.sort_by_key(|sample| {
        let rules = sample.game.rules();
        let richness = rules.kinds.len() + rules.look.meters.len() + rules.agents.len() + variants(&rules.id);
        std::cmp::Reverse((rules.look.featured, richness))
    });
    samples.truncate(across * across);
    samples.sort_by_key(|sample| &sample.game.rules().id);
    let (pitch, mut pressed) = ((room.size() + Vec2::splat(GAP)) / across as f32, None);
    for (place, sample) in samples.into_iter().enumerate() {
        let (rules, corner) =
            (sample.game.rules(), room.min + pitch * vec2((place % across) as f32, (place / across) as f32));
        let (rect, name) = (Rect::from_min_size(corner, pitch - Vec2::splat(GAP)), words.of(rules).name());
        let button = ui.interact(rect, ui.id().with(&rules.id), Sense::click());
        name_button(&button, &format!("{} {name}", words.say("play")));
        paint_card(ui, rect, button.hovered(), &theme);
        let (picture, caption) = rect.shrink(7.0).split_top_bottom_at_y(rect.bottom() - 4.0 - CAPTION);
        Diagram::new(sample.game.model(), &sample.state).show(ui, picture, &theme, &mut env.canvas);
        let mut job = LayoutJob::simple_singleline(name, FontId::proportional(12.0), ink(theme.text));
        job.wrap = egui::text::TextWrapping::truncate_at_width(caption.width() + 8.0);
        let text = ui.painter().layout_job(job);
        ui.painter().galley(caption.center() - text.size() / 2.0 + vec2(0.0, 2.0), text, ink(theme.text));
        if button.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            pressed = Some(rules.id.clone());
        }
    }
    pressed
}
