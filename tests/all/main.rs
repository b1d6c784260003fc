//! All the integration tests, in one binary because each one takes long to link.

mod agents;
mod art_of_war;
mod battleship;
mod boards;
#[cfg(target_os = "linux")]
mod browser;
mod cards;
mod checking;
#[cfg(target_os = "linux")]
mod classics;
mod cli;
mod decimals;
mod desk;
mod docs;
mod endings;
mod engine;
mod evening;
mod formats;
mod frozen;
mod fuzz;
mod generated;
mod guidance;
mod hosting;
#[cfg(unix)]
mod imports;
mod inviting;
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
mod packs;
#[cfg(target_os = "linux")]
mod pages;
mod printing;
mod profiles;
mod project;
mod protect_our_planet;
mod readers;
mod records;
mod reference;
mod results;
mod rulesets;
mod saves;
mod scenes;
mod scores;
mod screens;
mod secrecy;
mod secrets;
mod selective;
mod session;
mod sides;
mod speed;
mod stats;
#[cfg(unix)]
mod strangers;
mod support;
mod table;
mod tabletop;
mod told;
mod traces;
mod training;
mod typing;
mod ugi;
mod variants;
mod verdicts;
mod war8;
#[cfg(target_os = "linux")]
mod window;
mod wire;
mod workshop;
mod xvfb;
