//! A player of your own, which tries each move on a clone of the match: `cargo run --example look_ahead -- GAME`.

use rulesmith::{Error, Game, Match};

const PLAYOUTS: u64 = 20;

/// How many of some random games a seat wins from here.
fn wins(game: &Game, from: &Match, seat: usize) -> Result<usize, Error> {
    let mut wins = 0;
    for seed in 0..PLAYOUTS {
        // An agent with one seed always plays one position alike.
        let mut random = game.agent("random", seed)?;
        let mut playout = from.clone();
        while playout.turn().is_some() {
            playout.play(&random.choose(&playout)?)?;
        }
        if playout.outcome().is_some_and(|outcome| outcome.winners.contains(&seat)) {
            wins += 1;
        }
    }
    Ok(wins)
}

fn main() -> anyhow::Result<()> {
    let id = std::env::args().nth(1).unwrap_or_else(|| "connect-four".to_owned());
    let game = Game::load(&id, &[])?;
    let playing = game.start(1)?;
    let Some(seat) = playing.turn() else { return Ok(()) };
    for name in playing.legal_moves() {
        let mut ahead = playing.clone();
        ahead.play(&name)?;
        println!("{name} wins {} of {PLAYOUTS}", wins(&game, &ahead, seat)?);
    }
    Ok(())
}
