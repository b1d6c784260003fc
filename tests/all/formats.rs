//! Games and their variants, in different formats.

use std::collections::BTreeSet;

use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::Catalog;
use rulesmith::script::{Hook, Tier};

use crate::project::{files, root};
use crate::support::*;

const BASE: &str = r#"
    format = 2
    added.2 = ["describe", "BONUS", "step", "cover"]
    players = ["A", "B"]
    board = { columns = 3, rows = 3, holes = "c3" }
    options.step = { default = 100 }
    variables = { n = { start = 0 }, own = { start = 0 } }
    hud.describe = { label = "Size" }
    actions.act = { footprint = "cover" }
    look.checkered = true
"#;
const BASE_SCRIPT: &str = r#"
    const BONUS = 10;
    fn describe() { 1 }
    fn cover(c) { BOARD }
    fn moves() { offer(act, cell("a1")); }
    fn act(c) { game.n = describe() + BONUS + step; }
"#;

fn variant(toml: &str, rhai: &str, tier: Tier) -> Result<Game, String> {
    let toml = format!("extends = 'base.toml'\n{toml}");
    let files = [("v.toml", &*toml), ("v.rhai", rhai), ("base.toml", BASE), ("base.rhai", BASE_SCRIPT)];
    Catalog::shipped().load_files(&files, &[]).and_then(|rules| Game::new(rules, tier)).map_err(|it| it.to_string())
}

fn variables(game: &Game) -> String {
    game.model().position(after(game, "a1").state()).splitn(4, ' ').last().unwrap().to_owned()
}

#[test]
fn an_older_variant_keeps_its_own_use_of_a_name_that_its_parent_has_gained() {
    let own = "const BONUS = 7; fn describe(a, b) { a * b } fn step() { 2 } fn cover() { 0 }
        fn after_move() { game.own = describe(BONUS, step()); }";
    for tier in [Tier::Native, Tier::Interpreted] {
        for head in ["", "format = 1"] {
            let game = variant(head, own, tier).unwrap();
            assert_eq!(variables(&game), "n=111 own=14");
            let mut playing = Contest::new(&game, 0).unwrap();
            assert_eq!(playing.readings(&playing.view(None)).unwrap()[0].value, 1);
            assert!(game.rules().look.checkered);
        }
    }
}

#[test]
fn a_variant_of_the_same_format_replaces_it() {
    let game = variant("format = 2", "fn describe() { parent_describe() + 4 }", Tier::Native).unwrap();
    assert_eq!(variables(&game), "n=115");
}

#[test]
fn a_variant_can_name_the_one_beside_it_without_its_extension() {
    let files = [("v.toml", "extends = 'base'"), ("base.toml", BASE), ("base.rhai", BASE_SCRIPT)];
    assert_eq!(Catalog::shipped().load_files(&files, &[]).unwrap().players.len(), 2);
}

#[test]
fn a_variant_takes_keys_away() {
    let game = variant("unset = ['board.holes', 'hud.describe']", "", Tier::Native).unwrap();
    assert!(game.model().board().parse("c3").is_some() && game.rules().look.meters.is_empty());
    let hexagon = variant("unset = ['board.holes']\nboard = { shape = 'hexagon', side = 2 }", "", Tier::Native);
    assert_eq!(hexagon.unwrap().model().board().cells().cells().count(), 7);
    for (toml, wanted) in [
        ("unset = ['board.hole']", "did you mean `holes`?"),
        ("unset = ['board.rows.x']", "`rows` is not a table"),
        ("board = { shape = 'hexagon', side = 2, rows = 3 }", "a hexagon or a star takes `side`"),
        ("board.side = 2", "a hexagon or a star takes `side`"),
        ("added.2 = ['x']", "write `format = 2`"),
        ("format = 3", "reads formats 1 to 2"),
    ] {
        let error = variant(toml, "", Tier::Native).err().unwrap();
        assert!(error.contains(wanted) && error.contains("v.toml:2"), "{error}");
    }
}

#[test]
fn an_older_variant_with_its_own_moves_is_not_tidied_by_its_parents_rules() {
    let rights = |rhai: &str| {
        let rules = Catalog::shipped().load_files(&[("v.toml", "extends = 'chess'"), ("v.rhai", rhai)], &[]).unwrap();
        let game = Game::new(rules, Tier::Interpreted).unwrap();
        assert!(game.program().warnings().iter().all(|it| it.location.as_ref().unwrap().file == "v.rhai"));
        game.model().position(&game.read_position("5k1r/8/8/8/8/8/8/5K1R 1 0").unwrap()).contains("kingside=false")
    };
    assert!(rights("fn evaluate() { 0 } fn drop_lost_castling_rights(a) { a }"));
    assert!(!rights("fn after_move() {}"));
}

#[test]
fn no_hook_is_found_by_a_name_that_the_first_format_left_free() {
    let first = "validate setup moves legal after_move stuck verdict timeout evaluate imagine status";
    assert_eq!(Hook::ALL.map(Hook::name).join(" "), first, "name a new hook in the TOML");
}

#[test]
fn a_shipped_game_keeps_its_released_names_and_lists_its_new_ones() {
    let names = |folder: std::path::PathBuf| -> BTreeSet<String> {
        let scripts = files(&folder).into_iter().filter(|(path, _)| path.parent() == Some(&folder));
        let scripts: Vec<_> = scripts.filter(|(path, _)| path.extension().unwrap() == "rhai").collect();
        let lines = scripts.iter().flat_map(|(_, text)| text.lines());
        let heads = lines.filter_map(|line| line.strip_prefix("fn ").or(line.strip_prefix("const ")));
        heads.map(|head| head.split(['(', ' ']).next().unwrap().to_owned()).collect()
    };
    let releases = ["format-1", "format-2"].map(|name| root().join("tests/fixtures").join(name).join("rules"));
    for released in releases.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap().flatten()) {
        let id = released.file_name().into_string().unwrap();
        if root().join("tests/games").join(&id).exists() {
            continue;
        }
        let (old, new) = (names(released.path()), names(root().join("rules").join(&id)));
        let listed = Catalog::shipped().load(&id, &[]).unwrap().additions;
        assert!(old.is_subset(&new), "{id} has lost a name");
        assert_eq!(new.difference(&old).find(|name| !listed.iter().any(|it| it.name == **name)), None, "{id}");
    }
}
