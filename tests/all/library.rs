//! The public Rust interface, and the examples in `--help`.

use rulesmith::{Game, Match, Painter, Trainer};

use crate::support::{Home, PROGRAM};
use crate::wire::Hosted;

#[test]
fn a_program_plays_a_game_through_the_public_interface() {
    let game = Game::load("Connect-Four", &["columns=4", "rows=4"]).unwrap();
    assert!(
        Game::ids().contains(&"connect-four".to_owned()) && game.name() == "Connect Four" && game.players().len() == 2
    );
    let (mut playing, mut agent) = (game.start(1).unwrap(), game.agent("alphabeta:depth=2", 1).unwrap());
    assert_eq!(playing.legal_moves(), ["a1", "b1", "c1", "d1"]);
    assert!(playing.play("a4").unwrap_err().to_string().contains("not a legal move"));
    "a1 b1 a2 b2 a3 b3".split(' ').for_each(|it| playing.play(it).unwrap());
    assert_eq!((playing.turn(), agent.choose(&playing).unwrap()), (Some(1), "a4".to_owned()));
    playing.play("a4").unwrap();
    let outcome = game.start_from(&playing.position(), 0).unwrap().outcome().unwrap();
    assert_eq!((outcome.winners, outcome.cut_off, playing.turn()), (vec![1], false, None));
    assert_eq!(agent.choose(&playing).unwrap_err().to_string(), "the game is over");

    let mut secret = Game::load("battleship", &[]).unwrap().start(1).unwrap();
    secret.play("a1h").unwrap();
    assert!(secret.view(1) == secret.position() && secret.view(2) != secret.position());
    assert!(agent.choose(&secret).unwrap_err().to_string().contains("another game"));
    assert!(game.agent("ugi:sh", 1).is_err() && Game::load("hex", &["size"]).is_err());
}

#[test]
fn an_outcome_has_the_score_that_the_rules_gave() {
    let toml = "format = 2\nplayers = [\"One\", \"Two\"]";
    let game = Game::from_text(toml, "fn moves() { offer(end); } fn end() { win(me, \"first\", 2.5); }").unwrap();
    let mut playing = game.start(1).unwrap();
    playing.play("end").unwrap();
    assert_eq!(playing.outcome().unwrap().score(), Some(2.5));
}

/// Plays the first legal move, so many times.
fn go_on(playing: &mut Match, moves: usize) {
    for _ in 0..moves {
        let Some(name) = playing.legal_moves().into_iter().next() else { return };
        playing.play(&name).unwrap();
    }
}

#[test]
fn a_clone_goes_its_own_way_with_the_same_chance_secrets_and_repetitions() {
    for id in ["backgammon", "hearts", "goofspiel", "art-of-war"] {
        let mut original = Game::load(id, &[]).unwrap().start(3).unwrap();
        go_on(&mut original, 21);
        let (before, mut clone) = (original.position(), original.clone());
        go_on(&mut clone, 4);
        assert!(original.position() == before && clone.position() != before, "{id}");
        go_on(&mut original, 4);
        let facts = |playing: &Match| (playing.position(), playing.view(2), playing.log(2).unwrap());
        assert_eq!(facts(&original), facts(&clone), "{id}");
    }

    let mut playing = Game::load("chess", &[]).unwrap().start(1).unwrap();
    for name in "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8".split(' ') {
        playing = playing.clone();
        playing.play(name).unwrap();
    }
    assert!(playing.outcome().is_some_and(|outcome| outcome.winners.is_empty()));
}

#[test]
fn the_log_and_the_picture_are_the_command_lines_and_keep_a_seats_secrets() {
    let game = Game::load("battleship", &[]).unwrap();
    let [one, other] = ["a1h", "c3v"].map(|name| {
        let mut playing = game.start(1).unwrap();
        playing.play(name).unwrap();
        playing
    });
    let mut painter = Painter::trusting();
    let mut seen = |playing: &Match, seat| (playing.log(seat).unwrap(), painter.paint(playing, seat).svg);
    assert!(seen(&one, 1) != seen(&other, 1));
    assert!(seen(&one, 2) == seen(&other, 2) && seen(&one, 0) == seen(&other, 0));

    let home = Home::new();
    let shown = home.json("show battleship --moves a1h --as 1 --seed 1 --svg shown.svg");
    assert_eq!(shown["log"], serde_json::json!(one.log(1).unwrap()));
    for mut painter in [Painter::trusting(), Painter::guarded(PROGRAM)] {
        assert!(painter.paint(&one, 1).svg == home.read("shown.svg"));
    }
    let unguarded = Painter::guarded(home.path("missing")).paint(&one, 1);
    assert!(unguarded.warnings[0].contains("cannot be started"), "{:?}", unguarded.warnings);
}

#[test]
fn a_program_trains_a_game_and_writes_a_network_that_the_game_can_ship() {
    let home = Home::new();
    home.run("new own --copy tic-tac-toe");
    let path = home.path("rules/own").display().to_string();
    let game = Game::load(&path, &[]).unwrap();
    assert!(game.agent("trained", 1).is_err());

    let trained = Trainer::new(&game).games(0).threads(0).seed(1).run().unwrap();
    assert!(trained.games() >= 10 && trained.game().agent("trained", 1).is_ok());
    assert_eq!(trained.write(home.path("rules/own/game.network")).unwrap(), None);
    assert!(Game::load(&path, &[]).unwrap().agent("trained", 1).is_ok());
}

#[test]
fn the_examples_in_the_help_work() {
    let home = Home::new();
    for line in include_str!("../../docs/examples.txt").lines() {
        let command = line.split(' ').next().unwrap();
        assert!(home.run(&format!("{command} --help")).1.contains(&format!("rulesmith {line}")));
        if command == "host" {
            assert!(Hosted::start(home.command(line)).urls.len() > 1);
            continue;
        }
        let needs_window = command == "play" && !line.contains("--terminal");
        let (status, output) = home.run(&format!("{line}{}", if needs_window { " --terminal" } else { "" }));
        assert_eq!(status, 0, "{line}\n{output}");
    }
    assert_eq!(home.run("--version").1.trim(), concat!("rulesmith ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(home.run(&format!("completions {shell}")).1.contains("no-ladder"));
    }
}
