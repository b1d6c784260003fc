//! All the integration tests, in one binary because each one takes long to link.

mod agents;
mod art_of_war;
mod battleship;
mod cli;
mod desk;
mod docs;
mod engine;
mod frozen;
mod fuzz;
mod generated;
mod lab;
mod library;
mod limits;
mod mistakes;
mod modding;
mod project;
mod protect_our_planet;
mod reference;
mod rulesets;
mod saves;
mod screens;
mod secrets;
mod speed;
#[cfg(unix)]
mod strangers;
mod support;
mod table;
mod typing;
mod ugi;
mod variants;
mod war8;
#[cfg(target_os = "linux")]
mod window;
mod workshop;
