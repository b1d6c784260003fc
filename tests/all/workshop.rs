//! The workshop screen, driven as a designer would.

use crate::desk::Desk;
use crate::support::*;

#[test]
fn a_game_is_changed_painted_searched_measured_and_kept() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Workshop").click("Connect Four").until(|it| it.harness.state().session().is_some());
    assert_eq!(desk.cells(0, "d1").moves(), "d1");
    desk.click("+").until(|it| it.moves().is_empty());
    let size = desk.contest().game().rules().settings();
    assert_eq!(size, shipped("connect-four", &["line=5"]).rules().settings());

    desk.keys("T").cells(0, "a1 b1 c1 d1").click("Search");
    let painted = position(desk.contest());
    assert_eq!(
        cells(desk.contest(), FIRST, &desk.contest().game().rules().kinds[0].name.text),
        ["a1", "b1", "c1", "d1"]
    );
    desk.sees("e1   +∞").click("Report").click("Run a report").sees("Games: ").click("Write the full report");
    assert_eq!(std::fs::read_dir(home.path("lab/connect-four")).unwrap().count(), 1);

    desk.fill("Keep this as a variant called", "Șansă mare").click("Keep").sees("Written to");
    let kept =
        rulesmith::game::Game::load(&home.catalog(), "șansă-mare", &[], rulesmith::script::Tier::Native).unwrap();
    assert_eq!(
        (kept.rules().settings(), position(&after(&kept, "")), &*kept.rules().name),
        (size, painted, "Șansă mare")
    );
}

fn editing(home: &Home) -> Desk {
    let mut desk = Desk::open(home, None);
    desk.click("Workshop").click("New game…").types("Stone soup").keys("Enter").sees("No faults.").click("rules.rhai");
    desk
}

const SCRIPT: &str = "rules/stone-soup/rules.rhai";

fn rewrite(desk: &mut Desk, home: &Home, text: &str) {
    desk.fill(&home.path(SCRIPT).display().to_string(), text);
}

#[test]
fn a_new_game_is_checked_as_it_is_typed_and_played_once_it_is_saved() {
    let home = Home::new();
    let mut desk = editing(&home);
    let first = home.read(SCRIPT);
    rewrite(&mut desk, &home, "fn moves() { offer(place, BORDER); }\nfn place(cell) { put(cell, stoen); }");
    desk.sees("rules.rhai:2  ").sees("did you mean `stone`");
    assert_eq!(home.read(SCRIPT), first);
    rewrite(&mut desk, &home, "fn moves() { offer(place, BORDER); }\nfn place(cell) { put(cell, stone); }");
    desk.until(|it| !it.shows("did you mean")).click("Save").click("Options");
    desk.until(|it| it.contest().legal_moves().len() == 20);

    desk.click("Files")
        .click("New variant…")
        .types("Stone soup")
        .keys("Enter")
        .sees("There is a game called stone-soup");
    desk.fill("Name", "Thin soup").keys("Enter").sees("thin-soup");
    assert!(home.read("rules/thin-soup/game.toml").contains("extends = \"stone-soup\""));
}

#[test]
fn the_editor_never_writes_over_a_file_that_changed_on_disk() {
    let home = Home::new();
    let mut desk = editing(&home);
    rewrite(&mut desk, &home, "// mine");
    home.write(SCRIPT, "// theirs");
    desk.click("Save").sees("has changed on disk");
    assert_eq!(home.read(SCRIPT), "// theirs");
    desk.click("Keep mine as a copy, and load the new one").until(|it| !it.shows("has changed on disk"));
    assert_eq!([home.read(SCRIPT), home.read(&format!("{SCRIPT}.mine-1.txt"))], ["// theirs", "// mine"]);
}

#[test]
fn unsaved_work_is_asked_about_and_kept_if_nobody_can_be_asked() {
    let home = Home::new();
    let mut desk = editing(&home);
    home.write(SCRIPT, &home.read(SCRIPT).replace('\n', "\r\n"));
    rewrite(&mut desk, &home, "// one\n");
    desk.click("‹ Back").sees("Save your changes?").click("Cancel").harness.state_mut().ask_to_quit();
    assert!(!desk.sees("Save your changes?").click("Cancel").harness.state().quits());
    desk.close();
    assert_eq!(home.read(&format!("{SCRIPT}.mine-1.txt")), "// one\n");
    desk.click("‹ Back").sees("Save your changes?").keys("Enter").sees("pick a game to change");
    assert_eq!(home.read(SCRIPT), "// one\r\n");

    // It no longer loads, so it opens at its files.
    desk.click("stone-soup").sees("has no `fn moves()`").click("rules.rhai");
    rewrite(&mut desk, &home, "// two");
    desk.click("‹ Back").click("Drop them").sees("pick a game to change");
    assert_eq!(home.read(SCRIPT), "// one\r\n");
}

#[test]
fn built_in_files_can_be_read_but_not_changed() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Workshop").click("Hex").click("Files").sees("These files are built in").sees("No faults.");
    desk.fill("(built in) hex/game.toml", "nonsense").click("‹ Back").sees("pick a game to change");
}

#[test]
fn the_best_moves_are_searched_to_one_depth() {
    let toml = "players = [\"One\", \"Two\"]\nboard = { columns = 7, rows = 6 }\npieces.stone = { letter = \"S\" }";
    let script = "fn moves() { offer(place, empty() - empty().shift(N)); } fn place(cell) { put(cell, stone); }
        fn evaluate() { (mine() - BORDER).count() - (theirs() - BORDER).count() }";
    let game = written(toml, script, rulesmith::script::Tier::Native);
    let (view, time) = (after(&game, "").view(Some(FIRST)), std::time::Duration::from_millis(30));
    let choices = rulesmith::search::best_moves(&game, &view, 7, time, &Default::default()).unwrap();
    let of = |name| choices.iter().find(|it| game.model().move_name(it.best) == name).map(|it| (it.depth, it.score));
    assert_eq!([of("a1"), of("b1"), of("c1")], [of("g1"), of("f1"), of("e1")]);
}

#[test]
fn paint_imports_a_pattern_stamps_it_and_exports_it() {
    let home = Home::new();
    let mut desk = Desk::open(&home, None);
    desk.click("Workshop").click("Connect Four").until(|it| it.harness.state().session().is_some());
    desk.click("Paint").fill("Stamp", "bo$3o!").click("Import").cells(0, "d3").click("Export");
    desk.until(|it| it.field("Stamp").contains("bo$3o!") && it.field("Stamp").starts_with("x = 3, y = 2"))
        .click("Search");
    let kind = desk.contest().game().rules().kinds[0].name.text.clone();
    assert_eq!(cells(desk.contest(), FIRST, &kind).len(), 4);
}
