//! The play screen: what a person can do at the table, and rules that change under them.

use crate::desk::{Desk, terms};
use crate::support::*;

#[test]
fn the_keyboard_alone_moves_promotes_and_follows_a_flipped_board() {
    let home = Home::new();
    let mut chess = terms(&home, "chess", &[], "human,human");
    chess.start.position = Some("7k/3P4/8/8/8/8/8/K7 1 0".to_owned());
    let mut desk = Desk::open(&home, Some(chess));
    desk.keys("Enter Enter Right Enter").sees("d7 cannot reach e7").keys("Left Up Enter").sees("4. Knight").keys("2");
    desk.keys("F Left Left Left Left Enter Up Enter");
    assert_eq!(desk.moves(), "d7d8r h8h7");
    desk.keys("K").sees("Step through the moves").keys("U Escape");
    assert_eq!(desk.moves(), "d7d8r h8h7", "a dialog takes the keys");
}

#[test]
fn undo_takes_back_a_turn_with_its_reply_and_the_game_is_then_unrated() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "connect-four", &[], "human,easy");
    let played = desk.cells(0, "d1").reaches(2).moves();
    assert!(!desk.shows("off the leaderboard"));
    assert_eq!(desk.click("Undo").sees("off the leaderboard").moves(), "");
    assert_eq!(desk.click("Redo").moves(), played);
    desk.click("Resign")
        .sees("Resign?")
        .keys("Enter")
        .sees("You lost")
        .click("Review")
        .keys("Left")
        .sees("Looking back: 2 of 3")
        .close();
    assert_eq!(home.store().leaderboard().unwrap().scores, []);
}

#[test]
fn a_hint_finds_the_win_and_unrates_the_game() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "tic-tac-toe", &[], "human,human");
    desk.cells(0, "a1 b1 a2 b2").keys("H").sees("would play a3").cells(0, "a3").sees("Game over").close();
    // Nothing covers the board.
    desk.cells(0, "c1").sees("The game is over.");
    assert_eq!(home.store().leaderboard().unwrap().scores, []);
}

#[test]
fn undo_asks_first_where_a_move_told_a_secret_and_chance_falls_as_before() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "battleship/solitaire", &[], "human");
    assert_eq!(
        desk.cells(0, "a1 b2").keys("U").sees("You have seen what the move revealed").keys("Escape").moves(),
        "a1 b2"
    );
    assert_eq!(desk.keys("U Enter").sees("off the leaderboard").moves(), "a1");

    let mut desk = Desk::playing(&home, "art-of-war", &[], "human");
    let first = position(desk.keys("Space").cells(0, "e5").contest());
    assert_eq!(position(desk.keys("S U Enter").cells(0, "e5").contest()), first);
}

#[test]
fn the_move_list_keeps_the_enemys_secrets() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "battleship", &["fleet=[3]"], "human,easy");
    let placed = desk.cells(1, "a1").reaches(2).contest().transcript().moves.remove(1);
    assert!(desk.keys("Comma").shows("(secret)") && !desk.shows(&placed) && !desk.has_heard(&placed));
}

#[test]
fn restart_asks_in_mid_game_and_a_rematch_does_not() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "tic-tac-toe", &["line=2"], "human,human");
    assert_eq!(desk.cells(0, "a1").keys("R").sees("Start again?").click("Cancel").moves(), "a1");
    assert_eq!(desk.keys("R Enter").moves(), "");
    assert_eq!(desk.cells(0, "a1 c3 a2").sees("Rematch").keys("R").moves(), "");
}

#[test]
fn a_timeout_does_what_the_ruleset_says() {
    let home = Home::new();
    let timed = |id| {
        let mut terms = terms(&home, id, &[], "human,expert");
        terms.clocks.limit_seconds = Some(1);
        Desk::open(&home, Some(terms))
    };
    assert_eq!(winners(timed("murus-gallicus").sees("Out of time").contest()), Some(vec![2]));
    let mut war8 = timed("war8");
    let moves = war8.reaches(2).contest().transcript().moves;
    assert!(moves[0] == "(timeout)" && moves[1] != "(timeout)" && war8.contest().turn().is_some());
}

#[test]
fn computers_can_be_paused_stepped_and_hurried() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "hex", &[], "random,random");
    let paused = desk.keys("Space").sees("Paused").contest().events().len();
    assert_eq!(desk.keys("S").reaches(paused + 1).keys("K K").contest().events().len(), paused + 1);
    desk.click("Flat out").keys("Space").sees("Game over");
}

#[test]
fn a_reload_keeps_what_is_still_legal_and_a_later_one_brings_the_rest_back() {
    let home = Home::new();
    home.run("new mine");
    let mut desk = Desk::playing(&home, "mine", &["size=5"], "human,human");
    desk.cells(0, "c3 b2 a1 d4");
    home.edit("rules/mine/rules.rhai", "place, empty()", "place, empty() - BORDER");
    assert_eq!(desk.sees("Move 3, a1, is no longer legal").moves(), "c3 b2");
    home.edit("rules/mine/rules.rhai", " - BORDER", "");
    desk.until(|it| it.moves() == "c3 b2 a1 d4");

    for (good, bad, words) in [
        ("put(cell, stone);", "put(cell, stoen);", "did you mean `stone`"),
        ("put(cell, stone);", "put(cell, stone); [1][ply()];", "outside an array"),
        ("put(cell, stone);", "put(cell, stone); loop { }", "steps"),
    ] {
        home.edit("rules/mine/rules.rhai", good, bad);
        assert_eq!(desk.sees(words).sees("Play goes on").moves(), "c3 b2 a1 d4");
        home.edit("rules/mine/rules.rhai", bad, good);
        desk.until(|it| !it.shows("Play goes on"));
    }

    // An option that was set stays set, a default follows the file, and a player may join.
    home.edit("rules/mine/game.toml", "default = 4", "default = 3");
    home.edit("rules/mine/game.toml", "\"Black\"]", "\"Black\", \"Grey\"]");
    desk.until(|it| it.contest().game().rules().players.len() == 3);
    assert_eq!(desk.contest().game().rules().settings(), settings(&["size=5", "line=3"]));
    std::fs::remove_dir_all(home.path("rules/mine")).unwrap();
    assert_eq!(
        desk.sees("Play goes on").cells(0, "e5").contest().transcript().moves[..5],
        ["c3", "b2", "a1", "d4", "e5"]
    );
}

#[test]
fn print_and_debug_reach_the_console_and_new_art_is_noticed() {
    let home = Home::new();
    home.run("new mine --copy hex");
    home.write(
        "rules/mine/rules.rhai",
        &(home.read("rules/mine/rules.rhai") + "fn after_move() { print(`ply ${ply()}`); debug(\"odd\"); }"),
    );
    let mut desk = Desk::playing(&home, "mine", &[], "human,human");
    assert!(desk.cells(0, "a1").sees("ply 1").sees("\"odd\"").has_heard("ply 1"));
    assert!(!desk.keys("C").shows("ply 1") && desk.keys("C").shows("ply 1"));
    home.write("rules/mine/art/stone.svg", "<svg");
    assert_eq!(desk.sees("it is not an SVG, PNG or JPEG").moves(), "a1");
}

#[test]
fn escape_closes_a_seats_list_and_does_not_leave_the_game() {
    use egui_kittest::kittest::Queryable;
    let home = Home::new();
    let mut desk = Desk::playing(&home, "tic-tac-toe", &[], "human,human");
    desk.harness.get_all_by_role(egui::accesskit::Role::ComboBox).next().unwrap().click();
    desk.sees("Expert").keys("Escape");
    assert!(!desk.shows("Expert") && desk.shows("Resign"));
}
