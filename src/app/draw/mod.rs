//! Putting scenes on the screen.

pub mod canvas;
mod diagram;
pub mod layout;
pub mod renderer;
mod studio;
