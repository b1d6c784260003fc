//! A position as text for people: labelled boards, and the numbers beside them.

use crate::board::bits;
use crate::game::{Entry, Game, Teller, describe_outcome};
use crate::ruleset::{Drawn, ENGLISH, Reserve, Seat};
use crate::scene::{Still, Theme, text};
use crate::session::Snapshot;
use crate::state::{Model, Move, Piece, State, Zone};

/// The most moves that are listed.
const MAX_LISTED: usize = 400;
const WIDTH: usize = 78;

/// The boards, and then the numbers beside them, and the status or the result.
pub fn position(game: &Game, snapshot: &Snapshot) -> String {
    let (model, rules, shown) = (game.model(), game.rules(), &snapshot.shown);
    let still = Still { game, view: &snapshot.view, shown, flipped: false };
    let mut lines = if rules.has_board { text::paint(&still.scenes(&Theme::usual())) } else { Vec::new() };
    lines.extend(rules.has_board.then(String::new));
    lines.extend(legend(model, shown));
    lines.extend(reserves(model, shown));
    lines.extend(cards(model, shown));
    let dice: Vec<String> = model.dice(shown).iter().map(i64::to_string).collect();
    lines.extend((!dice.is_empty() && !shown.is_over()).then(|| format!("Dice: {}", dice.join(" "))));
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
    lines.join("\n")
}

/// A line for each reserve.
fn reserves(model: &Model, shown: &State) -> Vec<String> {
    let rules = &model.rules;
    let line = |(index, reserve): (usize, &Reserve)| {
        let share = |seat: Seat| {
            let contents = model.contents(shown, Zone::Reserve(model.reserve_id(index, seat)), seat);
            let held: Vec<String> =
                contents.iter().map(|&(piece, amount)| format!("{} x{amount}", rules.kind(piece.kind).name)).collect();
            let whose = if reserve.per_player { format!("{} ", rules.player(seat).name) } else { String::new() };
            whose + if held.is_empty() { "none".to_owned() } else { held.join(", ") }.as_str()
        };
        let shares: Vec<String> =
            rules.seats().take(if reserve.per_player { usize::MAX } else { 1 }).map(share).collect();
        format!("In {}: {}", reserve.name, shares.join("; "))
    };
    rules.reserves.iter().enumerate().map(line).collect()
}

/// A line for each deck that has cards, and one for the text of each card that a player is seen to hold.
fn cards(model: &Model, shown: &State) -> Vec<String> {
    let (rules, mut lines, mut held) = (&model.rules, Vec::new(), Vec::new());
    for deck in
        model.decks().iter().filter(|deck| deck.len(shown) > 0 && rules.look.card_zones[deck.zone] != Drawn::Hidden)
    {
        let mut names: Vec<String> = deck.cards(shown).map(|card| rules.card(card).code.clone()).collect();
        let unknown = deck.len(shown) - names.len();
        if unknown > 0 {
            // A pile is listed from the bottom up, and it is its top that is known.
            names.insert(if deck.is_ordered { 0 } else { names.len() }, format!("({unknown} face down)"));
        }
        let whose = deck.owner.map_or("The".to_owned(), |seat| format!("{}'s", rules.player(seat).name));
        lines.push(format!("{whose} {}: {}", rules.card_zones[deck.zone].name, names.join(" ")));
        held.extend(deck.cards(shown).filter(|_| deck.owner.is_some()));
    }
    let explained = rules
        .all_cards()
        .filter(|card| held.contains(card))
        .map(|card| rules.card(card))
        .filter(|card| !card.text.is_empty());
    lines.extend(explained.map(|card| format!("  {}: {}", card.code, card.text.replace('\n', " "))));
    let chosen = rules.seats().filter(|&seat| model.order(shown, seat).is_some());
    lines.extend(chosen.map(|seat| format!("{} has chosen.", rules.player(seat).name)));
    lines
}

/// What the letters on the board stand for, and whose they are.
fn legend(model: &Model, shown: &State) -> Option<String> {
    let (rules, mut groups) = (&model.rules, Vec::new());
    for owner in rules.seats().map(Some).chain([None]) {
        let kinds = rules.all_kinds().filter(|&kind| rules.kind(kind).neutral == owner.is_none());
        let present =
            kinds.map(|kind| Piece { kind, owner }).filter(|&piece| !bits::is_empty(&model.cells_of(shown, piece)));
        let names: Vec<String> =
            present.map(|piece| format!("{} {}", model.piece_symbol(piece), rules.kind(piece.kind).name)).collect();
        if !names.is_empty() {
            let whose = owner.map_or("Neutral", |seat| &rules.player(seat).name.text);
            groups.push(format!("{whose}: {}.", names.join(", ")));
        }
    }
    let line = groups.join(" ");
    (!groups.is_empty()).then(|| if line.chars().count() <= WIDTH { line } else { groups.join("\n") })
}

/// A log's sentences in English.
pub fn sentences(model: &Model, log: &[Entry]) -> Vec<String> {
    if log.is_empty() {
        return Vec::new();
    }
    let teller = Teller::new(model, ENGLISH);
    log.iter().map(|entry| teller.tell(&entry.sentence)).collect()
}

/// The legal moves in alphabetical order, in lines that fit a terminal.
pub fn move_list(model: &Model, moves: &[Move]) -> String {
    let mut names: Vec<String> = moves.iter().take(MAX_LISTED).map(|&mv| model.move_name(mv)).collect();
    names.sort();
    names.extend((moves.len() > MAX_LISTED).then(|| format!("and {} more", moves.len() - MAX_LISTED)));
    // A move's name is one word, whatever is in it.
    let layout = textwrap::Options::new(WIDTH)
        .initial_indent("Moves: ")
        .subsequent_indent("       ")
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&names.join(" "), layout)
}
