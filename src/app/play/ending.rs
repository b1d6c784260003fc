//! The card over a finished game, and the confetti behind it.

use std::time::{Duration, Instant};

use egui::{Align, Context, Id, Key, Layout, Order, RichText, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::controls::Control;
use super::header::name_of;
use crate::app::env::Env;
use crate::app::sound::Effect;
use crate::app::style::{bold, ink};
use crate::app::widgets::{focus_first, muted, pressed, primary, seat_dot};
use crate::scene::Theme;
use crate::session::Session;
use crate::state::{self, Chance};

const EFFECT_TIME: Duration = Duration::from_millis(3500);
const FLAKES: usize = 130;

pub struct Ending {
    effect: Effect,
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
        Self { effect, shown_since: None }
    }

    /// Confetti for a win, and otherwise a slow fall of ash.
    fn paint(&self, context: &Context, theme: &Theme, moment: f32) {
        let (screen, mut chance) = (context.screen_rect(), Chance::new(1));
        let painter = context.layer_painter(egui::LayerId::new(Order::Tooltip, Id::new("confetti")));
        let is_glad = self.effect == Effect::Win;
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

    /// The person's choice, where `Some(None)` only puts the card away.
    pub fn show(&mut self, context: &Context, session: &Session, env: &mut Env) -> Option<Option<Control>> {
        let since = *self.shown_since.get_or_insert_with(|| {
            env.audio.play(self.effect);
            Instant::now()
        });
        if env.settings.animations && since.elapsed() < EFFECT_TIME {
            self.paint(context, &env.theme, since.elapsed().div_duration_f32(EFFECT_TIME));
            env.lively = true;
        }
        let frame = egui::Frame::popup(&context.style()).inner_margin(26).stroke((2.0, ink(env.theme.accent)));
        let modal = egui::Modal::new(Id::new("ending")).frame(frame).show(context, |ui| card(ui, session, env));
        modal.inner.or(modal.backdrop_response.clicked().then_some(None))
    }
}

fn card(ui: &mut Ui, session: &Session, env: &Env) -> Option<Option<Control>> {
    let (words, game, outcome) = (&env.words, session.game(), session.snapshot().outcome?);
    let (result, reason) = words.of(game.rules()).outcome(game.model(), outcome, |seat| name_of(session, words, seat));
    ui.set_width(400.0);
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.label(muted(words.say("game-over"), &env.theme));
        outcome.winners().iter().take(1).for_each(|seat| seat_dot(ui, game.rules(), seat, &env.theme));
        ui.label(RichText::new(result).font(bold(28.0)));
        ui.label(RichText::new(reason).size(17.0));
        if !session.seating().people().is_empty() {
            ui.label(muted(words.say(if session.scores().is_empty() { "unrated" } else { "rated" }), &env.theme));
        }
    });
    ui.add_space(10.0);
    let choices = [
        ("rematch", Key::R, Some(Control::Restart)),
        ("review", Key::Home, None),
        ("menu", Key::Escape, Some(Control::Menu)),
    ];
    ui.columns(choices.len(), |columns| {
        let is_chosen = |(ui, (name, key, _)): &mut (&mut Ui, (&str, Key, Option<Control>))| {
            let button =
                if *key == Key::R { primary(words.say(name), &env.theme) } else { egui::Button::new(words.say(name)) };
            let button = ui.add_sized(vec2(ui.available_width(), 36.0), button);
            focus_first(&button);
            button.clicked() || pressed(ui.ctx(), *key)
        };
        columns.iter_mut().zip(choices).filter_map(|mut it| is_chosen(&mut it).then_some(it.1.2)).last()
    })
}
