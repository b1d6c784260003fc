//! Host calls on large sets: those that give a set add to a formula, and the others run a loop over one.

use super::Site;
use super::reach::{MAX_DISTANCE, MAX_LINE};
use super::sets::MAX_STEPS;
use crate::board::{Direction, Directions};
use crate::script::host::{Comparison, Function, Inline};
use crate::script::native::emitter::Emitter;
use crate::script::native::formula::{Formula, Logic};
use crate::script::native::sweeps::MIDDLING_WORDS;
use crate::script::native::words::Word::Known;
use crate::script::native::words::{LargeSet, Lazy, SetPlace, Val};
use crate::script::types::{Plain, Value};

/// A formula that reads more words than this is worked out before it grows.
const MAX_SIZE: usize = 32;
/// The same for one that is about to be read several times over.
const MAX_REPEATED: usize = 2;

impl Emitter<'_, '_> {
    pub(in crate::script::native) fn formula_of(&mut self, set: Lazy) -> LargeSet {
        let value = match set {
            Lazy::Formula(formula) if formula.size() <= MAX_SIZE => return formula,
            other => self.work_out(other),
        };
        match &value {
            Val::Fixed(Value::Words(words)) if words.iter().all(|&word| word == 0) => Formula::Empty,
            Val::Fixed(Value::Words(words)) if words[..] == self.board().cells()[..] => Formula::Board,
            _ => Formula::Stored(self.set_place(&value)),
        }
    }

    /// The same set, as a formula that costs little to read again and again.
    fn simplified(&mut self, set: LargeSet) -> LargeSet {
        if set.size() <= MAX_REPEATED && set.is_local() { set } else { self.stored(&set) }
    }

    pub(super) fn stored(&mut self, set: &LargeSet) -> LargeSet {
        let value = self.store_set(set);
        Formula::Stored(self.set_place(&value))
    }

    /// A call on a large board, if it has a form that uses formulas.
    pub(super) fn formulate(&mut self, function: &'static Function, operands: &[Lazy]) -> Option<Lazy> {
        let args: Vec<Val> = operands.iter().map(Lazy::value).collect();
        let (site, inline) = (&Site::new(function, &args), function.inline.filter(|&it| self.suits_board(it))?);
        match inline {
            Inline::Empty | Inline::Occupied | Inline::Pieces(_) => return self.stored_pieces(site).map(Lazy::Formula),
            Inline::Table => return self.look_up_set(site).map(Lazy::Formula),
            Inline::Counted(bounds) => {
                let (wanted, counts) = (super::counts::wanted(bounds, site)?, self.set_place(&args[0]));
                let planes = [0, 1, 2, 3].map(|plane| Formula::Stored(counts.later(plane * self.board().words())));
                return Some(Lazy::Formula(Formula::counted(&planes, wanted)));
            }
            _ => {}
        }
        let set = operands[function.find(Plain::Set)?].clone();
        let logic = match inline {
            Inline::And => Logic::And,
            Inline::Or => Logic::Or,
            Inline::Xor | Inline::Compare(_) => Logic::Xor,
            Inline::Difference => Logic::Without,
            _ => return self.formulate_on(inline, site, set),
        };
        let (first, second) = (self.formula_of(set), self.formula_of(operands[1].clone()));
        let combined = first.combined(logic, second);
        let Inline::Compare(comparison) = inline else { return Some(Lazy::Formula(combined)) };
        let is_same = self.is_empty_set(&combined);
        Some(Lazy::Done(self.xor(is_same, Known((comparison != Comparison::Equal).into())).into()))
    }

    /// A call that takes one set.
    fn formulate_on(&mut self, inline: Inline, site: &Site<'_>, set: Lazy) -> Option<Lazy> {
        let answer = match inline {
            Inline::Contains => {
                let set = self.formula_of(set);
                self.set_has(&set, site.words[1])
            }
            Inline::Count => {
                let set = self.formula_of(set);
                self.count_set(&set)
            }
            Inline::IsEmpty => {
                let set = self.formula_of(set);
                self.is_empty_set(&set)
            }
            Inline::HasLine => {
                let (length, set) = (site.words[1].known().filter(|&it| it <= MAX_LINE)?, self.formula_of(set));
                let (set, mut starts) = (self.simplified(set), Formula::Empty);
                for axis in self.board().geometry().directions().axes().iter() {
                    starts = starts.or(self.starts_of_lines(&set, axis, length));
                }
                let is_empty = self.is_empty_set(&starts);
                self.xor(is_empty, Known(1))
            }
            Inline::Counts => return self.count_large(site, set).map(Lazy::Done),
            Inline::Put | Inline::Remove => return self.put_or_remove_large(site, set).map(Lazy::Done),
            Inline::Offer | Inline::OfferSteps => return self.offer_large(site, set).map(Lazy::Done),
            _ => return self.derived(inline, site, set).map(Lazy::Formula),
        };
        Some(Lazy::Done(answer.into()))
    }

    /// A call that makes one set from another.
    fn derived(&mut self, inline: Inline, site: &Site<'_>, set: Lazy) -> Option<LargeSet> {
        match inline {
            Inline::Complement => Some(Formula::Board.without(self.formula_of(set))),
            Inline::Shift => {
                let direction = Direction::from_index(site.words[1].known()? as usize);
                let steps = site.known_or(Plain::Int, 1).filter(|it| it.unsigned_abs() <= MAX_STEPS)?;
                let (direction, set) = (if steps < 0 { direction.opposite() } else { direction }, self.formula_of(set));
                Some(self.shifted(set, direction, steps.unsigned_abs() as u32))
            }
            Inline::Neighbours => {
                let directions = site.directions()?;
                let set = self.formula_of(set);
                Some(self.stepped(set, directions))
            }
            Inline::Within if self.board().is_plain() && self.board().words() <= MIDDLING_WORDS => {
                let (distance, geometry) = (u32::try_from(site.words[1].known()?).ok()?, self.board().geometry());
                let set = self.formula_of(set);
                let wide = self.widened(set, Direction::E, distance.min(geometry.columns));
                Some(self.widened(wide, Direction::N, distance.min(geometry.rows)))
            }
            Inline::Within => {
                let distance = site.words[1].known().filter(|it| (0..=MAX_DISTANCE).contains(it))?;
                let mut set = self.formula_of(set);
                for _ in 0..distance {
                    let before = self.simplified(set);
                    set = self.stepped(before.clone(), Directions::ALL).or(before);
                }
                Some(set)
            }
            Inline::LineStarts => {
                let direction = Direction::from_index(site.words[1].known()? as usize);
                let (length, set) = (site.words[2].known().filter(|&it| it <= MAX_LINE)?, self.formula_of(set));
                let set = self.simplified(set);
                Some(self.starts_of_lines(&set, direction, length))
            }
            _ => None,
        }
    }

    fn stored_pieces(&mut self, site: &Site<'_>) -> Option<LargeSet> {
        let groups = self.piece_sets(site).filter(|groups| groups.len() <= MAX_SIZE)?;
        let mut pieces = Formula::Empty;
        for group in groups {
            let sets = group.into_iter().map(|offset| Formula::Stored(self.set_in_state(offset)));
            pieces = pieces.or(sets.fold(Formula::Board, Formula::and));
        }
        Some(if site.function.inline == Some(Inline::Empty) { Formula::Board.without(pieces) } else { pieces })
    }

    /// The cells one step from a set in any of the directions.
    pub(super) fn stepped(&mut self, set: LargeSet, directions: Directions) -> LargeSet {
        let (board, set) = (self.board(), self.simplified(set));
        let strides = directions.iter().flat_map(|direction| board.strides(direction));
        let moved = strides.map(|it| set.clone().moved(it.delta, Formula::Stored(SetPlace::of_model(&it.targets))));
        moved.fold(Formula::Empty, Formula::or)
    }

    fn shifted(&mut self, set: LargeSet, direction: Direction, steps: u32) -> LargeSet {
        let Some(leap) = self.unit.leap(direction, steps) else {
            return (0..steps).fold(set, |set, _| self.stepped(set, Directions::from_iter([direction])));
        };
        // One slide reads its set twice, which costs less than storing it.
        let set = if set.size() <= 2 * MAX_REPEATED { set } else { self.stored(&set) };
        set.moved(leap.delta, Formula::Stored(leap.targets))
    }

    /// A set and all that is up to `distance` steps from it, both ways along one axis of a plain board.
    fn widened(&mut self, mut set: LargeSet, axis: Direction, distance: u32) -> LargeSet {
        let mut covered = 0;
        // Each pass can leap one further than all those before it, and leave no gap.
        while covered < distance {
            let (before, steps) = (self.simplified(set), (covered + 1).min(distance - covered));
            let [ahead, behind] = [axis, axis.opposite()].map(|way| self.shifted(before.clone(), way, steps));
            (set, covered) = (before.or(ahead).or(behind), covered + steps);
        }
        set
    }

    fn starts_of_lines(&mut self, set: &LargeSet, direction: Direction, length: i64) -> LargeSet {
        let (back, steps) = (direction.opposite(), length.max(1) as u32 - 1);
        if self.board().geometry().overlaps(direction, length.max(0) as u64) {
            return Formula::Empty;
        }
        let (Some(leap), 1..) = (self.unit.leap(back, steps), steps) else {
            return (0..steps).fold(set.clone(), |starts, _| self.shifted(starts, back, 1).and(set.clone()));
        };
        // Where a whole line fits, each part of it does, so one mask serves for all.
        let delta = leap.delta / i64::from(steps);
        let fitting = Formula::Stored(leap.targets).and(set.clone());
        (1..=i64::from(steps)).fold(fitting, |starts, step| set.clone().moved(step * delta, starts))
    }
}
