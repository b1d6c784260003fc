//! Murus Gallicus written by hand on bitboards: the speed that scripted rules are measured against.
//!
//! It counts each direction's moves with POPCNT, and picks one with BMI2's PDEP without listing any.
#![cfg_attr(not(target_arch = "x86_64"), allow(unused))]

use rulesmith::state::Chance;

const BOARD: u64 = (1 << 56) - 1;
const NOT_A: u64 = BOARD & !0x0101_0101_0101_0101;
const NOT_H: u64 = BOARD & !0x8080_8080_8080_8080;
const HOME: [u64; 2] = [0xff, 0xff << 48];

/// Each direction's change in a cell's number, and the cells that a step in it can reach.
const DIRECTIONS: [(i32, u64); 8] =
    [(8, BOARD), (9, NOT_A), (1, NOT_A), (-7, NOT_A), (-8, BOARD), (-9, NOT_H), (-1, NOT_H), (7, NOT_H)];

#[inline(always)]
fn shift(set: u64, delta: i32) -> u64 {
    set.rotate_left(delta as u32 & 63)
}

/// Plays one random game, and returns its length. `select` keeps the nth set bit of a word.
#[inline(always)]
fn play_out(chance: &mut Chance, select: impl Fn(u64, u32) -> u64) -> u64 {
    let (mut walls, mut towers, mut goal) = ([0_u64; 2], HOME, [HOME[1], HOME[0]]);
    for ply in 0.. {
        let open = !(walls[1] | towers[0] | towers[1]);
        let (mut targets, mut starts, mut total) = ([0_u64; 16], [0_u32; 16], 0);
        for (index, (delta, reach)) in DIRECTIONS.into_iter().enumerate() {
            let near = shift(towers[0], delta) & reach;
            targets[2 * index] = shift(near & open, delta) & reach & open;
            targets[2 * index + 1] = near & walls[1];
        }
        for (start, set) in starts.iter_mut().zip(targets) {
            *start = total;
            total += set.count_ones();
        }
        if total == 0 {
            return ply;
        }
        let drawn = chance.below(total.into()) as u32;
        let group = starts[1..].iter().map(|&start| usize::from(start <= drawn)).sum::<usize>() & 15;
        let (to, delta) = (select(targets[group], drawn - starts[group]), DIRECTIONS[group / 2].0);
        let near = shift(to, -delta);
        if group % 2 == 0 {
            let stones = to | near;
            towers[0] ^= shift(near, -delta) | (walls[0] & stones);
            walls[0] ^= stones;
            if to & goal[0] != 0 {
                return ply + 1;
            }
        } else {
            towers[0] ^= near;
            walls[0] ^= near;
            walls[1] ^= to;
        }
        (walls, towers, goal) = ([walls[1], walls[0]], [towers[1], towers[0]], [goal[1], goal[0]]);
    }
    unreachable!("the loop has no end")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2")]
fn play_with_bmi2(chance: &mut Chance, games: u64) -> u64 {
    let mut moves = 0;
    for _ in 0..games {
        moves += play_out(chance, |set, n| std::arch::x86_64::_pdep_u64(1 << n, set));
    }
    moves
}

/// Plays some games, and returns their total length, or `None` on a processor without BMI2.
pub fn play(chance: &mut Chance, games: u64) -> Option<u64> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
        // SAFETY: the processor has just been seen to have the features.
        return Some(unsafe { play_with_bmi2(chance, games) });
    }
    None
}
