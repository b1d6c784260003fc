//! The card that gives the result of a game, and the confetti.

use std::time::{Duration, Instant};

use egui::{Align, Context, Id, Key, Layout, Order, RichText, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::controls::Control;
use super::header::announcement;
use crate::app::env::Env;
use crate::app::sound::Effect;
use crate::app::style::{bold, ink};
use crate::app::widgets::{muted, pressed, primary};
use crate::ruleset::Seat;
use crate::scene::{Theme, mix};
use crate::session::Session;
use crate::state::{self, Chance, Outcome};
use crate::words::Words;

const EFFECT_TIME: Duration = Duration::from_millis(3500);
const FLAKES: usize = 130;

pub struct Ending {
    /// A card that is brought back has none.
    effect: Option<Effect>,
    /// It waits for the last move's animation.
    shown_since: Option<Instant>,
}

impl Ending {
    pub fn new(session: &Session) -> Self {
        let people = session.seating().people();
        let effect = match session.snapshot().outcome.map(|it| it.ending) {
            Some(state::Ending::Won(winners)) if people.is_empty() || people.iter().any(|&it| winners.contains(it)) => {
                Effect::Win
            }
            Some(state::Ending::Won(_)) => Effect::Loss,
            _ => Effect::Draw,
        };
        Self { effect: Some(effect), shown_since: None }
    }

    pub fn brought_back() -> Self {
        Self { effect: None, shown_since: Some(Instant::now()) }
    }

    /// Confetti for a win, and otherwise a slow fall of ash.
    fn paint(&self, context: &Context, theme: &Theme, moment: f32) {
        let (screen, mut chance) = (context.screen_rect(), Chance::new(1));
        let painter = context.layer_painter(egui::LayerId::new(Order::Tooltip, Id::new("confetti")));
        let is_glad = self.effect == Some(Effect::Win);
        for flake in 0..FLAKES {
            let [x, lead, speed, phase] = [(); 4].map(|()| chance.below(1000) as f32 / 1000.0);
            let fallen = moment * (0.8 + speed) * if is_glad { 1.0 } else { 0.5 } - 0.45 * lead;
            let centre = pos2(x * screen.width() + 24.0 * (9.0 * moment + 6.0 * phase).sin(), fallen * screen.height());
            let color = ink(if is_glad { theme.seats[2 + flake % 6] } else { theme.muted })
                .gamma_multiply((4.0 * (1.0 - moment)).min(1.0));
            let along = Vec2::angled(20.0 * moment * (phase - 0.5)) * if is_glad { 6.0 } else { 1.5 };
            painter.add(Shape::line_segment(
                [centre - along, centre + along],
                Stroke::new(if is_glad { 6.0 } else { 3.0 }, color),
            ));
        }
    }

    /// Whether it has been on the screen.
    pub fn has_appeared(&self) -> bool {
        self.shown_since.is_some()
    }

    /// Begins the sound and the confetti, and keeps that falling.
    pub fn celebrate(&mut self, context: &Context, env: &mut Env) {
        let Some(effect) = self.effect else { return };
        let since = *self.shown_since.get_or_insert_with(|| {
            env.audio.play(effect);
            Instant::now()
        });
        if env.settings.animations && since.elapsed() < EFFECT_TIME {
            self.paint(context, &env.theme, since.elapsed().div_duration_f32(EFFECT_TIME));
            env.lively = true;
        }
    }
}

/// It stands beside the boards, so that they stay in sight.
pub fn card(ui: &mut Ui, session: &Session, env: &Env) -> Option<Control> {
    let (words, theme, outcome) = (&env.words, &env.theme, session.snapshot().outcome?);
    let (result, reason) = announcement(session, outcome, words);
    let frame = egui::Frame::NONE.fill(ink(mix(theme.panel, theme.accent, 0.12))).stroke((2.0, ink(theme.accent)));
    let card = frame.corner_radius(10).inner_margin(10).show(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(muted(words.say("game-over"), theme).size(12.0));
            ui.label(RichText::new(result).font(bold(22.0)));
            ui.label(RichText::new(reason).size(14.0));
            if let Some(score) = score_line(session, outcome, words) {
                ui.label(RichText::new(score).font(bold(16.0)).color(ink(theme.accent)));
            }
            if !session.seating().people().is_empty() {
                ui.label(
                    muted(words.say(if session.scores().is_empty() { "unrated" } else { "rated" }), theme).size(12.0),
                );
            }
        });
        let second = if session.can_be_reviewed() { (Control::Review, "review") } else { (Control::Result, "close") };
        ui.columns(2, |columns| {
            let size = vec2(columns[0].available_width(), 32.0);
            let rematch = columns[0].add_sized(size, primary(words.say("rematch"), theme).truncate());
            let other = columns[1].add_sized(size, egui::Button::new(words.say(second.1)).truncate());
            let is_rematch = rematch.on_hover_text("Enter").clicked() || pressed(&other.ctx, Key::Enter);
            is_rematch.then_some(Control::Restart).or(other.clicked().then_some(second.0))
        })
    });
    card.inner
}

/// Each player's first meter, or else between two players the points for the game.
fn score_line(session: &Session, outcome: Outcome, words: &Words) -> Option<String> {
    let (rules, readings) = (session.game().rules(), &session.snapshot().readings);
    if let Some(first) = readings.iter().find(|reading| reading.seat.is_some()) {
        let values: Vec<String> =
            readings.iter().filter(|it| it.meter == first.meter).map(|it| it.value.to_string()).collect();
        return Some(format!(
            "{}: {}",
            words.of(rules).label(&rules.look.meters[first.meter].label),
            values.join(" – ")
        ));
    }
    let points = |seat: Seat| match outcome.ending {
        state::Ending::Won(winners) => Some(if winners.contains(seat) { "1" } else { "0" }),
        state::Ending::Drawn => Some("½"),
        state::Ending::CutOff => None,
    };
    let all: Vec<&str> = rules.seats().map(points).collect::<Option<_>>()?;
    (all.len() > 1).then(|| all.join(" – "))
}
