//! Promises about the source tree and the docs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rulesmith::ruleset::Catalog;
use rulesmith::script::{Tier, api_reference};
use syn::visit::Visit;

use crate::support::*;

const LAYERS: [&str; 11] =
    ["board", "ruleset", "media", "state", "script", "game", "search", "store", "lab", "app", "cli"];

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
    const ORDINARY: [&str; 2] = ["go", "hex"];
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
        let words = words(&text);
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

/// The first name of each path in a file that leaves its folder. `depth` is how many modules deep the file is.
struct Reached {
    depth: usize,
    names: BTreeSet<String>,
}

impl Reached {
    fn of(text: &str, depth: usize) -> BTreeSet<String> {
        let mut reached = Self { depth, names: BTreeSet::new() };
        reached.visit_file(&syn::parse_file(text).unwrap());
        reached.names
    }

    fn add(&mut self, path: &[String]) {
        let ups = path.iter().take_while(|it| *it == "super").count();
        let from_root = if path[0] == "crate" { path.get(1) } else { path.get(ups).filter(|_| ups >= self.depth) };
        self.names.extend(from_root.map(|it| format!("crate::{it}")));
        self.names.insert(path[0].clone());
    }

    fn add_tree(&mut self, before: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add(&with(&name.ident)),
            syn::UseTree::Rename(rename) => self.add(&with(&rename.ident)),
            syn::UseTree::Glob(_) => self.add(before),
            syn::UseTree::Group(group) => group.items.iter().for_each(|it| self.add_tree(before, it)),
        }
    }
}

impl Visit<'_> for Reached {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.depth += 1;
        syn::visit::visit_item_mod(self, item);
        self.depth -= 1;
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(&path.segments.iter().map(|it| it.ident.to_string()).collect::<Vec<_>>());
        syn::visit::visit_path(self, path);
    }

    /// A macro's arguments are only tokens.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let tokens = call.tokens.to_string();
        let paths = tokens.split("crate :: ").skip(1).filter_map(|it| it.split(' ').next());
        self.names.extend(paths.map(|it| format!("crate::{it}")));
        self.names.extend(call.path.get_ident().map(|name| format!("{name}!")));
        self.visit_path(&call.path);
    }
}

#[test]
fn an_import_is_found_however_it_is_written() {
    for text in [
        "use crate::app::App;",
        "use crate::{board, app};",
        "use crate::{board::Cell, app::{App, Launch}};",
        "use super::super::app as window;",
        "fn f() { crate::app::open(); }",
        "fn f() { assert!(crate::app::is_open()); }",
    ] {
        assert!(Reached::of(text, 2).contains("crate::app"), "{text}");
    }
    assert!(!Reached::of("use super::app; // crate::app", 2).contains("crate::app"));
}

#[test]
fn a_folder_imports_only_those_above_it_and_only_the_last_two_print_or_draw() {
    let source = root().join("src");
    let folders = fs::read_dir(&source).unwrap().filter(|it| it.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len());
    for (index, layer) in LAYERS.iter().enumerate() {
        let later: Vec<String> = LAYERS[index + 1..].iter().map(|later| format!("crate::{later}")).collect();
        for (path, text) in files(&source.join(layer)).iter().filter(|it| it.0.extension().unwrap() == "rs") {
            let depth =
                path.strip_prefix(&source).unwrap().components().count() - usize::from(path.ends_with("mod.rs"));
            let reached = Reached::of(text, depth);
            assert_eq!(later.iter().find(|&it| reached.contains(it)), None, "{}", path.display());
            if !["app", "cli"].contains(layer) {
                let fronts = ["macroquad", "egui", "print!", "println!", "eprint!", "eprintln!", "dbg!"];
                assert_eq!(fronts.iter().find(|&&it| reached.contains(it)), None, "{}", path.display());
                assert!(!text.contains("stdout()") && !text.contains("stderr()"), "{}", path.display());
            }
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
