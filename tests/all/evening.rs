//! The keys of `[turns]` that even a game out, and need no script.

use rulesmith::game::{Contest, Game};
use rulesmith::script::Tier;

use crate::support::*;

const LINES: &str = r#"format = 2
players = ["One", "Two"]
board = { columns = 4, rows = 4 }
pieces.stone = { letter = "S" }
variables.points = { start = 1, per_player = true }
"#;
const SCRIPT: &str = "fn moves() { offer(place, empty()); }
fn place(cell) { put(cell, stone); points[me] += 10; }
fn after_move() { if mine().has_line(3) { win(\"line\"); } }";

fn lines_with(key: &str, tier: Tier) -> Game {
    written(&format!("{LINES}turns = {{ {key} }}"), SCRIPT, tier)
}

fn may_swap(contest: &Contest) -> bool {
    moves(contest).contains(&"swap_sides".to_owned())
}

#[test]
fn the_second_player_may_swap_once_and_takes_over_all_that_the_first_had() {
    for tier in TIERS {
        let game = lines_with("swap = true", tier);
        assert_eq!(["", "b2", "b2 c3", "b2 c3 a1"].map(|it| may_swap(&after(&game, it))), [false, true, false, false]);
        let swapped = after(&game, "b2 swap_sides");
        assert_eq!(
            (cells(&swapped, FIRST, "stone"), cells(&swapped, second(), "stone")),
            (vec![], vec!["b2".to_owned()])
        );
        assert_eq!(field(&swapped, swapped.state(), "points"), "1,11");
        assert_eq!((swapped.turn(), may_swap(&swapped)), (Some(FIRST), false));
        assert_eq!(winners(&after(&game, "b2 swap_sides a4 c2 d4 d2")), Some(vec![2]));
    }
}

#[test]
fn a_swap_turns_the_board_where_the_sides_have_different_goals() {
    let home = Home::new();
    home.write("rules/pie.toml", "format = 2\nextends = \"breakthrough\"\nturns.swap = true");
    let game = Game::load(&home.catalog(), "pie", &[], Tier::Native).unwrap();
    let swapped = after(&game, "d2d3 swap_sides");
    let advanced = |seat| cells(&swapped, seat, "pawn").into_iter().filter(|cell| cell.ends_with(['3', '6'])).count();
    assert_eq!((advanced(FIRST), advanced(second())), (0, 1));
    assert!(cells(&swapped, second(), "pawn").iter().all(|cell| cell.ends_with(['6', '7', '8'])));
}

#[test]
fn an_extra_move_is_given_once() {
    for tier in TIERS {
        let game = lines_with("extra_move = true", tier);
        let turns =
            ["a1", "a1 b3", "a1 b3 d4", "a1 b3 d4 d1", "a1 b3 d4 d1 a4"].map(|it| after(&game, it).turn().unwrap());
        assert_eq!(turns, [second(), second(), FIRST, second(), FIRST]);
    }
}

#[test]
fn compensation_goes_to_every_player_but_the_first() {
    let start = after(&lines_with("compensation = { points = 3 }", Tier::Native), "");
    assert_eq!(field(&start, start.state(), "points"), "1,4");
}

#[test]
fn a_remedy_that_does_not_fit_the_game_is_refused_with_its_cause() {
    let three = LINES.replace("\"Two\"", "\"Two\", \"Three\"");
    for (toml, key, words) in [
        (LINES, "swap = true, extra_move = true", "not both"),
        (LINES, "compensation = { pionts = 3 }", "did you mean `points`"),
        (three.as_str(), "swap = true", "two players"),
    ] {
        let message = refusal(&format!("{toml}turns = {{ {key} }}"), SCRIPT);
        assert!(message.contains(words) && message.contains("game.toml:6"), "{message}");
    }
    let home = Home::new();
    for parent in ["battleship", "protect-our-planet"] {
        home.write("rules/pie.toml", &format!("format = 2\nextends = \"{parent}\"\nturns.swap = true"));
        let (status, output) = home.run("show pie");
        assert!(status == 1 && output.contains("pie.toml:3"), "{output}");
    }
}

#[test]
fn a_variable_with_the_name_of_their_own_is_refused() {
    let toml = "format = 2\nplayers = ['A', 'B']\nturns.extra_move = true\nvariables.opening_stage.start = 0";
    assert!(refusal(toml, "fn moves() { offer(wait); } fn wait() {}").contains("give yours another name"));
}
