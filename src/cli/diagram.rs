//! A position as text for people: labelled boards, and the numbers beside them.

use crate::game::{Game, describe_outcome};
use crate::ruleset::Diagnostic;
use crate::scene::{Still, Theme, text};
use crate::session::Snapshot;
use crate::state::{Model, Move};

/// The most moves that are listed.
const MAX_LISTED: usize = 400;

/// The boards, and then the numbers beside them, and the status or the result.
pub fn position(game: &Game, snapshot: &Snapshot) -> Result<String, Diagnostic> {
    if let Some(fault) = &snapshot.fault {
        return Err(fault.clone());
    }
    let (model, rules, shown) = (game.model(), game.rules(), &snapshot.shown);
    let still = Still { game, view: &snapshot.view, shown, flipped: false };
    let mut lines = text::paint(&still.scenes(&Theme::usual()));
    lines.push(String::new());
    for readings in snapshot.readings.chunk_by(|a, b| a.meter == b.meter) {
        let meter = &rules.look.meters[readings[0].meter];
        let values = readings.iter().map(|it| {
            it.seat.map_or(String::new(), |seat| format!("{} ", rules.player(seat).name))
                + it.value.to_string().as_str()
        });
        let mark = meter.mark.map_or(String::new(), |mark| format!(" (the mark is {mark})"));
        lines.push(format!("{}: {}{mark}", meter.label, values.collect::<Vec<_>>().join(", ")));
    }
    match shown.outcome().map(|outcome| describe_outcome(model, outcome)) {
        Some((result, reason)) => lines.push(format!("{result} ({reason})")),
        None => lines.extend(Some(snapshot.status.clone()).filter(|it| !it.is_empty())),
    }
    Ok(lines.join("\n"))
}

/// The legal moves in alphabetical order, in lines that fit a terminal.
pub fn move_list(model: &Model, moves: &[Move]) -> String {
    let mut names: Vec<String> = moves.iter().take(MAX_LISTED).map(|&mv| model.move_name(mv)).collect();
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
