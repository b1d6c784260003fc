//! The rule of Art of War's soup, written by hand for a field of 256 by 256 with AVX2.
//!
//! A row is one vector. The field is two sets, where the engine keeps four, and both fit in the first-level cache.

use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_andnot_si256, _mm256_blend_epi32, _mm256_or_si256, _mm256_permute4x64_epi64,
    _mm256_setzero_si256, _mm256_slli_epi64, _mm256_srli_epi64, _mm256_xor_si256,
};

pub const SIDE: usize = 256;

/// Each side's soldiers, row by row.
#[derive(Clone)]
pub struct Field {
    pub sides: [[__m256i; SIDE]; 2],
}

/// A number from 0 to 3 for each cell of a row.
#[derive(Clone, Copy)]
struct Small {
    ones: __m256i,
    twos: __m256i,
}

/// What a row adds to the counts: to its own cells, and to those of the rows beside it.
#[derive(Clone, Copy)]
struct Row {
    cells: __m256i,
    beside: Small,
    with_own: Small,
}

/// What the rule asks of a count of neighbours.
struct Count {
    is_three: __m256i,
    is_three_to_five: __m256i,
    is_three_or_more: __m256i,
}

#[target_feature(enable = "avx2")]
fn add(a: __m256i, b: __m256i, c: __m256i) -> Small {
    let either = _mm256_xor_si256(a, b);
    Small {
        ones: _mm256_xor_si256(either, c),
        twos: _mm256_or_si256(_mm256_and_si256(a, b), _mm256_and_si256(either, c)),
    }
}

#[target_feature(enable = "avx2")]
fn row(cells: __m256i) -> Row {
    let none = _mm256_setzero_si256();
    let before = _mm256_blend_epi32::<0b11>(_mm256_permute4x64_epi64::<0b1001_0000>(cells), none);
    let after = _mm256_blend_epi32::<0b1100_0000>(_mm256_permute4x64_epi64::<0b1111_1001>(cells), none);
    let west = _mm256_or_si256(_mm256_slli_epi64::<1>(cells), _mm256_srli_epi64::<63>(before));
    let east = _mm256_or_si256(_mm256_srli_epi64::<1>(cells), _mm256_slli_epi64::<63>(after));
    Row { cells, beside: add(west, east, none), with_own: add(west, east, cells) }
}

#[target_feature(enable = "avx2")]
fn count([below, here, above]: [Row; 3]) -> Count {
    let low = add(below.with_own.ones, here.beside.ones, above.with_own.ones);
    let high = add(below.with_own.twos, here.beside.twos, above.with_own.twos);
    let (twos, carry) = (_mm256_xor_si256(low.twos, high.ones), _mm256_and_si256(low.twos, high.ones));
    let (fours, four_or_more) = (_mm256_xor_si256(carry, high.twos), _mm256_or_si256(carry, high.twos));
    let ends_in_three = _mm256_and_si256(low.ones, twos);
    let is_three = _mm256_andnot_si256(fours, ends_in_three);
    Count {
        is_three,
        is_three_to_five: _mm256_or_si256(is_three, _mm256_andnot_si256(twos, fours)),
        is_three_or_more: _mm256_or_si256(ends_in_three, four_or_more),
    }
}

/// A side's soldiers in the next generation.
#[target_feature(enable = "avx2")]
fn next(own: __m256i, occupied: __m256i, friends: &Count, enemies: &Count) -> __m256i {
    let survivors = _mm256_andnot_si256(enemies.is_three_or_more, _mm256_and_si256(own, friends.is_three_to_five));
    let recruits = _mm256_andnot_si256(_mm256_or_si256(occupied, enemies.is_three), friends.is_three);
    _mm256_or_si256(survivors, recruits)
}

#[target_feature(enable = "avx2")]
pub fn advance(field: &mut Field, generations: u64) {
    let ([blue, red], none) = (&mut field.sides, _mm256_setzero_si256());
    for _ in 0..generations {
        let mut blues = [row(none), row(none), row(blue[0])];
        let mut reds = [row(none), row(none), row(red[0])];
        for rank in 0..SIDE {
            blues = [blues[1], blues[2], row(blue.get(rank + 1).copied().unwrap_or(none))];
            reds = [reds[1], reds[2], row(red.get(rank + 1).copied().unwrap_or(none))];
            let (by_blue, by_red, occupied) =
                (count(blues), count(reds), _mm256_or_si256(blues[1].cells, reds[1].cells));
            blue[rank] = next(blues[1].cells, occupied, &by_blue, &by_red);
            red[rank] = next(reds[1].cells, occupied, &by_red, &by_blue);
        }
    }
}
