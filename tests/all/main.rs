//! All the integration tests, in one binary because each one takes long to link.

mod agents;
mod art_of_war;
mod battleship;
mod boards;
mod cards;
mod checking;
#[cfg(target_os = "linux")]
mod classics;
mod cli;
mod decimals;
mod desk;
mod docs;
mod secrecy;
mod sides;
mod stats;
mod tabletop;

mod endings;
mod engine;
mod formats;
mod frozen;
mod fuzz;
mod generated;
mod guidance;
#[cfg(unix)]
mod imports;
mod keeping;
mod lab;
mod labels;
mod levels;
mod library;
mod limits;
mod lookahead;
mod looks;
mod media;
mod mistakes;
mod modding;
mod models;
mod narration;
mod natural;
mod networks;
mod profiles;
mod project;
mod protect_our_planet;
mod reference;
mod results;
mod rulesets;
mod saves;
mod scenes;
mod scores;
mod screens;
mod secrets;
mod selective;
mod session;
mod speed;
#[cfg(unix)]
mod strangers;
mod support;
mod table;
mod told;
mod traces;
mod training;
mod typing;
mod ugi;
mod variants;
mod war8;
#[cfg(target_os = "linux")]
mod window;
mod workshop;
mod xvfb;
