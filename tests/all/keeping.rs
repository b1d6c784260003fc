//! Nothing that a person has is lost, and a command's status survives its pipe.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use rulesmith::scene::Theme;
use rulesmith::store::{Save, Settings};

use crate::desk::{Desk, terms};
use crate::support::*;

#[test]
fn saving_onto_another_match_keeps_the_earlier_one() {
    let home = Home::new();
    home.run("play hex --terminal --players human,human --moves a1 --save a.toml");
    let first = home.read("a.toml");
    let (status, output) = home.run("play reversi --terminal --players human,human --save a.toml");
    assert!(status == 0 && output.contains("is kept as a.earlier-1.toml"), "{output}");
    let second = home.read("a.toml");
    let mut in_window = terms(&home, "hex", &[], "human,human");
    in_window.record = Some(home.path("a.toml"));
    Desk::open(&home, Some(in_window)).cells(0, "b2").close();
    assert_eq!([home.read("a.earlier-1.toml"), home.read("a.earlier-2.toml")], [first, second]);
    assert_eq!(Save::read(&home.path("a.toml")).unwrap().start().moves, ["b2"]);
}

#[test]
fn the_lab_replaces_its_own_pages_and_samples_and_keeps_any_other() {
    let (home, line) =
        (Home::new(), "report tic-tac-toe --games 9 --agent random --no-ladder --html a.html --saves out");
    home.write("a.html", "<p>My notes</p>");
    let sample = home.json(line)["samples"][0]["save"].as_str().unwrap().to_owned();
    home.run(&format!("play hex --terminal --players human,human --save {sample}"));
    let own = home.read(&sample);
    assert_eq!([home.run(line).0, home.run(line).0], [0, 0]);
    assert_eq!(home.read("a.earlier-1.html"), "<p>My notes</p>");
    assert!(home.read("a.html").contains("Tic") && !home.path("a.earlier-2.html").exists());
    assert_eq!(home.read(&sample.replace(".toml", ".earlier-2.toml")), own);
}

#[test]
fn a_theme_replaces_only_the_one_that_it_was_edited_from() {
    let (home, shipped) = (Home::new(), Theme::shipped());
    let named = |index: usize, name: &str| Theme { name: name.to_owned(), ..shipped[index].clone() };
    let keep = |index, from| home.store().keep_theme(&named(index, "Mine"), from).unwrap();
    assert_eq!([keep(0, None), keep(1, None), keep(2, Some("Mine 2"))], ["Mine", "Mine 2", "Mine 3"]);
    assert_eq!(keep(3, Some("Mine")), "Mine");
    let themes = home.store().themes().0;
    assert_eq!(themes.len(), shipped.len() + 3);
    assert!([named(3, "Mine"), named(1, "Mine 2"), named(2, "Mine 3")].iter().all(|it| themes.contains(it)));
}

#[test]
fn every_move_that_was_printed_is_saved_however_the_game_is_stopped() {
    let home = Home::new();
    home.game("long", &format!("{TOML}ply_limit = 100000000"), "fn moves() { offer(act, BOARD); } fn act(cell) {}");
    // TERM ends the program as Ctrl-C does. INT itself is ignored by whatever a shell starts in the background.
    for (signal, players) in
        [("-TERM", "random,random"), ("-KILL", "random,random"), ("-TERM", "random,mcts:time=60ms")]
    {
        let mut command = home.command(&format!("play long --terminal --players {players} --seed 1 --save a.toml"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut lines = output.filter(|line| line.starts_with(|letter: char| letter.is_ascii_digit()));
        assert!(lines.nth(8).unwrap().starts_with("9. "));
        std::process::Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        let printed = 9 + lines.count();
        child.wait().unwrap();
        assert!(Save::read(&home.path("a.toml")).unwrap().length() >= printed, "{signal} {players}");
    }
}

#[test]
fn a_stored_file_stays_a_link_and_keeps_its_mode() {
    let home = Home::new();
    home.write("real/settings.toml", "format = 1");
    home.write("real/leaderboard.toml", "damaged");
    home.write("real/a.toml", "");
    let names = ["settings.toml", "leaderboard.toml", "a.toml"];
    for name in names {
        std::fs::set_permissions(home.path("real").join(name), PermissionsExt::from_mode(0o600)).unwrap();
    }
    for name in names.into_iter().chain(["new.toml"]) {
        symlink(format!("real/{name}"), home.path(name)).unwrap();
    }
    home.store().keep_settings(&Settings { frame_cap: 90, ..Settings::default() }).unwrap();
    assert!(home.store().add_scores(&[]).unwrap_err().to_string().contains("is kept as"));
    home.run("play hex --terminal --players human,human --save a.toml");
    home.run("play hex --terminal --players human,human --save new.toml");
    for (name, words) in names.into_iter().zip(["frame_cap = 90", "scores", "game = \"hex\""]) {
        assert!(home.path(name).is_symlink() && home.read(&format!("real/{name}")).contains(words), "{name}");
        assert_eq!(home.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    }
    assert!(home.path("new.toml").is_symlink() && home.path("real/new.toml").is_file());
    assert_eq!(home.read("leaderboard.damaged-1"), "damaged");
}

#[test]
fn a_failure_is_the_status_even_if_nobody_reads_the_result() {
    let home = Home::new();
    home.game("bad", TOML, "fn moves() { offer(act); } fn act() { game.score = 1 / (2 - ply()); }");
    for (line, wanted) in [
        ("check bad", 1),
        ("check bad --json", 1),
        ("check bad --watch", 1),
        ("report bad --games 4 --agent random --no-ladder", 1),
        ("check tic-tac-toe", 0),
        ("show hex", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = home.command(line).stdout(writer).stderr(Stdio::null()).status().unwrap();
        assert_eq!(status.code(), Some(wanted), "{line}");
    }
}

#[test]
fn watching_runs_again_for_the_games_files_and_not_for_its_own_log() {
    let home = Home::new();
    home.game("small", TOML, "fn moves() { offer(act); } fn act() { draw(\"done\"); }");
    let log = std::fs::File::create(home.path("rules/small/log.txt")).unwrap();
    let mut child = home.command("check small --watch").stdout(log).stderr(Stdio::piped()).spawn().unwrap();
    let runs = || home.read("rules/small/log.txt").matches("small: ").count();
    eventually(|| runs() > 0);
    // Long enough for a needless run or two, on a machine that is not busy.
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert_eq!(runs(), 1);
    home.edit("rules/small/rules.rhai", "draw(", "dwar(");
    eventually(|| home.read("rules/small/log.txt").contains("1 error"));
    child.kill().unwrap();
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    assert!(child.wait().is_ok() && errors.contains("dwar"));
}
