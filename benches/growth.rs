//! How the time and memory of loading grow with a script's length, a board's area, a graph's points, a deck and a save's length.
//!
//! Each size is loaded by a process of its own. It reads `/proc`, so it needs Linux.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Context;
use rulesmith::game::{Contest, Game};
use rulesmith::ruleset::Catalog;
use rulesmith::script::Tier;
use rulesmith::store::Save;

const ROUNDS: usize = 5;

fn kilobytes(field: &str) -> anyhow::Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    Ok(status.lines().find_map(|it| it.strip_prefix(field)?.split_whitespace().nth(1)).context("no status")?.parse()?)
}

/// Opens a save, and prints the milliseconds and the megabytes that it took.
fn open(path: &str) -> anyhow::Result<()> {
    let (began, before) = (Instant::now(), kilobytes("VmHWM")?);
    let save = Save::read(Path::new(path))?;
    let (game, _) = save.open(&Catalog::shipped(), Tier::Native)?;
    anyhow::ensure!(game.program().is_native(), "it is interpreted");
    save.start().begin(&game, save.seed)?;
    println!("{} {}", began.elapsed().as_secs_f64() * 1e3, (kilobytes("VmHWM")? - before) / 1024.0);
    Ok(())
}

/// A lattice of named points, each with two roads of its own.
fn graph(points: usize) -> String {
    let side = points.isqrt();
    let places: String = (0..points).map(|it| format!("p{it} = [{}, {}]\n", it % side, it / side)).collect();
    let roads: String =
        (side..points).map(|it| format!("\"p{it} p{}\", \"p{it} p{}\",\n", it - 1, it - side)).collect();
    format!("shape = \"graph\"\nlines = [\n{roads}]\n[board.points]\n{places}")
}

/// A game's TOML and script, and how many moves its save has.
struct Subject {
    toml: String,
    script: String,
    moves: usize,
}

const HEAD: &str = "format = 2\nplayers = ['One', 'Two']\nply_limit = 10000000\n";

fn board_game(board: &str) -> Subject {
    let script = "fn moves() { offer(turn_over, BOARD); }
        fn turn_over(cell) { if cell in empty() { put(cell, stone); } else { remove(cell); } }\n";
    Subject { toml: format!("{HEAD}pieces.stone.letter = 'S'\n[board]\n{board}"), script: script.to_owned(), moves: 0 }
}

fn of_cells(cells: usize) -> Subject {
    board_game(&format!("columns = {0}\nrows = {0}", cells.isqrt()))
}

fn of_points(points: usize) -> Subject {
    board_game(&graph(points))
}

fn of_moves(moves: usize) -> Subject {
    Subject { moves, ..of_cells(64) }
}

/// All of the lines run.
fn of_lines(lines: usize) -> Subject {
    let term = |it: usize| {
        format!(
            "fn term{it}() {{
                let near = mine().shift(N) & empty();
                let worth = near.count() * {it};
                if worth > ply() {{ worth }} else {{ theirs().count() }}
            }}\n"
        )
    };
    let (terms, sum): (String, String) = (0..lines / 6).map(|it| (term(it), format!("sum += term{it}();\n"))).unzip();
    let plain = of_cells(64);
    Subject { script: format!("{}{terms}fn evaluate() {{ let sum = 0;\n{sum} sum }}", plain.script), ..plain }
}

/// Each card is dealt in secret, and then played.
fn of_cards(cards: usize) -> Subject {
    let kinds: String = (0..cards / 5).map(|it| format!("cards.c{it}.copies = 5\n")).collect();
    let zones = "zones.stock = { cards = 'all', shuffled = true }\nzones.hand.per_player = true\nzones.pile = {}";
    let script = format!(
        "fn setup() {{ deal(stock, hand, {}); }}
        fn moves() {{ offer(lay, hand); }}
        fn lay(card) {{ transfer(hand, pile, card); }}
        fn stuck() {{ draw(\"no cards\"); }}",
        cards / 2
    );
    Subject { toml: format!("{HEAD}{kinds}{zones}"), script, moves: cards }
}

fn write(path: &Path, Subject { toml, script, moves }: Subject) -> anyhow::Result<()> {
    let game = Game::new(
        Catalog::shipped().load_files(&[("game.toml", &toml), ("rules.rhai", &script)], &[])?,
        Tier::Interpreted,
    )?;
    let mut contest = Contest::new(&game, 1)?;
    (0..moves).try_for_each(|it| contest.play(contest.legal_moves()[it * 7 % contest.legal_moves().len()]))?;
    Ok(Save::of(&contest, &[], Vec::new()).write(path)?)
}

/// The least of several rounds.
fn measure(path: &Path) -> anyhow::Result<[f64; 2]> {
    let mut least = [f64::MAX; 2];
    for _ in 0..ROUNDS {
        let output = Command::new(std::env::current_exe()?).arg("--open").arg(path).output()?;
        anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        for (least, figure) in least.iter_mut().zip(String::from_utf8(output.stdout)?.split_whitespace()) {
            *least = least.min(figure.parse()?);
        }
    }
    Ok(least)
}

fn main() -> anyhow::Result<()> {
    if let [_, flag, path] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--open"
    {
        return open(path);
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("save.toml");
    println!("| Input | Size | ms | Times the last | MB | Times the last |\n|---|---|---|---|---|---|");
    for (name, usual, subject) in [
        ("Lines of script", 120, of_lines as fn(usize) -> Subject),
        ("Cells", 10_000, of_cells),
        ("Moves in a save", 1000, of_moves),
        ("Points of a graph", 1000, of_points),
        ("Cards", 10, of_cards),
    ] {
        let mut last = None;
        for size in [usual, 10 * usual, 100 * usual] {
            write(&path, subject(size))?;
            let now = measure(&path)?;
            let [time, memory] =
                [0, 1].map(|it| last.map_or(String::new(), |last: [f64; 2]| format!("{:.1}", now[it] / last[it])));
            println!("| {name} | {size} | {:.0} | {time} | {:.1} | {memory} |", now[0], now[1]);
            last = Some(now);
        }
    }
    Ok(())
}
