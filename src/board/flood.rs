//! Connected areas, at a cost that follows their size and not the board's.

use smallvec::SmallVec;

use super::{Board, Cell, CellSet, Directions, Stride, bits};

#[derive(Clone, Copy, Debug)]
pub struct Flooded {
    pub met_goal: bool,
    /// How many times a stride was applied to a word.
    pub work: u64,
}

impl Board {
    /// Grows `set` in `directions` through the cells of `through`. It stops early once it has a cell of `goal`, which may
    /// be an empty slice.
    pub fn flood(&self, set: &mut [u64], directions: Directions, through: &[u64], goal: &[u64]) -> Flooded {
        if let Some(graph) = self.graph() {
            let work = graph.grow(set, through, u64::MAX);
            return Flooded { met_goal: set.iter().zip(goal).any(|(reached, wanted)| reached & wanted != 0), work };
        }
        let strides: SmallVec<[&Stride; 8]> = directions.iter().flat_map(|it| self.strides(it)).collect();
        // A bit for each word that has gained cells since it was last spread from.
        let mut changed = CellSet::empty(set.len().div_ceil(64));
        for (index, &word) in set.iter().enumerate() {
            changed[index / 64] |= u64::from(word != 0) << (index % 64);
        }
        let mut work = 0;
        while let Some(next) = bits::first(&changed) {
            bits::remove(&mut changed, next);
            let (Cell(index), word) = (next, set[next.index()]);
            if goal.get(next.index()).is_some_and(|wanted| wanted & word != 0) {
                return Flooded { met_goal: true, work };
            }
            for stride in &strides {
                let (words, shift) = stride.split();
                let nearer = (index as usize).wrapping_add_signed(words);
                for (target, moved) in [(nearer, word << shift), (nearer.wrapping_add(1), word >> 1 >> (63 - shift))] {
                    if let Some(reached) = set.get_mut(target) {
                        let gained = moved & stride.targets[target] & through[target] & !*reached;
                        *reached |= gained;
                        changed[target / 64] |= u64::from(gained != 0) << (target % 64);
                    }
                }
            }
            work += strides.len() as u64 + changed.len() as u64 / 64;
        }
        Flooded { met_goal: false, work }
    }
}
