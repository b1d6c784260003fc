//! The ways between screens.

use crate::session::Terms;

/// Where a screen leads.
pub enum Go {
    Menu,
    Games,
    Setup(String),
    /// A game at once, against its usual opponent.
    Start(String),
    Play(Box<Terms>),
    /// A game from the workshop, which waits for the person to come back.
    Watch(Box<Terms>),
    Saves,
    Learn(Option<String>),
    /// The list of games, to pick one for the workshop.
    Workshops,
    Workshop(String),
    /// The workshop, at a game's files.
    Edit(String),
    Leaderboard,
    Themes,
    Settings,
    /// The rules of the game that is being played. It waits, as it does for the next one.
    RulesInPlay(String),
    SettingsInPlay,
    Quit,
}
