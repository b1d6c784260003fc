//! The script and the baseline take turns on the same field, and must end with the same one.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rulesmith::game::{Game, Runner};
use rulesmith::ruleset::{Catalog, Seat};
use rulesmith::script::Tier;
use rulesmith::state::{Chance, State};

use crate::baseline::{self, Field, SIDE};

const GENERATIONS: u64 = 100;
const ROUNDS: usize = 301;

fn field_of(game: &Game, state: &State) -> anyhow::Result<Field> {
    let (model, soldier) = (game.model(), game.rules().all_kinds().next().context("the soup has no pieces")?);
    let side = |seat: usize| {
        let cells = model.cells_of(state, model.piece(soldier, Seat::from_index(seat)));
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&cells))
    };
    Ok(Field { sides: [side(0), side(1)] })
}

fn median_microseconds(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6 / GENERATIONS as f64
}

pub fn run() -> anyhow::Result<()> {
    ensure!(is_x86_feature_detected!("avx2"), "the baseline needs AVX2");
    let options = [format!("columns={SIDE}"), format!("rows={SIDE}"), format!("max_generations={GENERATIONS}")];
    let options =
        options.iter().map(|it| it.parse()).collect::<Result<Vec<_>, String>>().map_err(anyhow::Error::msg)?;
    let game = Game::new(Catalog::shipped().load("art-of-war/soup", &options)?, Tier::Native)?;
    let (mut runner, mut scripted, mut by_hand) = (Runner::new(&game), Vec::new(), Vec::new());
    for seed in 0..ROUNDS as u64 {
        let mut state = runner.start(seed)?;
        let mut field = field_of(&game, &state)?;

        let began = Instant::now();
        runner.play_out(&mut state, &mut Chance::new(seed))?;
        scripted.push(began.elapsed());

        let began = Instant::now();
        // SAFETY: the processor has just been seen to have AVX2.
        unsafe { baseline::advance(black_box(&mut field), GENERATIONS) };
        by_hand.push(began.elapsed());

        let played = field_of(&game, &state)?;
        ensure!(
            bytemuck::bytes_of(&field.sides) == bytemuck::bytes_of(&played.sides),
            "the fields differ for seed {seed}"
        );
    }
    let (scripted, by_hand) = (median_microseconds(scripted), median_microseconds(by_hand));
    println!("{:<32}{:>20}{:>9}", format!("art-of-war/soup, {SIDE} by {SIDE}"), "µs a generation", "ratio");
    println!("{:<32}{by_hand:>20.2}{:>9.2}", "hand-written AVX2", by_hand / scripted);
    println!("{:<32}{scripted:>20.2}{:>9.2}", "script, compiled", 1.0);
    Ok(())
}
