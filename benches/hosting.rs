//! The real host on loopback: how soon a move reaches the other player before a crowd, and what real time costs a guest.
//!
//! It reads `/proc`, so it needs Linux.

#[path = "../tests/all/wire.rs"]
mod wire;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Context;
use rulesmith::state::Chance;
use serde_json::json;
use wire::{Hosted, Wire};

const SPECTATORS: usize = 200;
const MOVES: usize = 400;
/// It keeps each player within the host's limit on messages.
const PAUSE: Duration = Duration::from_millis(30);
const WATCHED: Duration = Duration::from_secs(10);

fn host(home: &Path, line: &str) -> Hosted {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rulesmith"));
    command.arg("host").args(line.split(' ')).env("RULESMITH_HOME", home);
    Hosted::start(command)
}

fn peak_megabytes(hosted: &Hosted) -> anyhow::Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", hosted.process.id()))?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(kilobytes.context("no status")?.parse::<f64>()? / 1024.0)
}

/// The milliseconds from sending each of some random moves until another player has unpacked the position.
fn delays(players: &mut [Wire]) -> Vec<f64> {
    let (mut chance, mut delays) = (Chance::new(1), Vec::new());
    while delays.len() < MOVES {
        std::thread::sleep(PAUSE);
        let Some(mover) = players.iter().position(|wire| wire.position["side"]["is_own_turn"] == true) else {
            players[0].send(json!({ "type": "propose", "proposal": "rematch" }));
            for wire in &mut players[1..] {
                wire.until(|position| position["side"]["question"]["is_asked"] == true);
                wire.send(json!({ "type": "answer", "agrees": true }));
            }
            players.iter_mut().for_each(|wire| wire.until(|position| position["side"]["is_over"] == false));
            continue;
        };
        let (moves, number) = (players[mover].position["board"]["moves"].clone(), players[mover].number());
        let name = &moves[chance.below(moves.as_array().map_or(1, Vec::len) as u64) as usize]["name"];
        let began = Instant::now();
        players[mover].send(json!({ "type": "move", "name": name, "number": number }));
        let other = (mover + 1) % players.len();
        players[other].reaches(number + 1);
        delays.push(began.elapsed().as_secs_f64() * 1e3);
        for wire in players.iter_mut() {
            wire.reaches(number + 1);
            wire.heard.clear();
        }
    }
    delays.sort_by(f64::total_cmp);
    delays
}

fn main() -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    println!("| With {SPECTATORS} spectators | Median ms | 99th percentile | Peak MB |\n|---|---|---|---|");
    for game in ["chess", "battleship", "hearts", "skirmish", "go"] {
        let hosted = host(home.path(), game);
        for _ in 0..SPECTATORS {
            let mut spectator = Wire::open(hosted.spectators());
            std::thread::spawn(move || while spectator.socket.read().is_ok() {});
        }
        let mut players: Vec<Wire> = hosted.urls[..hosted.urls.len() - 1].iter().map(|url| Wire::open(url)).collect();
        let delays = delays(&mut players);
        println!(
            "| `{game}` | {:.1} | {:.1} | {:.0} |",
            delays[MOVES / 2],
            delays[MOVES * 99 / 100],
            peak_megabytes(&hosted)?
        );
    }

    println!("\n| 50 by 50 | Generations a second | Pictures a second | KB a second |\n|---|---|---|---|");
    for game in ["art-of-war", "art-of-war/soup"] {
        let hosted = host(home.path(), &format!("{game} --set columns=50 --set rows=50 --seed 1"));
        let mut guest = Wire::open(&hosted.urls[0]);
        if let Some(camp) = guest.position["board"]["moves"][0]["name"].as_str().map(str::to_owned) {
            guest.play(&camp);
        }
        let (first, bytes, began, mut pictures) = (guest.number(), guest.bytes, Instant::now(), 0_u32);
        while began.elapsed() < WATCHED && guest.position["side"]["is_over"] == false {
            guest.next("position");
            pictures += 1;
        }
        let [generations, pictures, kilobytes] =
            [(guest.number() - first) as f64, pictures.into(), (guest.bytes - bytes) as f64 / 1e3]
                .map(|count| count / began.elapsed().as_secs_f64());
        println!("| `{game}` | {generations:.1} | {pictures:.1} | {kilobytes:.0} |");
    }
    Ok(())
}
