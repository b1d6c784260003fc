//! What people see, hear and read of a game. None of it changes the rules.

pub(super) mod art;
pub(super) mod color;
pub(super) mod display;
pub(super) mod lesson;
pub(super) mod look;
mod lookup;
pub(super) mod picture;
pub(super) mod scenario;
pub(super) mod sounds;
pub(super) mod translation;
