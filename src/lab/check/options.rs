//! Settings of a game's options that are worth trying: near the usual values, or at their limits.

use std::ops::RangeInclusive;

use crate::ruleset::{Domain, GameOption, OptionValue, Ruleset, Setting};
use crate::state::Chance;

/// The most options that one sample changes. More would hide which of them is to blame.
const MAX_CHANGED: u64 = 3;

/// Up to `count` different settings, each of which includes those `given`.
pub(super) fn sample(rules: &Ruleset, given: &[Setting], count: usize, chance: &mut Chance) -> Vec<Vec<Setting>> {
    let is_free = |option: &&GameOption| given.iter().all(|it| !crate::ruleset::same_word(&it.name, &option.name));
    let mut free: Vec<&GameOption> = rules.options.iter().filter(is_free).collect();
    let mut samples: Vec<Vec<Setting>> = Vec::new();
    for _ in 0..4 * count {
        chance.shuffle(&mut free);
        let chosen = free.iter().take(1 + chance.below(MAX_CHANGED) as usize);
        let drawn = chosen.map(|it| (it, value(it, chance))).filter(|(option, value)| option.value != *value);
        let mut changed: Vec<Setting> =
            drawn.map(|(option, value)| Setting { name: option.name.clone(), value }).collect();
        changed.sort_by(|a, b| a.name.cmp(&b.name));
        let settings = [given, &changed].concat();
        if !changed.is_empty() && !samples.contains(&settings) && samples.len() < count {
            samples.push(settings);
        }
    }
    samples
}

fn value(option: &GameOption, chance: &mut Chance) -> OptionValue {
    match (&option.domain, &option.value) {
        (Domain::Integer(range), &OptionValue::Integer(usual)) => OptionValue::Integer(near(usual, range, chance)),
        (Domain::Decimal(range), OptionValue::Decimal(usual)) => {
            const FACTORS: [f64; 5] = [0.0, 0.5, 0.75, 1.5, 2.0];
            let scaled = FACTORS[chance.below(FACTORS.len() as u64) as usize] * usual.get();
            let allowed = scaled.max(range.start().get()).min(range.end().get());
            OptionValue::Decimal(allowed.try_into().unwrap_or(*usual))
        }
        (Domain::List(range), OptionValue::List(usual)) if !usual.is_empty() => {
            let (mut list, place) = (usual.clone(), chance.below(usual.len() as u64) as usize);
            list[place] = near(list[place], range, chance);
            list.truncate(1 + place.max(chance.below(2 * list.len() as u64) as usize));
            OptionValue::List(list)
        }
        (Domain::Choice(choices), _) => {
            OptionValue::Choice(choices[chance.below(choices.len() as u64) as usize].clone())
        }
        (_, &OptionValue::Flag(flag)) => OptionValue::Flag(!flag),
        (_, usual) => usual.clone(),
    }
}

/// From about half of a number to about twice it. One time in three it is an end of that span, or of the range.
fn near(usual: i64, range: &RangeInclusive<i64>, chance: &mut Chance) -> i64 {
    const CLOSE: u64 = 100;
    let reach = usual.saturating_abs().min(1 << 40);
    let low = usual.saturating_sub(reach / 2 + 1).max(*range.start());
    let high = usual.saturating_add(reach + 1).min(*range.end());
    match chance.below(6) {
        0 if range.start().abs_diff(usual) <= CLOSE => *range.start(),
        0 => low,
        1 => high,
        _ => low + chance.below(high.abs_diff(low) + 1) as i64,
    }
}
