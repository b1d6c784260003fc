//! The desktop app.
//!
//! egui lays out each frame and draws the panels and all text. The boards are built as scenes of
//! sprites, which macroquad draws underneath. Only `window`, `glue` and `draw/renderer` need a
//! display: an [`App`] runs on any [`egui::Context`], which is how the tests drive it.

mod coach;
mod creator;
mod draw;
mod env;
mod faults;
mod glue;
mod go;
mod importer;
mod keys;
mod launch;
mod library;
mod play;
mod screen;
mod screens;
mod shell;
mod sound;
mod style;
mod text_log;
mod train_button;
mod widgets;
mod window;
mod workshop;

pub use draw::layout::{CONSOLE, WINDOW_SIZE, card_on_screen, cell_on_screen, stock_on_screen};
pub use launch::{Launch, Listener};
pub use shell::App;
pub use window::{NoWindow, open};
