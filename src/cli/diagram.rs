//! A position as text for people: labelled boards, and the numbers beside them.

use crate::board::{Cell, Shape, file_name};
use crate::game::{Match, describe_outcome};
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Model, PanelView, State, View};

/// Panels stand side by side if they fit in this many columns.
const WIDTH: usize = 100;
const GAP: usize = 4;
/// The most moves that are listed.
const MAX_LISTED: usize = 400;

/// The boards of `shown`, then the counters, the status and the result as `view` sees them.
pub fn scene(contest: &mut Match, view: &View, shown: &State) -> Result<String, Diagnostic> {
    let game = contest.game().clone();
    let (model, rules) = (game.model(), game.rules());
    let mut lines = boards(model, shown, view.viewer().unwrap_or(Seat::FIRST));
    lines.push(String::new());
    for readings in contest.readings(view)?.chunk_by(|a, b| a.counter == b.counter) {
        let counter = &rules.look.counters[readings[0].counter];
        let values = readings.iter().map(|it| {
            it.seat.map_or(String::new(), |seat| format!("{} ", rules.player(seat).name))
                + it.value.to_string().as_str()
        });
        let mark = counter.mark.map_or(String::new(), |mark| format!(" (the mark is {mark})"));
        lines.push(format!("{}: {}{mark}", counter.label, values.collect::<Vec<_>>().join(", ")));
    }
    match shown.outcome().map(|outcome| describe_outcome(model, outcome)) {
        Some((result, reason)) => lines.push(format!("{result} ({reason})")),
        None => lines.extend(Some(contest.status(view)?).filter(|it| !it.is_empty())),
    }
    Ok(lines.join("\n"))
}

/// The legal moves in alphabetical order, in lines that fit a terminal.
pub fn move_list(contest: &Match) -> String {
    let moves = contest.legal_moves();
    let mut names: Vec<String> =
        moves.iter().take(MAX_LISTED).map(|&mv| contest.game().model().move_name(mv)).collect();
    names.sort();
    names.extend((moves.len() > MAX_LISTED).then(|| format!("and {} more", moves.len() - MAX_LISTED)));
    // A move's name is one word, whatever is in it.
    let layout = textwrap::Options::new(78)
        .initial_indent("Moves: ")
        .subsequent_indent("       ")
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&names.join(" "), layout)
}

fn boards(model: &Model, state: &State, side: Seat) -> Vec<String> {
    let panels: Vec<Vec<String>> = model.panels(side).iter().map(|panel| board(model, state, panel)).collect();
    let width = panels.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
    if width * panels.len() > WIDTH {
        return panels.join(&String::new());
    }
    let height = panels.iter().map(Vec::len).max().unwrap_or(0);
    let part = |panel: &Vec<String>, row: usize| {
        format!("{:width$}", (row + panel.len()).checked_sub(height).map_or("", |it| &panel[it]))
    };
    (0..height)
        .map(|row| panels.iter().map(|panel| part(panel, row)).collect::<String>().trim_end().to_owned())
        .collect()
}

/// A piece's symbol, with the attribute that the window shows as a bar.
fn cell_text(model: &Model, state: &State, panel: &PanelView<'_>, cell: Cell) -> String {
    let Some(piece) = panel.top_piece(state, cell) else {
        return ".".to_owned();
    };
    let bar = model.rules.look.art[piece.kind.index()].bar;
    model.piece_symbol(piece)
        + bar.map_or(String::new(), |it| model.attribute(state, piece, cell, it).to_string()).as_str()
}

fn board(model: &Model, state: &State, panel: &PanelView<'_>) -> Vec<String> {
    let geometry = *model.board().geometry();
    let text = |column, row| {
        model.board().cell(column, row).map_or(String::new(), |cell| cell_text(model, state, panel, cell))
    };
    let grid: Vec<Vec<String>> =
        (0..geometry.rows).map(|row| (0..geometry.columns).map(|column| text(column, row)).collect()).collect();
    let files: Vec<String> = (0..geometry.columns).map(file_name).collect();
    let widest = grid.iter().flatten().chain(&files).map(|it| it.chars().count()).max().unwrap_or(1);
    // Hex rows are set off by half a cell, which needs an even width.
    let width = if geometry.shape == Shape::Square { widest + 1 } else { (widest + 1).next_multiple_of(2).max(4) };
    let margin = geometry.rows.to_string().len();
    let line = |label: String, row: usize, cells: &[String]| {
        let halves = match geometry.shape {
            Shape::Square => 0,
            Shape::HexRectangle => 1 - row % 2,
            Shape::HexRhombus => row,
        };
        let cells: String = cells.iter().map(|it| format!("{it:^width$}")).collect();
        format!("{label:>margin$}  {}{cells}", " ".repeat(halves * width / 2)).trim_end().to_owned()
    };
    let title = (!panel.title.is_empty()).then(|| format!("{:margin$}  {}", "", panel.title));
    let ranks = grid.iter().enumerate().rev().map(|(row, cells)| line((row + 1).to_string(), row, cells));
    // In a rhombus a file slants, so its letter goes where a cell of rank 0 would be.
    let letters = line(String::new(), 0, &files);
    let letters = match geometry.shape {
        Shape::HexRhombus => {
            let slashes = line(String::new(), 0, &vec!["/".to_owned(); files.len()]);
            vec![slashes.chars().skip(1).collect(), letters.chars().skip(2).collect()]
        }
        _ => vec![letters],
    };
    title.into_iter().chain(ranks).chain(letters).collect()
}
