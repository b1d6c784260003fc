//! The keys that dress a board and its pieces.

use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::Influence;
use rulesmith::scene::{Scene, Sprite, Still, Theme};
use rulesmith::script::Tier;

use crate::support::*;

const SVG: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect class="side" width="9" height="9"/></svg>"#;
const PASS: &str = "fn moves() { offer(grow, mine()); } fn grow(spot) { level[spot] += 1; }";

fn dressed(keys: &str, script: &str) -> Result<Game, String> {
    let toml = format!("players = [\"One\", \"Two\"]\nboard = {{ columns = 3, rows = 3 }}\n{keys}");
    let files = [("game.toml", &*toml), ("rules.rhai", script), ("a.svg", SVG), ("b.svg", SVG)];
    let rules = rulesmith::ruleset::Catalog::shipped().load_files(&files, &[]);
    rules.and_then(|rules| Game::new(rules, Tier::Native)).map_err(|faults| faults.to_string())
}

fn piece(keys: &str) -> String {
    format!(
        "pieces.tree = {{ letter = \"T\", attributes = {{ level = 1 }}, start = {{ One = \"a1\", Two = \"c3\" }}, {keys} }}"
    )
}

fn scene(contest: &Contest) -> Scene {
    let view = contest.view(contest.turn());
    Still { game: contest.game(), view: &view, shown: contest.state(), flipped: false }
        .scenes(&Theme::usual())
        .remove(0)
}

fn count(scene: &Scene, is_wanted: impl Fn(Sprite) -> bool) -> usize {
    scene.quads.iter().filter(|quad| is_wanted(quad.sprite)).count()
}

#[test]
fn a_piece_shows_a_number_and_the_art_for_its_attribute() {
    let keys =
        piece(r#"number = "level", art_by = "level", art_from = { 2 = "a.svg", 3 = "b.svg" }, overlay = "a.svg""#);
    let scene = scene(&after(&dressed(&keys, PASS).unwrap(), "a1 c3 a1 c3 a1"));
    assert_eq!(scene.labels.iter().map(|label| &*label.text).collect::<Vec<_>>(), ["4", "3"]);
    assert_eq!(count(&scene, |it| matches!(it, Sprite::Guise(_, 1))), 2);
    assert_eq!(count(&scene, |it| matches!(it, Sprite::Overlay(_))), 2);
    let first = self::scene(&after(&dressed(&keys, PASS).unwrap(), "a1"));
    assert_eq!(
        [count(&first, |it| matches!(it, Sprite::Guise(_, 0))), count(&first, |it| matches!(it, Sprite::Piece(_)))],
        [1, 1]
    );
}

#[test]
fn a_bar_is_full_at_its_maximum() {
    let share = |keys: &str| {
        let quads = scene(&after(&dressed(&piece(keys), PASS).unwrap(), "")).quads;
        let [.., track, bar] = quads[..] else { panic!() };
        (100.0 * bar.rect.width() / (track.rect.width() - 2.0)).round()
    };
    assert_eq!([share(r#"bar = "level""#), share(r#"bar = "level", bar_max = 4"#)], [100.0, 25.0]);
}

#[test]
fn keys_that_need_each_other_say_so() {
    for (keys, wanted) in [
        ("bar_max = 3", "`bar_max` needs `bar`"),
        (r#"bar = "level", bar_max = 0"#, "must be at least 1"),
        (r#"art_by = "level""#, "`art_by` needs `art_from`"),
        (r#"art_from = { 1 = "a.svg" }"#, "`art_from` needs `art_by`"),
        (r#"art_by = "level", art_from = { one = "a.svg" }"#, "is a whole number"),
        (r#"number = "levl""#, "did you mean `level`?"),
    ] {
        let fault = dressed(&piece(keys), PASS).err().unwrap();
        assert!(fault.contains(wanted) && fault.contains("game.toml:3:"), "{fault}");
    }
}

#[test]
fn a_board_has_holes_edges_and_a_frame_in_its_own_shape() {
    assert_eq!(count(&scene(&after(&shipped("connect-four", &[]), "")), |it| it == Sprite::Ground), 42);
    let hex = scene(&after(&shipped("hex", &["columns=3", "rows=3"]), ""));
    let strips: Vec<_> = hex.surround.iter().filter(|quad| quad.sprite == Sprite::Block).collect();
    let reds = strips.iter().filter(|strip| strip.color == strips[0].color).count();
    assert_eq!((reds, strips.len() - reds), (12, 12));
    let corner = hex.grid.window.left_top();
    assert!(hex.rim(26.0).unwrap().iter().all(|point| point.distance(corner) > 40.0));

    let keys = format!(
        "regions.home = {{ One = \"first rank\", Two = \"last rank\" }}\nlook.rim = \"home\"\n{}",
        piece("impact = true")
    );
    let square = scene(&after(&dressed(&keys, PASS).unwrap(), ""));
    assert_eq!(square.surround.iter().filter(|quad| quad.sprite == Sprite::Block).count(), 6);
}

#[test]
fn no_two_coordinates_of_a_star_overprint() {
    let holes = "a5 a6 a8 a9 b4 b5 b8 b9 d2 d9 e1 e2 e8 e9 f1 f8 h1 h2 h5 h6 i1 i2 i4 i5";
    let toml = format!("players = [\"One\"]\nboard = {{ shape = \"hexagon\", side = 5, holes = \"{holes}\" }}");
    let labels =
        scene(&after(&written(&toml, "fn moves() { offer(pass); } fn pass() {}", Tier::Native), "")).coordinates;
    assert_eq!(labels.len(), 18);
    for (index, label) in labels.iter().enumerate() {
        assert!(labels[..index].iter().all(|other| other.centre.distance(label.centre) > 18.0), "{}", label.text);
    }
}

#[test]
fn bites_and_healing_are_arrows() {
    let contest = after(
        &shipped("protect-our-planet", &["columns=3", "rows=3", "trees=3", "animals=3", "natives=1", "poachers=1"]),
        "",
    );
    let (links, model) = (contest.links(&contest.view(None)).unwrap(), contest.game().model());
    assert!(!links.is_empty());
    for link in links {
        let source = &model.rules.kind(model.piece_at(contest.state(), link.from).unwrap().kind).name.text;
        assert_eq!(source, if link.influence == Influence::Harm { "animal" } else { "tree" });
    }
}

#[test]
fn a_tray_holds_pieces_and_anything_else_is_a_fault() {
    let trays = |body: &str| {
        let game = dressed(
            &format!("look.trays.hand = {{}}\n{}", piece("impact = true")),
            &format!("{PASS} fn hand() {{ {body} }}"),
        );
        let contest = after(&game.unwrap(), "");
        contest.trays(&contest.view(None)).map(|all| all.iter().map(|tray| tray.pieces.len()).collect::<Vec<_>>())
    };
    assert_eq!(trays("if me == One { [tree, tree] } else { [] }"), Ok(vec![2]));
    assert!(trays("[1]").unwrap_err().message.contains("`hand` must give a list of `piece`"));
}
