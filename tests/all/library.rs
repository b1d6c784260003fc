//! The public Rust interface, and the examples in `--help`.

use rulesmith::Game;

use crate::support::Home;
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
