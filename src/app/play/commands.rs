//! What a person can do besides moving, and the questions that come first.

use egui::{Context, Key};

use super::Play;
use crate::app::env::Env;
use crate::app::screens::Go;
use crate::app::table::Table;
use crate::app::widgets::{self, confirm, dialog, pressed, pressed_with_command, primary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Hint,
    Flip,
    Save,
    Resign,
    Restart,
    Keys,
    Menu,
    Console,
    Secrets,
    /// Show the position after this many events.
    LookAt(usize),
}

/// The buttons beside the board: each command with the name of its message and its key.
pub const BUTTONS: [(Command, &str, Key); 9] = [
    (Command::Undo, "undo", Key::U),
    (Command::Redo, "redo", Key::Y),
    (Command::Hint, "hint", Key::H),
    (Command::Flip, "flip", Key::F),
    (Command::Save, "save", Key::V),
    (Command::Keys, "keys", Key::K),
    (Command::Resign, "resign", Key::G),
    (Command::Restart, "restart", Key::R),
    (Command::Menu, "menu", Key::Escape),
];

/// The other keys, for the list that K shows.
const MORE_KEYS: [(&str, &str); 8] = [
    ("← ↑ → ↓  Enter", "keys-board"),
    ("P", "keys-panel"),
    ("Z", "rotate"),
    ("+  −", "keys-zoom"),
    ("Home  ,  .  End", "keys-review"),
    ("Space  S", "keys-pause"),
    ("Tab", "keys-tab"),
    ("C", "console"),
];

pub enum Question {
    Confirm(Command),
    /// What to call the save.
    Title(String),
    Keys,
}

/// The command that a key stands for, if one was pressed.
pub fn typed(context: &Context, table: &Table) -> Option<Command> {
    let (at, all) = (table.displayed().events().len(), table.contest().events().len());
    let (back, on) = (Command::LookAt(at.saturating_sub(1)), Command::LookAt(at + 1));
    let others = [
        (Command::Console, Key::C),
        (Command::Secrets, Key::D),
        (Command::LookAt(0), Key::Home),
        (back, Key::Comma),
        (on, Key::Period),
        (Command::LookAt(all), Key::End),
    ];
    let arrows = [(back, Key::ArrowLeft), (on, Key::ArrowRight)]
        .into_iter()
        .filter(|_| table.is_reviewing() || table.contest().turn().is_none());
    let with_command = [(Command::Undo, Key::Z), (Command::Redo, Key::Y), (Command::Save, Key::S)];
    let mut plain = BUTTONS.map(|it| (it.0, it.2)).into_iter().chain(others).chain(arrows);
    with_command
        .into_iter()
        .find(|it| pressed_with_command(context, it.1))
        .or_else(|| plain.find(|it| pressed(context, it.1)))
        .map(|it| it.0)
}

impl Command {
    pub fn is_possible(self, table: &Table) -> bool {
        let rules = table.game().rules();
        match self {
            Self::Undo => table.can_undo(),
            Self::Redo => table.can_redo(),
            Self::Hint => table.person_to_move().is_some(),
            Self::Resign => table.resigner().is_some(),
            Self::Secrets => rules.look.reveal && rules.has_secrets() && table.people().len() < 2,
            _ => true,
        }
    }

    /// The name of the question to ask before it, if there is one.
    fn question(self, table: &Table) -> Option<&'static str> {
        let (game, is_on) = (table.game(), table.contest().turn().is_some());
        let tells = !game.traits().is_certain();
        match self {
            Self::Restart if is_on && !table.contest().events().is_empty() => Some("ask-restart"),
            Self::Resign => Some("ask-resign"),
            Self::Undo if tells && is_on && table.opening.rated => Some("ask-undo"),
            _ => None,
        }
    }
}

impl Play {
    pub(super) fn obey(&mut self, command: Command, env: &mut Env) -> Option<Go> {
        env.lively = true;
        if !command.is_possible(&self.table) {
            None
        } else if command.question(&self.table).is_some() {
            self.question = Some(Question::Confirm(command));
            None
        } else {
            self.carry_out(command, env)
        }
    }

    pub(super) fn carry_out(&mut self, command: Command, env: &mut Env) -> Option<Go> {
        match command {
            Command::Undo => self.table.undo(),
            Command::Redo => self
                .table
                .redo()
                .unwrap_or_else(|name| env.toast(env.words.fill("cannot-redo", [("move", name.into())]))),
            Command::Hint => self.table.ask_for_hint(),
            Command::Flip => self.boards.flipped ^= self.boards.can_flip,
            Command::Save => self.question = Some(Question::Title(env.words.of(self.table.game().rules()).name())),
            Command::Resign => self.table.resign(),
            Command::Restart => return Some(Go::Play(Box::new(self.table.rematch()))),
            Command::Keys => self.question = Some(Question::Keys),
            Command::Menu => return Some(Go::Menu),
            Command::Console => self.console.is_open ^= true,
            Command::Secrets => self.table.toggle_secrets(),
            Command::LookAt(events) => self.table.look_at(events),
        }
        None
    }

    /// Shows the open question, if there is one.
    pub(super) fn ask(&mut self, context: &Context, env: &mut Env) -> Option<Go> {
        let (words, theme) = env.look();
        match self.question.take()? {
            Question::Confirm(command) => {
                let key = command.question(&self.table)?;
                let action = BUTTONS.iter().find(|it| it.0 == command).map_or(key, |it| it.1);
                match confirm(context, &words, &theme, [key, &format!("{key}-text"), action].map(|it| words.say(it))) {
                    Some(true) => return self.carry_out(command, env),
                    Some(false) => {}
                    None => self.question = Some(Question::Confirm(command)),
                }
            }
            Question::Title(mut title) => {
                let answer = dialog(context, &words.say("ask-title"), 380.0, |ui| {
                    let field = ui.add(widgets::text_field(&mut title, f32::INFINITY));
                    let entered = pressed(context, Key::Enter);
                    widgets::focus_first(&field);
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
        let mut save = self.table.save();
        save.title = if title.trim().is_empty() { env.words.of(self.table.game().rules()).name() } else { title };
        match env.store.keep_named(&save) {
            Ok(_) => env.toast(env.words.fill("saved-as", [("title", save.title.into())])),
            Err(fault) => env.notice("fault-write", fault),
        }
    }
}

/// Returns whether the list stays open.
fn list_keys(context: &Context, env: &Env) -> bool {
    let stays = dialog(context, &env.words.say("keys"), 520.0, |ui| {
        egui::ScrollArea::vertical().max_height((context.screen_rect().height() - 190.0).max(80.0)).show(ui, |ui| {
            egui::Grid::new("keys").min_row_height(18.0).spacing([24.0, 4.0]).show(ui, |ui| {
                for (keys, meaning) in MORE_KEYS.into_iter().chain(BUTTONS.map(|it| (it.2.name(), it.1))) {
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
