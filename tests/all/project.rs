//! Promises about the source tree and the docs.

use std::fs;
use std::path::{Path, PathBuf};

use rulesmith::ruleset::Catalog;
use rulesmith::script::{Tier, api_reference};

use crate::support::*;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// All but the networks, which are not text.
pub fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_none_or(|extension| extension != "network"))
        .flat_map(
            |path| if path.is_dir() { files(&path) } else { vec![(path.clone(), fs::read_to_string(path).unwrap())] },
        )
        .collect()
}

/// The words of a text in lower case, with a space before and after each. `TicTac` and `tic_tac` are two words.
fn words(text: &str) -> String {
    let (mut spaced, mut previous) = (String::from(" "), ' ');
    for letter in text.chars().chain([' ']) {
        let ends_word = !letter.is_alphanumeric() || (previous.is_lowercase() && letter.is_uppercase());
        if ends_word && !spaced.ends_with(' ') {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|it| it.is_alphanumeric()));
        previous = letter;
    }
    spaced
}

/// A name that the engine has its own use for counts only where it is used as a game's id.
fn names_game(text: &str, words_of_text: &str, name: &str) -> bool {
    const ORDINARY: [&str; 3] = ["go", "hex", "hearts"];
    if ORDINARY.contains(&name) {
        let uses =
            [format!("id == \"{name}\""), format!("(\"{name}\", &["), format!("rules/{name}/"), format!("\"{name}/")];
        return uses.iter().any(|it| text.contains(it));
    }
    [words(name), words(&format!("{name}s"))].iter().any(|it| words_of_text.contains(it))
}

#[test]
fn the_source_knows_no_game() {
    let ids = Catalog::shipped().ids();
    let pieces = ["tower", "catapult", "poacher", "soldier", "fleet"];
    let names: Vec<&str> =
        ids.iter().map(String::as_str).filter(|id| !id.contains('/')).chain(pieces).chain(["go"]).collect();
    for (path, text) in files(&root().join("src")) {
        // This is a type of the server's library.
        let words = words(&text.replace("TowerToHyperService", ""));
        assert_eq!(names.iter().find(|name| names_game(&text, &words, name)), None, "{}", path.display());
    }
}

#[test]
fn a_games_name_is_found_as_whole_words() {
    for (text, name, wanted) in [
        ("struct TicTacToe;", "tic-tac-toe", true),
        ("let tic_tac_toe = 1;", "tic-tac-toe", true),
        ("// All the soldiers.", "soldier", true),
        ("if rules.id == \"go\" {", "go", true),
        ("let goal = category; // go on", "go", false),
        ("// reversible", "reversi", false),
    ] {
        assert_eq!(names_game(text, &words(text), name), wanted, "{text}");
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file());
    for page in pages.chain([root().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links =
            text.split("```").step_by(2).flat_map(|it| it.split("](").skip(1)).map(|it| it.split(')').next().unwrap());
        for link in links.filter(|it| !it.starts_with("https:") && it.contains('.')) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = String::from_utf8_lossy(&fs::read(page.with_file_name(file)).expect(link)).to_lowercase();
            let mut headings = target
                .lines()
                .filter(|it| it.starts_with('#'))
                .map(|it| it.trim_start_matches(['#', ' ']).replace(['`', '[', ']', ','], "").replace(' ', "-"));
            assert!(anchor.is_empty() || headings.any(|it| it == anchor), "{}: {link}", page.display());
        }
    }
}

#[test]
fn the_api_reference_is_current() {
    let path = root().join("docs/api.md");
    if std::env::var_os("RULESMITH_BLESS").is_some() {
        fs::write(&path, api_reference()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == api_reference(), "run `RULESMITH_BLESS=1 cargo test api_reference`");
}

#[test]
fn the_first_example_in_the_docs_is_a_working_native_game() {
    let page = fs::read_to_string(root().join("docs/scripts.md")).unwrap();
    let block = |language: &str| page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    let game = written(block("toml"), block("rhai"), Tier::Native);
    assert!(game.program().is_native());
    assert_eq!(winners(&after(&game, "a2a3 d4d3 a3b4 d3c2 b4a5")), Some(vec![1]));
}
