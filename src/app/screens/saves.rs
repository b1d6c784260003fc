//! The saved games: each can be continued, watched or deleted.

use egui::{Context, Label, RichText, Ui, UiBuilder, Vec2, vec2};

use super::previews::{Preview, Previews};
use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::style::{bold, ink};
use crate::app::widgets::{confirm, focus_first, muted, page, paint_card, scroll};
use crate::ruleset::Seat;
use crate::scene::Diagram;
use crate::session::Terms;
use crate::store::{Save, Shelved};

const HEIGHT: f32 = 116.0;
const BUTTON: Vec2 = vec2(110.0, 30.0);

pub struct Saves {
    /// Those with a name come first, and then the newest.
    all: Vec<Shelved>,
    previews: Previews,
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

/// What it is, how long it is and how old.
fn summary(shelved: &Shelved, env: &Env) -> String {
    let (words, save) = (&env.words, &shelved.save);
    let kind = if save.title.is_empty() { words.say("autosave") } else { game_name(save, env) };
    let age = words.age(shelved.written.elapsed().unwrap_or_default());
    [kind, words.fill("move-count", [("count", save.length().into())]), age].join("  ·  ")
}

/// The result, or whose turn it is.
fn standing(save: &Save, Preview { game, state, .. }: &Preview, env: &Env) -> String {
    let words = env.words.of(game.rules());
    let name = |seat: Seat| {
        let player = game.rules().moving_seats().zip(&save.players).find(|(chair, _)| *chair == seat);
        player.map_or_else(|| words.seat(seat), |(_, player)| env.words.participant(player))
    };
    match state.outcome().map(|outcome| words.outcome(game.model(), outcome, name)) {
        Some((result, reason)) if reason.is_empty() => result,
        Some((result, reason)) => format!("{result}  ·  {reason}"),
        None => env.words.fill("to-move", [("name", name(state.turn()).into())]),
    }
}

impl Saves {
    pub fn new(env: &mut Env) -> Self {
        let (mut all, faults) = env.store.saves();
        all.sort_by_key(|shelved| shelved.save.title.is_empty());
        env.report(faults);
        Self { all, previews: Previews::default(), doomed: None }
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
            *self = Self { previews: std::mem::take(&mut self.previews), ..Self::new(env) };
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
        let (save, (_, rect)) = (&shelved.save, ui.allocate_space(vec2(ui.available_width(), HEIGHT)));
        paint_card(ui, rect, false, &theme);
        let (picture, rest) = rect.shrink(10.0).split_left_right_at_x(rect.left() + HEIGHT - 10.0);
        let (text, buttons) = rest.with_min_x(rest.left() + 14.0).split_left_right_at_x(rest.right() - BUTTON.x);
        let preview = ui.is_rect_visible(rect).then(|| self.previews.get(shelved, env)).flatten();
        if let Some(Preview { game, state, side }) = preview {
            let diagram = Diagram { panel: (0, *side), ..Diagram::new(game.model(), state) };
            diagram.show(ui, picture, &theme, &mut env.canvas);
        }

        let mut column = ui.new_child(UiBuilder::new().max_rect(text.with_max_x(text.right() - 10.0)));
        column.spacing_mut().item_spacing.y = 5.0;
        let title = if save.title.is_empty() { game_name(save, env) } else { save.title.clone() };
        let players: Vec<String> = save.players.iter().map(|player| words.participant(player)).collect();
        let standing = preview.map(|preview| standing(save, preview, env)).unwrap_or_default();
        for line in [
            RichText::new(title).font(bold(17.0)),
            RichText::new(standing).color(ink(if save.over { theme.accent } else { theme.text })),
            muted(players.join(" – "), &theme),
            muted(summary(shelved, env), &theme),
        ] {
            column.add(Label::new(line).truncate());
        }

        let mut column = ui.new_child(UiBuilder::new().id_salt(place).max_rect(buttons));
        column.spacing_mut().item_spacing.y = 3.0;
        let mut button = |name: &str, is_possible: bool| {
            column.add_enabled_ui(is_possible, |ui| ui.add_sized(BUTTON, egui::Button::new(words.say(name)))).inner
        };
        let [go_on, watch, delete] = [button("continue", !save.over), button("watch", true), button("delete", true)];
        focus_first(if save.over { &watch } else { &go_on });
        self.doomed = self.doomed.or(delete.clicked().then_some(place));
        (go_on.clicked() || watch.clicked()).then(|| open(shelved, watch.clicked(), env))?
    }
}
