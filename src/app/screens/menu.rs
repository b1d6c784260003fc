//! The main menu.

use egui::{Align, Button, Context, Frame, Key, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use super::saves;
use crate::app::draw::diagram::Diagram;
use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::style::{bold, ink};
use crate::app::widgets::{focus_first, muted, pressed, primary};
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
        let panel = egui::CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
            let screen = ui.max_rect();
            let pitch = ((screen.height() - 110.0) / ENTRIES.len() as f32).clamp(34.0, 54.0);
            let height = 92.0 + pitch * ENTRIES.len() as f32;
            let side = (screen.width() - WIDTH - 120.0).clamp(0.0, height);
            let whole = Rect::from_center_size(screen.center(), vec2(WIDTH + 56.0 + side, height));
            collage(ui, Rect::from_center_size(whole.right_center() - vec2(side / 2.0, 0.0), Vec2::splat(side)), env);
            let column =
                UiBuilder::new().max_rect(whole.with_max_x(whole.left() + WIDTH)).layout(Layout::top_down(Align::Min));
            self.entries(&mut ui.new_child(column), pitch, env)
        });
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

/// The boards of the nine games that are nearest to square, or of four in a small window.
fn collage(ui: &Ui, room: Rect, env: &mut Env) {
    let across = if room.width() < 400.0 { 2 } else { 3 };
    let samples = env.library.families.iter().filter_map(|family| env.library.sample(&family[0]));
    let is_square = |board: &crate::board::Geometry| {
        board.columns.abs_diff(board.rows) < 2 && board.shape != crate::board::Shape::HexRhombus
    };
    let samples = samples
        .filter(|it| is_square(it.game.model().board().geometry()) && it.game.model().board().geometry().area() < 400);
    let pitch = (room.width() + 12.0) / across as f32;
    for (place, sample) in samples.take(across * across).enumerate() {
        let corner = room.min + pitch * vec2((place % across) as f32, (place / across) as f32);
        Diagram::new(sample.game.model(), &sample.state).show(
            ui,
            Rect::from_min_size(corner, Vec2::splat(pitch - 12.0)),
            &env.theme,
            &mut env.canvas,
        );
    }
}
