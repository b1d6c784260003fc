//! What a ruleset says at the board: marks, descriptions, clicks that stand for moves, and reasons for refusing one.

use rulesmith::game::{Contest, Start};
use rulesmith::ruleset::MarkStyle;
use rulesmith::script::Tier;
use rulesmith::session::Terms;

use crate::desk::{Desk, terms};
use crate::support::*;

fn marked(contest: &mut Contest, style: MarkStyle) -> String {
    let marks = contest.marks(&contest.view(None)).unwrap();
    let cells = marks.iter().filter(|marked| marked.style == style).flat_map(|marked| marked.cells.cells());
    cells.map(|cell| contest.game().model().board().name(cell)).collect::<Vec<_>>().join(" ")
}

fn two_people(home: &Home, id: &str, position: Option<&str>, moves: &str) -> Desk {
    let start =
        Start { position: position.map(str::to_owned), moves: moves.split_whitespace().map(str::to_owned).collect() };
    Desk::open(home, Some(Terms { start, ..terms(home, id, &[], "human,human") }))
}

#[test]
fn shipped_games_mark_check_danger_and_the_winning_line() {
    for (id, options, moves, style, wanted) in [
        ("chess", &[][..], "e2e4 f7f6", MarkStyle::Danger, ""),
        ("chess", &[], "e2e4 f7f6 d1h5", MarkStyle::Danger, "e8"),
        ("connect-four", &[], "a1 a2 b1 b2 c1 g1 d1", MarkStyle::Highlight, "a1 b1 c1 d1"),
        ("tic-tac-toe", &[], "a1 a2 b2 a3 c3", MarkStyle::Highlight, "a1 b2 c3"),
        ("hex", &["columns=3", "rows=2"], "a1 b1 c1 b2 a2", MarkStyle::Highlight, "a1 a2"),
        ("war8", &[], "", MarkStyle::Warning, ""),
    ] {
        assert_eq!(marked(&mut after(&shipped(id, options), moves), style), wanted, "{id}: {moves}");
    }
    let mut cornered = at(&shipped("war8", &[]), "8/8/8/8/8/2m5/8/M7 2 10", "");
    assert_eq!(marked(&mut cornered, MarkStyle::Warning), "a1");
}

#[test]
fn a_click_in_a_column_drops_a_disc_and_a_full_one_says_so() {
    let home = Home::new();
    let mut desk = two_people(&home, "connect-four", None, "");
    desk.cells(0, "d6 d1 d6 d2 d6 d6").sees("Yellow placed a disc on d6.").cells(0, "d3").sees("That column is full.");
    assert_eq!(desk.moves(), "d1 d2 d3 d4 d5 d6");
}

#[test]
fn chess_says_why_a_move_is_illegal_and_castles_onto_the_rook() {
    let home = Home::new();
    let mut desk = two_people(&home, "chess", Some("4r1k1/8/8/8/8/8/4N3/R3K2R w K - 0 1"), "");
    desk.cells(0, "e2").sees("Your king would be in check.");
    desk.cells(0, "e1 c1").sees("You cannot castle once the king or that rook has moved.");
    desk.cells(0, "h1").sees("White castled.");
    assert_eq!(desk.moves(), "e1g1");
}

#[test]
fn the_main_games_tell_what_happened_and_why_a_click_was_refused() {
    let home = Home::new();
    two_people(&home, "murus-gallicus", None, "a1a3 a7a5")
        .sees("Gauls spread the tower on a7 over a6 and a5.")
        .cells(0, "a2")
        .sees("A wall cannot act.");
    two_people(&home, "war8", None, "").cells(0, "b2 b3").sees("A man moves one step diagonally");
    Desk::playing(&home, "battleship/solitaire", &[], "human")
        .cells(0, "a1")
        .sees("South fired at a1 and")
        .cells(0, "a1")
        .sees("You have already fired there.");
    Desk::playing(&home, "art-of-war", &[], "human")
        .cells(0, "a1")
        .sees("A camp needs room all round it.")
        .cells(0, "e5")
        .sees("Blue made camp on e5. Red made camp on");
}

#[test]
fn undo_takes_sentences_back_and_another_move_gets_its_own() {
    let home = Home::new();
    let mut desk = two_people(&home, "tic-tac-toe", None, "a1 b2");
    desk.sees("Noughts placed a mark on b2.").keys("U").cells(0, "c3").sees("Noughts placed a mark on c3.");
    assert!(!desk.shows("mark on b2"));
}

#[test]
fn a_game_that_says_nothing_still_explains_a_move_that_legal_refuses_and_names_its_tokens() {
    let home = Home::new();
    let toml =
        format!("{TOML}pieces.golem = {{ letter = \"G\", attributes = {{ might = 4 }}, start = {{ Two = \"d4\" }} }}");
    let script = "fn moves() { offer(place, empty()); } fn place(cell) { put(cell, stone); } fn legal() { cell(1, 1) in empty() }";
    home.game("mine", &toml, script);
    let mut desk = two_people(&home, "mine", None, "");
    desk.cells(0, "a1").sees("The rules forbid the position").cells(0, "d4").sees("Golem (Two)\nMight: 4");
}

#[test]
fn a_display_function_that_fails_is_a_notice_once_and_the_game_goes_on() {
    for (look, function) in [
        ("look.marks.danger = \"broken\"", "fn broken() { cells(cell(1, 1 / game.score)) }"),
        ("look.describe = \"broken\"", "fn broken(spot) { `${1 / game.score}` }"),
        ("", "fn status() { `${1 / game.score}` }"),
        ("", "fn after_move() { log(`${1 / game.score}`); }"),
    ] {
        let home = Home::new();
        let script =
            format!("fn moves() {{ offer(place, empty()); }} fn place(cell) {{ put(cell, stone); }} {function}");
        home.game("mine", &format!("{TOML}{look}"), &script);
        let mut desk = two_people(&home, "mine", None, "d4");
        desk.cells(0, "d4").sees("cannot be shown, but play goes on");
        assert!(!desk.shows("game.score") && desk.click("Details").shows("game.score"));
        desk.click("Close").cells(0, "a1 b1");
        assert_eq!(desk.moves(), "d4 a1 b1");
        assert!(!desk.shows("cannot be shown"));
        assert_eq!(home.run("check mine").0, 1);
    }
}

#[test]
fn a_display_function_is_checked_at_load() {
    let fault = |look: &str, function: &str| {
        let script = format!("fn moves() {{ offer(pass); }} fn pass() {{}} {function}");
        try_written(&format!("{TOML}{look}"), &script, Tier::Native).err().unwrap().to_string()
    };
    assert!(fault("look.refusal = \"why\"", "fn why(to) { \"\" }").contains("the script has no `fn why(from, to)`"));
    assert!(fault("look.marks.danger = \"hot\"", "fn hot() { 3 }").contains("`hot` must give a cells"));
    assert!(
        fault("look.describe = \"say\"", "fn say(spot) { remove(spot); \"\" }").contains("cannot change the position")
    );
}
