//! The rulesets and the lab run of the first release, which every later version must read and play the same.
//!
//! These fixtures are never rewritten. A line of `games.txt` is a ruleset's path, a seed, a checksum of every
//! position, view and list of moves in a game and of its end, and the game's moves.

use rulesmith::{Game, Match};

use crate::support::Home;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

/// FNV-1a, which no update of a library can change.
fn absorb(sum: u64, playing: &Match) -> u64 {
    let mut moves = playing.legal_moves();
    moves.sort();
    let text = [playing.position(), playing.view(1), playing.view(2), moves.join(" ")].join("\n");
    text.bytes().fold(sum, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn the_frozen_rulesets_play_their_recorded_games() {
    let lines = std::fs::read_to_string(format!("{FOLDER}/games.txt")).unwrap();
    assert_eq!(lines.lines().count(), 60);
    for line in lines.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let game = Game::load(&format!("{FOLDER}/rules/{}", words[0]), &[]).unwrap_or_else(|it| panic!("{it}"));
        let mut playing = game.start(words[1].parse().unwrap()).unwrap();
        let mut sum = absorb(0xcbf2_9ce4_8422_2325, &playing);
        for name in &words[3..] {
            playing.play(name).unwrap_or_else(|it| panic!("{}: {it}", words[0]));
            sum = absorb(sum, &playing);
        }
        assert_eq!(format!("{sum:016x}"), words[2], "{} {}", words[0], words[1]);
    }
}

#[test]
fn the_frozen_lab_run_opens_whole() {
    let read = |name: &str| std::fs::read_to_string(format!("{FOLDER}/lab/{name}")).unwrap();
    let home = Home::new();
    home.write("report.run", &read("report.run"));
    let (found, wanted) =
        (home.json("merge report.run"), serde_json::from_str::<serde_json::Value>(&read("report.json")).unwrap());
    assert!(wanted["complete"] == true && wanted["games"] == 20);
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(&found[key], value, "{key}");
    }
}
