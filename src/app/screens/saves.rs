//! The saved games: each can be continued, watched or deleted.

use egui::{Align, Context, Frame, Label, Layout, Margin, RichText, Ui};

use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::style::{bold, ink};
use crate::app::widgets::{confirm, focus_first, muted, page, scroll};
use crate::session::Terms;
use crate::store::{Save, Shelved};

pub struct Saves {
    all: Vec<Shelved>,
    /// The one that the person is being asked about deleting.
    doomed: Option<usize>,
}

pub fn game_name(save: &Save, env: &Env) -> String {
    env.library.sample(&save.game).map_or_else(|| save.rules.name.clone(), |it| env.words.of(it.game.rules()).name())
}

/// Goes on with a save, or watches it. A named one is left as it is, and play goes to a new autosave.
pub fn open(shelved: &Shelved, replay: bool, env: &mut Env) -> Option<Go> {
    let terms = Terms::of_save(&shelved.save, &env.catalog, env.tier);
    let terms =
        terms.map_err(|faults| env.notice("fault-open", format!("{}\n{faults}", shelved.path.display()))).ok()?;
    let autosave = env.store.is_autosave(&shelved.path).then(|| shelved.path.clone());
    Some(Go::Play(Box::new(Terms { replay, autosave, ..terms })))
}

fn summary(shelved: &Shelved, env: &Env) -> String {
    let (words, save, minutes) =
        (&env.words, &shelved.save, shelved.written.elapsed().unwrap_or_default().as_secs() / 60);
    let name = |it: &crate::store::Participant| {
        if it.agent == crate::search::HUMAN && !it.name.is_empty() {
            it.name.clone()
        } else {
            crate::app::words::capitalised(&words.term(it.agent.split(':').next().unwrap_or_default()))
        }
    };
    let age = match minutes {
        0..60 => words.fill("minutes-ago", [("count", minutes.into())]),
        60..1440 => words.fill("hours-ago", [("count", (minutes / 60).into())]),
        _ => words.fill("days-ago", [("count", (minutes / 1440).into())]),
    };
    let kind = if save.title.is_empty() { words.say("autosave") } else { game_name(save, env) };
    let players = save.players.iter().map(name).collect::<Vec<_>>().join(" – ");
    [kind, players, words.fill("move-count", [("count", save.length().into())]), age].join("  ·  ")
}

impl Saves {
    pub fn new(env: &mut Env) -> Self {
        let (all, faults) = env.store.saves();
        env.report(faults);
        Self { all, doomed: None }
    }

    pub fn show(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        let (words, theme) = env.look();
        if let Some(doomed) = self.doomed
            && let Some(sure) = confirm(
                context,
                &words,
                &theme,
                [words.say("ask-delete"), summary(&self.all[doomed], env), words.say("delete")],
            )
        {
            sure.then(|| {
                env.store.delete_save(&self.all[doomed].path).map_err(|fault| env.notice("fault-write", fault))
            });
            *self = Self::new(env);
        }
        let mut next = None;
        let back = page(context, &words, &words.say("saved-games"), 900.0, |ui| {
            if self.all.is_empty() {
                ui.label(muted(words.say("no-saves"), &theme).size(15.0));
            }
            scroll(ui, "saves", |ui| {
                (0..self.all.len()).for_each(|place| next = self.entry(ui, place, env).or(next.take()))
            });
        });
        next.or(back.then_some(Go::Menu))
    }

    fn entry(&mut self, ui: &mut Ui, place: usize, env: &mut Env) -> Option<Go> {
        let ((words, theme), shelved) = (env.look(), &self.all[place]);
        let title =
            if shelved.save.title.is_empty() { game_name(&shelved.save, env) } else { shelved.save.title.clone() };
        let mut replay = None;
        Frame::NONE.fill(ink(theme.panel)).corner_radius(10).inner_margin(Margin::symmetric(14, 10)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                ui.allocate_ui_with_layout(
                    [ui.available_width() - 330.0, 30.0].into(),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.add(Label::new(RichText::new(title).font(bold(16.0))).truncate());
                        ui.allocate_space(ui.available_size());
                    },
                );
                let mut button = |name, is_possible| {
                    ui.add_enabled_ui(is_possible, |ui| ui.add_sized([102.0, 30.0], egui::Button::new(words.say(name))))
                        .inner
                };
                let buttons = [button("continue", !shelved.save.over), button("watch", true), button("delete", true)];
                focus_first(&buttons[usize::from(shelved.save.over)]);
                replay = buttons[..2].iter().position(egui::Response::clicked).map(|it| it == 1);
                self.doomed = self.doomed.or(buttons[2].clicked().then_some(place));
            });
            ui.add(Label::new(muted(summary(shelved, env), &theme)).truncate());
        });
        open(shelved, replay?, env)
    }
}
