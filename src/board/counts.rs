//! Neighbour counts for every cell at once.
//!
//! A count from 0 to 8 is sliced into four sets: the first holds the cells whose count is odd,
//! the second those with the 2 bit, and so on. One word of arithmetic then serves 64 cells.

use super::vector::vectorised;
use super::{Board, CellSet, Direction, Directions, Graph, Stride, bits};

/// How many sets a table of counts takes.
pub const PLANES: usize = 4;

/// The cells that have a neighbour in one direction, as a way to make each word of them from two others.
#[derive(Clone, Copy)]
struct Step<'a> {
    high: &'a [u64],
    /// The words before those, or the same ones if there is no shift.
    low: &'a [u64],
    shift: u32,
    targets: &'a [u64],
}

impl<'a> Step<'a> {
    fn ready(cells: &'a [u64]) -> Self {
        Self { high: cells, low: cells, shift: 0, targets: cells }
    }

    #[inline(always)]
    fn cut(self, words: usize) -> Self {
        Self { high: &self.high[..words], low: &self.low[..words], targets: &self.targets[..words], ..self }
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        (self.high[index] << (self.shift % 64) | self.low[index] >> (self.shift.wrapping_neg() % 64))
            & self.targets[index]
    }
}

/// More than eight count as eight.
fn count_links(graph: &Graph, set: &[u64], out: &mut [u64]) {
    let mut near = CellSet::empty(set.len());
    graph.add_neighbours(set, &mut near);
    out.fill(0);
    for cell in near.cells() {
        let count = graph.links(cell).iter().filter(|&&other| bits::contains(set, other)).take(8).count();
        bits::ones(count as u64).for_each(|plane| bits::insert(&mut out[plane as usize * set.len()..], cell));
    }
}

/// Writes to `out` how many neighbours in `set` each cell has, looking along `directions`.
pub fn count(board: &Board, set: &[u64], directions: Directions, out: &mut [u64]) {
    if let Some(graph) = board.graph() {
        return count_links(graph, set, out);
    }
    let (words, margin) = (board.words(), board.geometry().columns as usize / 64 + 3);
    // With blank words at both ends, a step to the next row never reads outside.
    let mut padded = CellSet::empty(words + 2 * margin);
    padded[margin..][..words].copy_from_slice(set);
    let only_stride = |direction: Direction| match board.strides(direction.opposite()) {
        [stride] if directions.contains(direction) && stride.split().0.unsigned_abs() < margin => Some(stride),
        _ => None,
    };
    // Any other step is taken beforehand.
    let mut stepped: [Option<CellSet>; 8] = Default::default();
    for direction in Direction::ALL.into_iter().filter(|&it| only_stride(it).is_none()) {
        let found = stepped[direction.index()].insert(board.no_cells());
        if directions.contains(direction) {
            board.add_shifted(set, direction.opposite(), found);
        }
    }
    let steps = Direction::ALL.map(|direction| {
        let Some(stride) = only_stride(direction) else {
            return Step::ready(stepped[direction.index()].as_deref().unwrap_or_default());
        };
        let (offset, shift) = stride.split();
        let start = margin.wrapping_add_signed(-offset);
        Step {
            high: &padded[start..],
            low: &padded[start - usize::from(shift > 0)..],
            shift,
            targets: mask(board, direction.opposite(), stride),
        }
    });
    let (low, high) = out.split_at_mut(2 * words);
    let ((ones, twos), (fours, eights)) = (low.split_at_mut(words), high.split_at_mut(words));
    vectorised(
        steps.len() * words,
        #[inline(always)]
        || add_up(&steps, ones, twos, fours, eights),
    );
}

/// A set that cuts a step's result down as its targets do. On a plain board, the padding stops what crosses the top and
/// the bottom. Then three masks serve for all eight steps, which spares the processor's cache.
fn mask<'a>(board: &'a Board, direction: Direction, stride: &'a Stride) -> &'a [u64] {
    let sideways = match direction.offset().0 {
        _ if !board.is_plain() => return &stride.targets,
        0 => return board.cells(),
        1 => Direction::E,
        _ => Direction::W,
    };
    &board.strides(sideways).first().unwrap_or(stride).targets
}

/// The planes are separate parameters, so that the compiler knows that they overlap nothing.
#[inline(always)]
fn add_up(steps: &[Step<'_>; 8], ones: &mut [u64], twos: &mut [u64], fours: &mut [u64], eights: &mut [u64]) {
    let words = ones.len();
    let (twos, fours, eights) = (&mut twos[..words], &mut fours[..words], &mut eights[..words]);
    let [a, b, c, d, e, f, g, h] = *steps;
    let steps = [
        a.cut(words),
        b.cut(words),
        c.cut(words),
        d.cut(words),
        e.cut(words),
        f.cut(words),
        g.cut(words),
        h.cut(words),
    ];
    for index in 0..words {
        let mut found = [0; 8];
        for (word, step) in found.iter_mut().zip(&steps) {
            *word = step.word(index);
        }
        [ones[index], twos[index], fours[index], eights[index]] = sum(found);
    }
}

/// Adds eight bits, 64 times over, with a tree of full adders.
#[inline(always)]
fn sum([a, b, c, d, e, f, g, h]: [u64; 8]) -> [u64; PLANES] {
    let add = |x: u64, y: u64, z: u64| (x ^ y ^ z, (x & y) | (z & (x ^ y)));
    let ((first, first_carry), (second, second_carry), (third, third_carry)) =
        (add(a, b, c), add(d, e, f), add(g, h, 0));
    let ((ones, last_carry), (pairs, four)) = (add(first, second, third), add(first_carry, second_carry, third_carry));
    let (twos, other_four) = add(pairs, last_carry, 0);
    [ones, twos, four ^ other_four, four & other_four]
}

/// Writes to `out` the cells whose count is from `low` to `high`.
pub fn in_range(board: &Board, counts: &[u64], low: i64, high: i64, out: &mut [u64]) {
    let words = board.words();
    let plane = |index: usize| &counts[index * words..][..words];
    let (low, above) = (bit_masks(low), bit_masks(high.saturating_add(1)));
    let planes = plane(0).iter().zip(plane(1)).zip(plane(2)).zip(plane(3));
    let outs = out.iter_mut().zip(board.cells().iter());
    vectorised(
        words,
        #[inline(always)]
        || {
            for ((out, cells), (((&one, &two), &four), &eight)) in outs.zip(planes) {
                let count = [one, two, four, eight];
                *out = at_least(count, low) & !at_least(count, above) & cells;
            }
        },
    );
}

/// Each bit of a threshold, spread over a whole word.
fn bit_masks(threshold: i64) -> [u64; PLANES] {
    let threshold = threshold.clamp(0, 15) as u64;
    std::array::from_fn(|bit| (threshold >> bit & 1).wrapping_neg())
}

/// Compares 64 counts with a threshold, from the lowest bit up.
#[inline(always)]
fn at_least(count: [u64; PLANES], threshold: [u64; PLANES]) -> u64 {
    let bits = count.into_iter().zip(threshold);
    bits.fold(u64::MAX, |so_far, (bit, needed)| (bit & so_far) | (!needed & (bit | so_far)))
}
