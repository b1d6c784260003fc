//! Rates and means with their 95% intervals, and telling a difference from noise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The normal distribution's bound for 95%.
pub(super) const Z: f64 = 1.959_964;
/// How often a test may call noise real.
pub const FALSE_ALARMS: f64 = 0.05;

/// Counts that can be added in any order, so that threads, shards and interruptions make no difference.
pub(super) trait Sum: Default {
    fn add(&mut self, other: Self);
}

impl Sum for u64 {
    fn add(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl<T: Sum, const N: usize> Sum for [T; N]
where
    Self: Default,
{
    fn add(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(sum, part)| sum.add(part));
    }
}

impl<K: Ord, T: Sum> Sum for BTreeMap<K, T> {
    fn add(&mut self, other: Self) {
        other.into_iter().for_each(|(key, part)| self.entry(key).or_default().add(part));
    }
}

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

pub(super) fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Estimate {
    /// Wilson's interval, which stays honest near 0 and 1.
    pub(super) fn rate(hits: f64, trials: u64) -> Self {
        if trials == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let (value, pull) = ((hits / trials as f64).clamp(0.0, 1.0), Z * Z / trials as f64);
        let middle = (value + pull / 2.0) / (1.0 + pull);
        let half = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Self { value, low: (middle - half).clamp(0.0, value), high: (middle + half).clamp(value, 1.0) }
    }

    /// A rate as `71% ± 3`. One that is near an end has a lopsided interval, which is written out.
    pub fn percent(self) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|it| 100.0 * it);
        let (half, digits) = ((high - low) / 2.0, usize::from(high - low < 3.0));
        // However many games there are, an interval must not be rounded to nothing.
        let (shown_low, shown_high) = (low.min(99.9), high.max(0.1));
        if (value - low - half).abs() > half / 3.0 {
            format!("{value:.digits$}% ({shown_low:.digits$} to {shown_high:.digits$})")
        } else {
            format!("{value:.digits$}% ± {:.digits$}", half.max(0.1))
        }
    }

    /// A mean as `32.7 ± 0.4`.
    pub fn plain(self) -> String {
        format!("{:.1} ± {:.1}", self.value, (self.high - self.low) / 2.0)
    }
}

/// Whole numbers, added up exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Moments(u64, i128, i128);

impl Sum for Moments {
    fn add(&mut self, Self(count, sum, squares): Self) {
        *self = Self(self.0.saturating_add(count), self.1.saturating_add(sum), self.2.saturating_add(squares));
    }
}

impl Moments {
    pub fn of(value: i64) -> Self {
        Self(1, value.into(), i128::from(value).pow(2))
    }

    pub fn count(self) -> u64 {
        self.0
    }

    fn around_mean(self, error: f64) -> Estimate {
        let value = self.1 as f64 / self.0.max(1) as f64;
        Estimate { value, low: value - Z * error, high: value + Z * error }
    }

    pub fn mean(self) -> Estimate {
        let count = self.0.max(2) as f64;
        let variance = (self.2 as f64 - (self.1 as f64).powi(2) / self.0.max(1) as f64).max(0.0) / (count - 1.0);
        self.around_mean((variance / count).sqrt())
    }

    /// For differences between pairs: their mean, and the chance that noise would give one as large. The error is
    /// measured from zero, as in McNemar's test, so a few lucky pairs cannot make it look small.
    pub fn difference(self) -> (Estimate, f64) {
        let spread = (self.2.max(0) as f64).sqrt();
        (self.around_mean(spread / self.0.max(1) as f64), chance_of(self.1 as f64, spread))
    }
}

/// The chance of noise with this spread being at least so far from zero.
pub(super) fn chance_of(distance: f64, spread: f64) -> f64 {
    if spread > 0.0 { libm::erfc(distance.abs() / spread / std::f64::consts::SQRT_2) } else { 1.0 }
}

/// Holm's rule: which of these chances are too small for noise, with one allowance of false alarms for all.
pub(super) fn real_among(chances: &[f64]) -> Vec<bool> {
    let mut sorted = chances.to_vec();
    sorted.sort_by(f64::total_cmp);
    let passes = |(rank, chance): &(usize, f64)| chance * (chances.len() - rank) as f64 <= FALSE_ALARMS;
    let limit = sorted.into_iter().enumerate().take_while(passes).last().map_or(-1.0, |it| it.1);
    chances.iter().map(|&it| it <= limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_and_tests_match_the_textbook() {
        let rate = Estimate::rate(81.0, 263);
        assert!((rate.low - 0.2553).abs() < 1e-4 && (rate.high - 0.3662).abs() < 1e-4);
        assert_eq!(rate.percent(), "31% ± 6");
        assert_eq!(Estimate::rate(0.0, 20).percent(), "0% (0 to 16)");
        assert!((chance_of(Z, 1.0) - 0.05).abs() < 1e-6);
        assert_eq!(real_among(&[0.01, 0.04, 0.03, 0.005]), [true, false, false, true]);
    }
}
