//! The rulesets and the stored files of each release, which every later version must read and play the same.
//!
//! These fixtures are never rewritten. A line of `games.txt` is a ruleset's path, a seed, a checksum of every
//! position, view and list of moves in a game and of its end, and the game's moves.

use rulesmith::ruleset::{Catalog, Ruleset};
use rulesmith::script::Tier;
use rulesmith::store::{Save, Store, Verdict};
use rulesmith::{Game, Match};

use crate::support::{Home, position};
use crate::wire::{Hosted, Wire};

const FIRST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
const SECOND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-2");

fn read(folder: &str, name: &str) -> String {
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

/// A data folder with a copy of some of a release's folders.
fn home_with(release: &str, folders: &[&str]) -> Home {
    let home = Home::new();
    for folder in folders {
        std::fs::create_dir(home.path(folder)).unwrap();
        for file in std::fs::read_dir(format!("{release}/{folder}")).unwrap().flatten() {
            std::fs::copy(file.path(), home.path(folder).join(file.file_name())).unwrap();
        }
    }
    home
}

/// FNV-1a, which no update of a library can change.
fn absorb(sum: u64, playing: &Match) -> u64 {
    let mut moves = playing.legal_moves();
    moves.sort();
    let text = [playing.position(), playing.view(1), playing.view(2), moves.join(" ")].join("\n");
    text.bytes().fold(sum, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn the_frozen_rulesets_play_their_recorded_games() {
    for (release, count) in [(FIRST, 60), (SECOND, 98)] {
        let lines = read(release, "games.txt");
        assert_eq!(lines.lines().count(), count);
        for line in lines.lines() {
            let words: Vec<&str> = line.split(' ').collect();
            let game = Game::load(&format!("{release}/{}", path_in(release, words[0])), &[]);
            let mut playing = game.unwrap_or_else(|it| panic!("{it}")).start(words[1].parse().unwrap()).unwrap();
            let mut sum = absorb(0xcbf2_9ce4_8422_2325, &playing);
            for name in &words[3..] {
                playing.play(name).unwrap_or_else(|it| panic!("{}: {it}", words[0]));
                sum = absorb(sum, &playing);
            }
            assert_eq!(format!("{sum:016x}"), words[2], "{} {}", words[0], words[1]);
        }
    }
}

/// The first release had no packs, and so its paths begin in `rules`.
fn path_in(release: &str, path: &str) -> String {
    if release == FIRST { format!("rules/{path}") } else { path.to_owned() }
}

#[test]
fn the_frozen_lab_runs_open_whole() {
    for (release, runs, result) in [
        (FIRST, "lab/report.run", "lab/report.json"),
        (SECOND, "lab/report.run", "lab/report.json"),
        (SECOND, "lab/compare-1.run lab/compare-2.run", "lab/compare.json"),
        (SECOND, "lab/match-1.run lab/match-2.run", "lab/match.json"),
    ] {
        let found = home_with(release, &["lab"]).json(&format!("merge {runs}"));
        let wanted: serde_json::Value = serde_json::from_str(&read(release, result)).unwrap();
        assert!(wanted["games"].as_u64() >= Some(10));
        // Findings are text for people, which may change.
        for (key, value) in wanted.as_object().unwrap().iter().filter(|it| release == FIRST || it.0 != "findings") {
            assert_eq!(&found[key], value, "{runs}: {key}");
        }
    }
}

fn last_position(save: &Save) -> String {
    let rules = Ruleset::from_bundle(&save.rules, &save.game, &save.settings()).unwrap();
    position(&save.start().begin(&rulesmith::game::Game::new(rules, Tier::Native).unwrap(), save.seed).unwrap())
}

#[test]
fn the_saves_settings_and_scores_of_format_2_open_whole() {
    let store = Store::at(SECOND);
    let (saves, faults) = store.saves();
    assert_eq!(faults, []);
    let mut ends: Vec<String> = saves
        .iter()
        .map(|it| format!("{} {}", it.path.file_name().unwrap().display(), last_position(&it.save)))
        .collect();
    ends.sort();
    assert_eq!(ends, read(SECOND, "positions.txt").lines().collect::<Vec<_>>());

    let hosted = &saves.iter().find(|it| it.save.game == "goofspiel").unwrap().save;
    let (note, clock) = (&hosted.notes[0], hosted.clocks.game.unwrap());
    assert_eq!((note.number, &*note.author(), &*note.text), (2, "Spectator", "A bold bid, \"really\"."));
    assert_eq!((clock.seconds, clock.increment_seconds, clock.left_ms[0]), (300, 3, 305_693));
    assert_eq!((&*hosted.players[0].agent, &*hosted.players[0].name), ("remote", "Ana"));

    assert!(store.settings().unwrap().full_screen);
    let score = store.leaderboard().unwrap().scores.remove(0);
    assert_eq!((score.result, score.time, &*score.opponents[0].agent), (Verdict::Win, Some(1_798_700_000), "hard"));
}

#[test]
fn the_frozen_invitation_leads_back_to_its_game() {
    let home = home_with(SECOND, &["hosted", "autosaves"]);
    let invitation = home.store().find_invitation(|_| true).0.unwrap().invitation.clone();
    let hosted = Hosted::start(home.command("host goofspiel --clock 5+3"));
    assert!(hosted.urls[1].ends_with(invitation.seats[1].as_str()));
    let mut guest = Wire::open(&hosted.urls[1]);
    assert!(guest.position.to_string().contains("Ana"));
    assert_eq!(guest.play("bid:KH"), 5);
}

/// A network that is fed other inputs than it was trained on gives other scores.
#[test]
fn the_frozen_networks_judge_as_they_did() {
    let home = home_with(SECOND, &["networks"]);
    for (id, score) in read(SECOND, "scores.txt").lines().map(|line| line.split_once(' ').unwrap()) {
        let agent = "trained:search=alphabeta,depth=1,quiescence=false,selective=0";
        let choice = home.json(&format!("best '{SECOND}/rules/{id}' --seed 1 --threads 1 --agent {agent}"));
        assert_eq!(choice["score"].to_string(), score, "{id}");
    }
    for id in ["backgammon", "royal-ur"] {
        let path = format!("{SECOND}/rules/{id}");
        let game = rulesmith::game::Game::load(&Catalog::shipped(), &path, &[], Tier::Native).unwrap();
        assert!(game.networks().adopted.is_some(), "{id}");
    }
}

#[test]
fn a_comparison_with_no_id_for_its_second_game_gives_its_name() {
    let home = home_with(SECOND, &["lab"]);
    home.edit("lab/compare-1.run", "\"second_game\":\"murus-gallicus/advanced\",", "");
    assert_eq!(home.json("merge lab/compare-1.run")["names"][1], "Advanced Murus Gallicus");
}
