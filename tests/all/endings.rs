//! Clocks, draws, the result and the review, and what can be opened in the middle of a game.

use std::time::{Duration, Instant};

use rulesmith::search::Appraisal;
use rulesmith::session::{Command, Session, Terms};
use rulesmith::store::GameClock;

use crate::desk::{Desk, terms};
use crate::support::*;

fn timed(home: &Home, id: &str, players: &str, seconds: u32, increment: u32) -> Terms {
    let mut terms = terms(home, id, &[], players);
    terms.clocks.game = Some(GameClock::new(seconds, increment));
    terms
}

#[test]
fn a_game_clock_runs_for_the_player_to_move_gains_its_increment_and_is_saved() {
    let home = Home::new();
    let (mut session, start) = (Session::new(timed(&home, "war8", "human,human", 3, 2)).unwrap(), Instant::now());
    let left = |session: &Session| session.snapshot().clocks.game.unwrap().left_ms[..2].to_vec();
    session.hold(start);
    session.advance(start + Duration::from_millis(1500));
    session.obey(Command::Play(session.snapshot().legal[0]));
    session.advance(start + Duration::from_millis(2500));
    assert_eq!(left(&session), [3500, 2000]);
    session.save_to(&home.path("a.toml")).unwrap();
    let save = rulesmith::store::Save::read(&home.path("a.toml")).unwrap();
    assert_eq!(save.clocks, session.snapshot().clocks);

    // War8 forgives a slow turn, but not a fallen flag.
    session.advance(start + Duration::from_millis(4500));
    assert_eq!((left(&session), winners(session.true_contest())), (vec![3500, 0], Some(vec![1])));
    let replayed = session.true_contest().transcript().begin(session.game(), 1).unwrap();
    assert_eq!(position(&replayed), position(session.true_contest()));
    assert_eq!(session.rematch().clocks.game, Some(GameClock::new(3, 2)));
    session.obey(Command::Undo);
    assert_eq!((left(&session), session.true_contest().events().len()), (vec![3500, 3000], 1));
}

#[test]
fn a_loss_on_time_shows_no_time_left() {
    let home = Home::new();
    let mut terms = terms(&home, "hex", &[], "human,human");
    terms.clocks.limit_seconds = Some(1);
    Desk::open(&home, Some(terms)).sees("Out of time").keys("E").sees("Time left").sees("00:00");
}

#[test]
fn the_computer_spreads_its_time() {
    let home = Home::new();
    let mut desk = Desk::open(&home, Some(timed(&home, "hex", "mcts:time=600s,human", 2, 0)));
    assert!(desk.reaches(1).contest().transcript().moves[0] != "(flag)");
}

#[test]
fn two_people_agree_to_a_draw_that_is_kept() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "hex", &[], "human,human");
    desk.cells(0, "a1").click("Draw").sees("Player 2 offers a draw").click("Cancel");
    assert_eq!(desk.keys("O").click("Accept").sees("By agreement").sees("½ – ½").moves(), "a1 (draw)");
    let ended = position(desk.contest());
    assert_eq!(position(&at(desk.contest().game(), &ended, "")), ended);
    desk.keys("Escape").click("Saved games").sees("Draw  ·  By agreement");
}

#[test]
fn the_computer_takes_a_draw_only_when_it_is_behind() {
    let home = Home::new();
    let offer = |fen: &str| {
        let mut chess = terms(&home, "chess", &[], "human,easy");
        chess.start.position = Some(fen.to_owned());
        let mut desk = Desk::open(&home, Some(chess));
        desk.keys("O Enter").until(|it| it.shows("declines") || it.shows("By agreement")).moves()
    };
    assert_eq!(offer("4k3/8/8/8/8/8/PPP5/RQ2K3 w - - 0 1"), "(draw)");
    assert_eq!(offer("rq2k3/ppp5/8/8/8/8/8/4K3 w - - 0 1"), "");
    assert!(Desk::playing(&home, "battleship", &[], "human,easy").is_disabled("Draw"));
}

#[test]
fn the_result_names_the_player_and_can_be_brought_back_and_the_review_finds_the_losing_move() {
    let home = Home::new();
    let mut lost = terms(&home, "tic-tac-toe", &[], "hard,human");
    lost.players[1].name = "Ana".to_owned();
    lost.played = ["b2", "b1", "a1", "c3", "a3"].map(str::to_owned).into();
    let mut desk = Desk::open(&home, Some(lost));
    desk.cells(0, "a2").sees("You lost, Ana").sees("Game over").click("Review");
    assert!(!desk.sees("How it stood for Noughts").shows("Game over"));
    desk.sees("The losing move: b1 (Noughts). Better was").keys("Home").sees("Looking back: 0 of 7");
    desk.click("Result (E)").sees("Game over");
}

#[test]
fn a_game_that_was_never_lost_by_a_move_has_no_losing_move() {
    let mut contest = after(&shipped("tic-tac-toe", &[]), "b2 a1 c3");
    contest.resign(FIRST).unwrap();
    assert_eq!(Appraisal::of(&contest, &Default::default(), |_| ()).unwrap().losing_move(FIRST), None);
}

#[test]
fn rules_and_settings_open_during_a_game_which_then_goes_on() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "murus-gallicus", &[], "human,human");
    desk.cells(0, "a1 a3").click("Rules").sees("Back to the game").keys("Escape").cells(0, "a7 a5");
    desk.click("Settings").click("Full screen").click("Română").keys("Escape").sees("La mutare");
    assert_eq!(desk.moves(), "a1a3 a7a5");
    desk.cells(0, "b1 b3").keys("I").close();
    assert!(home.store().saves().0[0].save.length() == 3 && home.store().settings().unwrap().full_screen);
}

#[test]
fn the_screen_does_not_call_the_next_player_until_it_is_hidden() {
    let home = Home::new();
    let mut desk = Desk::playing(&home, "battleship", &["fleet=[3,2]"], "human,human");
    desk.keys("Enter")
        .sees("Your fleet")
        .sees("Enemy waters")
        .sees("Left to place")
        .sees("ship 3, ship 2")
        .cells(1, "a1 a2");
    assert!(!desk.sees("Your turn is over, Player 1").shows("Player 2 to move") && !desk.shows("Pass the screen"));
    desk.click("Hide my side (Enter)").sees("Pass the screen to Player 2");
    assert!(!desk.shows("a1h") && !desk.shows("Your fleet"));
    desk.keys("Enter").cells(1, "a1 a2").keys("Enter Enter");
    for cell in ["a2", "j9", "b2"] {
        desk.cells(0, cell).keys("Enter Enter");
    }
    let trays = &desk.harness.state().session().unwrap().snapshot().trays;
    let lengths: Vec<Vec<u32>> = trays.iter().map(|tray| tray.pieces.iter().map(|it| it.length).collect()).collect();
    assert_eq!(lengths, [vec![3, 2], vec![3]]);
}
