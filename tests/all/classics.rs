//! The games with other equipment than a grid, played to their ends in the real window.
//!
//! The last moves of a random game are made with the mouse. With `RULESMITH_WHOLE_GAMES` set, all of them are.

use rulesmith::app::{WINDOW_SIZE, stock_on_screen};
use rulesmith::game::{Contest, describe_outcome};
use rulesmith::state::{Chance, Deed, Move, Parameter};

use crate::support::*;
use crate::xvfb::Window;

const BY_HAND: usize = 6;

/// Makes a move as a person would. `last` is the move before it in the same turn.
fn enter(window: &Window, contest: &Contest, mv: Move, last: Option<Move>) {
    let (game, legal) = (contest.game(), contest.legal_moves());
    let alike: Vec<Move> = legal.iter().copied().filter(|it| (it.from(), it.to()) == (mv.from(), mv.to())).collect();
    let number = format!("key {}", 1 + alike.iter().position(|&it| it == mv).unwrap());
    let Some(to) = mv.to().map(|cell| Window::point_at(game, 0, cell)) else { return window.xdotool(&number) };
    if let (None, Some(Parameter::Kind(kind))) = (mv.from(), mv.parameter()) {
        let [x, y] = stock_on_screen(game.model(), WINDOW_SIZE, contest.state().turn(), kind).unwrap();
        return window.xdotool(&format!("mousemove {x:.0} {y:.0} mousedown 1 {to} mouseup 1"));
    }
    let is_held = last.is_some_and(|last| legal.iter().all(|it| it.from().is_some() && it.from() == last.to()));
    if is_held {
        window.xdotool(&format!("{to} click 1"));
    } else {
        window.make(game, mv, contest.state().ply().is_multiple_of(3));
    }
    if alike.len() > 1 {
        window.reads("2. ");
        window.xdotool(&number);
    }
}

fn play_to_the_end(id: &str) {
    let game = shipped(id, &[]);
    let mut whole = Contest::new(&game, 3).unwrap();
    wander(&mut whole, 10_000, &mut Chance::new(4));
    let played: Vec<Move> = whole
        .events()
        .iter()
        .filter_map(|event| if let Deed::Move(mv) = event.deed { Some(mv) } else { None })
        .collect();
    let given = if std::env::var_os("RULESMITH_WHOLE_GAMES").is_some() { 0 } else { played.len() - BY_HAND };
    let names: Vec<String> = played[..given].iter().map(|&mv| game.model().move_name(mv)).collect();

    let home = Home::new();
    let line = format!("play {id} --players human,human --seed 3");
    let (window, mut contest) =
        (Window::open_with(&home, &line, &["--moves", &names.join(" ")]), whole.as_of(given).unwrap());
    assert_eq!(window.line(), format!("{} (seed 3)", game.rules().name));
    for (place, &mv) in played.iter().enumerate().skip(given) {
        let goes_on = contest.events().last().is_some_and(|event| Some(event.seat) == contest.turn());
        enter(&window, &contest, mv, goes_on.then(|| played[place - 1]));
        contest.play(mv).unwrap();
        assert_eq!(Some(window.line()), contest.last_line(None));
    }
    let (result, reason) = describe_outcome(game.model(), contest.state().outcome().unwrap());
    assert_eq!(window.line(), format!("{result} ({reason})"));
    window.reads("Rematch");
    window.quit();
}

macro_rules! games {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            play_to_the_end(&stringify!($name).replace('_', "-"));
        }
    )*};
}

games!(go draughts morris kalah backgammon quoridor dots_and_boxes minishogi royal_ur amazons yavalath);
