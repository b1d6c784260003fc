//! The screens other than play and the workshop.

mod filter;
mod games;
mod leaderboard;
mod learn;
mod menu;
mod options;
mod previews;
mod saves;
mod seating;
mod settings;
mod setup;
mod themes;
mod timing;

pub use games::Games;
pub use leaderboard::Standings;
pub use learn::Learn;
pub use menu::Menu;
pub use options::Options;
pub use saves::Saves;
pub use settings::Preferences;
pub use setup::{Setup, usual_terms};
pub use themes::Themes;
