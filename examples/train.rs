//! Trains the computer for five seconds, and asks it for a move: `cargo run --release --example train -- GAME`.

use std::time::Duration;

use rulesmith::{Game, Trainer};

fn main() -> anyhow::Result<()> {
    let id = std::env::args().nth(1).unwrap_or_else(|| "tic-tac-toe".to_owned());
    let game = Game::load(&id, &[])?;
    let trained = Trainer::new(&game).time(Duration::from_secs(5)).seed(1).run()?;
    println!("It practised {} games.", trained.games());
    if let Some(score) = trained.score() {
        println!("It scored {:.0}% against the best agent so far.", 100.0 * score);
    }

    // `trained.keep()` would keep the network for the app and for later programs.
    let mut agent = trained.game().agent("trained:time=100ms", 2)?;
    println!("It opens with {}.", agent.choose(&game.start(1)?)?);
    Ok(())
}
