//! `cargo bench --bench playouts`: random games a second on one thread, as ratios within one run.
//!
//! The contenders take turns in short rounds, so that a busy machine slows them all alike, and
//! each figure is the median of its rounds.

mod baseline;

use std::time::{Duration, Instant};

use anyhow::Context;
use rulesmith::game::Contest;
use rulesmith::game::Game;
use rulesmith::game::Start;
use rulesmith::lab::{Speed, bench};
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;
use rulesmith::search::{Blueprint, Stop};
use rulesmith::state::Chance;

const ROUNDS: u64 = 9;
const ROUND: Duration = Duration::from_millis(400);

type Contender<'a> = &'a dyn Fn(u64) -> anyhow::Result<Speed>;

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Each contender's median round.
fn race<const N: usize>(contenders: [Contender<'_>; N]) -> anyhow::Result<[Speed; N]> {
    let mut rounds = [const { Vec::new() }; N];
    for seed in 0..ROUNDS {
        for (contender, rounds) in contenders.iter().zip(&mut rounds) {
            rounds.push(contender(seed)?);
        }
    }
    Ok(rounds.map(|mut rounds| {
        rounds.sort_by(|a, b| a.moves_per_second().total_cmp(&b.moves_per_second()));
        rounds[rounds.len() / 2]
    }))
}

fn load(id: &str, settings: &[&str], tier: Tier) -> anyhow::Result<Game> {
    let settings =
        settings.iter().map(|it| it.parse()).collect::<Result<Vec<_>, String>>().map_err(anyhow::Error::msg)?;
    Ok(Game::new(Catalog::shipped().load(id, &settings)?, tier)?)
}

fn scripted(game: Game) -> impl Fn(u64) -> anyhow::Result<Speed> {
    move |seed| Ok(bench(&game, &Start::default(), ROUND, seed, 1)?)
}

fn by_hand(seed: u64) -> anyhow::Result<Speed> {
    const BATCH: u64 = 1000;
    let (mut chance, mut speed, began) = (Chance::new(seed), Speed::default(), Instant::now());
    while speed.elapsed < ROUND {
        speed.moves += baseline::play(&mut chance, BATCH).context("the baseline needs POPCNT and BMI2")?;
        (speed.games, speed.elapsed) = (speed.games + BATCH, began.elapsed());
    }
    Ok(speed)
}

fn against_the_baseline() -> anyhow::Result<()> {
    let native = scripted(load("murus-gallicus", &[], Tier::Native)?);
    let interpreted = scripted(load("murus-gallicus", &[], Tier::Interpreted)?);
    let speeds = race([&by_hand, &native, &interpreted])?;
    println!("{:<32}{:>12}{:>13}{:>11}", "Murus Gallicus", "games/s", "mean length", "ratio");
    for (name, speed) in ["hand-written bitboards", "script, compiled", "script, interpreted"].iter().zip(speeds) {
        let ratio = speeds[1].games_per_second() / speed.games_per_second();
        println!("{name:<32}{:>12.0}{:>13.1}{ratio:>11.2}", speed.games_per_second(), speed.mean_length());
    }
    Ok(())
}

fn every_ruleset() -> anyhow::Result<()> {
    println!("\n{:<32}{:>12}{:>13}{:>11}{:>9}", "Ruleset", "games/s", "moves/s", "load ms", "native");
    for id in Catalog::shipped().ids() {
        let timed = |_| {
            let began = Instant::now();
            load(&id, &[], Tier::Native).map(|_| began.elapsed().as_secs_f64() * 1e3)
        };
        let load_ms = median((0..ROUNDS).map(timed).collect::<Result<_, _>>()?);
        let game = load(&id, &[], Tier::Native)?;
        let native = game.program().is_native();
        let [speed] = race([&scripted(game)])?;
        println!(
            "{id:<32}{:>12.1}{:>13.0}{load_ms:>11.1}{native:>9}",
            speed.games_per_second(),
            speed.moves_per_second()
        );
    }
    Ok(())
}

/// The cost of a cell in a generation must not grow with the board.
fn large_automata() -> anyhow::Result<()> {
    let soup = |side: u32| {
        let options = [format!("columns={side}"), format!("rows={side}"), "max_generations=200".to_owned()];
        load("art-of-war/soup", &options.each_ref().map(String::as_str), Tier::Native).map(scripted)
    };
    let (sides, speeds) = ([256.0, 1024.0], race([&soup(256)?, &soup(1024)?])?);
    let costs = [0, 1].map(|it| 1e9 / (speeds[it].moves_per_second() * sides[it] * sides[it]));
    println!("\n{:<32}{:>12}{:>13}", "art-of-war/soup", "ns a cell", "ratio");
    for (side, cost) in sides.into_iter().zip(costs) {
        println!("{:<32}{cost:>12.3}{:>13.2}", format!("{side} by {side}"), cost / costs[0]);
    }
    Ok(())
}

fn searches() -> anyhow::Result<()> {
    const TIME: Duration = Duration::from_millis(100);
    println!(
        "\n| `expert` at 100 ms a move | Nodes a second | On two threads | Worst overrun, ms |\n|---|---|---|---|"
    );
    for id in Catalog::shipped().ids().iter().filter(|it| !it.contains('/')) {
        let (game, mut speeds, mut worst) = (load(id, &[], Tier::Native)?, Vec::new(), Duration::ZERO);
        for threads in [1, 2] {
            let mut agent =
                Blueprint::new(&game, &format!("expert:time={}ms,threads={threads}", TIME.as_millis()))?.build(1);
            let (mut contest, mut nodes, mut spent) = (Contest::new(&game, 1)?, 0, Duration::ZERO);
            while contest.turn().is_some() && contest.events().len() < 12 {
                let (view, began) = (contest.view(contest.turn()), Instant::now());
                let choice = agent.choose(&view, &Stop::default())?;
                (nodes, spent, worst) =
                    (nodes + choice.nodes, spent + began.elapsed(), worst.max(began.elapsed().saturating_sub(TIME)));
                contest.play(choice.best)?;
            }
            speeds.push(nodes as f64 / spent.as_secs_f64());
        }
        if speeds[0] > 0.0 {
            println!(
                "| {id} | {:.0} | {:.2} times | {:.1} |",
                speeds[0],
                speeds[1] / speeds[0],
                worst.as_secs_f64() * 1e3
            );
        }
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    against_the_baseline()?;
    large_automata()?;
    every_ruleset()?;
    searches()
}
