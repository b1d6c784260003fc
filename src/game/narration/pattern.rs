//! A script's sentence with the names taken out, so that one message translates it for every seat, piece and cell.

use std::ops::Range;

use crate::ruleset::{Card, phrase_key, sentences};
use crate::state::Model;

/// A name that a script has put into a sentence.
pub struct Gap {
    /// `seat`, `piece`, `card` or `cell`.
    pub sort: &'static str,
    pub name: String,
    pub card: Option<Card>,
}

/// `South hit e4.` is the message `seat-hit-cell`, with two gaps.
pub struct Pattern {
    pub key: String,
    /// The sentence with a word for each card, whose rank is then not taken for a number.
    pub without_cards: String,
    /// Those of each sort are in order.
    pub gaps: Vec<Gap>,
}

impl Pattern {
    pub fn of(model: &Model, sentence: &str) -> Self {
        let (without_cards, mut gaps) = take_out_cards(model, sentence);
        let sentence = without_cards.as_str();
        let (fixed, mut general, mut start) = (written_out(model, sentence), String::new(), 0);
        for part in sentence.split_inclusive(|letter| !is_in_word(letter)) {
            let word = part.trim_end_matches(|letter| !is_in_word(letter));
            let is_fixed = fixed.iter().any(|range| range.start <= start && start + word.len() <= range.end);
            match sort_of(model, word).filter(|_| !is_fixed) {
                Some(sort) => {
                    general += &part.replacen(word, sort, 1);
                    gaps.push(Gap { sort, name: word.to_owned(), card: None });
                }
                None => general += part,
            }
            start += part.len();
        }
        Self { key: phrase_key(&general), without_cards, gaps }
    }
}

/// A card's title may be several words, or end in a sign.
fn take_out_cards(model: &Model, sentence: &str) -> (String, Vec<Gap>) {
    let (rules, mut general, mut gaps, mut rest) = (&model.rules, String::new(), Vec::new(), sentence);
    let fixed = if rules.cards.is_empty() { Vec::new() } else { written_out(model, sentence) };
    while let Some(letter) = rest.chars().next() {
        let (start, title) = (sentence.len() - rest.len(), |card: Card| rules.card(card).title.as_str());
        let is_here = |&card: &Card| {
            let is_fixed = fixed.iter().any(|range| range.start <= start && start + title(card).len() <= range.end);
            !title(card).is_empty()
                && !is_fixed
                && rest.strip_prefix(title(card)).is_some_and(|after| !after.starts_with(is_in_word))
        };
        let found = rules
            .all_cards()
            .filter(|_| !general.ends_with(is_in_word))
            .filter(is_here)
            .max_by_key(|&card| title(card).len());
        match found {
            Some(_) => general += "card",
            None => general.push(letter),
        }
        rest = &rest[found.map_or(letter.len_utf8(), |card| title(card).len())..];
        gaps.extend(found.map(|card| Gap { sort: "card", name: title(card).to_owned(), card: Some(card) }));
    }
    (general, gaps)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The parts of a sentence that the scripts have written out, where a word is only a word.
fn written_out(model: &Model, sentence: &str) -> Vec<Range<usize>> {
    let prose = model.texts.iter().map(|(_, text)| text).filter(|text| text.contains(' '));
    let found = prose.flat_map(sentences).flat_map(|part| sentence.match_indices(part));
    found.map(|(start, part)| start..start + part.len()).collect()
}

fn sort_of(model: &Model, word: &str) -> Option<&'static str> {
    let (rules, board) = (&model.rules, model.board());
    if rules.players.iter().any(|player| player.name.text == word) {
        Some("seat")
    } else if rules.kinds.iter().any(|kind| kind.name.text == word) {
        Some("piece")
    } else {
        board.parse(word).filter(|_| rules.has_board).filter(|&cell| board.name(cell) == word).map(|_| "cell")
    }
}
