//! A script's sentence with the names taken out, so that one message translates it for every seat, piece and cell.

use std::ops::Range;

use crate::ruleset::{phrase_key, sentences};
use crate::state::Model;

/// A name that a script has put into a sentence.
pub struct Gap {
    /// `seat`, `piece` or `cell`.
    pub sort: &'static str,
    pub name: String,
}

/// `South hit e4.` is the message `seat-hit-cell`, with two gaps.
pub struct Pattern {
    pub key: String,
    /// In order.
    pub gaps: Vec<Gap>,
}

impl Pattern {
    pub fn of(model: &Model, sentence: &str) -> Self {
        let fixed = written_out(model, sentence);
        let (mut general, mut gaps, mut start) = (String::new(), Vec::new(), 0);
        for part in sentence.split_inclusive(|letter| !is_in_word(letter)) {
            let word = part.trim_end_matches(|letter| !is_in_word(letter));
            let is_fixed = fixed.iter().any(|range| range.start <= start && start + word.len() <= range.end);
            match sort_of(model, word).filter(|_| !is_fixed) {
                Some(sort) => {
                    general += &part.replacen(word, sort, 1);
                    gaps.push(Gap { sort, name: word.to_owned() });
                }
                None => general += part,
            }
            start += part.len();
        }
        Self { key: phrase_key(&general), gaps }
    }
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
        board.parse(word).filter(|&cell| board.name(cell) == word).map(|_| "cell")
    }
}
