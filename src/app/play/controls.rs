//! The buttons beside the board, and the keys that stand for them.

use egui::{Context, Key, Modifiers};

use crate::app::widgets::{pressed, pressed_with_command};
use crate::session::{Command, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Undo,
    Redo,
    Hint,
    Flip,
    Save,
    Draw,
    Resign,
    Restart,
    Invite,
    Rules,
    Settings,
    /// Bring the result back, once it has been put away.
    Result,
    Review,
    Keys,
    Menu,
    Console,
    Secrets,
    /// Show the position after this many events.
    LookAt(usize),
}

/// The buttons beside the board: each control with the name of its message and its key.
pub const BUTTONS: [(Control, &str, Key); 9] = [
    (Control::Undo, "undo", Key::U),
    (Control::Redo, "redo", Key::Y),
    (Control::Hint, "hint", Key::H),
    (Control::Flip, "flip", Key::F),
    (Control::Save, "save", Key::V),
    (Control::Keys, "keys", Key::K),
    (Control::Draw, "offer-draw", Key::O),
    (Control::Resign, "resign", Key::G),
    (Control::Restart, "restart", Key::R),
];

/// The controls that have their buttons elsewhere.
pub const OTHERS: [(Control, &str, Key); 6] = [
    (Control::Invite, "invite", Key::N),
    (Control::Rules, "rules", Key::I),
    (Control::Settings, "settings", Key::T),
    (Control::Result, "result", Key::E),
    (Control::Review, "review", Key::A),
    (Control::Menu, "menu", Key::Escape),
];

/// The control that a key stands for, if one was pressed.
pub fn typed(context: &Context, session: &Session) -> Option<Control> {
    let (at, all) = (session.snapshot().shown_events(), session.snapshot().record.len());
    let (back, on) = (Control::LookAt(at.saturating_sub(1)), Control::LookAt(at + 1));
    let others = [
        (Control::Console, Key::C),
        (Control::Secrets, Key::D),
        (Control::LookAt(0), Key::Home),
        (back, Key::Comma),
        (on, Key::Period),
        (Control::LookAt(all), Key::End),
    ];
    let arrows = [(back, Key::ArrowLeft), (on, Key::ArrowRight)]
        .into_iter()
        .filter(|_| session.snapshot().is_review() || session.turn().is_none());
    if context.input_mut(|input| input.consume_key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)) {
        return Some(Control::Redo);
    }
    let with_command = [(Control::Undo, Key::Z), (Control::Redo, Key::Y), (Control::Save, Key::S)];
    let mut plain =
        BUTTONS.into_iter().chain(OTHERS).map(|(control, _, key)| (control, key)).chain(others).chain(arrows);
    with_command
        .into_iter()
        .find(|it| pressed_with_command(context, it.1))
        .or_else(|| plain.find(|it| pressed(context, it.1)))
        .map(|it| it.0)
}

impl Control {
    /// What it asks of the session, unless it is the window's own business.
    pub fn for_session(self) -> Option<Command> {
        Some(match self {
            Self::Undo => Command::Undo,
            Self::Redo => Command::Redo,
            Self::Hint => Command::Hint,
            Self::Resign => Command::Resign,
            Self::Draw => Command::OfferDraw,
            Self::Secrets => Command::ToggleSecrets,
            Self::LookAt(events) => Command::LookAt(events),
            Self::Flip | Self::Save | Self::Restart | Self::Keys | Self::Menu | Self::Console => return None,
            Self::Invite | Self::Rules | Self::Settings | Self::Result | Self::Review => return None,
        })
    }

    pub fn is_possible(self, session: &Session) -> bool {
        match self {
            Self::Result => session.turn().is_none(),
            Self::Review => session.can_be_reviewed(),
            _ => self.for_session().is_none_or(|command| session.allows(&command)),
        }
    }

    /// The name of the question to ask before it, if there is one.
    pub fn question(self, session: &Session) -> Option<&'static str> {
        let (game, is_on) = (session.game(), session.turn().is_some());
        let tells = !game.traits().is_certain();
        match self {
            Self::Restart if is_on && !session.snapshot().record.is_empty() => Some("ask-restart"),
            Self::Resign => Some("ask-resign"),
            Self::Draw | Self::Undo if session.seating().has_guests() => None,
            Self::Draw if session.seating().people().len() > 1 => Some("ask-agree"),
            Self::Draw => Some("ask-draw"),
            Self::Undo if tells && is_on && session.is_rated() => Some("ask-undo"),
            _ => None,
        }
    }
}

pub enum Question {
    Confirm(Control),
    /// What to call the save.
    Title(String),
    Keys,
}
