//! Promises about the source tree and the docs.

use std::fs;
use std::path::{Path, PathBuf};

use rulesmith::ruleset::Catalog;
use rulesmith::script::{Tier, api_reference};

use crate::support::*;

const LAYERS: [&str; 10] = ["board", "ruleset", "state", "script", "game", "search", "store", "lab", "app", "cli"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() { files(&path) } else { vec![(path.clone(), fs::read_to_string(path).unwrap())] },
        )
        .collect()
}

#[test]
fn the_source_knows_no_game() {
    let ids = Catalog::shipped().ids();
    let names = ids
        .iter()
        // That game is named after the shape of its cells.
        .filter(|id| !id.contains('/') && *id != "hex")
        .flat_map(|id| [id.clone(), id.replace('-', " "), id.replace('-', "_")]);
    let names: Vec<String> =
        names.chain(["tower", "catapult", "poacher", "soldier", "fleet"].map(str::to_owned)).collect();
    for (path, text) in files(&root().join("src")) {
        assert_eq!(names.iter().find(|name| text.to_lowercase().contains(*name)), None, "{}", path.display());
    }
}

#[test]
fn a_folder_imports_only_those_above_it_and_only_the_last_two_print_or_draw() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let mut banned: Vec<String> = LAYERS[index + 1..].iter().map(|later| format!("crate::{later}")).collect();
        banned.extend(
            ["macroquad", "egui", "println!", "stdout()", "stderr()"]
                .map(str::to_owned)
                .into_iter()
                .filter(|_| index < 8),
        );
        for (path, text) in files(&root().join("src").join(layer)) {
            assert_eq!(banned.iter().find(|word| text.contains(*word)), None, "{}", path.display());
        }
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
                .map(|it| it.trim_start_matches(['#', ' ']).replace(['`', '[', ']'], "").replace(' ', "-"));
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
