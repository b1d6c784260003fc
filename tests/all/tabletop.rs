//! The tabletop games in the real window, with two people at one screen.

use rulesmith::app::{WINDOW_SIZE, card_on_screen};
use rulesmith::game::{Contest, describe_outcome};
use rulesmith::state::{Chance, Move};

use crate::support::*;
use crate::xvfb::Window;

fn enter(window: &Window, contest: &Contest, mv: Move) {
    let (game, view) = (contest.game(), contest.view(contest.turn()));
    if let Some(card) = game.model().card_of(mv) {
        let [x, y] = card_on_screen(game.model(), view.seen(), WINDOW_SIZE, card).unwrap();
        window.xdotool(&format!("mousemove {x:.0} {y:.0} click 1"));
    }
    match mv.to() {
        Some(_) => window.make(game, mv, false),
        None if mv.card().is_none() => window.xdotool("key 1"),
        None => {}
    }
}

/// The last moves of a random game are made with the mouse. The screen is handed over before each person's turn.
fn play_to_the_end(id: &str, by_hand: usize) {
    let game = shipped(id, &[]);
    let mut whole = Contest::new(&game, 3).unwrap();
    wander(&mut whole, 10_000, &mut Chance::new(4));
    let (names, people) = (whole.transcript().moves, vec!["human"; game.traits().movers].join(","));
    let given = if std::env::var_os("RULESMITH_WHOLE_GAMES").is_some() { 0 } else { names.len() - by_hand };

    let (home, line) = (Home::new(), format!("play {id} --players {people} --seed 3"));
    let window = Window::open_with(&home, &line, &["--moves", &names[..given].join(" ")]);
    let (mut contest, mut holder) = (whole.as_of(given).unwrap(), None);
    assert_eq!(window.line(), format!("{} (seed 3)", game.rules().name));
    for name in &names[given..] {
        if holder != contest.turn() {
            if holder.is_some() {
                window.reads("Hide my side");
                window.xdotool("key Return");
            }
            window.reads("(Enter)");
            window.xdotool("sleep 0.3 key Return sleep 0.3");
            holder = contest.turn();
        }
        let mv = contest.parse_move(name).unwrap();
        enter(&window, &contest, mv);
        contest.play(mv).unwrap();
        assert_eq!(Some(window.line()), contest.last_line(None));
    }
    let (result, reason) = describe_outcome(game.model(), contest.state().outcome().unwrap());
    assert_eq!(window.line(), format!("{result} ({reason})"));
    window.quit();
}

#[test]
fn hearts() {
    play_to_the_end("hearts", 3);
}

#[test]
fn goofspiel() {
    play_to_the_end("goofspiel", 4);
}

#[test]
fn skirmish() {
    play_to_the_end("skirmish", 8);
}
