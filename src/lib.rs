//! A board-game engine. A game is a folder of TOML and Rhai, compiled to native code at load.
//!
//! ```
//! use rulesmith::game::{Game, Match};
//! use rulesmith::ruleset::Catalog;
//! use rulesmith::script::Tier;
//! use rulesmith::search::{Blueprint, Stop};
//!
//! let toml = r#"
//!     players = ["First", "Second"]
//!     board = { columns = 3, rows = 3 }
//!     pieces.stone = { letter = "S" }
//! "#;
//! let rhai = r#"
//!     fn moves() { offer(place, empty()); }
//!     fn place(cell) { put(cell, stone); if mine().has_line(3) { win("three in a line"); } }
//! "#;
//! let rules = Catalog::shipped().load_files(&[("game.toml", toml), ("rules.rhai", rhai)], &[])?;
//! let game = Game::new(rules, Tier::Native)?;
//!
//! let mut contest = Match::new(&game, 7)?;
//! for name in ["a1", "b2", "a2"] {
//!     contest.play_named(name)?;
//! }
//! let mut agent = Blueprint::new(&game, "alphabeta:depth=4")?.build(1);
//! let choice = agent.choose(&contest.view(contest.turn()), &Stop::default())?;
//! assert_eq!(game.model().move_name(choice.best), "a3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module uses only those above it in this list.
#![deny(unsafe_code)]

pub mod board;

pub mod ruleset;

pub mod state;

pub mod script;

pub mod game;

pub mod search;

pub mod store;

pub mod lab;

pub mod app;

pub mod cli;
