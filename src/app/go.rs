//! The ways between screens.

use crate::session::Terms;

/// Where a screen leads.
pub enum Go {
    Menu,
    Games,
    Setup(String),
    Play(Box<Terms>),
    Saves,
    Learn(Option<String>),
    /// The list of games, to pick one for the workshop.
    Workshops,
    Workshop(String),
    Leaderboard,
    Themes,
    Settings,
    Quit,
}
