//! Which part of the source may use which.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::Visit;

use crate::project::{files, root};

const LAYERS: [&str; 17] = [
    "board", "ruleset", "state", "script", "network", "game", "scene", "search", "store", "session", "lab", "words",
    "print", "host", "app", "cli", "api",
];

/// A module, or something in one, as the names between its `::`.
type Path = Vec<String>;

/// What one file names. Its unit tests are left out.
#[derive(Default)]
struct Mentions {
    /// Each name that a `use` brings in, with its path.
    imports: BTreeMap<String, Path>,
    /// All paths but those that it only passes on with `pub use`.
    paths: Vec<Path>,
}

impl Mentions {
    fn of(text: &str) -> Self {
        let mut mentions = Self::default();
        mentions.visit_file(&syn::parse_file(text).unwrap());
        mentions
    }

    fn add_tree(&mut self, before: &[String], tree: &syn::UseTree, is_passed_on: bool) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        let (name, path) = match tree {
            syn::UseTree::Path(path) => return self.add_tree(&with(&path.ident), &path.tree, is_passed_on),
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_tree(before, item, is_passed_on));
            }
            syn::UseTree::Name(name) => (name.ident.to_string(), with(&name.ident)),
            syn::UseTree::Rename(rename) => (rename.rename.to_string(), with(&rename.ident)),
            syn::UseTree::Glob(_) => ("*".to_owned(), before.to_vec()),
        };
        self.paths.extend((!is_passed_on).then(|| path.clone()));
        self.imports.insert(name, path);
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            syn::visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// A macro's arguments are only tokens.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let tokens = call.tokens.to_string().replace(" :: ", "::");
        let words = tokens.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
        self.paths.extend(words.filter(|it| it.contains("::")).map(|it| it.split("::").map(str::to_owned).collect()));
        self.paths.extend(call.path.get_ident().map(|name| vec![format!("{name}!")]));
        self.paths.extend(
            Some(&call.path).filter(|it| it.segments.len() > 1).map(|it| vec![it.segments[0].ident.to_string()]),
        );
    }
}

struct Source(BTreeMap<Path, Mentions>);

impl Source {
    /// From paths such as `app/play/mod.rs`.
    fn new<'a>(files: impl Iterator<Item = (String, &'a str)>) -> Self {
        let module = |name: &str| -> Path {
            let parts = name.trim_end_matches(".rs").split(['/', '\\']);
            parts.filter(|part| !["mod", "lib"].contains(part)).map(str::to_owned).collect()
        };
        Self(files.map(|(name, text)| (module(&name), Mentions::of(text))).collect())
    }

    fn real() -> Self {
        let (folder, all) = (root().join("src"), files(&root().join("src")));
        let rust = all.iter().filter(|(path, _)| path.extension().unwrap() == "rs" && !path.ends_with("tests.rs"));
        Self::new(rust.map(|(path, text)| (path.strip_prefix(&folder).unwrap().display().to_string(), text.as_str())))
    }

    /// The module that defines what a path names, through any `pub use`. `None` for another crate's.
    fn home(&self, from: &Path, path: &[String]) -> Option<Path> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) && (index > 0 || path.len() > 1) => module = child,
                _ if index == 0 => return None,
                _ => {
                    let passed_on = self.0.get(&module).and_then(|it| it.imports.get(name));
                    return passed_on.map_or(Some(module.clone()), |path| self.home(&module, path));
                }
            }
        }
        Some(module)
    }

    /// Each use of one entry of a folder by another. An entry is a file, or an inner folder as a whole.
    fn uses(&self) -> BTreeSet<(String, String)> {
        let mut uses = BTreeSet::new();
        for (user, mentions) in &self.0 {
            for used in mentions.paths.iter().filter_map(|path| self.home(user, path)).filter(|it| it != user) {
                let shared = user.iter().zip(&used).take_while(|(one, other)| one == other).count();
                let entry = |module: &Path| {
                    let own = module.get(shared).map_or("mod", String::as_str);
                    module[..shared].iter().map(|it| format!("{it}/")).collect::<String>() + own
                };
                uses.insert((entry(user), entry(&used)));
            }
        }
        uses
    }

    /// The uses that are left once all that cannot be in a circle have been taken away.
    fn circles(&self) -> BTreeSet<(String, String)> {
        let mut left = self.uses();
        loop {
            let (users, used): (BTreeSet<String>, BTreeSet<String>) = left.iter().cloned().unzip();
            let before = left.len();
            left.retain(|(from, to)| used.contains(from) && users.contains(to));
            if left.len() == before {
                return left;
            }
        }
    }
}

#[test]
fn an_import_is_found_however_it_is_written() {
    let uses_app = |text: &str| {
        let files = [("board/grid.rs", text), ("board/mod.rs", ""), ("app/mod.rs", "")];
        let source = Source::new(files.into_iter().map(|(name, text)| (name.to_owned(), text)));
        source.uses().contains(&("board".to_owned(), "app".to_owned()))
    };
    for text in [
        "use crate::app::App;",
        "use crate::{board, app};",
        "use crate::{board::Cell, app::{App, Launch}};",
        "use super::super::app as window;",
        "fn f() { crate::app::open(); }",
        "fn f() { assert!(crate::app::is_open()); }",
    ] {
        assert!(uses_app(text), "{text}");
    }
    assert!(!uses_app("use super::app; // crate::app"));
}

#[test]
fn a_circle_is_found_through_what_a_folder_passes_on() {
    let circles = |second: &str| {
        let files = [
            ("a/mod.rs", "pub use one::One; pub use two::Two;"),
            ("a/one.rs", "use super::Two;"),
            ("a/two.rs", second),
        ];
        Source::new(files.into_iter().map(|(name, text)| (name.to_owned(), text))).circles().len()
    };
    assert_eq!([circles("use crate::a::One;"), circles("fn f(_: super::one::One) {}"), circles("")], [2, 2, 0]);
}

#[test]
fn a_folder_uses_only_those_above_it() {
    let folders = std::fs::read_dir(root().join("src")).unwrap().filter(|it| it.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len());
    let place = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let between_layers: Vec<_> = Source::real().uses().into_iter().filter(|(user, _)| place(user).is_some()).collect();
    assert!(between_layers.len() > LAYERS.len());
    for (user, used) in between_layers {
        assert!(place(&used).is_some() && place(&used) < place(&user), "{user} uses {used}");
    }
}

#[test]
fn the_files_of_a_folder_form_no_circle() {
    assert_eq!(Source::real().circles(), BTreeSet::new());
}

#[test]
fn only_the_fronts_print_or_draw_and_they_never_read_a_sessions_true_state() {
    let is_front = |layer: &str| ["app", "cli", "main"].contains(&layer);
    let is_output = |name: &str| {
        let macros = ["print!", "println!", "eprint!", "eprintln!", "dbg!"];
        name.starts_with("egui") || name.ends_with("quad") && name != "quad" || macros.contains(&name)
    };
    for (module, mentions) in
        Source::real().0.iter().filter(|(module, _)| !module.first().is_some_and(|it| is_front(it)))
    {
        let names = mentions.paths.iter().chain(mentions.imports.values()).flatten();
        assert_eq!(names.filter(|name| is_output(name)).count(), 0, "{module:?}");
    }
    for (path, text) in LAYERS.iter().filter(|it| !is_front(it)).flat_map(|it| files(&root().join("src").join(it))) {
        assert!(!text.contains("stdout()") && !text.contains("stderr()"), "{}", path.display());
    }
    for (path, text) in ["src/host", "src/app", "src/cli"].iter().flat_map(|folder| files(&root().join(folder))) {
        assert!(!text.contains("true_contest"), "{}", path.display());
    }
}
