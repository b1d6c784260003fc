//! A large set as an expression that has not been worked out, so that one loop can do all of it.

use std::ops::RangeInclusive;
use std::rc::Rc;

/// `Place` says where a whole set lies in memory.
#[derive(Clone, Debug)]
pub(super) enum Formula<Place> {
    Empty,
    /// Every cell.
    Board,
    Stored(Place),
    Pair(Logic, Rc<[Self; 2]>),
    /// A number added to the place of every bit. It is only ever a part of [`Formula::moved`].
    Slid(Rc<Self>, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Logic {
    And,
    Or,
    Xor,
    Without,
}

impl<Place: Clone> Formula<Place> {
    pub fn and(self, other: Self) -> Self {
        self.combined(Logic::And, other)
    }

    pub fn or(self, other: Self) -> Self {
        self.combined(Logic::Or, other)
    }

    pub fn without(self, other: Self) -> Self {
        self.combined(Logic::Without, other)
    }

    pub fn combined(self, logic: Logic, other: Self) -> Self {
        use Formula::{Board, Empty};
        match (logic, self.complement_of(), other.complement_of()) {
            (Logic::And, _, Some(rest)) => return self.without(rest),
            (Logic::And, Some(rest), _) => return other.without(rest),
            (Logic::Without, _, Some(rest)) => return self.and(rest),
            _ => {}
        }
        match (logic, self, other) {
            (Logic::And | Logic::Without, Empty, _) | (Logic::And, _, Empty) | (Logic::Without, _, Board) => Empty,
            (Logic::Or, Board, _) | (Logic::Or, _, Board) => Board,
            (Logic::And, Board, kept) | (Logic::And, kept, Board) => kept,
            (_, Empty, kept) | (_, kept, Empty) => kept,
            (_, first, second) => Self::Pair(logic, Rc::new([first, second])),
        }
    }

    /// What this is the rest of the board from, if it is written so.
    fn complement_of(&self) -> Option<Self> {
        match self {
            Self::Pair(Logic::Without, parts) if matches!(parts[0], Self::Board) => Some(parts[1].clone()),
            _ => None,
        }
    }

    /// The cells among `targets` whose number is `delta` more than that of a cell of this set.
    ///
    /// Each target must have a cell at that distance. Then whatever slides in from beyond the set's ends is cut away.
    pub fn moved(self, delta: i64, targets: Self) -> Self {
        match self {
            Self::Empty => Self::Empty,
            Self::Board => targets,
            set => Self::Pair(Logic::And, Rc::new([Self::Slid(Rc::new(set), delta), targets])),
        }
    }

    /// The cells whose count is one of `wanted`, which has a bit for each from 0 to 8. `planes` are the counts' binary
    /// digits, lowest first.
    pub fn counted(planes: &[Self; 4], wanted: u16) -> Self {
        let (low, eight) = (Self::by_digits(&planes[..3], wanted as u8), planes[3].clone());
        // The three low digits of 8 are those of 0.
        match (wanted & 1 == 1, wanted >> 8 & 1 == 1) {
            (true, false) => low.without(eight),
            (false, true) => low.or(eight),
            _ => low,
        }
    }

    fn by_digits(digits: &[Self], wanted: u8) -> Self {
        let Some((top, rest)) = digits.split_last() else {
            return if wanted & 1 == 1 { Self::Board } else { Self::Empty };
        };
        let half = 1 << rest.len();
        let (lower, upper) = (wanted & ((1 << half) - 1), wanted >> half);
        let (top, clear, set) = (top.clone(), Self::by_digits(rest, lower), Self::by_digits(rest, upper));
        match (&clear, &set) {
            _ if lower == upper => clear,
            (_, Self::Board) => clear.or(top),
            (Self::Board, _) => Self::Board.without(top.without(set)),
            _ => set.and(top.clone()).or(clear.without(top)),
        }
    }

    /// How many words are read for one word of the result.
    pub fn size(&self) -> usize {
        match self {
            Self::Empty | Self::Board | Self::Stored(_) => 1,
            Self::Pair(_, parts) => parts[0].size() + parts[1].size(),
            Self::Slid(set, _) => 2 * set.size(),
        }
    }

    /// Where those words lie, relative to the one that is worked out. The range includes 0.
    pub fn span(&self) -> RangeInclusive<i64> {
        match self {
            Self::Empty | Self::Board | Self::Stored(_) => 0..=0,
            Self::Pair(_, parts) => covering(parts[0].span(), parts[1].span()),
            Self::Slid(set, delta) => {
                let (inner, words, has_carry) = (set.span(), delta.div_euclid(64), delta.rem_euclid(64) != 0);
                (inner.start() - words - i64::from(has_carry)).min(0)..=(inner.end() - words).max(0)
            }
        }
    }

    /// Whether a word of the result needs only the same word of each set, so that it can overwrite one of them.
    pub fn is_local(&self) -> bool {
        self.span() == (0..=0)
    }
}

pub(super) fn covering(one: RangeInclusive<i64>, other: RangeInclusive<i64>) -> RangeInclusive<i64> {
    *one.start().min(other.start())..=*one.end().max(other.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(formula: &Formula<bool>) -> bool {
        match formula {
            Formula::Empty => false,
            Formula::Board => true,
            Formula::Stored(bit) => *bit,
            Formula::Slid(..) => panic!("counts do not slide"),
            Formula::Pair(logic, parts) => {
                let (first, second) = (value(&parts[0]), value(&parts[1]));
                match logic {
                    Logic::And => first & second,
                    Logic::Or => first | second,
                    Logic::Xor => first ^ second,
                    Logic::Without => first & !second,
                }
            }
        }
    }

    #[test]
    fn every_choice_of_counts_selects_just_those() {
        for wanted in 0..512 {
            for count in 0..=8 {
                let planes = [0, 1, 2, 3].map(|digit| Formula::Stored(count >> digit & 1 == 1));
                assert_eq!(value(&Formula::counted(&planes, wanted)), wanted >> count & 1 == 1, "{wanted:b} {count}");
            }
        }
    }
}
