//! The one button that trains the computer, with what there is to say of it.

use egui::{Button, ProgressBar, RichText, Ui};

use super::coach::Means;
use super::env::Env;
use super::style::ink;
use super::widgets::{muted, primary};
use crate::game::Game;
use crate::script::Hook;

pub fn train_button(ui: &mut Ui, game: &Game, env: &mut Env) {
    let ((words, theme), rules) = (env.look(), game.rules());
    if let Some((name, done)) = env.coach.progress() {
        ui.label(words.fill("training-now", [("game", name.into())]));
        ui.add(ProgressBar::new(done).desired_height(6.0).fill(ink(theme.accent)));
        if ui.button(words.say("stop-training")).clicked() {
            env.coach.stop();
        }
        return;
    }
    let is_trained = game.networks().adopted.is_some();
    let is_offered = !is_trained && game.program().hook(Hook::Evaluate).is_none();
    match env.coach.last_news(rules, &words) {
        Some(news) => ui.label(RichText::new(news).size(14.0)),
        None if is_offered => ui.label(RichText::new(words.say("training-offer")).size(14.0)),
        None => ui.label(muted(words.say(if is_trained { "training-more" } else { "training-help" }), &theme)),
    };
    for warning in &game.networks().warnings {
        ui.label(RichText::new(warning).size(13.0).color(ink(theme.warning())));
    }
    let title = words.say("train");
    if ui.add(if is_offered { primary(title, &theme) } else { Button::new(title) }).clicked() {
        let seed = env.next_seed();
        let means = Means { catalog: env.catalog.clone(), store: env.store.clone(), tier: env.tier, seed };
        if let Err(fault) = env.coach.begin(rules, words.of(rules).name(), means) {
            env.notice("fault-open", fault);
        }
    }
}
