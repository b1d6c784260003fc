//! The real window under Xvfb, driven by xdotool. It prints its record, which a second copy of the
//! game follows, so that the test knows where to click.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rulesmith::app::{WINDOW_SIZE, cell_on_screen};
use rulesmith::board::Cell;
use rulesmith::game::{Game, Match};
use rulesmith::ruleset::Catalog;
use rulesmith::state::Move;

use crate::support::*;

/// Only a window that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Window {
    app: Killed,
    _server: Killed,
    display: String,
    lines: Receiver<String>,
    _home: tempfile::TempDir,
    /// Software GL takes a whole core, so windows open one at a time.
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    fn open(args: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = format!("{}x{}x24", WINDOW_SIZE[0], WINDOW_SIZE[1]);
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Killed(server.expect("the window tests need Xvfb and xdotool; see the README"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let home = tempfile::tempdir().unwrap();
        let mut app = Command::new(env!("CARGO_BIN_EXE_rulesmith"));
        app.args(args).current_dir(home.path()).env("RULESMITH_HOME", home.path()).env("DISPLAY", &display);
        let mut app = Killed(app.stdout(Stdio::piped()).spawn().unwrap());
        let ((sender, lines), output) = (channel(), BufReader::new(app.0.stdout.take().unwrap()));
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let window = Self { app, _server: server, display, lines, _home: home, _turn: turn };
        window.xdotool("search --sync --onlyvisible --name Rulesmith mousemove 5 5");
        window
    }

    fn xdotool(&self, commands: &str) {
        let done = Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .stdout(Stdio::null())
            .status();
        assert!(done.unwrap().success());
    }

    fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the window has gone quiet")
    }

    fn point_at(game: &Game, panel: usize, cell: Cell) -> String {
        let [x, y] = cell_on_screen(game.rules(), WINDOW_SIZE, panel, cell).unwrap();
        format!("mousemove {x:.0} {y:.0}")
    }

    fn click(&self, game: &Game, panel: usize, cell: &str) {
        self.xdotool(&format!("{} click 1", Self::point_at(game, panel, game.model().board().parse(cell).unwrap())));
    }

    /// Makes a move on the first panel, by two clicks or by dragging.
    fn make(&self, game: &Game, mv: Move, drags: bool) {
        let cells: Vec<String> =
            mv.from().into_iter().chain(mv.to()).map(|cell| Self::point_at(game, 0, cell)).collect();
        self.xdotool(&match &cells[..] {
            [from, to] if drags => format!("{from} mousedown 1 {to} mouseup 1"),
            _ => cells.join(" click 1 ") + " click 1",
        });
    }

    /// Plays the first seat as `agent` would, to the end of the game, and returns the result's line.
    fn play_out(&self, contest: &mut Match, agent: &str) -> String {
        while let Some(seat) = contest.turn() {
            let meant = (seat == FIRST).then(|| choice(contest, agent, 1));
            if let Some(name) = &meant {
                self.make(contest.game(), contest.parse_move(name).unwrap(), contest.state().ply() % 4 == 2);
            }
            let line = self.line();
            let name = line.rsplit(' ').next().unwrap();
            assert!(meant.is_none_or(|meant| meant == name), "the window played {line}");
            play(contest, name);
        }
        self.line()
    }

    fn quit(mut self) {
        self.xdotool("key ctrl+q");
        assert!(self.app.0.wait().unwrap().success());
    }
}

#[test]
fn a_person_picks_murus_gallicus_loses_to_the_computer_and_plays_again() {
    let (window, game) = (Window::open(&["play", "--seed", "3"]), shipped("murus-gallicus", &[]));
    let ids = Catalog::shipped().ids();
    let card = ids.iter().filter(|id| !id.contains('/')).position(|id| id == "murus-gallicus").unwrap();
    window.xdotool(&format!("key {}", card + 1));
    assert_eq!(window.line(), "Murus Gallicus (seed 3)");
    // Clicks that are no move: an empty cell, an enemy, and a tower with a cell that it cannot reach.
    ["d4", "a7", "a1", "a2", "a1"].iter().for_each(|cell| window.click(&game, 0, cell));
    let mut contest = Match::new(&game, 3).unwrap();
    assert!(window.play_out(&mut contest, "random").starts_with("Winner: Gauls"));
    window.xdotool("key r");
    assert!(window.line().starts_with("Murus Gallicus (seed "));
    window.quit();
}

#[test]
fn war8_and_protect_our_planet_are_played_to_the_end() {
    for (id, option) in [("war8", "max_plies=10"), ("protect-our-planet", "max_turns=4")] {
        let window = Window::open(&["play", id, "--set", option, "--players", "human,hard:time=20ms", "--seed", "5"]);
        window.line();
        let mut contest = Match::new(&shipped(id, &[option]), 5).unwrap();
        let result = window.play_out(&mut contest, "greedy");
        let (wanted, reason) =
            rulesmith::game::describe_outcome(contest.game().model(), contest.state().outcome().unwrap());
        assert_eq!(result, format!("{wanted} ({reason})"));
    }
}

#[test]
fn two_people_place_ships_and_hand_the_screen_over() {
    let window = Window::open(&["play", "battleship", "--set", "fleet=[2]", "--players", "human,human"]);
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
        take();
        take();
    }
    assert_eq!(window.line(), "Winner: South (the fleet is sunk)");
}

#[test]
fn real_time_runs_by_itself_and_a_click_while_paused_steps_once() {
    let window = Window::open(&["play", "art-of-war", "--set", "max_generations=40", "--seed", "1"]);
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
