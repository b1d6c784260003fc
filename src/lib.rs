//! A board-game engine. A game is a folder of TOML and Rhai, compiled to native code at load.
//!
//! ```
//! use rulesmith::game::{Game, Match};
//! use rulesmith::ruleset::Catalog;
//! use rulesmith::script::Tier;
//! use rulesmith::search::{Blueprint, Stop};
//!
//! let game = Game::new(Catalog::shipped().load("murus-gallicus", &[])?, Tier::Native)?;
//! let mut contest = Match::new(&game, 7)?;
//! contest.play_named("d1d3")?;
//!
//! let mut agent = Blueprint::new(&game, "alphabeta:depth=4")?.build(1);
//! let choice = agent.choose(&contest.view(contest.turn()), &Stop::default())?;
//! contest.play(choice.best)?;
//! assert_eq!(contest.state().ply(), 2);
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

pub mod lab;

pub mod app;

pub mod cli;
