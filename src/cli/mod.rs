//! The command line, one file a command.
//!
//! Results go to standard output; errors, notes and progress go to standard error. The exit status
//! is 0 when done, 1 for bad rules or input, and 2 for wrong usage.

mod bench;
mod best;
mod check;
mod common;
mod completions;
mod console;
mod diagram;
mod editor;
mod host;
mod lab;
mod list;
mod new;
mod output;
mod pack;
mod perft;
mod play;
mod players;
mod print;
mod replay;
mod series;
mod serving;
mod show;
mod terminal;
mod train;
mod ugi;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::game::PlayError;
use crate::ruleset::{Diagnostic, Diagnostics};
use crate::scene::media;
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
    /// Serve a game to friends, who play or watch it in a browser
    Host(host::Args),
    /// Write a game as one file, to send to someone
    Pack(pack::Args),
    /// Write a game as a PDF, to print and cut out
    Print(print::Args),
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
    /// Teach the computer a game, by having it play against itself
    Train(train::Args),
    /// Play as an engine, in the Universal Game Interface
    Ugi(ugi::Args),
    /// Measure a game by self-play: is it fair, deep and the right length?
    Report(lab::report::Args),
    /// Play two games or settings on the same seeds, and say which differences are real
    Compare(lab::compare::Args),
    /// Search a game's options for a target, and write the best as a variant
    Tune(lab::tune::Args),
    /// Find the exact result of a small game
    Solve(lab::solve::Args),
    /// Add up the shards of a report, a comparison or a match
    Merge(lab::merge::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
    /// Draw and decode files for another Rulesmith process
    #[command(name = media::HELPER_COMMAND, hide = true)]
    MediaHelper,
}

/// Lines that begin with a command's name are shown in its help.
const EXAMPLES: &str = include_str!("../../docs/examples.txt");

fn command() -> clap::Command {
    let help =
        |lines: Vec<&str>| lines.iter().fold("Examples:".to_owned(), |text, it| format!("{text}\n  rulesmith {it}"));
    let of = |name: &str| EXAMPLES.lines().filter(|it| it.split(' ').next() == Some(name)).collect::<Vec<_>>();
    let first = ["play", "new", "check", "report"].into_iter().filter_map(|it| of(it).first().copied());
    Cli::command().after_help(help(first.collect())).mut_subcommands(|it| {
        let examples = help(of(it.get_name()));
        it.after_help(examples)
    })
}

/// Runs the command on this process's command line.
pub fn run() -> ExitCode {
    let cli = Cli::from_arg_matches(&command().get_matches()).unwrap_or_else(|error| error.exit());
    let outcome = match cli.command {
        None => play::run(&play::Args::default()),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Host(args)) => host::run(&args),
        Some(Command::Pack(args)) => with_deep_stack(|| pack::run(&args)),
        Some(Command::Print(args)) => with_deep_stack(|| print::run(&args)),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::New(args)) => with_deep_stack(|| new::run(&args)),
        Some(Command::Check(args)) => with_deep_stack(|| check::run(&args)),
        Some(Command::Editor(args)) => editor::run(&args),
        Some(Command::Show(args)) => with_deep_stack(|| show::run(&args)),
        Some(Command::Best(args)) => with_deep_stack(|| best::run(&args)),
        Some(Command::Perft(args)) => with_deep_stack(|| perft::run(&args)),
        Some(Command::Bench(args)) => with_deep_stack(|| bench::run(&args)),
        Some(Command::Report(args)) => with_deep_stack(|| lab::report::run(&args)),
        Some(Command::Compare(args)) => with_deep_stack(|| lab::compare::run(&args)),
        Some(Command::Tune(args)) => with_deep_stack(|| lab::tune::run(&args)),
        Some(Command::Solve(args)) => with_deep_stack(|| lab::solve::run(&args)),
        Some(Command::Merge(args)) => with_deep_stack(|| lab::merge::run(&args)),
        Some(Command::Completions(args)) => completions::run(&args, command()),
        Some(Command::MediaHelper) => {
            media::serve(std::io::stdin().lock(), std::io::stdout().lock()).map_err(Into::into)
        }
        Some(Command::Train(args)) => with_deep_stack(|| train::run(&args)),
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
        || matches!(error.downcast_ref(), Some(PlayError::Script(_)))
        || matches!(error.downcast_ref(), Some(crate::lab::LabError::Rules(_)));
    output::note(format!("{}{error:#}", if has_heading { "" } else { "error: " }));
    ExitCode::from(if error.is::<common::Usage>() { 2 } else { 1 })
}
