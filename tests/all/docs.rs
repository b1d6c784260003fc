//! The examples in the tutorials and recipes, run as a reader would.
//!
//! A block marked `file=PATH` or `append=PATH` is written there. In a `console` block, each `$` line
//! is run, and the lines below it must be in its output.

use crate::support::*;

fn run_console(home: &Home, block: &str) {
    for step in block.split("$ rulesmith ").skip(1) {
        let (command, wanted) = step.split_once('\n').unwrap();
        let (status, output) = home.run(command);
        assert_eq!(status, i32::from(wanted.lines().any(|it| it.starts_with("error"))), "{command}\n{output}");
        for line in wanted.lines().map(str::trim).filter(|it| *it != "...") {
            assert!(output.contains(line), "{command}: no {line:?} in\n{output}");
        }
    }
}

fn run_page(page: &str) {
    let (home, mut commands) = (Home::new(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (info, text) = block.split_once('\n').unwrap();
        match info.split_once(' ').and_then(|it| it.1.split_once('=')) {
            Some(("file", path)) => home.write(path, text),
            Some(("append", path)) => home.write(path, &(home.read(path) + text)),
            _ if info == "console" => run_console(&home, text),
            _ => assert!(
                info == "sh" && text.lines().all(|it| it.contains(" play ") || it.contains("--watch")),
                "not run: {block}"
            ),
        }
        commands += usize::from(info == "console");
    }
    assert!(commands > 3);
}

#[test]
fn the_tutorial() {
    run_page(include_str!("../../docs/tutorial.md"));
}

#[test]
fn the_variant_tutorial() {
    run_page(include_str!("../../docs/variant-tutorial.md"));
}

#[test]
fn the_guide_to_the_lab() {
    let (home, blocks) = (Home::new(), include_str!("../../docs/lab.md").split("```console\n").skip(1));
    assert_eq!(blocks.map(|it| run_console(&home, it.split("```").next().unwrap())).count(), 3);
}

#[test]
fn the_recipes_for_boards() {
    run_page(include_str!("../../docs/boards.md"));
}

#[test]
fn the_recipes_for_tabletop_games() {
    run_page(include_str!("../../docs/tabletop.md"));
}

#[test]
fn the_tutorial_for_a_spreadsheet() {
    run_page(include_str!("../../docs/prototype.md"));
}

#[test]
fn the_recipes() {
    run_page(include_str!("../../docs/recipes.md"));
}

#[test]
fn the_examples_in_the_reference_pages_work() {
    let blocks = |page: &'static str, language: &str| -> Vec<&'static str> {
        page.split(&format!("```{language}\n")).skip(1).map(|it| it.split("```").next().unwrap()).collect()
    };
    let (home, presenting) = (Home::new(), include_str!("../../docs/presenting.md"));
    let [tree, frame, trays, actions, marks, sounds] = blocks(presenting, "toml")[..] else { panic!("six tables") };
    home.run("new wall --copy murus-gallicus");
    home.write("rules/wall/tests/rules.toml", blocks(include_str!("../../docs/checking.md"), "toml")[0]);
    home.write("rules/wall/about.en.md", blocks(presenting, "markdown")[0]);
    home.write("rules/wall/text.ro.ftl", blocks(presenting, "ftl")[0]);
    home.write("rules/wall/game.toml", &(home.read("rules/wall/game.toml") + sounds));
    home.write("rules/wall/sounds/clash.ogg", "");
    std::fs::write(home.path("rules/wall/sounds/clash.ogg"), include_bytes!("../fixtures/sounds/tone.ogg")).unwrap();
    std::fs::remove_file(home.path("rules/wall/about.ro.md")).unwrap();
    assert_eq!(home.json("check wall")["ok"], true);

    let [in_hand, label, logging, helping] = blocks(presenting, "rhai")[..] else { panic!("four scripts") };
    let toml = format!(
        "{TOML}pieces.bomb.letter = \"B\"\nregions.home = {{ One = \"first rank\", Two = \"last rank\" }}
        variables.pot.start = 5\nvariables.has_bomb = {{ start = true, per_player = true }}\n{tree}{frame}{trays}{actions}"
    );
    let script = format!("fn moves() {{ offer(bid, 2); }} fn bid(amount) {{ draw(\"all in\"); }}\n{in_hand}{label}");
    for art in ["seed", "sapling", "oak", "hole"] {
        home.write(&format!("rules/grove/art/{art}.svg"), include_str!("../../rules/chess/art/pawn.svg"));
    }
    assert_eq!(home.game("grove", &toml, &script).json("check grove")["ok"], true);

    let toml = format!("{TOML}pieces.king.letter = \"K\"\n{marks}");
    let script = format!("fn moves() {{ offer(shoot, BOARD); }} fn in_check() {{ false }}\n{logging}{helping}");
    let shown = home.game("told", &toml, &script).json("show told --moves b2 --as One");
    assert_eq!(shown["log"], serde_json::json!(["One fired at b2."]));

    let tables = blocks(include_str!("../../docs/toml.md"), "toml").concat();
    let toml = format!(
        "players = [\"White\", \"Black\"]\nboard = {{ columns = \"$size\", rows = 8 }}\npieces.soldier.letter = \"S\"\n{tables}"
    );
    let examples = blocks(include_str!("../../docs/scripts.md"), "rhai");
    let life = examples.iter().find(|block| block.contains("neighbour_counts")).unwrap();
    let game = written(
        &toml,
        &format!(
            "fn imagine() {{}}\nfn tidy_typed_position() {{}}\nfn moves() {{ offer(live); }}\nfn live() {{ {life} }}"
        ),
        rulesmith::script::Tier::Native,
    );
    let blinker = at(&game, "10/10/10/10/10/10/SSS7/10 1 0", "live");
    assert_eq!(cells(&blinker, FIRST, "soldier"), ["b1", "b2", "b3"]);
}
