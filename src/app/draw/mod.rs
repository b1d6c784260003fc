//! Putting scenes on the screen.

pub mod canvas;
pub mod diagram;
pub mod layout;
pub mod renderer;
mod studio;
