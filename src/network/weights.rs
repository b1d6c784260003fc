//! A network's weights, and its arithmetic. Each loop is written so that it compiles to vector instructions.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The hidden units come in blocks of this many, which fit in a processor's registers.
pub const LANES: usize = 64;
pub const MAX_BLOCKS: usize = 2;
/// What stands for 1 in a row or a hidden unit,
pub const ROW_SCALE: i16 = 255;
/// in a head,
pub const HEAD_SCALE: i16 = 64;
/// and in a trust.
pub const TRUST_SCALE: i16 = 1024;
/// A head's weight times a unit must fit in 16 bits.
pub const MAX_HEAD: i16 = i16::MAX / ROW_SCALE;

/// Runs some work with the best of these instructions. It gains only as far as it is inlined.
#[inline(always)]
pub fn vectorised<T>(instructions: pulp::Arch, work: impl FnOnce() -> T) -> T {
    instructions.dispatch(work)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    /// Adds a row, times 1 or -1. The sums wrap, so they do not depend on the order in which rows come and go.
    #[inline(always)]
    pub fn add(&mut self, row: &Self, sign: i16) {
        for (sum, weight) in self.0.iter_mut().zip(&row.0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(sign));
        }
    }

    #[inline(always)]
    fn weighed(&self, head: &Self) -> i32 {
        let mut total = 0_i32;
        for (sum, weight) in self.0.iter().zip(&head.0) {
            let unit = (*sum).clamp(0, ROW_SCALE);
            total = total.wrapping_add(i32::from(unit.wrapping_mul(*weight)) * i32::from(unit));
        }
        total
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weights {
    /// The blocks in a row, and in a head.
    pub blocks: usize,
    #[serde(serialize_with = "write_blocks", deserialize_with = "read_blocks")]
    pub rows: Vec<Block>,
    #[serde(serialize_with = "write_blocks", deserialize_with = "read_blocks")]
    pub heads: Vec<Block>,
    /// For each head, how much of the script's `evaluate` it adds as it is. The steps of an input are too coarse to
    /// tell close positions apart.
    pub trusts: Vec<i16>,
}

impl Weights {
    /// What a head makes of the hidden units' sums and of the script's evaluation, which like the result is in
    /// thousandths. 1000 is about an 85% chance of winning.
    #[inline(always)]
    pub fn output(&self, sums: &[Block], evaluation: i32, head: usize) -> i32 {
        const ONE: i64 = ROW_SCALE as i64 * ROW_SCALE as i64 * HEAD_SCALE as i64;
        let mut total = 0;
        for (sums, head) in sums.iter().zip(&self.heads[head * self.blocks..]) {
            total += i64::from(sums.weighed(head));
        }
        (total * 1000 / ONE) as i32 + evaluation * i32::from(self.trusts[head]) / i32::from(TRUST_SCALE)
    }
}

fn write_blocks<S: Serializer>(blocks: &[Block], serializer: S) -> Result<S::Ok, S::Error> {
    bytemuck::cast_slice::<Block, i16>(blocks).serialize(serializer)
}

fn read_blocks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Block>, D::Error> {
    Ok(bytemuck::pod_collect_to_vec(&Vec::<i16>::deserialize(deserializer)?))
}
