//! A board-game engine. A game is a folder of TOML and Rhai, compiled to native code at load.
//!
//! ```
//! let toml = r#"
//!     players = ["First", "Second"]
//!     board = { columns = 3, rows = 3 }
//!     pieces.stone = { letter = "S" }
//! "#;
//! let rhai = r#"
//!     fn moves() { offer(place, empty()); }
//!     fn place(cell) { put(cell, stone); if mine().has_line(3) { win("three in a line"); } }
//! "#;
//! let game = rulesmith::Game::from_text(toml, rhai)?;
//!
//! let mut playing = game.start(7)?;
//! for name in ["a1", "b2", "a2"] {
//!     playing.play(name)?;
//! }
//! assert_eq!(game.agent("alphabeta:depth=4", 1)?.choose(&playing)?, "a3");
//! # Ok::<(), rulesmith::Error>(())
//! ```
//!
//! A [`Match`] can be cloned to look ahead, and tells its [log](Match::log). A [`Painter`] draws it as SVG, and a
//! [`Trainer`] teaches the computer a game. The package's `examples` folder has a program for each.
//!
//! What these pages show is the whole public interface, and later versions keep it working.

#![deny(unsafe_code)]

mod api;

pub use api::{Agent, Error, Game, Match, Outcome, Painter, Painting, Trained, Trainer};

// The rest is reachable only for the sake of this package's own binary, tests and benchmarks, and may change in any
// version. Each module uses only those above it.

#[doc(hidden)]
pub mod board;

#[doc(hidden)]
pub mod ruleset;

#[doc(hidden)]
pub mod state;

#[doc(hidden)]
pub mod script;

#[doc(hidden)]
pub mod network;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod scene;

#[doc(hidden)]
pub mod search;

#[doc(hidden)]
pub mod store;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod lab;

#[doc(hidden)]
pub mod words;

#[doc(hidden)]
pub mod print;

#[doc(hidden)]
pub mod host;

#[doc(hidden)]
pub mod app;

#[doc(hidden)]
pub mod cli;
