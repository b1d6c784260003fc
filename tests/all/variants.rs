//! Finding games on disk, and variants that extend them.

use std::fs;
use std::path::Path;

use rulesmith::game::Game;
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;

use crate::support::*;

fn write(root: &Path, files: &[(&str, &[u8])]) {
    for (name, bytes) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), bytes).unwrap();
    }
}

const SCRIPT: &[u8] = b"fn moves() { offer(act); }\nfn act() { game.score = worth(); }\nfn worth() { size }\n";

#[test]
fn a_chain_of_variants_merges_tables_options_and_scripts() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        &[
            ("base/game.toml", TOML.as_bytes()),
            ("base/rules.rhai", SCRIPT),
            ("base/variants/double.toml", b"extends = \"base\"\nset.size = 4\nboard.rows = 2"),
            ("base/variants/double.rhai", b"fn worth() { 2 * parent_worth() }"),
            ("loose.toml", b"extends = \"base/double\""),
            ("loose.rhai", b"fn worth() { parent_worth() + 1 }"),
        ],
    );
    let catalog = Catalog::shipped().with_folder(root.path());
    let path = root.path().join("base/variants/double.toml");
    for tier in TIERS {
        let played = |catalog: &Catalog, id: &str, options: &[&str]| {
            position(&after(&Game::new(catalog.load(id, &settings(options)).unwrap(), tier).unwrap(), "act"))
        };
        assert_eq!(played(&catalog, "base", &[]), "4/4/4/4 2 1 score=3");
        assert_eq!(played(&catalog, "Base/Double", &[]), "4/4 2 1 score=8");
        assert_eq!(played(&catalog, "loose", &["SIZE=5"]), "4/4 2 1 score=11");
        assert_eq!(played(&Catalog::shipped(), path.to_str().unwrap(), &[]), "4/4 2 1 score=8");
    }
    assert_eq!(catalog.load("loose", &[]).unwrap().name, "base: double: loose");
    assert!(catalog.ids().contains(&"base/double".to_owned()));
}

#[test]
fn a_fault_is_reported_in_the_file_that_has_it() {
    let load = |variant: &str, script: &str| {
        let files = [("mine.toml", variant), ("mine.rhai", script)];
        Catalog::shipped()
            .load_files(&files, &[])
            .and_then(|rules| Game::new(rules, Tier::Native))
            .err()
            .unwrap()
            .to_string()
    };
    assert!(load("extends = \"war8\"\n[board]\ncolums = 9", "").contains("mine.toml:3:1"));
    assert!(load("extends = \"war8\"\n[board]\nrows = 5", "").contains("war8/game.toml:"));
    let arity = load("extends = \"war8\"", "\nfn blocked() {}");
    assert!(arity.contains("mine.rhai:2:4") && arity.contains("replaces a function that has 1 parameter"), "{arity}");
}

#[test]
fn a_game_on_disk_wins_over_the_shipped_one_and_reaches_its_variants() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &[("art-of-war/game.toml", TOML.as_bytes()), ("art-of-war/rules.rhai", SCRIPT)]);
    let rules = Catalog::shipped().with_folder(root.path()).load("art-of-war/original", &[]).unwrap();
    assert_eq!(rules.players[0].name.text, "One");
}

#[test]
fn files_load_however_an_editor_saved_them() {
    let crlf = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str| crlf(text).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let script = str::from_utf8(SCRIPT).unwrap();
    for (toml, script) in [(crlf(TOML).into_bytes(), crlf(script).into_bytes()), (utf16(TOML), utf16(script))] {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), &[("jocul meu ă/game.toml", &toml), ("jocul meu ă/rules.rhai", &script)]);
        let rules = Catalog::shipped().load(root.path().join("jocul meu ă").to_str().unwrap(), &[]).unwrap();
        assert_eq!(position(&after(&Game::new(rules, Tier::Native).unwrap(), "act")), "4/4/4/4 2 1 score=3");
    }
}

#[test]
#[cfg(unix)]
fn a_link_cannot_lead_out_of_a_games_folder() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &[("base/game.toml", TOML.as_bytes()), ("outside.rhai", SCRIPT)]);
    std::os::unix::fs::symlink(root.path().join("outside.rhai"), root.path().join("base/rules.rhai")).unwrap();
    let faults = Catalog::shipped().with_folder(root.path()).load("base", &[]).unwrap_err();
    assert!(faults.to_string().contains("outside the game's folder"));
}
