//! A network's opinion of positions. It adds and takes away only the rows of the bits that differ from last time.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::{Encoder, Reading};
use crate::game::Game;
use crate::network::{Block, MAX_BLOCKS, Network, vectorised};
use crate::ruleset::{MAX_SEATS, Seat};
use crate::script::Offers;
use crate::search::scoring::result;
use crate::state::{Outcome, State};

/// What a position is worth to each seat, from `-WHOLE` for a loss to `WHOLE` for a win.
pub type Values = [i16; MAX_SEATS];
pub const WHOLE: i16 = 16_000;

const AT_ONCE: usize = 4;

/// From any output to a value between -1 and 1. These operations give the same bits on every processor.
#[inline]
pub fn squash(output: f32) -> f32 {
    output / (1.0 + output * output).sqrt()
}

pub fn result_values(outcome: Outcome) -> Values {
    std::array::from_fn(|seat| WHOLE * result(outcome, Seat::from_index(seat)) as i16)
}

/// The last position that one seat has looked at.
struct Memory {
    bits: Vec<u64>,
    sums: Vec<Block>,
    /// The row that each bit adds.
    rows: Vec<u16>,
}

pub struct Evaluator {
    game: Game,
    network: Arc<Network>,
    encoder: Encoder,
    memories: Vec<Memory>,
    bits: Vec<u64>,
    /// Room for the numbers of the bits that change.
    changed: Vec<u32>,
    /// A position with its secrets wiped.
    seen: State,
    instructions: pulp::Arch,
}

impl Evaluator {
    /// The network must fit the game.
    pub fn new(game: &Game, network: Arc<Network>) -> Self {
        let (layout, words) = (&network.layout, network.layout.words());
        let memory = |viewer| Memory {
            bits: vec![0; words],
            sums: vec![Block::zeroed(); network.weights.blocks],
            rows: layout.rows_for(viewer, |cell| cell),
        };
        Self {
            game: game.clone(),
            encoder: Encoder::new(game, layout),
            memories: game.rules().seats().map(memory).collect(),
            bits: vec![0; words],
            changed: vec![0; 64 * words + AT_ONCE],
            seen: State::default(),
            instructions: pulp::Arch::new(),
            network,
        }
    }

    /// The same, with no vector instructions that a processor might lack.
    #[must_use]
    pub fn without_vectors(self) -> Self {
        Self { instructions: pulp::Arch::Scalar, ..self }
    }

    /// Takes a network that differs only in its weights.
    pub fn renew(&mut self, network: &Arc<Network>) {
        if !Arc::ptr_eq(network, &self.network) {
            self.network = Arc::clone(network);
            for memory in &mut self.memories {
                memory.bits.fill(0);
                memory.sums.fill(Block::zeroed());
            }
        }
    }

    /// The bits of a settled position, as far as a viewer may see it.
    #[inline(always)]
    pub fn look(&mut self, state: &mut State, offers: &Offers, viewer: Seat) -> (&[u64], Reading) {
        let state = if self.game.traits().secrets {
            self.seen.clone_from(state);
            self.game.model().conceal(&mut self.seen, viewer.into());
            &mut self.seen
        } else {
            state
        };
        let reading = self.encoder.encode(state, offers, viewer, &mut self.bits);
        (&self.bits, reading)
    }

    /// Brings a viewer's sums up to date with `self.bits`.
    #[inline(always)]
    fn update<const BLOCKS: usize>(&mut self, viewer: Seat) {
        let Memory { bits: known, sums: stored, rows } = &mut self.memories[viewer.index()];
        let (bits, changed, mut count) = (&self.bits[..], &mut self.changed[..], 0);
        for (word, (old, &new)) in known.iter_mut().zip(bits).enumerate() {
            let (mut left, mut place) = (std::mem::replace(old, new) ^ new, count);
            count += left.count_ones() as usize;
            // Listing a few too many, which are then written over, costs less than a branch that cannot be foreseen.
            loop {
                for slot in &mut changed[place..place + AT_ONCE] {
                    *slot = 64 * word as u32 + left.trailing_zeros();
                    left &= left.wrapping_sub(1);
                }
                place += AT_ONCE;
                if left == 0 {
                    break;
                }
            }
        }
        let (weights, stored) = (self.network.weights.rows.as_chunks::<BLOCKS>().0, &mut stored[..BLOCKS]);
        let mut sums: [Block; BLOCKS] = std::array::from_fn(|block| stored[block]);
        for &bit in &changed[..count] {
            let sign = 2 * (bits[bit as usize / 64] >> (bit % 64) & 1) as i16 - 1;
            for (sums, row) in sums.iter_mut().zip(&weights[usize::from(rows[bit as usize])]) {
                sums.add(row, sign);
            }
        }
        stored.copy_from_slice(&sums);
    }

    /// Each side's output, in thousandths.
    fn outputs(&mut self, state: &mut State, offers: &Offers, viewer: Seat) -> [i32; MAX_SEATS] {
        vectorised(
            self.instructions,
            #[inline(always)]
            || {
                let (_, Reading { phase, evaluation }) = self.look(state, offers, viewer);
                match self.network.weights.blocks {
                    1 => self.update::<1>(viewer),
                    _ => self.update::<MAX_BLOCKS>(viewer),
                }
                let Network { layout, weights, .. } = &*self.network;
                let (sums, first) = (&self.memories[viewer.index()].sums, layout.first_head(viewer, phase));
                let evaluation = if evaluation == 0 { 0 } else { layout.in_thousandths(evaluation) };
                let mut outputs = [0; MAX_SEATS];
                for (side, output) in outputs.iter_mut().enumerate().take(layout.outputs) {
                    *output = weights.output(sums, evaluation, first + side);
                }
                if layout.outputs == 1 {
                    outputs[1] = -outputs[0];
                }
                outputs
            },
        )
    }

    /// What a settled position with no secrets is worth to a seat, in thousandths of an output.
    #[inline]
    pub fn score(&mut self, state: &mut State, offers: &Offers, seat: Seat) -> i32 {
        let viewer = state.turn();
        let side = self.encoder.seats(viewer).iter().position(|&it| it == seat);
        self.outputs(state, offers, viewer)[side.unwrap_or(0)]
    }

    pub fn values(&mut self, state: &mut State, offers: &Offers, viewer: Seat) -> Values {
        let (outputs, mut values) = (self.outputs(state, offers, viewer), Values::default());
        for (seat, output) in self.encoder.seats(viewer).iter().zip(outputs) {
            values[seat.index()] = (squash(output as f32 / 1000.0) * f32::from(WHOLE)) as i16;
        }
        values
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The seat of each side, as a viewer counts them.
    pub fn seats(&self, viewer: Seat) -> &[Seat] {
        self.encoder.seats(viewer)
    }
}
