//! The real window under Xvfb, driven by xdotool. It prints its record, which a second copy of the
//! game follows, so that the test knows where to click.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rulesmith::app::{WINDOW_SIZE, cell_on_screen};
use rulesmith::board::Cell;
use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::Catalog;
use rulesmith::state::Move;

use crate::support::*;

/// Only a window that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Killed(pub Child);

impl Drop for Killed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Window {
    pub app: Killed,
    _server: Killed,
    display: String,
    pub lines: Receiver<String>,
    /// Each text as it appears on the screen.
    texts: Receiver<String>,
    /// Where the server keeps the screen's pixels.
    screen: PathBuf,
    /// Software GL takes a whole core, so windows open one at a time.
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    pub fn open(home: &Home, line: &str) -> Self {
        Self::open_with(home, line, &[])
    }

    /// With further arguments, which may have spaces in them.
    pub fn open_with(home: &Home, line: &str, more: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = format!("{}x{}x24", WINDOW_SIZE[0], WINDOW_SIZE[1]);
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen, "-fbdir"])
            .arg(home.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Killed(server.expect("the window tests need Xvfb and xdotool; see the README"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut app = home.command(line);
        app.args(more).env("DISPLAY", &display).env("RULESMITH_TEXT_LOG", "1").stderr(Stdio::piped());
        let mut app = Killed(app.stdout(Stdio::piped()).spawn().unwrap());
        let ((sender, lines), output) = (channel(), BufReader::new(app.0.stdout.take().unwrap()));
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let ((sender, texts), notes) = (channel(), BufReader::new(app.0.stderr.take().unwrap()));
        std::thread::spawn(move || notes.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let window =
            Self { app, _server: server, display, lines, texts, screen: home.path("Xvfb_screen0"), _turn: turn };
        window.xdotool("search --sync --onlyvisible --name Rulesmith mousemove 5 5");
        window
    }

    pub fn xdotool(&self, commands: &str) {
        let done = Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .stdout(Stdio::null())
            .status();
        assert!(done.unwrap().success());
    }

    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the window has gone quiet")
    }

    /// Waits until a text with these words in it appears, and returns it.
    pub fn reads(&self, words: &str) -> String {
        println!("waiting for {words:?}");
        let deadline = std::time::Instant::now() + PATIENCE;
        let next = || self.texts.recv_timeout(deadline.saturating_duration_since(std::time::Instant::now())).ok();
        std::iter::from_fn(next).find(|text| text.contains(words)).expect("the text never appeared")
    }

    /// How many of the pixels within `reach` of a point have a colour that passes a test.
    pub fn pixels(&self, [x, y]: [f32; 2], reach: usize, test: fn([u8; 3]) -> bool) -> usize {
        // The file ends with the screen's rows, four bytes to a pixel.
        let (file, [width, height]) = (std::fs::read(&self.screen).unwrap(), WINDOW_SIZE.map(|it| it as usize));
        let screen = &file[file.len() - 4 * width * height..];
        let span = |middle: f32| middle as usize - reach..=middle as usize + reach;
        let places = span(y).flat_map(|y| span(x).map(move |x| 4 * (y * width + x)));
        places.filter(|&at| test([screen[at + 2], screen[at + 1], screen[at]])).count()
    }

    pub fn point_at(game: &Game, panel: usize, cell: Cell) -> String {
        let [x, y] = cell_on_screen(game.rules(), WINDOW_SIZE, panel, cell).unwrap();
        format!("mousemove {x:.0} {y:.0}")
    }

    pub fn click(&self, game: &Game, panel: usize, cell: &str) {
        self.xdotool(&format!("{} click 1", Self::point_at(game, panel, game.model().board().parse(cell).unwrap())));
    }

    /// Makes a move on the first panel, by clicking or by dragging.
    pub fn make(&self, game: &Game, mv: Move, drags: bool) {
        let cells: Vec<String> =
            mv.from().into_iter().chain(mv.to()).map(|cell| Self::point_at(game, 0, cell)).collect();
        self.xdotool(&match &cells[..] {
            [from, to] if drags => format!("{from} mousedown 1 {to} mouseup 1"),
            _ => cells.join(" click 1 ") + " click 1",
        });
    }

    /// From the menu to a game's first move, by the keyboard, against its usual opponent.
    pub fn set_up(&self, id: &str) {
        let ids = Catalog::shipped().ids();
        // Each card is followed, in the order of Tab, by its button to set it up and by its variants.
        let earlier = ids.iter().take_while(|it| *it != id);
        let tabs = "Tab ".repeat(earlier.map(|it| if it.contains('/') { 1 } else { 2 }).sum());
        self.xdotool(&format!("key Return {tabs}Return"));
        assert_eq!(self.line(), format!("{} (seed 3)", shipped(id, &[]).rules().name));
    }

    /// Sees that the result is on the leaderboard, and that Enter starts a rematch, as it does only on the result's card.
    pub fn leave_result(self, home: &Home) {
        eventually(|| home.store().leaderboard().unwrap().scores.len() == 1);
        eventually(|| {
            self.xdotool("sleep 1 key Return");
            self.lines.recv_timeout(Duration::from_secs(1)).is_ok_and(|it| it.contains("(seed "))
        });
        self.quit();
    }

    /// Plays the first seat as `agent` would, to the end of the game, and returns the result's line.
    pub fn play_out(&self, contest: &mut Contest, agent: &str) -> String {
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

    pub fn quit(mut self) {
        self.xdotool("key ctrl+q");
        assert!(self.app.0.wait().unwrap().success());
    }
}
