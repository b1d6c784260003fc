//! All the integration tests, in one binary because each one takes long to link.

mod agents;
mod art_of_war;
mod battleship;
mod cli;
mod engine;
mod generated;
mod limits;
mod mistakes;
mod project;
mod protect_our_planet;
mod reference;
mod rulesets;
mod secrets;
mod support;
mod variants;
mod war8;
#[cfg(target_os = "linux")]
mod window;
