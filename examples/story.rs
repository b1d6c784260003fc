//! Plays some moves, tells them as the first seat knows them, and draws what it sees:
//! `cargo run --example story -- GAME FILE.svg`.

use rulesmith::{Game, Painter};

const MOVES: usize = 20;
const SEAT: usize = 1;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let game = Game::load(&arguments.next().unwrap_or_else(|| "hearts".to_owned()), &[])?;
    let mut playing = game.start(1)?;
    let mut agent = game.agent("easy", 2)?;
    for _ in 0..MOVES {
        if playing.turn().is_some() {
            playing.play(&agent.choose(&playing)?)?;
        }
    }

    for sentence in playing.log(SEAT)? {
        println!("{sentence}");
    }
    if let Some(path) = arguments.next() {
        std::fs::write(path, Painter::trusting().paint(&playing, SEAT).svg)?;
    }
    Ok(())
}
