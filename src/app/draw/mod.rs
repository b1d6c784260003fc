//! Drawing boards: where cells lie, the sprites of a position, and putting them on the screen.

pub mod animation;
pub mod atlas;
pub mod canvas;
mod coordinates;
pub mod diagram;
pub mod layout;
pub mod renderer;
pub mod scene;
mod studio;
