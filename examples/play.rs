//! Loads a game and has the computer play every seat: `cargo run --example play -- GAME`.

use rulesmith::{Error, Game};

fn play(id: &str) -> Result<(), Error> {
    let game = Game::load(id, &[])?;
    let (mut playing, mut agent) = (game.start(1)?, game.agent("medium", 2)?);
    while let Some(seat) = playing.turn() {
        let chosen = agent.choose(&playing)?;
        println!("{}: {chosen}", game.players()[seat - 1]);
        playing.play(&chosen)?;
    }
    if let Some(outcome) = playing.outcome() {
        println!("Winning seats: {:?} ({})", outcome.winners, outcome.reason);
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    let id = std::env::args().nth(1).unwrap_or_else(|| "murus-gallicus".to_owned());
    play(&id)
        .map_err(|error| eprintln!("{error}"))
        .map_or(std::process::ExitCode::FAILURE, |()| std::process::ExitCode::SUCCESS)
}
