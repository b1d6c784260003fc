//! Where networks are kept and found, and who plays with them.

use std::fs;

use rulesmith::game::Game;
use rulesmith::network::{Network, Role};
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;
use rulesmith::search::Blueprint;

use crate::desk::Desk;
use crate::support::*;

/// Trains a copy of Connect Four a little. Whether a test passes depends on the clock, so that is set here.
fn trained(home: &Home, is_adopted: bool, seed: u64) -> Network {
    if !home.path("rules/four").exists() {
        assert_eq!(home.run("new four --copy connect-four").0, 0);
        drop(fs::remove_file(home.path("rules/four/game.network")));
    }
    let report = home.json(&format!("train four --games 100 --threads 1 --fresh --seed {seed}"));
    assert!(report["games"].as_u64() >= Some(100) && report["adopted"].is_boolean(), "{report}");
    let mut network = Network::from_bytes(&fs::read(report["path"].as_str().unwrap()).unwrap(), "").unwrap();
    assert_eq!(report["network"], network.id());
    if report["adopted"] == true && !is_adopted {
        fs::remove_file(Role::Adopted.path(&home.path(""), &network.card.fingerprint)).unwrap();
    }
    network.card.is_adopted = is_adopted;
    home.store().keep_network(&network).unwrap();
    network
}

fn networks_of(home: &Home, line: &str) -> serde_json::Value {
    home.json(&format!("match {line} --games 2 --seed 1"))["networks"].clone()
}

#[test]
fn only_an_adopted_network_plays_the_levels() {
    let home = Home::new();
    let id = trained(&home, false, 1).id();
    assert_eq!(networks_of(&home, "four trained:nodes=50 hard:nodes=50"), serde_json::json!([id, null]));
    let id = trained(&home, true, 2).id();
    assert_eq!(networks_of(&home, "four expert:nodes=50 hard:nodes=50"), serde_json::json!([id, id]));
    assert_eq!(networks_of(&home, "four medium expert:nodes=50,network=false"), serde_json::json!([null, null]));
    assert!(home.run("match four hard:nodes=50 easy --games 2").1.contains(&format!("played with network {id}")));
}

#[test]
fn a_network_is_for_one_set_of_rules_and_options() {
    let home = Home::new();
    let id = trained(&home, true, 1).id();
    home.write("rules/four/rules.rhai", &format!("// A remark.\n\n{}", home.read("rules/four/rules.rhai")));
    assert_eq!(networks_of(&home, "four hard:nodes=50 easy")[0], id);

    let (status, text) = home.run("best four --set columns=8 --agent trained");
    assert!(status != 0 && text.contains("no network for these rules and options"), "{text}");
    assert!(home.json("train four --set columns=8 --games 10")["started_from"].is_string());
    let (_, text) = home.run("compare four --set-b columns=9 --games 4");
    assert!(text.contains("plays without its network") && !text.contains(&id), "{text}");
}

#[test]
fn a_damaged_network_or_one_for_other_rules_is_named_and_ignored() {
    let home = Home::new();
    let whole = trained(&home, true, 1).to_bytes();
    fs::remove_dir_all(home.path("networks")).unwrap();
    let (mut flipped, mut newer) = (whole.clone(), whole.clone());
    flipped[whole.len() / 2] ^= 1;
    newer["Rulesmith network, format ".len()] = b'9';
    let plays_on = |bytes: &[u8], fault: &str| {
        fs::write(home.path("rules/four/game.network"), bytes).unwrap();
        for line in ["best four --agent hard:nodes=50", "check four --seed 1"] {
            let (status, text) = home.run(line);
            assert!(status == 0 && text.contains(&format!("game.network {fault}")), "{line}: {text}");
        }
    };
    plays_on(&flipped, "is damaged");
    plays_on(&whole[..100], "is damaged");
    plays_on(b"", "is damaged");
    plays_on(&newer, "is in format 9");
    plays_on(include_bytes!("../../rules/reversi/game.network"), "was trained for other rules");
    home.write("rules/four/rules.rhai", &(home.read("rules/four/rules.rhai") + "\nfn setup() { }"));
    plays_on(&whole, "was trained for other rules");
}

#[test]
fn a_run_file_carries_its_network() {
    let home = Home::new();
    let id = trained(&home, true, 1).id();
    let report = "report four --games 128 --no-ladder --seed 1 --agent hard:nodes=30";
    let whole = home.json(report);
    assert_eq!(whole["networks"], serde_json::json!([id]));
    home.json(&format!("{report} --shard 1/2 --run one.run"));
    home.json(&format!("{report} --shard 2/2 --run two.run"));

    // One shard is interrupted before its first batch, and goes on after more training.
    home.write("two.run", &format!("{}\n", home.read("two.run").lines().next().unwrap()));
    assert_ne!(trained(&home, true, 2).id(), id);
    home.json(&format!("{report} --shard 2/2 --run two.run"));
    fs::remove_dir_all(home.path("networks")).unwrap();
    let merged = home.json("merge one.run two.run");
    for key in ["networks", "seats", "mean_length"] {
        assert_eq!(merged[key], whole[key], "{key}");
    }
}

#[test]
fn a_save_opens_without_its_network() {
    let home = Home::new();
    trained(&home, true, 1);
    let played = home.json("play four --terminal --players trained:nodes=50,easy --save game.toml");
    fs::remove_dir_all(home.path("networks")).unwrap();
    assert_eq!(home.json("replay game.toml --terminal")["position"], played["position"]);
    assert_eq!(played["over"], true);
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_what_was_learned() {
    let home = Home::new();
    let slow = "fn moves() { offer(place, empty()); }
        fn place(cell) { put(cell, stone); if cell == cell(1, 1) { win(\"done\"); } }";
    home.game("corner", TOML, slow);
    // A signal that comes before the first game of practice finds nothing to keep, so each try waits longer.
    let mut wait = std::time::Duration::from_millis(500);
    eventually(|| {
        let mut command = home.command("train corner --seconds 600 --threads 1");
        let child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        std::thread::sleep(wait);
        wait *= 2;
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout).contains("stopped before its test")
    });
    assert_eq!(home.json("best corner --agent trained:nodes=100")["move"], "a1");
}

#[test]
fn the_window_offers_training_and_keeps_it() {
    let home = Home::new();
    let script = "fn moves() { offer(place, empty()); }
        fn place(cell) { put(cell, stone); if cell == cell(1, 1) { win(\"done\"); } }";
    home.game("corner", &format!("name = \"A corner\"\n{TOML}"), script);
    let mut desk = Desk::open(&home, None);
    desk.click("Play").click("Set up… A corner").sees("has not learned this game");
    eventually(|| {
        desk.click("Train the computer").sees("is practising A corner");
        std::thread::sleep(std::time::Duration::from_secs(1));
        desk.click("Stop training").until(|it| !it.shows("is practising"));
        desk.shows("The practice is kept")
    });
    assert_eq!(fs::read_dir(home.path("networks")).unwrap().count(), 1);
}

#[test]
fn each_shipped_network_is_small_and_plays_its_game() {
    let (catalog, mut trained) = (Catalog::shipped(), Vec::new());
    for id in catalog.ids() {
        let game = Game::load(&catalog, &id, &[], Tier::Interpreted).unwrap();
        assert_eq!(game.networks().warnings, [""; 0], "{id}");
        if let Some(network) = &game.networks().latest {
            assert!(network.to_bytes().len() < 300_000, "{id}");
            assert!(Blueprint::new(&game, "expert").unwrap().network().is_some(), "{id}");
            trained.push(id);
        }
    }
    trained.sort();
    assert_eq!(
        trained,
        [
            "backgammon",
            "breakthrough",
            "chess",
            "connect-four",
            "draughts",
            "kalah",
            "minishogi",
            "murus-gallicus",
            "protect-our-planet/balanced",
            "reversi",
            "royal-ur",
            "war8",
            "yavalath"
        ]
    );
}
