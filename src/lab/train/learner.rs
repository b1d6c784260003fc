//! A network in decimals, which learns from samples.

use super::adam::Parameters;
use super::recipe::Recipe;
use super::samples::{Sample, Samples};
use crate::board::{CellMap, bits};
use crate::network::{
    Band, HEAD_SCALE, LANES, Layout, MAX_HEAD, Network, ROW_SCALE, Source, TRUST_SCALE, Weights, vectorised,
};
use crate::ruleset::Seat;
use crate::search::learned::squash;
use crate::state::Chance;

pub(super) const BATCH: usize = 256;
/// After so many batches, a unit starts again if it was above zero for less than this share of their samples.
const REVIVAL_BATCHES: usize = 200;
const LEAST_USE: f32 = 0.003;
/// The size of the random weights that the rows start with, and where each unit starts.
const FIRST_ROW: f32 = 0.03;
const FIRST_BIAS: f32 = 0.3;
/// How far the rows of one input move together.
const SHARING: f32 = 0.3;
/// How strongly the weights are drawn to zero, when samples are plenty.
const DECAY: f32 = 0.02;
const MAX_ROW: f32 = 4.0;
/// What the script's `evaluate` counts for at most.
const MAX_TRUST: f32 = 8.0;

type Lanes = [f32; LANES];

#[derive(Clone)]
pub(super) struct Learner {
    pub layout: Layout,
    rows: Parameters,
    heads: Parameters,
    trusts: Parameters,
    sees_evaluation: bool,
    scarce_samples: f32,
    /// For each seat and each symmetry, the row of each bit.
    views: Vec<Vec<Vec<u16>>>,
    /// The bits that it may look at.
    mask: Vec<u64>,
    pub chance: Chance,
    /// Room for one sample's rows, hidden units, and their gradients.
    active: Vec<usize>,
    units: Vec<Lanes>,
    blames: Vec<Lanes>,
    /// For each hidden unit, the samples that it has been above zero for since the last revival.
    uses: Vec<Lanes>,
    batches: usize,
}

impl Learner {
    /// `turns` are the symmetries that leave the seats alone.
    pub fn new(layout: Layout, blocks: usize, turns: &[CellMap], recipe: &Recipe, seed: u64) -> Self {
        let (width, mut chance, bands) = (blocks * LANES, Chance::new(seed), layout.bands());
        let mut random =
            |count: usize, size: f32| -> Vec<f32> { (0..count).map(|_| around_zero(&mut chance, size)).collect() };
        let (mut rows, mut row_groups) = (random(layout.all_rows() * width, FIRST_ROW), Vec::new());
        let (mut heads, mut head_groups) = (vec![0.0; layout.heads() * width], Vec::new());
        for table in 0..layout.tables() {
            for band in &bands {
                let first = table * layout.table_rows() + band.first_row;
                row_groups.push((first..first + band.rows).collect());
                if layout.inputs[band.input].source == Source::Constant {
                    rows[first * width..][..width].fill(FIRST_BIAS);
                }
            }
            for output in 0..layout.outputs {
                let (phases, start) = (layout.phases.len() + 1, random(width, recipe.first_head));
                let group: Vec<usize> =
                    (0..phases).map(|phase| (table * phases + phase) * layout.outputs + output).collect();
                for head in &group {
                    heads[head * width..][..width].copy_from_slice(&start);
                }
                head_groups.push(group);
            }
        }
        let views_of = |seat| {
            turns.iter().map(|turn| layout.rows_for(Seat::from_index(seat), |cell| turn[cell].index())).collect()
        };
        let trust = |head: usize| if head.is_multiple_of(layout.outputs) { recipe.first_trust } else { 0.0 };
        Self {
            trusts: Parameters::new(1, (0..layout.heads()).map(trust).collect(), head_groups.clone(), 1.0, MAX_TRUST),
            sees_evaluation: true,
            scarce_samples: recipe.scarce_samples,
            rows: Parameters::new(width, rows, row_groups, SHARING, MAX_ROW),
            heads: Parameters::new(width, heads, head_groups, 1.0, f32::from(MAX_HEAD) / f32::from(HEAD_SCALE)),
            views: (0..layout.frames.len()).map(views_of).collect(),
            mask: vec![u64::MAX; layout.words()],
            active: Vec::new(),
            units: vec![[0.0; LANES]; blocks],
            blames: vec![[0.0; LANES]; blocks],
            uses: vec![[0.0; LANES]; blocks],
            batches: 0,
            chance,
            layout,
        }
    }

    /// Takes over what an earlier network knows of the same inputs and cells. All else starts by counting for nothing.
    pub fn inherit(&mut self, earlier: &Network) {
        let (layout, width, old_width) = (&self.layout, self.rows.width, earlier.weights.blocks * LANES);
        let (old, shared) = (&earlier.layout, width.min(old_width));
        let copy = |to: &mut [f32], row: usize, from: &[i16], old_row: usize, scale: i16| {
            for (weight, &known) in to[row * width..][..shared].iter_mut().zip(&from[old_row * old_width..]) {
                *weight = f32::from(known) / f32::from(scale);
            }
        };
        for row in self.rows.weights.chunks_mut(width) {
            row[..shared].fill(0.0);
        }
        for head in self.heads.weights.chunks_mut(width) {
            head[shared..].fill(0.0);
        }
        let (old_rows, old_heads) =
            (bytemuck::cast_slice(&earlier.weights.rows), bytemuck::cast_slice(&earlier.weights.heads));
        for seat in (0..layout.frames.len()).rev() {
            let (viewer, old_viewer) = (Seat::from_index(seat), Seat::from_index(seat % old.frames.len()));
            let (rows, known) = (&self.views[seat][0], old.rows_for(old_viewer, |cell| cell));
            for (bit, old_bit) in shared_bits(layout, old) {
                copy(&mut self.rows.weights, rows[bit].into(), old_rows, known[old_bit].into(), ROW_SCALE);
            }
            for (phase, output) in
                (0..=layout.phases.len()).flat_map(|phase| (0..layout.outputs).map(move |it| (phase, it)))
            {
                let old_head = old.first_head(old_viewer, phase.min(old.phases.len())) + output.min(old.outputs - 1);
                copy(
                    &mut self.heads.weights,
                    layout.first_head(viewer, phase) + output,
                    old_heads,
                    old_head,
                    HEAD_SCALE,
                );
                self.trusts.weights[layout.first_head(viewer, phase) + output] = if old.has(&Source::Evaluation) {
                    f32::from(earlier.weights.trusts[old_head]) / f32::from(TRUST_SCALE)
                } else {
                    0.0
                };
            }
        }
    }

    /// Stops looking at a band. What that has added on average is added to every position instead.
    pub fn blind(&mut self, band: &Band, samples: &Samples) {
        const SAMPLES: usize = 1000;
        let (width, tables) = (self.rows.width, self.layout.tables());
        let (mut sums, mut counts) = (vec![vec![0.0; width]; tables], vec![0.0_f32; tables]);
        for number in (0..SAMPLES).map(|_| samples.draw(&mut Chance::new(self.chance.draw()))) {
            let (sample, bits) = samples.get(number);
            let (table, view) =
                (self.layout.frames[sample.viewer.index()].table, &self.views[sample.viewer.index()][0]);
            counts[table] += 1.0;
            for word in band.first_word..band.first_word + band.words {
                for bit in bits::ones(bits[word] & self.mask[word]) {
                    let row = &self.rows.weights[usize::from(view[64 * word + bit as usize]) * width..];
                    sums[table].iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
                }
            }
        }
        for (table, (sums, count)) in sums.iter().zip(counts).enumerate() {
            // The first input is the constant.
            let constant = &mut self.rows.weights[table * self.layout.table_rows() * width..];
            constant.iter_mut().zip(sums).for_each(|(weight, sum)| *weight += sum / count.max(1.0));
        }
        self.mask[band.first_word..][..band.words].fill(0);
        self.sees_evaluation &= self.layout.inputs[band.input].source != Source::Evaluation;
    }

    /// Learns from one batch, and returns the mean squared error that it had before.
    pub fn study(&mut self, samples: &Samples, rate: f32) -> f32 {
        self.batches += 1;
        if self.batches.is_multiple_of(REVIVAL_BATCHES) {
            self.revive();
        }
        vectorised(
            pulp::Arch::new(),
            #[inline(always)]
            || {
                // Reading them all first lets the processor wait for many at once.
                let numbers: [usize; BATCH] = std::array::from_fn(|_| samples.draw(&mut self.chance));
                let batch = numbers.map(|number| samples.get(number)).map(|(sample, bits)| (*sample, bits, bits[0]));
                let mut error = 0.0;
                for (sample, bits, _) in std::hint::black_box(&batch) {
                    error += self.blame(sample, bits);
                }
                let decay = DECAY + self.scarce_samples / (self.scarce_samples + samples.total as f32);
                self.rows.step(rate, decay);
                self.heads.step(rate, decay);
                self.trusts.step(rate, 0.0);
                error / BATCH as f32
            },
        )
    }

    /// A unit that is hardly ever above zero gets no gradient, and so never comes back. Each such unit starts again.
    fn revive(&mut self) {
        let (width, table_rows) = (self.rows.width, self.layout.table_rows());
        let least = LEAST_USE * (REVIVAL_BATCHES * BATCH) as f32;
        for unit in (0..width).filter(|&unit| self.uses.as_flattened()[unit] < least) {
            for (row, weights) in self.rows.weights.chunks_mut(width).enumerate() {
                let is_constant = row % table_rows == 0;
                weights[unit] = if is_constant { FIRST_BIAS } else { around_zero(&mut self.chance, FIRST_ROW) };
            }
            self.heads.weights.chunks_mut(width).for_each(|head| head[unit] = 0.0);
        }
        self.uses.fill([0.0; LANES]);
    }

    /// Adds one sample's gradients, under a symmetry drawn at random. Returns its squared error.
    #[inline(always)]
    fn blame(&mut self, sample: &Sample, bits: &[u64]) -> f32 {
        let (views, blocks) = (&self.views[sample.viewer.index()], self.units.len());
        let view = &views[self.chance.below(views.len() as u64) as usize];
        self.active.clear();
        for ((word, mask), rows) in bits.iter().zip(&self.mask).zip(view.as_chunks::<64>().0) {
            self.active.extend(bits::ones(word & mask).map(|bit| usize::from(rows[bit as usize % 64]) * blocks));
        }
        let rows = self.rows.weights.as_chunks::<LANES>().0;
        for (block, units) in self.units.iter_mut().enumerate() {
            let mut sums = [0.0; LANES];
            for row in &self.active {
                add(&mut sums, &rows[row + block]);
            }
            *units = sums.map(|sum| sum.clamp(0.0, 1.0));
            add(&mut self.uses[block], &sums.map(|sum| f32::from(sum > 0.0)));
        }

        self.blames.fill([0.0; LANES]);
        let evaluation = if self.sees_evaluation { f32::from(sample.evaluation) / 1000.0 } else { 0.0 };
        let (first_head, mut squared_error) = (self.layout.first_head(sample.viewer, sample.phase.into()), 0.0);
        for (head, target) in (first_head..).zip(&sample.targets[..self.layout.outputs]) {
            let weights = &self.heads.weights.as_chunks::<LANES>().0[head * blocks..][..blocks];
            let mut terms = [0.0; LANES];
            for (units, weights) in self.units.iter().zip(weights) {
                add(&mut terms, &std::array::from_fn(|lane| units[lane] * units[lane] * weights[lane]));
            }
            let value = squash(total(&terms) + evaluation * self.trusts.weights[head]);
            let (error, flatness) = (value - target, 1.0 - value * value);
            let slope = error * flatness * flatness.sqrt();
            squared_error += error * error;
            self.trusts.gradients[head] += slope * evaluation;
            let gradients = &mut self.heads.gradients.as_chunks_mut::<LANES>().0[head * blocks..];
            for (((units, weights), gradients), blames) in
                self.units.iter().zip(weights).zip(gradients).zip(&mut self.blames)
            {
                for lane in 0..LANES {
                    gradients[lane] += slope * units[lane] * units[lane];
                    blames[lane] += if units[lane] < 1.0 { 2.0 * slope * weights[lane] * units[lane] } else { 0.0 };
                }
            }
        }

        let gradients = self.rows.gradients.as_chunks_mut::<LANES>().0;
        for (block, &blames) in self.blames.iter().enumerate() {
            for row in &self.active {
                add(&mut gradients[row + block], &blames);
            }
        }
        squared_error
    }

    /// Its weights in whole numbers.
    pub fn weights(&self) -> Weights {
        let rounded = |weights: &[f32], scale: i16| {
            let whole: Vec<i16> = vectorised(
                pulp::Arch::new(),
                #[inline(always)]
                || weights.iter().map(|weight| (weight * f32::from(scale)).round_ties_even() as i16).collect(),
            );
            bytemuck::pod_collect_to_vec(&whole)
        };
        Weights {
            blocks: self.units.len(),
            rows: rounded(&self.rows.weights, ROW_SCALE),
            heads: rounded(&self.heads.weights, HEAD_SCALE),
            trusts: self.trusts.weights.iter().map(|trust| (trust * f32::from(TRUST_SCALE)) as i16).collect(),
        }
    }
}

fn around_zero(chance: &mut Chance, size: f32) -> f32 {
    size * (chance.below(2001) as f32 / 1000.0 - 1.0)
}

#[inline(always)]
fn add(sums: &mut Lanes, more: &Lanes) {
    for (sum, term) in sums.iter_mut().zip(more) {
        *sum += term;
    }
}

/// Added up in columns, which vector instructions can do.
#[inline(always)]
fn total(terms: &Lanes) -> f32 {
    let mut columns = [0.0; 8];
    for row in terms.as_chunks::<8>().0 {
        for (sum, term) in columns.iter_mut().zip(row) {
            *sum += term;
        }
    }
    columns.iter().sum()
}

/// The bits of a layout that mean the same in an older one, each with its number there.
fn shared_bits(layout: &Layout, old: &Layout) -> Vec<(usize, usize)> {
    let (mut pairs, old_bands) = (Vec::new(), old.bands());
    for band in layout.bands() {
        let twin = old_bands.iter().find(|it| it.set == band.set && old.inputs[it.input] == layout.inputs[band.input]);
        let Some(twin) = twin else { continue };
        for bit in 0..band.rows {
            // A larger board takes its new cells from the old edge.
            let (column, row) = ((bit % layout.columns).min(old.columns - 1), (bit / layout.columns).min(old.rows - 1));
            let old_bit = if band.set.is_some() { row * old.columns + column } else { bit };
            pairs.push((64 * band.first_word + bit, 64 * twin.first_word + old_bit));
        }
    }
    pairs
}
