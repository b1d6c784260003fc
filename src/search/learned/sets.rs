//! Sets of cells in a fixed number of words, which stay in registers.

use std::ops::{BitAnd, BitOr, Not};

use crate::board::{Board, Direction, Directions};
use crate::network::{Gait, MAX_STEPS};

#[derive(Clone, Copy)]
pub(super) struct Set<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    /// From the first `len` of some words.
    #[inline(always)]
    pub fn read(words: &[u64], len: usize) -> Self {
        Self(std::array::from_fn(|index| if WORDS <= 2 || index < len { words[index] } else { 0 }))
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The cells of one word's bits, the lowest of which stands for the cell `start`.
    #[inline(always)]
    pub fn at(bits: u64, start: i32) -> Self {
        if WORDS == 1 {
            return Self([bits.rotate_left(start as u32); WORDS]);
        }
        let (word, shift) = (start.div_euclid(64), start.rem_euclid(64));
        Self(std::array::from_fn(|index| match index as i32 - word {
            0 => bits << shift,
            1 => bits >> 1 >> (63 - shift),
            _ => 0,
        }))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Not for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// A stride of the board.
#[derive(Clone, Copy)]
struct Shift<const WORDS: usize> {
    words: isize,
    bits: u32,
    targets: Set<WORDS>,
}

impl<const WORDS: usize> Shift<WORDS> {
    #[inline(always)]
    fn apply(&self, set: Set<WORDS>) -> Set<WORDS> {
        let word = |index: isize| set.0.get(index as usize).copied().unwrap_or(0);
        let moved = std::array::from_fn(|index| {
            let from = index as isize - self.words;
            if WORDS == 1 {
                set.0[0].rotate_left(self.bits)
            } else {
                word(from) << self.bits | word(from - 1) >> 1 >> (63 - self.bits)
            }
        });
        Set(moved) & self.targets
    }
}

/// A step in one direction. Only offset hexes and edges that join need more than one shift.
struct Step<const WORDS: usize> {
    first: Shift<WORDS>,
    more: Vec<Shift<WORDS>>,
}

impl<const WORDS: usize> Step<WORDS> {
    fn new(board: &Board, direction: Direction) -> Self {
        let mut shifts = board.strides(direction).iter().map(|stride| {
            let (words, bits) = stride.split();
            Shift { words, bits, targets: Set::read(&stride.targets, board.words()) }
        });
        Self { first: shifts.next().unwrap_or(Shift { words: 0, bits: 0, targets: Set::NONE }), more: shifts.collect() }
    }

    #[inline(always)]
    fn take(&self, set: Set<WORDS>) -> Set<WORDS> {
        let mut moved = self.first.apply(set);
        for shift in &self.more {
            moved = moved | shift.apply(set);
        }
        moved
    }
}

pub(super) struct Grid<const WORDS: usize> {
    pub cells: Set<WORDS>,
    /// The two ways along each axis.
    axes: Vec<[Step<WORDS>; 2]>,
    /// How many of the axes, which come first, are not diagonal.
    straight: usize,
}

impl<const WORDS: usize> Grid<WORDS> {
    pub fn new(board: &Board) -> Self {
        let both_ways = |direction: Direction| [direction, direction.opposite()].map(|way| Step::new(board, way));
        let (straight, diagonal): (Vec<Direction>, Vec<Direction>) =
            board.geometry().directions().axes().iter().partition(|&axis| Directions::ORTHOGONAL.contains(axis));
        let axes = straight.iter().chain(&diagonal).copied().map(both_ways).collect();
        Self { cells: Set::read(board.cells(), board.words()), axes, straight: straight.len() }
    }

    #[inline(always)]
    pub fn neighbours(&self, set: Set<WORDS>) -> Set<WORDS> {
        let mut near = Set::NONE;
        for [forth, back] in &self.axes {
            near = near | forth.take(set) | back.take(set);
        }
        near
    }

    /// How many moves over `empty` cells lead from one set to another. If none do, it is [`MAX_STEPS`].
    #[inline(always)]
    pub fn distance(&self, from: Set<WORDS>, goal: Set<WORDS>, empty: Set<WORDS>, gait: Gait) -> u32 {
        let axes = if gait.has_diagonals { &self.axes[..] } else { &self.axes[..self.straight] };
        let (mut front, mut unseen, mut moves) = (from, empty | goal, 0);
        while (front & goal).count() == 0 && moves < MAX_STEPS as u32 {
            let mut next = Set::NONE;
            for step in axes.as_flattened() {
                let mut moved = step.take(front);
                for _ in 1..gait.stride {
                    moved = step.take(moved & empty);
                }
                next = next | moved;
            }
            (front, unseen) = (next & unseen, unseen & !next);
            moves = if front.count() == 0 { MAX_STEPS as u32 } else { moves + 1 };
        }
        moves
    }

    /// The empty cells of the lines of `length` cells that hold only `own` pieces, but for one gap, and but for two.
    #[inline(always)]
    pub fn gaps(&self, own: Set<WORDS>, empty: Set<WORDS>, length: u8) -> [Set<WORDS>; 2] {
        let mut found = [Set::NONE; 2];
        for [forth, back] in &self.axes {
            // The last cells of the lines so far, by how many gaps each has.
            let mut ends = [own, empty, Set::NONE];
            for _ in 1..length {
                let (full, one, two) = (forth.take(ends[0]), forth.take(ends[1]), forth.take(ends[2]));
                ends = [full & own, one & own | full & empty, two & own | one & empty];
            }
            let (mut one, mut two) = (ends[1], ends[2]);
            for _ in 1..length {
                (one, two) = (ends[1] | back.take(one), ends[2] | back.take(two));
            }
            found = [found[0] | one, found[1] | two];
        }
        [found[0] & empty, found[1] & empty]
    }
}
