//! The state: a whole position in one block that is copied with `memcpy`.

use super::{Chance, Outcome, Score};
use crate::ruleset::Seat;

pub const CHANCE: usize = 0;
pub const PLY: usize = 1;
const SCORE: usize = 2;
pub const TURN: usize = 3;
pub const OUTCOME: usize = 4;
pub(super) const HEADER: usize = 5;

/// A position of one game, with its random generator. It means nothing to any other game.
#[derive(Default, Eq)]
pub struct State {
    pub(crate) words: Vec<u64>,
    /// That of the model which made it. Native code trusts the words, so it must be given no other model's.
    pub(crate) serial: u64,
    /// While a search plays it out, no notes are kept of who sees which card.
    pub(crate) is_unwatched: bool,
}

/// Two loads of the same rules give equal states.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl std::fmt::Debug for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("State").field("words", &self.words).finish_non_exhaustive()
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), serial: self.serial, is_unwatched: false }
    }

    /// Reuses the allocation, which search relies on.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.serial = source.serial;
    }
}

impl State {
    /// The seat to move. In a finished game, the seat that would have been.
    #[inline]
    pub fn turn(&self) -> Seat {
        Seat::from_index(self.words[TURN] as usize)
    }

    /// How many moves have been played.
    #[inline]
    pub fn ply(&self) -> u64 {
        self.words[PLY]
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.words[OUTCOME] != 0
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::from_words(self.words[OUTCOME], self.words[SCORE])
    }

    /// The seed that [`State::reseed`] needs to go on with the same random draws.
    pub(crate) fn seed(&self) -> u64 {
        self.words[CHANCE]
    }

    /// Restarts the random generator.
    pub fn reseed(&mut self, seed: u64) {
        self.words[CHANCE] = seed;
    }

    #[inline]
    pub(crate) fn set_turn(&mut self, seat: Seat) {
        self.words[TURN] = seat.index() as u64;
    }

    /// Ends the game, unless it has ended already.
    pub(crate) fn finish(&mut self, outcome: Outcome) {
        if !self.is_over() {
            self.words[OUTCOME] = outcome.to_word();
            self.words[SCORE] = Score::to_word(outcome.score);
        }
    }

    /// Takes back the end of the game.
    pub(crate) fn reopen(&mut self) {
        (self.words[OUTCOME], self.words[SCORE]) = (0, 0);
    }

    /// Draws a number from 0 to `bound - 1`.
    pub(crate) fn draw_below(&mut self, bound: u64) -> u64 {
        let mut chance = Chance::new(self.words[CHANCE]);
        let drawn = chance.below(bound);
        self.words[CHANCE] = chance.0;
        drawn
    }

    /// Draws 64 random bits.
    pub(crate) fn draw_word(&mut self) -> u64 {
        let mut chance = Chance::new(self.words[CHANCE]);
        let drawn = chance.draw();
        self.words[CHANCE] = chance.0;
        drawn
    }

    /// A 64-bit hash of a run of the words.
    #[inline]
    pub(super) fn hash(&self, start: usize, end: usize) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        let mix = |hash: u64, &word: &u64| fold(hash ^ word, 0x9e37_79b9_7f4a_7c15);
        self.words[start..end].iter().fold(0x243f_6a88_85a3_08d3, mix)
    }
}
