//! Carrying out what a person has pressed, and the questions that come first.

use egui::{Context, Key};

use super::Play;
use super::controls::{BUTTONS, Control, OTHERS, Question};
use super::ending::Ending;
use super::header::name_of;
use super::review::ReviewPanel;
use crate::app::env::Env;
use crate::app::go::Go;
use crate::app::widgets::{self, confirm, dialog, pressed, primary};
use crate::session::Command;

/// The other keys, for the list that K shows.
const MORE_KEYS: [(&str, &str); 9] = [
    ("← ↑ → ↓  Enter", "keys-board"),
    ("P", "keys-panel"),
    ("Z", "rotate"),
    ("+  −", "keys-zoom"),
    ("Home  ,  .  End", "keys-review"),
    ("Space  S", "keys-pause"),
    ("Tab", "keys-tab"),
    ("C", "console"),
    ("F11", "full-screen"),
];

impl Play {
    pub(super) fn obey(&mut self, control: Control, env: &mut Env) -> Option<Go> {
        env.lively = true;
        if !control.is_possible(&self.session) {
            None
        } else if control.question(&self.session).is_some() {
            self.question = Some(Question::Confirm(control));
            None
        } else {
            self.carry_out(control, env)
        }
    }

    pub(super) fn carry_out(&mut self, control: Control, env: &mut Env) -> Option<Go> {
        match control {
            Control::Flip => self.boards.flipped ^= self.boards.can_flip,
            Control::Save => self.question = Some(Question::Title(env.words.of(self.session.game().rules()).name())),
            Control::Restart => return Some(self.rematch(env)),
            Control::Invite => self.open_invite(env),
            Control::Keys => self.question = Some(Question::Keys),
            Control::Menu => return Some(Go::Menu),
            Control::Rules => return Some(Go::RulesInPlay(self.session.game().rules().id.clone())),
            Control::Settings => return Some(Go::SettingsInPlay),
            Control::Result if self.ending.is_some() => self.ending = None,
            Control::Result => {
                self.session.obey(Command::LookAt(usize::MAX));
                self.ending = Some(Ending::brought_back());
            }
            Control::Review => {
                self.ending = None;
                self.review = self.review.take().or_else(|| ReviewPanel::begin(&self.session));
            }
            Control::Console => self.console.is_open ^= true,
            _ => self.session.obey(control.for_session()?),
        }
        None
    }

    /// Shows the open question, if there is one.
    pub(super) fn ask(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        let (words, theme) = env.look();
        match self.question.take()? {
            Question::Confirm(control) => {
                let key = control.question(&self.session)?;
                let action = match key {
                    "ask-agree" => "accept-draw",
                    "ask-draw" => "make-offer",
                    _ => BUTTONS.iter().find(|it| it.0 == control).map_or(key, |it| it.1),
                };
                let asker = self.session.turn().map(|seat| name_of(&self.session, &words, seat)).unwrap_or_default();
                let texts =
                    [key, &format!("{key}-text"), action].map(|it| words.fill(it, [("name", asker.as_str().into())]));
                match confirm(context, &words, &theme, texts) {
                    Some(true) => return self.carry_out(control, env),
                    Some(false) => {}
                    None => self.question = Some(Question::Confirm(control)),
                }
            }
            Question::Title(mut title) => {
                let answer = dialog(context, &words.say("ask-title"), 380.0, |ui| {
                    let field = ui.add(widgets::text_field(&mut title, f32::INFINITY));
                    let entered = pressed(context, Key::Enter);
                    widgets::focus_first(&field);
                    widgets::select_on_focus(&field, &title);
                    let buttons = ui.horizontal(|ui| {
                        (ui.add(primary(words.say("save"), &theme)).clicked(), ui.button(words.say("cancel")).clicked())
                    });
                    (entered || buttons.inner.0 || buttons.inner.1).then_some(!buttons.inner.1)
                });
                match answer {
                    Some(Some(true)) => self.save_as(title, env),
                    Some(None) => self.question = Some(Question::Title(title)),
                    _ => {}
                }
            }
            Question::Keys => self.question = list_keys(context, env).then_some(Question::Keys),
        }
        None
    }

    fn save_as(&self, title: String, env: &mut Env) {
        let title = if title.trim().is_empty() { env.words.of(self.session.game().rules()).name() } else { title };
        match self.session.save_as(&env.store, &title) {
            Ok(_) => env.toast(env.words.fill("saved-as", [("title", title.into())])),
            Err(fault) => env.notice("fault-write", fault),
        }
    }
}

/// Returns whether the list stays open.
fn list_keys(context: &Context, env: &Env) -> bool {
    let stays = dialog(context, &env.words.say("keys"), 520.0, |ui| {
        let height = (context.screen_rect().height() - 190.0).max(80.0);
        egui::ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
            egui::Grid::new("keys").min_row_height(18.0).spacing([24.0, 4.0]).show(ui, |ui| {
                let controls = BUTTONS.into_iter().chain(OTHERS).map(|(_, meaning, key)| (key.name(), meaning));
                for (keys, meaning) in MORE_KEYS.into_iter().chain(controls) {
                    ui.label(egui::RichText::new(keys).color(crate::app::style::ink(env.theme.accent)));
                    ui.label(env.words.say(meaning));
                    ui.end_row();
                }
            });
            widgets::follow_page_keys(ui);
        });
        let close = ui.button(env.words.say("close"));
        widgets::focus_first(&close);
        !close.clicked() && !pressed(context, Key::K)
    });
    stays == Some(true)
}
