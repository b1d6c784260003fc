//! The screens other than play and the workshop.

pub mod games;
mod leaderboard;
mod learn;
mod menu;
mod options;
mod saves;
mod seating;
mod settings;
mod setup;
mod themes;

pub use leaderboard::Standings;
pub use learn::Learn;
pub use menu::Menu;
pub use options::Options;
pub use saves::Saves;
pub use settings::Preferences;
pub use setup::Setup;
pub use themes::Themes;
