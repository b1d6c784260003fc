//! Whole games in the real window.

use std::process::Command;

use rulesmith::app::{WINDOW_SIZE, cell_on_screen};
use rulesmith::game::{Contest, Game};

use crate::support::*;
use crate::xvfb::Window;

#[test]
fn murus_gallicus_from_the_menu_to_the_result() {
    let (home, game) = (Home::new(), shipped("murus-gallicus", &[]));
    let window = Window::open(&home, "play --seed 3");
    window.set_up("murus-gallicus");
    // Clicks that are no move: an empty cell, an enemy, and a tower with a cell that it cannot reach.
    ["d4", "a7", "a1", "a2", "a1"].iter().for_each(|cell| window.click(&game, 0, cell));
    assert!(window.play_out(&mut Contest::new(&game, 3).unwrap(), "random").starts_with("Winner: Gauls"));
    window.leave_result(&home);
}

/// A home whose copy of a game has another default for one option, to keep the game short.
fn shortened(id: &str, old: &str, new: &str) -> (Home, Game) {
    let home = Home::new();
    home.run(&format!("new {id} --copy {id}"));
    home.edit(&format!("rules/{id}/game.toml"), old, new);
    let game = Game::load(&home.catalog(), id, &[], rulesmith::script::Tier::Native).unwrap();
    (home, game)
}

#[test]
fn war8_and_protect_our_planet_from_the_menu_to_the_result() {
    for (id, old, new) in [
        ("war8", "default = 200,", "default = 10,"),
        ("protect-our-planet", "max_turns = { default = 30", "max_turns = { default = 4"),
    ] {
        let (home, game) = shortened(id, old, new);
        let (window, mut contest) = (Window::open(&home, "play --seed 3"), Contest::new(&game, 3).unwrap());
        window.set_up(id);
        let result = window.play_out(&mut contest, "greedy");
        let (wanted, reason) = rulesmith::game::describe_outcome(game.model(), contest.state().outcome().unwrap());
        assert_eq!(result, format!("{wanted} ({reason})"));
        window.leave_result(&home);
    }
}

#[test]
fn battleship_from_the_menu_to_the_result() {
    let (home, game) = shortened("battleship", "rows = { default = 10", "rows = { default = 2");
    let window = Window::open(&home, "play --seed 3");
    window.set_up("battleship");
    window.xdotool("key 1");
    let mut targets = game.model().board().cells().cells().map(|cell| game.model().board().name(cell));
    for line in std::iter::repeat_with(|| window.line()).take_while(|it| !it.starts_with("Winner")) {
        if line.contains("North") && line.split('.').next().unwrap().parse::<u32>().unwrap() >= 10 {
            window.click(&game, 0, &targets.next().unwrap());
        }
    }
    window.leave_result(&home);
}

#[test]
fn art_of_war_from_the_menu_to_the_result() {
    let (home, game) = shortened("art-of-war", "default = 50_000", "default = 20");
    let window = Window::open(&home, "play --seed 3");
    window.set_up("art-of-war");
    window.click(&game, 0, "e5");
    assert_eq!([window.line(), window.line()], ["1. Blue: e5", "Draw (generation limit)"]);
    window.leave_result(&home);
}

#[test]
fn continue_restores_a_game_after_the_process_is_killed() {
    let (home, game) = (Home::new(), shipped("protect-our-planet", &[]));
    let mut contest = Contest::new(&game, 8).unwrap();
    let mut make = |window: &Window| {
        let mv = contest.legal_moves()[0];
        window.make(&game, mv, false);
        contest.play(mv).unwrap();
        assert_eq!(Some(window.line()), contest.last_line(None));
    };
    let window = Window::open(&home, "play protect-our-planet --players human,human --seed 8");
    window.line();
    (0..3).for_each(|_| make(&window));
    eventually(|| home.store().saves().0.first().is_some_and(|it| it.save.length() == 3));
    drop(window);

    let window = Window::open(&home, "");
    window.xdotool("key Down Return");
    assert_eq!(window.line(), "Protect Our Planet (seed 8)");
    make(&window);
}

#[test]
fn an_edit_changes_the_game_in_progress_and_a_broken_file_does_not_stop_it() {
    let home = Home::new();
    home.run("new mine");
    let (window, game) = (
        Window::open(&home, "play mine --players human,human"),
        Game::load(&home.catalog(), "mine", &[], rulesmith::script::Tier::Native).unwrap(),
    );
    window.line();
    window.click(&game, 0, "a1");
    assert_eq!(window.line(), "1. White: a1");
    home.edit("rules/mine/rules.rhai", "has_line(line)", "has_line(2)");
    assert_eq!(window.line(), "Reloaded the rules");
    window.click(&game, 0, "f6");
    assert_eq!(window.line(), "2. Black: f6");
    home.edit("rules/mine/rules.rhai", "fn moves() {", "fn moves( {");
    assert_eq!(window.line(), "The edited rules have a fault; playing on under the last good ones");
    // The console has opened under the board.
    let [x, y] = cell_on_screen(
        game.rules(),
        [WINDOW_SIZE[0], WINDOW_SIZE[1] - rulesmith::app::CONSOLE],
        0,
        game.model().board().parse("b1").unwrap(),
    )
    .unwrap();
    window.xdotool(&format!("mousemove {x:.0} {y:.0} click 1"));
    assert_eq!([window.line(), window.line()], ["3. White: b1", "Winner: White (a full line)"]);
}

#[test]
fn two_people_place_ships_and_hand_the_screen_over() {
    let home = Home::new();
    let window = Window::open(&home, "play battleship --set fleet=[2] --players human,human");
    let game = shipped("battleship", &[]);
    window.line();
    // The screen is covered until South takes it, and a ship does not fit across j1 until it is turned.
    window.click(&game, 1, "c3");
    let take = || window.xdotool("sleep 0.4 key Return sleep 0.4");
    take();
    window.click(&game, 1, "j1");
    window.xdotool("sleep 0.4 key z sleep 0.4");
    for (panel, cell, line) in [
        (1, "j1", "1. South: (secret)"),
        (1, "a1", "2. North: (secret)"),
        (0, "a1", "3. South: a1"),
        (0, "j1", "4. North: j1"),
        (0, "a2", "5. South: a2"),
    ] {
        window.click(&game, panel, cell);
        assert_eq!(window.line(), line);
        (0..2).filter(|_| !line.starts_with('5')).for_each(|_| take());
    }
    assert_eq!(window.line(), "Winner: South (the fleet is sunk)");
}

#[test]
fn real_time_runs_by_itself_and_a_click_while_paused_steps_once() {
    let home = Home::new();
    let window = Window::open(&home, "play art-of-war --set max_generations=40 --seed 1");
    let game = shipped("art-of-war", &[]);
    window.line();
    window.xdotool("key space sleep 0.5");
    window.click(&game, 0, "e5");
    assert_eq!(window.line(), "1. Blue: e5");
    window.xdotool("sleep 0.5 key s sleep 0.5");
    window.click(&game, 0, "e6");
    window.click(&game, 0, "p5");
    assert_eq!(window.line(), "3. Blue: p5");
    window.xdotool("key space");
    assert_eq!(window.line(), "Draw (generation limit)");
}

#[test]
fn an_interruption_closes_the_window_and_saves_every_printed_move() {
    let home = Home::new();
    home.game("long", TOML, "fn moves() { offer(act, BOARD); } fn act(cell) {}");
    let mut window = Window::open(&home, "play long --players random,random --seed 1 --save a.toml");
    while !window.line().starts_with("2. ") {}
    Command::new("sh").args(["-c", &format!("kill -INT {}", window.app.0.id())]).status().unwrap();
    let printed = 2 + window.lines.iter().count();
    assert!(window.app.0.wait().unwrap().success());
    assert_eq!(rulesmith::store::Save::read(&home.path("a.toml")).unwrap().length(), printed);
}

#[test]
fn a_piece_that_is_dragged_out_of_the_window_goes_back() {
    let (home, game) = (Home::new(), shipped("chess", &[]));
    let window = Window::open(&home, "play chess --players human,human");
    let at = |cell| Window::point_at(&game, 0, game.model().board().parse(cell).unwrap());
    window.line();
    window.reads("Choose a piece.");
    window.xdotool("search --onlyvisible --name Rulesmith windowmove --sync 0 0 windowsize --sync 1260 800");
    window.xdotool(&format!("{} mousedown 1", at("e2")));
    window.reads("Choose a marked cell.");
    window.xdotool(&format!("mousemove 1279 400 sleep 0.3 mouseup 1 sleep 0.3 {}", at("e4")));
    window.reads("Choose a piece.");
    window.make(&game, after(&game, "").parse_move("d4").unwrap(), true);
    assert_eq!(window.line(), "1. White: d2d4");
}

#[test]
fn shortcuts_follow_what_is_typed_and_type_nothing_themselves() {
    let (home, game) = (Home::new(), shipped("hex", &[]));
    let window = Window::open(&home, "play hex --players human,human");
    window.line();
    window.click(&game, 0, "a1");
    window.line();
    for (keys, line) in
        [("Cyrillic_ghe", "Back to move 0"), ("ctrl+alt+q ctrl+shift+z", "On to move 1"), ("ctrl+z", "Back to move 0")]
    {
        window.xdotool(&format!("key --delay 200 {keys}"));
        assert_eq!(window.line(), line);
    }
    window.xdotool("key v");
    window.reads("Save as");
    window.xdotool("sleep 0.5 key n o ctrl+a o k at KP_Add ctrl+c Return");
    window.reads("Saved as “ok@+”.");
}
