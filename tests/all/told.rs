//! What the real window says and marks as the main games are played: the narration, the marks and a refusal's reason.

use rulesmith::app::{WINDOW_SIZE, cell_on_screen};
use rulesmith::game::Game;

use crate::support::*;
use crate::xvfb::Window;

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 190 && green < 95 && blue < 95
}

fn is_white(color: [u8; 3]) -> bool {
    color.iter().all(|&part| part > 250)
}

struct Table {
    window: Window,
    game: Game,
    _home: Home,
}

impl Table {
    /// With a person in every seat.
    fn new(id: &str, options: &[&str], more: &[&str]) -> Self {
        let (home, game) = (Home::new(), shipped(id, options));
        let people = vec!["human"; game.traits().movers].join(",");
        let settings: String = options.iter().map(|option| format!(" --set {option}")).collect();
        let window = Window::open_with(&home, &format!("play {id} --seed 3 --players {people}{settings}"), more);
        window.line();
        Self { window, game, _home: home }
    }

    fn clicks(&self, panel: usize, cells: &str, words: &str) -> &Self {
        cells.split(' ').for_each(|cell| self.window.click(&self.game, panel, cell));
        self.window.reads(words);
        self
    }

    fn centre(&self, cell: &str) -> [f32; 2] {
        cell_on_screen(self.game.rules(), WINDOW_SIZE, 0, self.game.model().board().parse(cell).unwrap()).unwrap()
    }

    /// Waits for some pixels of a colour near a point, or for there to be none.
    #[track_caller]
    fn marks(&self, point: [f32; 2], reach: usize, color: fn([u8; 3]) -> bool, is_wanted: bool) -> &Self {
        eventually(|| (self.window.pixels(point, reach, color) > 10) == is_wanted);
        self
    }
}

#[test]
fn chess() {
    let table = Table::new("chess", &[], &["--moves", "e4 f6"]);
    let king = table.centre("e8");
    table.clicks(0, "d1", "Choose a marked cell.").marks(king, 36, is_red, false);
    table.clicks(0, "h5", "White moved the queen from d1 to h5.").marks(king, 36, is_red, true);
    table.clicks(0, "a7", "Your king would be in check.").clicks(0, "g7 g6", "g6").marks(king, 36, is_red, false);
}

#[test]
fn murus_gallicus() {
    let table = Table::new("murus-gallicus", &[], &["--position", "7t/8/T7/8/8/8/1W6 1 10"]);
    let goal = table.centre("a7");
    table.clicks(0, "b1", "A wall cannot act.").marks(goal, 8, is_white, false);
    table.clicks(0, "a5 a7", "Romans spread the tower on a5 over a6 and a7.").marks(goal, 8, is_white, true);
}

#[test]
fn war8() {
    let table = Table::new("war8", &[], &["--position", "8/8/8/8/3m4/8/8/M6M 2 10"]);
    let cornered = table.centre("a1");
    table.clicks(0, "d4 d3", "A man moves one step diagonally").marks(cornered, 36, is_red, false);
    table.clicks(0, "c3", "Black moved the man from d4 to c3.").marks(cornered, 36, is_red, true);
}

#[test]
fn protect_our_planet() {
    let table = Table::new("protect-our-planet", &["safe_health=0"], &["--position", "5p/6/6/6/6/N1A3 1 0"]);
    let [native, animal] = [table.centre("b1"), table.centre("c1")];
    let between = [(native[0] + animal[0]) / 2.0, native[1]];
    table.clicks(0, "a1 a4", "A step goes to the next cell only.").marks(between, 6, is_red, false);
    table.clicks(0, "b1", "Animals bit the native on b1 for 15.").marks(between, 6, is_red, true);
}

#[test]
fn battleship() {
    let table = Table::new("battleship", &["fleet=[2,2]"], &["--moves", "a1h a3h c5h c7h c5 j1"]);
    table.window.reads("Pass the screen to Player 1");
    table.window.xdotool("key Return");
    table.window.reads("Enemy waters");
    let stern = table.centre("d5");
    table.clicks(0, "c5", "You have already fired there.").marks(stern, 15, is_red, false);
    table
        .clicks(0, "d5", "South fired at d5 and hit a ship. A ship of length 2 was sunk!")
        .marks(stern, 15, is_red, true);
}

#[test]
fn art_of_war() {
    let options = ["columns=8", "rows=8", "lonely=-1", "keep_out=1", "block=1", "recruits=9"];
    let table = Table::new("art-of-war", &options, &["--position", "7b/8/8/8/8/2s5/1B6/8 1 5", "--moves", "wait"]);
    table.marks(table.centre("b2"), 36, is_red, true);
    table.clicks(0, "a2", "That is too close to a base.").clicks(0, "f3", "Blue dropped a block on f3.");
}
