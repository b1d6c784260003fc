//! Floods of sets that live in registers.

use super::Site;
use crate::board::{Directions, Stride};
use crate::script::host::Inline;
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{Flood, Words, known_words};
use crate::script::types::Type;

/// On a board of this many words, a flood that seeks a goal is taken to have far to go.
const FAR_FROM: usize = 3;
/// How often a run within a word doubles its length.
const DOUBLINGS: u32 = 3;

type Shift<E> = fn(&mut E, Word, Word) -> Word;

impl Emitter<'_, '_> {
    pub(super) fn plan_flood(&mut self, site: &Site<'_>) -> Option<Flood> {
        let (set, through) = (site.args[0].words()?, site.args[1].words()?);
        let directions = site.directions()?;
        self.spend(8)?;
        Some(Flood { start: self.zip(set, through, Self::and), through: through.into(), directions, goal: None })
    }

    fn step_all_ways(&mut self, set: &Words, flood: &Flood) -> Words {
        let around = self.step(set, flood.directions);
        let around = self.zip(&around, &flood.through, Self::and);
        self.zip(set, &around, Self::or)
    }

    /// It costs twice as much as a step, but a path then takes a round for every two bends and not for each cell.
    fn run_all_ways(&mut self, set: &Words, flood: &Flood) -> Words {
        let (board, mut grown) = (self.board(), set.clone());
        for axis in Directions::ALL.axes().iter() {
            let (start, ways) = (grown.clone(), [axis, axis.opposite()]);
            for stride in ways.into_iter().filter(|&it| flood.directions.contains(it)).flat_map(|it| board.strides(it))
            {
                let reached = self.run(&start, stride, &flood.through);
                grown = self.zip(&grown, &reached, Self::or);
            }
        }
        grown
    }

    /// The set, and open cells that some number of strides lead to. That includes all that one stride does.
    fn run(&mut self, set: &Words, stride: &Stride, through: &Words) -> Words {
        let (open, length) = (self.zip(through, &known_words(&stride.targets), Self::and), stride.delta.abs());
        if !(1..64).contains(&length) {
            let moved = self.slide(set, stride.delta);
            let entered = self.zip(&moved, &open, Self::and);
            return self.zip(set, &entered, Self::or);
        }
        let (mut reached, mut order): (Words, Vec<usize>) = (set.clone(), (0..set.len()).collect());
        let (onwards, backwards): (Shift<Self>, Shift<Self>) = match stride.delta {
            1.. => (Self::shift_left, Self::shift_right),
            _ => {
                order.reverse();
                (Self::shift_right, Self::shift_left)
            }
        };
        let mut carried = Known(0);
        for index in order {
            let entered = self.and(carried, open[index]);
            let (mut cells, mut clear) = (self.or(set[index], entered), open[index]);
            for reach in (0..DOUBLINGS).map(|doubling| length << doubling).filter(|&reach| reach < 64) {
                let (moved, behind) = (onwards(self, cells, Known(reach)), onwards(self, clear, Known(reach)));
                let arrived = self.and(moved, clear);
                (cells, clear) = (self.or(cells, arrived), self.and(clear, behind));
            }
            (reached[index], carried) = (cells, backwards(self, cells, Known(64 - length)));
        }
        reached
    }

    /// The cells of the goal that it reaches. If only `any` of them matters, it stops at the first.
    pub(super) fn flood(&mut self, flood: &Flood, any: bool) -> Words {
        let reached: Vec<_> = flood.start.iter().map(|&word| self.variable(word)).collect();
        let goes_far = any && flood.goal.is_some() && reached.len() >= FAR_FROM;
        let exit = self.merge(&Type::UNIT);
        // Whether it has grown is never a constant, since the set is in variables.
        let _ = self.cycle(exit, |this, [_, exit]| {
            let before: Words = reached.iter().map(|&it| this.current(it)).collect();
            if let Some(goal) = flood.goal.as_ref().filter(|_| any) {
                let met = this.zip(&before, goal, Self::and);
                let is_short = this.measure(Inline::IsEmpty, &met);
                this.leave_unless(is_short, exit)?;
            }
            let after = if goes_far { this.run_all_ways(&before, flood) } else { this.step_all_ways(&before, flood) };
            reached.iter().zip(&after).for_each(|(&variable, &word)| this.define(variable, word));
            let new = this.zip(&after, &before, Self::xor);
            let has_grown = this.any(&new);
            this.leave_unless(has_grown, exit)
        });
        let all: Words = reached.iter().map(|&it| self.current(it)).collect();
        flood.goal.as_ref().map_or(all.clone(), |goal| self.zip(&all, goal, Self::and))
    }
}
