//! The command line, one file a command.
//!
//! Results go to standard output; errors, notes and progress go to standard error. The exit status
//! is 0 when done, 1 for bad rules or input, and 2 for wrong usage.

mod bench;
mod best;
mod check;
mod common;
mod diagram;
mod editor;
mod list;
mod new;
mod output;
mod perft;
mod play;
mod replay;
mod series;
mod show;
mod terminal;
mod ugi;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::game::PlayError;
use crate::ruleset::{Diagnostic, Diagnostics};
use crate::script::with_deep_stack;

/// Plays board games whose rules are TOML and Rhai. With no command, opens the window.
#[derive(Debug, Parser)]
#[command(name = "rulesmith", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play a game, in the window or in the terminal
    Play(play::Args),
    /// Open a saved game
    Replay(replay::Args),
    /// List the games and their variants
    List(list::Args),
    /// Write a small working game, or a variant, under ./rules
    New(new::Args),
    /// Find the faults in a game: load it, run its tests and play it at random
    Check(check::Args),
    /// Write the files that give an editor completion and help for a game's TOML and Rhai
    Editor(editor::Args),
    /// Print a position and its legal moves
    Show(show::Args),
    /// Choose a move
    Best(best::Args),
    /// Count the sequences of moves of one length
    Perft(perft::Args),
    /// Time random games
    Bench(bench::Args),
    /// Play a series of games between agents
    Match(series::Args),
    /// Play as an engine, in the Universal Game Interface
    Ugi(ugi::Args),
}

/// Runs the command on this process's command line.
pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => play::run(&play::Args::default()),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::New(args)) => with_deep_stack(|| new::run(&args)),
        Some(Command::Check(args)) => with_deep_stack(|| check::run(&args)),
        Some(Command::Editor(args)) => editor::run(&args),
        Some(Command::Show(args)) => with_deep_stack(|| show::run(&args)),
        Some(Command::Best(args)) => with_deep_stack(|| best::run(&args)),
        Some(Command::Perft(args)) => with_deep_stack(|| perft::run(&args)),
        Some(Command::Bench(args)) => with_deep_stack(|| bench::run(&args)),
        Some(Command::Ugi(args)) => with_deep_stack(|| ugi::run(&args)),
        Some(Command::Match(args)) => with_deep_stack(|| series::run(&args)),
    };
    outcome.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

fn report(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` has seen all that it wants.
    if error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == std::io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if error.is::<common::Failed>() {
        return ExitCode::FAILURE;
    }
    let has_heading = error.is::<Diagnostic>()
        || error.is::<Diagnostics>()
        || matches!(error.downcast_ref(), Some(PlayError::Script(_)));
    output::note(format!("{}{error:#}", if has_heading { "" } else { "error: " }));
    ExitCode::from(if error.is::<common::Usage>() { 2 } else { 1 })
}
